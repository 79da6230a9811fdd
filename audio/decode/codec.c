/* Tells formats apart by their bytes, as a file's name often lies. */
#include "audio/decode/codec.h"

#include <string.h>

#include "base/memory.h"

enum { MAGIC_SIZE = 12, MP3_HEAD = 4, MP3_JUNK_LIMIT = 2048, MP3_CHAIN = 3 };

static const struct signature {
    size_t offset;
    const char *magic;
    const struct codec *codec;
    const char *unsupported; /* what to call it, when there is no codec */
} SIGNATURES[] = {
    {0, "RIFX", &SNDFILE_CODEC},
    {8, "WAVE", &WAV_CODEC},
    {0, "OggS", &SNDFILE_CODEC},
    {0, "fLaC", &SNDFILE_CODEC},
    {0, "FORM", &SNDFILE_CODEC},
    {0, ".snd", &SNDFILE_CODEC},
    {0, "caff", &SNDFILE_CODEC},
    {0, "riff", &SNDFILE_CODEC},
    {0, "NIST", &SNDFILE_CODEC},
    {4, "ftyp", NULL, "MP4 or M4A"},
    {0, "\x1A\x45\xDF\xA3", NULL, "WebM or Matroska"},
    {0, "\x30\x26\xB2\x75", NULL, "WMA"},
};

static const struct signature *signature_find(const uint8_t *bytes) {
    for (size_t i = 0; i < COUNT_OF(SIGNATURES); i++)
        if (!memcmp(bytes + SIGNATURES[i].offset, SIGNATURES[i].magic, 4))
            return &SIGNATURES[i];
    return NULL;
}

/* The size of the ID3 tag or the zeros that come before the audio. */
static int64_t padding_size(const uint8_t *bytes, int64_t size) {
    int64_t padding = 0;
    if (!memcmp(bytes, "ID3", 3)) {
        for (int i = 6; i < 10; i++)
            padding = padding << 7 | (bytes[i] & 0x7F);
        return 10 + padding;
    }
    while (padding < size && !bytes[padding])
        padding++;
    return padding;
}

/* 0 unless this is the head of a layer III frame. */
static int mp3_frame_size(const uint8_t *head) {
    static const int KILOBITS[2][16] = {
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160},
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},
    };
    static const int RATES[4][4] = {
        {11025, 12000, 8000}, {0}, {22050, 24000, 16000}, {44100, 48000, 32000}};
    int version = head[1] >> 3 & 3;
    bool is_mpeg1 = version == 3;
    int rate = RATES[version][head[2] >> 2 & 3];
    int kilobits = KILOBITS[is_mpeg1][head[2] >> 4];
    if (head[0] != 0xFF || (head[1] & 0xE6) != 0xE2 || !rate || !kilobits)
        return 0;
    return (is_mpeg1 ? 144000 : 72000) * kilobits / rate + (head[2] >> 1 & 1);
}

/* One frame's head turns up by chance in any data, but not several that lead to each other. */
static bool is_mp3_at(const uint8_t *bytes, struct extent got, int64_t offset) {
    for (int i = 0; i < MP3_CHAIN; i++) {
        if (offset + MP3_HEAD > got.size)
            return i > 1 && got.is_final && offset == got.size;
        int size = mp3_frame_size(bytes + offset);
        if (!size)
            return false;
        offset += size;
    }
    return true;
}

static bool mp3_find(struct codec_input *input, const uint8_t *bytes, struct extent got) {
    for (int64_t junk = 0; junk < MP3_JUNK_LIMIT; junk++) {
        if (is_mp3_at(bytes, got, junk)) {
            input->offset += junk;
            return true;
        }
    }
    return false;
}

/* An encoder that knew the whole length says so in a first frame that holds no sound. */
static bool mp3_has_summary(const uint8_t *bytes, size_t size) {
    static const size_t PLACES[] = {13, 21, 36};
    for (size_t i = 0; i < COUNT_OF(PLACES) && PLACES[i] + 4 <= size; i++)
        if (!memcmp(bytes + PLACES[i], "Xing", 4) || !memcmp(bytes + PLACES[i], "Info", 4))
            return mp3_frame_size(bytes) != 0;
    return false;
}

bool codec_sees_start(const uint8_t *bytes, size_t size, bool is_raw) {
    if (size < MAGIC_SIZE)
        return false;
    const struct signature *signature = signature_find(bytes);
    if (is_raw)
        return signature && signature->codec;
    return signature || !memcmp(bytes, "ID3", 3) || mp3_has_summary(bytes, size);
}

static enum flow refuse(const struct signature *signature, struct error *error) {
    if (signature)
        error_set(error, "not_audio",
                  "is %s, which is not audio that the bridge can read; convert it to WAV, MP3, Ogg "
                  "or FLAC",
                  signature->unsupported);
    else
        error_set(error, "not_audio",
                  "is not audio in WAV, MP3, Ogg, Opus or FLAC form; if it is headerless PCM, give "
                  "its format, such as s16le:24000:1");
    return FLOW_FAILED;
}

enum flow codec_choose(struct codec_input *input, const struct codec **codec, struct error *error) {
    uint8_t bytes[8192] = {0};
    struct extent got = source_read_at(input->source, input->offset, bytes, sizeof bytes);
    if (got.size < MAGIC_SIZE && !got.is_final)
        return FLOW_WAITING;
    const struct signature *signature = signature_find(bytes);
    if (signature && signature->codec) {
        *codec = signature->codec;
    } else if (input->layout.rate) {
        *codec = &RAW_CODEC;
    } else if (signature) {
        return refuse(signature, error);
    } else if (padding_size(bytes, got.size)) {
        input->offset += padding_size(bytes, got.size);
    } else if (mp3_find(input, bytes, got)) {
        *codec = &MP3_CODEC;
    } else {
        return got.is_final || got.size == sizeof bytes ? refuse(NULL, error) : FLOW_WAITING;
    }
    return FLOW_GOING;
}
