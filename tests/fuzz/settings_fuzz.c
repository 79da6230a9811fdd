/* A settings file, through the whole load and into a director. What follows a form feed is a second
 * file, other.toml, for it to extend or to find as a clip. */
#include "bridge/config/document.h"
#include "bridge/config/sections.h"
#include "bridge/config/settings.h"
#include "tests/fuzz/support/studio.h"

static void settings_describe(const json *settings) {
    struct section_list sections = sections_all();
    struct buffer lines = {0};
    for (size_t i = 0; i < sections.count; i++) {
        const json *table = json_get(settings, sections.items[i]->name);
        if (table && sections.items[i]->describe)
            sections.items[i]->describe(table, &lines);
    }
    REQUIRE(!lines.size || text_is_utf8(lines.data, lines.size));
    buffer_free(&lines);
}

static void settings_perform(const json *settings) {
    struct director *director = studio_direct(settings, &(struct director_listener){0});
    json *moods = settings_moods(settings);
    director_set_flag(director, clock_now(), "raid", true, NULL);
    studio_say(director, "[salty] <do:other> Hi", cJSON_GetStringValue(json_first(moods)));
    studio_wait(director, MILLISECONDS(600));
    JSON_EACH (group, json_get(json_get(settings, "look"), "groups")) {
        const json *preset = json_first(json_get(group, "presets"));
        json *choice = cJSON_CreateObject();
        json_set_text(choice, group->string, preset ? preset->string : "");
        director_select(director, clock_now(), choice, NULL);
        json_free(choice);
    }
    studio_wait(director, SECONDS(1));
    json_free(moods);
    director_destroy(director);
}

void fuzz(char *input, size_t size) {
    const char *other = strchr(input, '\f');
    if (other) {
        scratch_write_text("other.toml", other + 1);
        size = (size_t)(other - input);
    }
    if (strstr(input, "png"))
        studio_write_pictures((const char *[]){"idle.png", "happy_talking.png", NULL});
    const char *path = scratch_write("bridge.toml", input, size);
    const struct overrides overrides = {.config = path};
    struct error error = {0};
    json *settings = settings_load(path, &overrides, &error);
    if (settings) {
        require_sendable(settings);
        settings_describe(settings);
        settings_perform(settings);
    } else {
        require_error(&error);
        json_free(settings_load_control(&overrides, &error));
    }
    json_free(settings);
}
