/* Lines through the resampler and the mixer, on a sound card whose clock the test turns. */
#include "tests/unit/unit.h"

#include <math.h>

#include "audio/play/playback.h"
#include "base/memory.h"

enum { RATE = 48000, PERIOD = 480, PITCH = 220, TAPE_SIZE = RATE * 2 };
#define LATENCY MILLISECONDS(30)
#define TAU 6.283185307179586
/* A little over the steepest slope of the test tone. */
#define SMOOTH (0.5 * TAU * PITCH / RATE * 1.5)

struct rig {
    struct mixer *mixer;
    struct playback *lines[2];
    struct anchor anchors[2];
    int moves;
    nanos now, period;
    size_t size;
    struct sample tape[TAPE_SIZE];
};

static struct rig *rig_create(void) {
    struct rig *rig = NEW(struct rig);
    rig->mixer = mixer_create();
    rig->period = MILLISECONDS(10);
    for (int i = 0; i < 2; i++) {
        rig->lines[i] = playback_create();
        struct lane *leader = i ? playback_lane(rig->lines[0]) : NULL;
        playback_attach(rig->lines[i], mixer_add_lane(rig->mixer, leader), RATE);
    }
    return rig;
}

static void rig_destroy(struct rig *rig) {
    playback_destroy(rig->lines[0]);
    playback_destroy(rig->lines[1]);
    mixer_destroy(rig->mixer);
    free(rig);
}

static void rig_advance(struct rig *rig) {
    for (int i = 0; i < 2; i++)
        if (playback_lane(rig->lines[i]))
            rig->moves += playback_advance(rig->lines[i], &rig->anchors[i]);
}

static void rig_run(struct rig *rig, int periods) {
    for (; periods > 0; periods--, rig->now += rig->period, rig->size += PERIOD) {
        rig_advance(rig);
        mixer_render(rig->mixer, rig->tape + rig->size % TAPE_SIZE, PERIOD, RATE,
                     rig->now + LATENCY);
    }
    rig_advance(rig);
}

/* A cosine, so that it starts on a step. */
static double tone_at(double seconds) {
    return 0.5 * cos(TAU * PITCH * seconds);
}

static void append_tone(struct playback *line, int rate, int from, int to) {
    while (from < to) {
        struct block block = {.rate = rate};
        for (; from < to && block.count < BLOCK_SIZE; from++)
            block_append(&block, &(float){tone_at((double)from / rate)}, 1);
        playback_append(line, &block);
    }
}

static void assert_no_click(const struct rig *rig) {
    for (size_t i = 0; i < rig->size; i++)
        assert_true(fabsf(rig->tape[i].left - (i ? rig->tape[i - 1].left : 0)) < SMOOTH);
}

static void assert_tape(const struct rig *rig, size_t from, size_t to, size_t tone_start) {
    for (size_t i = from; i < to; i++)
        assert_true(fabs(rig->tape[i].right - tone_at((double)(i - tone_start) / RATE)) < 0.03);
}

static void assert_silent(const struct rig *rig, size_t from) {
    for (size_t i = from; i < rig->size; i++)
        assert_true(fabsf(rig->tape[i].left) < 0.001F);
}

TEST(two_halves_of_a_tone_join_up_at_any_rate) {
    const int rates[] = {16000, 22050, 24000, 44100, 48000, 96000};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        struct rig *rig = rig_create();
        int cut = rates[i] * 49 / 150;
        append_tone(rig->lines[0], rates[i], 0, cut);
        append_tone(rig->lines[1], rates[i], cut, rates[i]);
        playback_finish(rig->lines[0]);
        playback_finish(rig->lines[1]);
        rig_run(rig, 110);
        assert_no_click(rig);
        assert_tape(rig, PERIOD, RATE, 0);
        assert_silent(rig, RATE + PERIOD * 2);
        nanos joint = LATENCY + samples_to_nanos(cut, rates[i]);
        assert_true(llabs(anchor_position(rig->anchors[1], joint)) < MILLISECONDS(0.05));
        assert_int_equal(rig->moves, 2);
        rig_destroy(rig);
    }
}

TEST(a_line_may_change_its_rate) {
    struct rig *rig = rig_create();
    append_tone(rig->lines[0], 24000, 0, 12000);
    append_tone(rig->lines[0], 44100, 22050, 44100);
    playback_finish(rig->lines[0]);
    rig_run(rig, 110);
    assert_tape(rig, PERIOD, RATE, 0);
    rig_destroy(rig);
}

TEST(a_dropped_line_fades_and_its_follower_waits_to_be_promoted) {
    struct rig *rig = rig_create();
    append_tone(rig->lines[0], RATE, 0, RATE);
    append_tone(rig->lines[1], RATE, 0, RATE);
    rig_run(rig, 10);
    playback_detach(rig->lines[0]);
    rig_run(rig, 10);
    assert_silent(rig, PERIOD * 11 + 2);
    lane_promote(playback_lane(rig->lines[1]));
    rig_run(rig, 10);
    assert_tape(rig, PERIOD * 21, PERIOD * 30, PERIOD * 20);
    assert_no_click(rig);
    rig_destroy(rig);
}

TEST(a_line_that_is_put_off_begins_again_and_lanes_are_reused) {
    struct rig *rig = rig_create();
    append_tone(rig->lines[0], 24000, 0, 24000);
    for (int i = 0; i < 20; i++) {
        size_t start = rig->size;
        rig_run(rig, 3);
        assert_tape(rig, start + PERIOD, rig->size, start);
        playback_detach(rig->lines[0]);
        rig_run(rig, 2);
        playback_attach(rig->lines[0], mixer_add_lane(rig->mixer, NULL), RATE);
    }
    rig_destroy(rig);
}

TEST(an_underrun_pauses_the_anchor) {
    struct rig *rig = rig_create();
    append_tone(rig->lines[0], RATE, 0, 5000);
    rig_run(rig, 30);
    assert_false(rig->anchors[0].is_running);
    assert_int_equal(rig->anchors[0].position, samples_to_nanos(5000, RATE));
    append_tone(rig->lines[0], RATE, 5000, RATE);
    rig_run(rig, 10);
    assert_int_equal(anchor_position(rig->anchors[0], MILLISECONDS(300) + LATENCY),
                     samples_to_nanos(5000, RATE));
    assert_tape(rig, PERIOD * 31, PERIOD * 40, PERIOD * 30 - 5000);
    assert_no_click(rig);
    assert_int_equal(rig->moves, 3);
    rig_destroy(rig);
}

TEST(the_anchor_follows_a_slow_sound_card_for_ten_minutes) {
    struct rig *rig = rig_create();
    rig->period += rig->period / 2000;
    const struct block silence = {.rate = RATE, .count = PERIOD};
    for (int i = -10; i < 60000; i++) {
        playback_append(rig->lines[0], &silence);
        if (i < 0)
            continue;
        rig_run(rig, 1);
        nanos position = anchor_position(rig->anchors[0], rig->now + LATENCY);
        assert_true(llabs(position - MILLISECONDS(10) * (i + 1)) < MILLISECONDS(4));
    }
    assert_in_range(rig->moves, 75, 125);
    rig_destroy(rig);
}

TEST(a_long_callback_does_not_start_a_lane_that_is_half_written) {
    struct rig *rig = rig_create();
    struct lane *lane = playback_lane(rig->lines[0]);
    struct stamp stamp;
    lane_write(lane, rig->tape, RATE / 10);
    mixer_render(rig->mixer, rig->tape, RATE / 4, RATE, 0);
    assert_true(lane_stamp(lane, &stamp) && stamp.version == 0);
    lane_rest(lane);
    mixer_render(rig->mixer, rig->tape, RATE / 4, RATE, 0);
    assert_true(lane_stamp(lane, &stamp) && stamp.position == RATE / 10);
    rig_destroy(rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(two_halves_of_a_tone_join_up_at_any_rate),
        cmocka_unit_test(a_line_may_change_its_rate),
        cmocka_unit_test(a_dropped_line_fades_and_its_follower_waits_to_be_promoted),
        cmocka_unit_test(a_line_that_is_put_off_begins_again_and_lanes_are_reused),
        cmocka_unit_test(an_underrun_pauses_the_anchor),
        cmocka_unit_test(the_anchor_follows_a_slow_sound_card_for_ten_minutes),
        cmocka_unit_test(a_long_callback_does_not_start_a_lane_that_is_half_written),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
