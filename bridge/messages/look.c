/* select, flag and look */
#include "avatar/look/report.h"
#include "base/log.h"
#include "bridge/messages/messages.h"

/* More than a settings file has room for. */
enum { MOST_GROUPS = 100000 };

/* A wardrobe knows moods only by name, so an alias is settled first. */
static bool direct_select(struct director *director, nanos now, void *wanted, struct error *error) {
    json *presets = cJSON_CreateObject();
    JSON_EACH (choice, (const json *)wanted)
        cJSON_AddItemReferenceToObject(presets, choice->string, (json *)choice);
    const char *named = json_text(presets, MOOD_GROUP);
    const struct mood *mood =
        named ? mood_set_find(&director_repertoire(director)->moods, named) : NULL;
    if (mood)
        json_set_text(presets, MOOD_GROUP, mood->name);
    bool is_selected = director_select(director, now, presets, error);
    json_free(presets);
    return is_selected;
}

static bool handle_select(struct call *call, struct error *error) {
    struct bridge *bridge = call->bridge;
    const json *presets = json_get(call->fields, "presets");
    if (cJSON_GetArraySize(presets) > MOST_GROUPS)
        return error_set(error, "too_large", "\"presets\" is past the limit of %d groups",
                         MOST_GROUPS);
    if (!core_call(bridge->core, direct_select, (void *)presets, error))
        return false;
    struct error trouble;
    if (selections_save(bridge->selections, bridge->core, &trouble))
        return true;
    error_set(&trouble, trouble.code, "the selection shows, but will not outlast a restart: %s",
              trouble.message);
    log_warning("%s", trouble.message);
    json_set_text(call->reply, "warning", trouble.message);
    return true;
}

const struct message_type SELECT_MESSAGE = {
    .name = "select",
    .fields = (const struct field[]){{"presets", FIELD_OBJECT, .is_required = true}, {0}},
    .handle = handle_select,
};

static bool direct_flag(struct director *director, nanos now, void *fields, struct error *error) {
    return director_set_flag(director, now, json_text(fields, "name"),
                             json_bool(fields, "value", false), error);
}

static bool handle_flag(struct call *call, struct error *error) {
    return core_call(call->bridge->core, direct_flag, (void *)call->fields, error);
}

const struct message_type FLAG_MESSAGE = {
    .name = "flag",
    .fields = (const struct field[]){{"name", FIELD_NAME, .is_required = true},
                                     {"value", FIELD_BOOL, .is_required = true},
                                     {0}},
    .handle = handle_flag,
};

static bool read_look(struct director *director, nanos now, void *reply, struct error *error) {
    (void)error;
    director_advance(director, now);
    const struct dresser *dresser = director_dresser(director);
    json_set(reply, "presets", dresser_presets(dresser));
    json_set(reply, "flags", dresser_flags(dresser));
    json_set(reply, "rules", dresser_active_rules(dresser));
    json_set(reply, "values", look_values(dresser->look));
    json_set(reply, "warnings", dresser_warnings(dresser));
    return true;
}

static bool handle_look(struct call *call, struct error *error) {
    return core_call(call->bridge->core, read_look, call->reply, error);
}

const struct message_type LOOK_MESSAGE = {
    .name = "look", .is_read_only = true, .handle = handle_look};
