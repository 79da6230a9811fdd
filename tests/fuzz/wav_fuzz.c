/* A sound, decoded whole and again as it trickles in. */
#include <math.h>

#include "audio/decode/decoder.h"
#include "tests/fuzz/support/fuzz.h"

/* A compressed format may hold hours in a few bytes, which the line's limit cuts off. */
enum { MOST_BLOCKS = 200 };

static void require_block(const struct block *block) {
    REQUIRE(block->count <= BLOCK_SIZE);
    REQUIRE(!block->count || (block->rate >= RATE_MIN && block->rate <= RATE_MAX));
    for (size_t i = 0; i < block->count; i++)
        REQUIRE(fabsf(block->samples[i].left) <= 1 && fabsf(block->samples[i].right) <= 1);
}

static void sound_decode(const char *bytes, size_t size, size_t step) {
    struct source *source = source_create("sound");
    struct decoder *decoder = decoder_create(source, (struct pcm_layout){0});
    struct error error = {0};
    struct block block;
    enum flow flow = FLOW_GOING;
    for (int blocks = 0; flow != FLOW_ENDED && flow != FLOW_FAILED && blocks < MOST_BLOCKS;) {
        flow = decoder_read(decoder, &block, &error);
        require_block(&block);
        blocks += block.count > 0;
        if (flow != FLOW_WAITING)
            continue;
        REQUIRE(!source_extent(source).is_final);
        decoder_discard(decoder);
        size_t part = size < step ? size : step;
        source_append(source, bytes, part);
        bytes += part;
        size -= part;
        if (!size)
            source_finish(source);
    }
    if (flow == FLOW_FAILED)
        require_error(&error);
    else if (flow == FLOW_GOING)
        decoder_outlasts(decoder, SECONDS(1800));
    decoder_destroy(decoder);
    source_release(source);
}

void fuzz(char *input, size_t size) {
    sound_decode(input, size, size);
    sound_decode(input, size, 1 + size % 61);
}
