#include "base/draft.h"

#include <errno.h>
#include <string.h>
#include <time.h>

#include "base/encoding.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/text.h"

/* Followed by the time at which it was begun, in seconds. */
#define DRAFT_PREFIX ".avatar-bridge-draft-"

enum { STALE_SECONDS = 24 * 3600 };

struct draft {
    char *folder, *path;
    FILE *file; /* NULL once finished */
    int64_t size;
};

static void folder_clear_stale(const char *folder, long long now) {
    json *names = folder_list(folder, NULL);
    JSON_EACH (name, names) {
        if (!text_starts_with(name->valuestring, DRAFT_PREFIX) ||
            strtoll(name->valuestring + strlen(DRAFT_PREFIX), NULL, 10) > now - STALE_SECONDS)
            continue;
        char *path = path_join(folder, name->valuestring);
        file_remove(path);
        free(path);
    }
    json_free(names);
}

static bool draft_fail(const struct draft *draft, struct error *error) {
    return error_set(error, "unwritable", "cannot write in \"%s\": %s", draft->folder,
                     file_describe_cause(errno));
}

struct draft *draft_open(const char *folder, struct error *error) {
    if (!folder_create(folder, error))
        return NULL;
    long long now = time(NULL);
    folder_clear_stale(folder, now);
    char *unique = secret_create();
    char *name = text_format(DRAFT_PREFIX "%lld-%.8s", now, unique);
    struct draft *draft = NEW(struct draft);
    *draft = (struct draft){text_copy(folder), path_join(folder, name)};
    free(name);
    free(unique);
    draft->file = platform_create(draft->path, FILE_SHARED);
    if (draft->file)
        return draft;
    draft_fail(draft, error);
    draft_destroy(draft);
    return NULL;
}

bool draft_append(struct draft *draft, const void *bytes, size_t size, struct error *error) {
    draft->size += (int64_t)size;
    return !size || fwrite(bytes, 1, size, draft->file) == size || draft_fail(draft, error);
}

bool draft_finish(struct draft *draft, struct error *error) {
    if (fflush(draft->file) != 0 || !platform_flush_to_disk(draft->file))
        return draft_fail(draft, error);
    bool is_closed = fclose(draft->file) == 0;
    draft->file = NULL;
    return is_closed || draft_fail(draft, error);
}

bool draft_publish(struct draft *draft, const char *path, struct error *error) {
    if (platform_rename(draft->path, path))
        return true;
    if (errno != EEXIST)
        return draft_fail(draft, error);
    return error_set(error, "already_exists", "\"%s\" is there already; move it away first", path);
}

void draft_destroy(struct draft *draft) {
    if (!draft)
        return;
    if (draft->file)
        (void)fclose(draft->file);
    file_remove(draft->path);
    free(draft->path);
    free(draft->folder);
    free(draft);
}

const char *draft_path(const struct draft *draft) {
    return draft->path;
}

int64_t draft_size(const struct draft *draft) {
    return draft->size;
}
