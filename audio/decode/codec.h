/* One way of turning bytes into samples. No codec trusts a length in a header: streaming TTS
 * engines write theirs before they know it. */
#pragma once

#include "audio/decode/pcm.h"
#include "audio/decode/source.h"

/* Where a codec reads. Its decoder owns this, and the codec moves it along. */
struct codec_input {
    struct source *source;
    int64_t offset;
    struct pcm_layout layout;
    bool keeps_delay; /* see decoder_keep_delay */
    bool is_midway;   /* inside a file that can be decoded as it arrives */
};

struct codec {
    /* Both may be NULL. `create` reads nothing. */
    void *(*create)(struct codec_input *input);
    void (*destroy)(void *state);
    /* Fills an empty block. The message of an error finishes the sentence "NAME ...". */
    enum flow (*read)(void *state, struct codec_input *input, struct block *block,
                      struct error *error);
    /* As decoder_outlasts. May be NULL. */
    bool (*outlasts)(void *state, const struct codec_input *input, int64_t seconds);
};

extern const struct codec RAW_CODEC, WAV_CODEC, MP3_CODEC, SNDFILE_CODEC;

/* Looks at the first bytes. FLOW_GOING leaves `codec` NULL when it must be called again. */
enum flow codec_choose(struct codec_input *input, const struct codec **codec, struct error *error);

/* Whether a file plainly begins here. With `is_raw`, only as codec_choose would then believe. */
bool codec_sees_start(const uint8_t *bytes, size_t size, bool is_raw);

/* For a codec that needs more bytes than it got. */
static inline enum flow flow_starved(struct extent got) {
    return got.is_final ? FLOW_ENDED : FLOW_WAITING;
}
