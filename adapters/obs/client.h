/* One obs-websocket 5 connection, used by one thread.
 *
 * Every call waits for its reply, because OBS reorders requests that are in flight together.
 * Nothing is sent once OBS has announced its exit, because that crashes it. Once `cancel` is set,
 * calls go on working for half a second in all, for tidying up. */
#pragma once

#include "base/json.h"
#include "base/net.h"

/* General, Config, Scenes and Inputs. SceneItems would double every round trip. */
enum { OBS_BASIC_EVENTS = 15, OBS_FILTER_EVENTS = 32 };

/* Called from inside any function here. It may call obs_hold, and nothing else. */
struct obs_listener {
    int events; /* a mask of obs-websocket's EventSubscription */
    void *context;
    void (*on_event)(void *context, const char *type, const json *data);
};

struct obs;

/* `table` is [obs]. Fails with `obs_unreachable`, `obs_password` or `obs_not_ready`. */
struct obs *obs_connect(const json *table, struct cancel cancel, struct obs_listener listener,
                        struct error *error);
/* If OBS has begun to exit, this waits for it to hang up, so that it is not dialled again. */
void obs_close(struct obs *obs);

/* Hears the events that have arrived. False, with the cause, once the connection is over. */
bool obs_listen(struct obs *obs, struct error *error);
/* Sleeps until OBS sends something, the waker is woken or the deadline passes. */
void obs_wait(struct obs *obs, nanos deadline);

/* Until then, requests fail with `obs_not_ready` and are not sent. */
void obs_hold(struct obs *obs, nanos until);
nanos obs_held_until(const struct obs *obs);

/* A request's fields, starting with one text. */
json *obs_fields(const char *key, const char *text);
/* Takes `fields`, which may be NULL, and returns the response's for the caller to free. Fails
 * with `obs_missing`, `obs_name_taken`, `obs_wrong_kind`, `obs_not_ready`, `obs_refused` or
 * `obs_unreachable`. */
json *obs_ask(struct obs *obs, const char *type, json *fields, struct error *error);
/* The same, when only success matters. */
bool obs_tell(struct obs *obs, const char *type, json *fields, struct error *error);

/* Appends a request to the array `batch`, and takes `fields`. */
void obs_batch_add(json *batch, const char *type, json *fields);
/* Takes `batch`, and has OBS run all of it between two frames. An empty one is not sent. Fails
 * as its first failed request does. */
bool obs_tell_in_one_frame(struct obs *obs, json *batch, struct error *error);
