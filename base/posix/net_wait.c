#include "base/net.h"

#include <assert.h>
#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <time.h>
#include <unistd.h>
#ifdef __linux__
#include <sys/eventfd.h>
#endif

#include "base/log.h"
#include "base/memory.h"

struct waker {
    int read_end, write_end;
};

#ifdef __linux__
static bool waker_open(struct waker *waker) {
    waker->read_end = waker->write_end = eventfd(0, EFD_NONBLOCK | EFD_CLOEXEC);
    return waker->read_end >= 0;
}

static void poll_for(struct pollfd *entries, nfds_t count, nanos span) {
    struct timespec timeout = {span / SECONDS(1), span % SECONDS(1)};
    ppoll(entries, count, span == NEVER ? NULL : &timeout, NULL);
}
#else
static bool waker_open(struct waker *waker) {
    int ends[2];
    if (pipe(ends) != 0)
        return false;
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        fcntl(ends[i], F_SETFD, FD_CLOEXEC);
        fcntl(ends[i], F_SETFL, O_NONBLOCK);
    }
    *waker = (struct waker){ends[0], ends[1]};
    return true;
}

/* poll() counts whole milliseconds, so the last fraction of one is slept. */
static void poll_for(struct pollfd *entries, nfds_t count, nanos span) {
    int whole = span == NEVER ? -1 : (int)nanos_to_ms(nanos_min(span, SECONDS(3600)));
    if (poll(entries, count, whole) == 0 && whole == 0)
        nanosleep(&(struct timespec){.tv_nsec = (long)span}, NULL);
}
#endif

struct waker *waker_create(void) {
    struct waker *waker = NEW(struct waker);
    if (!waker_open(waker)) {
        log_warning("the system allows no more open files");
        log_flush();
        abort();
    }
    return waker;
}

void waker_destroy(struct waker *waker) {
    if (!waker)
        return;
    if (waker->write_end != waker->read_end)
        close(waker->write_end);
    close(waker->read_end);
    free(waker);
}

void waker_wake(struct waker *waker) {
    const uint64_t one = 1;
    int interrupted_errno = errno;
    /* It fails only when full of wakes already. */
    if (write(waker->write_end, &one, sizeof one) < 0)
        errno = interrupted_errno;
}

static bool waker_take(struct waker *waker) {
    uint64_t wakes[64];
    return read(waker->read_end, wakes, sizeof wakes) > 0;
}

static struct pollfd watch_to_entry(const struct watch *watch) {
    int events = (watch->wants_read ? POLLIN : 0) | (watch->wants_write ? POLLOUT : 0);
    /* A hang-up is reported even to one who wants nothing, which would end every wait. */
    return (struct pollfd){.fd = events ? (int)watch->socket : -1, .events = (short)events};
}

bool net_wait(struct watch *watches, size_t count, struct waker *waker, nanos deadline) {
    assert(count <= NET_MAX_WATCHES);
    struct pollfd entries[NET_MAX_WATCHES + 1];
    for (size_t i = 0; i < count; i++)
        entries[i] = watch_to_entry(&watches[i]);
    entries[count] = (struct pollfd){.fd = waker ? waker->read_end : -1, .events = POLLIN};

    nanos now = clock_now();
    poll_for(entries, count + 1, deadline == NEVER ? NEVER : nanos_max(deadline, now) - now);

    const int ended = POLLERR | POLLHUP | POLLNVAL;
    for (size_t i = 0; i < count; i++) {
        watches[i].readable = watches[i].wants_read && (entries[i].revents & (POLLIN | ended));
        watches[i].writable = watches[i].wants_write && (entries[i].revents & (POLLOUT | ended));
    }
    return waker && entries[count].revents && waker_take(waker);
}
