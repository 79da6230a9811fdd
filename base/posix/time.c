#include "base/platform.h"

nanos clock_now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return SECONDS(time.tv_sec) + time.tv_nsec;
}

struct tm platform_local_time(void) {
    time_t now = time(NULL);
    struct tm parts = {0};
    localtime_r(&now, &parts);
    return parts;
}

static struct timespec to_timespec(nanos time) {
    return (struct timespec){.tv_sec = time / SECONDS(1), .tv_nsec = time % SECONDS(1)};
}

#ifdef __APPLE__
/* A condition's deadline can only be on the wall clock here, so it is given a span. */
void platform_init_condition(pthread_cond_t *condition) {
    pthread_cond_init(condition, NULL);
}

void platform_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, nanos deadline) {
    struct timespec span = to_timespec(nanos_max(deadline - clock_now(), 0));
    pthread_cond_timedwait_relative_np(condition, mutex, &span);
}
#else
void platform_init_condition(pthread_cond_t *condition) {
    pthread_condattr_t attributes;
    pthread_condattr_init(&attributes);
    pthread_condattr_setclock(&attributes, CLOCK_MONOTONIC);
    pthread_cond_init(condition, &attributes);
    pthread_condattr_destroy(&attributes);
}

void platform_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, nanos deadline) {
    struct timespec time = to_timespec(deadline);
    pthread_cond_timedwait(condition, mutex, &time);
}
#endif
