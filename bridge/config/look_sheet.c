#include "bridge/config/look_sheet.h"

#include "avatar/look/wardrobe.h"
#include "base/memory.h"
#include "base/option_value.h"
#include "base/text.h"
#include "bridge/config/bindings.h"

static const struct option ANY[] = {{.type = OPTION_ANY}};
static const struct option VALUES[] = {{.type = OPTION_MAP, .children = ANY}};
static const struct option GROUP_OPTIONS[] = {
    {"default", OPTION_TEXT},
    {"priority", OPTION_NUMBER, .min = -1e9, .max = 1e9},
    {"presets", OPTION_MAP, .children = VALUES},
    {0},
};
static const struct option GROUP[] = {{.type = OPTION_TABLE, .children = GROUP_OPTIONS}};
static const struct option LOOK_OPTIONS[] = {
    {"extends", OPTION_NAMES},
    {"transition_ms", OPTION_NUMBER, .min = 0, .max = 60000},
    {"base", OPTION_MAP, .children = ANY},
    {"groups", OPTION_MAP, .children = GROUP},
    {"rules", OPTION_ANY},
    {0},
};
static const struct option RULE_OPTIONS[] = {
    {"name", OPTION_TEXT},     {"when", OPTION_ANY},     {"set", OPTION_MAP, .children = ANY},
    {"hide", OPTION_NAMES},    {"drive", OPTION_ANY},    {"parent", OPTION_TEXT},
    {"override", OPTION_BOOL}, {"enabled", OPTION_BOOL}, {0},
};
static const struct option FLAG_VALUE[] = {{.type = OPTION_BOOL}};
static const struct option DRIVE_TABLE = {.type = OPTION_MAP, .children = FLAG_VALUE};
static const struct option DRIVE_LIST = {.type = OPTION_NAMES};

/* A table in the file. */
struct spot {
    const struct sheet *sheet;
    char dotted[400];
    struct error *error;
};

/* What the file says of the look: its [look] table, or the whole of a file that has none. */
static const json *look_sheet_written(const struct sheet *sheet) {
    const json *table = json_get(sheet->tables, "look");
    return table ? table : sheet->tables;
}

char *look_sheet_key(const struct sheet *sheet, const char *key) {
    return text_format("%s%s", json_get(sheet->tables, "look") ? "look." : "", key);
}

static struct spot spot_join(const struct spot *spot, const char *separator, const char *key) {
    struct spot inner = *spot;
    char *dotted = text_format("%s%s%s", spot->dotted, *spot->dotted && *key ? separator : "", key);
    text_store(inner.dotted, sizeof inner.dotted, dotted);
    free(dotted);
    return inner;
}

static struct spot spot_enter(const struct spot *spot, const char *key) {
    return spot_join(spot, ".", key);
}

static bool spot_fail(const struct spot *spot, const char *key, const char *complaint) {
    return sheet_fail(spot->sheet, spot_enter(spot, key).dotted, " ", complaint, spot->error);
}

static json *spot_load(const struct spot *spot, const struct option *option, const json *written) {
    struct objection objection = {0};
    json *loaded = option_load(option, written, spot->sheet->folder, &objection);
    if (!loaded)
        spot_fail(spot, objection.key, objection.error.message);
    return loaded;
}

static json *member(json *table, const char *key) {
    return cJSON_GetObjectItemCaseSensitive(table, key);
}

/* Replaces the values under `key`, if there are any, with what their kinds make of them. */
static bool load_values(const struct spot *spot, json *table, const char *key) {
    struct spot inner = spot_enter(spot, key);
    json *values = member(table, key);
    for (json *value = values ? values->child : NULL; value; value = value->next) {
        struct error cause;
        json *loaded = binding_load(value->string, value, spot->sheet->folder, &cause);
        if (!loaded)
            return spot_fail(&inner, value->string, cause.message);
        value = json_set(values, value->string, loaded);
    }
    return true;
}

static void note_places(const struct spot *spot, json *table, const char *const *keys) {
    json *places = cJSON_CreateObject();
    for (; *keys; keys++) {
        if (!json_get(table, *keys) && !text_equal(*keys, "default"))
            continue;
        char *place = sheet_place(spot->sheet, spot_enter(spot, *keys).dotted);
        json_set_text(places, *keys, place);
        free(place);
    }
    json_set(table, "places", places);
}

static bool check_built_in(const struct spot *spot, const json *group) {
    const char *start = json_text(group, "default");
    if (text_equal(group->string, "state"))
        return spot_fail(spot, "", "takes the name of the avatar's own state; rename the group");
    if (!text_equal(group->string, MOOD_GROUP))
        return true;
    if (json_number(group, "priority", 0) != 0)
        return spot_fail(spot, "priority", "is always 0; set the other groups above or below it");
    return !start || text_equal_folded(start, BUILT_IN_MOODS[0].name) ||
           spot_fail(spot, "default", "is always \"neutral\"; remove the line");
}

static bool load_group(const struct spot *groups, json *group) {
    struct spot spot = spot_enter(groups, group->string);
    struct spot inner = spot_enter(&spot, "presets");
    if (!check_built_in(&spot, group))
        return false;
    json *presets = member(group, "presets");
    JSON_EACH (preset, presets)
        if (!load_values(&inner, presets, preset->string))
            return false;
    note_places(&spot, group, (const char *const[]){"default", "presets", NULL});
    return true;
}

static bool load_hide(const struct spot *spot, json *rule) {
    json *hidden = cJSON_CreateObject();
    JSON_EACH (name, json_get(rule, "hide")) {
        struct error cause;
        json *value = binding_load_hidden(name->valuestring, &cause);
        if (!value) {
            json_free(hidden);
            error_set(&cause, cause.code, "has \"%s\", which %s", name->valuestring, cause.message);
            return spot_fail(spot, "hide", cause.message);
        }
        json_set(hidden, name->valuestring, value);
    }
    json_set(rule, "hide", hidden);
    return true;
}

/* A list of flags is short for a table that sets each to true. */
static bool load_drive(const struct spot *spot, json *rule) {
    const json *written = json_get(rule, "drive");
    if (!written)
        return true;
    struct spot inner = spot_enter(spot, "drive");
    json *loaded = spot_load(&inner, cJSON_IsObject(written) ? &DRIVE_TABLE : &DRIVE_LIST, written);
    if (!loaded)
        return false;
    json *flags = json_set(rule, "drive", cJSON_CreateObject());
    JSON_EACH (item, loaded)
        json_set_bool(flags, cJSON_IsString(item) ? item->valuestring : item->string,
                      !cJSON_IsFalse(item));
    json_free(loaded);
    return true;
}

static bool load_rule(const struct spot *spot, const json *written, json *rules) {
    static const struct option RULE = {.type = OPTION_TABLE, .children = RULE_OPTIONS};
    json *rule = spot_load(spot, &RULE, written);
    if (!rule)
        return false;
    json_append(rules, rule);
    if (json_get(rule, "when") && !json_text(rule, "when"))
        return spot_fail(spot, "when", "must be one text, such as \"mood=angry and speaking\"");
    note_places(spot, rule, (const char *const[]){"name", "when", "parent", "drive", NULL});
    return load_values(spot, rule, "set") && load_hide(spot, rule) && load_drive(spot, rule);
}

/* Lines are in the file's order, so each rule's keys are found without a search from the top. */
static void skip_lines_before(json *lines, const char *dotted) {
    if (json_get(lines, dotted))
        lines->child = member(lines, dotted);
}

static bool load_rules(const struct spot *spot, const json *written, json *rules) {
    struct spot list = spot_enter(spot, "rules");
    if (written && !cJSON_IsArray(written)) {
        struct error cause;
        error_set(&cause, "bad_settings", "must be a list: head each rule [[%s]], in two brackets",
                  list.dotted);
        return spot_fail(&list, "", cause.message);
    }
    json lines = *spot->sheet->lines;
    struct sheet rest = *spot->sheet;
    rest.lines = &lines;
    list.sheet = &rest;
    size_t number = 0;
    JSON_EACH (rule, written) {
        char *index = text_format("[%zu]", ++number);
        struct spot item = spot_join(&list, "", index);
        free(index);
        skip_lines_before(&lines, item.dotted);
        if (!load_rule(&item, rule, rules))
            return false;
    }
    return true;
}

static bool load_parts(const struct spot *spot, const json *written, json *look) {
    struct spot inner = spot_enter(spot, "groups");
    json *groups = member(look, "groups");
    if (!load_values(spot, look, "base"))
        return false;
    for (json *group = groups ? groups->child : NULL; group; group = group->next)
        if (!load_group(&inner, group))
            return false;
    return load_rules(spot, json_get(written, "rules"),
                      json_set(look, "rules", cJSON_CreateArray()));
}

json *look_sheet_load(const struct sheet *sheet, struct error *error) {
    static const struct section SECTION = {"look", LOOK_OPTIONS};
    const json *written = look_sheet_written(sheet);
    struct spot spot = {sheet, "", error};
    text_store(spot.dotted, sizeof spot.dotted, written == sheet->tables ? "" : SECTION.name);
    struct objection objection;
    json *look = NULL;
    if (!section_load(&SECTION, written, sheet->folder, &look, &objection)) {
        spot_fail(&spot, objection.key, objection.error.message);
        return NULL;
    }
    if (!look)
        return cJSON_CreateObject();
    if (load_parts(&spot, written, look))
        return look;
    json_free(look);
    return NULL;
}
