#include "audio/play/speaker.h"

#include <string.h>

#include "audio/speech.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"

/* Opening takes a tenth of a second, and an open device wakes a hundred times a second. */
#define IDLE_LIMIT SECONDS(5)
/* While a lost microphone waits for the devices to be listed afresh. */
#define BRIEF_IDLE_LIMIT MILLISECONDS(200)
#define IDLE_DETAIL "opens when a line is played"
#define OFF_DETAIL "turned off under [speaker], so lines are mimed"

static const struct option OPTIONS[] = {
    {"device", OPTION_TEXT, "\"default\"", .is_live = true},
    {"latency_ms", OPTION_INTEGER, "30", 5, 500, .is_live = true},
    {0},
};
const struct section SPEAKER_SECTION = {"speaker", OPTIONS, .is_always_on = true};

struct speaker {
    struct devices *devices;
    void (*wake)(void *waiter);
    void *waiter;
    json *table;
    bool is_outdated;
    struct stream *stream;
    struct mixer *mixer; /* belongs to the stream */
    nanos idle_since;    /* NEVER while it is needed */
    struct mutex *mutex; /* for other threads to read the rest */
    const char *link;
    char detail[1100];
};

static void speaker_set_status(struct speaker *speaker, const char *link, const char *detail) {
    mutex_lock(speaker->mutex);
    speaker->link = link;
    text_store(speaker->detail, sizeof speaker->detail, detail);
    mutex_unlock(speaker->mutex);
}

json *speaker_status(struct speaker *speaker) {
    json *status = cJSON_CreateObject();
    mutex_lock(speaker->mutex);
    json_set_text(status, "link", speaker->link);
    json_set_text(status, "detail", speaker->detail);
    mutex_unlock(speaker->mutex);
    return status;
}

struct speaker *speaker_create(struct devices *devices, void (*wake)(void *waiter), void *waiter) {
    struct speaker *speaker = NEW(struct speaker);
    *speaker = (struct speaker){devices, wake, waiter, .mutex = mutex_create()};
    speaker_set_status(speaker, "idle", IDLE_DETAIL);
    return speaker;
}

void speaker_destroy(struct speaker *speaker) {
    speaker_close(speaker);
    json_free(speaker->table);
    mutex_destroy(speaker->mutex);
    free(speaker);
}

void speaker_configure(struct speaker *speaker, const json *table) {
    if (table && json_equal(table, speaker->table))
        return;
    json_free(speaker->table);
    speaker->table = table ? json_copy(table) : NULL;
    speaker->is_outdated = true;
    speaker_set_status(speaker, "idle", table ? IDLE_DETAIL : OFF_DETAIL);
}

/* The front left and right come first in every surround layout. */
static void sample_spread(struct sample sample, float *out, int channels) {
    if (channels == 1) {
        *out = (sample.left + sample.right) / 2;
        return;
    }
    memset(out, 0, (size_t)channels * sizeof *out);
    out[0] = sample.left;
    out[1] = sample.right;
}

static void speaker_transfer(void *mixer, const struct transfer *transfer) {
    if (transfer->channels == 2) {
        mixer_render(mixer, (struct sample *)transfer->out, transfer->count, transfer->rate,
                     transfer->at);
        return;
    }
    struct sample stereo[BLOCK_SIZE];
    for (size_t done = 0; done < transfer->count; done += BLOCK_SIZE) {
        size_t count = transfer->count - done < BLOCK_SIZE ? transfer->count - done : BLOCK_SIZE;
        mixer_render(mixer, stereo, count, transfer->rate,
                     transfer->at + samples_to_nanos((int64_t)done, transfer->rate));
        for (size_t i = 0; i < count; i++)
            sample_spread(stereo[i], transfer->out + (done + i) * (size_t)transfer->channels,
                          transfer->channels);
    }
}

static void speaker_release(void *mixer) {
    mixer_destroy(mixer);
}

static void speaker_open(struct speaker *speaker) {
    speaker->mixer = mixer_create();
    speaker->is_outdated = false;
    struct stream_order order = {
        .device = json_text(speaker->table, "device"),
        .latency = MILLISECONDS(json_number(speaker->table, "latency_ms", 0)),
        .transfer = speaker_transfer,
        .release = speaker_release,
        .context = speaker->mixer,
        .wake = speaker->wake,
        .waiter = speaker->waiter,
    };
    speaker->stream = stream_open(speaker->devices, &order);
}

void speaker_close(struct speaker *speaker) {
    if (speaker->stream)
        stream_close(speaker->stream);
    speaker->stream = NULL;
    speaker->mixer = NULL;
    if (text_equal(speaker->link, "connected"))
        speaker_set_status(speaker, "idle", IDLE_DETAIL);
}

static void speaker_note_failure(struct speaker *speaker, const struct error *error) {
    char *detail = text_format("%s. Lines are mimed until then", error->message);
    if (!text_equal(detail, speaker->detail))
        log_warning("speaker: %s", detail);
    speaker_set_status(speaker, "failed", detail);
    free(detail);
}

static void speaker_note_success(struct speaker *speaker, const char *device) {
    if (text_equal(speaker->link, "connected"))
        return;
    if (text_equal(speaker->link, "failed"))
        log_info("speaker: playing on \"%s\" again", device);
    speaker_set_status(speaker, "connected", device);
}

static struct speaker_state speaker_inspect(struct speaker *speaker, nanos now) {
    struct stream_state stream = stream_inspect(speaker->stream, now);
    if (stream.phase == STREAM_OPENING)
        return (struct speaker_state){SPEAKER_OPENING, stream.deadline};
    if (stream.phase == STREAM_FAILED) {
        speaker_note_failure(speaker, &stream.error);
        return (struct speaker_state){SPEAKER_FAILED, NEVER};
    }
    if (!speaker->is_outdated)
        speaker_note_success(speaker, stream.device);
    return (struct speaker_state){SPEAKER_OPEN, stream.deadline, speaker->mixer, stream.rate,
                                  speaker->is_outdated};
}

struct speaker_state speaker_advance(struct speaker *speaker, nanos now, bool is_needed) {
    speaker->idle_since = is_needed ? NEVER : nanos_min(speaker->idle_since, now);
    if (is_needed && !speaker->table)
        return (struct speaker_state){SPEAKER_FAILED, NEVER};
    if (is_needed && !speaker->stream)
        speaker_open(speaker);
    bool is_in_the_way = speaker->stream && stream_is_in_the_way(speaker->stream);
    nanos idle_limit = is_in_the_way ? BRIEF_IDLE_LIMIT : IDLE_LIMIT;
    if (!is_needed && now - speaker->idle_since >= idle_limit)
        speaker_close(speaker);
    if (!speaker->stream)
        return (struct speaker_state){SPEAKER_CLOSED, NEVER};
    struct speaker_state state = speaker_inspect(speaker, now);
    if (!is_needed)
        state.due = nanos_min(state.due, speaker->idle_since + idle_limit);
    return state;
}
