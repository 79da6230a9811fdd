/* Swaps the file of the user's own image or media source. OBS stalls while it decodes a file, so
 * that happens on changes of mood and state only. */
#include <stdlib.h>

#include "adapters/obs/inputs.h"
#include "adapters/obs/scenes.h"
#include "adapters/pictures/choice.h"
#include "adapters/pictures/lack.h"
#include "adapters/pictures/layers.h"
#include "adapters/png_obs/modes.h"
#include "adapters/png_obs/setup.h"
#include "base/text.h"

/* OBS accepts any file, and only its size a little later tells whether it could be read. */
#define LOADING_TIME MILLISECONDS(1500)

struct source_mode {
    struct adapter *adapter;
    struct obs_bindings bindings;
    json *entries;
    bool is_found;
    bool is_media;
    char *file;     /* the one that the source has */
    nanos check_at; /* NEVER once checked */
};

static const char *mode_source(const struct source_mode *mode) {
    return json_text(png_obs_table(mode->adapter), "source");
}

static const char *mode_file_key(const struct source_mode *mode) {
    return mode->is_media ? "local_file" : "file";
}

static void mode_remember(struct source_mode *mode, const char *file) {
    free(mode->file);
    mode->file = text_copy(file ? file : "");
    mode->check_at = mode->file[0] ? clock_now() + LOADING_TIME : NEVER;
}

static json *mode_swap_fields(const struct source_mode *mode, const char *file) {
    json *settings = obs_fields(mode_file_key(mode), file);
    if (mode->is_media) {
        json_set_bool(settings, "is_local_file", true);
        json_set_bool(settings, "looping", true);
    }
    return obs_input_setting(mode_source(mode), settings);
}

static bool mode_show(struct source_mode *mode, struct obs *obs, const char *file,
                      const struct look *look, struct error *error) {
    bool is_swap = !text_equal(file, mode->file);
    json *batch = cJSON_CreateArray();
    if (is_swap)
        obs_batch_add(batch, "SetInputSettings", mode_swap_fields(mode, file));
    if (!obs_bindings_send(&mode->bindings, obs, look, batch, error))
        return false;
    if (is_swap)
        mode_remember(mode, file);
    return true;
}

/* A source that is off air may have unloaded its file, so only one on air is judged. */
static void mode_check_readable(struct source_mode *mode, struct obs *obs) {
    mode->check_at = NEVER;
    json *program = obs_ask(obs, "GetCurrentProgramScene", NULL, NULL);
    const char *scene = json_text(program, "currentProgramSceneName");
    json *item = NULL;
    if (scene && obs_find_item(obs, scene, mode_source(mode), &item, NULL) &&
        json_bool(item, "sceneItemEnabled", false) &&
        json_number(json_get(item, "sceneItemTransform"), "sourceWidth", 1) == 0)
        png_obs_warn_unreadable(mode->adapter, mode->file);
    json_free(item);
    json_free(program);
}

static bool mode_update(void *context, struct obs *obs, nanos *next, struct error *error) {
    struct source_mode *mode = context;
    if (adapter_is_on_errand(mode->adapter))
        return true;
    adapter_take_snapshot(mode->adapter);
    enum state state = adapter_snapshot(mode->adapter)->state;
    struct flap flap = {.is_open = state == STATE_TALKING, .is_blinking = state == STATE_SLEEPING};
    const json *entry = entry_choose_and_warn(mode->adapter, mode->entries);
    if (!mode_show(mode, obs, entry_picture(entry, flap), adapter_snapshot(mode->adapter)->look,
                   error))
        return false;
    if (clock_now() >= mode->check_at)
        mode_check_readable(mode, obs);
    *next = mode->check_at;
    return true;
}

static bool source_explain_missing(struct obs *obs, const char *source, struct error *error) {
    json *list = obs_ask(obs, "GetInputList", NULL, NULL);
    struct suggestion suggestion = {.typed = source};
    JSON_EACH (input, json_get(list, "inputs")) {
        if (json_text(input, "inputName"))
            suggestion_offer(&suggestion, json_text(input, "inputName"));
    }
    if (suggestion.best)
        error_set(error, "obs_missing", "OBS has no source named \"%s\"; did you mean \"%s\"?",
                  source, suggestion.best);
    else
        error_set(error, "obs_missing",
                  "OBS has no source named \"%s\"; add an Image source of that name, or correct "
                  "source under [png_obs]",
                  source);
    json_free(list);
    return false;
}

static bool mode_find_source(struct source_mode *mode, struct obs *obs, struct error *error) {
    const char *source = mode_source(mode);
    mode->is_found = false;
    json *input = obs_input_read(obs, source, error);
    if (!input && text_equal(error->code, "obs_missing"))
        return source_explain_missing(obs, source, error);
    if (!input && !text_equal(error->code, "obs_wrong_kind"))
        return false;
    mode->is_media = text_equal(json_text(input, "inputKind"), "ffmpeg_source");
    mode->is_found = mode->is_media || text_equal(json_text(input, "inputKind"), "image_source");
    mode_remember(mode, json_text(json_get(input, "inputSettings"), mode_file_key(mode)));
    json_free(input);
    return mode->is_found ||
           error_set(error, "obs_wrong_kind",
                     "\"%s\" in OBS is neither an Image nor a Media source; name one that is with "
                     "source under [png_obs]",
                     source);
}

static void mode_leave(void *context, struct obs *obs) {
    struct source_mode *mode = context;
    if (!mode->is_found || adapter_is_on_errand(mode->adapter))
        return;
    /* With no file a media source would keep its last frame, unless it is stopped first. */
    if (mode->is_media) {
        json *fields = obs_fields("inputName", mode_source(mode));
        json_set_text(fields, "mediaAction", "OBS_WEBSOCKET_MEDIA_INPUT_ACTION_STOP");
        obs_tell(obs, "TriggerMediaInputAction", fields, NULL);
    }
    struct error error;
    mode_show(mode, obs, "", NULL, &error);
}

static void mode_warn_of_layers(const struct source_mode *mode) {
    json *layers = layers_list(adapter_settings(mode->adapter));
    if (json_first(layers))
        adapter_warn(mode->adapter,
                     "the source \"%s\" holds one picture, so layers such as %s do not show on it; "
                     "use scene in place of source under [png_obs]",
                     mode_source(mode), json_text(json_first(layers), "binding"));
    json_free(layers);
}

static bool mode_prepare(void *context, struct obs *obs, struct error *error) {
    struct source_mode *mode = context;
    json_free(mode->entries);
    mode->entries = png_obs_entries(mode->adapter, error);
    if (!mode->entries)
        return false;
    adapter_clear_warnings(mode->adapter);
    if (!mode_find_source(mode, obs, error))
        return false;
    mode_warn_of_layers(mode);
    return true;
}

static bool mode_uses(void *context, const char *name) {
    return text_equal(mode_source(context), name);
}

static json *mode_answer(void *context, struct obs *obs, const struct request_type *type,
                         struct error *error) {
    (void)type;
    return setup_place(obs, (struct figure){.name = mode_source(context)}, error);
}

void source_mode_run(struct adapter *adapter) {
    static const struct obs_job JOB = {mode_prepare, mode_update, mode_uses, mode_answer,
                                       mode_leave};
    struct source_mode mode = {adapter, {adapter}, .check_at = NEVER};
    obs_session_run_with_look(adapter, &JOB, &mode, &mode.bindings);
    json_free(mode.entries);
    free(mode.file);
}
