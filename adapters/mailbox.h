/* What waits for one adapter: the newest snapshot and settings, and bounded queues of moments and
 * requests. Posting never waits, so a flood can cost old moments but never the current face.
 * Any thread may post; the adapter's thread takes. */
#pragma once

#include "adapters/adapter.h"

enum { MAILBOX_MOMENTS = 64, MAILBOX_REQUESTS = 16 };
#define MOMENT_LIFETIME SECONDS(2)

struct mailbox;

struct mailbox *mailbox_create(void);
void mailbox_destroy(struct mailbox *mailbox);
/* Woken by every post. */
struct waker *mailbox_waker(const struct mailbox *mailbox);

/* Retains it. It wakes the reader only if that has taken the last one. */
void mailbox_post_snapshot(struct mailbox *mailbox, const struct snapshot *snapshot);
/* Copies them. */
void mailbox_post_settings(struct mailbox *mailbox, const json *settings);
/* A full queue drops its oldest. */
void mailbox_post_moment(struct mailbox *mailbox, const struct moment *moment);
/* False when the queue is full. */
bool mailbox_post_request(struct mailbox *mailbox, struct request request);

/* These hand over ownership, or give NULL when nothing new has come. */
const struct snapshot *mailbox_take_snapshot(struct mailbox *mailbox);
json *mailbox_take_settings(struct mailbox *mailbox);
/* Drops those that are past their lifetime at `now`. */
bool mailbox_take_moment(struct mailbox *mailbox, nanos now, struct moment *moment);
bool mailbox_take_request(struct mailbox *mailbox, struct request *request);

void mailbox_drop_moments(struct mailbox *mailbox);
int64_t mailbox_dropped(struct mailbox *mailbox);
