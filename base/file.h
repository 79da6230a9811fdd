/* Files by UTF-8 path. Errors name the path and the system's reason. */
#pragma once

#include <stdint.h>
#include <stdio.h>

#include "base/buffer.h"
#include "base/json.h"

enum file_kind { FILE_MISSING, FILE_REGULAR, FILE_FOLDER, FILE_OTHER };
struct file_info {
    enum file_kind kind;
    int64_t size;
    int64_t modified; /* only for comparing */
};
/* Follows links. */
struct file_info file_inspect(const char *path);

/* Opens a regular file for binary reading; a pipe or a device is refused without blocking.
 * Fails with `not_found` or `unreadable`. */
FILE *file_open(const char *path, struct error *error);
/* From the start, with 64-bit offsets everywhere. */
bool file_seek(FILE *file, int64_t offset);
/* Appends the whole file. Fails as file_open does, or with `too_large`. */
bool file_read(const char *path, size_t max_size, struct buffer *contents, struct error *error);

enum file_access { FILE_SHARED, FILE_SECRET };
/* All or nothing, even across a crash or a full disk. Makes missing folders, and clears away what
 * an earlier crash left of this file. A secret is readable by its owner alone. Fails with
 * `unwritable`. */
bool file_replace(const char *path, const void *bytes, size_t size, enum file_access access,
                  struct error *error);
void file_remove(const char *path);
/* An errno in words, with the remedy where there is one. */
const char *file_describe_cause(int cause);

/* Makes it and its missing parents, for their owner alone. */
bool folder_create(const char *path, struct error *error);
/* The names in it, as an array in byte order, or NULL. */
json *folder_list(const char *path, struct error *error);
