/* A command's connection to the running bridge. */
#pragma once

#include "base/net.h"
#include "bridge/config/settings.h"

/* How long a bridge may take over a message that waits for no app. */
#define CLIENT_PATIENCE SECONDS(30)

struct client;

/* By the Unix socket; by the TCP port where there are none, or when --port is given without
 * --socket. Fails with `not_running` when nothing listens there. */
struct client *client_connect(const struct overrides *overrides, struct error *error);
/* Whether a bridge answers there. Another program on its port costs only a short wait. */
bool client_finds_bridge(const struct overrides *overrides);
/* Takes NULL. */
void client_close(struct client *client);

/* Sends `message`, which it takes, and returns the reply without its id, whether or not that is
 * `ok`. Fails with `timeout` or `disconnected`. */
json *client_ask(struct client *client, json *message, nanos deadline, struct error *error);
/* The next event or reply, starting with those that client_ask passed over. Fails likewise. */
json *client_receive(struct client *client, nanos deadline, struct error *error);

/* One other thread may write while the first receives. False once the bridge has gone. */
bool client_write(struct client *client, const char *bytes, size_t size, nanos deadline);
void client_finish_writing(struct client *client);

/* For one HTTP request, which the caller writes. Adds the token to `query` if it may be needed. */
struct client *client_connect_http(const struct overrides *overrides, json *query,
                                   struct error *error);
/* The reply in its response, however long that takes. */
json *client_receive_http(struct client *client, struct error *error);
