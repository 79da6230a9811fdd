#include "rehearsal.h"

#include "avatar/mood_set.h"

static void name_moods(struct rehearsal *r, const char *array) {
    json *moods = json_parse(array, strlen(array), NULL);
    director_configure(r->director, r->now, &(struct director_settings){.moods = moods});
    json_free(moods);
}

REHEARSAL(an_idle_director_never_wakes_or_changes) {
    const struct snapshot *first = snapshot_retain(shown(r));
    assert_face(r, "neutral", "idle");
    assert_true(show_mood(r, "NEUTRAL", 0));
    show_state(r, STATE_IDLE, 0);
    name_moods(r, "[\"smug\"]");
    assert_true(director_advance(r->director, r->now) == NEVER);
    assert_ptr_equal(shown(r), first);
    snapshot_release(first);
}

REHEARSAL(a_line_goes_back_to_the_last_resting_state) {
    for (enum state resting = STATE_IDLE; resting <= STATE_SLEEPING; resting++) {
        show_state(r, resting, 0);
        add_line(r, LINE_ENVELOPE, "a", 100);
        wait_ms(r, 99);
        assert_face(r, "neutral", "talking");
        assert_true(shown(r)->is_speaking);
        wait_ms(r, 1);
        assert_face(r, "neutral", state_name(resting));
        assert_false(shown(r)->is_speaking);
    }
}

REHEARSAL(mid_line_a_state_waits_and_a_mood_does_not) {
    add_line(r, LINE_ENVELOPE, "a", 100);
    show_state(r, STATE_LISTENING, 0);
    show_mood(r, "sad", 0);
    assert_face(r, "sad", "talking");
    wait_ms(r, 100);
    assert_face(r, "sad", "listening");
}

REHEARSAL(thinking_and_talking_are_only_faces) {
    show_state(r, STATE_LISTENING, 0);
    for (enum state cover = STATE_THINKING; cover <= STATE_TALKING; cover++) {
        show_state(r, cover, 0);
        wait_ms(r, 59999);
        assert_face(r, "neutral", state_name(cover));
        assert_false(shown(r)->is_speaking);
        wait_ms(r, 1);
        assert_face(r, "neutral", "listening");

        show_state(r, cover, 0);
        add_line(r, LINE_ENVELOPE, "a", 100);
        show_state(r, cover, 0);
        wait_ms(r, 100);
        assert_face(r, "neutral", "listening");
    }
    show_state(r, STATE_THINKING, 0);
    show_state(r, STATE_SLEEPING, 0);
    show_state(r, STATE_THINKING, 0);
    assert_face(r, "neutral", "sleeping");
}

REHEARSAL(thinking_lasts_until_a_queued_line_is_heard) {
    show_state(r, STATE_THINKING, 0);
    line_serial line = add_order(r, (struct line_order){LINE_PLAYED, "a", .mood = "Happy"}, 1, 100);
    anchor(r, line, 0, 30, true);
    wait_ms(r, 29);
    assert_face(r, "neutral", "thinking");
    wait_ms(r, 1);
    assert_face(r, "happy", "talking");
    assert_int_equal(r->moment.kind, MOMENT_LINE_STARTED);
    assert_string_equal(r->moment.name, "happy");
    stop_lines(r);
    assert_face(r, "happy", "idle");
}

REHEARSAL(a_timed_show_goes_back) {
    show_mood(r, "sad", 0);
    show_state(r, STATE_THINKING, 0);
    struct show show = {"happy", true, STATE_SLEEPING, MILLISECONDS(500)};
    director_show(r->director, r->now, &show, NULL);
    wait_ms(r, 499);
    assert_face(r, "happy", "sleeping");
    wait_ms(r, 1);
    assert_face(r, "sad", "thinking");
}

REHEARSAL(another_show_or_a_lines_mood_cancels_going_back) {
    show_mood(r, "happy", 500);
    show_state(r, STATE_LISTENING, 0);
    wait_ms(r, 1000);
    assert_face(r, "happy", "listening");
    show_mood(r, "sad", 500);
    add_order(r, (struct line_order){LINE_ENVELOPE, "a", .mood = "angry"}, 1, 100);
    wait_ms(r, 1000);
    assert_face(r, "angry", "listening");
}

REHEARSAL(timed_shows_in_a_row_leave_nothing_behind) {
    show_mood(r, "happy", 500);
    wait_ms(r, 400);
    show_mood(r, "angry", 500);
    show_state(r, STATE_SLEEPING, 500);
    show_state(r, STATE_THINKING, 0); /* ignored, so it cancels nothing */
    wait_ms(r, 499);
    assert_face(r, "angry", "sleeping");
    wait_ms(r, 1);
    assert_face(r, "neutral", "idle");
}

REHEARSAL(going_back_does_not_revive_thinking_that_a_line_ended) {
    show_state(r, STATE_THINKING, 0);
    show_state(r, STATE_LISTENING, 500);
    add_line(r, LINE_ENVELOPE, "a", 100);
    wait_ms(r, 500);
    assert_face(r, "neutral", "idle");
}

REHEARSAL(the_users_moods_match_in_any_case) {
    name_moods(r, "[\"Грусть\", \"HAPPY\", \"грусть\", \"怒り\", \"\"]");
    json *moods = mood_set_names(&director_repertoire(r->director)->moods);
    assert_int_equal(cJSON_GetArraySize(moods), BUILT_IN_MOOD_COUNT + 2);
    json_free(moods);
    assert_true(show_mood(r, "ГРУСТЬ", 0));
    assert_face(r, "Грусть", "idle");
}

REHEARSAL(a_mood_that_is_removed_gives_way_to_neutral) {
    name_moods(r, "[\"smug\", \"shy\"]");
    show_mood(r, "smug", 0);
    show_mood(r, "shy", 500);
    line_serial line = add_order(r, (struct line_order){LINE_MIMED, "a", .mood = "shy"}, 1, 100);
    name_moods(r, "[]");
    assert_face(r, "neutral", "idle");
    wait_ms(r, 500);
    report(r, line, LINE_READY, 0);
    assert_face(r, "neutral", "talking");
}

REHEARSAL(an_unknown_mood_changes_nothing) {
    show_mood(r, "sad", 500);
    struct show show = {"hapy", true, STATE_SLEEPING};
    assert_false(director_show(r->director, r->now, &show, &r->error));
    assert_string_equal(r->error.code, "unknown_mood");
    assert_string_equal(r->error.message, "no mood like \"hapy\"; did you mean \"happy\"?");
    assert_false(add_order(r, (struct line_order){LINE_ENVELOPE, "a", .mood = "xyzzy"}, 1, 100));
    assert_non_null(strstr(r->error.message, "the moods are neutral, happy, sad"));
    assert_events(r, "");
    assert_face(r, "sad", "idle");
    wait_ms(r, 500);
    assert_face(r, "neutral", "idle");
}

TEST(very_many_moods_keep_their_order_and_first_spelling) {
    enum { COUNT = 100000 };
    json *names = cJSON_Parse("[\"HAPPY\", \"\"]");
    for (int i = 0; i < 2 * COUNT; i++) {
        char name[20];
        snprintf(name, sizeof name, i < COUNT ? "Mood%d" : "mood%d", i % COUNT);
        json_append_text(names, name);
    }
    struct mood_set set = {0};
    mood_set_fill(&set, names);
    assert_int_equal(set.count, BUILT_IN_MOOD_COUNT + COUNT);
    assert_string_equal(set.moods[BUILT_IN_MOOD_COUNT + 10].name, "Mood10");
    assert_string_equal(mood_set_find(&set, "Happy")->name, "happy");
    mood_set_destroy(&set);
    json_free(names);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_idle_director_never_wakes_or_changes),
        cmocka_unit_test(a_line_goes_back_to_the_last_resting_state),
        cmocka_unit_test(mid_line_a_state_waits_and_a_mood_does_not),
        cmocka_unit_test(thinking_and_talking_are_only_faces),
        cmocka_unit_test(thinking_lasts_until_a_queued_line_is_heard),
        cmocka_unit_test(a_timed_show_goes_back),
        cmocka_unit_test(another_show_or_a_lines_mood_cancels_going_back),
        cmocka_unit_test(timed_shows_in_a_row_leave_nothing_behind),
        cmocka_unit_test(going_back_does_not_revive_thinking_that_a_line_ended),
        cmocka_unit_test(the_users_moods_match_in_any_case),
        cmocka_unit_test(a_mood_that_is_removed_gives_way_to_neutral),
        cmocka_unit_test(an_unknown_mood_changes_nothing),
        cmocka_unit_test(very_many_moods_keep_their_order_and_first_spelling),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
