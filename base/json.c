#include "base/json.h"

#include <math.h>
#include <string.h>

#include "base/text.h"

char *json_print(const json *value) {
    char *text = cJSON_PrintUnformatted(value);
    return text ? text : text_copy("null");
}

json *json_copy(const json *value) {
    return cJSON_Duplicate(value, true);
}

void json_free(json *value) {
    cJSON_Delete(value);
}

/* cJSON_Compare goes through an object from both sides, which doubles the time with each level. */
bool json_equal(const json *a, const json *b) {
    if (!a || !b)
        return a == b;
    if (!a->child || !b->child)
        return cJSON_Compare(a, b, true);
    if (cJSON_IsObject(a) != cJSON_IsObject(b))
        return false;
    const json *abreast = b->child;
    JSON_EACH (item, a) {
        if (!abreast)
            return false;
        bool is_in_order = cJSON_IsArray(a) || text_equal(item->string, abreast->string);
        if (!json_equal(item, is_in_order ? abreast : json_get(b, item->string)))
            return false;
        abreast = abreast->next;
    }
    return !abreast;
}

const json *json_get(const json *object, const char *key) {
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const json *json_get_folded(const json *object, const char *key) {
    JSON_EACH (member, object)
        if (text_equal_folded(member->string, key))
            return member;
    return NULL;
}

const char *json_text(const json *object, const char *key) {
    return cJSON_GetStringValue(json_get(object, key));
}

double json_number(const json *object, const char *key, double fallback) {
    const json *value = json_get(object, key);
    return value && cJSON_IsNumber(value) ? value->valuedouble : fallback;
}

bool json_bool(const json *object, const char *key, bool fallback) {
    const json *value = json_get(object, key);
    return cJSON_IsBool(value) ? cJSON_IsTrue(value) : fallback;
}

const json *json_first(const json *container) {
    return container ? container->child : NULL;
}

bool json_has_text(const json *array, const char *text) {
    JSON_EACH (item, array)
        if (cJSON_IsString(item) && text_equal(item->valuestring, text))
            return true;
    return false;
}

json *json_set(json *object, const char *key, json *value) {
    if (json_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
    return value;
}

void json_set_text(json *object, const char *key, const char *text) {
    json_set(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

void json_set_bool(json *object, const char *key, bool value) {
    json_set(object, key, cJSON_CreateBool(value));
}

void json_set_number(json *object, const char *key, double value) {
    if (!isfinite(value))
        value = 0;
    else if (fabs(value) < 1e9)
        value = round(value * 1e6) / 1e6 + 0.0; /* the addition turns -0 into 0 */
    json_set(object, key, cJSON_CreateNumber(value));
}

json *json_append(json *array, json *value) {
    cJSON_AddItemToArray(array, value);
    return value;
}

void json_append_text(json *array, const char *text) {
    json_append(array, cJSON_CreateString(text));
}

json *json_from_error(const struct error *error) {
    json *object = cJSON_CreateObject();
    json_set_text(object, "code", error->code);
    json_set_text(object, "message", error->message);
    return object;
}

json *json_failure(const struct error *error) {
    json *reply = cJSON_CreateObject();
    json_set_bool(reply, "ok", false);
    json_set(reply, "error", json_from_error(error));
    return reply;
}
