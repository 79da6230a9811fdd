/* Changes keys in the settings file, and nothing else: comments, order, line ends and encoding
 * stay as the user left them.
 *
 * `changes` is a JSON merge patch (RFC 7386), such as {"microphone": {"loud_db": -12}}: an object
 * reaches into a table, null removes a key or a table, and anything else is the key's new value. */
#pragma once

#include "base/json.h"

/* Saves all of the changes or none, and only if the result loads. A missing file starts as the
 * example. Returns the new settings, loaded. Fails with `bad_settings`, `too_large` or
 * `unwritable`. For one thread at a time. */
json *settings_edit(const char *path, const json *changes, struct error *error);
/* The same without saving. */
json *settings_preview(const char *path, const json *changes, struct error *error);

/* `text` with the changes, for the caller to free. NULL if it is not TOML, or they make it not. */
char *edit_text(const char *text, const json *changes);
