/* Relays one connection to PORT, and prints its own port and then a line for each piece:
 *   DIRECTION ARRIVED PASSED HEX
 * DIRECTION is > towards PORT, or <. ARRIVED is the kernel's stamp, so it is free of this
 * program's delays and of the simulator's. PASSED is when the piece had been read and was about
 * to be written on. Both are in milliseconds of the wall clock. */
#include <poll.h>
#include <signal.h>
#include <stdbool.h>
#include <string.h>

#include "bench/support/loopback.h"

static double milliseconds(struct timespec time) {
    return (double)time.tv_sec * 1e3 + (double)time.tv_nsec / 1e6;
}

static bool piece_relay(int from, int to, char direction) {
    static unsigned char bytes[1 << 16];
    _Alignas(struct cmsghdr) char stamps[CMSG_SPACE(sizeof(struct timespec))] = {0};
    struct msghdr message = {.msg_iov = &(struct iovec){bytes, sizeof bytes},
                             .msg_iovlen = 1,
                             .msg_control = stamps,
                             .msg_controllen = sizeof stamps};
    ssize_t size = recvmsg(from, &message, 0);
    if (size <= 0)
        return false;
    struct timespec arrived, passed;
    clock_gettime(CLOCK_REALTIME, &passed);
    write_all(to, bytes, (size_t)size);
    memcpy(&arrived, CMSG_DATA((struct cmsghdr *)stamps), sizeof arrived);
    printf("%c %.4f %.4f ", direction, milliseconds(arrived), milliseconds(passed));
    for (ssize_t i = 0; i < size; i++) {
        putchar_unlocked("0123456789abcdef"[bytes[i] >> 4]);
        putchar_unlocked("0123456789abcdef"[bytes[i] & 15]);
    }
    putchar_unlocked('\n');
    return true;
}

int main(int argc, char **argv) {
    /* Nothing is printed until the end, so that no reader is woken meanwhile. */
    static char output[64 << 20];
    if (argc != 2 || setvbuf(stdout, output, _IOFBF, sizeof output) != 0 ||
        signal(SIGPIPE, SIG_IGN) == SIG_ERR)
        return 2;
    int listener = loopback_listen();
    checked(setsockopt(listener, SOL_SOCKET, SO_TIMESTAMPNS, &(int){1}, sizeof(int)));
    int near = loopback_accept(listener);
    int far = loopback_connect(argv[1]);
    struct pollfd ends[] = {{near, POLLIN}, {far, POLLIN}};
    while (poll(ends, 2, -1) > 0)
        if ((ends[0].revents && !piece_relay(near, far, '>')) ||
            (ends[1].revents && !piece_relay(far, near, '<')))
            break;
    return 0;
}
