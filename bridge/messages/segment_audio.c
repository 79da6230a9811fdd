/* The core must not decode, and a piece that is not audio must change nothing. So a piece
 * is located there, decoded here, and only then added. */
#include "bridge/messages/segment_audio.h"

#include "base/encoding.h"

struct delivery {
    struct bridge *bridge;
    struct piece_order order;
    const struct visemes *visemes;
    struct placement placement;
    struct pieces *pieces;
    struct sound *sound; /* of a new line that the bridge plays, until speech takes it */
    bool is_decoded;
    bool is_stale; /* its line ended while it was being decoded */
};

static bool direct_locate(struct director *director, nanos now, void *argument,
                          struct error *error) {
    struct delivery *delivery = argument;
    if (!director_locate_piece(director, now, &delivery->order, &delivery->placement, error))
        return false;
    delivery->pieces = feeds_take(delivery->bridge->feeds, delivery->order.utterance_id);
    return true;
}

static bool delivery_decode(struct delivery *delivery, struct piece piece, struct error *error) {
    struct speech *speech = delivery->bridge->speech;
    if (!delivery->pieces && delivery->visemes->count > 0)
        track_expect_shapes(delivery->placement.track);
    if (!delivery->pieces)
        delivery->pieces = delivery->order.is_played
                               ? pieces_create_played(speech, &delivery->sound)
                               : pieces_create(speech, delivery->placement.track);
    struct span span;
    piece.offset = delivery->placement.offset;
    if (!pieces_add(delivery->pieces, &piece, &span, error))
        return false;
    delivery->order.track = delivery->placement.track;
    delivery->order.has_offset = true;
    delivery->order.offset = span.start;
    delivery->order.length = span.end - span.start;
    return true;
}

static bool direct_add(struct director *director, nanos now, void *argument, struct error *error) {
    struct delivery *delivery = argument;
    const char *id = delivery->order.utterance_id;
    director_advance(director, now);
    delivery->is_stale = director_find_line(director, id) != delivery->placement.serial;
    if (delivery->is_stale)
        return false;
    struct placement placement = {0};
    bool is_added = delivery->is_decoded &&
                    director_add_piece(director, now, &delivery->order, &placement, error);
    if (is_added)
        visemes_write(delivery->visemes, placement.track, placement.offset, delivery->order.length);
    if (is_added && delivery->sound) {
        speech_add(delivery->bridge->speech, placement.serial, delivery->sound, placement.track,
                   true);
        delivery->sound = NULL;
    }
    track_release(placement.track);
    if (director_find_line(director, id)) {
        feeds_put(delivery->bridge->feeds, id, delivery->pieces);
        delivery->pieces = NULL;
    }
    return is_added;
}

static bool delivery_run(struct delivery *delivery, struct piece piece, struct error *error) {
    if (!core_call(delivery->bridge->core, direct_locate, delivery, error))
        return false;
    delivery->is_decoded = delivery_decode(delivery, piece, error);
    bool is_added = core_call(delivery->bridge->core, direct_add, delivery, error);
    pieces_close(delivery->pieces);
    sound_destroy(delivery->sound);
    track_release(delivery->placement.track);
    return is_added;
}

bool segment_add_audio(struct call *call, const struct piece_order *order,
                       const struct visemes *visemes, struct error *error) {
    struct buffer bytes = {0};
    if (!base64_decode(json_text(call->fields, "audio"), &bytes)) {
        buffer_free(&bytes);
        return error_set(error, "bad_field", "\"audio\" must be the sound's bytes in base64");
    }
    struct piece piece = {bytes.data ? bytes.data : "", bytes.size,
                          json_text(call->fields, "format")};
    struct delivery delivery;
    bool is_added;
    do {
        delivery = (struct delivery){call->bridge, *order, visemes};
        is_added = delivery_run(&delivery, piece, error);
    } while (delivery.is_stale);
    buffer_free(&bytes);
    return is_added;
}
