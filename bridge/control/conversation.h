/* Messages in, replies and events out: what JSON lines and WebSocket have in common. */
#pragma once

#include "bridge/control/connection.h"

enum arrival {
    ARRIVAL_NONE,
    ARRIVAL_MESSAGE,
    ARRIVAL_END,  /* no more messages, but replies are still welcome */
    ARRIVAL_GONE, /* nor are those */
};

/* How messages are framed on the client's socket. None of these waits. */
struct channel {
    void *context;
    /* A message lasts until the next call. One that is too long is cut, to over MAX_MESSAGE. */
    enum arrival (*receive)(void *context, const char **text, size_t *size);
    /* It may leave the writing to `flush`. */
    void (*send)(void *context, const char *text, size_t size);
    /* Writes what it can, and returns the bytes left. */
    size_t (*flush)(void *context);
};

/* Returns when the client is done or the server closes. Unless `token_deadline` is NEVER, the
 * first message must come by then and carry the token. */
void conversation_run(struct connection *connection, const struct channel *channel,
                      nanos token_deadline);
