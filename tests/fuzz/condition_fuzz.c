/* A rule's `when` on each line, alone and then together in a look. The rules are named a, b, c...
 */
#include "avatar/look/condition.h"
#include "base/buffer.h"
#include "bridge/config/document.h"
#include "bridge/config/outline.h"
#include "tests/fuzz/support/studio.h"

static bool is_condition(const char *text) {
    struct error error = {0};
    json *terms = condition_parse(text, &error);
    if (!terms) {
        require_error(&error);
        return false;
    }
    require_sendable(terms);
    JSON_EACH (term, terms)
        REQUIRE(json_text(term, "subject") && (term->next || json_bool(term, "last", false)));
    json_free(terms);
    return true;
}

static void look_wear(const char *text) {
    struct error error = {0};
    json *settings = document_load(scratch_path("bridge.toml"), text, &error);
    if (!settings) {
        require_error(&error);
        return;
    }
    struct director *director = studio_direct(settings, &(struct director_listener){0});
    director_set_flag(director, clock_now(), "raid", true, NULL);
    studio_say(director, NULL, "angry");
    studio_wait(director, SECONDS(2));
    director_destroy(director);
    json_free(settings);
}

void fuzz(char *input, size_t size) {
    if (!text_is_utf8(input, size)) /* TOML has seen to that */
        return;
    struct buffer look = {0};
    buffer_append_text(&look, "look.groups.outfit = { default = 'summer', presets = "
                              "{ summer = {}, 'winter coat' = {} } }\n");
    char name = 'a';
    for (const char *line; name <= 'z' && (line = line_take(&input));) {
        if (!is_condition(line))
            continue;
        json *when = cJSON_CreateString(line);
        buffer_printf(&look, "[[look.rules]]\nname = '%c'\nset.'pose/brows' = 1\nwhen = ", name++);
        toml_write_value(&look, when);
        buffer_append_text(&look, "\n");
        json_free(when);
    }
    if (name > 'a')
        look_wear(look.data);
    buffer_free(&look);
}
