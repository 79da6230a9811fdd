#include "adapters/obs/inputs.h"

#include "base/text.h"

json *obs_input_read(struct obs *obs, const char *name, struct error *error) {
    return obs_ask(obs, "GetInputSettings", obs_fields("inputName", name), error);
}

bool obs_input_is_text(const json *input) {
    const char *kind = json_text(input, "inputKind");
    return kind && text_starts_with(kind, "text_");
}

json *obs_input_setting(const char *name, json *settings) {
    json *fields = obs_fields("inputName", name);
    json_set(fields, "inputSettings", settings);
    return fields;
}

json *obs_input_create(struct obs *obs, const char *scene, const char *name, const char *kind,
                       json *settings, struct error *error) {
    json *fields = obs_input_setting(name, settings);
    json_set_text(fields, "sceneName", scene);
    json_set_text(fields, "inputKind", kind);
    json_set_bool(fields, "sceneItemEnabled", false);
    return obs_ask(obs, "CreateInput", fields, error);
}
