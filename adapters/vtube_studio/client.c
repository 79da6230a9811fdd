#include "adapters/vtube_studio/client.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/websocket.h"

#define CONNECT_PATIENCE SECONDS(3)
#define REPLY_PATIENCE SECONDS(5)

/* So that a peer that never stops talking cannot keep the thread from its other work. */
enum { MAX_MESSAGES_AT_ONCE = 256 };

struct pending {
    struct vts_call call;
    char *subject;
    unsigned long id;
    nanos deadline;
};

struct vts_client {
    struct websocket *websocket;
    struct buffer message;
    struct pending *pending; /* oldest first */
    size_t count, capacity;
    unsigned long last_id;
    bool has_event, has_more, is_revoked;
};

struct vts_client *vts_client_connect(const char *host, int port, const struct cancel *cancel,
                                      struct error *error) {
    struct websocket *websocket =
        websocket_connect(host, port, cancel, clock_now() + CONNECT_PATIENCE, error);
    if (!websocket)
        return NULL;
    struct vts_client *client = NEW(struct vts_client);
    client->websocket = websocket;
    return client;
}

void vts_client_close(struct vts_client *client) {
    for (size_t i = 0; i < client->count; i++)
        free(client->pending[i].subject);
    free(client->pending);
    buffer_free(&client->message);
    websocket_close(client->websocket);
    free(client);
}

static void pending_add(struct vts_client *client, struct vts_call call) {
    if (client->count == client->capacity) {
        client->capacity = 2 * client->capacity + 8;
        client->pending = memory_resize(client->pending, client->capacity, sizeof(struct pending));
    }
    client->pending[client->count++] = (struct pending){
        .call = call,
        .subject = text_copy(call.subject),
        .id = ++client->last_id,
        .deadline = call.waits_for_user ? NEVER : clock_now() + REPLY_PATIENCE,
    };
}

static bool pending_take(struct vts_client *client, const char *id_text, struct pending *taken) {
    unsigned long id = id_text ? strtoul(id_text, NULL, 10) : 0;
    for (size_t i = 0; i < client->count; i++) {
        struct pending *pending = &client->pending[i];
        if (pending->id == id) {
            *taken = *pending;
            client->count--;
            memmove(pending, pending + 1, (client->count - i) * sizeof *pending);
            return true;
        }
    }
    return false;
}

void vts_client_call_text(struct vts_client *client, struct vts_call call, const char *data) {
    pending_add(client, call);
    struct buffer *message = &client->message;
    buffer_clear(message);
    buffer_printf(message,
                  "{\"apiName\":\"VTubeStudioPublicAPI\",\"apiVersion\":\"1.0\","
                  "\"requestID\":\"%lu\",\"messageType\":\"%s\",\"data\":",
                  client->last_id, call.type);
    buffer_append_text(message, data);
    buffer_append_text(message, "}");
    websocket_send(client->websocket, message->data, message->size);
}

void vts_client_call(struct vts_client *client, struct vts_call call, json *data) {
    char *text = data ? json_print(data) : text_copy("{}");
    vts_client_call_text(client, call, text);
    free(text);
    json_free(data);
}

size_t vts_client_unanswered(const struct vts_client *client) {
    return client->count;
}

static struct vts_reply reply_read(const json *message) {
    struct vts_reply reply = {.error = VTS_OK, .message = "", .data = json_get(message, "data")};
    if (text_equal(json_text(message, "messageType"), "APIError")) {
        double id = json_number(reply.data, "errorID", 0);
        const char *text = json_text(reply.data, "message");
        reply.error = id >= 0 && id < 1e9 ? (int)id : 0;
        reply.message = text ? text : "";
    }
    return reply;
}

static void message_dispatch(struct vts_client *client, const json *message) {
    const char *type = json_text(message, "messageType");
    if (type && text_ends_with(type, "Event")) {
        client->has_event = true;
        return;
    }
    struct pending pending;
    if (!pending_take(client, json_text(message, "requestID"), &pending))
        return;
    struct vts_reply reply = reply_read(message);
    reply.subject = pending.subject;
    bool is_refused = reply.error == VTS_NOT_AUTHENTICATED || reply.error == VTS_DENIED;
    if (is_refused && !pending.call.is_pairing)
        client->is_revoked = true;
    else if (pending.call.handle)
        pending.call.handle(pending.call.context, &reply);
    free(pending.subject);
}

static enum websocket_result messages_dispatch(struct vts_client *client) {
    for (int i = 0; i < MAX_MESSAGES_AT_ONCE; i++) {
        const char *text;
        size_t size;
        enum websocket_result result = websocket_receive(client->websocket, &text, &size);
        if (result != WEBSOCKET_MESSAGE)
            return result;
        json *message = json_parse(text, size, NULL);
        message_dispatch(client, message);
        json_free(message);
    }
    return WEBSOCKET_MESSAGE;
}

static nanos oldest_deadline(const struct vts_client *client) {
    nanos deadline = NEVER;
    for (size_t i = 0; i < client->count; i++)
        deadline = nanos_min(deadline, client->pending[i].deadline);
    return deadline;
}

bool vts_client_receive(struct vts_client *client, struct error *error) {
    bool is_overdue = clock_now() >= oldest_deadline(client);
    enum websocket_result result = messages_dispatch(client);
    client->has_more = result == WEBSOCKET_MESSAGE;
    if (result == WEBSOCKET_CLOSED)
        return error_set(error, "closed", "VTube Studio closed the connection; trying again");
    if (client->is_revoked)
        return error_set(error, "revoked", "VTube Studio revoked the bridge's access");
    if (is_overdue && clock_now() >= oldest_deadline(client))
        return error_set(error, "timeout",
                         "VTube Studio is not answering; if it is frozen, restart it");
    return true;
}

bool vts_client_has_event(const struct vts_client *client) {
    return client->has_event;
}

bool vts_client_take_event(struct vts_client *client) {
    bool had_event = client->has_event;
    client->has_event = false;
    return had_event;
}

struct watch vts_client_watch(const struct vts_client *client) {
    return websocket_watch(client->websocket);
}

nanos vts_client_deadline(const struct vts_client *client) {
    return client->has_more ? 0 : oldest_deadline(client);
}
