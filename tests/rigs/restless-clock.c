/* For LD_PRELOAD: every reading of the wall clock moves it by CLOCK_STEP_SECONDS, so a jump falls
 * between any two readings. libfaketime takes a lock in each, and wine ends threads anywhere. */
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static long step;
static atomic_long offset;

__attribute__((constructor)) static void read_step(void) {
    const char *text = getenv("CLOCK_STEP_SECONDS");
    step = text ? strtol(text, NULL, 10) : 0;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int clock_gettime(clockid_t clock, struct timespec *time) {
    int result = (int)syscall(SYS_clock_gettime, clock, time);
    if (result == 0 && (clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE))
        time->tv_sec += atomic_fetch_add(&offset, step);
    return result;
}
