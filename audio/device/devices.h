/* The one thread that owns PortAudio. Any of its calls can block for as long as a sound server is
 * frozen, so callers only leave requests here and look at the outcome; nothing waits.
 *
 * PortAudio runs only while a stream is open. It lists devices as it starts, so a stream that
 * is opened when there is no other sees the devices of that moment. So that neither
 * direction hides new devices from the other, a microphone is closed and opened again around a
 * speaker that would not open, and a speaker is asked to close when a microphone would not.
 * Both happen when an inspection finds that the system has a new default device. */
#pragma once

#include <stddef.h>

#include "base/clock.h"
#include "base/json.h"

/* One callback's worth of interleaved samples. */
struct transfer {
    const float *in; /* of a capture stream */
    float *out;      /* of a playing one, to be filled */
    size_t count;    /* for each channel */
    int channels;    /* 2 for a speaker, unless it takes only another number */
    int rate;
    nanos at; /* when the first is heard; for capture, when it was handed over */
};

struct stream_order {
    bool is_capture;
    const char *device; /* "default" or part of a name; copied */
    nanos latency;
    /* The audio callback: it may not lock, allocate, log or do I/O. */
    void (*transfer)(void *context, const struct transfer *transfer);
    /* Ends `context` once no callback can come, which may be long after stream_close. */
    void (*release)(void *context);
    void *context;
    /* Says that opening has succeeded or failed, never after stream_close. It may not call back
     * in. */
    void (*wake)(void *waiter);
    void *waiter;
};

struct stream_state {
    enum { STREAM_OPENING, STREAM_RUNNING, STREAM_FAILED } phase;
    nanos deadline; /* when to look again, as it fails then unless it has made progress */
    int rate;
    char device[200];
    struct error error; /* `no_device` */
    bool is_pending;    /* it failed by taking too long to open, and wakes its waiter if it does */
};

struct devices;
struct stream;

/* At most one in a process. */
struct devices *devices_create(void);
/* After its streams are closed. A thread that is still stuck at `deadline` is left behind. */
void devices_destroy(struct devices *devices, nanos deadline);

/* {"microphones", "speakers"}, each a list of {"name", "default"}. Waits up to three seconds, for
 * one caller at a time. Fails with `no_device`. */
json *devices_list(struct devices *devices, struct error *error);
/* From now on devices_list does not wait. For the exit. */
void devices_call_off_lists(struct devices *devices);

struct stream *stream_open(struct devices *devices, const struct stream_order *order);
/* A stream has also failed if it takes too long to open, or if its callbacks stop or race.
 * For one thread at a time. */
struct stream_state stream_inspect(struct stream *stream, nanos now);
/* Whether it should close as soon as it is idle. Its waiter is woken when that becomes so. */
bool stream_is_in_the_way(struct stream *stream);
void stream_close(struct stream *stream);
