/* The director behind one lock. A caller does its work on its own thread, so a message reaches the
 * outputs with no thread in between, and a timer does what falls due meanwhile. Whatever runs under
 * the lock is "in the core", and may wait for no one. */
#pragma once

#include "avatar/director.h"

/* All in the core. None may wait, or call core_call. */
struct core_listener {
    struct director_listener director;
    void (*on_snapshot)(void *context, const struct snapshot *snapshot);
    void (*on_cue)(void *context, const struct cue *cue);
    /* As on_snapshot, but in a flood it skips some, and has the last a few milliseconds late. */
    void (*on_output)(void *context, const struct snapshot *snapshot);
};

struct core;

struct core *core_start(const struct core_listener *listener);
/* After this, calls return false at once and the listener hears nothing. */
void core_stop(struct core *core);
void core_destroy(struct core *core);

typedef bool core_work(struct director *director, nanos now, void *argument, struct error *error);
/* Runs `work` in the core, and returns its result once what it changed is published. */
bool core_call(struct core *core, core_work *work, void *argument, struct error *error);
