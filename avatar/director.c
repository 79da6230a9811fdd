/* The stance knows what callers asked for and the lineup knows the lines. This joins the two in
 * the sketch. Each call first does what is due, in case director_advance is late. */
#include "avatar/director.h"

#include "avatar/bots.h"
#include "avatar/sketch.h"
#include "base/memory.h"
#include "base/text.h"

/* How long the talking face waits for a queued line's sound, rather than flicker to rest. */
#define LONGEST_BRIDGED_GAP MILLISECONDS(500)

struct director {
    struct director_listener listener;
    struct repertoire repertoire;
    struct stance stance;
    struct lineup lineup;
    struct bots bots;
    struct dresser dresser;
    nanos gap_until; /* the talking face stays on until then, though no line is */
    struct hearing hearing;
    bool is_hearing; /* the live input drives */
    bool is_voice_stale;
    nanos foretell_at; /* when more of a long line's words must be foretold */
    struct sketch sketch;
};

static const struct mood *director_find_mood(const struct director *director, const char *name) {
    return name ? mood_set_find(&director->repertoire.moods, name) : NULL;
}

static void director_tell_moment(struct director *director, nanos now, enum moment_kind kind,
                                 const char *name) {
    struct moment moment = {.kind = kind, .at = now};
    text_store(moment.name, sizeof moment.name, name);
    if (director->listener.on_moment)
        director->listener.on_moment(director->listener.context, &moment);
}

void director_perform(struct director *director, nanos now, const char *clip) {
    struct clip *gesture = repertoire_gesture(&director->repertoire, clip);
    if (gesture)
        sketch_play(&director->sketch, now, gesture);
    else
        director_tell_moment(director, now, MOMENT_PERFORM, clip);
}

static void director_obey_tag(struct director *director, nanos now, const struct tag *tag) {
    const struct mood *mood = repertoire_tagged_mood(&director->repertoire, tag);
    char *clip = repertoire_tagged_clip(&director->repertoire, tag);
    if (mood)
        stance_take_mood(&director->stance, mood);
    if (clip)
        director_perform(director, now, clip);
    free(clip);
}

/* It gives way to a gesture that a tag has just started. */
static void director_perform_opening(struct director *director, nanos now) {
    char *clip = repertoire_opening_clip(&director->repertoire, director->stance.mood.name);
    const struct gesture *playing = &director->sketch.next.gesture;
    if (clip && !(playing->clip && playing->start == now))
        director_perform(director, now, clip);
    free(clip);
}

/* Obeys those that have been heard, and returns when the next will be. */
static nanos director_obey_tags(struct director *director, nanos now, struct utterance *line) {
    while (utterance_tag_time(line) <= now)
        director_obey_tag(director, now, script_take_tag(&line->script));
    return utterance_tag_time(line);
}

static void director_begin_line(struct director *director, nanos now, struct utterance *line) {
    stance_start_line(&director->stance, director_find_mood(director, line->mood));
    /* A tag before the first word is the mood that the line starts in. */
    director_obey_tags(director, now, line);
    director_perform_opening(director, now);
    director_tell_moment(director, now, MOMENT_LINE_STARTED, director->stance.mood.name);
    sketch_begin_line(&director->sketch, now, line);
}

static void director_end_line(struct director *director, nanos now, struct utterance *line,
                              enum line_phase phase) {
    director->gap_until = now + LONGEST_BRIDGED_GAP;
    while (phase == PHASE_FINISHED && script_next_tag(&line->script) != NEVER)
        director_obey_tag(director, now, script_take_tag(&line->script));
    sketch_end_line(&director->sketch, now, line, phase == PHASE_FINISHED);
}

static void director_observe(void *context, nanos now, struct utterance *line,
                             enum line_phase phase, const struct error *error) {
    struct director *director = context;
    director->is_voice_stale |= line->playhead.is_set;
    if (phase == PHASE_STARTED)
        director_begin_line(director, now, line);
    if (line_phase_is_end(phase) && line->has_started)
        director_end_line(director, now, line, phase);
    if (line_phase_is_end(phase))
        bots_note_end(&director->bots, now, line);
    listener_tell_line(&director->listener, now, line, phase, error);
}

struct director *director_create(nanos now, const struct director_listener *listener) {
    struct director *director = NEW(struct director);
    if (listener)
        director->listener = *listener;
    director->repertoire.listener = &director->listener;
    mood_set_fill(&director->repertoire.moods, NULL);
    director->stance = stance_begin();
    dresser_init(&director->dresser);
    director->lineup.observe = director_observe;
    director->lineup.context = director;
    director->bots.lineup = &director->lineup;
    director->lineup.vocabulary = repertoire_vocabulary(&director->repertoire);
    director->gap_until = now;
    director->foretell_at = NEVER;
    director->sketch = sketch_begin(now);
    return director;
}

void director_destroy(struct director *director) {
    sketch_destroy(&director->sketch);
    ledger_destroy(&director->bots.ledger);
    lineup_destroy(&director->lineup);
    repertoire_destroy(&director->repertoire);
    track_release(director->hearing.track);
    dresser_destroy(&director->dresser);
    free(director);
}

static void director_follow_hearing(struct director *director) {
    bool is_hearing = director->hearing.is_talking && !lineup_is_busy(&director->lineup) &&
                      stance_state(&director->stance) != STATE_SLEEPING;
    director->is_voice_stale |= is_hearing != director->is_hearing;
    director->is_hearing = is_hearing;
}

static bool director_has_voice(const struct director *director, nanos now) {
    return lineup_is_speaking(&director->lineup) || director->is_hearing ||
           now < director->gap_until;
}

static void director_sketch_face(struct director *director, nanos now) {
    enum state state =
        director_has_voice(director, now) ? STATE_TALKING : stance_state(&director->stance);
    sketch_set_mood(&director->sketch, now, &director->stance.mood);
    sketch_set_state(&director->sketch, now, state, lineup_is_speaking(&director->lineup));
}

static void director_sketch_voice(struct director *director, nanos now) {
    if (!director->is_voice_stale && now < director->foretell_at)
        return;
    director->is_voice_stale = false;
    director->foretell_at = sketch_foretell(&director->sketch, now, &director->lineup,
                                            director->is_hearing ? &director->hearing : NULL);
}

static nanos director_sketch_look(struct director *director, nanos now) {
    const struct snapshot *sketch = &director->sketch.next;
    struct occasion occasion = {.mood = sketch->mood.name,
                                .state = sketch->state,
                                .is_speaking = director_has_voice(director, now),
                                .is_shouting = director->is_hearing && director->hearing.is_loud,
                                .line_voice = sketch->is_speaking ? &sketch->voice : NULL};
    nanos due = dresser_advance(&director->dresser, now, &occasion);
    sketch_set_look(&director->sketch, director->dresser.look);
    if (dresser_take_news(&director->dresser) && director->listener.on_look)
        director->listener.on_look(director->listener.context, &director->dresser);
    return due;
}

nanos director_advance(struct director *director, nanos now) {
    /* A timed mood that has run out is gone before a line starts in it. */
    stance_advance(&director->stance, now);
    nanos due = lineup_advance(&director->lineup, now);
    struct utterance *line = lineup_speaker(&director->lineup);
    if (line)
        due = nanos_min(due, director_obey_tags(director, now, line));
    due = nanos_min(due, stance_advance(&director->stance, now));
    if (director->lineup.count == 0 || lineup_is_speaking(&director->lineup))
        director->gap_until = now;
    director_follow_hearing(director);
    director_sketch_face(director, now);
    director_sketch_voice(director, now);
    due = nanos_min(due, director->foretell_at);
    due = nanos_min(due, director_sketch_look(director, now));
    return now < director->gap_until ? nanos_min(due, director->gap_until) : due;
}

void director_configure(struct director *director, nanos now,
                        const struct director_settings *settings) {
    repertoire_configure(&director->repertoire, settings->moods, &settings->repertoire);
    stance_keep_to(&director->stance, &director->repertoire.moods);
    if (settings->wardrobe)
        dresser_configure(&director->dresser, settings->wardrobe, settings->saved_presets);
    sketch_set_life(&director->sketch, now, settings->has_life, settings->seed);
    director_advance(director, now);
}

static void director_take_show(struct director *director, nanos now, const struct show *show) {
    stance_show(&director->stance, now, show, director_find_mood(director, show->mood),
                director->sketch.next.is_speaking);
    director_advance(director, now);
}

bool director_show(struct director *director, nanos now, const struct show *show,
                   struct error *error) {
    if (!mood_set_check(&director->repertoire.moods, show->mood, error))
        return false;
    director_advance(director, now);
    director_take_show(director, now, show);
    return true;
}

bool director_select(struct director *director, nanos now, const json *presets,
                     struct error *error) {
    director_advance(director, now);
    if (!dresser_select(&director->dresser, presets, error))
        return false;
    director_take_show(director, now, &(struct show){.mood = json_text(presets, MOOD_GROUP)});
    return true;
}

bool director_set_flag(struct director *director, nanos now, const char *name, bool value,
                       struct error *error) {
    bool is_set = dresser_set_flag(&director->dresser, name, value, error);
    director_advance(director, now);
    return is_set;
}

line_serial director_add_line(struct director *director, nanos now, const struct line_order *order,
                              struct error *error) {
    if (!mood_set_check(&director->repertoire.moods, order->mood, error))
        return 0;
    director_advance(director, now);
    line_serial serial = lineup_add(&director->lineup, now, order, error);
    director_advance(director, now);
    return serial;
}

void director_report(struct director *director, nanos now, const struct line_report *report) {
    director_advance(director, now);
    director->is_voice_stale |= lineup_report(&director->lineup, now, report);
    director_advance(director, now);
}

bool director_add_piece(struct director *director, nanos now, const struct piece_order *piece,
                        struct placement *placement, struct error *error) {
    if (!mood_set_check(&director->repertoire.moods, piece->mood, error))
        return false;
    director_advance(director, now);
    bool is_added = bots_add_piece(&director->bots, now, piece, placement, error);
    director->is_voice_stale |= is_added;
    director_advance(director, now);
    return is_added;
}

bool director_locate_piece(struct director *director, nanos now, const struct piece_order *piece,
                           struct placement *placement, struct error *error) {
    director_advance(director, now);
    return mood_set_check(&director->repertoire.moods, piece->mood, error) &&
           bots_locate_piece(&director->bots, now, piece, placement, error);
}

void director_close(struct director *director, nanos now, const char *utterance_id) {
    director_advance(director, now);
    director->is_voice_stale |= bots_close(&director->bots, now, utterance_id);
    director_advance(director, now);
}

void director_follow_bot(struct director *director, nanos now, const struct bot_report *report) {
    director_advance(director, now);
    bots_report(&director->bots, now, report);
    director->is_voice_stale |= lineup_find(&director->lineup, report->utterance_id) != NULL;
    director_advance(director, now);
}

void director_stop(struct director *director, nanos now, json *reply) {
    director_advance(director, now);
    const struct utterance *current = director->lineup.count ? director->lineup.lines[0] : NULL;
    nanos played = current ? utterance_played(current, now) : 0;
    char *heard = current ? utterance_heard(current, played) : text_copy("");
    if (current)
        json_set_text(reply, "utterance_id", current->id);
    json_set_number(reply, "played_ms", (double)nanos_to_ms(played));
    json_set_text(reply, "heard", heard);
    free(heard);
    lineup_clear(&director->lineup, now);
    bots_stop(&director->bots);
    director_tell_moment(director, now, MOMENT_STOP, "");
    sketch_stop(&director->sketch, now);
    director_advance(director, now);
}

void director_caption(struct director *director, nanos now, const char *text) {
    director_advance(director, now);
    sketch_caption(&director->sketch, now, text);
}

void director_hear(struct director *director, nanos now, const struct hearing *hearing) {
    struct track *before = director->hearing.track;
    director->hearing = hearing && hearing->track ? *hearing : (struct hearing){0};
    if (director->hearing.track)
        track_retain(director->hearing.track);
    track_release(before);
    director->is_voice_stale |= director->is_hearing;
    director_advance(director, now);
}

char *director_strip_tags(struct director *director, const char *text) {
    return tags_strip(text, &director->lineup.vocabulary);
}

const struct snapshot *director_snapshot(struct director *director) {
    return sketch_snapshot(&director->sketch);
}

const struct dresser *director_dresser(const struct director *director) {
    return &director->dresser;
}

struct cue director_cue(const struct director *director) {
    return lineup_cue(&director->lineup);
}

const struct repertoire *director_repertoire(const struct director *director) {
    return &director->repertoire;
}

line_serial director_find_line(const struct director *director, const char *utterance_id) {
    const struct utterance *line = lineup_find(&director->lineup, utterance_id);
    return line ? line->serial : 0;
}

size_t director_queue_length(const struct director *director) {
    return director->lineup.count - lineup_is_speaking(&director->lineup);
}
