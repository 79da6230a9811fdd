/* Each line has its own ring, so that any of them can be dropped or put off without touching what
 * the others have queued. Only the renderer frees a lane, so it never reads one being reused. */
#include "audio/play/mixer.h"

#include <math.h>
#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"

enum { LANE_COUNT = 6, RING_SIZE = 1 << 15 };
enum { FADE_MS = 10, PREBUFFER_MS = 40, SETTLE_MS = 2 };
#define INAUDIBLE 1e-6F

enum lane_state { LANE_FREE, LANE_QUEUED, LANE_DROPPED };

struct lane {
    _Atomic enum lane_state state;
    uint64_t ticket;
    _Atomic uint64_t leader; /* a ticket, or 0 */
    struct sample *ring;
    _Atomic int64_t written, read;
    atomic_bool is_filling, is_finished;
    /* The stamp, whose version is odd while it is written. */
    _Atomic uint64_t version;
    _Atomic int64_t position;
    _Atomic nanos at;
    atomic_bool is_running;
    /* The renderer's own. */
    bool is_spent;
    float faded; /* from 0 to 1 */
};

struct mixer {
    struct lane lanes[LANE_COUNT];
    uint64_t last_ticket;
    /* The renderer's own. */
    struct lane *current;
    uint64_t last_spent;
    uint64_t heard_ticket; /* whose sample came last; 0 for silence */
    struct sample last, step;
};

/* The part of a callback's buffer that is still to be filled. */
struct canvas {
    struct sample *out;
    size_t count;
    int rate;
    nanos heard_at;
};

struct mixer *mixer_create(void) {
    return NEW(struct mixer);
}

void mixer_destroy(struct mixer *mixer) {
    for (size_t i = 0; i < LANE_COUNT; i++)
        free(mixer->lanes[i].ring);
    free(mixer);
}

struct lane *mixer_add_lane(struct mixer *mixer, const struct lane *leader) {
    for (struct lane *lane = mixer->lanes; lane < mixer->lanes + LANE_COUNT; lane++) {
        if (lane->state != LANE_FREE)
            continue;
        if (!lane->ring)
            lane->ring = memory_zeroed(RING_SIZE, sizeof *lane->ring);
        lane->ticket = ++mixer->last_ticket;
        lane->leader = leader ? leader->ticket : 0;
        lane->written = lane->read = 0;
        lane->version = 0;
        lane->is_filling = lane->is_finished = lane->is_running = lane->is_spent = false;
        lane->faded = 0;
        lane->state = LANE_QUEUED;
        return lane;
    }
    return NULL;
}

void lane_promote(struct lane *lane) {
    lane->leader = 0;
}

void lane_drop(struct lane *lane) {
    lane->state = LANE_DROPPED;
}

size_t lane_room(const struct lane *lane) {
    return (size_t)(RING_SIZE - (lane->written - lane->read));
}

void lane_write(struct lane *lane, const struct sample *samples, size_t count) {
    lane->is_filling = true;
    int64_t written = lane->written;
    for (size_t i = 0; i < count; i++)
        lane->ring[written++ % RING_SIZE] = samples[i];
    lane->written = written;
}

void lane_rest(struct lane *lane) {
    lane->is_filling = false;
}

void lane_finish(struct lane *lane) {
    lane->is_finished = true;
}

bool lane_stamp(const struct lane *lane, struct stamp *stamp) {
    stamp->version = lane->version;
    stamp->position = lane->position;
    stamp->at = lane->at;
    stamp->is_running = lane->is_running;
    return stamp->version % 2 == 0 && stamp->version == lane->version;
}

static void lane_set_stamp(struct lane *lane, nanos at, bool is_running) {
    lane->version++;
    lane->position = lane->read;
    lane->at = at;
    lane->is_running = is_running;
    lane->version++;
}

/* Takes the next `count` samples of the canvas as drawn, by `ticket`. Where one sound gives way to
 * another or to silence, the step between them would click, so it is spread over a moment. Two
 * halves of one sound have next to no step, and join unchanged. */
static void mixer_commit(struct mixer *mixer, struct canvas *canvas, size_t count,
                         uint64_t ticket) {
    if (!count)
        return;
    struct sample *out = canvas->out;
    struct sample *step = &mixer->step;
    if (ticket != mixer->heard_ticket)
        *step = (struct sample){mixer->last.left - out->left, mixer->last.right - out->right};
    float decay = 1 - 1000.0F / (float)(SETTLE_MS * canvas->rate);
    for (size_t i = 0; i < count && fabsf(step->left) + fabsf(step->right) > INAUDIBLE; i++) {
        out[i].left += step->left *= decay;
        out[i].right += step->right *= decay;
    }
    mixer->heard_ticket = ticket;
    mixer->last = out[count - 1];
    canvas->out += count;
    canvas->count -= count;
    canvas->heard_at += samples_to_nanos((int64_t)count, canvas->rate);
}

/* Draws what the lane has, and returns how many samples that was. */
static size_t lane_draw(struct lane *lane, const struct canvas *canvas, bool is_fading) {
    float fade = is_fading ? 1000.0F / (float)(FADE_MS * canvas->rate) : 0;
    int64_t read = lane->read;
    int64_t written = lane->written;
    size_t count = 0;
    for (; count < canvas->count && read < written && lane->faded < 1; count++) {
        struct sample sample = lane->ring[read++ % RING_SIZE];
        float gain = 1 - lane->faded;
        canvas->out[count] = (struct sample){sample.left * gain, sample.right * gain};
        lane->faded += fade;
    }
    lane->read = read;
    return count;
}

/* Starting on a trickle would stutter, and so would outrunning a feeder that is in mid-write. */
static bool lane_can_start(const struct lane *lane, const struct canvas *canvas) {
    int64_t needed = canvas->rate * PREBUFFER_MS / 1000;
    if (lane->is_filling && needed < (int64_t)canvas->count)
        needed = (int64_t)canvas->count;
    return lane->is_finished || lane->written - lane->read >= needed;
}

/* False if the lane keeps the speaker for now. */
static bool mixer_play(struct mixer *mixer, struct lane *lane, struct canvas *canvas) {
    bool is_dropped = lane->state == LANE_DROPPED;
    bool is_finished = lane->is_finished;
    if (!lane->is_running && (is_dropped || !lane_can_start(lane, canvas)))
        return is_dropped;
    lane_set_stamp(lane, canvas->heard_at, true);
    mixer_commit(mixer, canvas, lane_draw(lane, canvas, is_dropped), lane->ticket);
    if (!canvas->count)
        return false;
    if (!is_dropped && !is_finished) {
        lane_set_stamp(lane, canvas->heard_at, false);
        return false;
    }
    lane->is_spent = true;
    if (!is_dropped)
        mixer->last_spent = lane->ticket;
    return true;
}

static struct lane *mixer_next_lane(struct mixer *mixer) {
    for (struct lane *lane = mixer->lanes; lane < mixer->lanes + LANE_COUNT; lane++)
        if (lane->state == LANE_QUEUED && !lane->is_spent &&
            (!lane->leader || lane->leader == mixer->last_spent))
            return lane;
    return NULL;
}

void mixer_render(struct mixer *mixer, struct sample *out, size_t count, int rate, nanos heard_at) {
    struct canvas canvas = {out, count, rate, heard_at};
    if (!mixer->current)
        mixer->current = mixer_next_lane(mixer);
    while (mixer->current && mixer_play(mixer, mixer->current, &canvas))
        mixer->current = mixer_next_lane(mixer);
    memset(canvas.out, 0, canvas.count * sizeof *out);
    mixer_commit(mixer, &canvas, canvas.count, 0);
    for (struct lane *lane = mixer->lanes; lane < mixer->lanes + LANE_COUNT; lane++)
        if (lane != mixer->current && lane->state == LANE_DROPPED)
            lane->state = LANE_FREE;
}
