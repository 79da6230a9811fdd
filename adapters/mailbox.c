#include "adapters/mailbox.h"

#include <string.h>

#include "base/memory.h"
#include "base/thread.h"

struct mailbox {
    struct waker *waker;
    struct mutex *mutex;
    const struct snapshot *snapshot;
    json *settings;
    struct moment moments[MAILBOX_MOMENTS];
    size_t first_moment, moment_count;
    int64_t dropped;
    struct request requests[MAILBOX_REQUESTS];
    size_t request_count;
};

struct mailbox *mailbox_create(void) {
    struct mailbox *mailbox = NEW(struct mailbox);
    mailbox->waker = waker_create();
    mailbox->mutex = mutex_create();
    return mailbox;
}

void mailbox_destroy(struct mailbox *mailbox) {
    struct error error;
    error_set(&error, "not_connected", "the output stopped before it could answer; try again");
    for (size_t i = 0; i < mailbox->request_count; i++)
        promise_reject(mailbox->requests[i].promise, &error);
    snapshot_release(mailbox->snapshot);
    json_free(mailbox->settings);
    mutex_destroy(mailbox->mutex);
    waker_destroy(mailbox->waker);
    free(mailbox);
}

struct waker *mailbox_waker(const struct mailbox *mailbox) {
    return mailbox->waker;
}

static const struct snapshot *swap_snapshot(struct mailbox *mailbox, const struct snapshot *next) {
    mutex_lock(mailbox->mutex);
    const struct snapshot *last = mailbox->snapshot;
    mailbox->snapshot = next;
    mutex_unlock(mailbox->mutex);
    return last;
}

void mailbox_post_snapshot(struct mailbox *mailbox, const struct snapshot *snapshot) {
    const struct snapshot *untaken = swap_snapshot(mailbox, snapshot_retain(snapshot));
    if (!untaken)
        waker_wake(mailbox->waker);
    snapshot_release(untaken);
}

const struct snapshot *mailbox_take_snapshot(struct mailbox *mailbox) {
    return swap_snapshot(mailbox, NULL);
}

static json *swap_settings(struct mailbox *mailbox, json *next) {
    mutex_lock(mailbox->mutex);
    json *last = mailbox->settings;
    mailbox->settings = next;
    mutex_unlock(mailbox->mutex);
    return last;
}

void mailbox_post_settings(struct mailbox *mailbox, const json *settings) {
    json_free(swap_settings(mailbox, json_copy(settings)));
    waker_wake(mailbox->waker);
}

json *mailbox_take_settings(struct mailbox *mailbox) {
    return swap_settings(mailbox, NULL);
}

static struct moment pop_moment(struct mailbox *mailbox) {
    size_t first = mailbox->first_moment;
    mailbox->first_moment = (first + 1) % MAILBOX_MOMENTS;
    mailbox->moment_count--;
    return mailbox->moments[first];
}

void mailbox_post_moment(struct mailbox *mailbox, const struct moment *moment) {
    mutex_lock(mailbox->mutex);
    if (mailbox->moment_count == MAILBOX_MOMENTS) {
        pop_moment(mailbox);
        mailbox->dropped++;
    }
    mailbox->moments[(mailbox->first_moment + mailbox->moment_count++) % MAILBOX_MOMENTS] = *moment;
    mutex_unlock(mailbox->mutex);
    waker_wake(mailbox->waker);
}

bool mailbox_take_moment(struct mailbox *mailbox, nanos now, struct moment *moment) {
    bool is_fresh = false;
    mutex_lock(mailbox->mutex);
    while (!is_fresh && mailbox->moment_count) {
        *moment = pop_moment(mailbox);
        is_fresh = now - moment->at < MOMENT_LIFETIME;
        mailbox->dropped += !is_fresh;
    }
    mutex_unlock(mailbox->mutex);
    return is_fresh;
}

void mailbox_drop_moments(struct mailbox *mailbox) {
    mutex_lock(mailbox->mutex);
    mailbox->dropped += (int64_t)mailbox->moment_count;
    mailbox->moment_count = 0;
    mutex_unlock(mailbox->mutex);
}

int64_t mailbox_dropped(struct mailbox *mailbox) {
    mutex_lock(mailbox->mutex);
    int64_t dropped = mailbox->dropped;
    mutex_unlock(mailbox->mutex);
    return dropped;
}

bool mailbox_post_request(struct mailbox *mailbox, struct request request) {
    mutex_lock(mailbox->mutex);
    bool has_room = mailbox->request_count < MAILBOX_REQUESTS;
    if (has_room)
        mailbox->requests[mailbox->request_count++] = request;
    mutex_unlock(mailbox->mutex);
    waker_wake(mailbox->waker);
    return has_room;
}

bool mailbox_take_request(struct mailbox *mailbox, struct request *request) {
    mutex_lock(mailbox->mutex);
    bool has_one = mailbox->request_count > 0;
    if (has_one) {
        *request = mailbox->requests[0];
        memmove(mailbox->requests, mailbox->requests + 1,
                --mailbox->request_count * sizeof *request);
    }
    mutex_unlock(mailbox->mutex);
    return has_one;
}
