/* WAV as TTS engines stream it. The data's size may be 0 or far too large, and a whole new header
 * may turn up at any byte, so the samples are searched for the marks that end them. */
#include <string.h>

#include "audio/decode/codec.h"
#include "base/memory.h"

enum { CHUNK_HEAD = 8, MARK_SIZE = 12, FORMAT_SIZE = 16, EXTENDED_FORMAT_SIZE = 26 };
enum { TAG_INTEGER = 1, TAG_FLOAT = 3, TAG_EXTENDED = 0xFFFE };

struct wav {
    enum { SEEKING_HEADER, IN_HEADER, IN_SAMPLES } place;
    int64_t samples_end;
    bool has_begun;
    void *compressed; /* libsndfile's state, once the format turns out not to be PCM */
};

static bool is_header(const uint8_t *bytes) {
    return (!memcmp(bytes, "RIFF", 4) || !memcmp(bytes, "RF64", 4)) &&
           !memcmp(bytes + 8, "WAVE", 4);
}

static bool is_mark(const uint8_t *bytes) {
    return is_header(bytes) || (!memcmp(bytes, "LIST", 4) && !memcmp(bytes + 8, "INFO", 4));
}

/* How many bytes certainly come before the first match. */
static int64_t span_before(bool (*matches)(const uint8_t *), const uint8_t *bytes,
                           struct extent got, bool *is_found) {
    int64_t span = 0;
    while (span + MARK_SIZE <= got.size && !matches(bytes + span))
        span++;
    *is_found = span + MARK_SIZE <= got.size;
    return !*is_found && got.is_final ? got.size : span;
}

static enum flow header_seek(struct wav *wav, struct codec_input *input) {
    uint8_t bytes[4096];
    struct extent got = source_read_at(input->source, input->offset, bytes, sizeof bytes);
    bool is_found;
    int64_t span = span_before(is_header, bytes, got, &is_found);
    input->offset += span;
    if (!is_found)
        return span ? FLOW_GOING : flow_starved(got);
    input->offset += MARK_SIZE;
    wav->place = IN_HEADER;
    return FLOW_GOING;
}

static bool format_read(struct wav *wav, struct codec_input *input, const uint8_t *format,
                        bool is_extended, struct error *error) {
    uint64_t tag = little_endian(format, 2);
    if (tag == TAG_EXTENDED && is_extended)
        tag = little_endian(format + 24, 2);
    bool is_pcm = tag == TAG_INTEGER || tag == TAG_FLOAT;
    if (!is_pcm && !wav->has_begun) {
        input->offset = 0;
        wav->compressed = SNDFILE_CODEC.create(input);
        return true;
    }
    input->layout = (struct pcm_layout){
        .channels = (int)little_endian(format + 2, 2),
        .rate = (int)(little_endian(format + 4, 4) & INT32_MAX),
        .width = (int)(little_endian(format + 14, 2) + 7) / 8,
        .is_float = tag == TAG_FLOAT,
    };
    if (is_pcm && pcm_is_valid(&input->layout))
        return true;
    return error_set(error, "not_audio",
                     "has a damaged WAV header (%d Hz, %d channels, %d bits); export it again",
                     input->layout.rate, input->layout.channels, input->layout.width * 8);
}

static enum flow chunk_read(struct wav *wav, struct codec_input *input, struct error *error) {
    uint8_t bytes[CHUNK_HEAD + EXTENDED_FORMAT_SIZE] = {0};
    struct extent got = source_read_at(input->source, input->offset, bytes, sizeof bytes);
    if (got.size < CHUNK_HEAD)
        return flow_starved(got);
    if (bytes[0] < ' ' || bytes[0] > '~') { /* not a chunk's name */
        wav->place = SEEKING_HEADER;
        return FLOW_GOING;
    }
    int64_t size = (int64_t)little_endian(bytes + 4, 4);
    if (!memcmp(bytes, "data", 4) && input->layout.rate) {
        input->offset += CHUNK_HEAD;
        wav->samples_end = size == 0 || size == UINT32_MAX ? INT64_MAX : input->offset + size;
        wav->place = IN_SAMPLES;
        wav->has_begun = true;
        return FLOW_GOING;
    }
    bool is_format = !memcmp(bytes, "fmt ", 4) && size >= FORMAT_SIZE;
    bool is_extended = size >= EXTENDED_FORMAT_SIZE;
    if (is_format && got.size < CHUNK_HEAD + (is_extended ? EXTENDED_FORMAT_SIZE : FORMAT_SIZE))
        return flow_starved(got);
    input->offset += CHUNK_HEAD + size + size % 2;
    if (is_format && !format_read(wav, input, bytes + CHUNK_HEAD, is_extended, error))
        return FLOW_FAILED;
    return FLOW_GOING;
}

static enum flow samples_read(struct wav *wav, struct codec_input *input, struct block *block) {
    uint8_t bytes[2048 + MARK_SIZE];
    struct extent got = source_read_at(input->source, input->offset, bytes, sizeof bytes);
    int64_t declared = wav->samples_end - input->offset;
    if (got.size >= declared)
        got = (struct extent){declared, true};
    bool is_found;
    int64_t span = span_before(is_mark, bytes, got, &is_found);
    input->offset += (int64_t)pcm_decode(&input->layout, bytes, (size_t)span, block);
    if (block->count)
        return FLOW_GOING;
    if (!is_found && !got.is_final)
        return FLOW_WAITING;
    wav->place = SEEKING_HEADER;
    return FLOW_GOING;
}

static enum flow wav_read(void *state, struct codec_input *input, struct block *block,
                          struct error *error) {
    struct wav *wav = state;
    input->is_midway = !wav->compressed && wav->place != SEEKING_HEADER;
    if (wav->compressed)
        return SNDFILE_CODEC.read(wav->compressed, input, block, error);
    if (wav->place == SEEKING_HEADER)
        return header_seek(wav, input);
    if (wav->place == IN_HEADER)
        return chunk_read(wav, input, error);
    return samples_read(wav, input, block);
}

static bool wav_outlasts(void *state, const struct codec_input *input, int64_t seconds) {
    struct wav *wav = state;
    if (wav->compressed)
        return SNDFILE_CODEC.outlasts(wav->compressed, input, seconds);
    int64_t limit =
        input->offset + seconds * input->layout.rate * (int64_t)pcm_stride(&input->layout);
    return wav->samples_end > limit && source_extent(input->source).size > limit;
}

static void *wav_create(struct codec_input *input) {
    input->layout = (struct pcm_layout){0};
    return NEW(struct wav);
}

static void wav_destroy(void *state) {
    struct wav *wav = state;
    if (wav->compressed)
        SNDFILE_CODEC.destroy(wav->compressed);
    free(wav);
}

const struct codec WAV_CODEC = {wav_create, wav_destroy, wav_read, wav_outlasts};
