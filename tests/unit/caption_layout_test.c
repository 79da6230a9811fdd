#include "avatar/caption_layout.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "unit.h"

#define FAMILY "👨\u200D👩\u200D👧"

static struct caption_layout lay_out(const char *text, struct caption_shape shape) {
    struct caption_layout layout = {0};
    caption_layout_extend(&layout, text, strlen(text), shape);
    return layout;
}

static void assert_wraps(const char *text, int width, const char *expected) {
    struct caption_layout layout = lay_out(text, (struct caption_shape){width, 4});
    assert_string_equal(layout.written.data, expected);
    caption_layout_destroy(&layout);
}

TEST(wraps_between_words) {
    assert_wraps("The quick brown fox", 9, "The quick\nbrown fox");
    assert_wraps("a well-known fact", 9, "a well-\nknown\nfact");
    assert_wraps("it is -12 now", 8, "it is\n-12 now");
    assert_wraps("go 10\u00A0km", 6, "go\n10\u00A0km");
    assert_wraps("안녕하세요 여러분", 14, "안녕하세요\n여러분");
    assert_wraps("สวัสดี\u200Bครับ", 5, "สวัสดี\nครับ");
}

TEST(cuts_a_word_only_when_no_row_holds_it) {
    assert_wraps("a abcdefghij", 4, "a\nabcd\nefgh\nij");
    assert_wraps("abcd!", 4, "abc\nd!");
    assert_wraps("!!!!!!", 4, "!!!!\n!!");
}

TEST(tidies_white_space_and_nothing_else) {
    assert_wraps("  a \t b\r\n\r\n c\a\uFEFF  ", 9, "a b\nc");
    assert_wraps(" \n ", 9, "");
    assert_wraps("<b>%s &amp; \\n", 20, "<b>%s &amp; \\n");
    assert_wraps("a\xFFz\xE3", 9, "a\uFFFDz\uFFFD");
}

TEST(keeps_punctuation_with_its_word) {
    assert_wraps("Tu viens ? Oui", 8, "Tu\nviens ?\nOui");
    assert_wraps("dit « oui »", 8, "dit\n« oui »");
    assert_wraps("こんにちは。元気", 10, "こんにち\nは。元気");
    assert_wraps("それは「猫」です", 8, "それは\n「猫」で\nす");
    assert_wraps("あのコーヒー", 6, "あの\nコー\nヒー");
    assert_wraps("もうちょっと", 8, "もう\nちょっと");
    assert_wraps("你好，世界！", 4, "你\n好，\n世\n界！");
    assert_wraps("今日はOBSです", 8, "今日は\nOBSです");
}

TEST(never_splits_a_grapheme) {
    assert_wraps("🇯🇵🇫🇷🇧🇷", 5, "🇯🇵🇫🇷\n🇧🇷");
    assert_wraps(FAMILY FAMILY "👍🏽", 4, FAMILY FAMILY "\n👍🏽");
    assert_wraps("❤\uFE0F❤\uFE0F❤\uFE0F", 4, "❤\uFE0F❤\uFE0F\n❤\uFE0F");
    assert_wraps("🫠🫠🫠", 4, "🫠🫠\n🫠");
    assert_wraps("e\u0301e\u0301e\u0301e\u0301e\u0301", 4, "éééé\né");
}

static const struct sample {
    const char *text;
    int width;
    bool is_closing;
} SAMPLES[] = {
    {"a", 1},        {"W", 1},       {"é", 1},        {"x\u0323\u0301", 1},
    {"猫", 2},       {"한", 2},      {"「", 2},       {"-", 1},
    {"🇯🇵", 2},       {FAMILY, 2},    {"👍🏽", 2}, {"1\uFE0F\u20E3", 2},
    {"\"", 1},       {"ｱ", 1},       {"。", 2, true}, {"!", 1, true},
    {"っ", 2, true}, {")", 1, true},
};

enum { MOST_SAMPLES = 120 };

/* No two closing marks come together, so a row never has to start with one. */
static char *random_text(uint64_t *seed, const struct sample **chosen, size_t count) {
    struct buffer text = {0};
    for (size_t i = 0; i < count; i++) {
        do
            chosen[i] = &SAMPLES[random_below(seed, COUNT_OF(SAMPLES))];
        while (chosen[i]->is_closing && (i == 0 || chosen[i - 1]->is_closing));
        buffer_printf(&text, "%s%s", random_below(seed, 5) ? "" : " ", chosen[i]->text);
    }
    return buffer_take(&text);
}

static void assert_rows_hold(const struct caption_layout *layout, const struct sample **chosen,
                             struct caption_shape shape) {
    int used = 0;
    size_t row = 0;
    for (size_t i = 0; i < layout->count; i++) {
        const struct caption_cell *cell = &layout->cells[i];
        assert_int_equal(cell->end - cell->start, strlen(chosen[i]->text));
        assert_memory_equal(layout->written.data + cell->start, chosen[i]->text,
                            cell->end - cell->start);
        bool starts_row = i > 0 && layout->written.data[cell->start - 1] == '\n';
        bool follows_space = i > 0 && layout->written.data[cell->start - 1] == ' ';
        used = (starts_row ? 0 : used + follows_space) + chosen[i]->width;
        row += starts_row;
        assert_in_range(used, 1, shape.width);
        assert_false(starts_row && chosen[i]->is_closing);
        assert_int_equal(cell->page, row / (size_t)shape.rows);
    }
}

static void assert_typing_only_adds(const struct caption_layout *layout) {
    for (size_t typed = 1; typed < layout->count; typed++) {
        char *before = caption_layout_rows(layout, typed);
        char *after = caption_layout_rows(layout, typed + 1);
        const struct caption_cell *cell = &layout->cells[typed];
        if (cell->page == cell[-1].page)
            assert_true(text_starts_with(after, before));
        else
            assert_int_equal(strlen(after), cell->end - cell->start);
        free(before);
        free(after);
    }
}

TEST(any_text_fits_whole_and_stays_put) {
    uint64_t seed = 3;
    for (int round = 0; round < 500; round++) {
        const struct sample *chosen[MOST_SAMPLES];
        size_t count = random_below(&seed, MOST_SAMPLES);
        char *text = random_text(&seed, chosen, count);
        struct caption_shape shape = {.width = 5 + (int)random_below(&seed, 30)};
        shape.rows = 1 + (int)random_below(&seed, 4);
        struct caption_layout layout = lay_out(text, shape);
        assert_int_equal(layout.count, count);
        assert_rows_hold(&layout, chosen, shape);
        assert_typing_only_adds(&layout);
        caption_layout_destroy(&layout);
        free(text);
    }
}

static void assert_same_layout(const struct caption_layout *a, const struct caption_layout *b) {
    assert_string_equal(a->written.data, b->written.data);
    assert_int_equal(a->count, b->count);
    for (size_t i = 0; i < a->count; i++) {
        struct caption_cell x = a->cells[i], y = b->cells[i];
        assert_true(x.source == y.source && x.start == y.start && x.end == y.end);
        assert_true(x.page == y.page && x.width == y.width && x.follows_space == y.follows_space);
    }
}

TEST(a_text_is_laid_out_alike_wherever_it_is_split) {
    uint64_t seed = 4;
    for (int round = 0; round < 500; round++) {
        const struct sample *chosen[MOST_SAMPLES];
        char *text = random_text(&seed, chosen, 1 + random_below(&seed, MOST_SAMPLES));
        for (char *space = text; (space = strchr(space, ' ')); space++)
            *space = random_below(&seed, 8) ? ' ' : '\n';
        struct caption_shape shape = {4 + (int)random_below(&seed, 12), 2};
        struct caption_layout whole = lay_out(text, shape), pieced = {0};
        for (size_t size = 0; text[size];) {
            size++;
            if (!text[size] || (text_is_utf8(text, size) && random_below(&seed, 3)))
                caption_layout_extend(&pieced, text, size, shape);
        }
        assert_same_layout(&pieced, &whole);
        caption_layout_destroy(&whole);
        caption_layout_destroy(&pieced);
        free(text);
    }
}

TEST(more_text_does_not_have_the_earlier_rows_read_again) {
    struct caption_shape shape = {5, 4};
    struct caption_layout layout = lay_out("one two three four", shape);
    const char *longer = "### ### ##### fourth";
    caption_layout_extend(&layout, longer, strlen(longer), shape);
    assert_string_equal(layout.written.data, "one\ntwo\nthree\nfourt\nh");
    caption_layout_destroy(&layout);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(wraps_between_words),
        cmocka_unit_test(cuts_a_word_only_when_no_row_holds_it),
        cmocka_unit_test(tidies_white_space_and_nothing_else),
        cmocka_unit_test(keeps_punctuation_with_its_word),
        cmocka_unit_test(never_splits_a_grapheme),
        cmocka_unit_test(any_text_fits_whole_and_stays_put),
        cmocka_unit_test(a_text_is_laid_out_alike_wherever_it_is_split),
        cmocka_unit_test(more_text_does_not_have_the_earlier_rows_read_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
