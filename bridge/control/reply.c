#include "bridge/control/reply.h"

#include <stdlib.h>
#include <string.h>

#include "base/text.h"
#include "bridge/control/connection.h"

/* From a string's opening quote to just past its closing one. */
static size_t string_end(const char *text, size_t size, size_t at) {
    for (at++; at < size && text[at] != '"'; at++)
        at += text[at] == '\\';
    return at < size ? at + 1 : size;
}

/* The colon, comma or bracket that ends the key or value at `at`, or else `size`. */
static size_t part_end(const char *text, size_t size, size_t at) {
    size_t depth = 0;
    while (at < size) {
        char mark = text[at];
        bool closes = mark == '}' || mark == ']';
        if (depth == 0 && (closes || mark == ',' || mark == ':'))
            break;
        depth += mark == '{' || mark == '[';
        depth -= closes;
        at = mark == '"' ? string_end(text, size, at) : at + 1;
    }
    return at;
}

static bool key_is_id(const char *text, size_t size) {
    if (!memchr(text, 'i', size) && !memchr(text, '\\', size))
        return false;
    json *key = size <= MAX_ID ? json_parse(text, size, NULL) : NULL;
    bool is_id = text_equal(cJSON_GetStringValue(key), "id");
    json_free(key);
    return is_id;
}

/* cJSON also reads "01" and "1.", which the client's own parser may refuse in a reply. */
static bool number_is_strict(const char *text) {
    const char *digits = text + (text[0] == '-');
    size_t whole = strspn(digits, "0123456789");
    return (whole == 1 || (whole > 1 && digits[0] != '0')) &&
           (digits[whole] != '.' || strspn(digits + whole + 1, "0123456789") > 0);
}

static char *id_print(const char *text, size_t size) {
    json *id = size <= MAX_ID ? json_parse(text, size, NULL) : NULL;
    if (!id)
        return NULL;
    char *printed = text_slice(text, size);
    text_trim(printed);
    if (!cJSON_IsNumber(id) || !number_is_strict(printed)) {
        free(printed);
        printed = json_print(id);
    }
    json_free(id);
    return printed;
}

char *reply_find_id(const char *text, size_t size) {
    size_t at = 0;
    while (at < size && text[at] != '{' && text[at] != '[')
        at++;
    while (at < size && (text[at] == '{' || text[at] == ',')) {
        size_t colon = part_end(text, size, at + 1);
        if (colon == size || text[colon] != ':')
            break;
        size_t end = part_end(text, size, colon + 1);
        if (key_is_id(text + at + 1, colon - at - 1))
            return id_print(text + colon + 1, end - colon - 1);
        at = end;
    }
    return NULL;
}

char *reply_print(const char *id, const json *reply) {
    char *fields = json_print(reply);
    if (!id)
        return fields;
    char *text = text_format("{\"id\":%s,%s", id, fields + 1);
    free(fields);
    return text;
}

bool request_fail_too_large(struct error *error) {
    return error_set(error, "too_large",
                     "the message is over the limit of %d MiB; send long audio by its path",
                     MAX_MESSAGE_MIB);
}

static bool request_check(const json *message, struct error *error) {
    if (!cJSON_IsObject(message))
        return error_set(error, "bad_request",
                         "a message is a JSON object, such as {\"type\":\"status\"}");
    char *id = json_print(json_get(message, "id"));
    bool fits = strlen(id) <= MAX_ID;
    free(id);
    return fits ||
           error_set(error, "too_large", "the id is over the limit of %d KiB", MAX_ID / 1024);
}

json *request_parse(const char *text, size_t size, struct error *error) {
    if (size > MAX_MESSAGE) {
        request_fail_too_large(error);
        return NULL;
    }
    json *message = json_parse(text, size, error);
    if (!message || request_check(message, error))
        return message;
    json_free(message);
    return NULL;
}
