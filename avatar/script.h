/* A line's text and tags, laid along its sound. Text that comes with a piece of sound is a passage:
 * it starts with that piece, and is spread evenly up to the next passage or the line's end. */
#pragma once

#include "avatar/pace.h"
#include "avatar/playhead.h"
#include "avatar/tags.h"
#include "avatar/transcript.h"

struct script {
    struct transcript *transcript; /* replaced as it grows */
    struct tag_reader reader;
    size_t tags_taken;
    size_t given_size;    /* of all the text, tags included */
    struct pace passages; /* where each starts, with positions in the line for times */
    nanos end;            /* of the last passage */
};

struct script script_begin(void);
void script_destroy(struct script *script);

/* Adds a passage. One that would start before the last joins it. Call script_fit afterwards. */
void script_add(struct script *script, nanos position, const char *text,
                const struct vocabulary *vocabulary);
/* No more will come, so what looked like the start of a tag is text. */
void script_close(struct script *script, const struct vocabulary *vocabulary);
/* While `length` is NEVER, the last passage takes an ordinary pace, but lasts at least for the
 * `known` sound. */
void script_fit(struct script *script, nanos length, nanos known);

/* The whole words before `position`, for the caller to free. */
char *script_heard(const struct script *script, nanos position);
/* The position of the first tag not yet taken, or NEVER. */
nanos script_next_tag(const struct script *script);
const struct tag *script_take_tag(struct script *script);
/* Replaces the pace's future with what `playhead` will pass, as far as the position `limit`.
 * Of many passages it tells only the next, and returns when to call it again; otherwise NEVER. */
nanos script_foretell(const struct script *script, const struct playhead *playhead, nanos limit,
                      nanos now, struct pace *pace);
