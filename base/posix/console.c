/* Here a terminal outlives the program, and speaks UTF-8. */
#include "base/console.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

#include "base/platform.h"

bool console_is_own(void) {
    return false;
}

void console_set_title(const char *title) {
    (void)title;
}

void console_await_key(void) {}

bool console_passes_utf8(void) {
    return true;
}

char *platform_program_as_typed(void) {
    return NULL;
}

/* Not through stdio, whose lock a blocked write would keep from exit(). A program that shares
 * standard error may have made it non-blocking. */
void platform_write_log(const char *line) {
    while (*line) {
        ssize_t written = write(STDERR_FILENO, line, strlen(line));
        if (written > 0)
            line += written;
        else if (written < 0 && (errno == EAGAIN || errno == EINTR))
            poll(&(struct pollfd){STDERR_FILENO, POLLOUT}, 1, -1);
        else
            return;
    }
}
