#include "adapters/stage/model_settings.h"

#include "base/file.h"
#include "base/text.h"

const char *const MODEL_SHOTS[] = {"bust", "half", "full", NULL};
const char *const MODEL_STATES[] = {"idle", "listening", "sleeping", "thinking", "talking", NULL};
const struct option MODEL_CLIP_OPTION[] = {{"clip", OPTION_TEXT}, {0}};

bool model_is_wanted(const json *table) {
    return text_equal(json_text(table, "avatar"), "model");
}

const char *model_obstacle(void) {
    return MODEL_LIBRARIES_SIZE > 0
               ? NULL
               : "3D is unavailable, as this program was built without it; install Node.js, and "
                 "build again with a network";
}

static bool model_check_file(const char *path, struct objection *objection) {
    text_store(objection->key, sizeof objection->key, path ? "model" : "avatar");
    if (!path)
        return error_set(&objection->error, "bad_settings",
                         "avatar = \"model\" needs a VRM file; add model = \"models/me.vrm\"");
    return file_inspect(path).kind == FILE_REGULAR ||
           error_set(&objection->error, "bad_settings", "there is no file %s; name a .vrm file",
                     path);
}

bool model_settings_finish(json *table, struct objection *objection) {
    if (model_is_wanted(table) && !model_check_file(json_text(table, "model"), objection))
        return false;
    text_store(objection->key, sizeof objection->key, "background");
    return colour_check(json_text(table, "background"), &objection->error);
}

void model_settings_describe(const json *table, struct buffer *lines) {
    if (model_is_wanted(table) && model_obstacle())
        buffer_printf(lines, "%s\n", model_obstacle());
}
