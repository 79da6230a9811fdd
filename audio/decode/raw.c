/* Headerless samples, in the layout that the caller named. */
#include "audio/decode/codec.h"

static enum flow raw_read(void *state, struct codec_input *input, struct block *block,
                          struct error *error) {
    (void)state;
    (void)error;
    uint8_t bytes[4096];
    struct extent got = source_read_at(input->source, input->offset, bytes, sizeof bytes);
    input->offset += (int64_t)pcm_decode(&input->layout, bytes, (size_t)got.size, block);
    return block->count ? FLOW_GOING : flow_starved(got);
}

static bool raw_outlasts(void *state, const struct codec_input *input, int64_t seconds) {
    (void)state;
    return source_extent(input->source).size >
           seconds * input->layout.rate * (int64_t)pcm_stride(&input->layout);
}

const struct codec RAW_CODEC = {.read = raw_read, .outlasts = raw_outlasts};
