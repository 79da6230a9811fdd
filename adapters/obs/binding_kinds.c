#include "adapters/obs/binding_kinds.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/obs/inputs.h"
#include "adapters/obs/scenes.h"
#include "base/text.h"

/* Sets the thing called `name` within the one called `owner`. */
typedef bool pair_setter(struct obs *obs, const char *owner, const char *name, bool is_on,
                         json *batch, struct error *error);

static bool is_absence(const struct error *error) {
    return text_equal(error->code, "obs_missing") || text_equal(error->code, "obs_wrong_kind") ||
           text_equal(error->code, "obs_refused");
}

/* The scene or group's own item, else one in the scene's groups and nested scenes. */
static json *item_find(struct obs *obs, const char *scene, const char *source,
                       struct error *error) {
    json *fields = obs_fields("sceneName", scene);
    json_set_text(fields, "sourceName", source);
    json *item = obs_ask(obs, "GetSceneItemId", fields, error);
    if (item)
        json_set_text(item, "sceneName", scene);
    else if (is_absence(error))
        obs_find_item(obs, scene, source, &item, error);
    return item;
}

static bool item_set(struct obs *obs, const char *scene, const char *source, bool is_on,
                     json *batch, struct error *error) {
    json *item = item_find(obs, scene, source, error);
    if (!item)
        return false;
    obs_batch_add(batch, "SetSceneItemEnabled",
                  obs_item_enabling(json_text(item, "sceneName"),
                                    json_number(item, "sceneItemId", 0), is_on));
    json_free(item);
    return true;
}

static json *filter_fields(const char *source, const char *filter) {
    json *fields = obs_fields("sourceName", source);
    json_set_text(fields, "filterName", filter);
    return fields;
}

static bool filter_set(struct obs *obs, const char *source, const char *filter, bool is_on,
                       json *batch, struct error *error) {
    if (!obs_tell(obs, "GetSourceFilter", filter_fields(source, filter), error))
        return false;
    json *fields = filter_fields(source, filter);
    json_set_bool(fields, "filterEnabled", is_on);
    obs_batch_add(batch, "SetSourceFilterEnabled", fields);
    return true;
}

/* The first slash from `from` on that has a name on each side. */
static const char *pair_next_slash(const char *pair, const char *from) {
    const char *slash = strchr(from == pair ? from + 1 : from, '/');
    return slash && slash[1] ? slash : NULL;
}

/* Either name may hold slashes, so each is tried as the divide. */
static bool pair_set(struct obs *obs, const char *pair, pair_setter *set, bool is_on, json *batch,
                     struct error *error) {
    bool is_set = false;
    error_set(error, "obs_missing", "no slash divides it");
    for (const char *slash = pair_next_slash(pair, pair); slash && !is_set && is_absence(error);
         slash = pair_next_slash(pair, slash + 1)) {
        char *owner = text_slice(pair, (size_t)(slash - pair));
        is_set = set(obs, owner, slash + 1, is_on, batch, error);
        free(owner);
    }
    return is_set;
}

static bool pair_check(const char *pair, struct error *error) {
    return pair_next_slash(pair, pair) ||
           error_set(error, "bad_settings",
                     "must have two names with a slash between them, as in "
                     "obs/visible/SCENE/SOURCE and obs/filter/SOURCE/FILTER");
}

static bool words_set(struct obs *obs, const char *source, const char *words, json *batch,
                      struct error *error) {
    json *input = obs_input_read(obs, source, error);
    if (!input)
        return false;
    bool is_text = obs_input_is_text(input);
    json_free(input);
    if (!is_text)
        return error_set(error, "obs_wrong_kind", "it is not a Text source");
    obs_batch_add(batch, "SetInputSettings", obs_input_setting(source, obs_fields("text", words)));
    return true;
}

enum { VISIBLE, FILTER, TEXT, KIND_COUNT };

const struct binding_kind OBS_BINDING_KINDS[KIND_COUNT + 1] = {
    [VISIBLE] = {"obs/visible/", "SCENE/SOURCE", {.type = OPTION_BOOL}, "false", pair_check},
    [FILTER] = {"obs/filter/", "SOURCE/FILTER", {.type = OPTION_BOOL}, "false", pair_check},
    [TEXT] = {OBS_TEXT_PREFIX, "SOURCE", {.type = OPTION_TEXT}},
};

static const char *const LACKS[KIND_COUNT] = {
    [VISIBLE] = "no such source in such a scene or group",
    [FILTER] = "no such filter on such a source",
    [TEXT] = "no Text source of that name",
};

bool obs_binding_set(struct obs *obs, const char *binding, const json *value, json *batch,
                     struct error *error) {
    int kind = VISIBLE;
    while (kind < TEXT && !text_starts_with(binding, OBS_BINDING_KINDS[kind].prefix))
        kind++;
    const char *name = binding + strlen(OBS_BINDING_KINDS[kind].prefix);
    bool is_set = kind == TEXT ? words_set(obs, name, value->valuestring, batch, error)
                               : pair_set(obs, name, kind == VISIBLE ? item_set : filter_set,
                                          cJSON_IsTrue(value), batch, error);
    if (!is_set && is_absence(error))
        error_set(error, "obs_missing",
                  "\"%s\" does nothing, as OBS has %s; add it, or correct the name under [look]",
                  binding, LACKS[kind]);
    return is_set;
}
