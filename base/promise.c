#include "base/promise.h"

#include <stdatomic.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"

struct part {
    struct promise *promise;
    json *reply; /* NULL until it is taken */
};

struct promise {
    atomic_int references;
    char who[64];
    nanos deadline;
    struct mutex *mutex;
    bool is_answered;
    json *reply;
    struct waker *waker;

    /* Of a gathering, and for its waiter alone. */
    struct part *parts;
    size_t part_count;
    promise_merger *merge;
};

struct promise *promise_create(const char *who, nanos deadline) {
    struct promise *promise = NEW(struct promise);
    atomic_init(&promise->references, 1);
    text_store(promise->who, sizeof promise->who, who);
    promise->deadline = deadline;
    promise->mutex = mutex_create();
    return promise;
}

struct promise *promise_retain(struct promise *promise) {
    atomic_fetch_add(&promise->references, 1);
    return promise;
}

static bool is_last_reference(struct promise *promise) {
    return promise && atomic_fetch_sub(&promise->references, 1) == 1;
}

static void destroy(struct promise *promise) {
    json_free(promise->reply);
    mutex_destroy(promise->mutex);
    free(promise->parts);
    free(promise);
}

static void release_parts(struct promise *promise) {
    for (size_t i = 0; i < promise->part_count; i++) {
        json_free(promise->parts[i].reply);
        if (is_last_reference(promise->parts[i].promise))
            destroy(promise->parts[i].promise);
    }
}

void promise_release(struct promise *promise) {
    if (!is_last_reference(promise))
        return;
    release_parts(promise);
    destroy(promise);
}

static json *success(json *fields) {
    json *reply = cJSON_CreateObject();
    json_set_bool(reply, "ok", true);
    while (fields && fields->child) {
        json *field = cJSON_DetachItemViaPointer(fields, fields->child);
        cJSON_AddItemToObject(reply, field->string, field);
    }
    json_free(fields);
    return reply;
}

static void answer(struct promise *promise, json *reply) {
    mutex_lock(promise->mutex);
    if (promise->is_answered) {
        json_free(reply);
    } else {
        promise->is_answered = true;
        promise->reply = reply;
        if (promise->waker)
            waker_wake(promise->waker);
    }
    mutex_unlock(promise->mutex);
}

void promise_resolve(struct promise *promise, json *fields) {
    answer(promise, success(fields));
    promise_release(promise);
}

void promise_reject(struct promise *promise, const struct error *error) {
    answer(promise, json_failure(error));
    promise_release(promise);
}

struct promise *promise_settled(json *fields, const struct error *error) {
    struct promise *promise = promise_create("", NEVER);
    answer(promise, fields ? success(fields) : json_failure(error));
    return promise;
}

struct promise *promise_gather(struct promise *const *parts, size_t count, promise_merger *merge) {
    struct promise *promise = promise_create("", NEVER);
    promise->parts = memory_zeroed(count, sizeof *promise->parts);
    promise->part_count = count;
    promise->merge = merge;
    for (size_t i = 0; i < count; i++)
        promise->parts[i].promise = parts[i];
    return promise;
}

static void set_waker(struct promise *promise, struct waker *waker) {
    mutex_lock(promise->mutex);
    promise->waker = waker;
    mutex_unlock(promise->mutex);
}

void promise_notify(struct promise *promise, struct waker *waker) {
    set_waker(promise, waker);
    for (size_t i = 0; i < promise->part_count; i++)
        set_waker(promise->parts[i].promise, waker);
}

nanos promise_deadline(const struct promise *promise) {
    nanos deadline = promise->deadline;
    for (size_t i = 0; i < promise->part_count; i++)
        if (!promise->parts[i].reply)
            deadline = nanos_min(deadline, promise->parts[i].promise->deadline);
    return deadline;
}

static json *take_reply(struct promise *promise) {
    if (clock_now() >= promise->deadline) {
        struct error error;
        error_set(&error, "timeout", "%s did not answer in time; see `avatar-bridge status`",
                  promise->who);
        answer(promise, json_failure(&error));
    }
    mutex_lock(promise->mutex);
    json *reply = promise->reply;
    promise->reply = NULL;
    mutex_unlock(promise->mutex);
    return reply;
}

static void collect_parts(struct promise *promise) {
    bool is_complete = true;
    for (size_t i = 0; i < promise->part_count; i++) {
        struct part *part = &promise->parts[i];
        if (!part->reply)
            part->reply = take_reply(part->promise);
        is_complete = is_complete && part->reply;
    }
    if (!is_complete)
        return;
    json *replies = cJSON_CreateArray();
    for (size_t i = 0; i < promise->part_count; i++)
        json_append(replies, json_copy(promise->parts[i].reply));
    answer(promise, promise->merge(replies));
    json_free(replies);
}

json *promise_take_reply(struct promise *promise) {
    if (promise->merge)
        collect_parts(promise);
    return take_reply(promise);
}
