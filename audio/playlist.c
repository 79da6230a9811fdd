#include "audio/playlist.h"

/* A callback may not wake a thread, so lanes are visited on a timer while there are any: often
 * enough to report a line's start before it is heard. */
#define FEED_INTERVAL MILLISECONDS(20)
#define START_INTERVAL MILLISECONDS(4)

void playlist_add(struct playlist *playlist, struct rendition *line) {
    line->next = playlist->lines;
    playlist->lines = line;
}

void playlist_drop(struct playlist *playlist, line_serial serial) {
    for (struct rendition **link = &playlist->lines; *link; link = &(*link)->next) {
        struct rendition *line = *link;
        if (line->serial == serial) {
            *link = line->next;
            rendition_destroy(line);
            return;
        }
    }
}

void playlist_clear(struct playlist *playlist) {
    while (playlist->lines)
        playlist_drop(playlist, playlist->lines->serial);
}

/* NULL for a line that has no audio, or that was dropped after this cue. */
static struct rendition *playlist_cued(const struct playlist *playlist, unsigned place) {
    struct rendition *line = place < playlist->cue.count ? playlist->lines : NULL;
    while (line && line->serial != playlist->cue.lines[place])
        line = line->next;
    return line;
}

static struct lane *rendition_lane(const struct rendition *line) {
    return line && line->playback ? playback_lane(line->playback) : NULL;
}

static bool rendition_wants_sound(const struct rendition *line) {
    return line && line->playback && !line->is_broken;
}

static bool cue_allows(const struct cue *cue, const struct rendition *line) {
    for (unsigned place = 0; place < cue->sounding; place++)
        if (cue->lines[place] == line->serial)
            return place == 0 || cue->lines[place - 1] == line->leader;
    return false;
}

static void playlist_put_off(struct playlist *playlist, const struct cue *allowed) {
    for (struct rendition *line = playlist->lines; line; line = line->next)
        if (rendition_lane(line) && !cue_allows(allowed, line))
            rendition_put_off(line);
}

static void playlist_close_speaker(struct playlist *playlist) {
    playlist_put_off(playlist, &(struct cue){0});
    speaker_close(playlist->speaker);
}

static void playlist_give_lanes(struct playlist *playlist, const struct speaker_state *speaker) {
    const struct rendition *leader = NULL;
    for (unsigned place = 0; place < playlist->cue.sounding; place++) {
        struct rendition *line = playlist_cued(playlist, place);
        if (!rendition_wants_sound(line))
            return;
        if (!rendition_lane(line)) {
            struct lane *lane = speaker->is_outdated
                                    ? NULL
                                    : mixer_add_lane(speaker->mixer, rendition_lane(leader));
            if (!lane)
                return;
            playback_attach(line->playback, lane, speaker->rate);
            line->leader = leader ? leader->serial : 0;
        }
        if (!leader && line->leader)
            rendition_promote(line);
        leader = line;
    }
}

static nanos playlist_feed_lanes(struct playlist *playlist, nanos now) {
    nanos due = NEVER;
    for (unsigned place = 0; place < playlist->cue.sounding; place++) {
        struct rendition *line = playlist_cued(playlist, place);
        if (!rendition_wants_sound(line))
            continue;
        if (rendition_lane(line))
            rendition_play(line);
        bool is_starting = place == 0 && line->is_ready && !line->clock.at;
        due = nanos_min(due, now + (is_starting ? START_INTERVAL : FEED_INTERVAL));
    }
    return due;
}

static nanos playlist_sound(struct playlist *playlist, nanos now) {
    playlist_put_off(playlist, &playlist->cue);
    struct rendition *first = playlist->cue.sounding ? playlist_cued(playlist, 0) : NULL;
    bool is_needed = rendition_wants_sound(first);
    struct speaker_state speaker = speaker_advance(playlist->speaker, now, is_needed);
    if (speaker.phase == SPEAKER_FAILED) {
        if (is_needed)
            rendition_silence(first);
        playlist_close_speaker(playlist);
        return now;
    }
    if (speaker.phase != SPEAKER_OPEN)
        return speaker.due;
    if (speaker.is_outdated && is_needed && !rendition_lane(first)) {
        playlist_close_speaker(playlist);
        return now;
    }
    playlist_give_lanes(playlist, &speaker);
    return nanos_min(speaker.due, playlist_feed_lanes(playlist, now));
}

/* A line is asked for once those before it have begun to arrive, so that an engine that does one
 * thing at a time does the most urgent first. */
static void playlist_fetch(struct playlist *playlist) {
    for (unsigned place = 0; place < playlist->cue.count; place++) {
        struct rendition *line = playlist_cued(playlist, place);
        if (line && line->sound->errand.run)
            errands_start(&playlist->errands, &line->sound->errand, line->sound->source);
        if (line && !line->is_ready)
            return;
    }
}

nanos playlist_advance(struct playlist *playlist, nanos now) {
    nanos due = NEVER;
    for (unsigned place = 0; place < playlist->cue.count; place++) {
        struct rendition *line = playlist_cued(playlist, place);
        if (line)
            due = nanos_min(due, rendition_decode(line, playlist->engine, now, place == 0));
    }
    if (!playlist->is_cue_stale)
        playlist_fetch(playlist);
    return nanos_min(due, playlist_sound(playlist, now));
}
