#include "bridge/doctor/chain.h"

#include "base/memory.h"
#include "base/text.h"
#include "bridge/doctor/step.h"

/* Below these the mouth looks shut, and a microphone gives not even hiss. */
#define VISIBLY_OPEN 0.05
#define DEAD_SILENCE_DB (-95)

struct patient {
    const json *status, *microphone, *adapters;
    const struct heard *heard;
};

static bool link_is(const json *part, const char *link) {
    return text_equal(json_text(part, "link"), link);
}

static const char *part_detail(const json *part) {
    const char *detail = json_text(part, "detail");
    return detail && *detail ? detail : json_text(part, "link");
}

static void examine_settings(json *step, const struct patient *patient) {
    const json *settings = json_get(patient->status, "settings");
    if (json_text(settings, "error"))
        step_find(step, VERDICT_BROKEN, "%s", json_text(settings, "error"));
    else
        step_find(step, VERDICT_OK, "the bridge is running with them");
}

static void examine_sound(json *step, const struct patient *patient) {
    const json *microphone = patient->microphone, *speaker = json_get(patient->status, "speaker");
    if (*patient->heard->failure.code)
        step_find(step, VERDICT_BROKEN, "the last line failed: %s",
                  patient->heard->failure.message);
    else if (patient->heard->has_line)
        step_find(step, VERDICT_OK, "a line has been spoken");
    else if (link_is(microphone, "off"))
        step_find(step, VERDICT_UNTESTED, "none yet; say a test line, or turn on the microphone");
    if (!link_is(microphone, "off"))
        step_find(step, link_is(microphone, "connected") ? VERDICT_OK : VERDICT_BROKEN,
                  "microphone: %s", part_detail(microphone));
    if (link_is(speaker, "failed"))
        step_find(step, VERDICT_WARNING, "speaker: %s", part_detail(speaker));
}

static void examine_microphone_level(json *step, const struct patient *patient) {
    double level = json_number(patient->microphone, "level_db", 0);
    double threshold = json_number(patient->microphone, "threshold_db", 0);
    if (patient->heard->has_voice)
        step_find(step, VERDICT_OK, "the microphone has heard a voice");
    else if (level < DEAD_SILENCE_DB)
        step_find(step, VERDICT_WARNING,
                  "the microphone is silent; talk, and if this stays, unmute it or pick another");
    else
        step_find(
            step, VERDICT_UNTESTED,
            "the microphone has not yet passed %.0f dB; talk, and if this stays, calibrate it",
            threshold);
}

static void examine_level(json *step, const struct patient *patient) {
    const struct heard *heard = patient->heard;
    if (heard->widest >= VISIBLY_OPEN)
        step_find(step, VERDICT_OK, "the last line was loud enough");
    else if (heard->has_line && !heard->is_line_on)
        step_find(step, VERDICT_WARNING,
                  "the last line was silent, or nearly; check the program that makes the sound");
    if (link_is(patient->microphone, "connected"))
        examine_microphone_level(step, patient);
}

static void examine_mouth(json *step, const struct patient *patient) {
    bool is_listening = link_is(patient->microphone, "connected");
    if (patient->heard->widest >= VISIBLY_OPEN)
        step_find(step, VERDICT_OK, "the last line opened it to %.0f%%",
                  patient->heard->widest * 100);
    if (is_listening && text_equal(json_text(patient->status, "state"), "sleeping"))
        step_find(step, VERDICT_WARNING,
                  "the avatar is asleep, and ignores the microphone; set its state to idle");
    else if (is_listening && patient->heard->has_voice)
        step_find(step, VERDICT_OK, "it follows the microphone");
}

/* Captions and OBS's upkeep have links too, but show no face. */
static bool adapter_shows_face(const json *adapter) {
    return link_is(adapter, "connected") && !text_equal(adapter->string, "caption") &&
           !text_equal(adapter->string, "stage_obs");
}

/* An app that is merely absent is no fault while another shows the avatar. */
static void examine_outputs(json *step, const struct patient *patient) {
    bool is_shown = false;
    JSON_EACH (adapter, patient->adapters)
        is_shown |= adapter_shows_face(adapter);
    JSON_EACH (adapter, patient->adapters) {
        enum verdict fault =
            is_shown && link_is(adapter, "connecting") ? VERDICT_WARNING : VERDICT_BROKEN;
        step_find(step, link_is(adapter, "connected") ? VERDICT_OK : fault, "%s: %s",
                  adapter->string, part_detail(adapter));
    }
    if (!is_shown)
        step_find(step, VERDICT_BROKEN,
                  "nothing shows the avatar; one output is enough, so open the stage, start VTube "
                  "Studio, or set up OBS in the panel");
}

static void examine_input(json *step, const struct patient *patient) {
    JSON_EACH (adapter, patient->adapters) {
        const json *warnings = json_get(adapter, "warnings");
        JSON_EACH (warning, warnings)
            step_find(step, VERDICT_WARNING, "%s: %s", adapter->string, warning->valuestring);
        if (!json_first(warnings) && adapter_shows_face(adapter) &&
            json_number(adapter, "frames_sent", 0) > 0)
            step_find(step, VERDICT_OK, "%s: no frame was refused", adapter->string);
    }
}

static void examine_model(json *step, const json *studio) {
    const char *mouth = json_text(studio, "mouth");
    if (text_equal(mouth, "moved"))
        step_find(step, VERDICT_OK, "vtube_studio: the model's mouth was seen to open");
    else if (text_equal(mouth, "still"))
        step_find(
            step, VERDICT_BROKEN,
            "vtube_studio: the model's mouth stayed still; turn off any expression that holds it, "
            "or set mouth_param under [vtube_studio] to the input that the model reads");
    else if (text_equal(mouth, "no_model"))
        step_find(step, VERDICT_BROKEN, "vtube_studio: no model is loaded; load one");
    else if (text_equal(mouth, "unreadable"))
        step_find(step, VERDICT_UNTESTED,
                  "vtube_studio: the model has no standard mouth to read back; watch it yourself");
    else
        step_find(step, VERDICT_UNTESTED,
                  "vtube_studio: say something, and its mouth will be read back");
}

static void examine_motion(json *step, const struct patient *patient) {
    bool has_spoken = patient->heard->widest >= VISIBLY_OPEN || patient->heard->has_voice;
    JSON_EACH (adapter, patient->adapters) {
        if (!adapter_shows_face(adapter))
            continue;
        if (text_equal(adapter->string, "vtube_studio"))
            examine_model(step, adapter);
        else if (has_spoken && json_number(adapter, "frames_sent", 0) > 0)
            step_find(step, VERDICT_OK,
                      "%s: it takes its frames; the picture itself is not read back",
                      adapter->string);
    }
}

static const struct {
    const char *name, *title;
    void (*examine)(json *step, const struct patient *patient);
} STEPS[] = {
    {"settings", "Settings read", examine_settings},
    {"sound", "Sound received", examine_sound},
    {"level", "Level", examine_level},
    {"mouth", "Mouth computed", examine_mouth},
    {"output", "Output connected", examine_outputs},
    {"input", "Input accepted", examine_input},
    {"motion", "Model moved", examine_motion},
};

void chain_follow(const json *status, const struct heard *heard, json *reply) {
    struct patient patient = {status, json_get(status, "microphone"), json_get(status, "adapters"),
                              heard};
    json *chain = json_set(reply, "chain", cJSON_CreateArray());
    for (size_t i = 0; i < COUNT_OF(STEPS); i++)
        STEPS[i].examine(step_begin(chain, STEPS[i].name, STEPS[i].title), &patient);
    steps_conclude(reply);
}

static void examine_apps(json *step, const json *apps) {
    JSON_EACH (app, apps)
        step_find(step, json_bool(app, "answers", false) ? VERDICT_UNTESTED : VERDICT_WARNING, "%s",
                  json_text(app, "note"));
}

void chain_without_bridge(const char *cause, const char *settings_error, const json *apps,
                          json *reply) {
    json *chain = json_set(reply, "chain", cJSON_CreateArray());
    for (size_t i = 0; i < COUNT_OF(STEPS); i++) {
        json *step = step_begin(chain, STEPS[i].name, STEPS[i].title);
        if (STEPS[i].examine == examine_settings)
            step_find(step, settings_error ? VERDICT_BROKEN : VERDICT_OK, "%s",
                      settings_error ? settings_error : "they are valid");
        else if (STEPS[i].examine == examine_sound)
            step_find(step, VERDICT_BROKEN, "%s", cause);
        else if (STEPS[i].examine == examine_outputs)
            examine_apps(step, apps);
    }
    steps_conclude(reply);
}
