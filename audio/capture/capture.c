#include "audio/capture/capture.h"

#include <stdatomic.h>

#include "audio/capture/ring.h"
#include "base/memory.h"
#include "base/net.h"
#include "base/text.h"
#include "base/thread.h"

#define LATENCY MILLISECONDS(10)
/* Each try restarts PortAudio, which takes up to a tenth of a second. */
#define RETRY_STEP SECONDS(1)
#define LONGEST_RETRY SECONDS(3)

struct capture {
    struct devices *devices;
    char *device;
    struct microphone *microphone;
    struct thread *thread;
    struct waker *waker;
    atomic_bool is_stopping;
    atomic_int owners; /* its starter, and each tap */
    nanos retry_delay;
};

/* What a stream's callback uses, which may be long after capture_stop. */
struct tap {
    struct capture *capture;
    struct ring *ring;
};

static void capture_release(struct capture *capture) {
    if (atomic_fetch_sub(&capture->owners, 1) > 1)
        return;
    waker_destroy(capture->waker);
    free(capture->device);
    free(capture);
}

static struct tap *tap_create(struct capture *capture) {
    struct tap *tap = NEW(struct tap);
    *tap = (struct tap){capture, ring_create()};
    capture->owners++;
    return tap;
}

/* A waker never blocks, and a timer in its place would delay the mouth by up to a period. */
static void on_transfer(void *context, const struct transfer *transfer) {
    struct tap *tap = context;
    if (!transfer->in || transfer->rate < RATE_MIN || transfer->rate > RATE_MAX)
        return;
    ring_write(tap->ring, transfer);
    waker_wake(tap->capture->waker);
}

static void on_release(void *context) {
    struct tap *tap = context;
    ring_destroy(tap->ring);
    capture_release(tap->capture);
    free(tap);
}

static void on_news(void *waker) {
    waker_wake(waker);
}

/* It counts as connected only once sound has come. */
static void capture_drain(struct capture *capture, struct ring *ring, const char *device) {
    for (struct live_sound sound = ring_peek(ring); sound.count && !capture->is_stopping;
         sound = ring_peek(ring)) {
        microphone_set_link(capture->microphone, "connected", device);
        microphone_hear(capture->microphone, sound);
        ring_consume(ring, sound.count);
        capture->retry_delay = 0;
    }
}

/* Returns when the stream is beyond hope. */
static void capture_follow(struct capture *capture, struct stream *stream, struct ring *ring) {
    while (!capture->is_stopping) {
        struct stream_state state = stream_inspect(stream, clock_now());
        nanos due = state.deadline;
        if (state.phase == STREAM_RUNNING) {
            capture_drain(capture, ring, state.device);
        } else if (state.phase == STREAM_FAILED) {
            microphone_set_link(capture->microphone, "failed", state.error.message);
            if (!state.is_pending)
                return;
            due = NEVER;
        }
        net_wait(NULL, 0, capture->waker, due);
    }
}

static void capture_run(void *argument) {
    struct capture *capture = argument;
    while (!capture->is_stopping) {
        nanos tried_at = clock_now();
        struct tap *tap = tap_create(capture);
        struct stream_order order = {
            .is_capture = true,
            .device = capture->device,
            .latency = LATENCY,
            .transfer = on_transfer,
            .release = on_release,
            .context = tap,
            .wake = on_news,
            .waiter = capture->waker,
        };
        struct stream *stream = stream_open(capture->devices, &order);
        capture_follow(capture, stream, tap->ring);
        stream_close(stream);
        capture->retry_delay = nanos_min(capture->retry_delay + RETRY_STEP, LONGEST_RETRY);
        nanos retry = tried_at + capture->retry_delay;
        while (!capture->is_stopping && clock_now() < retry)
            net_wait(NULL, 0, capture->waker, retry);
    }
}

struct capture *capture_start(struct devices *devices, const char *device,
                              struct microphone *microphone) {
    struct capture *capture = NEW(struct capture);
    capture->devices = devices;
    capture->device = text_copy(device);
    capture->microphone = microphone;
    capture->waker = waker_create();
    capture->owners = 1;
    capture->thread = thread_start("capture", capture_run, capture);
    return capture;
}

void capture_stop(struct capture *capture) {
    if (!capture)
        return;
    capture->is_stopping = true;
    waker_wake(capture->waker);
    thread_join(capture->thread);
    capture_release(capture);
}
