#include "bridge/core.h"

#include <string.h>

#include "base/memory.h"
#include "base/thread.h"

/* After a burst of changes the outputs get one in each step, which is quicker than any frame. */
enum { BURST = 16 };
#define OUTPUT_STEP MILLISECONDS(4)

struct core {
    struct core_listener listener;
    struct thread *timer;

    struct mutex *mutex; /* guards the rest */
    struct director *director;
    const struct snapshot *published;
    bool is_output_owed;
    nanos output_at; /* the earliest for the next; it lags by as many steps as are in hand */
    struct cue cue;
    struct condition *is_due_sooner;
    nanos alarm; /* when the timer will next wake */
    bool is_stopping;
};

static bool cue_equal(const struct cue *a, const struct cue *b) {
    return a->count == b->count && a->sounding == b->sounding &&
           memcmp(a->lines, b->lines, a->count * sizeof a->lines[0]) == 0;
}

/* Returns when to try again. */
static nanos output_publish(struct core *core, nanos now) {
    if (!core->is_output_owed)
        return NEVER;
    if (now < core->output_at && !core->is_stopping)
        return core->output_at;
    core->is_output_owed = false;
    core->output_at = nanos_max(core->output_at, now - BURST * OUTPUT_STEP) + OUTPUT_STEP;
    core->listener.on_output(core->listener.director.context, core->published);
    return NEVER;
}

static nanos advance_and_publish(struct core *core) {
    void *context = core->listener.director.context;
    nanos now = clock_now();
    nanos deadline = director_advance(core->director, now);
    const struct snapshot *snapshot = director_snapshot(core->director);
    bool is_new = snapshot != core->published;
    if (is_new) {
        snapshot_release(core->published);
        core->published = snapshot_retain(snapshot);
        core->is_output_owed = true;
    }
    deadline = nanos_min(deadline, output_publish(core, now));
    if (is_new)
        core->listener.on_snapshot(context, snapshot);
    struct cue cue = director_cue(core->director);
    if (!cue_equal(&cue, &core->cue)) {
        core->cue = cue;
        core->listener.on_cue(context, &cue);
    }
    return deadline;
}

static void timer_run(void *argument) {
    struct core *core = argument;
    mutex_lock(core->mutex);
    while (!core->is_stopping) {
        core->alarm = advance_and_publish(core);
        condition_wait(core->is_due_sooner, core->mutex, core->alarm);
    }
    mutex_unlock(core->mutex);
}

struct core *core_start(const struct core_listener *listener) {
    struct core *core = NEW(struct core);
    core->listener = *listener;
    core->director = director_create(clock_now(), &core->listener.director);
    core->mutex = mutex_create();
    core->is_due_sooner = condition_create();
    core->timer = thread_start("core", timer_run, core);
    return core;
}

void core_stop(struct core *core) {
    mutex_lock(core->mutex);
    core->is_stopping = true;
    output_publish(core, clock_now());
    condition_broadcast(core->is_due_sooner);
    mutex_unlock(core->mutex);
    thread_join(core->timer);
}

void core_destroy(struct core *core) {
    snapshot_release(core->published);
    director_destroy(core->director);
    condition_destroy(core->is_due_sooner);
    mutex_destroy(core->mutex);
    free(core);
}

bool core_call(struct core *core, core_work *work, void *argument, struct error *error) {
    mutex_lock(core->mutex);
    if (core->is_stopping) {
        mutex_unlock(core->mutex);
        return error_set(error, "busy", "the bridge is stopping");
    }
    bool result = work(core->director, clock_now(), argument, error);
    nanos deadline = advance_and_publish(core);
    if (deadline < core->alarm) {
        core->alarm = deadline;
        condition_broadcast(core->is_due_sooner);
    }
    mutex_unlock(core->mutex);
    return result;
}
