/* Windows says only that something in a folder changed; a look at the file says if it matters. */
#include "base/file_watch.h"

#include <string.h>
#include <windows.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/windows/wide.h"

enum { MAX_NOTICES = 3 };

struct file_watch {
    char *path;
    struct file_info seen;
    HANDLE notices[MAX_NOTICES];
    DWORD count;
};

/* The closest folder above `path` that exists. */
static char *nearest_folder(const char *path) {
    char *folder = path_parent(path);
    if (file_inspect(folder).kind != FILE_MISSING || strlen(folder) >= strlen(path))
        return folder;
    char *above = nearest_folder(folder);
    free(folder);
    return above;
}

static bool watch_above(struct file_watch *watch, const char *path, DWORD changes) {
    char *folder = nearest_folder(path);
    wchar_t *wide = wide_from_path(folder);
    HANDLE notice = FindFirstChangeNotificationW(wide, FALSE, changes);
    free(wide);
    free(folder);
    if (notice == INVALID_HANDLE_VALUE)
        return false;
    watch->notices[watch->count++] = notice;
    return true;
}

static void watch_disarm(struct file_watch *watch) {
    while (watch->count > 0)
        FindCloseChangeNotification(watch->notices[--watch->count]);
}

/* Afresh after every notice, as a folder may have come, gone or been replaced. */
static bool watch_arm(struct file_watch *watch) {
    const DWORD saves = FILE_NOTIFY_CHANGE_FILE_NAME | FILE_NOTIFY_CHANGE_DIR_NAME |
                        FILE_NOTIFY_CHANGE_SIZE | FILE_NOTIFY_CHANGE_LAST_WRITE;
    watch_disarm(watch);
    char *folder = path_parent(watch->path), *target = platform_follow_link(watch->path);
    watch_above(watch, folder, FILE_NOTIFY_CHANGE_DIR_NAME);
    bool is_armed = watch_above(watch, watch->path, saves) &&
                    (text_equal(target, watch->path) || watch_above(watch, target, saves));
    watch->seen = file_inspect(watch->path);
    free(target);
    free(folder);
    return is_armed;
}

struct file_watch *file_watch_open(const char *path) {
    struct file_watch *watch = NEW(struct file_watch);
    watch->path = text_copy(path);
    if (watch_arm(watch))
        return watch;
    file_watch_close(watch);
    return NULL;
}

void file_watch_close(struct file_watch *watch) {
    if (!watch)
        return;
    watch_disarm(watch);
    free(watch->path);
    free(watch);
}

static void CALLBACK on_notice(void *waker, BOOLEAN has_timed_out) {
    (void)has_timed_out;
    waker_wake(waker);
}

bool file_watch_wait(struct file_watch *watch, struct waker *waker, nanos deadline) {
    HANDLE waits[MAX_NOTICES] = {0};
    for (DWORD i = 0; i < watch->count; i++)
        RegisterWaitForSingleObject(&waits[i], watch->notices[i], on_notice, waker, INFINITE,
                                    WT_EXECUTEONLYONCE);
    bool is_woken = net_wait(NULL, 0, waker, deadline);
    for (DWORD i = 0; i < watch->count; i++)
        if (waits[i])
            UnregisterWaitEx(waits[i], INVALID_HANDLE_VALUE);
    struct file_info was = watch->seen;
    if (is_woken && !watch_arm(watch))
        return true;
    return was.kind != watch->seen.kind || was.size != watch->seen.size ||
           was.modified != watch->seen.modified;
}
