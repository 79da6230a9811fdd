/* One client's connection to the server, served by a thread of its own. */
#pragma once

#include <stdatomic.h>

#include "base/outbox.h"
#include "bridge/control/budget.h"
#include "bridge/control/server.h"

enum {
    MAX_CLIENTS = 128,
    MAX_STRANGERS = MAX_CLIENTS / 2,
    MAX_MESSAGE_MIB = 32,
    MAX_MESSAGE = MAX_MESSAGE_MIB << 20,
    MAX_UNREAD = 4 << 20, /* replies and events that one client may leave unread */
};
/* How long a client may take over an HTTP head or its token, or stall in reading a last reply. */
#define PEER_PATIENCE SECONDS(10)

/* What all of a server's clients share. */
struct service {
    struct message_handler handler;
    char *token, *deck_token;
    struct waker *departures; /* woken when a client's thread is done */
    atomic_size_t budget_spent;
    _Atomic nanos closing_at; /* NEVER until the server closes; then the time to be gone by */
};

enum peer { PEER_OWNER /* on the Unix socket */, PEER_LOCAL, PEER_REMOTE };

struct connection {
    struct service *service;
    socket_id socket;
    enum peer peer;
    bool is_surplus; /* over the limit, and served only to be told so */
    struct waker *waker;
    struct thread *thread;
    atomic_bool is_done;
    atomic_bool is_stranger; /* on another machine, and has shown no token yet */

    /* For its own thread. */
    struct buffer input;
    struct outbox output;
    struct share share;
    bool input_has_ended;
    bool has_token; /* the main one, in its first message or its latest HTTP request */

    struct mutex *mutex; /* guards the rest */
    bool is_subscribed;
    struct buffer events; /* each ends in a line feed */
};

struct connection *connection_start(struct service *service, socket_id socket, enum peer peer,
                                    bool is_surplus);
/* Waits for its thread. */
void connection_destroy(struct connection *connection);
/* From any thread. */
void connection_post_event(struct connection *connection, const char *text);

/* The rest is for the client's own thread. */
struct caller connection_caller(const struct connection *connection);
void connection_subscribe(struct connection *connection);
/* The caller frees the buffer. */
struct buffer connection_take_events(struct connection *connection);
bool connection_should_leave(const struct connection *connection);
/* share_hold, for this client. */
bool connection_hold(struct connection *connection, size_t size);
/* Adds to `input` what has arrived. False if nothing has. */
bool connection_read(struct connection *connection);
/* Waits for more input. False at its end, at the deadline, or when the server closes. */
bool connection_await_input(struct connection *connection, nanos deadline);
/* Waits until the socket may take more. False at the deadline, or when it is time to be gone. */
bool connection_await_room(struct connection *connection, nanos deadline);
/* Writes all of `output`. False if the peer is gone or does not read. */
bool connection_drain(struct connection *connection);
