/* For the systems that neither posix/file_watch.c nor windows/file_watch.c serves. */
#include "base/file_watch.h"

#if !defined(__linux__) && !defined(_WIN32)

struct file_watch *file_watch_open(const char *path) {
    (void)path;
    return NULL;
}

void file_watch_close(struct file_watch *watch) {
    (void)watch;
}

bool file_watch_wait(struct file_watch *watch, struct waker *waker, nanos deadline) {
    (void)watch;
    net_wait(NULL, 0, waker, deadline);
    return false;
}

#endif
