/* A real director, and checks on all that an output would draw from it. */
#pragma once

#include "avatar/director.h"
#include "tests/fuzz/support/fuzz.h"

/* Writes a picture for each name, which ends in ".png". The list ends in NULL. */
void studio_write_pictures(const char *const *names);

/* Set up as the bridge does it, from loaded settings. */
struct director *studio_direct(const json *settings, const struct director_listener *listener);
/* Starts a short line. `text` and `mood` may be NULL. */
void studio_say(struct director *director, const char *text, const char *mood);
/* Moves the clock on, waking the director when it asks, and checks what it shows then. */
void studio_wait(struct director *director, nanos span);

/* From now on its poses are finite and in range, and its captions are whole characters. */
void require_drawable(const struct snapshot *snapshot);
