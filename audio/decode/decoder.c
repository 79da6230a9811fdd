#include "audio/decode/decoder.h"

#include "audio/decode/codec.h"
#include "base/memory.h"

struct decoder {
    struct codec_input input;
    const struct codec *codec; /* NULL until the format is known */
    void *state;
    bool has_sounded;
};

struct decoder *decoder_create(struct source *source, struct pcm_layout raw) {
    struct decoder *decoder = NEW(struct decoder);
    decoder->input =
        (struct codec_input){.source = source, .layout = raw, .is_midway = raw.rate != 0};
    return decoder;
}

void decoder_keep_delay(struct decoder *decoder) {
    decoder->input.keeps_delay = true;
}

void decoder_destroy(struct decoder *decoder) {
    if (decoder && decoder->state)
        decoder->codec->destroy(decoder->state);
    free(decoder);
}

static enum flow decoder_begin(struct decoder *decoder, struct error *error) {
    enum flow flow = codec_choose(&decoder->input, &decoder->codec, error);
    if (decoder->codec)
        decoder->input.is_midway = true;
    if (decoder->codec && decoder->codec->create)
        decoder->state = decoder->codec->create(&decoder->input);
    return flow;
}

enum flow decoder_read(struct decoder *decoder, struct block *block, struct error *error) {
    block->count = 0;
    enum flow flow = decoder->codec
                         ? decoder->codec->read(decoder->state, &decoder->input, block, error)
                         : decoder_begin(decoder, error);
    if (block->count)
        decoder->has_sounded = true;
    if ((flow == FLOW_ENDED || flow == FLOW_FAILED) &&
        source_has_failed(decoder->input.source, error))
        return FLOW_FAILED;
    if (flow == FLOW_ENDED && !decoder->has_sounded) {
        error_set(error, "not_audio", "holds no audio; check that it was written to the end");
        flow = FLOW_FAILED;
    }
    if (flow == FLOW_FAILED)
        error_set(error, "not_audio", "\"%.600s\" %s", source_name(decoder->input.source),
                  error->message);
    return flow;
}

void decoder_discard(struct decoder *decoder) {
    if (decoder->has_sounded && decoder->input.is_midway)
        source_discard(decoder->input.source, decoder->input.offset);
}

bool decoder_knows_format(const struct decoder *decoder) {
    return decoder->codec != NULL;
}

bool decoder_is_midway(const struct decoder *decoder) {
    return decoder->input.is_midway;
}

bool decoder_outlasts(struct decoder *decoder, nanos length) {
    return decoder->has_sounded && decoder->codec->outlasts &&
           decoder->codec->outlasts(decoder->state, &decoder->input, length / SECONDS(1));
}
