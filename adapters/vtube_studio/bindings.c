#include "adapters/vtube_studio/bindings.h"

#include <stdlib.h>
#include <string.h>

#include "adapters/colour.h"
#include "adapters/vtube_studio/rig.h"
#include "base/text.h"

enum { MIN_INPUT_NAME = 4, MAX_INPUT_NAME = 32 };

static const struct option ITEM_OPTIONS[] = {
    {"file", OPTION_TEXT},
    {"x", OPTION_NUMBER, "0", .min = -2, .max = 2},
    {"y", OPTION_NUMBER, "0", .min = -2, .max = 2},
    {"size", OPTION_NUMBER, "0.32", .min = 0, .max = 1},
    {"rotation", OPTION_NUMBER, "0", .min = -360, .max = 360},
    {"order", OPTION_INTEGER, "1", .min = -30, .max = 30},
    {"flip", OPTION_BOOL, "false"},
    {"pin", OPTION_TEXT},
    {0},
};
static const struct option ITEM = {.type = OPTION_TABLE, .children = ITEM_OPTIONS};

/* Some of VTube Studio's own inputs have underscores. */
static bool input_name_check(const char *name, struct error *error) {
    size_t size = strspn(name, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_");
    return (!name[size] && size >= MIN_INPUT_NAME && size <= MAX_INPUT_NAME) ||
           error_set(error, "bad_settings",
                     "must name an input in %d to %d letters and digits, such as CheekPuff",
                     MIN_INPUT_NAME, MAX_INPUT_NAME);
}

static bool item_check(const json *item, struct error *error) {
    const char *file = json_text(item, "file");
    if (!file || !file[0])
        return error_set(error, "bad_settings",
                         "must name an item, as \"hat.png\" or { file = \"hat.png\", y = 0.6 }, "
                         "or be false for none");
    return json_number(item, "order", 0) != 0 ||
           error_set(error, "bad_settings",
                     "has order 0, which is the model's; 1 is in front of it and -1 behind");
}

static json *item_load(const json *written, const char *folder, struct error *error) {
    if (cJSON_IsFalse(written))
        return cJSON_CreateFalse();
    json *table = cJSON_IsObject(written) ? json_copy(written) : cJSON_CreateObject();
    if (cJSON_IsString(written))
        json_set_text(table, "file", written->valuestring);
    struct objection objection = {0};
    json *item = option_load(&ITEM, table, folder, &objection);
    json_free(table);
    if (!item)
        error_set(error, "bad_settings", "has \"%s\", which %s", objection.key,
                  objection.error.message);
    else if (item_check(item, error))
        return item;
    json_free(item);
    return NULL;
}

const struct binding_kind VTS_BINDING_KINDS[] = {
    {VTS_PARAMETER_PREFIX, "NAME",
     .value = {.type = OPTION_NUMBER, .min = -VTS_VALUE_LIMIT, .max = VTS_VALUE_LIMIT},
     .check_name = input_name_check},
    {VTS_EXPRESSION_PREFIX, "FILE", .value = {.type = OPTION_BOOL}, .hidden = "false"},
    {VTS_TINT_PREFIX, "PART", .load = tint_load},
    {VTS_ITEM_PREFIX, "SLOT", .load = item_load},
    {0},
};

const struct look *vts_look(const struct adapter *adapter) {
    return adapter_is_on_errand(adapter) ? NULL : adapter_snapshot(adapter)->look;
}

const json *vts_possible_bindings(const struct adapter *adapter) {
    const json *look = json_get(adapter_settings(adapter), "look");
    return adapter_is_on_errand(adapter) ? NULL : json_get(look, "bindings");
}

const char *vts_binding_name(const char *binding, const char *prefix) {
    return text_starts_with(binding, prefix) ? binding + strlen(prefix) : NULL;
}

bool vts_bindings_move(const struct look *look, const char *prefix, nanos now) {
    struct binding_range range = look_range(look, prefix);
    for (const struct binding *binding = range.first; binding != range.end; binding++)
        if (!binding_is_settled(binding, now))
            return true;
    return false;
}
