/* All that a client sends on one connection: HTTP, a WebSocket or JSON lines. */
#include <sys/socket.h>

#include "adapters/stage/audience.h"
#include "bridge/control/connection.h"
#include "bridge/control/upload.h"
#include "tests/fuzz/support/fuzz.h"

static struct promise *on_message(void *context, const json *message, const struct caller *caller) {
    (void)context;
    REQUIRE(cJSON_IsObject(message));
    require_sendable(message);
    struct error error = {0};
    while (caller->upload && !caller->upload->has_ended)
        if (!upload_read(caller->upload, &error))
            return promise_settled(NULL, &error);
    return promise_settled(cJSON_CreateObject(), NULL);
}

static bool is_read_only(const char *type) {
    return text_equal(type, "status");
}

static void replies_drain(socket_id socket) {
    char bytes[65536];
    struct watch watch = {.socket = socket, .wants_read = true};
    while (net_read(socket, bytes, sizeof bytes) != NET_ENDED)
        net_wait(&watch, 1, NULL, NEVER);
}

void fuzz(char *input, size_t size) {
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    net_write(ends[0], input, size);
    net_finish_writing(ends[0]);
    json *control = cJSON_Parse("{\"host\":\"127.0.0.1\",\"port\":4477}");
    struct service service = {
        .handler = {NULL, on_message, is_read_only, .audience = audience_create(control)},
        .token = "main",
        .deck_token = "deck",
        .departures = waker_create(),
        .closing_at = NEVER};
    enum peer peer = strstr(input, "remote") ? PEER_REMOTE : PEER_LOCAL;
    struct connection *connection = connection_start(&service, ends[1], peer, false);
    replies_drain(ends[0]);
    connection_destroy(connection);
    net_close(ends[0]);
    waker_destroy(service.departures);
    audience_release(service.handler.audience);
    json_free(control);
}
