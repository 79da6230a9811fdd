#include "avatar/utterance.h"

#include "base/memory.h"
#include "base/text.h"

/* A bot's next line may be reported this much before the clock of its last has run out. */
#define NEARLY_OVER MILLISECONDS(100)

static void utterance_fit_script(struct utterance *line) {
    script_fit(&line->script, line->length,
               nanos_max(track_length(line->track), line->supply.known));
}

struct utterance *utterance_create(line_serial serial, const struct line_order *order,
                                   const struct vocabulary *vocabulary) {
    bool is_whole = order->kind == LINE_ENVELOPE;
    struct utterance *line = NEW(struct utterance);
    *line = (struct utterance){
        .serial = serial,
        .id = text_copy(order->utterance_id),
        .script = script_begin(),
        .mood = text_copy(order->mood),
        .track = track_retain(order->track),
        .length = is_whole ? track_length(order->track) : NEVER,
        .is_played = order->kind == LINE_PLAYED,
        .is_ready = is_whole,
    };
    script_add(&line->script, 0, order->text, vocabulary);
    script_close(&line->script, vocabulary);
    utterance_fit_script(line);
    return line;
}

void utterance_destroy(struct utterance *line) {
    free(line->id);
    script_destroy(&line->script);
    free(line->mood);
    track_release(line->track);
    free(line);
}

void utterance_add_piece(struct utterance *line, nanos now, const struct piece_order *piece,
                         nanos offset, const struct vocabulary *vocabulary) {
    struct supply *supply = &line->supply;
    supply->is_pieced = supply->is_open = true;
    supply->is_bots = !piece->is_played;
    supply->next_offset = offset + piece->length;
    supply->known = nanos_max(supply->known, supply->next_offset);
    supply->news_at = now;
    script_add(&line->script, offset, piece->text, vocabulary);
    utterance_fit_script(line);
}

void utterance_close(struct utterance *line, nanos now, const struct vocabulary *vocabulary) {
    line->supply.is_open = false;
    line->supply.news_at = now;
    if (line->supply.is_bots)
        line->length = line->supply.known;
    script_close(&line->script, vocabulary);
    utterance_fit_script(line);
}

bool utterance_awaits_bot(const struct utterance *line) {
    return line->supply.is_bots && !line->has_started && !line->supply.is_reported;
}

static void utterance_mime(struct utterance *line, nanos now) {
    line->is_played = false;
    line->is_ready = true;
    if (line->has_started)
        playhead_run(&line->playhead, now);
    else
        line->playhead = (struct playhead){0};
}

void utterance_report(struct utterance *line, nanos now, const struct line_report *report) {
    switch (report->news) {
    case LINE_READY:
        line->is_ready = true;
        break;
    case LINE_ANCHORED:
        if (line->is_played || line->has_started)
            playhead_anchor(&line->playhead, now, report->anchor);
        break;
    case LINE_COMPLETE:
        line->is_ready = true;
        line->length = report->length;
        /* The sound card will never report on a line with no samples. */
        if (line->length == 0)
            utterance_mime(line, now);
        break;
    case LINE_SILENCED:
        utterance_mime(line, now);
        break;
    case LINE_BROKEN:
        break;
    }
    utterance_fit_script(line);
}

nanos utterance_start_time(const struct utterance *line, nanos now) {
    if (line->is_played)
        return playhead_start_time(&line->playhead);
    if (line->supply.is_bots)
        return line->supply.is_reported ? now : supply_mime_time(&line->supply);
    return line->is_ready ? now : NEVER;
}

void utterance_start(struct utterance *line, nanos now) {
    line->has_started = true;
    utterance_fit_script(line);
    if (!line->is_played && !line->supply.is_reported)
        playhead_anchor(&line->playhead, now, (struct anchor){line->supply.start, now, true});
}

nanos utterance_end_time(const struct utterance *line) {
    if (supply_is_awaited(&line->supply))
        return supply_end_time(&line->supply, &line->playhead);
    return playhead_end_time(&line->playhead, line->length);
}

nanos utterance_reach(const struct utterance *line) {
    return line->length == NEVER && line->supply.is_pieced ? line->supply.known : line->length;
}

bool utterance_has_run_out(const struct utterance *line, nanos now) {
    return line->has_started && line->length != NEVER &&
           playhead_position(&line->playhead, now) > line->length - NEARLY_OVER;
}

nanos utterance_played(const struct utterance *line, nanos now) {
    return line->has_started
               ? nanos_min(playhead_position(&line->playhead, now), utterance_reach(line))
               : 0;
}

char *utterance_heard(const struct utterance *line, nanos played) {
    return line->has_started && played > 0 ? script_heard(&line->script, played) : text_copy("");
}

nanos utterance_tag_time(const struct utterance *line) {
    nanos position = script_next_tag(&line->script);
    if (!line->has_started || position == NEVER ||
        position > nanos_min(line->playhead.until, utterance_reach(line)))
        return NEVER;
    return line->playhead.origin + position;
}

struct stretch utterance_stretch(const struct utterance *line, nanos now) {
    return (struct stretch){
        .track = line->track,
        .origin = line->playhead.origin,
        .from = nanos_max(now, playhead_start_time(&line->playhead)),
        .until = playhead_stop_time(&line->playhead, line->length),
    };
}

nanos utterance_foretell_words(const struct utterance *line, nanos now, struct words *words) {
    words_extend(words, line->script.transcript);
    return script_foretell(&line->script, &line->playhead, utterance_reach(line), now,
                           &words->pace);
}
