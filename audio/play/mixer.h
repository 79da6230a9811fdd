/* What the speaker's callback plays: a lock-free ring of samples for each line, called a lane,
 * and the order in which they follow each other. One thread feeds it while another renders.
 * It has no clock or device of its own. */
#pragma once

#include <stdbool.h>

#include "audio/block.h"

struct mixer;
struct lane;

struct mixer *mixer_create(void);
/* Once it is no longer rendered. */
void mixer_destroy(struct mixer *mixer);

/* Safe in an audio callback. Fills `out`, whose first sample will be heard at `heard_at`. */
void mixer_render(struct mixer *mixer, struct sample *out, size_t count, int rate, nanos heard_at);

/* A lane that starts on the sample after `leader` runs out, but not if that is dropped first.
 * With no leader it starts as soon as it can. NULL while every lane is in use. */
struct lane *mixer_add_lane(struct mixer *mixer, const struct lane *leader);
/* It no longer waits for its leader. */
void lane_promote(struct lane *lane);
/* Gives the lane back. If it is sounding, it fades out first. */
void lane_drop(struct lane *lane);

size_t lane_room(const struct lane *lane);
/* At most lane_room samples, at the rate that is rendered. */
void lane_write(struct lane *lane, const struct sample *samples, size_t count);
/* Ends a run of writes: no more is at hand for now. */
void lane_rest(struct lane *lane);
/* Running dry is now its end, not an underrun. */
void lane_finish(struct lane *lane);

/* Sample number `position` of a lane is heard at `at`. */
struct stamp {
    uint64_t version; /* 0 until the lane has started, then different for each new stamp */
    int64_t position;
    nanos at;
    bool is_running; /* false during an underrun */
};
/* False if it is being written just now. */
bool lane_stamp(const struct lane *lane, struct stamp *stamp);
