#include "bridge/control/upload.h"

#include <string.h>

#include "base/text.h"
#include "bridge/control/http.h"

static bool body_is_called_audio(const struct exchange *exchange) {
    const char *type = http_head_field(&exchange->head, "content-type");
    return type && text_starts_with(type, "audio/");
}

/* Headerless samples can start with any byte, but no audio file starts as JSON does. */
static bool body_is_audio(const struct exchange *exchange, const struct buffer *body) {
    const char *type = http_head_field(&exchange->head, "content-type");
    if (json_get(exchange->query, "format") && !(type && strstr(type, "json")))
        return true;
    return body_is_called_audio(exchange) || !body->data[0] ||
           !strchr("{[\" \t\r\n\xEF", body->data[0]);
}

bool upload_begin(struct upload *upload, bool *is_audio, struct error *error) {
    struct exchange *exchange = upload->exchange;
    while (!upload->bytes.size && !exchange->body_has_ended)
        if (!http_read_body(exchange, &upload->bytes, error))
            return false;
    upload->waker = exchange->connection->waker;
    upload->has_ended = exchange->body_has_ended;
    *is_audio = upload->bytes.size && body_is_audio(exchange, &upload->bytes);
    if (!upload->bytes.size && body_is_called_audio(exchange))
        return error_set(error, "not_audio",
                         "the stream is empty; check the program that makes it");
    return true;
}

bool upload_read(struct upload *upload, struct error *error) {
    struct connection *connection = upload->exchange->connection;
    buffer_clear(&upload->bytes);
    if (connection_should_leave(connection))
        return error_set(error, "busy", "the bridge is shutting down");
    if (connection->input.size || connection_read(connection))
        return upload_read_promptly(upload, error);
    if (connection->input_has_ended)
        return error_set(error, "cut_off",
                         "the sender went away before the end of the audio; see why it stopped");
    net_wait(&(struct watch){connection->socket, .wants_read = true}, 1, upload->waker, NEVER);
    return true;
}

bool upload_read_promptly(struct upload *upload, struct error *error) {
    buffer_clear(&upload->bytes);
    bool is_read = http_read_body(upload->exchange, &upload->bytes, error);
    upload->has_ended = upload->exchange->body_has_ended;
    return is_read;
}

uint64_t upload_announced_size(const struct upload *upload) {
    const http_parser *parser = &upload->exchange->head.parser;
    bool is_announced = (parser->flags & F_CONTENTLENGTH) && !upload->exchange->body_has_ended;
    return is_announced ? parser->content_length : 0;
}
