/* The selected presets, kept in the state folder. Each settings file has a file of its own there,
 * so characters that share the folder never write the same one. */
#pragma once

#include "bridge/core.h"

struct selections;

struct selections *selections_create(const char *state_folder, const char *settings_path);
void selections_destroy(struct selections *selections);

/* An object of group to preset, for the caller to free. A file that cannot be used is logged. */
json *selections_restore(struct selections *selections);
/* Writes what the director has now, if that is new. It waits for the disk, so the core may
 * not call it. Fails with `unwritable`. */
bool selections_save(struct selections *selections, struct core *core, struct error *error);
