/* The panel's TOML editor. The first line is a merge patch, and the rest the file. The edited file
 * must parse, and hold what the patch makes of the old one. */
#include "bridge/config/edit.h"
#include "bridge/config/toml.h"
#include "tests/fuzz/support/fuzz.h"

static json *text_parse(const char *text) {
    struct toml_failure failure;
    return toml_parse(text, strlen(text), NULL, &failure);
}

static bool sets_anything(const json *change) {
    if (!cJSON_IsObject(change))
        return !cJSON_IsNull(change);
    JSON_EACH (member, change)
        if (sets_anything(member))
            return true;
    return false;
}

/* A table that a removal leaves empty may go with it. */
static void require_patched(const json *before, const json *change, const json *after) {
    if (!cJSON_IsObject(change)) {
        REQUIRE(json_equal(after, cJSON_IsNull(change) ? NULL : change));
        return;
    }
    if (!cJSON_IsObject(before) && !sets_anything(change)) {
        REQUIRE(json_equal(before, after));
        return;
    }
    JSON_EACH (member, change)
        require_patched(json_get(before, member->string), member, json_get(after, member->string));
    JSON_EACH (member, cJSON_IsObject(before) ? before : NULL)
        REQUIRE(json_get(change, member->string) ||
                json_equal(member, json_get(after, member->string)));
    JSON_EACH (member, after)
        REQUIRE(json_get(change, member->string) || json_get(before, member->string));
}

void fuzz(char *input, size_t size) {
    (void)size;
    const char *line = line_take(&input);
    json *changes = line ? json_parse(line, strlen(line), NULL) : NULL;
    char *edited = cJSON_IsObject(changes) ? edit_text(input, changes) : NULL;
    if (edited) {
        json *before = text_parse(input), *after = text_parse(edited);
        REQUIRE(before && after);
        require_patched(before, changes, after);
        json_free(before);
        json_free(after);
    }
    free(edited);
    json_free(changes);
}
