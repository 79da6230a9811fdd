#include "avatar/transcript.h"

#include <stdbool.h>
#include <string.h>

#include "avatar/curve.h"
#include "base/memory.h"

enum { MOST_BEATS = 3 };

/* So that a time rounded to the nanosecond does not fall just short of its beat. */
#define ROUNDING 1e-6

static bool is_continuation(char byte) {
    return ((unsigned char)byte & 0xC0) == 0x80;
}

static bool is_space(char byte) {
    return byte == ' ' || byte == '\t' || byte == '\n' || byte == '\r';
}

/* U+3000 to U+9FFF are Chinese and Japanese, and U+0E00 to U+0EFF Thai and Lao. */
static bool starts_unspaced(const char *character) {
    const unsigned char *bytes = (const unsigned char *)character;
    return (bytes[0] >= 0xE3 && bytes[0] <= 0xE9) ||
           (bytes[0] == 0xE0 && bytes[1] >= 0xB8 && bytes[1] <= 0xBB);
}

/* Kana are in U+3000 to U+3FFF, and Han and Hangul in U+4000 to U+DFFF. */
static int character_beats(const char *character) {
    unsigned char first = (unsigned char)*character;
    if (first == 0xE3)
        return 2;
    return first >= 0xE4 && first <= 0xED ? MOST_BEATS : 1;
}

static void transcript_measure(struct transcript *transcript, size_t at) {
    while (at < transcript->size) {
        for (int i = character_beats(transcript->text + at); i > 1; i--)
            transcript->bytes[++transcript->beats] = (uint32_t)at;
        do
            at++;
        while (is_continuation(transcript->text[at]));
        transcript->bytes[++transcript->beats] = (uint32_t)at;
    }
}

/* Gives it arrays of its own. */
static void transcript_move(struct transcript *transcript, size_t room) {
    char *text = memory_zeroed(transcript->size + room + 1, 1);
    uint32_t *bytes = memory_zeroed(transcript->beats + room + 1, sizeof *bytes);
    if (transcript->size) {
        memcpy(text, transcript->text, transcript->size);
        memcpy(bytes, transcript->bytes, (transcript->beats + 1) * sizeof *bytes);
    }
    transcript->text = text;
    transcript->bytes = bytes;
    transcript->room = room;
}

struct transcript *transcript_create(struct transcript *start, const char *more) {
    struct transcript *transcript = NEW(struct transcript);
    if (start)
        *transcript = (struct transcript){.text = start->text,
                                          .size = start->size,
                                          .beats = start->beats,
                                          .bytes = start->bytes,
                                          .room = start->room};
    atomic_init(&transcript->references, 1);
    size_t at = transcript->size;
    size_t size = strlen(more);
    if (start && start->room >= MOST_BEATS * size)
        transcript->owner = transcript_retain(start->owner ? start->owner : start);
    else
        transcript_move(transcript, MOST_BEATS * (at + size));
    memcpy(transcript->text + at, more, size + 1);
    transcript->size += size;
    transcript->room -= MOST_BEATS * size;
    transcript_measure(transcript, at);
    return transcript;
}

struct transcript *transcript_retain(struct transcript *transcript) {
    if (transcript)
        atomic_fetch_add(&transcript->references, 1);
    return transcript;
}

void transcript_release(struct transcript *transcript) {
    while (transcript && atomic_fetch_sub(&transcript->references, 1) == 1) {
        struct transcript *owner = transcript->owner;
        if (!owner) {
            free(transcript->text);
            free(transcript->bytes);
        }
        free(transcript);
        transcript = owner;
    }
}

size_t transcript_bytes(const struct transcript *transcript, double beats) {
    return transcript->bytes[(size_t)curve_clamp(beats + ROUNDING, 0, (double)transcript->beats)];
}

static bool can_cut(const char *at) {
    return !*at || ((is_space(*at) || starts_unspaced(at)) && !is_space(at[-1]));
}

size_t transcript_cut(const struct transcript *transcript, double beats) {
    size_t cut = transcript_bytes(transcript, beats);
    while (cut > 0 && !can_cut(transcript->text + cut))
        cut--;
    return cut;
}

size_t transcript_beats(const struct transcript *transcript, size_t bytes) {
    size_t low = 0, high = transcript->beats;
    while (low < high) {
        size_t middle = low + (high - low) / 2;
        if (transcript->bytes[middle] < bytes)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}
