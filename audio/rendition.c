#include "audio/rendition.h"

#include "base/memory.h"

#define READY_LENGTH MILLISECONDS(60)
/* Decoding stops at the first lead, and a mimed line sleeps until it is down to the second. */
#define LONGEST_LEAD SECONDS(3)
#define SHORTEST_LEAD SECONDS(2)
/* What a stream may have left unplayed while the speaker waits for more. */
#define DREGS MILLISECONDS(100)
/* So that a long rehearsal cannot starve the line that is playing. */
enum { BLOCKS_PER_TURN = 32 };

struct rendition *rendition_create(line_serial serial, struct sound *sound, struct track *track,
                                   bool is_played, struct reporter reporter) {
    struct rendition *line = NEW(struct rendition);
    line->serial = serial;
    line->sound = sound;
    line->track = track_retain(track);
    line->reporter = reporter;
    line->dry_at = NEVER;
    line->playback = is_played ? playback_create() : NULL;
    return line;
}

void rendition_destroy(struct rendition *line) {
    playback_destroy(line->playback);
    analysis_destroy(line->analysis);
    source_watch(line->sound->source, NULL, NULL);
    sound_destroy(line->sound);
    track_release(line->track);
    free(line);
}

static void rendition_report(const struct rendition *line, struct line_report report) {
    report.serial = line->serial;
    line->reporter.report(line->reporter.context, &report);
}

/* A silenced line starts at once, so that news waits until there is a mouth to show. */
static void rendition_become_ready(struct rendition *line) {
    if (line->is_ready)
        return;
    line->is_ready = true;
    rendition_report(line, (struct line_report){.news = LINE_READY});
    if (line->is_silenced)
        rendition_report(line, (struct line_report){.news = LINE_SILENCED});
}

static void rendition_report_clock(const struct rendition *line) {
    rendition_report(line, (struct line_report){.news = LINE_ANCHORED, .anchor = line->clock});
}

/* Reports the source's failure. */
static void rendition_break(struct rendition *line) {
    struct line_report report = {.news = LINE_BROKEN};
    source_has_failed(line->sound->source, &report.error);
    line->is_broken = true;
    rendition_report(line, report);
}

/* `error` is NULL at a proper end. */
static void rendition_end_reading(struct rendition *line, const struct error *error) {
    analysis_destroy(line->analysis);
    line->analysis = NULL;
    line->is_read = true;
    line->is_cut_short = error != NULL;
    if (error)
        source_fail(line->sound->source, error);
    if (error && !line->length) {
        rendition_break(line);
        return;
    }
    if (line->playback)
        playback_finish(line->playback);
    rendition_become_ready(line);
    if (!error)
        rendition_report(line, (struct line_report){.news = LINE_COMPLETE, .length = line->length});
}

static enum flow rendition_read_block(struct rendition *line) {
    struct block block;
    struct error error;
    enum flow flow = analysis_read(line->analysis, &block, &error);
    line->length = analysis_length(line->analysis);
    if (block.count && line->playback)
        playback_append(line->playback, &block);
    if (line->length >= READY_LENGTH)
        rendition_become_ready(line);
    if (flow == FLOW_ENDED || flow == FLOW_FAILED)
        rendition_end_reading(line, flow == FLOW_FAILED ? &error : NULL);
    return flow;
}

static nanos rendition_lead(const struct rendition *line, nanos now) {
    return line->length - anchor_position(line->clock, now);
}

static enum flow rendition_read_ahead(struct rendition *line, nanos now) {
    enum flow flow = line->is_read ? FLOW_ENDED : FLOW_GOING;
    for (int i = 0; i < BLOCKS_PER_TURN && flow == FLOW_GOING; i++)
        if (rendition_lead(line, now) < LONGEST_LEAD)
            flow = rendition_read_block(line);
    return flow;
}

/* Does for a mimed line what the sound card does for a played one: an underrun pauses it. */
static void rendition_mime(struct rendition *line, enum flow flow, nanos now) {
    nanos lead = rendition_lead(line, now);
    bool can_resume = line->is_read ? !line->is_cut_short || lead > 0 : lead >= READY_LENGTH;
    if (line->clock.is_running && flow == FLOW_WAITING && lead <= 0) {
        line->clock = (struct anchor){line->length, now, false};
        line->is_held = true;
        rendition_report_clock(line);
    } else if (!line->clock.is_running && (!line->is_held || can_resume)) {
        line->clock = (struct anchor){line->clock.position, now, true};
        if (line->is_held)
            rendition_report_clock(line);
        line->is_held = false;
    }
}

/* When the lead will be down to `lead`. */
static nanos rendition_time_at_lead(const struct rendition *line, nanos lead, nanos now) {
    return line->clock.is_running ? now + rendition_lead(line, now) - lead : NEVER;
}

/* For the current line, when its source has nothing more for now. */
static nanos rendition_await_bytes(struct rendition *line, nanos now) {
    int64_t arrived = source_extent(line->sound->source).size;
    nanos lead = rendition_lead(line, now);
    if (arrived != line->arrived || lead > DREGS || line->dry_at == NEVER)
        line->dry_at = now + nanos_max(lead, 0);
    line->arrived = arrived;
    nanos patience = line->length ? line->sound->patience : line->sound->first_patience;
    if (now < line->dry_at + patience)
        return nanos_min(line->dry_at + patience,
                         line->playback ? NEVER : rendition_time_at_lead(line, 0, now));
    struct error error;
    error_set(&error, "stalled",
              "\"%.600s\" sent nothing for %g seconds, so the line was given up; see what holds "
              "its sender up",
              source_name(line->sound->source), (double)patience / SECONDS(1));
    rendition_end_reading(line, &error);
    return now;
}

/* For the current line, once nothing more will be read. */
static nanos rendition_await_end(struct rendition *line, nanos now) {
    if (!line->is_cut_short || line->is_broken)
        return NEVER;
    if (rendition_lead(line, now) > TRACK_STEP)
        return rendition_time_at_lead(line, TRACK_STEP, now);
    if (!line->clock.is_running && now < line->clock.at) /* the sound card still holds the rest */
        return line->clock.at;
    rendition_break(line);
    return NEVER;
}

nanos rendition_decode(struct rendition *line, const struct engine *engine, nanos now,
                       bool is_current) {
    engine = engine_for_track(engine, line->track);
    if (!line->analysis && !line->is_read)
        line->analysis =
            analysis_create(line->sound, engine, engine->fps, frame_write, line->track);
    enum flow flow = rendition_read_ahead(line, now);
    if (is_current && line->is_ready && !line->playback)
        rendition_mime(line, flow, now);
    if (flow == FLOW_GOING)
        return rendition_lead(line, now) < LONGEST_LEAD
                   ? now
                   : rendition_time_at_lead(line, SHORTEST_LEAD, now);
    if (!is_current) {
        line->dry_at = NEVER;
        return NEVER;
    }
    return flow == FLOW_WAITING ? rendition_await_bytes(line, now) : rendition_await_end(line, now);
}

void rendition_play(struct rendition *line) {
    if (playback_advance(line->playback, &line->clock))
        rendition_report_clock(line);
}

void rendition_promote(struct rendition *line) {
    lane_promote(playback_lane(line->playback));
    line->leader = 0;
    /* The director may have set aside an anchor that came before the line's turn. */
    if (line->clock.is_running)
        rendition_report_clock(line);
}

void rendition_put_off(struct rendition *line) {
    playback_detach(line->playback);
    line->clock = (struct anchor){0};
}

void rendition_silence(struct rendition *line) {
    playback_destroy(line->playback);
    line->playback = NULL;
    line->is_silenced = true;
    if (line->is_ready)
        rendition_report(line, (struct line_report){.news = LINE_SILENCED});
}
