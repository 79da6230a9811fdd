/* Against a pretend PortAudio that is as strict as Windows' shared mode, which wine is not. */
#include <portaudio.h>
#include <string.h>

#include "audio/device/port.h"
#include "base/memory.h"
#include "tests/unit/unit.h"

enum { MME, WASAPI, ALSA };

static const PaHostApiInfo INTERFACES[] = {
    [MME] = {.type = paMME, .deviceCount = 3},
    [WASAPI] = {.type = paWASAPI,
                .deviceCount = 2,
                .defaultInputDevice = 4,
                .defaultOutputDevice = 3},
    [ALSA] = {.type = paALSA, .deviceCount = 2},
};
static const PaDeviceInfo DEVICES[] = {
    {2, "Speakers (Other)", MME, 0, 2, .defaultSampleRate = 44100},
    {2, "Headset (Wireless 7.1 Surround ", MME, 2, 0, .defaultSampleRate = 44100},
    {2, "Headset (Wireless 7.1 Surround ", MME, 0, 2, .defaultSampleRate = 44100},
    {2, "Headset (Wireless 7.1 Surround Sound)", WASAPI, 0, 8, .defaultSampleRate = 48000},
    {2, "Headset (Wireless 7.1 Surround Sound)", WASAPI, 4, 0, .defaultSampleRate = 48000},
    {2, "pulse", ALSA, 32, 32, .defaultSampleRate = 44100},
    {2, "Desk: USB Audio (hw:1,0)", ALSA, 32, 32, .defaultSampleRate = 48000},
};

/* What WASAPI takes, and what was opened. */
static struct {
    int channels, rate;
    bool is_busy;
    PaDeviceIndex opened;
} shared;

PaDeviceIndex Pa_GetDeviceCount(void) {
    return COUNT_OF(DEVICES);
}

const PaDeviceInfo *Pa_GetDeviceInfo(PaDeviceIndex device) {
    return &DEVICES[device];
}

const PaHostApiInfo *Pa_GetHostApiInfo(PaHostApiIndex hostApi) {
    return &INTERFACES[hostApi];
}

PaHostApiIndex Pa_HostApiTypeIdToHostApiIndex(PaHostApiTypeId type) {
    return type == paWASAPI ? WASAPI : MME;
}

PaError Pa_IsFormatSupported(const PaStreamParameters *inputParameters,
                             const PaStreamParameters *outputParameters, double sampleRate) {
    const PaStreamParameters *asked = inputParameters ? inputParameters : outputParameters;
    if ((int)sampleRate != shared.rate)
        return paInvalidSampleRate;
    return asked->channelCount == shared.channels ? paFormatIsSupported : paInvalidChannelCount;
}

PaError Pa_OpenStream(PaStream **stream, const PaStreamParameters *inputParameters,
                      const PaStreamParameters *outputParameters, double sampleRate,
                      unsigned long framesPerBuffer, PaStreamFlags streamFlags,
                      PaStreamCallback *streamCallback, void *userData) {
    (void)framesPerBuffer, (void)streamFlags, (void)streamCallback;
    const PaStreamParameters *asked = inputParameters ? inputParameters : outputParameters;
    if (DEVICES[asked->device].hostApi == WASAPI &&
        (shared.is_busy || Pa_IsFormatSupported(inputParameters, outputParameters, sampleRate)))
        return paInvalidDevice;
    shared.opened = asked->device;
    *stream = userData;
    return paNoError;
}

const PaStreamInfo *Pa_GetStreamInfo(PaStream *stream) {
    (void)stream;
    static const PaStreamInfo INFO = {.outputLatency = 0.03};
    return &INFO;
}

PaError Pa_StartStream(PaStream *stream) {
    (void)stream;
    return paNoError;
}

TEST(a_device_opens_in_the_format_that_windows_mixes_or_else_through_mme) {
    const struct {
        bool is_capture;
        int mixed_channels, mixed_rate;
        int device, channels, rate;
    } cases[] = {
        {false, 2, 48000, 3, 2, 48000},  {false, 8, 48000, 3, 8, 48000},
        {false, 6, 48000, 3, 6, 48000},  {true, 4, 48000, 4, 4, 48000},
        {true, 2, 48000, 4, 2, 48000},   {true, 1, 48000, 4, 1, 48000},
        {false, 12, 48000, 2, 2, 44100}, {true, 4, 16000, 1, 2, 44100},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        shared.channels = cases[i].mixed_channels;
        shared.rate = cases[i].mixed_rate;
        struct port port = {.order = {.is_capture = cases[i].is_capture, .device = "default"}};
        assert_true(port_open(&port, NULL));
        assert_int_equal(shared.opened, cases[i].device);
        assert_int_equal(port.channels, cases[i].channels);
        assert_int_equal(port.rate, cases[i].rate);
    }
}

TEST(a_device_that_another_program_holds_is_named) {
    shared.is_busy = true;
    shared.channels = 8;
    shared.rate = 48000;
    struct port port = {.order = {.device = "headset"}};
    struct error error;
    assert_false(port_open(&port, &error));
    assert_non_null(strstr(error.message, "Surround Sound)\" would not open"));
}

TEST(a_card_is_heard_on_every_channel_and_a_sound_server_on_eight) {
    struct port card = {.order = {.is_capture = true, .device = "desk"}};
    struct port server = {.order = {.is_capture = true, .device = "pulse"}};
    assert_true(port_open(&card, NULL) && port_open(&server, NULL));
    assert_int_equal(card.channels, 32);
    assert_int_equal(server.channels, 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_opens_in_the_format_that_windows_mixes_or_else_through_mme),
        cmocka_unit_test(a_device_that_another_program_holds_is_named),
        cmocka_unit_test(a_card_is_heard_on_every_channel_and_a_sound_server_on_eight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
