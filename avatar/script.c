#include "avatar/script.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

/* Each snapshot copies what is foretold, so that may not grow with the line. */
enum { PASSAGES_FORETOLD = 64 };

struct script script_begin(void) {
    struct script script = {.transcript = transcript_create(NULL, "")};
    pace_add(&script.passages, 0, 0);
    return script;
}

void script_destroy(struct script *script) {
    transcript_release(script->transcript);
    tags_destroy(&script->reader);
    pace_destroy(&script->passages);
}

static void script_read(struct script *script, const char *text, bool is_last,
                        const struct vocabulary *vocabulary) {
    char *plain = tags_read(&script->reader, text, is_last, vocabulary);
    if (*plain) {
        struct transcript *longer = transcript_create(script->transcript, plain);
        transcript_release(script->transcript);
        script->transcript = longer;
    }
    free(plain);
}

static struct knot script_last_passage(const struct script *script) {
    return script->passages.knots[script->passages.count - 1];
}

void script_add(struct script *script, nanos position, const char *text,
                const struct vocabulary *vocabulary) {
    if (!text || !*text)
        return;
    if (position > script_last_passage(script).time)
        pace_add(&script->passages, position, (double)script->transcript->beats);
    script->given_size += strlen(text);
    size_t known = script->reader.count;
    script_read(script, text, false, vocabulary);
    for (size_t i = known; i < script->reader.count; i++)
        script->reader.tags[i].earliest = position;
}

void script_close(struct script *script, const struct vocabulary *vocabulary) {
    script_read(script, "", true, vocabulary);
}

void script_fit(struct script *script, nanos length, nanos known) {
    struct knot last = script_last_passage(script);
    nanos estimate = (nanos)((double)script->transcript->beats - last.beats) * BEAT_TIME;
    nanos end = length == NEVER ? nanos_max(known, last.time + estimate) : length;
    script->end = nanos_max(end, last.time);
}

static double script_beats(const struct script *script, nanos position) {
    struct knot last[] = {script_last_passage(script),
                          {script->end, (double)script->transcript->beats}};
    struct pace ending = {last, COUNT_OF(last)};
    return pace_beats(position < last[0].time ? &script->passages : &ending, position);
}

static nanos script_position(const struct script *script, double beats) {
    struct knot last[] = {script_last_passage(script),
                          {script->end, (double)script->transcript->beats}};
    struct pace ending = {last, COUNT_OF(last)};
    return nanos_min(pace_time(beats <= last[0].beats ? &script->passages : &ending, beats),
                     script->end);
}

char *script_heard(const struct script *script, nanos position) {
    size_t size = transcript_cut(script->transcript, script_beats(script, position));
    return text_slice(script->transcript->text, size);
}

nanos script_next_tag(const struct script *script) {
    if (script->tags_taken == script->reader.count)
        return NEVER;
    const struct tag *tag = &script->reader.tags[script->tags_taken];
    nanos position = script_position(script, (double)transcript_beats(script->transcript, tag->at));
    return nanos_max(position, tag->earliest);
}

const struct tag *script_take_tag(struct script *script) {
    return &script->reader.tags[script->tags_taken++];
}

nanos script_foretell(const struct script *script, const struct playhead *playhead, nanos limit,
                      nanos now, struct pace *pace) {
    /* Words that ran ahead, on an estimate or a clock since corrected, wait for their sound. */
    double shown = pace_cut(pace, now);
    nanos until = nanos_min(nanos_min(playhead->until, limit), script->end);
    nanos from = nanos_max(playhead_position(playhead, now), script_position(script, shown));
    from = nanos_min(from, until);
    pace_add(pace, playhead->origin + from, shown);
    pace_add(pace, playhead->origin + from, script_beats(script, from));
    const struct knot *passages = script->passages.knots;
    size_t first = pace_next_knot(&script->passages, from);
    for (size_t i = first; i < script->passages.count && passages[i].time < until; i++) {
        if (i == first + PASSAGES_FORETOLD)
            return playhead->origin + passages[first + PASSAGES_FORETOLD / 2].time;
        pace_add(pace, playhead->origin + passages[i].time, passages[i].beats);
    }
    pace_add(pace, playhead->origin + until, script_beats(script, until));
    return NEVER;
}
