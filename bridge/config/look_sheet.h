/* The look that one file holds, before it is joined to those that it extends. */
#pragma once

#include "bridge/config/sheet.h"

/* The dotted name of one of the look's keys, for the caller to free. */
char *look_sheet_key(const struct sheet *sheet, const char *key);

/* In the shape of avatar/look/wardrobe.h, with `extends` as a list. Each group and rule has
 * "places", which say where its keys are. One that is not enabled is empty. Fails with
 * `bad_settings`. */
json *look_sheet_load(const struct sheet *sheet, struct error *error);
