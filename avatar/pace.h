/* How many beats of a transcript are heard when: straight lines between knots, over the last few
 * seconds and the foreseeable future. It never falls. Zeroed, it stands at 0. */
#pragma once

#include <stddef.h>

#include "base/clock.h"

struct knot {
    nanos time;
    double beats;
};

struct pace {
    struct knot *knots;
    size_t count, capacity;
};

void pace_copy(struct pace *copy, const struct pace *pace);
void pace_destroy(struct pace *pace);

/* Forgets the future, which the caller then adds afresh, and what is too old to show. Returns
 * the beats at `now`. */
double pace_cut(struct pace *pace, nanos now);
/* A time or beats below the last knot's are raised to them. */
void pace_add(struct pace *pace, nanos time, double beats);

/* The index of the first that is later than `time`, or the count. */
size_t pace_next_knot(const struct pace *pace, nanos time);
double pace_beats(const struct pace *pace, nanos time);
/* When it reaches `beats`, or NEVER. */
nanos pace_time(const struct pace *pace, double beats);
