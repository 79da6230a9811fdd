/* A text measured in beats, which are taken to be evenly spread over its sound. A letter is one
 * beat, and a character that stands for a syllable is more. Immutable and reference-counted. */
#pragma once

#include <stdatomic.h>
#include <stddef.h>

#include "base/clock.h"

/* How long a beat takes at an ordinary pace. */
#define BEAT_TIME MILLISECONDS(65)

struct transcript {
    atomic_int references;
    char *text; /* ends at `size`; a NUL follows only until it has been extended */
    size_t size;
    size_t beats;
    uint32_t *bytes; /* how many have been said after each number of beats, from 0 to `beats` */
    struct transcript *owner; /* of both arrays, where that is an earlier one */
    size_t room;              /* left in each */
};

/* `more` after the text of `start`, which may be NULL. Extend each at most once: the two share
 * their memory where they can, so that the cost is that of `more` alone. */
struct transcript *transcript_create(struct transcript *start, const char *more);
/* Both take NULL. */
struct transcript *transcript_retain(struct transcript *transcript);
void transcript_release(struct transcript *transcript);

/* The whole characters that have been said after `beats`, in bytes. */
size_t transcript_bytes(const struct transcript *transcript, double beats);
/* Likewise the whole words, or characters in scripts that have no spaces. Not once extended. */
size_t transcript_cut(const struct transcript *transcript, double beats);
/* The beats that it takes to say at least `bytes`. */
size_t transcript_beats(const struct transcript *transcript, size_t bytes);
