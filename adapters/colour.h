/* Colours as the settings give them. Hexadecimal ones are #rgb, #rgba, #rrggbb or #rrggbbaa. */
#pragma once

#include "base/json.h"

/* Whether a page will understand it: hexadecimal, or a common name. Fails with `bad_settings`. */
bool colour_check(const char *colour, struct error *error);

/* The value of a binding that tints: red, green, blue and opacity, each from 0 to TINT_MAX. */
enum { TINT_NUMBERS = 4, TINT_MAX = 255 };

/* A binding kind's `load`. Takes "#ff8080" or [255, 128, 128], with or without the opacity. */
json *tint_load(const json *written, const char *folder, struct error *error);
