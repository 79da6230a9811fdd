/* A gesture's file, as JSON on one line or as TOML, played by a director. */
#include "bridge/config/toml.h"
#include "tests/fuzz/support/studio.h"

static void gesture_perform(json *written) {
    json *gestures = cJSON_CreateObject();
    json_set(gestures, "mine", json_copy(written));
    struct director *director = director_create(clock_now(), &(struct director_listener){0});
    director_configure(director, clock_now(),
                       &(struct director_settings){.has_life = true, .repertoire = {gestures}});
    for (int i = 0; i < 2; i++) {
        director_perform(director, clock_now(), "mine");
        studio_wait(director, MILLISECONDS(250));
    }
    studio_wait(director, SECONDS(3600));
    director_destroy(director);
    json_free(gestures);
}

void fuzz(char *input, size_t size) {
    struct toml_failure failure;
    json *written =
        *input == '{' ? json_parse(input, size, NULL) : toml_parse(input, size, NULL, &failure);
    if (!written)
        return;
    json *problems = cJSON_CreateArray();
    struct clip *clip = clip_read("mine", written, problems);
    REQUIRE(clip || json_first(problems));
    require_sendable(problems);
    if (clip)
        gesture_perform(written);
    clip_release(clip);
    json_free(problems);
    json_free(written);
}
