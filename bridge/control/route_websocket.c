#include "bridge/control/routes.h"

#include <stdlib.h>

#include "base/text.h"
#include "base/websocket.h"
#include "bridge/control/conversation.h"

struct frames {
    struct connection *connection;
    struct websocket *websocket;
};

static enum arrival frames_receive(void *context, const char **text, size_t *size) {
    struct frames *frames = context;
    enum websocket_result result = websocket_receive(frames->websocket, text, size);
    if (result != WEBSOCKET_NOTHING)
        return result == WEBSOCKET_MESSAGE ? ARRIVAL_MESSAGE : ARRIVAL_GONE;
    if (connection_hold(frames->connection, websocket_partial_size(frames->websocket)))
        return ARRIVAL_NONE;
    websocket_cut_short(frames->websocket, text, size);
    return ARRIVAL_MESSAGE;
}

static void frames_send(void *context, const char *text, size_t size) {
    struct frames *frames = context;
    websocket_send(frames->websocket, text, size);
}

static size_t frames_flush(void *context) {
    struct frames *frames = context;
    websocket_flush(frames->websocket);
    return websocket_backlog(frames->websocket);
}

/* NULL unless the request asks for a WebSocket of the one version there is. */
static const char *upgrade_key(const struct exchange *exchange) {
    const char *upgrade = http_head_field(&exchange->head, "upgrade");
    bool is_wanted = exchange->body_has_ended && upgrade &&
                     text_equal_folded(upgrade, "websocket") &&
                     text_equal(http_head_field(&exchange->head, "sec-websocket-version"), "13");
    return is_wanted ? http_head_field(&exchange->head, "sec-websocket-key") : NULL;
}

static void upgrade_refuse(struct exchange *exchange) {
    struct error error;
    error_set(&error, "needs_websocket",
              "%s is a WebSocket; over plain HTTP use /api/TYPE, such as /api/status",
              exchange->path);
    buffer_append_text(&exchange->headers, "Upgrade: websocket\r\nSec-WebSocket-Version: 13\r\n");
    http_respond_error(exchange, &error);
}

static bool upgrade_accept(struct connection *connection, const char *key) {
    char *answer = websocket_answer_key(key);
    buffer_printf(&connection->output.bytes,
                  "HTTP/1.1 101 Switching Protocols\r\nUpgrade: websocket\r\n"
                  "Connection: Upgrade\r\nSec-WebSocket-Accept: %s\r\n\r\n",
                  answer);
    free(answer);
    return connection_drain(connection);
}

struct websocket *route_upgrade(struct exchange *exchange, size_t max_message) {
    struct connection *connection = exchange->connection;
    const char *key = upgrade_key(exchange);
    if (!key) {
        upgrade_refuse(exchange);
        return NULL;
    }
    exchange->is_last = true;
    if (!upgrade_accept(connection, key))
        return NULL;
    return websocket_adopt(connection->socket, connection->input.data, connection->input.size,
                           max_message);
}

void route_end_upgrade(struct exchange *exchange, struct websocket *websocket) {
    websocket_close(websocket);
    exchange->connection->socket = NO_SOCKET;
}

void route_websocket(struct exchange *exchange, const char *rest) {
    (void)rest;
    struct websocket *websocket = route_upgrade(exchange, MAX_MESSAGE);
    if (!websocket)
        return;
    struct frames frames = {exchange->connection, websocket};
    struct channel channel = {&frames, frames_receive, frames_send, frames_flush};
    conversation_run(exchange->connection, &channel, NEVER);
    route_end_upgrade(exchange, websocket);
}
