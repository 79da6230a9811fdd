/* Replies as text, with the caller's id exactly as it was written. */
#pragma once

#include "base/json.h"

enum { MAX_ID = 64 * 1024 };

/* The `id` of a message as JSON text for the caller to free, or NULL. It is read from the text,
 * so a 64-bit number keeps every digit, and a broken or cut message can still be answered. */
char *reply_find_id(const char *text, size_t size);
/* One line without its ending, for the caller to free. `id` may be NULL. */
char *reply_print(const char *id, const json *reply);
/* Parses a message that must be an object and within the limits. */
json *request_parse(const char *text, size_t size, struct error *error);
bool request_fail_too_large(struct error *error);
