#include "adapters/vtube_studio/rig.h"

#include <math.h>
#include <string.h>

#include "avatar/curve.h"
#include "base/memory.h"
#include "base/text.h"

enum { DECIMALS = 4, STEPS_PER_UNIT = 10000 };

/* Where a signal goes unless the settings say otherwise. Models differ in which of a signal's
 * inputs they read, so all are sent. */
static const struct usual_input {
    const char *name;
    enum vts_signal signal;
    struct vts_response response;
} USUAL_INPUTS[] = {
    {"MouthOpen", SIGNAL_MOUTH, {0, 0.47}},
    {"VoiceVolumePlusMouthOpen", SIGNAL_MOUTH, {0, 0.47}},
    {"VoiceVolume", SIGNAL_MOUTH, {0, 1}},
    {"MouthSmile", SIGNAL_MOUTH_FORM, {0.5, 0.5}},
    {"VoiceFrequencyPlusMouthSmile", SIGNAL_MOUTH_FORM, {0.5, 0.5}},
    {"VoiceFrequency", SIGNAL_MOUTH_FORM, {0.5, 0.5}},
    {"VoiceSilence", SIGNAL_SILENCE, {0, 1}},
    {"VoiceA", SIGNAL_A, {0, 1}},
    {"VoiceI", SIGNAL_I, {0, 1}},
    {"VoiceU", SIGNAL_U, {0, 1}},
    {"VoiceE", SIGNAL_E, {0, 1}},
    {"VoiceO", SIGNAL_O, {0, 1}},
    {"FaceAngleX", SIGNAL_YAW, {0, 30}},
    {"FaceAngleY", SIGNAL_PITCH, {0, 20}},
    {"FaceAngleZ", SIGNAL_ROLL, {0, 30}},
    {"EyeLeftX", SIGNAL_GAZE_X, {0, -1}},
    {"EyeRightX", SIGNAL_GAZE_X, {0, -1}},
    {"EyeLeftY", SIGNAL_GAZE_Y, {0, 1}},
    {"EyeRightY", SIGNAL_GAZE_Y, {0, 1}},
    {"EyeOpenLeft", SIGNAL_EYE_LEFT, {0, 0.53}},
    {"EyeOpenRight", SIGNAL_EYE_RIGHT, {0, 0.53}},
    {"Brows", SIGNAL_BROWS, {0.5, 0.5}},
    {"BrowLeftY", SIGNAL_BROWS, {0.5, 0.5}},
    {"BrowRightY", SIGNAL_BROWS, {0.5, 0.5}},
    {"FacePositionX", SIGNAL_SWAY, {0, 1.2}},
    {"FacePositionY", SIGNAL_BREATH, {0, 0.4}},
};

struct builder {
    struct vts_rig *rig;
    const json *inputs, *tuning;
    json *problems;
};

struct vts_channel *vts_rig_find(struct vts_rig *rig, const char *input) {
    for (size_t i = 0; i < rig->count; i++)
        if (text_equal(rig->channels[i].input, input))
            return &rig->channels[i];
    return NULL;
}

/* Names are printed into frames as they are. The API allows only letters and digits in them. */
static bool name_is_plain(const char *name) {
    for (const char *at = name; *at; at++)
        if (*at == '"' || *at == '\\' || (unsigned char)*at < ' ')
            return false;
    return strlen(name) < sizeof((struct vts_channel){0}).input;
}

static const json *input_find(const json *inputs, const char *name) {
    JSON_EACH (input, inputs)
        if (text_equal(json_text(input, "name"), name) && name_is_plain(name))
            return input;
    return NULL;
}

static struct vts_response response_untuned(const struct vts_channel *channel) {
    for (size_t i = 0; i < COUNT_OF(USUAL_INPUTS); i++) {
        const struct usual_input *usual = &USUAL_INPUTS[i];
        if (usual->signal == channel->signal && text_equal(usual->name, channel->input))
            return usual->response;
    }
    double rest = vts_signal_is_centred(channel->signal) ? (channel->min + channel->max) / 2
                  : channel->max > 0                     ? fmax(channel->min, 0)
                                                         : channel->min;
    return (struct vts_response){rest, channel->max - rest};
}

static const json *tuning_find(const json *tuning, const struct vts_channel *channel) {
    const json *tuned = json_get(tuning, channel->input);
    return text_equal(json_text(tuned, "signal"), VTS_SIGNAL_NAMES[channel->signal]) ? tuned : NULL;
}

/* The limit, moved inwards to a number that prints exactly. */
static double limit_read(const json *input, const char *key, double (*round_inwards)(double)) {
    double limit = curve_clamp(json_number(input, key, 0), -VTS_VALUE_LIMIT, VTS_VALUE_LIMIT);
    return round_inwards(limit * STEPS_PER_UNIT) / STEPS_PER_UNIT;
}

static struct vts_channel *channel_add(struct builder *builder, enum vts_signal signal,
                                       const char *name) {
    struct vts_rig *rig = builder->rig;
    const json *input = input_find(builder->inputs, name);
    if (!input || vts_rig_find(rig, name) || rig->count == VTS_MAX_CHANNELS)
        return NULL;
    struct vts_channel *channel = &rig->channels[rig->count++];
    *channel = (struct vts_channel){.signal = signal,
                                    .min = limit_read(input, "min", ceil),
                                    .max = limit_read(input, "max", floor)};
    text_store(channel->input, sizeof channel->input, name);
    struct vts_response untuned = response_untuned(channel);
    const json *tuned = tuning_find(builder->tuning, channel);
    channel->response.rest = json_number(tuned, "rest", untuned.rest);
    channel->response.gain = json_number(tuned, "gain", untuned.gain);
    return channel;
}

/* A direction is a matter of taste, so the user's wins. Where "shut" lies is a fact, so a
 * measurement wins. */
static void channel_direct(struct vts_channel *channel, bool is_inverted, bool is_tuned) {
    struct vts_response *response = &channel->response;
    if (vts_signal_is_centred(channel->signal))
        response->gain = is_inverted ? -fabs(response->gain) : fabs(response->gain);
    else if (is_inverted && !is_tuned)
        *response = (struct vts_response){channel->max, -response->gain};
}

static char *problem_describe(const struct builder *builder, const char *name) {
    if (vts_rig_find(builder->rig, name))
        return text_format("the input \"%s\" is named twice; only the first counts", name);
    if (input_find(builder->inputs, name))
        return text_format("\"%s\" is left out: at most %d inputs move", name, VTS_MAX_CHANNELS);
    if (text_starts_with(name, "Param"))
        return text_format("\"%s\" is a Live2D output, which plugins cannot set; name the input "
                           "that drives it, from `avatar-bridge vts model`",
                           name);
    struct suggestion suggestion = {.typed = name};
    JSON_EACH (input, builder->inputs)
        suggestion_offer(&suggestion, json_text(input, "name"));
    if (suggestion.best)
        return text_format("VTube Studio has no input \"%s\"; did you mean \"%s\"?", name,
                           suggestion.best);
    return text_format("VTube Studio has no input \"%s\"; `avatar-bridge vts model` lists them",
                       name);
}

static void named_input_add(struct builder *builder, enum vts_signal signal, const char *entry) {
    bool is_inverted = entry[0] == '-';
    const char *name = is_inverted ? entry + 1 : entry;
    struct vts_channel *channel = channel_add(builder, signal, name);
    if (channel) {
        channel_direct(channel, is_inverted, tuning_find(builder->tuning, channel) != NULL);
        return;
    }
    char *problem = problem_describe(builder, name);
    json_append_text(builder->problems, problem);
    free(problem);
}

static const json *named_inputs(const json *settings, enum vts_signal signal) {
    if (signal == SIGNAL_MOUTH)
        return json_get(settings, "mouth_param");
    if (signal == SIGNAL_MOUTH_FORM)
        return json_get(settings, "mouth_form_param");
    return json_get(json_get(settings, "life_params"), VTS_SIGNAL_NAMES[signal]);
}

/* Whoever gives the mouth no input wants it left alone, vowels and all. */
static bool signal_has_usual_inputs(const json *settings, enum vts_signal signal) {
    if (signal < SIGNAL_SILENCE || signal > SIGNAL_O)
        return !named_inputs(settings, signal);
    const json *mouth = named_inputs(settings, SIGNAL_MOUTH);
    return !mouth || json_first(mouth);
}

void vts_rig_build(struct vts_rig *rig, const json *settings, const json *inputs,
                   const json *tuning, json *problems) {
    struct builder builder = {rig, inputs, tuning, problems};
    rig->count = 0;
    for (enum vts_signal signal = 0; signal < SIGNAL_COUNT; signal++)
        JSON_EACH (entry, named_inputs(settings, signal))
            named_input_add(&builder, signal, entry->valuestring);
    for (size_t i = 0; i < COUNT_OF(USUAL_INPUTS); i++)
        if (signal_has_usual_inputs(settings, USUAL_INPUTS[i].signal))
            channel_add(&builder, USUAL_INPUTS[i].signal, USUAL_INPUTS[i].name);
}

/* A custom input's range only suggests a mapping, so it is no limit. */
void vts_rig_add_plain(struct vts_rig *rig, const json *inputs, const char *name) {
    const json *input = input_find(inputs, name);
    if (!input || vts_rig_find(rig, name) || rig->count == VTS_MAX_CHANNELS)
        return;
    struct vts_channel *channel = &rig->channels[rig->count++];
    *channel = (struct vts_channel){.signal = SIGNAL_NONE,
                                    .response.rest = json_number(input, "default", 0),
                                    .min = -VTS_VALUE_LIMIT,
                                    .max = VTS_VALUE_LIMIT};
    text_store(channel->input, sizeof channel->input, name);
}

/* Runs for every value of every frame, where printf would be most of the cost. */
static void decimal_print(double value, struct buffer *text) {
    char digits[24];
    size_t at = sizeof digits;
    long long steps = llround(value * STEPS_PER_UNIT);
    long long left = llabs(steps);
    for (int place = 0; place <= DECIMALS || left > 0; place++, left /= 10) {
        if (place == DECIMALS)
            digits[--at] = '.';
        digits[--at] = (char)('0' + left % 10);
    }
    if (steps < 0)
        digits[--at] = '-';
    buffer_append(text, digits + at, sizeof digits - at);
}

void vts_channel_print(const struct vts_channel *channel, double value, double weight,
                       struct buffer *text) {
    buffer_append_text(text, "{\"id\":\"");
    buffer_append_text(text, channel->input);
    buffer_append_text(text, "\",\"value\":");
    decimal_print(curve_clamp(value, channel->min, channel->max), text);
    if (weight < 1) {
        buffer_append_text(text, ",\"weight\":");
        decimal_print(weight, text);
    }
    buffer_append_text(text, "}");
}
