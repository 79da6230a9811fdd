#include "base/console.h"

#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/platform.h"
#include "base/text.h"

#define HINT_START "`avatar-bridge "

char *console_spell_hints(const char *text) {
    char *program = strstr(text, HINT_START) ? platform_program_as_typed() : NULL;
    if (!program)
        return text_copy(text);
    struct buffer spelled = {0};
    for (const char *hint; (hint = strstr(text, HINT_START)); text = hint + strlen(HINT_START))
        buffer_printf(&spelled, "%.*s`%s ", (int)(hint - text), text, program);
    buffer_append_text(&spelled, text);
    free(program);
    return buffer_take(&spelled);
}

void console_print(FILE *stream, const char *format, ...) {
    struct buffer text = {0};
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(&text, format, arguments);
    va_end(arguments);
    char *spelled = console_spell_hints(text.data);
    (void)fputs(spelled, stream);
    free(spelled);
    buffer_free(&text);
}
