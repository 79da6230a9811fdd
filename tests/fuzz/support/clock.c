/* A clock that only the harness moves, so that an input takes one course on any machine. */
#include <stdatomic.h>

#include "base/platform.h"
#include "base/thread.h"
#include "tests/fuzz/support/fuzz.h"

static _Atomic nanos now;

void clock_set(nanos time) {
    now = time;
}

WRAP(clock_now);
nanos __wrap_clock_now(void) {
    return now;
}

WRAP(platform_wait_until);
void __wrap_platform_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, nanos deadline) {
    nanos span = nanos_min(nanos_max(deadline - now, 0), SECONDS(3600));
    __real_platform_wait_until(condition, mutex, __real_clock_now() + span);
}

/* On a busy machine, a thread that was left behind would look like a leak. */
WRAP(thread_join_until);
bool __wrap_thread_join_until(struct thread *thread, nanos deadline) {
    (void)deadline;
    thread_join(thread);
    return true;
}
