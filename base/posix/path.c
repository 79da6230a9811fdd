#include "base/path.h"

#include <pwd.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/platform.h"
#include "base/system.h"
#include "base/text.h"

const char PATH_SEPARATORS[] = "/";

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}

bool path_is_on_network(const char *path) {
    (void)path;
    return false;
}

char *platform_anchor_path(const char *folder, const char *path) {
    (void)folder;
    return path_is_absolute(path) ? text_copy(path) : NULL;
}

char *platform_home_folder(void) {
    char *home = system_variable("HOME");
    if (home)
        return home;
    struct passwd entry, *found = NULL;
    char storage[4096];
    getpwuid_r(getuid(), &entry, storage, sizeof storage, &found);
    return text_copy(found ? found->pw_dir : "/");
}

/* Takes the fallback. XDG says to ignore a relative path. */
static char *own_folder(const char *variable, char *fallback) {
    char *base = system_variable(variable), *folder = fallback;
    if (base && path_is_absolute(base)) {
        folder = path_join(base, "avatar-bridge");
        free(fallback);
    }
    free(base);
    return folder;
}

char *path_config_folder(void) {
    return own_folder("XDG_CONFIG_HOME", path_resolve(NULL, "~/.config/avatar-bridge"));
}

char *path_state_folder(void) {
    return own_folder("XDG_STATE_HOME", path_resolve(NULL, "~/.local/state/avatar-bridge"));
}

char *path_runtime_folder(void) {
    return own_folder("XDG_RUNTIME_DIR", path_state_folder());
}
