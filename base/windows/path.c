#include "base/path.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/platform.h"
#include "base/system.h"
#include "base/text.h"
#include "base/windows/wide.h"

const char PATH_SEPARATORS[] = "\\/";

static bool has_drive(const char *path) {
    return isalpha((unsigned char)path[0]) && path[1] == ':';
}

bool path_is_absolute(const char *path) {
    return strspn(has_drive(path) ? path + 2 : path, PATH_SEPARATORS) > 0;
}

bool path_is_on_network(const char *path) {
    wchar_t *wide = wide_from_path(path);
    bool is_on_network = wide_path_place(wide) == PLACE_NETWORK;
    free(wide);
    return is_on_network;
}

/* Of "C:" or "\\server\share", at the start of an absolute path. */
static size_t volume_size(const char *path) {
    if (has_drive(path))
        return 2;
    size_t size = 0;
    for (int part = 0; part < 2; part++) {
        size += strspn(path + size, PATH_SEPARATORS);
        size += strcspn(path + size, PATH_SEPARATORS);
    }
    return size;
}

/* "\art" lacks a drive and "D:art" a folder. Both are filled in, as OBS would supply its own. */
char *platform_anchor_path(const char *folder, const char *path) {
    size_t separators = strspn(path, PATH_SEPARATORS);
    if (separators > 1 || (has_drive(path) && path_is_absolute(path)))
        return text_copy(path);
    if (!separators && !has_drive(path))
        return NULL;
    char *start = path_resolve(folder, "."), *anchored;
    if (separators)
        anchored = text_format("%.*s%s", (int)volume_size(start), start, path);
    else if (_strnicmp(start, path, 2) == 0)
        anchored = path_join(start, path + 2);
    else
        anchored = text_format("%.2s\\%s", path, path + 2);
    free(start);
    return anchored;
}

char *platform_home_folder(void) {
    char *home = system_variable("USERPROFILE");
    return home ? home : system_working_folder();
}

char *path_config_folder(void) {
    char *base = system_variable("APPDATA");
    char *folder = path_resolve(base ? base : "~\\AppData\\Roaming", "avatar-bridge");
    free(base);
    return folder;
}

char *path_state_folder(void) {
    return path_config_folder();
}

char *path_runtime_folder(void) {
    return path_config_folder();
}
