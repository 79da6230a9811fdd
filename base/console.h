/* The window or terminal in which a person reads the program's output. */
#pragma once

#include <stdio.h>

#include "base/error.h"

/* True when the window opened with the program and will close with it, as after a double click. */
bool console_is_own(void);
/* Only for a console of its own. */
void console_set_title(const char *title);
void console_await_key(void);

/* False where a shell may take redirected output for another encoding than UTF-8. */
bool console_passes_utf8(void);

/* Hints name commands as `avatar-bridge run`, which PowerShell finds only on the PATH. This is the
 * text with each spelled as it must be typed here, for the caller to free. */
char *console_spell_hints(const char *text);
/* fprintf, with the hints so spelled. */
void console_print(FILE *stream, const char *format, ...) PRINTF_LIKE(2);
