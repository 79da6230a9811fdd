#include "avatar/sketch.h"

#include "base/text.h"

static void sketch_touch(struct sketch *sketch) {
    snapshot_release(sketch->made);
    sketch->made = NULL;
}

struct sketch sketch_begin(nanos now) {
    struct sketch sketch = {.next = {.mood = BUILT_IN_MOODS[0], .face = face_begin(now)}};
    sketch_caption(&sketch, now, "");
    return sketch;
}

void sketch_destroy(struct sketch *sketch) {
    snapshot_release(sketch->made);
    clip_release(sketch->next.gesture.clip);
    voice_destroy(&sketch->next.voice);
    words_destroy(&sketch->next.words);
}

const struct snapshot *sketch_snapshot(struct sketch *sketch) {
    if (!sketch->made)
        sketch->made = snapshot_create(&sketch->next);
    return sketch->made;
}

void sketch_set_life(struct sketch *sketch, nanos now, bool has_life, uint64_t seed) {
    if (seed == sketch->next.face.seed && has_life == sketch->next.has_life)
        return;
    face_set_seed(&sketch->next.face, now, seed);
    sketch->next.has_life = has_life;
    sketch_touch(sketch);
}

void sketch_set_mood(struct sketch *sketch, nanos now, const struct mood *mood) {
    if (text_equal(mood->name, sketch->next.mood.name))
        return;
    sketch->next.mood = *mood;
    face_set_mood(&sketch->next.face, now, mood);
    sketch_touch(sketch);
}

void sketch_set_state(struct sketch *sketch, nanos now, enum state state, bool is_speaking) {
    if (state == sketch->next.state && is_speaking == sketch->next.is_speaking)
        return;
    if (state != sketch->next.state)
        face_set_state(&sketch->next.face, now, state);
    sketch->next.state = state;
    sketch->next.is_speaking = is_speaking;
    sketch_touch(sketch);
}

void sketch_set_look(struct sketch *sketch, const struct look *look) {
    if (look == sketch->next.look)
        return;
    sketch->next.look = look;
    sketch_touch(sketch);
}

void sketch_play(struct sketch *sketch, nanos now, struct clip *clip) {
    gesture_play(&sketch->next.gesture, now, clip);
    sketch_touch(sketch);
}

void sketch_caption(struct sketch *sketch, nanos now, const char *text) {
    struct transcript *transcript = transcript_create(NULL, text);
    words_begin(&sketch->next.words, now, *text ? WORDS_CAPTION : WORDS_NONE, transcript);
    transcript_release(transcript);
    sketch->captioned = 0;
    sketch_touch(sketch);
}

void sketch_begin_line(struct sketch *sketch, nanos now, const struct utterance *line) {
    words_begin(&sketch->next.words, now, WORDS_LINE, line->script.transcript);
    sketch->captioned = line->serial;
    sketch_touch(sketch);
}

void sketch_end_line(struct sketch *sketch, nanos now, const struct utterance *line,
                     bool is_whole) {
    if (line->serial != sketch->captioned)
        return;
    sketch->captioned = 0;
    words_extend(&sketch->next.words, line->script.transcript);
    if (is_whole)
        words_finish(&sketch->next.words, now);
    else
        words_cut(&sketch->next.words, now);
    sketch_touch(sketch);
}

nanos sketch_foretell(struct sketch *sketch, nanos now, const struct lineup *lineup,
                      const struct hearing *live) {
    sketch_touch(sketch);
    lineup_foretell(lineup, now, &sketch->next.voice);
    if (live)
        voice_add(&sketch->next.voice, hearing_stretch(live, now));
    const struct utterance *line = lineup_speaker(lineup);
    if (!line || line->serial != sketch->captioned)
        return NEVER;
    return utterance_foretell_words(line, now, &sketch->next.words);
}

void sketch_stop(struct sketch *sketch, nanos now) {
    if (!gesture_is_over(&sketch->next.gesture, now))
        sketch_play(sketch, now, NULL);
    if (sketch->next.words.size > 0 && !sketch->next.words.is_cut) {
        words_cut(&sketch->next.words, now);
        sketch_touch(sketch);
    }
}
