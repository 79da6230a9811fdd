/* Plays an app at the far end of whatever WebSocket is opened, from a script of JSON lines:
 *
 *     {"on": TYPE, ...}   answers a request of that type. Several take turns, and the last stays.
 *     {"ask": TYPE}       posts a request to the adapter, and the run lasts until it is answered.
 *     anything else       is sent as it is, one line on each beat.
 *
 * On each beat the avatar changes too. The clock jumps whenever the adapter would sleep. */
#pragma once

#include "adapters/host.h"
#include "tests/fuzz/support/studio.h"

struct app {
    const char *greeting; /* may be NULL */
    /* The reply to send, or NULL for none. */
    json *(*answer)(const json *request);
};

/* A copy of the next answer to that type of request, or an empty object. */
json *peer_recite(const char *type);

/* `settings` is TOML, whose look may read the flag `dressed`. */
void peer_serve_adapter(const struct app *app, char *script, const struct adapter_type *type,
                        const char *settings);
/* For a client that is no adapter, with a thread of its own. */
void peer_serve(const struct app *app, char *script, void (*start)(void), void (*stop)(void));
