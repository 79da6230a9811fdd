#include "bridge/control/routes.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "bridge/control/reply.h"
#include "bridge/control/upload.h"

struct request {
    struct exchange *exchange;
    json *message;
    char *id;
    struct caller caller;
    struct upload upload;
};

static bool request_check_type(const struct request *request, const char *type,
                               struct error *error) {
    const struct exchange *exchange = request->exchange;
    if (text_equal(type, "subscribe"))
        return error_set(error, "bad_request",
                         "events need a lasting connection; subscribe over the WebSocket at /api "
                         "or over JSON lines");
    if (!text_is_utf8(type, strlen(type)))
        return error_set(error, "bad_request", "the address is not UTF-8 text");
    bool is_changing_get =
        exchange->method == HTTP_GET && !exchange->connection->service->handler.is_read_only(type);
    return access_check(&exchange->visitor, is_changing_get, error);
}

static bool body_read_whole(struct exchange *exchange, struct buffer *body, struct error *error) {
    const http_parser *parser = &exchange->head.parser;
    if ((parser->flags & F_CONTENTLENGTH) && parser->content_length > MAX_MESSAGE)
        return request_fail_too_large(error);
    while (!exchange->body_has_ended && body->size <= MAX_MESSAGE &&
           connection_hold(exchange->connection, body->size))
        if (!http_read_body(exchange, body, error))
            return false;
    return true;
}

/* The body is JSON whatever its Content-Type says, as `curl -d` calls it a form. */
static bool request_read_json(struct request *request, struct buffer *body, struct error *error) {
    if (!body_read_whole(request->exchange, body, error))
        return false;
    struct share *share = &request->exchange->connection->share;
    bool is_blank = body->size == 0 || strspn(body->data, " \t\r\n") == body->size;
    request->message = is_blank && body->size <= MAX_MESSAGE && !share->is_refused
                           ? cJSON_CreateObject()
                           : share_parse(share, body->data, body->size, error);
    request->id = reply_find_id(body->data, body->size);
    buffer_free(body);
    return request->message != NULL;
}

static bool request_read_body(struct request *request, const char *type, struct error *error) {
    bool is_upload = text_equal(type, "add_model");
    if (text_equal(type, "speak") && !upload_begin(&request->upload, &is_upload, error))
        return false;
    if (!is_upload)
        return request_read_json(request, &request->upload.bytes, error);
    request->caller.upload = &request->upload;
    request->message = cJSON_CreateObject();
    return true;
}

static bool request_add_query(struct request *request, struct error *error) {
    JSON_EACH (field, request->exchange->query) {
        if (json_get(request->message, field->string))
            return error_set(error, "bad_request",
                             "\"%.100s\" is in both the query and the body; keep one",
                             field->string);
        json_set(request->message, field->string, json_copy(field));
        if (text_equal(field->string, "id") && !request->id)
            request->id = json_print(field);
        else
            request->caller.fields_are_text = true;
    }
    return true;
}

static bool request_set_type(struct request *request, const char *type, struct error *error) {
    json *message = request->message;
    if (json_get(message, "type") && !text_equal(json_text(message, "type"), type))
        return error_set(
            error, "bad_request",
            "the address says \"%.100s\" but the \"type\" field does not; leave it out", type);
    json_set_text(message, "type", type);
    cJSON_DeleteItemFromObjectCaseSensitive(message, "id");
    cJSON_DeleteItemFromObjectCaseSensitive(message, "token");
    return true;
}

/* NULL if the server closes first. */
static json *request_await_reply(const struct request *request, struct error *error) {
    struct connection *connection = request->exchange->connection;
    const struct message_handler *handler = &connection->service->handler;
    struct promise *promise = handler->handle(handler->context, request->message, &request->caller);
    promise_notify(promise, connection->waker);
    json *reply = promise_take_reply(promise);
    while (!reply && !connection_should_leave(connection)) {
        net_wait(NULL, 0, connection->waker, promise_deadline(promise));
        reply = promise_take_reply(promise);
    }
    promise_notify(promise, NULL);
    promise_release(promise);
    if (!reply)
        error_set(error, "busy", "the bridge is shutting down");
    return reply;
}

void route_message(struct exchange *exchange, const char *type) {
    struct request request = {exchange, .upload.exchange = exchange,
                              .caller = connection_caller(exchange->connection)};
    struct error error;
    json *reply = NULL;
    if (request_check_type(&request, type, &error) && request_read_body(&request, type, &error) &&
        request_add_query(&request, &error) && request_set_type(&request, type, &error))
        reply = request_await_reply(&request, &error);
    if (!reply)
        reply = json_failure(&error);
    /* The rest of a stream may never end, so it is not skipped. */
    if (request.caller.upload && !exchange->body_has_ended)
        exchange->is_last = true;
    buffer_free(&request.upload.bytes);
    json_free(request.message);
    share_release(&exchange->connection->share);
    http_respond_reply(exchange, request.id, reply);
    json_free(reply);
    free(request.id);
}
