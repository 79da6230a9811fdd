#include "base/thread.h"

#include <stdatomic.h>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/lsan_interface.h>
#endif

#include "base/log.h"
#include "base/memory.h"
#include "base/platform.h"

struct mutex {
    pthread_mutex_t handle;
};

struct condition {
    pthread_cond_t handle;
};

struct thread {
    pthread_t handle;
    const char *name;
    void (*run)(void *argument);
    void *argument;
    atomic_int owners; /* the thread itself, and whoever will join it */
    struct mutex *mutex;
    struct condition *ended;
    bool has_ended;
};

struct mutex *mutex_create(void) {
    struct mutex *mutex = NEW(struct mutex);
    pthread_mutex_init(&mutex->handle, NULL);
    return mutex;
}

void mutex_destroy(struct mutex *mutex) {
    pthread_mutex_destroy(&mutex->handle);
    free(mutex);
}

void mutex_lock(struct mutex *mutex) {
    pthread_mutex_lock(&mutex->handle);
}

void mutex_unlock(struct mutex *mutex) {
    pthread_mutex_unlock(&mutex->handle);
}

struct condition *condition_create(void) {
    struct condition *condition = NEW(struct condition);
    platform_init_condition(&condition->handle);
    return condition;
}

void condition_destroy(struct condition *condition) {
    pthread_cond_destroy(&condition->handle);
    free(condition);
}

bool condition_wait(struct condition *condition, struct mutex *mutex, nanos deadline) {
    if (deadline == NEVER)
        return pthread_cond_wait(&condition->handle, &mutex->handle) == 0;
    if (clock_now() >= deadline)
        return false;
    platform_wait_until(&condition->handle, &mutex->handle, deadline);
    return clock_now() < deadline;
}

void condition_broadcast(struct condition *condition) {
    pthread_cond_broadcast(&condition->handle);
}

static void thread_release(struct thread *thread) {
    if (atomic_fetch_sub(&thread->owners, 1) != 1)
        return;
    condition_destroy(thread->ended);
    mutex_destroy(thread->mutex);
    free(thread);
}

static void *thread_main(void *argument) {
    struct thread *thread = argument;
    platform_prepare_thread(thread->name);
    thread->run(thread->argument);
    mutex_lock(thread->mutex);
    thread->has_ended = true;
    condition_broadcast(thread->ended);
    mutex_unlock(thread->mutex);
    thread_release(thread);
    return NULL;
}

struct thread *thread_start(const char *name, void (*run)(void *argument), void *argument) {
    struct thread *thread = NEW(struct thread);
    *thread = (struct thread){.name = name,
                              .run = run,
                              .argument = argument,
                              .owners = 2,
                              .mutex = mutex_create(),
                              .ended = condition_create()};
    if (pthread_create(&thread->handle, NULL, thread_main, thread) != 0) {
        log_warning("the system has no thread left for %s", name);
        log_flush();
        abort();
    }
    return thread;
}

void thread_join(struct thread *thread) {
    pthread_join(thread->handle, NULL);
    thread_release(thread);
}

bool thread_join_until(struct thread *thread, nanos deadline) {
    mutex_lock(thread->mutex);
    while (!thread->has_ended && condition_wait(thread->ended, thread->mutex, deadline)) {
    }
    bool has_ended = thread->has_ended;
    mutex_unlock(thread->mutex);
    if (has_ended)
        thread_join(thread);
    return has_ended;
}

void thread_abandon(struct thread *thread) {
#ifdef __SANITIZE_ADDRESS__
    __lsan_ignore_object(thread->argument); /* kept on purpose, even if the thread ends later */
#endif
    pthread_detach(thread->handle);
    thread_release(thread);
}
