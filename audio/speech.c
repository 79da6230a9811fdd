/* The thread that decodes and feeds the speaker, and the inbox through which others reach it. */
#include "audio/speech.h"

#include <stdatomic.h>

#include "audio/fetch/tts.h"
#include "audio/playlist.h"
#include "base/memory.h"
#include "base/thread.h"

#define EXIT_LIMIT MILLISECONDS(400)

/* A line to add, or with only a serial, one to drop. */
struct change {
    struct rendition *line;
    line_serial serial;
};

struct inbox {
    struct change *changes;
    size_t count;
    json *settings; /* NULL unless they are new */
    struct cue cue;
    bool is_cue_stale;
    bool has_news;
};

struct speech {
    struct reporter reporter;
    struct devices *devices;
    struct playlist playlist; /* the thread's own */
    struct allowance *allowance;
    const struct engine *_Atomic engine;
    struct thread *thread;
    atomic_bool is_stopping;
    struct mutex *mutex;
    struct condition *changed;
    struct inbox inbox;
    json *tts;
};

static void speech_unlock_and_wake(struct speech *speech) {
    speech->inbox.has_news = true;
    condition_broadcast(speech->changed);
    mutex_unlock(speech->mutex);
}

static void speech_wake(void *context) {
    struct speech *speech = context;
    mutex_lock(speech->mutex);
    speech_unlock_and_wake(speech);
}

static void speech_report(void *context, const struct line_report *report) {
    struct speech *speech = context;
    if (!speech->is_stopping)
        speech->reporter.report(speech->reporter.context, report);
}

static struct inbox speech_await(struct speech *speech, nanos due) {
    mutex_lock(speech->mutex);
    while (!speech->inbox.has_news && clock_now() < due)
        condition_wait(speech->changed, speech->mutex, due);
    struct inbox inbox = speech->inbox;
    speech->inbox = (struct inbox){.cue = inbox.cue, .is_cue_stale = inbox.is_cue_stale};
    mutex_unlock(speech->mutex);
    return inbox;
}

static void inbox_apply(struct inbox inbox, struct playlist *playlist) {
    if (inbox.settings) {
        speaker_configure(playlist->speaker, json_get(inbox.settings, SPEAKER_SECTION.name));
        json_free(inbox.settings);
    }
    for (size_t i = 0; i < inbox.count; i++) {
        if (inbox.changes[i].line)
            playlist_add(playlist, inbox.changes[i].line);
        else
            playlist_drop(playlist, inbox.changes[i].serial);
    }
    free(inbox.changes);
    playlist->cue = inbox.cue;
    playlist->is_cue_stale = inbox.is_cue_stale;
}

static void speech_run(void *argument) {
    struct speech *speech = argument;
    for (nanos due = NEVER;; due = playlist_advance(&speech->playlist, clock_now())) {
        inbox_apply(speech_await(speech, due), &speech->playlist);
        speech->playlist.engine = speech->engine;
        if (speech->is_stopping)
            break;
    }
    inbox_apply(speech_await(speech, 0), &speech->playlist);
    playlist_clear(&speech->playlist);
    speaker_destroy(speech->playlist.speaker);
    errands_finish(&speech->playlist.errands, clock_now() + EXIT_LIMIT / 2);
}

struct speech *speech_create(speech_reporter *report, void *context) {
    struct speech *speech = NEW(struct speech);
    speech->reporter = (struct reporter){report, context};
    speech->mutex = mutex_create();
    speech->changed = condition_create();
    speech->devices = devices_create();
    speech->playlist.speaker = speaker_create(speech->devices, speech_wake, speech);
    speech->engine = engine_find(NULL);
    speech->allowance = allowance_create();
    speech->thread = thread_start("speech", speech_run, speech);
    return speech;
}

void speech_destroy(struct speech *speech) {
    nanos deadline = clock_now() + EXIT_LIMIT;
    speech->is_stopping = true;
    speech_wake(speech);
    if (!thread_join_until(speech->thread, deadline)) { /* as on a network drive that has gone */
        thread_abandon(speech->thread);
        return;
    }
    devices_destroy(speech->devices, deadline);
    json_free(speech->tts);
    allowance_release(speech->allowance);
    condition_destroy(speech->changed);
    mutex_destroy(speech->mutex);
    free(speech);
}

struct devices *speech_devices(struct speech *speech) {
    return speech->devices;
}

void speech_configure(struct speech *speech, const json *settings) {
    json *copy = json_copy(settings);
    speech->engine = engine_find(json_text(json_get(settings, LIPSYNC_SECTION.name), "engine"));
    mutex_lock(speech->mutex);
    json_free(speech->inbox.settings);
    speech->inbox.settings = copy;
    json_free(speech->tts);
    const json *tts = json_get(settings, TTS_SECTION.name);
    speech->tts = tts ? json_copy(tts) : NULL;
    speech_unlock_and_wake(speech);
}

struct sound *sound_from_text(struct speech *speech, const char *text, struct error *error) {
    mutex_lock(speech->mutex);
    json *tts = speech->tts ? json_copy(speech->tts) : NULL;
    mutex_unlock(speech->mutex);
    struct sound *sound = tts_order(tts, text, error);
    json_free(tts);
    return sound;
}

bool speech_admit(struct speech *speech, struct sound *sound, struct error *error) {
    return source_charge(sound->source, speech->allowance, error);
}

static void speech_post(struct speech *speech, struct change change) {
    mutex_lock(speech->mutex);
    struct inbox *inbox = &speech->inbox;
    inbox->changes = memory_resize(inbox->changes, inbox->count + 1, sizeof change);
    inbox->changes[inbox->count++] = change;
    for (unsigned place = 0; place < inbox->cue.count; place++)
        inbox->is_cue_stale |= inbox->cue.lines[place] == change.serial;
    speech_unlock_and_wake(speech);
}

void speech_add(struct speech *speech, line_serial serial, struct sound *sound, struct track *track,
                bool is_played) {
    source_watch(sound->source, speech_wake, speech);
    struct reporter reporter = {speech_report, speech};
    speech_post(speech,
                (struct change){rendition_create(serial, sound, track, is_played, reporter)});
}

void speech_drop(struct speech *speech, line_serial serial) {
    speech_post(speech, (struct change){.serial = serial});
}

void speech_cue(struct speech *speech, const struct cue *cue) {
    mutex_lock(speech->mutex);
    speech->inbox.cue = *cue;
    speech->inbox.is_cue_stale = false;
    speech_unlock_and_wake(speech);
}

const struct engine *speech_engine(struct speech *speech) {
    return speech->engine;
}

struct allowance *speech_allowance(struct speech *speech) {
    return speech->allowance;
}

json *speech_status(struct speech *speech) {
    return speaker_status(speech->playlist.speaker);
}
