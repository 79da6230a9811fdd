#include "adapters/obs/meter.h"

#include <math.h>
#include <stdatomic.h>

#include "adapters/backoff.h"
#include "adapters/obs/client.h"
#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"

#define METER_SPAN MILLISECONDS(50)
#define STALL_LIMIT SECONDS(1)
/* A machine that has gone closes nothing. */
#define SILENCE_LIMIT SECONDS(5)
#define LONGEST_RETRY SECONDS(2)

enum { GENERAL_EVENTS = 1, METER_EVENTS = 1 << 16 };

struct obs_meter {
    json *table;
    char *input;
    struct obs_meter_listener listener;
    struct thread *thread;
    struct waker *waker;
    atomic_bool is_stopping;
    nanos last_heard;
};

static bool meter_is_stopping(void *context) {
    struct obs_meter *meter = context;
    return meter->is_stopping;
}

static void meter_set_link(struct obs_meter *meter, const char *link, const char *detail) {
    meter->listener.on_link(meter->listener.context, link, detail);
}

/* Each channel is [RMS, peak, peak before the fader]. */
static void meter_take(struct obs_meter *meter, const json *channels) {
    double rms = 0;
    JSON_EACH (channel, channels)
        if (cJSON_IsNumber(json_first(channel)))
            rms = fmax(rms, fmin(json_first(channel)->valuedouble, 1));
    char *detail = text_format("\"%.200s\" in OBS", meter->input);
    meter_set_link(meter, "connected", detail);
    free(detail);
    meter->listener.on_level(meter->listener.context, rms, METER_SPAN);
}

static void meter_miss(struct obs_meter *meter, const json *inputs) {
    struct buffer names = {0};
    JSON_EACH (input, inputs)
        if (json_text(input, "inputName"))
            buffer_printf(&names, "%s\"%s\"", names.size ? ", " : "",
                          json_text(input, "inputName"));
    struct error error;
    error_set(&error, "obs_missing",
              "OBS has no active audio source \"%.200s\"; show it in the current scene, or set "
              "obs_input under [microphone] to a name in OBS's Audio Mixer%s%s",
              meter->input, names.size ? ": " : "", names.size ? names.data : "");
    meter_set_link(meter, "failed", error.message);
    buffer_free(&names);
}

static void meter_on_event(void *context, const char *type, const json *data) {
    struct obs_meter *meter = context;
    if (!text_equal(type, "InputVolumeMeters"))
        return;
    meter->last_heard = clock_now();
    JSON_EACH (input, json_get(data, "inputs")) {
        if (text_equal(json_text(input, "inputName"), meter->input)) {
            meter_take(meter, json_get(input, "inputLevelsMul"));
            return;
        }
    }
    meter_miss(meter, json_get(data, "inputs"));
}

static void meter_serve(struct obs_meter *meter, struct obs *obs, struct error *error) {
    meter->last_heard = clock_now();
    while (!meter->is_stopping && obs_listen(obs, error)) {
        nanos silence = clock_now() - meter->last_heard;
        if (silence >= STALL_LIMIT) {
            error_set(error, "obs_unreachable",
                      "OBS has stopped sending levels; check that it has not frozen");
            meter_set_link(meter, "connecting", error->message);
        }
        if (silence >= SILENCE_LIMIT)
            return;
        obs_wait(obs, meter->last_heard + (silence < STALL_LIMIT ? STALL_LIMIT : SILENCE_LIMIT));
    }
}

static void meter_run(void *argument) {
    struct obs_meter *meter = argument;
    struct cancel cancel = {meter->waker, meter_is_stopping, meter};
    struct obs_listener listener = {GENERAL_EVENTS | METER_EVENTS, meter, meter_on_event};
    for (unsigned failures = 1; !meter->is_stopping; failures++) {
        struct error error = {0};
        struct obs *obs = obs_connect(meter->table, cancel, listener, &error);
        if (obs) {
            meter_serve(meter, obs, &error);
            obs_close(obs);
            failures = 0;
        }
        if (meter->is_stopping)
            return;
        meter_set_link(meter, text_equal(error.code, "obs_password") ? "denied" : "connecting",
                       error.message);
        nanos delay = backoff_delay(json_text(meter->table, "host"), failures);
        nanos retry = clock_now() + nanos_min(delay, LONGEST_RETRY);
        while (!meter->is_stopping && clock_now() < retry)
            net_wait(NULL, 0, meter->waker, retry);
    }
}

struct obs_meter *obs_meter_start(const json *table, const char *input,
                                  struct obs_meter_listener listener) {
    struct obs_meter *meter = NEW(struct obs_meter);
    meter->table = json_copy(table);
    meter->input = text_copy(input);
    meter->listener = listener;
    meter->waker = waker_create();
    meter->thread = thread_start("obs meter", meter_run, meter);
    return meter;
}

void obs_meter_stop(struct obs_meter *meter) {
    if (!meter)
        return;
    meter->is_stopping = true;
    waker_wake(meter->waker);
    thread_join(meter->thread);
    waker_destroy(meter->waker);
    json_free(meter->table);
    free(meter->input);
    free(meter);
}
