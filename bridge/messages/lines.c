/* mouth and stop */
#include "bridge/messages/lines.h"

#include "base/encoding.h"
#include "base/memory.h"
#include "base/text.h"
#include "bridge/messages/envelope.h"

struct new_line {
    struct line_order order;
    struct speech *speech;
    struct sound *sound; /* NULL once speech has taken it, and for an envelope */
};

/* The sound is handed over in the core, so that speech has it before it is cued. */
static bool direct_line(struct director *director, nanos now, void *argument, struct error *error) {
    struct new_line *line = argument;
    line_serial serial = director_add_line(director, now, &line->order, error);
    if (serial && line->sound) {
        speech_add(line->speech, serial, line->sound, line->order.track,
                   line->order.kind == LINE_PLAYED);
        line->sound = NULL;
    }
    return serial != 0;
}

bool exchange_add_line(struct call *call, enum line_kind kind, struct track *track,
                       struct sound *sound, struct error *error) {
    const json *fields = call->fields;
    const char *id = json_text(fields, "utterance_id");
    if (id) {
        json_set_text(call->reply, "utterance_id", id);
    } else {
        char *unique = secret_create();
        unique[12] = '\0';
        json_set_text(call->reply, "utterance_id", unique);
        free(unique);
    }
    struct new_line line = {.order = {.kind = kind,
                                      .utterance_id = json_text(call->reply, "utterance_id"),
                                      .text = json_text(fields, "text"),
                                      .mood = json_text(fields, "mood"),
                                      .track = track,
                                      .interrupts = json_bool(fields, "interrupt", false)},
                            .speech = call->bridge->speech,
                            .sound = sound};
    bool is_added = core_call(call->bridge->core, direct_line, &line, error);
    sound_destroy(line.sound);
    track_release(track);
    return is_added;
}

static bool handle_mouth(struct call *call, struct error *error) {
    struct envelope envelope;
    if (!envelope_read(call->fields, &envelope, error))
        return false;
    struct track *track = track_create();
    track_write_envelope(track, 0, envelope.levels, envelope.count, envelope.fps);
    free(envelope.levels);
    return exchange_add_line(call, LINE_ENVELOPE, track, NULL, error);
}

const struct message_type MOUTH_MESSAGE = {
    .name = "mouth",
    .fields = (const struct field[]){{"envelope", FIELD_LIST, .is_required = true},
                                     ENVELOPE_FPS_FIELD,
                                     {"utterance_id", FIELD_NAME},
                                     {"text", FIELD_TEXT},
                                     {"mood", FIELD_NAME},
                                     {0}},
    .handle = handle_mouth,
};

static bool direct_stop(struct director *director, nanos now, void *reply, struct error *error) {
    (void)error;
    director_stop(director, now, reply);
    return true;
}

static bool handle_stop(struct call *call, struct error *error) {
    return core_call(call->bridge->core, direct_stop, call->reply, error);
}

const struct message_type STOP_MESSAGE = {.name = "stop", .handle = handle_stop};
