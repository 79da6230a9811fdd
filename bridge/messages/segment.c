/* segment and close */
#include "base/memory.h"
#include "bridge/messages/envelope.h"
#include "bridge/messages/segment_audio.h"
#include "bridge/messages/visemes.h"

struct segment {
    struct piece_order piece;
    struct envelope envelope;
    struct visemes visemes;
};

static struct piece_order piece_read(const json *fields) {
    return (struct piece_order){.utterance_id = json_text(fields, "utterance_id"),
                                .text = json_text(fields, "text"),
                                .mood = json_text(fields, "mood"),
                                .is_played = json_bool(fields, "play", false),
                                .has_offset = json_get(fields, "offset_ms") != NULL,
                                .offset = MILLISECONDS(json_number(fields, "offset_ms", 0))};
}

/* The mouth is written before the core publishes the piece. */
static bool direct_envelope(struct director *director, nanos now, void *argument,
                            struct error *error) {
    const struct segment *segment = argument;
    const struct envelope *envelope = &segment->envelope;
    struct placement placement;
    if (!director_add_piece(director, now, &segment->piece, &placement, error))
        return false;
    track_write_envelope(placement.track, placement.offset, envelope->levels, envelope->count,
                         envelope->fps);
    visemes_write(&segment->visemes, placement.track, placement.offset, segment->piece.length);
    track_release(placement.track);
    return true;
}

/* Visemes alone are said at full voice. */
static struct envelope envelope_for_visemes(const struct visemes *visemes) {
    double seconds = nanos_to_seconds(visemes_length(visemes));
    float *level = NEW(float);
    *level = 1;
    return seconds > 0 ? (struct envelope){level, 1, 1 / seconds} : (struct envelope){level, 0, 1};
}

static bool segment_add_envelope(struct call *call, struct segment *segment, struct error *error) {
    if (!json_get(call->fields, "envelope"))
        segment->envelope = envelope_for_visemes(&segment->visemes);
    else if (!envelope_read(call->fields, &segment->envelope, error))
        return false;
    segment->piece.length = envelope_length(segment->envelope.count, segment->envelope.fps);
    bool is_added = core_call(call->bridge->core, direct_envelope, segment, error);
    free(segment->envelope.levels);
    return is_added;
}

static bool segment_check(const json *fields, struct error *error) {
    bool has_audio = json_get(fields, "audio") != NULL;
    bool has_envelope = json_get(fields, "envelope") != NULL;
    if (has_audio ? has_envelope : !has_envelope && !json_get(fields, "visemes"))
        return error_set(error, "bad_field",
                         "segment needs either an \"envelope\" or \"audio\", or just \"visemes\"");
    return has_audio || !json_bool(fields, "play", false) ||
           error_set(error, "bad_field", "\"play\" needs \"audio\"; this piece has no sound");
}

static bool handle_segment(struct call *call, struct error *error) {
    const json *fields = call->fields;
    struct segment segment = {piece_read(fields)};
    if (!segment_check(fields, error) || !visemes_read(fields, &segment.visemes, error))
        return false;
    feeds_lock(call->bridge->feeds);
    bool is_added = json_get(fields, "audio")
                        ? segment_add_audio(call, &segment.piece, &segment.visemes, error)
                        : segment_add_envelope(call, &segment, error);
    feeds_unlock(call->bridge->feeds);
    free(segment.visemes.list);
    return is_added;
}

const struct message_type SEGMENT_MESSAGE = {
    .name = "segment",
    .fields = (const struct field[]){{"utterance_id", FIELD_NAME, .is_required = true},
                                     {"envelope", FIELD_LIST},
                                     ENVELOPE_FPS_FIELD,
                                     VISEMES_FIELD,
                                     {"audio", FIELD_DATA},
                                     {"format", FIELD_NAME},
                                     {"play", FIELD_BOOL},
                                     {"offset_ms", FIELD_NUMBER, .max = 24 * 3600 * 1000},
                                     {"text", FIELD_TEXT},
                                     {"mood", FIELD_NAME},
                                     {0}},
    .handle = handle_segment,
};

static bool direct_close(struct director *director, nanos now, void *argument,
                         struct error *error) {
    (void)error;
    const struct call *call = argument;
    const char *id = json_text(call->fields, "utterance_id");
    feeds_close(call->bridge->feeds, id);
    director_close(director, now, id);
    return true;
}

static bool handle_close(struct call *call, struct error *error) {
    feeds_lock(call->bridge->feeds);
    bool is_closed = core_call(call->bridge->core, direct_close, call, error);
    feeds_unlock(call->bridge->feeds);
    return is_closed;
}

const struct message_type CLOSE_MESSAGE = {
    .name = "close",
    .fields = (const struct field[]){{"utterance_id", FIELD_NAME, .is_required = true}, {0}},
    .handle = handle_close,
};
