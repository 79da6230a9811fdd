/* A file that is no longer extended stays watched, as a watcher cannot be stopped from the reload
 * that it started. Saving that file costs a reload that changes nothing. */
#include "bridge/config/watchers.h"

#include "base/file.h"
#include "base/memory.h"
#include "bridge/config/look_family.h"
#include "bridge/config/watcher.h"

struct watchers {
    void (*on_saved)(void *context);
    void *context;
    json *paths; /* the settings come first */
    struct watcher *items[4 * MAX_LOOK_FILES];
    size_t count;
};

static void watchers_add(struct watchers *watchers, const char *path) {
    if (watchers->count == COUNT_OF(watchers->items) || json_has_text(watchers->paths, path))
        return;
    json_append_text(watchers->paths, path);
    watchers->items[watchers->count++] = watcher_start(path, watchers->on_saved, watchers->context);
}

struct watchers *watchers_start(const char *settings_path, void (*on_saved)(void *context),
                                void *context) {
    struct watchers *watchers = NEW(struct watchers);
    *watchers = (struct watchers){on_saved, context, cJSON_CreateArray()};
    watchers_add(watchers, settings_path);
    watchers_refresh(watchers);
    return watchers;
}

void watchers_refresh(struct watchers *watchers) {
    if (!watchers)
        return;
    json *files = look_family_files(json_first(watchers->paths)->valuestring);
    JSON_EACH (file, files)
        watchers_add(watchers, file->valuestring);
    json_free(files);
}

uint64_t watchers_stamp(const struct watchers *watchers) {
    uint64_t stamp = 1;
    JSON_EACH (path, watchers ? watchers->paths : NULL) {
        struct file_info info = file_inspect(path->valuestring);
        if (info.kind == FILE_REGULAR && info.size == 0)
            return 0;
        stamp = (stamp * 31 + (uint64_t)info.size) * 31 + (uint64_t)info.modified;
    }
    return stamp;
}

void watchers_stop(struct watchers *watchers) {
    for (size_t i = 0; i < watchers->count; i++)
        watcher_stop(watchers->items[i]);
    json_free(watchers->paths);
    free(watchers);
}
