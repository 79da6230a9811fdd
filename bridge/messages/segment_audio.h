#pragma once

#include "avatar/visemes.h"
#include "bridge/messages/messages.h"

/* Decodes a `segment`'s audio, and adds it as the piece that `order` describes. The caller holds
 * the feeds' lock. */
bool segment_add_audio(struct call *call, const struct piece_order *order,
                       const struct visemes *visemes, struct error *error);
