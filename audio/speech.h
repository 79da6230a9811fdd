/* Voices the director's lines: decodes each, writes its mouth, and plays it. All of that happens
 * on its own threads, so unless a function says otherwise it never waits, and any thread may
 * call it. */
#pragma once

#include "avatar/line.h"
#include "avatar/track.h"
#include "base/options.h"

extern const struct section SPEAKER_SECTION;
extern const struct section LIPSYNC_SECTION;
extern const struct section TTS_SECTION;

/* A line's audio, not yet decoded. */
struct sound;
/* Reads only enough to know that it is audio; not for the core. `format` names headerless
 * audio, or is NULL. Fails with `not_found`, `unreadable`, `not_audio`, `bad_format` or
 * `too_large`. */
struct sound *sound_from_file(const char *path, const char *format, struct error *error);
struct sound *sound_from_bytes(const void *bytes, size_t size, const char *format,
                               struct error *error);
/* Fetched when its turn is near. Fails with `bad_field` or `bad_format`. */
struct sound *sound_from_url(const char *url, const char *format, struct error *error);
/* For one that speech_add has not taken. Takes NULL. */
void sound_destroy(struct sound *sound);

struct devices;
struct speech;

/* Called on speech's own threads with no lock held, and never in an audio callback. It may wait
 * for the core. */
typedef void speech_reporter(void *context, const struct line_report *report);

/* Opens no device until a line needs one. */
struct speech *speech_create(speech_reporter *report, void *context);
/* Returns within half a second, even with a frozen device, and nothing is reported afterwards. */
void speech_destroy(struct speech *speech);
/* For the microphone to share, until speech_destroy. */
struct devices *speech_devices(struct speech *speech);
/* `settings` is the whole loaded object. */
void speech_configure(struct speech *speech, const json *settings);

/* Spoken by [tts] when its turn is near. Fails with `no_tts`. */
struct sound *sound_from_text(struct speech *speech, const char *text, struct error *error);
/* Counts the sound against the limit on undecoded audio while it lasts. Fails with `queue_full`. */
bool speech_admit(struct speech *speech, struct sound *sound, struct error *error);
/* Takes `sound` and retains `track`. Nothing is decoded until the line is cued. */
void speech_add(struct speech *speech, line_serial serial, struct sound *sound, struct track *track,
                bool is_played);
void speech_cue(struct speech *speech, const struct cue *cue);
/* The line has ended: what still sounds of it fades out. An unknown serial is ignored. If it was
 * cued, nothing is fetched until the next cue, so a queue being emptied asks no engine for more. */
void speech_drop(struct speech *speech, line_serial serial);

/* The lip-sync engine that the settings name. */
const struct engine *speech_engine(struct speech *speech);
/* Borrowed. */
struct allowance *speech_allowance(struct speech *speech);

/* The speaker's part of `status`: `link` (idle, connected or failed) and `detail`. */
json *speech_status(struct speech *speech);
