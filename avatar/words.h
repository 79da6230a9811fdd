/* The newest words to caption, as a snapshot carries them: a line's text or a caption's. */
#pragma once

#include <stdbool.h>

#include "avatar/pace.h"
#include "avatar/sampling.h"
#include "avatar/transcript.h"

enum words_kind {
    WORDS_NONE, /* nothing yet, or an empty caption */
    WORDS_LINE, /* from when a line starts, even one with no text */
    WORDS_CAPTION,
};

struct words {
    enum words_kind kind;
    /* Differs for each line and caption. Under one id the text only ever grows at its end, so a
     * layout holds for as long as `id` and `size` do. */
    uint64_t id;
    const char *text; /* never NULL; read only `size` bytes; a line's has no tags */
    size_t size;
    nanos started_at;
    /* When the line finished, or the words were cut; NEVER until then. A caption never finishes. */
    nanos ended_at;
    bool is_cut; /* by `stop`, even after finishing, or as the line was interrupted or failed */

    /* Read these through the functions below. */
    struct transcript *transcript;
    struct pace pace;
};

/* How many bytes of the text have been heard at `time`, in whole code points, at logarithmic
 * cost. It pauses with the line's clock, and never falls, even from one snapshot to the next. A
 * negative delay counts as none. A caption is all due at once: typing it is up to the output. */
size_t words_due(const struct words *words, nanos time, struct sampling sampling);
/* When more will be due than at `time`. NEVER if that takes a new snapshot. */
nanos words_next_due(const struct words *words, nanos time, struct sampling sampling);

/* The rest is for the director. */

/* Replaces what it held, which is nothing when zeroed. Retains the transcript. */
void words_begin(struct words *words, nanos now, enum words_kind kind,
                 struct transcript *transcript);
/* Retains a transcript that starts with the present one. */
void words_extend(struct words *words, struct transcript *transcript);
void words_finish(struct words *words, nanos now);
void words_cut(struct words *words, nanos now);
void words_copy(struct words *copy, const struct words *words);
void words_destroy(struct words *words);
