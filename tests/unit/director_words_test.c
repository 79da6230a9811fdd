/* Words and tags on a line's clock. */
#include <stdlib.h>

#include "avatar/tags.h"
#include "bot_rehearsal.h"

static size_t due_in(struct rehearsal *r, int ms, int delay_ms) {
    return words_due(&shown(r)->words, r->now + MILLISECONDS(ms),
                     (struct sampling){0, MILLISECONDS(delay_ms)});
}

static line_serial say(struct rehearsal *r, enum line_kind kind, const char *text, int ms) {
    return add_order(r, (struct line_order){kind, "a", text}, 0.5F, ms);
}

REHEARSAL(words_are_due_over_the_length_of_their_sound) {
    say(r, LINE_ENVELOPE, "<mood:happy>0123456789", 1000);
    const struct words *words = &shown(r)->words;
    assert_string_equal(words->text, "0123456789");
    assert_int_equal(due_in(r, 99, 0), 0);
    assert_int_equal(due_in(r, 500, 0), 5);
    assert_int_equal(due_in(r, 500, 200), 3);
    assert_int_equal(due_in(r, 500, -200), 5);
    assert_int_equal(words_next_due(words, r->now + MILLISECONDS(510), (struct sampling){0}),
                     r->now + MILLISECONDS(600));
    wait_ms(r, 1000);
    assert_true(shown(r)->words.ended_at == r->now && !shown(r)->words.is_cut);
    assert_int_equal(due_in(r, 0, 200), 8);
    assert_int_equal(due_in(r, 200, 200), 10);
    stop_lines(r);
    assert_true(shown(r)->words.is_cut);
}

REHEARSAL(words_pause_with_the_clock_and_stay_where_they_are_cut) {
    line_serial line = say(r, LINE_PLAYED, "0123456789", 1000);
    report(r, line, LINE_COMPLETE, 1000);
    assert_int_equal(shown(r)->words.kind, WORDS_NONE);
    anchor(r, line, 0, 0, true);
    anchor(r, line, 300, 300, false);
    wait_ms(r, 5000);
    assert_int_equal(due_in(r, 1000, 0), 3);
    anchor(r, line, 300, 50, true);
    assert_int_equal(due_in(r, 149, 0), 3);
    wait_ms(r, 250);
    stop_lines(r);
    assert_int_equal(due_in(r, 1000, 0), 5);
}

REHEARSAL(words_that_ran_ahead_on_an_estimate_wait_for_their_sound) {
    line_serial line = say(r, LINE_PLAYED, "0123456789", 100);
    anchor(r, line, 0, 0, true);
    wait_ms(r, 325);
    assert_int_equal(due_in(r, 0, 0), 5);
    report(r, line, LINE_COMPLETE, 2000);
    assert_int_equal(due_in(r, 0, 0), 5);
    assert_int_equal(due_in(r, 874, 0), 5);
    assert_int_equal(due_in(r, 875, 0), 6);
}

REHEARSAL(each_piece_paces_its_own_text) {
    add_piece(r, "a", 100, 1, "0123456789");
    bot_says(r, "a", BOT_PLAYING, 0);
    uint64_t id = shown(r)->words.id;
    add_piece(r, "a", 1000, 1, "ab");
    assert_true(shown(r)->words.id == id);
    assert_string_equal(shown(r)->words.text, "0123456789ab");
    assert_int_equal(due_in(r, 100, 0), 10);
    assert_int_equal(due_in(r, 600, 0), 11);
}

REHEARSAL(a_piece_costs_the_same_however_many_came_before) {
    enum { PAIRS = 1000 };
    bot_says(r, "a", BOT_PLAYING, 0);
    int copies = 0;
    for (int i = 0; i < 2 * PAIRS; i++) {
        const struct snapshot *before = snapshot_retain(shown(r));
        add_piece(r, "a", 100, 1, i % 2 ? "bcd" : "a");
        copies += shown(r)->words.text != before->words.text;
        snapshot_release(before);
        wait_ms(r, 1);
        assert_in_range(shown(r)->words.pace.count, 1, 100);
    }
    assert_in_range(copies, 1, 12);
    director_close(r->director, r->now, "a");
    for (int pair = 2 * PAIRS / 200; pair < PAIRS; pair++) {
        assert_int_equal(due_in(r, 100, 0), 4 * pair + 1);
        wait_ms(r, 200);
        assert_int_equal(due_in(r, 0, 0), 4 * pair + 4);
    }
}

REHEARSAL(a_caption_replaces_a_line_s_words_for_good) {
    say(r, LINE_ENVELOPE, "spoken", 1000);
    uint64_t id = shown(r)->words.id;
    director_caption(r->director, r->now, "[happy] typed");
    wait_ms(r, 2000);
    const struct words *words = &shown(r)->words;
    assert_true(words->id != id && words->kind == WORDS_CAPTION && words->ended_at == NEVER);
    assert_string_equal(words->text, "[happy] typed");
    director_caption(r->director, r->now, "");
    assert_int_equal(shown(r)->words.kind, WORDS_NONE);
}

REHEARSAL(tags_take_effect_when_heard) {
    say(r, LINE_ENVELOPE, "[Happy]01234<mood:sad>56789<mood:angry>", 1000);
    assert_string_equal(r->moment.name, "happy");
    wait_ms(r, 499);
    assert_face(r, "happy", "talking");
    wait_ms(r, 1);
    assert_face(r, "sad", "talking");
    wait_ms(r, 500);
    assert_face(r, "angry", "idle");
    say(r, LINE_ENVELOPE, "01234<mood:sad>56789", 1000);
    stop_lines(r);
    wait_ms(r, 1000);
    assert_face(r, "angry", "idle");
}

REHEARSAL(a_tag_waits_for_the_piece_that_it_came_with) {
    add_piece(r, "a", 100, 1, "Hello <mo");
    add_piece(r, "a", 900, 1, NULL);
    add_piece(r, "a", 1000, 1, "od:sad> there");
    bot_says(r, "a", BOT_PLAYING, 0);
    assert_string_equal(shown(r)->words.text, "Hello there");
    wait_ms(r, 999);
    assert_face(r, "neutral", "talking");
    wait_ms(r, 1);
    assert_face(r, "sad", "talking");
}

static const char *const STRIPPED[][2] = {
    {"<mood:happy> Hi <do:wave> there [sad]", "Hi there"},
    {"Bye <DO: wave >. <mood:かなしい>また", "Bye. また"},
    {"I <3 you, a < b > c, [1] [] <b> <mood", "I <3 you, a < b > c, [1] [] <b> <mood"},
    {"[[happy]] <mood:<do:x>y  z\n", "[] <mood:y  z\n"},
    {"un<do:x>broken [sad][happy] pair ", "unbroken pair "},
};

static enum tag_kind look_up(void *context, const char *name) {
    (void)context;
    return text_equal(name, "happy") || text_equal(name, "sad") ? TAG_MOOD : TAG_NONE;
}

TEST(tags_are_stripped_alike_wherever_the_text_is_split) {
    const struct vocabulary vocabulary = {look_up};
    for (size_t i = 0; i < sizeof STRIPPED / sizeof *STRIPPED; i++) {
        for (size_t split = 0; split <= strlen(STRIPPED[i][0]); split++) {
            struct tag_reader reader = {0};
            char *start = text_slice(STRIPPED[i][0], split);
            char *first = tags_read(&reader, start, false, &vocabulary);
            char *second = tags_read(&reader, STRIPPED[i][0] + split, true, &vocabulary);
            assert_true(text_starts_with(STRIPPED[i][1], first));
            assert_string_equal(second, STRIPPED[i][1] + strlen(first));
            free(start);
            free(first);
            free(second);
            tags_destroy(&reader);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(words_are_due_over_the_length_of_their_sound),
        cmocka_unit_test(words_pause_with_the_clock_and_stay_where_they_are_cut),
        cmocka_unit_test(words_that_ran_ahead_on_an_estimate_wait_for_their_sound),
        cmocka_unit_test(each_piece_paces_its_own_text),
        cmocka_unit_test(a_piece_costs_the_same_however_many_came_before),
        cmocka_unit_test(a_caption_replaces_a_line_s_words_for_good),
        cmocka_unit_test(tags_take_effect_when_heard),
        cmocka_unit_test(a_tag_waits_for_the_piece_that_it_came_with),
        cmocka_unit_test(tags_are_stripped_alike_wherever_the_text_is_split),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
