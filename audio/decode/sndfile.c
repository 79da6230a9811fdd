/* Ogg, Opus, FLAC and the rest, through libsndfile. It seeks to the end as it opens, so these
 * formats wait for their last byte. */
#include <sndfile.h>
#include <stdio.h>

#include "audio/decode/codec.h"
#include "base/memory.h"

struct reader {
    struct source *source;
    int64_t start, position; /* the position counts from the start */
    SNDFILE *file;
    SF_INFO info;
};

static sf_count_t reader_size(void *context) {
    struct reader *reader = context;
    return source_extent(reader->source).size - reader->start;
}

static sf_count_t reader_tell(void *context) {
    return ((struct reader *)context)->position;
}

static sf_count_t reader_seek(sf_count_t offset, int whence, void *context) {
    struct reader *reader = context;
    int64_t base = whence == SEEK_CUR ? reader->position : 0;
    if (whence == SEEK_END)
        base = reader_size(reader);
    if (offset < -base || offset > INT64_MAX / 2 - base)
        return -1;
    reader->position = base + offset;
    return reader->position;
}

static sf_count_t reader_read(void *bytes, sf_count_t size, void *context) {
    struct reader *reader = context;
    struct extent got =
        source_read_at(reader->source, reader->start + reader->position, bytes, (size_t)size);
    reader->position += got.size;
    return got.size;
}

static bool reader_open(struct reader *reader, struct error *error) {
    SF_VIRTUAL_IO calls = {reader_size, reader_seek, reader_read, NULL, reader_tell};
    reader->file = sf_open_virtual(&calls, SFM_READ, &reader->info, reader);
    if (!reader->file)
        return error_set(error, "not_audio",
                         "is damaged, or holds a kind of audio that cannot be read; convert it to "
                         "WAV, MP3, Ogg or FLAC");
    const SF_INFO *info = &reader->info;
    if (info->samplerate < RATE_MIN || info->samplerate > RATE_MAX || info->channels > CHANNELS_MAX)
        return error_set(error, "not_audio",
                         "has %d channels at %d Hz; convert it to 48000 Hz mono", info->channels,
                         info->samplerate);
    return true;
}

static enum flow sndfile_read(void *state, struct codec_input *input, struct block *block,
                              struct error *error) {
    struct reader *reader = state;
    input->is_midway = false;
    if (!source_extent(input->source).is_final) {
        source_want_whole(input->source);
        return FLOW_WAITING;
    }
    if (!reader->file && !reader_open(reader, error))
        return FLOW_FAILED;
    float values[BLOCK_SIZE];
    int channels = reader->info.channels;
    sf_count_t count = sf_readf_float(reader->file, values, BLOCK_SIZE / channels);
    block->rate = reader->info.samplerate;
    for (sf_count_t i = 0; i < count; i++)
        block_append(block, values + i * channels, channels);
    return count > 0 ? FLOW_GOING : FLOW_ENDED;
}

/* The header's word is only taken once a sample has been found there. */
static bool sndfile_outlasts(void *state, const struct codec_input *input, int64_t seconds) {
    (void)input;
    struct reader *reader = state;
    sf_count_t limit = seconds * reader->info.samplerate;
    float values[CHANNELS_MAX];
    return reader->info.frames > limit && reader->info.frames != SF_COUNT_MAX &&
           sf_seek(reader->file, limit, SEEK_SET) == limit &&
           sf_readf_float(reader->file, values, 1) == 1;
}

static void *sndfile_create(struct codec_input *input) {
    struct reader *reader = NEW(struct reader);
    reader->source = input->source;
    reader->start = input->offset;
    return reader;
}

static void sndfile_destroy(void *state) {
    struct reader *reader = state;
    if (reader->file)
        sf_close(reader->file);
    free(reader);
}

const struct codec SNDFILE_CODEC = {sndfile_create, sndfile_destroy, sndfile_read,
                                    sndfile_outlasts};
