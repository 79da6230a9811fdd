#include "bridge/control/connection.h"

#include "base/memory.h"
#include "base/thread.h"
#include "bridge/control/greeting.h"
#include "bridge/control/http.h"
#include "bridge/control/lines.h"

#define SURPLUS_PATIENCE MILLISECONDS(500)
#define LINGER SECONDS(1)

struct caller connection_caller(const struct connection *connection) {
    return (struct caller){.is_remote = connection->peer == PEER_REMOTE,
                           .is_trusted = connection->has_token || connection->peer == PEER_OWNER};
}

void connection_subscribe(struct connection *connection) {
    mutex_lock(connection->mutex);
    connection->is_subscribed = true;
    mutex_unlock(connection->mutex);
}

void connection_post_event(struct connection *connection, const char *text) {
    mutex_lock(connection->mutex);
    if (connection->is_subscribed && connection->events.size < MAX_UNREAD) {
        if (connection->events.size == 0)
            waker_wake(connection->waker);
        buffer_append_text(&connection->events, text);
        buffer_append_text(&connection->events, "\n");
    }
    mutex_unlock(connection->mutex);
}

struct buffer connection_take_events(struct connection *connection) {
    mutex_lock(connection->mutex);
    struct buffer events = connection->events;
    connection->events = (struct buffer){0};
    mutex_unlock(connection->mutex);
    return events;
}

bool connection_should_leave(const struct connection *connection) {
    return connection->service->closing_at != NEVER;
}

bool connection_hold(struct connection *connection, size_t size) {
    return share_hold(&connection->share, size, connection->is_stranger);
}

bool connection_read(struct connection *connection) {
    char bytes[16384];
    ptrdiff_t size = net_read(connection->socket, bytes, sizeof bytes);
    if (size == NET_ENDED)
        connection->input_has_ended = true;
    else
        buffer_append(&connection->input, bytes, (size_t)size);
    return size > 0;
}

bool connection_await_input(struct connection *connection, nanos deadline) {
    while (!connection_should_leave(connection) && clock_now() < deadline) {
        if (connection_read(connection))
            return true;
        if (connection->input_has_ended)
            break;
        struct watch watch = {.socket = connection->socket, .wants_read = true};
        net_wait(&watch, 1, connection->waker, deadline);
    }
    return false;
}

bool connection_await_room(struct connection *connection, nanos deadline) {
    struct watch watch = {.socket = connection->socket, .wants_write = true};
    while (!watch.writable) {
        deadline = nanos_min(deadline, connection->service->closing_at);
        if (clock_now() >= deadline)
            return false;
        net_wait(&watch, 1, connection->waker, deadline);
    }
    return true;
}

bool connection_drain(struct connection *connection) {
    while (outbox_flush(&connection->output, connection->socket)) {
        if (outbox_size(&connection->output) == 0)
            return true;
        if (!connection_await_room(connection, clock_now() + PEER_PATIENCE))
            break;
    }
    return false;
}

/* Closing a socket with unread input resets it, which can destroy the last reply on its way. */
static void connection_hang_up(struct connection *connection) {
    net_finish_writing(connection->socket);
    nanos deadline = clock_now() + LINGER;
    while (connection_await_input(connection, deadline))
        buffer_clear(&connection->input);
    net_close(connection->socket);
}

/* A program on this machine may connect long before it has anything to say. */
static nanos connection_greeting_deadline(const struct connection *connection) {
    if (connection->is_surplus)
        return clock_now() + SURPLUS_PATIENCE;
    return connection->peer == PEER_REMOTE ? clock_now() + PEER_PATIENCE : NEVER;
}

static enum greeting connection_await_greeting(struct connection *connection, nanos deadline) {
    enum greeting greeting = GREETING_UNCLEAR;
    while (greeting == GREETING_UNCLEAR && connection_await_input(connection, deadline))
        greeting = greeting_classify(connection->input.data, connection->input.size);
    return greeting;
}

static void connection_refuse(struct connection *connection, enum greeting greeting) {
    struct error error;
    if (connection->is_surplus && connection->is_stranger)
        error_set(&error, "too_many_clients",
                  "the bridge is at its limit of %d clients, or of %d on other machines that have "
                  "not sent the token; close one, or reuse a connection",
                  MAX_CLIENTS, MAX_STRANGERS);
    else if (connection->is_surplus)
        error_set(&error, "too_many_clients",
                  "the bridge is at its limit of %d clients; close one, or reuse a connection",
                  MAX_CLIENTS);
    else
        error_set(&error, "bad_request",
                  "this port speaks JSON lines, http:// and ws://, without encryption");
    if (greeting == GREETING_HTTP)
        http_refuse(connection, &error);
    else
        lines_refuse(connection, &error);
}

static void connection_run(void *argument) {
    struct connection *connection = argument;
    nanos deadline = connection_greeting_deadline(connection);
    enum greeting greeting = connection_await_greeting(connection, deadline);
    if (connection->is_surplus || greeting == GREETING_FOREIGN)
        connection_refuse(connection, greeting);
    else if (greeting == GREETING_HTTP)
        http_serve(connection);
    else
        lines_serve(connection, deadline);
    buffer_free(&connection->input);
    share_release(&connection->share);
    if (connection->socket != NO_SOCKET)
        connection_hang_up(connection);
    connection->is_done = true;
    waker_wake(connection->service->departures);
}

struct connection *connection_start(struct service *service, socket_id socket, enum peer peer,
                                    bool is_surplus) {
    struct connection *connection = NEW(struct connection);
    connection->service = service;
    connection->socket = socket;
    connection->peer = peer;
    connection->is_surplus = is_surplus;
    connection->is_stranger = peer == PEER_REMOTE;
    connection->share.total = &service->budget_spent;
    connection->waker = waker_create();
    connection->mutex = mutex_create();
    connection->thread = thread_start("client", connection_run, connection);
    return connection;
}

void connection_destroy(struct connection *connection) {
    thread_join(connection->thread);
    buffer_free(&connection->input);
    buffer_free(&connection->output.bytes);
    buffer_free(&connection->events);
    mutex_destroy(connection->mutex);
    waker_destroy(connection->waker);
    free(connection);
}
