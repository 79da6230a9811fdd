/* The snapshot in the making. Read `next` freely, but change it only through these functions: they
 * see to it that a new snapshot is made when something has changed, and not otherwise. */
#pragma once

#include "avatar/hearing.h"
#include "avatar/lineup.h"
#include "avatar/snapshot.h"

struct sketch {
    struct snapshot next;
    const struct snapshot *made; /* NULL once `next` has changed */
    line_serial captioned;       /* the unfinished line whose words it has, or 0 */
};

/* Idle, neutral and silent. */
struct sketch sketch_begin(nanos now);
void sketch_destroy(struct sketch *sketch);
/* Borrowed until the next change. */
const struct snapshot *sketch_snapshot(struct sketch *sketch);

void sketch_set_life(struct sketch *sketch, nanos now, bool has_life, uint64_t seed);
void sketch_set_mood(struct sketch *sketch, nanos now, const struct mood *mood);
void sketch_set_state(struct sketch *sketch, nanos now, enum state state, bool is_speaking);
/* Borrows it. */
void sketch_set_look(struct sketch *sketch, const struct look *look);
/* As gesture_play. */
void sketch_play(struct sketch *sketch, nanos now, struct clip *clip);

/* Replaces the words, even a line's. An empty text clears them. */
void sketch_caption(struct sketch *sketch, nanos now, const char *text);
/* The words follow the line until it ends or a caption replaces them. */
void sketch_begin_line(struct sketch *sketch, nanos now, const struct utterance *line);
void sketch_end_line(struct sketch *sketch, nanos now, const struct utterance *line, bool is_whole);
/* Replaces the future of the voice and the words. `live` is NULL unless a live input drives.
 * Returns when more of a long line's words must be foretold, or NEVER. */
nanos sketch_foretell(struct sketch *sketch, nanos now, const struct lineup *lineup,
                      const struct hearing *live);
/* Fades the gesture, and cuts the words short. */
void sketch_stop(struct sketch *sketch, nanos now);
