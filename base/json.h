/* cJSON with its traps closed. Parse, print and look up only through here; build and test
 * values with cJSON's own Create, Add and Is functions. */
#pragma once

#include <cjson/cJSON.h>
#include <stdbool.h>
#include <stddef.h>

#include "base/error.h"

typedef cJSON json;

enum { JSON_MAX_DEPTH = 64, JSON_MAX_VALUES = 2000000 };

/* Visits the items of an array or object, which may be NULL. A member's key is `item->string`. */
#define JSON_EACH(item, container)                                                                 \
    for (const json *(item) = json_first(container); (item); (item) = (item)->next)

/* Strict: valid UTF-8, one value, finite numbers, no NUL and no repeated key. Fails with
 * `bad_json`, or `too_large` past the limits above. */
json *json_parse(const char *text, size_t size, struct error *error);
/* On one line. The caller frees it. */
char *json_print(const json *value);
json *json_copy(const json *value);
void json_free(json *value);
/* Member order does not matter. NULL equals only NULL. */
bool json_equal(const json *a, const json *b);

/* Look-ups take a NULL object and are case-sensitive. A missing key or a value of another type
 * gives NULL or the fallback. */
const json *json_get(const json *object, const char *key);
/* This one ignores letter case. */
const json *json_get_folded(const json *object, const char *key);
const char *json_text(const json *object, const char *key);
double json_number(const json *object, const char *key, double fallback);
bool json_bool(const json *object, const char *key, bool fallback);
const json *json_first(const json *container);
bool json_has_text(const json *array, const char *text);

/* Add a member or replace it. json_set takes `value` and returns it. A NULL text is null. */
json *json_set(json *object, const char *key, json *value);
void json_set_text(json *object, const char *key, const char *text);
void json_set_bool(json *object, const char *key, bool value);
/* Rounded to six decimals, so that a float prints short. Not-a-number becomes 0. */
void json_set_number(json *object, const char *key, double value);
/* Takes `value` and returns it. */
json *json_append(json *array, json *value);
void json_append_text(json *array, const char *text);

/* {"code", "message"} */
json *json_from_error(const struct error *error);
/* The reply to a request that failed: {"ok":false,"error":{"code","message"}} */
json *json_failure(const struct error *error);
