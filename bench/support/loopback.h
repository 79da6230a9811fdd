/* Blocking sockets on this machine, for the benchmark's small programs. A failure ends them. */
#pragma once

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

static inline int checked(int result) {
    if (result < 0) {
        perror("bench");
        exit(1);
    }
    return result;
}

static inline int without_delay(int peer) {
    checked(setsockopt(peer, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int)));
    return peer;
}

static inline struct sockaddr_in loopback_address(const char *port) {
    return (struct sockaddr_in){.sin_family = AF_INET,
                                .sin_port = htons((uint16_t)strtol(port, NULL, 10)),
                                .sin_addr.s_addr = htonl(INADDR_LOOPBACK)};
}

static inline int loopback_connect(const char *port) {
    struct sockaddr_in address = loopback_address(port);
    int peer = checked(socket(AF_INET, SOCK_STREAM, 0));
    checked(connect(peer, (struct sockaddr *)&address, sizeof address));
    return without_delay(peer);
}

/* On a free port, which it prints. */
static inline int loopback_listen(void) {
    struct sockaddr_in address = loopback_address("0");
    int listener = checked(socket(AF_INET, SOCK_STREAM, 0));
    checked(bind(listener, (struct sockaddr *)&address, sizeof address));
    checked(listen(listener, 1));
    checked(getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}));
    printf("%d\n", ntohs(address.sin_port));
    checked(fflush(stdout));
    return listener;
}

static inline int loopback_accept(int listener) {
    return without_delay(checked(accept(listener, NULL, NULL)));
}

static inline void write_all(int peer, const void *bytes, size_t size) {
    for (size_t done = 0; done < size;)
        done += (size_t)checked((int)write(peer, (const char *)bytes + done, size - done));
}
