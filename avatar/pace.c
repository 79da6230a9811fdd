#include "avatar/pace.h"

#include <math.h>
#include <stdbool.h>
#include <string.h>

#include "base/memory.h"

/* The longest delay of an output, with room to spare. */
#define MEMORY SECONDS(3)
/* In beats. It covers times that were rounded to the nanosecond. */
#define STRAIGHT 5e-7

void pace_copy(struct pace *copy, const struct pace *pace) {
    *copy = (struct pace){0};
    for (size_t i = 0; i < pace->count; i++)
        pace_add(copy, pace->knots[i].time, pace->knots[i].beats);
}

void pace_destroy(struct pace *pace) {
    free(pace->knots);
}

/* How many knots are no later than `time` and short of `beats`. */
static size_t pace_count_before(const struct pace *pace, nanos time, double beats) {
    size_t low = 0, high = pace->count;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (pace->knots[middle].time <= time && pace->knots[middle].beats < beats)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static double beats_between(struct knot from, struct knot to, nanos time) {
    double share = (double)(time - from.time) / (double)(to.time - from.time);
    return from.beats + share * (to.beats - from.beats);
}

/* Whether the last knot lies on the way from the one before it to `next`. */
static bool pace_runs_straight(const struct pace *pace, struct knot next) {
    if (pace->count < 2)
        return false;
    const struct knot *last = &pace->knots[pace->count - 1];
    return last[-1].time < next.time &&
           fabs(beats_between(last[-1], next, last->time) - last->beats) < STRAIGHT;
}

double pace_cut(struct pace *pace, nanos now) {
    double beats = pace_beats(pace, now);
    size_t old = pace_count_before(pace, now - MEMORY, INFINITY);
    pace->count = pace_count_before(pace, now, INFINITY);
    if (old > 1) {
        pace->count -= old - 1;
        memmove(pace->knots, pace->knots + old - 1, pace->count * sizeof *pace->knots);
    }
    /* Or each cut would leave a knot behind. */
    while (pace_runs_straight(pace, (struct knot){now, beats}))
        pace->count--;
    pace_add(pace, now, beats);
    return beats;
}

void pace_add(struct pace *pace, nanos time, double beats) {
    struct knot knot = {time, beats};
    if (pace->count > 0) {
        struct knot last = pace->knots[pace->count - 1];
        if (time <= last.time && beats <= last.beats)
            return;
        knot = (struct knot){nanos_max(time, last.time), fmax(beats, last.beats)};
    }
    if (pace->count == pace->capacity) {
        pace->capacity = 2 * pace->capacity + 8;
        pace->knots = memory_resize(pace->knots, pace->capacity, sizeof knot);
    }
    pace->knots[pace->count++] = knot;
}

size_t pace_next_knot(const struct pace *pace, nanos time) {
    return pace_count_before(pace, time, INFINITY);
}

double pace_beats(const struct pace *pace, nanos time) {
    size_t next = pace_next_knot(pace, time);
    if (next == 0)
        return 0;
    struct knot from = pace->knots[next - 1];
    return next == pace->count ? from.beats : beats_between(from, pace->knots[next], time);
}

nanos pace_time(const struct pace *pace, double beats) {
    size_t next = pace_count_before(pace, NEVER, beats);
    if (next == pace->count)
        return NEVER;
    struct knot to = pace->knots[next];
    if (next == 0)
        return to.time;
    struct knot from = pace->knots[next - 1];
    double share = (beats - from.beats) / (to.beats - from.beats);
    return from.time + (nanos)ceil(share * (double)(to.time - from.time));
}
