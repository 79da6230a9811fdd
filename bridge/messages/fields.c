#include "bridge/messages/fields.h"

#include <string.h>

#include "base/text.h"

static const struct field *field_named(const struct field *fields, const char *name) {
    for (; fields && fields->name; fields++)
        if (text_equal(fields->name, name))
            return fields;
    return NULL;
}

static bool check_stray(const struct field *fields, const json *message, const char *name,
                        struct error *error) {
    if (text_equal(name, "type") || text_equal(name, "id") || text_equal(name, "token"))
        return true;
    struct suggestion suggestion = {.typed = name};
    for (; fields && fields->name; fields++)
        if (!json_get(message, fields->name))
            suggestion_offer(&suggestion, fields->name);
    return !suggestion.best ||
           error_set(error, "bad_field", "there is no field \"%s\"; did you mean \"%s\"?", name,
                     suggestion.best);
}

/* NULL when the text does not spell a value of that type. */
static json *value_from_text(enum field_type type, const char *text) {
    static const char *const YES[] = {"true", "1", "on", "yes", ""};
    static const char *const NO[] = {"false", "0", "off", "no", "n"};
    double number;
    if (type == FIELD_NUMBER)
        return text_to_number(text, &number) ? cJSON_CreateNumber(number) : NULL;
    if (type == FIELD_LIST || type == FIELD_OBJECT)
        return json_parse(text, strlen(text), NULL);
    for (size_t i = 0; type == FIELD_BOOL && i < sizeof YES / sizeof *YES; i++)
        if (text_equal_folded(text, YES[i]) || text_equal_folded(text, NO[i]))
            return cJSON_CreateBool(text_equal_folded(text, YES[i]));
    return NULL;
}

static bool check_text(const struct field *field, const json *value, struct error *error) {
    if (!cJSON_IsString(value))
        return error_set(error, "bad_field", "\"%s\" must be a string, in quotes", field->name);
    size_t size = strlen(value->valuestring);
    size_t limit = field->type == FIELD_NAME ? NAME_MAX_SIZE : TEXT_MAX_SIZE;
    if (field->type == FIELD_NAME && !size)
        return error_set(error, "bad_field", "\"%s\" is empty; fill it in or leave it out",
                         field->name);
    return field->type == FIELD_DATA || size <= limit ||
           error_set(error, "too_large", "\"%s\" has %zu bytes, and the limit is %s", field->name,
                     size, field->type == FIELD_NAME ? "255" : "64 KiB");
}

static bool is_quoted(enum field_type type, const json *value) {
    if (!cJSON_IsString(value) || (type != FIELD_NUMBER && type != FIELD_BOOL))
        return false;
    json *meant = value_from_text(type, value->valuestring);
    bool is_meant = meant != NULL;
    json_free(meant);
    return is_meant;
}

static bool check_value(const struct field *field, const json *value, struct error *error) {
    const char *unquote = is_quoted(field->type, value) ? ", with no quotes" : "";
    switch (field->type) {
    case FIELD_BOOL:
        return cJSON_IsBool(value) ||
               error_set(error, "bad_field", "\"%s\" must be true or false%s", field->name,
                         unquote);
    case FIELD_NUMBER:
        return (cJSON_IsNumber(value) && value->valuedouble >= field->min &&
                value->valuedouble <= field->max) ||
               error_set(error, "bad_field", "\"%s\" must be a number from %.10g to %.10g%s",
                         field->name, field->min, field->max, unquote);
    case FIELD_LIST:
        return cJSON_IsArray(value) ||
               error_set(error, "bad_field", "\"%s\" must be a list, in [ ]", field->name);
    case FIELD_OBJECT:
        return cJSON_IsObject(value) ||
               error_set(error, "bad_field", "\"%s\" must be an object, in { }", field->name);
    default:
        return check_text(field, value, error);
    }
}

static bool read_member(const struct field *field, const json *member, bool is_text, json *read,
                        struct error *error) {
    if (cJSON_IsNull(member))
        return true;
    json *converted = is_text && cJSON_IsString(member)
                          ? value_from_text(field->type, member->valuestring)
                          : NULL;
    if (converted)
        json_set(read, field->name, converted);
    else
        cJSON_AddItemReferenceToObject(read, field->name, (json *)member);
    return check_value(field, json_get(read, field->name), error);
}

static bool read_all(const struct field *fields, const json *message, bool are_text, json *read,
                     struct error *error) {
    JSON_EACH (member, message) {
        const struct field *field = field_named(fields, member->string);
        if (field ? !read_member(field, member, are_text, read, error)
                  : !check_stray(fields, message, member->string, error))
            return false;
    }
    for (; fields && fields->name; fields++)
        if (fields->is_required && !json_get(read, fields->name))
            return error_set(error, "bad_field", "%s needs the field \"%s\"",
                             json_text(message, "type"), fields->name);
    return true;
}

json *fields_read(const struct field *fields, const json *message, bool are_text,
                  struct error *error) {
    json *read = cJSON_CreateObject();
    if (read_all(fields, message, are_text, read, error))
        return read;
    json_free(read);
    return NULL;
}
