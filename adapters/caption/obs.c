/* Types into a text source in OBS. It sets the text alone, so the styling stays the user's. */
#include <stdlib.h>

#include "adapters/caption/backend.h"
#include "adapters/caption/obs_setup.h"
#include "adapters/obs/inputs.h"
#include "adapters/obs/session.h"
#include "base/text.h"

struct text_source {
    struct captioner *captioner;
    char *text; /* what it shows; NULL while there is no such source */
};

static const char *source_name(const struct text_source *source) {
    return json_text(captioner_table(source->captioner), "source");
}

static void source_remember(struct text_source *source, const char *text) {
    free(source->text);
    source->text = text_copy(text);
    captioner_report(source->captioner, text ? text : "");
}

static bool source_write(struct text_source *source, struct obs *obs, const char *text,
                         struct error *error) {
    if (text_equal(text, source->text))
        return true;
    json *fields = obs_input_setting(source_name(source), obs_fields("text", text));
    if (!obs_tell(obs, "SetInputSettings", fields, error))
        return false;
    adapter_count_frames(source->captioner->adapter, 1, 0);
    source_remember(source, text);
    return true;
}

static bool input_takes_text(const json *input, const char *name, struct error *error) {
    const json *settings = json_get(input, "inputSettings");
    if (!obs_input_is_text(input))
        return error_set(error, "obs_wrong_kind",
                         "\"%s\" in OBS is not a Text source; give source under [caption] another "
                         "name",
                         name);
    if (json_bool(settings, "from_file", false) || json_bool(settings, "read_from_file", false))
        return error_set(error, "obs_wrong_kind",
                         "\"%s\" in OBS reads its text from a file; turn that off in its "
                         "properties, then run `avatar-bridge reload`",
                         name);
    return true;
}

static bool source_prepare(void *context, struct obs *obs, struct error *error) {
    struct text_source *source = context;
    const char *name = source_name(source);
    source_remember(source, NULL);
    json *input = obs_input_read(obs, name, error);
    if (!input && text_equal(error->code, "obs_missing"))
        return error_set(error, "obs_missing",
                         "OBS has no source named \"%s\"; run `avatar-bridge obs setup` to make "
                         "it, or correct source under [caption]",
                         name);
    if (!input && !text_equal(error->code, "obs_wrong_kind"))
        return false;
    const char *text = json_text(json_get(input, "inputSettings"), "text");
    if (input_takes_text(input, name, error))
        source_remember(source, text ? text : "");
    json_free(input);
    return source->text != NULL;
}

static bool source_update(void *context, struct obs *obs, nanos *next, struct error *error) {
    struct text_source *source = context;
    return source_write(source, obs, captioner_rows(source->captioner, next), error);
}

static bool source_uses(void *context, const char *name) {
    return text_equal(source_name(context), name);
}

static json *source_answer(void *context, struct obs *obs, const struct request_type *type,
                           struct error *error) {
    (void)type;
    struct text_source *source = context;
    bool exists = source->text || source_prepare(source, obs, error);
    if (!exists && !text_equal(error->code, "obs_missing"))
        return NULL;
    return caption_set_up(obs, source_name(source), exists, captioner_shape(source->captioner),
                          error);
}

static void source_leave(void *context, struct obs *obs) {
    struct text_source *source = context;
    if (source->text)
        source_write(source, obs, "", NULL);
}

void caption_obs_run(struct captioner *captioner) {
    static const struct obs_job JOB = {source_prepare, source_update, source_uses,
                                       source_answer,  source_leave,  .does_answer_mend = true};
    struct text_source source = {captioner};
    obs_session_run(captioner->adapter, &JOB, &source);
    free(source.text);
}
