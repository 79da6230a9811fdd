#include "adapters/stage/browser_source.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/obs/inputs.h"
#include "adapters/obs/placement.h"
#include "adapters/obs/scenes.h"
#include "adapters/stage/attendance.h"
#include "base/text.h"

#define KIND "browser_source"
#define NAME "Avatar Stage"
#define QUERY "?layout=corner&avatar=auto"

struct recipe {
    const char *name;
    json *settings; /* NULL when it exists */
};

/* Under any host name, as OBS may be on another machine. */
static bool url_is_stage(const char *url, const struct audience *audience) {
    char *ending = text_format(":%.0f/stage", json_number(audience_control(audience), "port", 0));
    char *page = url ? text_slice(url, strcspn(url, "?#")) : NULL;
    bool is_stage = page && text_ends_with(page, ending);
    free(page);
    free(ending);
    return is_stage;
}

/* Their names, whatever the user calls them, as an array for the caller to free; or NULL. */
static json *sources_find(struct obs *obs, const struct audience *audience, struct error *error) {
    json *list = obs_ask(obs, "GetInputList", obs_fields("inputKind", KIND), error);
    json *names = list ? cJSON_CreateArray() : NULL;
    JSON_EACH (input, json_get(list, "inputs")) {
        const char *name = json_text(input, "inputName");
        json *reply = obs_input_read(obs, name, NULL);
        if (name && url_is_stage(json_text(json_get(reply, "inputSettings"), "url"), audience))
            json_append_text(names, name);
        json_free(reply);
    }
    json_free(list);
    return names;
}

static bool source_refresh(struct obs *obs, const char *name, struct error *error) {
    json *fields = obs_fields("inputName", name);
    json_set_text(fields, "propertyName", "refreshnocache");
    return obs_tell(obs, "PressInputPropertiesButton", fields, error);
}

bool browser_sources_refresh(struct obs *obs, const struct audience *audience,
                             struct error *error) {
    json *names = sources_find(obs, audience, error);
    bool is_done = names != NULL;
    JSON_EACH (name, names)
        is_done = is_done && source_refresh(obs, name->valuestring, error);
    json_free(names);
    return is_done;
}

static bool obs_has_browser(struct obs *obs, struct error *error) {
    json *list = obs_ask(obs, "GetInputKindList", NULL, error);
    bool has_browser = json_has_text(json_get(list, "inputKinds"), KIND);
    if (list && !has_browser)
        error_set(error, "obs_no_browser",
                  "this OBS has no Browser source, which the stage needs; install OBS from "
                  "obsproject.com, or do without the stage: add a [png_obs] table, and set "
                  "backend = \"obs\" under [caption]");
    json_free(list);
    return has_browser;
}

/* The token is not put into OBS unasked, as scene collections get exported and shared. */
static bool address_needs_no_token(const struct audience *audience, bool is_local,
                                   struct error *error) {
    return (is_local && stage_is_on_loopback(audience)) ||
           error_set(error, "needs_token",
                     "OBS can reach the stage only with the token; add a Browser source yourself, "
                     "with the URL http://THIS-MACHINE:%.0f/stage?token=TOKEN, where TOKEN is in "
                     "control-token in the state folder; host under [control] must admit OBS's "
                     "machine",
                     json_number(audience_control(audience), "port", 0));
}

/* As large as the canvas, so that text is drawn pixel for pixel. */
static json *settings_create(const struct audience *audience, struct obs_canvas canvas) {
    char *address = stage_address(audience);
    char *url = text_format("%s" QUERY, address);
    json *settings = obs_fields("url", url);
    json_set_number(settings, "width", canvas.width);
    json_set_number(settings, "height", canvas.height);
    free(url);
    free(address);
    return settings;
}

static json *source_add(const void *context, struct obs *obs, const char *scene,
                        struct error *error) {
    const struct recipe *recipe = context;
    if (!recipe->settings)
        return obs_add_hidden(obs, scene, recipe->name, error);
    return obs_input_create(obs, scene, recipe->name, KIND, json_copy(recipe->settings), error);
}

static json *source_place(struct obs *obs, const struct recipe *recipe, struct error *error) {
    json *transform = cJSON_CreateObject();
    json_set_number(transform, "positionX", 0);
    json_set_number(transform, "positionY", 0);
    struct placement placement = {
        .name = recipe->name,
        .where = "on top",
        .advice = "Move and resize it there as you like; it shows while the bridge runs.",
        .add = source_add,
        .transform = transform,
        .context = recipe,
    };
    json *reply = obs_place(obs, &placement, error);
    json_free(transform);
    return reply;
}

static bool name_is_free(struct obs *obs, const struct audience *audience, struct error *error) {
    json *input = obs_input_read(obs, NAME, error);
    bool is_taken = input || text_equal(error->code, "obs_wrong_kind");
    json_free(input);
    if (!is_taken)
        return text_equal(error->code, "obs_missing");
    char *address = stage_address(audience);
    error_set(error, "obs_name_taken",
              "\"" NAME "\" in OBS does not show %s; give it that URL, or rename or remove it, "
              "and try again",
              address);
    free(address);
    return false;
}

static json *source_create(struct obs *obs, const struct audience *audience, bool is_local,
                           struct error *error) {
    struct obs_canvas canvas;
    if (!obs_has_browser(obs, error) || !address_needs_no_token(audience, is_local, error) ||
        !name_is_free(obs, audience, error) || !obs_read_canvas(obs, &canvas, error))
        return NULL;
    struct recipe recipe = {NAME, settings_create(audience, canvas)};
    json *reply = source_place(obs, &recipe, error);
    json_free(recipe.settings);
    return reply;
}

json *browser_source_set_up(struct obs *obs, const struct audience *audience, bool is_local,
                            struct error *error) {
    json *names = sources_find(obs, audience, error);
    if (!names)
        return NULL;
    const char *name = json_has_text(names, NAME) ? NAME : cJSON_GetStringValue(json_first(names));
    json *reply = name ? source_place(obs, &(struct recipe){name}, error)
                       : source_create(obs, audience, is_local, error);
    json_free(names);
    return reply;
}
