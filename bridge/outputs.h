/* The running adapters, kept in step with the settings. Any thread may call these, and only
 * outputs_configure and outputs_destroy wait; those two must not overlap. */
#pragma once

#include "adapters/host.h"

struct outputs;

/* `host` must outlive it. */
struct outputs *outputs_create(const struct adapter_host *host);
/* Starts, restarts, updates or stops each adapter as `settings` ask. A snapshot must have been
 * posted first. With `only_for`, it runs just the adapters that answer that request. Appends
 * the names of those that it restarted to `restarted`. */
void outputs_configure(struct outputs *outputs, const json *before, const json *settings,
                       const char *only_for, json *restarted);
/* Lets every adapter start tidying up. */
void outputs_signal_stop(struct outputs *outputs);
void outputs_destroy(struct outputs *outputs, nanos deadline);

void outputs_post_snapshot(struct outputs *outputs, const struct snapshot *snapshot);
void outputs_post_moment(struct outputs *outputs, const struct moment *moment);

/* By adapter name. */
json *outputs_status(struct outputs *outputs);
/* The names of the clips that connected adapters offer. */
json *outputs_clips(struct outputs *outputs);
bool outputs_have_clip(struct outputs *outputs, const char *clip);
/* Sends the clip to each connected adapter that offers it. */
void outputs_perform(struct outputs *outputs, const char *clip);

/* The adapters that can show gestures. */
struct cast {
    bool is_present;    /* one of them is connected */
    const char *absent; /* the name of the first that is not, or NULL */
    const char *second_absent;
};
struct cast outputs_cast(struct outputs *outputs);

/* The request of this name that some kind of adapter answers, or NULL. */
const struct request_type *outputs_find_request(const char *name);
/* Goes to every running adapter that answers it; their replies are merged. */
struct promise *outputs_request(struct outputs *outputs, const char *name);
