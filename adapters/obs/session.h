/* The life of an adapter that talks to OBS: connect, prepare, keep up with the avatar, and start
 * over whenever OBS restarts, changes its scene collection or loses one of the adapter's sources.
 * The session takes the adapter's settings and requests, and reports its link. */
#pragma once

#include "adapters/adapter.h"
#include "adapters/obs/bindings.h"
#include "adapters/obs/client.h"

/* What one adapter does in OBS. All of it runs on that adapter's thread, and all but `prepare`
 * may be NULL, though an adapter that takes requests needs `answer`. */
struct obs_job {
    /* Finds or makes what it needs, assuming nothing about OBS or the settings. After a failure
     * it runs again when either changes. */
    bool (*prepare)(void *context, struct obs *obs, struct error *error);
    /* Makes OBS match the newest snapshot, and sets when to run again if nothing happens before.
     * A failure leads back to `prepare`. */
    bool (*update)(void *context, struct obs *obs, nanos *next, struct error *error);
    /* Whether it relies on the scene or source of that name. */
    bool (*uses)(void *context, const char *name);
    /* The reply's fields, or NULL. Runs only when prepared, unless it mends. */
    json *(*answer)(void *context, struct obs *obs, const struct request_type *type,
                    struct error *error);
    /* Tidies OBS as the adapter stops, even if the last `prepare` failed. */
    void (*leave)(void *context, struct obs *obs);
    /* `answer` makes what `prepare` looks for, so it runs after a failed one too. */
    bool does_answer_mend;
    /* Runs first on each new connection. */
    void (*greet)(void *context);
};

/* Returns once the adapter should stop. The adapter must share OBS_SECTION. */
void obs_session_run(struct adapter *adapter, const struct obs_job *job, void *context);
/* The same, for the one adapter that shows the look. The session opens, resets and closes
 * `bindings`. The job's `update` sends its batch through them; with none to run, they go alone. */
void obs_session_run_with_look(struct adapter *adapter, const struct obs_job *job, void *context,
                               struct obs_bindings *bindings);
