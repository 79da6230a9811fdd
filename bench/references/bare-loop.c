/* The limit: it only sleeps, and writes one fixed frame 60 times a second.
 *   bare-loop PORT AUTHENTICATION FRAME      (each a request of 126 bytes or more) */
#include <string.h>

#include "bench/support/loopback.h"

enum { FRAME_NANOS = 1000000000 / 60, HEADER_SIZE = 8 };

static const char HANDSHAKE[] = "GET / HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
                                "Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                                "Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/* A mask of zeros leaves the text as it is. */
static size_t frame_fill(unsigned char *frame, size_t room, const char *text) {
    size_t size = strnlen(text, room - HEADER_SIZE);
    const unsigned char header[HEADER_SIZE] = {0x81, 0xfe, size >> 8, size & 0xff};
    memcpy(frame, header, HEADER_SIZE);
    memcpy(frame + HEADER_SIZE, text, size);
    return HEADER_SIZE + size;
}

int main(int argc, char **argv) {
    static unsigned char frame[8192];
    if (argc != 4)
        return 2;
    int peer = loopback_connect(argv[1]);
    write_all(peer, HANDSHAKE, strlen(HANDSHAKE));
    if (read(peer, frame, sizeof frame) <= 0)
        return 1;
    write_all(peer, frame, frame_fill(frame, sizeof frame, argv[2]));

    size_t size = frame_fill(frame, sizeof frame, argv[3]);
    struct timespec due;
    clock_gettime(CLOCK_MONOTONIC, &due);
    for (;;) {
        due.tv_sec += (due.tv_nsec + FRAME_NANOS) / 1000000000;
        due.tv_nsec = (due.tv_nsec + FRAME_NANOS) % 1000000000;
        clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &due, NULL);
        write_all(peer, frame, size);
    }
}
