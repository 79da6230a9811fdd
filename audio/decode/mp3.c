/* MP3 through libmpg123's feed interface, which takes bytes as they come. */
#include <math.h>
#include <mpg123.h>

#include "audio/decode/codec.h"
#include "base/memory.h"

/* Encoding and decoding put this many silent samples first: 46 ms at 24 kHz. A whole file says so
 * and libmpg123 takes them off, but a stream does not. */
enum { CODEC_DELAY = 1105 };
#define SILENCE 0.01F
/* At 8 and 320 kbit/s, the ends of the format's range. */
enum { FEWEST_BYTES_A_SECOND = 1000, MOST_BYTES_A_SECOND = 40000 };

struct mp3 {
    mpg123_handle *handle;
    int delay; /* samples that may still be taken off */
};

static void *mp3_create(struct codec_input *input) {
    mpg123_handle *handle = mpg123_new(NULL, NULL);
    if (!handle)
        abort(); /* out of memory, as in base/memory.h */
    mpg123_param(handle, MPG123_ADD_FLAGS,
                 MPG123_QUIET | MPG123_FORCE_FLOAT | MPG123_FORCE_STEREO | MPG123_SKIP_ID3V2, 0);
    mpg123_param(handle, MPG123_RESYNC_LIMIT, -1, 0);
    mpg123_open_feed(handle);
    struct mp3 *mp3 = NEW(struct mp3);
    *mp3 = (struct mp3){handle, input->keeps_delay ? 0 : CODEC_DELAY};
    return mp3;
}

static void mp3_destroy(void *state) {
    mpg123_delete(((struct mp3 *)state)->handle);
    free(state);
}

static void mp3_take(struct mp3 *mp3, const float values[2], struct block *block) {
    if (mp3->delay && fabsf(values[0]) < SILENCE && fabsf(values[1]) < SILENCE) {
        mp3->delay--;
        return;
    }
    mp3->delay = 0;
    block_append(block, values, 2);
}

static void mp3_note_format(struct mp3 *mp3, struct codec_input *input) {
    long rate = 0;
    long declared_delay = -1;
    mpg123_getformat(mp3->handle, &rate, NULL, NULL);
    mpg123_getstate(mp3->handle, MPG123_ENC_DELAY, &declared_delay, NULL);
    input->layout.rate = (int)rate;
    if (declared_delay >= 0)
        mp3->delay = 0;
}

static enum flow mp3_fail(mpg123_handle *handle, struct error *error) {
    error_set(error, "not_audio", "is a damaged MP3 (%s); export it again",
              mpg123_strerror(handle));
    return FLOW_FAILED;
}

static enum flow mp3_feed(mpg123_handle *handle, struct codec_input *input, struct error *error) {
    uint8_t bytes[4096];
    struct extent got = source_read_at(input->source, input->offset, bytes, sizeof bytes);
    if (!got.size)
        return flow_starved(got);
    input->offset += got.size;
    return mpg123_feed(handle, bytes, (size_t)got.size) == MPG123_OK ? FLOW_GOING
                                                                     : mp3_fail(handle, error);
}

static enum flow mp3_read(void *state, struct codec_input *input, struct block *block,
                          struct error *error) {
    struct mp3 *mp3 = state;
    mpg123_handle *handle = mp3->handle;
    float values[BLOCK_SIZE][2];
    size_t size = 0;
    int result = mpg123_read(handle, values, sizeof values, &size);
    /* What comes with the news of a new format is still in the old one. */
    block->rate = input->layout.rate;
    for (size_t i = 0; i < size / sizeof values[0]; i++)
        mp3_take(mp3, values[i], block);
    if (result == MPG123_NEW_FORMAT) {
        mp3_note_format(mp3, input);
        return FLOW_GOING;
    }
    if (size || result == MPG123_OK)
        return FLOW_GOING;
    if (result == MPG123_NEED_MORE || result == MPG123_DONE)
        return mp3_feed(handle, input, error);
    return mp3_fail(handle, error);
}

/* Counts frames without decoding them. The last second is left to the decoder, which knows how
 * much of it is padding. */
static bool mp3_outlasts(void *state, const struct codec_input *input, int64_t seconds) {
    mpg123_handle *handle = ((struct mp3 *)state)->handle;
    if (source_extent(input->source).size <= seconds * FEWEST_BYTES_A_SECOND)
        return false;
    struct codec_input ahead = *input;
    int64_t furthest = input->offset + (seconds + 2) * MOST_BYTES_A_SECOND;
    struct error error;
    for (double counted = 0; counted <= (double)seconds + 1;) {
        int result = mpg123_framebyframe_next(handle);
        if (result == MPG123_OK || result == MPG123_NEW_FORMAT)
            counted += mpg123_tpf(handle);
        else if ((result != MPG123_NEED_MORE && result != MPG123_DONE) || ahead.offset > furthest ||
                 mp3_feed(handle, &ahead, &error) != FLOW_GOING)
            return false;
    }
    return true;
}

const struct codec MP3_CODEC = {mp3_create, mp3_destroy, mp3_read, mp3_outlasts};
