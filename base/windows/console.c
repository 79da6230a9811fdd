#include "base/console.h"

#include <string.h>
#include <windows.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/system.h"
#include "base/text.h"
#include "base/windows/screen.h"
#include "base/windows/wide.h"

/* NULL when standard input is a file or a pipe. */
static HANDLE keyboard(void) {
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    DWORD mode;
    return GetConsoleMode(input, &mode) ? input : NULL;
}

bool console_is_own(void) {
    DWORD sharers[2];
    return keyboard() && screen_shows(stdout) &&
           GetConsoleProcessList(sharers, COUNT_OF(sharers)) == 1;
}

void console_set_title(const char *title) {
    wchar_t *wide = wide_from_text(title);
    SetConsoleTitleW(wide);
    free(wide);
}

/* Ctrl and the Windows key type nothing, so the text can be copied or photographed first. */
void console_await_key(void) {
    FlushConsoleInputBuffer(keyboard());
    INPUT_RECORD input;
    for (DWORD count; ReadConsoleInputW(keyboard(), &input, 1, &count);)
        if (input.EventType == KEY_EVENT && input.Event.KeyEvent.bKeyDown &&
            input.Event.KeyEvent.uChar.UnicodeChar)
            return;
}

bool console_passes_utf8(void) {
    return screen_shows(stdout);
}

static bool folder_is_on_path(const char *folder) {
    char *list = system_variable("PATH");
    bool is_listed = false;
    for (const char *at = list; at && *at && !is_listed; at += strspn(at, ";")) {
        char *entry = text_slice(at, strcspn(at, ";"));
        is_listed = path_is_same(entry, folder);
        at += strlen(entry);
        free(entry);
    }
    free(list);
    return is_listed;
}

static char *powershell_call(const char *path) {
    struct buffer call = {0};
    buffer_append_text(&call, "& '");
    for (const char *at = path; *at; at++)
        buffer_printf(&call, *at == '\'' ? "'%c" : "%c", *at);
    buffer_append_text(&call, "'");
    return buffer_take(&call);
}

/* After a double click, the shell is yet to be opened, and in some other folder. */
char *platform_program_as_typed(void) {
    if (!screen_shows(stderr))
        return NULL;
    char *program = system_program_path();
    char *folder = path_parent(program), *working = system_working_folder();
    bool has_usual_name = text_equal_folded(path_name(program), "avatar-bridge.exe");
    char *typed;
    if (has_usual_name && folder_is_on_path(folder))
        typed = NULL;
    else if (has_usual_name && path_is_same(folder, working) && !console_is_own())
        typed = text_copy(".\\avatar-bridge");
    else
        typed = powershell_call(program);
    free(working);
    free(folder);
    free(program);
    return typed;
}

/* As bytes, typing would come in the console's code page. Ctrl+Z and Enter end the input. */
static size_t keyboard_read(char *bytes, size_t size) {
    enum { CTRL_Z = 0x1A, MOST_BYTES_PER_UNIT = 3 };
    wchar_t wide[1024];
    DWORD count = 0, second_half = 0;
    DWORD room = (DWORD)min(COUNT_OF(wide), size / MOST_BYTES_PER_UNIT) - 1;
    if (!ReadConsoleW(keyboard(), wide, room, &count, NULL) || !count || wide[0] == CTRL_Z)
        return 0;
    if (IS_HIGH_SURROGATE(wide[count - 1]))
        ReadConsoleW(keyboard(), wide + count, 1, &second_half, NULL);
    return (size_t)WideCharToMultiByte(CP_UTF8, 0, wide, (int)(count + second_half), bytes,
                                       (int)size, NULL, NULL);
}

size_t system_read_input(void *bytes, size_t size) {
    if (keyboard())
        return keyboard_read(bytes, size);
    DWORD count = 0;
    HANDLE input = GetStdHandle(STD_INPUT_HANDLE);
    /* An empty write to a pipe that is still open is not its end. */
    while (ReadFile(input, bytes, (DWORD)size, &count, NULL) && !count &&
           PeekNamedPipe(input, NULL, 0, NULL, NULL, NULL)) {
    }
    return count;
}
