/* cJSON is lenient in ways that lose data silently, so the text is scanned before it and the
 * tree checked after. Its global error pointer is never read. */
#include <ctype.h>
#include <math.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

/* `text` starts just after the backslash. */
static bool check_escape(const char *text, size_t size, struct error *error) {
    if (size && *text && strchr("\"\\/bfnrt", *text))
        return true;
    bool is_unicode = size >= 5 && *text == 'u';
    for (size_t i = 1; is_unicode && i < 5; i++)
        is_unicode = isxdigit((unsigned char)text[i]);
    if (!is_unicode)
        return error_set(error, "bad_json",
                         "a string has a backslash that starts no JSON escape; in a Windows "
                         "path, write each \\ as \\\\ or use /");
    return memcmp(text, "u0000", 5) != 0 ||
           error_set(error, "bad_json", "a string holds \\u0000; remove it");
}

/* Moves `at` from a string's opening quote to its closing one. */
static bool scan_string(const char *text, size_t size, size_t *at, struct error *error) {
    for (++*at; *at < size && text[*at] != '"'; ++*at) {
        if (text[*at] != '\\')
            continue;
        ++*at;
        if (!check_escape(text + *at, size - *at, error))
            return false;
    }
    return true;
}

static bool scan(const char *text, size_t size, struct error *error) {
    if (size && memchr(text, '\0', size))
        return error_set(error, "bad_json", "the JSON holds a NUL byte; send UTF-8, not UTF-16");
    if (!text_is_utf8(text, size))
        return error_set(error, "bad_json", "the JSON is not valid UTF-8; send it as UTF-8");
    int depth = 0, values = 1;
    for (size_t at = 0; at < size; at++) {
        if (text[at] == '"' && !scan_string(text, size, &at, error))
            return false;
        if (at >= size)
            break;
        bool opens = text[at] == '[' || text[at] == '{';
        depth += opens - (text[at] == ']' || text[at] == '}');
        values += opens || text[at] == ',';
        if (depth > JSON_MAX_DEPTH)
            return error_set(error, "too_large", "the JSON is nested past the limit of %d levels",
                             JSON_MAX_DEPTH);
        if (values > JSON_MAX_VALUES)
            return error_set(error, "too_large", "the JSON is past the limit of %d values",
                             JSON_MAX_VALUES);
    }
    return true;
}

static int compare_keys(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static bool check_keys(const json *object, struct error *error) {
    size_t count = 0;
    const char **keys = memory_zeroed((size_t)cJSON_GetArraySize(object), sizeof *keys);
    JSON_EACH (member, object)
        keys[count++] = member->string;
    qsort(keys, count, sizeof *keys, compare_keys);
    bool is_valid = true;
    for (size_t i = 1; is_valid && i < count; i++)
        if (text_equal(keys[i - 1], keys[i]))
            is_valid =
                error_set(error, "bad_json", "the key \"%.100s\" appears twice; keep one", keys[i]);
    free(keys);
    return is_valid;
}

static bool check_tree(const json *value, struct error *error) {
    if (cJSON_IsNumber(value) && !isfinite(value->valuedouble))
        return error_set(error, "bad_json", "a number is too large to hold");
    if (cJSON_IsObject(value) && !check_keys(value, error))
        return false;
    JSON_EACH (item, value)
        if (!check_tree(item, error))
            return false;
    return true;
}

/* The last mark before `end` that is not white space, or 0. */
static char mark_before(const char *text, size_t end) {
    while (end > 0 && isspace((unsigned char)text[end - 1]))
        end--;
    return end ? text[end - 1] : '\0';
}

static const char *choose_remedy(const char *text, size_t size, size_t at, bool follows_value) {
    char mark = at < size ? text[at] : '\0', last = mark_before(text, size);
    if (mark == '/' || mark == '#' || mark == '`')
        return "remove comments and lines of backticks, which JSON does not have";
    if (follows_value)
        return "send one whole message on each line";
    if ((mark == '}' || mark == ']') && mark_before(text, at) == ',')
        return "remove the comma before it";
    if (last == '{' || last == '[' || last == ',')
        return "it ends too soon; send one whole message on each line";
    return "keys and texts go in straight double quotes";
}

static bool explain_syntax(const char *text, size_t size, size_t at, bool follows_value,
                           struct error *error) {
    char *rest = text_slice(text + at, size - at < 80 ? size - at : 80);
    char nearby[24];
    text_store(nearby, sizeof nearby, rest);
    free(rest);
    return error_set(error, "bad_json",
                     "not valid JSON at byte %zu, near \"%s\"; %s, as in {\"type\":\"status\"}",
                     at + 1, nearby, choose_remedy(text, size, at, follows_value));
}

json *json_parse(const char *text, size_t size, struct error *error) {
    if (!size) {
        error_set(error, "bad_json", "there is no JSON; send an object such as {}");
        return NULL;
    }
    if (!scan(text, size, error))
        return NULL;
    const char *end = text;
    json *value = cJSON_ParseWithLengthOpts(text, size, &end, false);
    size_t at = (size_t)(end - text);
    while (value && at < size && strchr(" \t\r\n", text[at]))
        at++;
    if (value && at == size ? check_tree(value, error)
                            : explain_syntax(text, size, at, value != NULL, error))
        return value;
    json_free(value);
    return NULL;
}
