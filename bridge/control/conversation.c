#include "bridge/control/conversation.h"

#include <string.h>

#include "base/encoding.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "bridge/control/reply.h"

/* With this many unanswered, further messages wait in the socket. */
enum { MAX_PENDING = 256 };
/* The most that a channel adds to a message. */
enum { FRAMING = 10 };
/* Replies keep the order of their messages, but wait no longer than this for a slow one. */
#define TURN MILLISECONDS(100)
/* So many messages with no pause are a flood, whose replies are written together. */
enum { FLOOD = 8 };
#define FLOOD_GATHERING MILLISECONDS(1)
/* After as long a run of events, they go once a step, or each would wake every subscriber. */
#define EVENT_STEP MILLISECONDS(10)

struct pending {
    struct promise *promise;
    char *id;
    nanos turn_ends;
};

struct conversation {
    struct connection *connection;
    const struct channel *channel;
    nanos token_deadline;
    bool is_listening;
    bool has_heard;
    bool has_lost_output;
    size_t unwritten; /* at most */
    nanos flushed_at;
    nanos events_at; /* the earliest for the next; it lags by as many steps as are in hand */
    size_t heard_without_pause;
    struct pending pending[MAX_PENDING];
    size_t pending_count;
};

static size_t conversation_flush(struct conversation *conversation) {
    conversation->flushed_at = clock_now();
    conversation->unwritten = conversation->channel->flush(conversation->channel->context);
    return conversation->unwritten;
}

static void conversation_send(struct conversation *conversation, const char *text, size_t size) {
    if (conversation->unwritten < MAX_UNREAD || conversation_flush(conversation) < MAX_UNREAD) {
        conversation->channel->send(conversation->channel->context, text, size);
        conversation->unwritten += size + FRAMING;
    } else if (!conversation->has_lost_output) {
        conversation->has_lost_output = true;
        log_warning("a client is not reading its replies and events, so it is losing some");
    }
}

/* False if there were none. */
static bool conversation_send_events(struct conversation *conversation) {
    struct buffer events = connection_take_events(conversation->connection);
    for (size_t at = 0; at < events.size;) {
        size_t size = strcspn(events.data + at, "\n");
        conversation_send(conversation, events.data + at, size);
        at += size + 1;
    }
    bool had_any = events.size > 0;
    buffer_free(&events);
    return had_any;
}

/* Returns when to look again. */
static nanos conversation_pace_events(struct conversation *conversation, nanos now) {
    if (now < conversation->events_at)
        return conversation->events_at;
    if (conversation_send_events(conversation))
        conversation->events_at =
            nanos_max(conversation->events_at, now - FLOOD * EVENT_STEP) + EVENT_STEP;
    return NEVER;
}

static void conversation_send_reply(struct conversation *conversation, const char *id,
                                    const json *reply) {
    if (!id && json_bool(reply, "ok", false))
        return;
    char *text = reply_print(id, reply);
    conversation_send(conversation, text, strlen(text));
    free(text);
}

static void pending_free(struct pending *pending) {
    promise_notify(pending->promise, NULL);
    promise_release(pending->promise);
    free(pending->id);
}

static bool conversation_try_reply(struct conversation *conversation, struct pending *pending) {
    json *reply = promise_take_reply(pending->promise);
    if (!reply)
        return false;
    /* Whatever happened before the answer is told before it. */
    conversation_send_events(conversation);
    conversation_send_reply(conversation, pending->id, reply);
    json_free(reply);
    pending_free(pending);
    return true;
}

static void conversation_give_up(struct conversation *conversation, struct pending *pending) {
    struct error error;
    error_set(&error, "busy", "the bridge is shutting down");
    json *reply = json_failure(&error);
    if (connection_should_leave(conversation->connection))
        conversation_send_reply(conversation, pending->id, reply);
    json_free(reply);
    pending_free(pending);
}

/* Sends what is ready at `now`, and returns when to look again. */
static nanos conversation_deliver(struct conversation *conversation, nanos now) {
    nanos next = NEVER;
    bool is_held = false;
    size_t kept = 0;
    for (size_t i = 0; i < conversation->pending_count; i++) {
        struct pending *pending = &conversation->pending[i];
        if (!is_held && conversation_try_reply(conversation, pending))
            continue;
        if (!is_held) {
            is_held = now < pending->turn_ends;
            next = nanos_min(next, promise_deadline(pending->promise));
            next = nanos_min(next, is_held ? pending->turn_ends : NEVER);
        }
        conversation->pending[kept++] = *pending;
    }
    conversation->pending_count = kept;
    return nanos_min(next, conversation_pace_events(conversation, now));
}

/* Takes `id` and `promise`. */
static void conversation_expect(struct conversation *conversation, char *id,
                                struct promise *promise) {
    promise_notify(promise, conversation->connection->waker);
    struct pending *pending = &conversation->pending[conversation->pending_count++];
    pending->promise = promise;
    pending->id = id;
    pending->turn_ends = clock_now() + TURN;
}

static struct promise *conversation_turn_away(struct conversation *conversation) {
    struct error error;
    error_set(&error, "forbidden",
              "a program on another machine needs the token: put the contents of control-token, "
              "from the bridge's state folder, in a \"token\" field of the first message");
    conversation->is_listening = false;
    conversation->token_deadline = NEVER;
    return promise_settled(NULL, &error);
}

static bool conversation_admits(struct conversation *conversation, const json *message) {
    const char *offered = json_text(message, "token");
    struct connection *connection = conversation->connection;
    if (!conversation->has_heard && offered &&
        secret_matches(connection->service->token, offered)) {
        connection->has_token = true;
        connection->is_stranger = false;
        conversation->token_deadline = NEVER;
    }
    conversation->has_heard = true;
    return conversation->token_deadline == NEVER;
}

static struct promise *conversation_dispatch(struct conversation *conversation, json *message) {
    struct connection *connection = conversation->connection;
    if (text_equal(json_text(message, "type"), "subscribe")) {
        connection_subscribe(connection);
        return promise_settled(cJSON_CreateObject(), NULL);
    }
    cJSON_DeleteItemFromObjectCaseSensitive(message, "id");
    cJSON_DeleteItemFromObjectCaseSensitive(message, "token");
    const struct message_handler *handler = &connection->service->handler;
    struct caller caller = connection_caller(connection);
    return handler->handle(handler->context, message, &caller);
}

static void conversation_hear(struct conversation *conversation, const char *text, size_t size) {
    struct error error;
    struct share *share = &conversation->connection->share;
    json *message = share_parse(share, text, size, &error);
    struct promise *promise = NULL;
    if (!conversation_admits(conversation, message))
        promise = conversation_turn_away(conversation);
    else if (message)
        promise = conversation_dispatch(conversation, message);
    else
        promise = promise_settled(NULL, &error);
    json_free(message);
    share_release(share);
    conversation_expect(conversation, reply_find_id(text, size), promise);
}

/* False once there is nothing left to hear or to say. */
static bool conversation_step(struct conversation *conversation) {
    nanos now = clock_now();
    if (now >= conversation->token_deadline)
        conversation_expect(conversation, NULL, conversation_turn_away(conversation));
    nanos next = conversation_deliver(conversation, now);
    if (!conversation->is_listening && conversation->pending_count == 0)
        return false;
    if (conversation->heard_without_pause < FLOOD ||
        now >= conversation->flushed_at + FLOOD_GATHERING)
        conversation_flush(conversation);

    const struct channel *channel = conversation->channel;
    const char *text = NULL;
    size_t size = 0;
    struct watch watch = {.socket = conversation->connection->socket,
                          .wants_read = conversation->is_listening &&
                                        conversation->pending_count < MAX_PENDING};
    enum arrival arrival =
        watch.wants_read ? channel->receive(channel->context, &text, &size) : ARRIVAL_NONE;
    if (arrival == ARRIVAL_MESSAGE) {
        conversation->heard_without_pause++;
        conversation_hear(conversation, text, size);
    } else if (arrival == ARRIVAL_NONE) {
        conversation->heard_without_pause = 0;
        watch.wants_write = conversation_flush(conversation) > 0;
        net_wait(&watch, 1, conversation->connection->waker,
                 nanos_min(next, conversation->token_deadline));
    } else {
        conversation->is_listening = false;
    }
    return arrival != ARRIVAL_GONE;
}

void conversation_run(struct connection *connection, const struct channel *channel,
                      nanos token_deadline) {
    struct conversation conversation = {connection, channel, token_deadline, .is_listening = true};
    while (!connection_should_leave(connection) && conversation_step(&conversation)) {
    }
    conversation_deliver(&conversation, NEVER);
    for (size_t i = 0; i < conversation.pending_count; i++)
        conversation_give_up(&conversation, &conversation.pending[i]);
    while (conversation_flush(&conversation) > 0 &&
           connection_await_room(connection, clock_now() + PEER_PATIENCE)) {
    }
}
