/* The bridge's side of an adapter: start, signal to stop, finish. Only adapter_finish waits. */
#pragma once

#include "adapters/adapter.h"

struct adapter_host {
    const char *state_folder;
    void *context;
    /* On the adapter's thread, when its link changes. It may not wait. */
    void (*on_link)(void *context, const char *name, const char *link, const char *detail);
    bool is_errand; /* see adapter_is_on_errand */
    struct audience *audience;
};

/* Copies `host` and `settings`, and retains `snapshot`. */
struct adapter *adapter_start(const struct adapter_type *type, const struct adapter_host *host,
                              const json *settings, const struct snapshot *snapshot);
void adapter_signal_stop(struct adapter *adapter);
/* Joins and frees it. One that is stuck past the deadline is abandoned, and calls back no more. */
void adapter_finish(struct adapter *adapter, nanos deadline);

const char *adapter_name(const struct adapter *adapter);

void adapter_post_snapshot(struct adapter *adapter, const struct snapshot *snapshot);
void adapter_post_settings(struct adapter *adapter, const json *settings);
/* Ignored unless the link is connected and the adapter has offered clips. */
void adapter_post_moment(struct adapter *adapter, const struct moment *moment);
struct promise *adapter_post_request(struct adapter *adapter, const struct request_type *type);

/* False for an assistant that has had nothing to do. */
bool adapter_is_listed(struct adapter *adapter);
/* Its part of `status`. */
json *adapter_status(struct adapter *adapter);
bool adapter_shows_gestures(struct adapter *adapter);
/* A copy of the clips that it offers, or NULL while it is not connected. */
json *adapter_clips(struct adapter *adapter);
