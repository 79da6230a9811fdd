/* Writing to a console blocks for as long as text is selected in it, and its code page is shared
 * with the shell. So output goes into a pipe, and one thread passes it on as UTF-16. The console's
 * own settings are never changed. */
#include "base/windows/screen.h"

#include <fcntl.h>
#include <io.h>
#include <signal.h>
#include <string.h>
#include <windows.h>

#include "base/platform.h"
#include "base/thread.h"

enum { OUTPUT = 1, ERRORS = 2 };
enum { PIPE_SIZE = 1 << 18, BLOCK_SIZE = 4096 };

static struct {
    int consoles[ERRORS + 1]; /* by descriptor: a copy of its console, or 0 if it has none */
    HANDLE console, pipe;
    struct thread *thread;
} screen;

/* Less a last character whose other bytes are yet to come. */
static size_t whole_size(const unsigned char *bytes, size_t size) {
    for (size_t back = 1; back <= 3 && back <= size; back++) {
        unsigned char byte = bytes[size - back];
        if (byte >= 0xC0)
            return back < 2U + (byte >= 0xE0) + (byte >= 0xF0) ? size - back : size;
    }
    return size;
}

static void screen_write(const char *bytes, size_t size) {
    wchar_t wide[BLOCK_SIZE];
    DWORD count = (DWORD)MultiByteToWideChar(CP_UTF8, 0, bytes, (int)size, wide, BLOCK_SIZE);
    for (DWORD at = 0, written = 1; at < count && written; at += written)
        if (!WriteConsoleW(screen.console, wide + at, count - at, &written, NULL))
            return;
}

static void screen_run(void *argument) {
    (void)argument;
    char bytes[BLOCK_SIZE];
    size_t size = 0;
    for (DWORD count; ReadFile(screen.pipe, bytes + size, BLOCK_SIZE - size, &count, NULL);) {
        size += count;
        size_t whole = whole_size((const unsigned char *)bytes, size);
        screen_write(bytes, whole);
        size -= whole;
        memmove(bytes, bytes + whole, size);
    }
}

/* NOLINTBEGIN(bugprone-signal-handler): abort() calls its handler like any function */
/* Closes the pipe, and waits until all in it is shown. */
static void screen_detach(void) {
    for (int descriptor = OUTPUT; descriptor <= ERRORS; descriptor++)
        if (screen.consoles[descriptor])
            _dup2(screen.consoles[descriptor], descriptor);
    thread_join(screen.thread);
}

static void on_abort(int number) {
    (void)number;
    screen_detach();
}
/* NOLINTEND(bugprone-signal-handler) */

static HANDLE descriptor_handle(int descriptor) {
    return (HANDLE)_get_osfhandle(descriptor); /* NOLINT(performance-no-int-to-ptr) */
}

static bool stream_is_console(FILE *stream) {
    DWORD mode;
    return GetConsoleMode(descriptor_handle(_fileno(stream)), &mode);
}

static void stream_divert(FILE *stream, int inlet) {
    if (!stream_is_console(stream))
        return;
    int descriptor = _fileno(stream);
    screen.consoles[descriptor] = _dup(descriptor);
    screen.console = descriptor_handle(screen.consoles[descriptor]);
    _dup2(inlet, descriptor);
    (void)setvbuf(stream, NULL, _IONBF, 0);
}

void screen_attach(void) {
    HANDLE inlet;
    if ((!stream_is_console(stdout) && !stream_is_console(stderr)) ||
        !CreatePipe(&screen.pipe, &inlet, NULL, PIPE_SIZE))
        return;
    int descriptor = _open_osfhandle((intptr_t)inlet, _O_WRONLY | _O_TEXT);
    stream_divert(stdout, descriptor);
    stream_divert(stderr, descriptor);
    _close(descriptor);
    screen.thread = thread_start("screen", screen_run, NULL);
    (void)atexit(screen_detach);
    (void)signal(SIGABRT, on_abort);
}

bool screen_shows(FILE *stream) {
    return screen.consoles[stream == stdout ? OUTPUT : ERRORS] != 0;
}

void platform_write_log(const char *line) {
    _write(ERRORS, line, (unsigned)strlen(line));
}
