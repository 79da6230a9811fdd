#include "adapters/pictures/role.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

const char *const ROLE_NAMES[ROLE_COUNT + 1] = {
    "idle", "talking", "talking_closed", "blink", "talking_blink", "loud", "a", "i", "u", "e", "o",
};

const json *entries_find(const json *entries, const char *name) {
    const json *exact = json_get(entries, name);
    return exact ? exact : json_get_folded(entries, name);
}

void entries_set(json *entries, const char *name, const char *role, const char *file) {
    json *entry = (json *)entries_find(entries, name);
    json_set_text(entry ? entry : json_set(entries, name, cJSON_CreateObject()), role, file);
}

json *entries_without(const json *entries, const char *file) {
    json *kept = cJSON_CreateObject();
    JSON_EACH (entry, entries) {
        JSON_EACH (role, entry) {
            if (!text_equal(role->valuestring, file))
                entries_set(kept, entry->string, role->string, role->valuestring);
        }
    }
    return kept;
}

bool entry_name_is_state(const char *name) {
    return text_equal_folded(name, "sleeping") || text_equal_folded(name, "listening") ||
           text_equal_folded(name, "thinking");
}

enum picture_kind picture_kind(const char *file) {
    static const struct {
        const char *ending;
        enum picture_kind kind;
    } KINDS[] = {
        {".png", PICTURE_IMAGE},  {".gif", PICTURE_IMAGE},  {".jpg", PICTURE_IMAGE},
        {".jpeg", PICTURE_IMAGE}, {".webp", PICTURE_IMAGE}, {".bmp", PICTURE_IMAGE},
        {".webm", PICTURE_VIDEO}, {".mov", PICTURE_VIDEO},  {".mp4", PICTURE_VIDEO},
        {".mkv", PICTURE_VIDEO},
    };
    const char *ending = strrchr(file, '.');
    for (size_t i = 0; ending && i < COUNT_OF(KINDS); i++) {
        if (text_equal_folded(ending, KINDS[i].ending))
            return KINDS[i].kind;
    }
    return PICTURE_NONE;
}
