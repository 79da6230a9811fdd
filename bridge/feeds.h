/* The decoders of the lines whose audio is still coming in pieces. */
#pragma once

#include "audio/pieces.h"

struct feeds;

struct feeds *feeds_create(void);
void feeds_destroy(struct feeds *feeds);

/* Held by a client's thread all through a piece or a close, so that they keep their order and a
 * track has one writer. The core never takes it. */
void feeds_lock(struct feeds *feeds);
void feeds_unlock(struct feeds *feeds);

/* For the core. A decoder is taken out while it is in use, as its line may end meanwhile.
 * NULL if the line has none. */
struct pieces *feeds_take(struct feeds *feeds, const char *utterance_id);
void feeds_put(struct feeds *feeds, const char *utterance_id, struct pieces *pieces);
void feeds_close(struct feeds *feeds, const char *utterance_id);
