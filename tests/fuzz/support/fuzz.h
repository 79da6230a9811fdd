/* What every fuzz target has. While it runs, its working folder is an empty scratch folder, and
 * other files, the network, commands and sound devices all fail. The clock stands still. */
#pragma once

#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include "base/clock.h"
#include "base/error.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"

/* The target. A NUL follows the input, which it may change. */
void fuzz(char *input, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

#define REQUIRE(condition) ((condition) ? (void)0 : fuzz_fail(#condition, __FILE__, __LINE__))
_Noreturn void fuzz_fail(const char *what, const char *file, int line);

/* It has a code and a message, in valid UTF-8. */
void require_error(const struct error *error);
/* A program that is sent it can read it: its texts are valid UTF-8, and its numbers finite. */
void require_sendable(const json *value);
/* Likewise, and it is `ok` or has an error. Frees it. */
void require_reply(json *reply);

/* Ends the first line of `*rest`, returns it, and moves on. NULL when there are no more. */
char *line_take(char **rest);

/* The absolute path of a file in the scratch folder, valid until the next call. */
const char *scratch_path(const char *name);
/* Returns the same. */
const char *scratch_write(const char *name, const void *bytes, size_t size);
const char *scratch_write_text(const char *name, const char *text);

void clock_set(nanos time);

/* The rest is for the harness. */

void fence_raise(void);
void fence_lower(void);

/* Sends every call of `name` to __wrap_name, through the linker. */
#define WRAP(name) __typeof__(name) __wrap_##name, __real_##name
