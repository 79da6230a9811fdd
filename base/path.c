#include "base/path.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/platform.h"
#include "base/system.h"
#include "base/text.h"

static bool is_separator(char c) {
    return c && strchr(PATH_SEPARATORS, c);
}

char *path_join(const char *folder, const char *name) {
    if (!*folder || !*name || is_separator(folder[strlen(folder) - 1]))
        return text_format("%s%s", folder, name);
    return text_format("%s%c%s", folder, PATH_SEPARATORS[0], name);
}

char *path_resolve(const char *folder, const char *path) {
    char *anchored = platform_anchor_path(folder, path);
    if (anchored)
        return anchored;
    char *start;
    if (path[0] == '~' && (!path[1] || is_separator(path[1]))) {
        start = platform_home_folder();
        path += path[1] ? 2 : 1;
    } else {
        start = folder ? path_resolve(NULL, folder) : system_working_folder();
    }
    while (path[0] == '.' && (!path[1] || is_separator(path[1])))
        path += 1 + strspn(path + 1, PATH_SEPARATORS);
    char *resolved = path_join(start, path);
    free(start);
    return resolved;
}

const char *path_name(const char *path) {
    const char *name = path + strlen(path);
    while (name > path && !is_separator(name[-1]))
        name--;
    return name;
}

char *path_parent(const char *path) {
    size_t size = (size_t)(path_name(path) - path);
    if (!size)
        return text_copy(".");
    char *parent = text_slice(path, size - 1);
    if (path_is_absolute(parent) || !path_is_absolute(path))
        return parent;
    free(parent);
    return text_slice(path, size); /* a root keeps its separator */
}

char *path_identity(const char *path) {
    char *parts = memory_zeroed(strlen(path) + 2, 1);
    for (size_t size = 0; *path; path += size + strspn(path + size, PATH_SEPARATORS)) {
        size = strcspn(path, PATH_SEPARATORS);
        char *end = parts + strlen(parts);
        if (size == 2 && text_starts_with(path, "..") && *parts) {
            *strrchr(parts, '/') = '\0';
        } else if (size > 1 || (size == 1 && *path != '.')) {
            *end = '/';
            memcpy(end + 1, path, size);
            end[size + 1] = '\0';
        }
    }
    if (!is_separator('\\'))
        return parts;
    char *folded = text_fold(parts); /* Windows ignores letter case */
    free(parts);
    return folded;
}

bool path_is_same(const char *a, const char *b) {
    char *first = path_identity(a), *second = path_identity(b);
    bool is_same = text_equal(first, second);
    free(first);
    free(second);
    return is_same;
}
