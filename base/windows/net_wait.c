/* select() cannot wait for an event, and its time-out moves in steps of 15.6 ms. So it only says
 * which sockets are ready, and the sleeping is done on events and a high-resolution timer. */
#include "base/sockets.h"

#include <assert.h>
#include <windows.h>

#include "base/log.h"
#include "base/memory.h"

#ifndef CREATE_WAITABLE_TIMER_HIGH_RESOLUTION
#define CREATE_WAITABLE_TIMER_HIGH_RESOLUTION 2
#endif

#define REST_AFTER_FALSE_ALARM MILLISECONDS(10)

struct waker {
    HANDLE woken, activity, timer;
};

struct waker *waker_create(void) {
    struct waker *waker = NEW(struct waker);
    waker->woken = CreateEventW(NULL, FALSE, FALSE, NULL);
    waker->activity = CreateEventW(NULL, TRUE, FALSE, NULL);
    waker->timer =
        CreateWaitableTimerExW(NULL, NULL, CREATE_WAITABLE_TIMER_HIGH_RESOLUTION, TIMER_ALL_ACCESS);
    if (!waker->timer) /* before Windows 10 1803 */
        waker->timer = CreateWaitableTimerW(NULL, FALSE, NULL);
    if (!waker->woken || !waker->activity || !waker->timer) {
        log_warning("the system allows no more handles");
        log_flush();
        abort();
    }
    return waker;
}

void waker_destroy(struct waker *waker) {
    if (!waker)
        return;
    CloseHandle(waker->woken);
    CloseHandle(waker->activity);
    CloseHandle(waker->timer);
    free(waker);
}

void waker_wake(struct waker *waker) {
    SetEvent(waker->woken);
}

static bool watch_is_active(const struct watch *watch) {
    return watch->socket != NO_SOCKET && (watch->wants_read || watch->wants_write);
}

/* Has the sockets set `event`, or stop doing so when that is NULL. */
static void watches_signal(const struct watch *watches, size_t count, HANDLE event) {
    for (const struct watch *watch = watches; watch < watches + count; watch++) {
        long causes = (watch->wants_read ? FD_READ | FD_ACCEPT | FD_CLOSE : 0) |
                      (watch->wants_write ? FD_WRITE | FD_CONNECT | FD_CLOSE : 0);
        if (watch_is_active(watch))
            WSAEventSelect((SOCKET)watch->socket, event, event ? causes : 0);
    }
}

static bool watch_check(struct watch *watch, nanos patience) {
    watch->readable = watch->writable = false;
    if (!watch_is_active(watch))
        return false;
    fd_set reads = {watch->wants_read ? 1 : 0, {(SOCKET)watch->socket}};
    fd_set writes = {watch->wants_write ? 1 : 0, {(SOCKET)watch->socket}};
    fd_set failures = writes; /* where a failed connect shows */
    struct timeval timeout = {(long)(patience / SECONDS(1)), (long)(patience % SECONDS(1) / 1000)};
    int ready = select(0, &reads, &writes, &failures, &timeout);
    if (ready == 0)
        return false;
    bool has_failed = ready < 0 || failures.fd_count > 0;
    watch->readable = watch->wants_read && (has_failed || reads.fd_count > 0);
    watch->writable = watch->wants_write && (has_failed || writes.fd_count > 0);
    return true;
}

static bool watches_check(struct watch *watches, size_t count) {
    bool is_any_ready = false;
    for (size_t i = 0; i < count; i++)
        is_any_ready |= watch_check(&watches[i], 0);
    return is_any_ready;
}

static bool waker_sleep(struct waker *waker, nanos deadline) {
    HANDLE handles[] = {waker->woken, waker->activity, waker->timer};
    DWORD count = deadline == NEVER ? 2 : 3;
    nanos now = clock_now();
    if (deadline <= now)
        return WaitForSingleObject(waker->woken, 0) == WAIT_OBJECT_0;
    if (deadline != NEVER) {
        /* Negative means "from now", in units of 100 ns. */
        LARGE_INTEGER due = {.QuadPart = -((deadline - now) / 100 + 1)};
        SetWaitableTimer(waker->timer, &due, 0, NULL, NULL, FALSE);
    }
    return WaitForMultipleObjects(count, handles, FALSE, INFINITE) == WAIT_OBJECT_0;
}

bool net_wait(struct watch *watches, size_t count, struct waker *waker, nanos deadline) {
    assert(count <= NET_MAX_WATCHES);
    /* A socket has one event, so a second thread that waits to write must do without. */
    if (!waker && count == 1 && watch_is_active(watches) && !watches->wants_read) {
        nanos now = clock_now();
        watch_check(watches, nanos_min(nanos_max(deadline, now) - now, SECONDS(3600)));
        return false;
    }
    struct waker *sleeper = waker ? waker : waker_create();
    ResetEvent(sleeper->activity);
    /* Signals are asked for before the check, so that nothing falls between the two. */
    watches_signal(watches, count, sleeper->activity);
    bool is_ready = watches_check(watches, count);
    bool is_woken = waker_sleep(sleeper, is_ready ? 0 : deadline);
    is_ready = is_ready || watches_check(watches, count);
    watches_signal(watches, count, NULL);
    /* A peer that has finished writing raises FD_CLOSE at every wait, with or without room. */
    if (!is_ready && !is_woken && count == 1 && !watches->wants_read &&
        WaitForSingleObject(sleeper->activity, 0) == WAIT_OBJECT_0) {
        ResetEvent(sleeper->activity);
        is_woken = waker_sleep(sleeper, nanos_min(deadline, clock_now() + REST_AFTER_FALSE_ALARM));
    }
    if (!waker)
        waker_destroy(sleeper);
    return is_woken;
}
