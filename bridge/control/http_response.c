#include "bridge/control/http.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "bridge/control/reply.h"

/* Any other error is the request's own fault, and gets 400. */
static const struct {
    const char *code;
    enum http_status status;
} ERROR_STATUSES[] = {
    {"forbidden", HTTP_STATUS_FORBIDDEN},
    {"not_found", HTTP_STATUS_NOT_FOUND},
    {"unknown_type", HTTP_STATUS_NOT_FOUND},
    {"bad_method", HTTP_STATUS_METHOD_NOT_ALLOWED},
    {"request_timeout", HTTP_STATUS_REQUEST_TIMEOUT},
    {"duplicate_id", HTTP_STATUS_CONFLICT},
    {"in_use", HTTP_STATUS_CONFLICT},
    {"line_ended", HTTP_STATUS_CONFLICT},
    {"too_large", HTTP_STATUS_PAYLOAD_TOO_LARGE},
    {"needs_websocket", HTTP_STATUS_UPGRADE_REQUIRED},
    {"queue_full", HTTP_STATUS_TOO_MANY_REQUESTS},
    {"unwritable", HTTP_STATUS_INTERNAL_SERVER_ERROR},
    {"busy", HTTP_STATUS_SERVICE_UNAVAILABLE},
    {"not_connected", HTTP_STATUS_SERVICE_UNAVAILABLE},
    {"disconnected", HTTP_STATUS_SERVICE_UNAVAILABLE},
    {"awaiting_approval", HTTP_STATUS_SERVICE_UNAVAILABLE},
    {"denied", HTTP_STATUS_SERVICE_UNAVAILABLE},
    {"obs_unreachable", HTTP_STATUS_SERVICE_UNAVAILABLE},
    {"obs_not_ready", HTTP_STATUS_SERVICE_UNAVAILABLE},
    {"too_many_clients", HTTP_STATUS_SERVICE_UNAVAILABLE},
    {"timeout", HTTP_STATUS_GATEWAY_TIMEOUT},
};

static enum http_status reply_status(const json *reply) {
    if (json_bool(reply, "ok", false))
        return HTTP_STATUS_OK;
    const char *code = json_text(json_get(reply, "error"), "code");
    for (size_t i = 0; i < COUNT_OF(ERROR_STATUSES); i++)
        if (text_equal(code, ERROR_STATUSES[i].code))
            return ERROR_STATUSES[i].status;
    return HTTP_STATUS_BAD_REQUEST;
}

static void exchange_print_headers(const struct exchange *exchange, struct buffer *output) {
    buffer_append_text(output, "Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n");
    if (exchange->visitor.has_token)
        buffer_append_text(output, "Access-Control-Allow-Origin: *\r\n");
    if (exchange->is_last)
        buffer_append_text(output, "Connection: close\r\n");
    buffer_append(output, exchange->headers.data, exchange->headers.size);
}

void http_respond(struct exchange *exchange, enum http_status status, const char *type,
                  const char *body) {
    /* There is no knowing whether a body that was never asked for will follow. */
    if (exchange->awaits_continue)
        exchange->is_last = true;
    struct buffer *output = &exchange->connection->output.bytes;
    buffer_printf(output, "HTTP/1.1 %d %s\r\n", (int)status, http_status_str(status));
    exchange_print_headers(exchange, output);
    if (body)
        buffer_printf(output, "Content-Type: %s\r\nContent-Length: %zu\r\n", type, strlen(body));
    buffer_printf(output, "\r\n%s", body && exchange->method != HTTP_HEAD ? body : "");
    if (!connection_drain(exchange->connection))
        exchange->is_last = true;
}

void http_respond_reply(struct exchange *exchange, const char *id, const json *reply) {
    char *text = reply_print(id, reply);
    char *line = text_format("%s\n", text);
    http_respond(exchange, reply_status(reply), "application/json; charset=utf-8", line);
    free(line);
    free(text);
}

void http_respond_error(struct exchange *exchange, const struct error *error) {
    json *reply = json_failure(error);
    http_respond_reply(exchange, NULL, reply);
    json_free(reply);
}

void http_refuse(struct connection *connection, const struct error *error) {
    struct exchange exchange = {.connection = connection, .method = HTTP_GET, .is_last = true};
    http_respond_error(&exchange, error);
}
