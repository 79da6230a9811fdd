#include "audio/capture/ring.h"

#include <stdatomic.h>
#include <string.h>

#include "base/memory.h"

/* A third of a second at 48 kHz, or less with more than eight channels. */
enum { MOST_INSTANTS = 16384, MOST_VALUES = MOST_INSTANTS * 8 };

struct ring {
    int channels, rate; /* set before the first samples are published */
    size_t capacity;
    _Atomic uint64_t written, read;
    float values[MOST_VALUES];
};

struct ring *ring_create(void) {
    return NEW(struct ring);
}

void ring_destroy(struct ring *ring) {
    free(ring);
}

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

void ring_write(struct ring *ring, const struct transfer *transfer) {
    size_t channels = (size_t)transfer->channels;
    if (!ring->capacity) {
        ring->channels = transfer->channels;
        ring->rate = transfer->rate;
        ring->capacity = smaller(MOST_VALUES / channels, MOST_INSTANTS);
    }
    uint64_t written = ring->written;
    size_t count = smaller(transfer->count, ring->capacity - (size_t)(written - ring->read));
    size_t at = (size_t)(written % ring->capacity);
    size_t first = smaller(count, ring->capacity - at);
    memcpy(ring->values + at * channels, transfer->in, first * channels * sizeof(float));
    memcpy(ring->values, transfer->in + first * channels,
           (count - first) * channels * sizeof(float));
    ring->written = written + count;
}

struct live_sound ring_peek(struct ring *ring) {
    size_t count = (size_t)(ring->written - ring->read);
    if (!count)
        return (struct live_sound){0};
    size_t at = (size_t)(ring->read % ring->capacity);
    return (struct live_sound){ring->values + at * (size_t)ring->channels,
                               smaller(count, ring->capacity - at), ring->channels, ring->rate};
}

void ring_consume(struct ring *ring, size_t count) {
    ring->read += count;
}
