/* A line's text, in which '|' marks where a stream might cut it. It must read the same either way,
 * and be fit to caption. */
#include "avatar/tags.h"
#include "tests/fuzz/support/studio.h"

static enum tag_kind look_up(void *context, const char *name) {
    (void)context;
    REQUIRE(text_is_utf8(name, strlen(name)));
    return text_equal(name, "happy") ? TAG_MOOD : text_equal(name, "nod") ? TAG_CLIP : TAG_NONE;
}

static const struct vocabulary VOCABULARY = {look_up, NULL};

static void require_same_tags(const struct tag_reader *a, const struct tag_reader *b) {
    REQUIRE(a->count == b->count);
    for (size_t i = 0; i < a->count; i++) {
        REQUIRE(a->tags[i].kind == b->tags[i].kind && text_equal(a->tags[i].name, b->tags[i].name));
        REQUIRE(a->tags[i].at == b->tags[i].at && a->tags[i].at <= a->plain_size);
    }
}

static void line_perform(const char *text) {
    struct director *director = studio_direct(NULL, &(struct director_listener){0});
    studio_say(director, text, NULL);
    studio_wait(director, MILLISECONDS(500));
    director_caption(director, clock_now(), text);
    studio_wait(director, SECONDS(1));
    director_destroy(director);
}

void fuzz(char *input, size_t size) {
    if (!text_is_utf8(input, size)) /* JSON has seen to that */
        return;
    struct tag_reader in_parts = {0}, at_once = {0};
    struct buffer written = {0}, plain = {0};
    for (bool is_last = false; !is_last; input += strlen(input) + 1) {
        char *end = input + strcspn(input, "|");
        is_last = !*end;
        *end = '\0';
        char *part = tags_read(&in_parts, input, is_last, &VOCABULARY);
        REQUIRE(text_is_utf8(part, strlen(part)));
        buffer_append_text(&written, input);
        buffer_append_text(&plain, part);
        free(part);
    }
    char *whole = tags_read(&at_once, written.data, true, &VOCABULARY);
    REQUIRE(text_equal(whole, plain.data));
    require_same_tags(&in_parts, &at_once);
    line_perform(written.data);
    free(whole);
    buffer_free(&written);
    buffer_free(&plain);
    tags_destroy(&in_parts);
    tags_destroy(&at_once);
}
