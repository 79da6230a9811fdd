#include "bridge/control/http.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/text.h"
#include "bridge/control/query.h"
#include "bridge/control/routes.h"

/* Longer than common clients keep an idle connection, so that they are the ones to close it. */
#define IDLE_PATIENCE SECONDS(120)
#define BODY_PATIENCE SECONDS(30)

static bool exchange_fail_parsing(struct exchange *exchange, struct error *error) {
    enum http_errno cause = HTTP_PARSER_ERRNO(&exchange->head.parser);
    exchange->is_last = true;
    if (cause == HPE_HEADER_OVERFLOW)
        return error_set(error, "too_large",
                         "the address and headers are over the limit of %d KiB; use a POST body",
                         HTTP_MAX_HEADER_SIZE / 1024);
    return error_set(error, "bad_request", "not valid HTTP: %s", http_errno_description(cause));
}

static bool exchange_await_input(struct exchange *exchange, nanos deadline, struct error *error) {
    struct connection *connection = exchange->connection;
    if (connection->input.size > 0 || connection_await_input(connection, deadline))
        return true;
    exchange->is_last = true;
    if (connection->input_has_ended)
        return error_set(error, "bad_request", "the connection ended in the middle of the request");
    return error_set(error, "request_timeout", "the rest of the request did not arrive in time");
}

static int body_add(http_parser *parser, const char *bytes, size_t size) {
    buffer_append(parser->data, bytes, size);
    return 0;
}

static int body_finish(http_parser *parser) {
    http_parser_pause(parser, 1);
    return 0;
}

/* Parses the input that is there, which must not be empty, up to the end of this request. */
static bool exchange_parse_body(struct exchange *exchange, struct buffer *body, size_t size,
                                struct error *error) {
    static const http_parser_settings callbacks = {.on_body = body_add,
                                                   .on_message_complete = body_finish};
    http_parser *parser = &exchange->head.parser;
    struct buffer *input = &exchange->connection->input;
    parser->data = body;
    buffer_consume(input, http_parser_execute(parser, &callbacks, input->data, size));
    exchange->body_has_ended = HTTP_PARSER_ERRNO(parser) == HPE_PAUSED;
    return exchange->body_has_ended || HTTP_PARSER_ERRNO(parser) == HPE_OK ||
           exchange_fail_parsing(exchange, error);
}

bool http_read_body(struct exchange *exchange, struct buffer *body, struct error *error) {
    struct connection *connection = exchange->connection;
    if (exchange->body_has_ended)
        return true;
    if (exchange->awaits_continue) {
        exchange->awaits_continue = false;
        buffer_append_text(&connection->output.bytes, "HTTP/1.1 100 Continue\r\n\r\n");
        connection_drain(connection);
    }
    return exchange_await_input(exchange, clock_now() + BODY_PATIENCE, error) &&
           exchange_parse_body(exchange, body, connection->input.size, error);
}

static bool exchange_read_head(struct exchange *exchange, struct error *error) {
    struct http_head *head = &exchange->head;
    nanos deadline = clock_now() + PEER_PATIENCE;
    while (!head->is_complete) {
        if (!exchange_await_input(exchange, deadline, error))
            return false;
        if (!http_head_read(head, &exchange->connection->input))
            return exchange_fail_parsing(exchange, error);
    }
    exchange->method = head->parser.method;
    exchange->is_last = !http_should_keep_alive(&head->parser) || head->parser.http_minor == 0;
    /* The head's last line feed alone, which ends a request that has no body. */
    if (!exchange_parse_body(exchange, NULL, 1, error))
        return false;
    const char *expectation = http_head_field(head, "expect");
    exchange->awaits_continue =
        !exchange->body_has_ended && expectation && text_equal_folded(expectation, "100-continue");
    return true;
}

static bool exchange_parse_target(struct exchange *exchange, struct error *error) {
    const char *target = exchange->head.target.data;
    size_t path_size = strcspn(target, "?");
    exchange->path = text_slice(target, path_size);
    exchange->query = query_parse(target + path_size + (target[path_size] == '?'), error);
    return exchange->query != NULL;
}

static bool authorization_has_token(const char *authorization, const char *token) {
    if (!authorization)
        return false;
    size_t scheme_size = strcspn(authorization, " ");
    const char *rest = authorization + scheme_size;
    char *scheme = text_slice(authorization, scheme_size);
    bool has_token =
        text_equal_folded(scheme, "Bearer") && secret_matches(token, rest + strspn(rest, " "));
    free(scheme);
    return has_token;
}

static bool exchange_offers(const struct exchange *exchange, const char *token) {
    const char *offered = json_text(exchange->query, "token");
    return (offered && secret_matches(token, offered)) ||
           authorization_has_token(http_head_field(&exchange->head, "authorization"), token);
}

static void exchange_identify(struct exchange *exchange) {
    const struct http_head *head = &exchange->head;
    struct connection *connection = exchange->connection;
    connection->has_token = exchange_offers(exchange, connection->service->token);
    bool is_deck = access_is_for_decks(exchange->path) &&
                   exchange_offers(exchange, connection->service->deck_token);
    if (connection->has_token || is_deck)
        connection->is_stranger = false;
    exchange->visitor = (struct visitor){
        .peer = connection->peer,
        .has_token = connection->has_token || is_deck,
        .host = http_head_field(head, "host"),
        .origin = http_head_field(head, "origin"),
        .fetch_site = http_head_field(head, "sec-fetch-site"),
    };
    cJSON_DeleteItemFromObjectCaseSensitive(exchange->query, "token");
}

static bool exchange_admit(struct exchange *exchange, struct error *error) {
    if (exchange_read_head(exchange, error) && exchange_parse_target(exchange, error)) {
        exchange_identify(exchange);
        if (route_is_public(exchange->path) || access_check(&exchange->visitor, false, error))
            return true;
    }
    exchange->is_last = true;
    return false;
}

static void exchange_skip_body(struct exchange *exchange) {
    struct buffer unwanted = {0};
    while (!exchange->is_last && !exchange->body_has_ended &&
           http_read_body(exchange, &unwanted, NULL))
        buffer_clear(&unwanted);
    buffer_free(&unwanted);
}

/* True if the connection can take another request. */
static bool http_serve_one(struct connection *connection) {
    struct exchange exchange = {.connection = connection, .method = HTTP_GET};
    struct error error;
    http_head_init(&exchange.head, HTTP_REQUEST);
    if (exchange_admit(&exchange, &error))
        routes_serve(&exchange);
    else
        http_respond_error(&exchange, &error);
    exchange_skip_body(&exchange);
    http_head_free(&exchange.head);
    buffer_free(&exchange.headers);
    json_free(exchange.query);
    free(exchange.path);
    return !exchange.is_last;
}

/* Some clients put a line ending after a body, which starts no request. */
static bool http_await_request(struct connection *connection) {
    nanos deadline = clock_now() + IDLE_PATIENCE;
    do {
        if (connection->input.size > 0)
            buffer_consume(&connection->input, strspn(connection->input.data, "\r\n"));
    } while (connection->input.size == 0 && connection_await_input(connection, deadline));
    return connection->input.size > 0 && !connection_should_leave(connection);
}

void http_serve(struct connection *connection) {
    while (http_await_request(connection) && http_serve_one(connection)) {
    }
}
