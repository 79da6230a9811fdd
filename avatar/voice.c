#include "avatar/voice.h"

#include <stdlib.h>
#include <string.h>

#include "avatar/curve.h"

/* The longest mouth delay and the longest loudness window, with room to spare. */
#define MEMORY SECONDS(3)
/* A clock corrected by less than this is the same stretch, so drift cannot crowd out the past. */
#define SAME_CLOCK MILLISECONDS(10)
#define LIPS_MEET_BELOW 0.1F

void voice_copy(struct voice *copy, const struct voice *voice) {
    *copy = *voice;
    for (size_t i = 0; i < copy->count; i++)
        track_retain(copy->stretches[i].track);
}

void voice_destroy(struct voice *voice) {
    for (size_t i = 0; i < voice->count; i++)
        track_release(voice->stretches[i].track);
}

void voice_cut(struct voice *voice, nanos now) {
    size_t kept = 0;
    for (size_t i = 0; i < voice->count; i++) {
        struct stretch stretch = voice->stretches[i];
        stretch.until = nanos_min(stretch.until, now);
        if (stretch.from < stretch.until && stretch.until > now - MEMORY)
            voice->stretches[kept++] = stretch;
        else
            track_release(stretch.track);
    }
    voice->count = kept;
}

static bool stretch_continues(const struct stretch *last, const struct stretch *next) {
    return last->track == next->track && last->until == next->from &&
           last->is_loud == next->is_loud && llabs(last->origin - next->origin) < SAME_CLOCK;
}

static void voice_drop_oldest(struct voice *voice) {
    track_release(voice->stretches[0].track);
    voice->count--;
    memmove(voice->stretches, voice->stretches + 1, voice->count * sizeof *voice->stretches);
}

void voice_add(struct voice *voice, struct stretch stretch) {
    if (stretch.from >= stretch.until)
        return;
    struct stretch *last = voice->count ? &voice->stretches[voice->count - 1] : NULL;
    if (last && stretch_continues(last, &stretch)) {
        last->origin = stretch.origin;
        last->until = stretch.until;
        return;
    }
    if (voice->count == VOICE_MAX_STRETCHES)
        voice_drop_oldest(voice);
    track_retain(stretch.track);
    voice->stretches[voice->count++] = stretch;
}

const struct stretch *voice_find(const struct voice *voice, nanos time) {
    for (size_t i = voice->count; i-- > 0;) {
        if (voice->stretches[i].from <= time && time < voice->stretches[i].until)
            return &voice->stretches[i];
    }
    return NULL;
}

bool voice_is_over(const struct voice *voice, nanos time) {
    for (size_t i = 0; i < voice->count; i++) {
        if (time < voice->stretches[i].until)
            return false;
    }
    return true;
}

static struct mouth voice_mouth(const struct voice *voice, nanos time) {
    const struct stretch *stretch = voice_find(voice, time);
    return stretch ? track_read(stretch->track, time - stretch->origin) : (struct mouth){0};
}

struct mouth voice_mouth_held(const struct voice *voice, nanos time, nanos hold) {
    struct mouth present = voice_mouth(voice, time);
    if (present.open == 0 || voice_mouth(voice, time - hold).open < LIPS_MEET_BELOW)
        return present;
    struct mouth narrowest = present;
    for (nanos at = time - TRACK_STEP; at > time - hold; at -= TRACK_STEP) {
        struct mouth mouth = voice_mouth(voice, at);
        if (mouth.open < narrowest.open)
            narrowest = mouth;
    }
    return narrowest.open < LIPS_MEET_BELOW ? narrowest : present;
}

double voice_loudness(const struct voice *voice, nanos time, nanos window) {
    if (voice_is_over(voice, time - window))
        return 0;
    /* The samples stay put and their weights slide; moving samples would step with the track. */
    double sum = 0;
    for (nanos at = time - time % TRACK_STEP; at > time - window; at -= TRACK_STEP)
        sum += voice_mouth(voice, at).open * curve_bump((double)(time - at) / (double)window);
    return sum * 2 * (double)TRACK_STEP / (double)window;
}
