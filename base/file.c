#include "base/file.h"

#include <errno.h>
#include <string.h>

#include "base/encoding.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/text.h"

/* Between a file's name and a random ending, while its replacement is being written. */
#define DRAFT_MARK ".bridge-draft-"

enum { MOST_ATTEMPTS = 3 };

const char *file_describe_cause(int cause) {
    if (cause == ENOSPC)
        return "the disk is full; free some space on it";
    return cause == EBUSY ? "another program is holding it; close that one, and try again"
                          : strerror(cause);
}

FILE *file_open(const char *path, struct error *error) {
    enum file_kind kind = file_inspect(path).kind;
    if (kind == FILE_FOLDER || kind == FILE_OTHER) {
        error_set(error, "unreadable", "\"%s\" is %s; name a regular file", path,
                  kind == FILE_FOLDER ? "a folder" : "a device or a pipe");
        return NULL;
    }
    FILE *file = platform_open_to_read(path);
    if (!file && (errno == ENOENT || errno == ENOTDIR))
        error_set(error, "not_found", "there is no file \"%s\"; check the path", path);
    else if (!file)
        error_set(error, "unreadable", "cannot read \"%s\": %s", path, file_describe_cause(errno));
    return file;
}

bool file_read(const char *path, size_t max_size, struct buffer *contents, struct error *error) {
    FILE *file = file_open(path, error);
    if (!file)
        return false;
    char block[16384];
    size_t total = 0, size;
    do {
        size = fread(block, 1, sizeof block, file);
        total += size;
        buffer_append(contents, block, size);
    } while (size == sizeof block && total <= max_size);
    bool is_read = true;
    if (ferror(file))
        is_read = error_set(error, "unreadable", "cannot read \"%s\": %s", path,
                            file_describe_cause(errno));
    else if (total > max_size)
        is_read =
            error_set(error, "too_large", "\"%s\" is past the limit of %zu bytes", path, max_size);
    fclose(file);
    return is_read;
}

/* 0, or the errno of the first step that failed. */
static int write_then_rename(const char *draft, const char *path, const void *bytes, size_t size,
                             enum file_access access) {
    FILE *file = platform_create(draft, access);
    if (!file)
        return errno;
    bool is_written = (!size || fwrite(bytes, 1, size, file) == size) && fflush(file) == 0 &&
                      platform_flush_to_disk(file);
    int cause = is_written ? 0 : errno;
    if (fclose(file) != 0 && !cause)
        cause = errno;
    if (!cause && !platform_rename_over(draft, path))
        cause = errno;
    if (cause)
        file_remove(draft);
    return cause;
}

/* Those that a killed program left beside `target`. */
static void remove_drafts(const char *folder, const char *target) {
    char *prefix = text_format("%s" DRAFT_MARK, path_name(target));
    json *names = folder_list(folder, NULL);
    JSON_EACH (name, names) {
        if (!text_starts_with(name->valuestring, prefix))
            continue;
        char *path = path_join(folder, name->valuestring);
        file_remove(path);
        free(path);
    }
    json_free(names);
    free(prefix);
}

bool file_replace(const char *path, const void *bytes, size_t size, enum file_access access,
                  struct error *error) {
    char *target = platform_follow_link(path);
    char *folder = path_parent(target);
    char *unique = secret_create();
    char *draft = text_format("%s" DRAFT_MARK "%.8s", target, unique);
    bool is_replaced = folder_create(folder, error);
    if (is_replaced) {
        remove_drafts(folder, target);
        /* Another bridge that saves the same file may take this draft for a leftover. */
        int cause = ENOENT;
        for (int attempt = 0; cause == ENOENT && attempt < MOST_ATTEMPTS; attempt++)
            cause = write_then_rename(draft, target, bytes, size, access);
        is_replaced = !cause || error_set(error, "unwritable", "cannot write \"%s\": %s", path,
                                          file_describe_cause(cause));
    }
    free(draft);
    free(unique);
    free(folder);
    free(target);
    return is_replaced;
}

bool folder_create(const char *path, struct error *error) {
    if (file_inspect(path).kind == FILE_FOLDER)
        return true;
    char *parent = path_parent(path);
    bool has_parent = text_equal(parent, path) || folder_create(parent, error);
    free(parent);
    if (!has_parent)
        return false;
    int cause = platform_make_folder(path) ? 0 : errno;
    return file_inspect(path).kind == FILE_FOLDER ||
           error_set(error, "unwritable", "cannot make the folder \"%s\": %s", path,
                     file_describe_cause(cause));
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(const char *const *)a, *(const char *const *)b);
}

static json *sorted_copy(const json *names) {
    size_t count = 0;
    const char **texts = memory_zeroed((size_t)cJSON_GetArraySize(names), sizeof *texts);
    JSON_EACH (name, names)
        texts[count++] = name->valuestring;
    qsort(texts, count, sizeof *texts, compare_names);
    json *sorted = cJSON_CreateArray();
    for (size_t i = 0; i < count; i++)
        json_append_text(sorted, texts[i]);
    free(texts);
    return sorted;
}

json *folder_list(const char *path, struct error *error) {
    json *names = cJSON_CreateArray(), *sorted = NULL;
    if (platform_list_folder(path, names))
        sorted = sorted_copy(names);
    else if (errno == ENOENT)
        error_set(error, "not_found", "there is no folder \"%s\"; check the path", path);
    else
        error_set(error, "unreadable", "cannot list \"%s\": %s", path, file_describe_cause(errno));
    json_free(names);
    return sorted;
}
