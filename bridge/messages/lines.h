#pragma once

#include "bridge/messages/messages.h"

/* Queues the line that the message's fields describe, and puts its id in the reply. Takes the
 * track, and the sound, which is NULL for an envelope. */
bool exchange_add_line(struct call *call, enum line_kind kind, struct track *track,
                       struct sound *sound, struct error *error);
