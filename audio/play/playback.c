#include "audio/play/playback.h"

#include "audio/play/resampler.h"
#include "base/memory.h"

/* Longer than a sound card's delay, during which a line may still be put off. */
#define KEEP_BEHIND SECONDS(1)
/* Stamps jitter by a few milliseconds, so they move the anchor through a running mean. */
#define DRIFT_LIMIT MILLISECONDS(3)
enum { DRIFT_SMOOTHING = 4 };

struct chunk {
    struct chunk *next;
    nanos end;
    struct block block;
};

/* What lasts as long as one lane. */
struct attachment {
    struct lane *lane;
    int rate;
    struct resampler *resampler;
    struct chunk *chunk; /* the next to convert; NULL when it has caught up */
    size_t used;
    nanos origin; /* where in the line the lane began */
    struct stamp stamp;
    nanos drift;
};

struct playback {
    struct chunk *oldest, *newest;
    nanos forgotten, length;
    bool is_finished;
    struct attachment attached;
};

struct playback *playback_create(void) {
    return NEW(struct playback);
}

static void playback_forget(struct playback *playback, nanos before) {
    while (playback->oldest && playback->oldest->end < before) {
        struct chunk *chunk = playback->oldest;
        playback->oldest = chunk->next;
        playback->forgotten = chunk->end;
        free(chunk);
    }
}

void playback_destroy(struct playback *playback) {
    if (!playback)
        return;
    playback_detach(playback);
    playback_forget(playback, NEVER);
    free(playback);
}

void playback_append(struct playback *playback, const struct block *block) {
    struct chunk *chunk = NEW(struct chunk);
    playback->length += samples_to_nanos((int64_t)block->count, block->rate);
    chunk->end = playback->length;
    chunk->block = *block;
    if (playback->oldest)
        playback->newest->next = chunk;
    else
        playback->oldest = chunk;
    playback->newest = chunk;
    if (!playback->attached.chunk)
        playback->attached.chunk = chunk;
}

void playback_finish(struct playback *playback) {
    playback->is_finished = true;
}

void playback_attach(struct playback *playback, struct lane *lane, int rate) {
    playback->attached = (struct attachment){
        .lane = lane,
        .rate = rate,
        .resampler = resampler_create(rate),
        .chunk = playback->oldest,
        .origin = playback->forgotten,
    };
}

void playback_detach(struct playback *playback) {
    if (playback->attached.lane)
        lane_drop(playback->attached.lane);
    resampler_destroy(playback->attached.resampler);
    playback->attached = (struct attachment){0};
}

struct lane *playback_lane(const struct playback *playback) {
    return playback->attached.lane;
}

static void attachment_fill(struct attachment *attached, bool is_finished) {
    struct sample out[BLOCK_SIZE];
    while (lane_room(attached->lane) >= BLOCK_SIZE && (attached->chunk || is_finished)) {
        struct chunk *chunk = attached->chunk;
        size_t count = chunk ? resampler_convert(attached->resampler, &chunk->block,
                                                 &attached->used, out, BLOCK_SIZE)
                             : resampler_drain(attached->resampler, out, BLOCK_SIZE);
        lane_write(attached->lane, out, count);
        if (chunk && attached->used == chunk->block.count) {
            attached->chunk = chunk->next;
            attached->used = 0;
        } else if (!chunk && !count) {
            lane_finish(attached->lane);
            return;
        }
    }
    lane_rest(attached->lane);
}

static bool attachment_follow(struct attachment *attached, struct anchor heard,
                              struct anchor *anchor) {
    if (heard.is_running && attached->stamp.is_running) {
        nanos error = heard.position - anchor_position(*anchor, heard.at);
        attached->drift += (error - attached->drift) / DRIFT_SMOOTHING;
        if (llabs(attached->drift) < DRIFT_LIMIT)
            return false;
    }
    attached->drift = 0;
    *anchor = heard;
    return true;
}

bool playback_advance(struct playback *playback, struct anchor *anchor) {
    struct attachment *attached = &playback->attached;
    attachment_fill(attached, playback->is_finished);
    struct stamp stamp;
    if (!lane_stamp(attached->lane, &stamp) || stamp.version == attached->stamp.version)
        return false;
    struct anchor heard = {attached->origin + samples_to_nanos(stamp.position, attached->rate),
                           stamp.at, stamp.is_running};
    playback_forget(playback, heard.position - KEEP_BEHIND);
    bool has_moved = attachment_follow(attached, heard, anchor);
    attached->stamp = stamp;
    return has_moved;
}
