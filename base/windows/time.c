#include <windows.h>

#include "base/platform.h"

nanos clock_now(void) {
    LARGE_INTEGER count, rate;
    QueryPerformanceCounter(&count);
    QueryPerformanceFrequency(&rate);
    return SECONDS(count.QuadPart / rate.QuadPart) +
           SECONDS(count.QuadPart % rate.QuadPart) / rate.QuadPart;
}

struct tm platform_local_time(void) {
    time_t now = time(NULL);
    struct tm parts = {0};
    localtime_s(&parts, &now);
    return parts;
}

void platform_init_condition(pthread_cond_t *condition) {
    pthread_cond_init(condition, NULL);
}

/* winpthreads counts whole milliseconds, and a span of none would spin. */
void platform_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, nanos deadline) {
    nanos left = nanos_max(deadline - clock_now(), 0);
    nanos milliseconds = left / MILLISECONDS(1) + 1;
    struct timespec span = {.tv_sec = milliseconds / 1000,
                            .tv_nsec = (long)MILLISECONDS(milliseconds % 1000)};
    pthread_cond_timedwait_relative_np(condition, mutex, &span);
}
