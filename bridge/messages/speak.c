/* speak: finds the line's audio, wherever that is. */
#include <string.h>

#include "audio/inflow.h"
#include "base/encoding.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "bridge/control/upload.h"
#include "bridge/messages/lines.h"
#include "bridge/messages/visemes.h"

/* Takes the sound, and fails if it is NULL. */
static bool queue_sound(struct call *call, struct sound *sound, struct error *error) {
    struct visemes visemes = {0};
    if (!sound || !visemes_read(call->fields, &visemes, error) ||
        !speech_admit(call->bridge->speech, sound, error)) {
        free(visemes.list);
        sound_destroy(sound);
        return false;
    }
    struct track *track = track_create();
    visemes_write(&visemes, track, 0, NEVER);
    free(visemes.list);
    enum line_kind kind = json_bool(call->fields, "play", true) ? LINE_PLAYED : LINE_MIMED;
    return exchange_add_line(call, kind, track, sound, error);
}

static struct sound *path_open(const struct call *call, const char *format, struct error *error) {
    if (call->caller->is_remote) {
        error_set(error, "forbidden",
                  "\"path\" is refused from other machines; send the audio itself, or a \"url\"");
        return NULL;
    }
    char *path = path_resolve(NULL, json_text(call->fields, "path"));
    struct sound *sound = NULL;
    if (path_is_on_network(path))
        error_set(error, "forbidden",
                  "\"%s\" is on the network, and \"path\" must be a local file; copy it to this "
                  "machine, or send the audio itself",
                  path);
    else
        sound = sound_from_file(path, format, error);
    free(path);
    return sound;
}

static struct sound *base64_open(const char *audio, const char *format, struct error *error) {
    if (text_starts_with(audio, "data:") && strchr(audio, ','))
        audio = strchr(audio, ',') + 1;
    struct buffer bytes = {0};
    struct sound *sound = NULL;
    if (base64_decode(audio, &bytes))
        sound = sound_from_bytes(bytes.data, bytes.size, format, error);
    else
        error_set(error, "bad_field", "\"audio\" must be base64; for a file, use \"path\"");
    buffer_free(&bytes);
    return sound;
}

struct script_text {
    const char *written;
    char *spoken;
};

static bool direct_strip(struct director *director, nanos now, void *argument,
                         struct error *error) {
    (void)now;
    (void)error;
    struct script_text *text = argument;
    text->spoken = director_strip_tags(director, text->written);
    return true;
}

/* A text of tags alone is a moment's silence, so that they still take their turn. */
static struct sound *text_open(const struct call *call, struct error *error) {
    static const char SILENCE[20] = {0};
    struct script_text text = {json_text(call->fields, "text")};
    if (!text.written || !*text.written) {
        error_set(error, "bad_field",
                  "speak needs one of \"path\", \"url\" and \"audio\", or a \"text\" for [tts]");
        return NULL;
    }
    if (!core_call(call->bridge->core, direct_strip, &text, error))
        return NULL;
    text_trim(text.spoken);
    struct sound *sound = *text.spoken
                              ? sound_from_text(call->bridge->speech, text.spoken, error)
                              : sound_from_bytes(SILENCE, sizeof SILENCE, "s16le:1000:1", error);
    free(text.spoken);
    return sound;
}

static struct sound *fields_open(const struct call *call, struct error *error) {
    const json *fields = call->fields;
    const char *format = json_text(fields, "format");
    if (json_get(fields, "path"))
        return path_open(call, format, error);
    if (json_get(fields, "url"))
        return sound_from_url(json_text(fields, "url"), format, error);
    if (json_get(fields, "audio"))
        return base64_open(json_text(fields, "audio"), format, error);
    return text_open(call, error);
}

/* The line is queued once its first bytes prove to be audio, so that others change nothing. */
static bool upload_relay(struct call *call, struct inflow *inflow, struct error *error) {
    struct upload *upload = call->caller->upload;
    struct sound *sound = NULL;
    do {
        if (!inflow_write(inflow, upload->bytes.data, upload->bytes.size, upload->has_ended, error))
            return false;
        if (!sound && (!inflow_take_sound(inflow, &sound, error) ||
                       (sound && !queue_sound(call, sound, error))))
            return false;
        if (upload->has_ended || inflow_is_closed(inflow))
            return !inflow_has_failed(inflow, error);
    } while (upload_read(upload, error));
    return false;
}

static bool upload_speak(struct call *call, struct error *error) {
    struct inflow *inflow =
        inflow_create(json_text(call->fields, "format"), call->caller->upload->waker, error);
    if (!inflow)
        return false;
    bool is_relayed = upload_relay(call, inflow, error);
    inflow_destroy(inflow, is_relayed ? NULL : error);
    return is_relayed;
}

static bool handle_speak(struct call *call, struct error *error) {
    static const char *const ORIGINS[] = {"path", "url", "audio"};
    int count = call->caller->upload != NULL;
    for (size_t i = 0; i < COUNT_OF(ORIGINS); i++)
        count += json_get(call->fields, ORIGINS[i]) != NULL;
    if (count > 1)
        return error_set(error, "bad_field",
                         "speak takes only one of \"path\", \"url\", \"audio\" and an audio body");
    if (call->caller->upload)
        return upload_speak(call, error);
    return queue_sound(call, fields_open(call, error), error);
}

const struct message_type SPEAK_MESSAGE = {
    .name = "speak",
    .fields = (const struct field[]){{"path", FIELD_TEXT},
                                     {"url", FIELD_TEXT},
                                     {"audio", FIELD_DATA},
                                     {"format", FIELD_NAME},
                                     VISEMES_FIELD,
                                     {"text", FIELD_TEXT},
                                     {"mood", FIELD_NAME},
                                     {"play", FIELD_BOOL},
                                     {"interrupt", FIELD_BOOL},
                                     {"utterance_id", FIELD_NAME},
                                     {0}},
    .handle = handle_speak,
};
