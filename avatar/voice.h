/* Which track is heard when, over the last few seconds and the foreseeable future.
 *
 * The past is kept for outputs that show the mouth late, and for the head, which follows the
 * recent loudness and so cannot jump when a line is cut off. Zeroed, it is silent. */
#pragma once

#include "avatar/track.h"

enum { VOICE_MAX_STRETCHES = 32 };

/* Part of a track, heard without a break. */
struct stretch {
    struct track *track;
    nanos origin;      /* when its position 0 is, or would have been, heard */
    nanos from, until; /* `until` may be NEVER */
    bool is_live, is_loud;
};

struct voice {
    struct stretch stretches[VOICE_MAX_STRETCHES]; /* oldest first */
    size_t count;
};

/* The copy holds its own references to the tracks. */
void voice_copy(struct voice *copy, const struct voice *voice);
void voice_destroy(struct voice *voice);

/* Forgets the future, which the caller then adds afresh, and what is too old to show. */
void voice_cut(struct voice *voice, nanos now);
/* Retains the track. An empty stretch is ignored. */
void voice_add(struct voice *voice, struct stretch stretch);

/* NULL if nothing is heard then. */
const struct stretch *voice_find(const struct voice *voice, nanos time);
/* Whether nothing is heard from `time` on. */
bool voice_is_over(const struct voice *voice, nanos time);
/* Shut while nothing is heard. Lips that meet stay together for at least `hold`. */
struct mouth voice_mouth_held(const struct voice *voice, nanos time, nanos hold);
/* The mouth's mean opening over the `window` before `time`, which changes smoothly. */
double voice_loudness(const struct voice *voice, nanos time, nanos window);
