#include "audio/device/port.h"

#include <portaudio.h>
#include <string.h>

#include "audio/block.h"
#include "base/buffer.h"
#include "base/memory.h"
#include "base/sound_system.h"
#include "base/text.h"

enum { ALSA_PERIODS = 4, SURROUND_CHANNELS = 8, BOUNDLESS_CHANNELS = 32 };

bool ports_start(struct error *error) {
    if (!sound_system_prepare(error))
        return false;
    PaError result = Pa_Initialize();
    sound_system_settle();
    if (result != paNoError)
        sound_system_release();
    return result == paNoError ||
           error_set(error, "no_device", "the sound system would not start (%s); restart it",
                     Pa_GetErrorText(result));
}

void ports_stop(void) {
    Pa_Terminate();
    sound_system_release();
}

static int device_channels(const PaDeviceInfo *info, bool is_capture) {
    return is_capture ? info->maxInputChannels : info->maxOutputChannels;
}

/* Windows lists each device under several interfaces. PortAudio's own choice, MME, cuts names
 * short and is too slow to stop a line in time. */
static PaHostApiIndex preferred_interface(void) {
    PaHostApiIndex wasapi = Pa_HostApiTypeIdToHostApiIndex(paWASAPI);
    return wasapi >= 0 && Pa_GetHostApiInfo(wasapi)->deviceCount ? wasapi : Pa_GetDefaultHostApi();
}

static PaDeviceIndex device_default(bool is_capture) {
    const PaHostApiInfo *info = Pa_GetHostApiInfo(preferred_interface());
    if (!info)
        return paNoDevice;
    return is_capture ? info->defaultInputDevice : info->defaultOutputDevice;
}

static json *devices_describe(bool is_capture) {
    json *list = cJSON_CreateArray();
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        if (device_channels(info, is_capture) < 1 || info->hostApi != preferred_interface())
            continue;
        char name[200];
        text_store(name, sizeof name, info->name);
        json *device = json_append(list, cJSON_CreateObject());
        json_set_text(device, "name", name);
        json_set_bool(device, "default", i == device_default(is_capture));
    }
    return list;
}

json *ports_list(void) {
    json *list = cJSON_CreateObject();
    json_set(list, "microphones", devices_describe(true));
    json_set(list, "speakers", devices_describe(false));
    return list;
}

/* 0 for no match. A whole name beats a part, and then the preferred interface wins. */
static int device_score(const PaDeviceInfo *info, const char *wanted) {
    char *name = text_fold(info->name);
    char *part = text_fold(wanted);
    int score = 0;
    if (strstr(name, part))
        score = 1 + (info->hostApi == preferred_interface()) + 2 * text_equal(name, part);
    free(name);
    free(part);
    return score;
}

/* Lists the candidates in `names`. */
static PaDeviceIndex device_named(const struct stream_order *order, struct buffer *names) {
    PaDeviceIndex best = paNoDevice;
    int best_score = 0;
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        if (device_channels(info, order->is_capture) < 1)
            continue;
        if (info->hostApi == preferred_interface())
            buffer_printf(names, "%s\"%s\"", names->size ? ", " : "", info->name);
        int score = device_score(info, order->device);
        if (score > best_score) {
            best = i;
            best_score = score;
        }
    }
    return best;
}

static PaDeviceIndex device_find(const struct stream_order *order, struct error *error) {
    struct buffer names = {0};
    PaDeviceIndex device = device_named(order, &names);
    if (text_equal_folded(order->device, "default"))
        device = device_default(order->is_capture);
    if (device == paNoDevice && names.size)
        error_set(error, "no_device",
                  "no sound device is named like \"%.100s\"; plug it in, or set device under [%s] "
                  "to part of one of these: %s",
                  order->device, order->is_capture ? "microphone" : "speaker", names.data);
    else if (device == paNoDevice)
        error_set(error, "no_device",
                  "there is no sound device; plug one in, or start the system's sound service");
    buffer_free(&names);
    return device;
}

/* Only the difference of PortAudio's times means anything, and some drivers leave them at 0. */
static nanos port_delay(const struct port *port, const PaStreamCallbackTimeInfo *times) {
    double delay = times->outputBufferDacTime - times->currentTime;
    return times->outputBufferDacTime != 0 && delay >= 0 && delay < 2 ? SECONDS(delay)
                                                                      : port->latency;
}

/* The first buffers are filled before the device runs: their times are wrong by tens of
 * milliseconds, and they often stutter. */
static bool port_is_warming_up(const struct port *port) {
    return samples_to_nanos(port->transferred, port->rate) < 2 * port->latency;
}

static int port_transfer(const void *in, void *out, unsigned long count,
                         const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags,
                         void *context) {
    (void)flags;
    struct port *port = context;
    nanos now = clock_now();
    port->last_callback = now;
    port->transferred += (int64_t)count;
    struct transfer transfer = {in, out, count, port->channels, port->rate, now};
    if (out)
        transfer.at += port_delay(port, times);
    if (out && port_is_warming_up(port))
        memset(out, 0, count * (size_t)port->channels * sizeof(float));
    else
        port->order.transfer(port->order.context, &transfer);
    return paContinue;
}

static bool device_is_alsa(const PaDeviceInfo *info) {
    return Pa_GetHostApiInfo(info->hostApi)->type == paALSA;
}

static PaError port_start(struct port *port, PaDeviceIndex device) {
    bool is_capture = port->order.is_capture;
    PaStreamParameters parameters = {device, port->channels, paFloat32,
                                     nanos_to_seconds(port->order.latency), NULL};
    unsigned long period = paFramesPerBufferUnspecified;
    /* Left to itself it would call back four times as often, for no earlier a mouth. */
    if (is_capture && device_is_alsa(Pa_GetDeviceInfo(device))) {
        period = (unsigned long)(parameters.suggestedLatency * port->rate);
        parameters.suggestedLatency *= ALSA_PERIODS - 1;
    }
    const PaStreamParameters *in = is_capture ? &parameters : NULL;
    const PaStreamParameters *out = is_capture ? NULL : &parameters;
    PaError result =
        Pa_OpenStream(&port->handle, in, out, port->rate, period, paDitherOff, port_transfer, port);
    /* Under WASAPI this stands for every refusal, and only asking tells if the format was why. */
    if (result == paInvalidDevice) {
        PaError objection = Pa_IsFormatSupported(in, out, port->rate);
        return objection == paFormatIsSupported ? result : objection;
    }
    if (result != paNoError)
        return result;
    port->latency = SECONDS(Pa_GetStreamInfo(port->handle)->outputLatency);
    port->opened_at = clock_now();
    result = Pa_StartStream(port->handle);
    if (result != paNoError)
        Pa_CloseStream(port->handle);
    return result;
}

/* ALSA's way to a sound server offers any number of channels, and fills them with copies or
 * silence. A card has its address in its name. */
static int microphone_channels(const PaDeviceInfo *info, int most) {
    bool is_server =
        device_is_alsa(info) && most >= BOUNDLESS_CHANNELS && !strstr(info->name, "hw:");
    return is_server ? SURROUND_CHANNELS : most;
}

/* WASAPI shares a device only with as many channels as Windows mixes for it. It does not tell that
 * number, which is eight for a surround headset, and may be two for an array of four microphones.
 */
static PaError port_negotiate(struct port *port, PaDeviceIndex device) {
    const PaDeviceInfo *info = Pa_GetDeviceInfo(device);
    int most = device_channels(info, port->order.is_capture);
    most = most < CHANNELS_MAX ? most : CHANNELS_MAX;
    int stereo = most < 2 ? most : 2;
    port->channels = port->order.is_capture ? microphone_channels(info, most) : stereo;
    port->rate = (int)info->defaultSampleRate;
    PaError result = port_start(port, device);
    for (int channels = most; channels > 0 && result == paInvalidChannelCount; channels--) {
        port->channels = channels;
        result = port_start(port, device);
    }
    return result;
}

/* The same device under MME, which converts any format, and knows it by the start of its name. */
static PaDeviceIndex device_twin(const PaDeviceInfo *original, bool is_capture) {
    for (PaDeviceIndex i = 0; i < Pa_GetDeviceCount(); i++) {
        const PaDeviceInfo *info = Pa_GetDeviceInfo(i);
        if (Pa_GetHostApiInfo(info->hostApi)->type == paMME && info->hostApi != original->hostApi &&
            device_channels(info, is_capture) > 0 && text_starts_with(original->name, info->name))
            return i;
    }
    return paNoDevice;
}

static bool windows_denied_access(void) {
    const uint32_t access_denied = 0x80070005;
    const PaHostErrorInfo *cause = Pa_GetLastHostErrorInfo();
    return cause->hostApiType == paWASAPI && (uint32_t)cause->errorCode == access_denied;
}

bool port_open(struct port *port, struct error *error) {
    PaDeviceIndex device = device_find(&port->order, error);
    if (device == paNoDevice)
        return false;
    const PaDeviceInfo *info = Pa_GetDeviceInfo(device);
    text_store(port->device, sizeof port->device, info->name);
    PaError result = port_negotiate(port, device);
    PaDeviceIndex twin = device_twin(info, port->order.is_capture);
    if (twin != paNoDevice && (result == paInvalidChannelCount || result == paInvalidSampleRate)) {
        text_store(port->device, sizeof port->device, Pa_GetDeviceInfo(twin)->name);
        result = port_negotiate(port, twin);
    }
    if (result == paNoError)
        return true;
    port->handle = NULL;
    if (port->order.is_capture && windows_denied_access())
        return error_set(error, "no_device",
                         "Windows withholds the microphone \"%s\"; turn on \"Let desktop apps "
                         "access your microphone\" in its privacy settings",
                         port->device);
    return error_set(error, "no_device",
                     "the sound device \"%s\" would not open (%s); close any program that has it "
                     "to itself, or choose another device",
                     port->device, Pa_GetErrorText(result));
}

void port_close(struct port *port) {
    Pa_StopStream(port->handle);
    Pa_CloseStream(port->handle);
    port->handle = NULL;
}
