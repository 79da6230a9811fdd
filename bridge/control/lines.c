#include "bridge/control/lines.h"

#include <stdlib.h>
#include <string.h>

#include "bridge/control/conversation.h"
#include "bridge/control/greeting.h"
#include "bridge/control/reply.h"

enum { MAX_KEPT_CAPACITY = 1 << 16 };

/* Both offsets are into the client's input. */
struct lines {
    struct connection *connection;
    size_t start;     /* of the line being read */
    size_t searched;  /* there is no line feed between the two */
    bool is_skipping; /* the rest of a line that was too long */
};

/* Cuts the next line out of what has been read, or as much of it as proves it too long. */
static bool lines_cut(struct lines *lines, const char **text, size_t *size) {
    const struct buffer *input = &lines->connection->input;
    while (lines->start < input->size) {
        const char *feed =
            memchr(input->data + lines->searched, '\n', input->size - lines->searched);
        size_t end = feed ? (size_t)(feed - input->data) : input->size;
        lines->searched = feed ? end + 1 : end;
        *text = input->data + lines->start;
        *size = end - lines->start - (end > lines->start && input->data[end - 1] == '\r');
        bool was_skipping = lines->is_skipping;
        if (!feed && !was_skipping && *size <= MAX_MESSAGE && !lines->connection->input_has_ended &&
            connection_hold(lines->connection, *size))
            return false;
        lines->start = lines->searched;
        lines->is_skipping = !feed;
        if (!was_skipping)
            return true;
    }
    return false;
}

static bool line_is_blank(const char *text, size_t size) {
    const char *mark = "\xef\xbb\xbf";
    size_t at = size >= strlen(mark) && memcmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    return size <= MAX_MESSAGE && at + strspn(text + at, " \t\r") >= size;
}

static bool lines_cut_message(struct lines *lines, const char **text, size_t *size) {
    while (lines_cut(lines, text, size)) {
        if (lines->connection->share.is_refused || !line_is_blank(*text, *size))
            return true;
        share_release(&lines->connection->share);
    }
    return false;
}

static void lines_read_more(struct lines *lines) {
    struct buffer *input = &lines->connection->input;
    if (lines->start > 0) {
        buffer_consume(input, lines->start);
        if (input->capacity > MAX_KEPT_CAPACITY)
            buffer_shrink(input, input->size);
    }
    lines->searched -= lines->start;
    lines->start = 0;
    connection_read(lines->connection);
}

static enum arrival lines_receive(void *context, const char **text, size_t *size) {
    struct lines *lines = context;
    if (!lines_cut_message(lines, text, size)) {
        lines_read_more(lines);
        if (!lines_cut_message(lines, text, size))
            return lines->connection->input_has_ended ? ARRIVAL_END : ARRIVAL_NONE;
    }
    /* The body that would follow is some web page's text, and must never be read as messages. */
    return greeting_is_request_line(*text, *size) ? ARRIVAL_END : ARRIVAL_MESSAGE;
}

static void lines_send(void *context, const char *text, size_t size) {
    struct lines *lines = context;
    struct connection *connection = lines->connection;
    buffer_append(&connection->output.bytes, text, size);
    buffer_append_text(&connection->output.bytes, "\n");
}

static size_t lines_flush(void *context) {
    struct lines *lines = context;
    outbox_flush(&lines->connection->output, lines->connection->socket);
    return outbox_size(&lines->connection->output);
}

void lines_serve(struct connection *connection, nanos token_deadline) {
    struct lines lines = {.connection = connection};
    struct channel channel = {&lines, lines_receive, lines_send, lines_flush};
    conversation_run(connection, &channel, token_deadline);
}

void lines_refuse(struct connection *connection, const struct error *error) {
    char *id = reply_find_id(connection->input.data, connection->input.size);
    json *reply = json_failure(error);
    char *text = reply_print(id, reply);
    buffer_printf(&connection->output.bytes, "%s\n", text);
    connection_drain(connection);
    free(text);
    json_free(reply);
    free(id);
}
