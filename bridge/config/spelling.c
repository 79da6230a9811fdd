#include "bridge/config/spelling.h"

#include <string.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

static char *path_with_slashes(const char *path) {
    char *slashed = text_copy(path), *unseen = text_copy(path);
    for (const char *name = path_name(unseen); name > unseen; name = path_name(unseen)) {
        size_t separator = (size_t)(name - unseen) - 1;
        slashed[separator] = '/';
        unseen[separator] = '\0';
    }
    free(unseen);
    return slashed;
}

char *settings_spell_path(const char *settings_path, const char *path) {
    size_t size = (size_t)(path_name(settings_path) - settings_path);
    bool is_beside = strncmp(path, settings_path, size) == 0 && path[size] != '~';
    return is_beside ? path_with_slashes(path + size) : text_copy(path);
}
