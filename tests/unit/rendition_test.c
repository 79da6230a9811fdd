/* From bytes to a track, with the time in the test's hands. */
#include "tests/unit/unit.h"

#include "audio/rendition.h"

/* Not a whole number of samples to a frame. */
enum { RATE = 11025 };

struct rig {
    struct source *source;
    struct track *track;
    struct rendition *line;
    int counts[LINE_BROKEN + 1];
    nanos length;
    struct anchor anchor;
};

static void rig_hear(void *context, const struct line_report *report) {
    struct rig *rig = context;
    rig->counts[report->news]++;
    if (report->news == LINE_COMPLETE)
        rig->length = report->length;
    if (report->news == LINE_ANCHORED)
        rig->anchor = report->anchor;
}

static void rig_start(struct rig *rig, const char *format, bool is_played) {
    *rig = (struct rig){source_create("test"), track_create()};
    struct sound *sound = sound_from_source(rig->source, format, NULL);
    rig->line = rendition_create(1, sound, rig->track, is_played, (struct reporter){rig_hear, rig});
}

static void rig_end(struct rig *rig) {
    rendition_destroy(rig->line);
    track_release(rig->track);
}

static void rig_append(struct rig *rig, int seconds, float level) {
    float second[RATE];
    for (int i = 0; i < RATE; i++)
        second[i] = i % 2 ? level : -level;
    for (int i = 0; i < seconds; i++)
        source_append(rig->source, second, sizeof second);
}

static nanos rig_decode(struct rig *rig, nanos now) {
    nanos due = now;
    while (due == now)
        due = rendition_decode(rig->line, &RMS_ENGINE, now, true);
    return due;
}

static void rig_decode_all(struct rig *rig) {
    for (nanos now = 0; now != NEVER;)
        now = rig_decode(rig, now);
}

static void assert_open(const struct rig *rig, double seconds, float open) {
    assert_float_equal(track_read(rig->track, SECONDS(seconds)).open, open, 0.001);
}

TEST(a_file_is_scaled_by_its_loudest_frame_and_decoded_only_seconds_ahead) {
    struct rig rig;
    rig_start(&rig, "f32le:11025:1", false);
    rig_append(&rig, 20, 0.2F);
    rig_append(&rig, 1, 0.8F);
    source_finish(rig.source);
    assert_in_range(rig_decode(&rig, 0), SECONDS(1), SECONDS(2));
    assert_in_range(track_length(rig.track), SECONDS(2.9), SECONDS(3.2));
    assert_open(&rig, 0, 0.25F);
    assert_int_equal(rig.counts[LINE_READY], 1);
    assert_int_equal(rig.counts[LINE_COMPLETE], 0);
    rig_decode_all(&rig);
    assert_open(&rig, 20.5, 1);
    assert_int_equal(rig.length, SECONDS(21));
    rig_end(&rig);
}

TEST(a_stream_is_scaled_by_the_loudest_so_far_and_a_whisper_stays_small) {
    struct rig rig;
    rig_start(&rig, "f32le:11025:1", false);
    assert_int_equal(rig_decode(&rig, 0), SECONDS(30));
    assert_int_equal(rig.counts[LINE_READY], 0);
    const float levels[] = {0.01F, 0.2F, 0.8F, 0.2F};
    const float opens[] = {0.2F, 1, 1, 0.25F};
    for (int i = 0; i < 4; i++) {
        rig_append(&rig, 1, levels[i]);
        rig_decode(&rig, SECONDS(i));
        assert_open(&rig, i + 0.5, opens[i]);
    }
    rig_end(&rig);
}

TEST(frames_keep_their_places_in_a_very_long_file) {
    struct rig rig;
    rig_start(&rig, "f32le:11025:1", false);
    rig_append(&rig, 200, 0.1F);
    rig_append(&rig, 1, 0);
    rig_append(&rig, 1, 0.5F);
    source_finish(rig.source);
    rig_decode_all(&rig);
    assert_open(&rig, 199.999, 1);
    assert_open(&rig, 200, 0);
    assert_open(&rig, 200.999, 0);
    assert_open(&rig, 201, 1);
    assert_int_equal(track_length(rig.track), SECONDS(202));
    rig_end(&rig);
}

TEST(a_stream_breaks_at_the_length_limit) {
    struct rig rig;
    rig_start(&rig, "u8:1000:1", false);
    rig_append(&rig, 41, 0);
    rig_decode_all(&rig);
    assert_int_equal(rig.counts[LINE_BROKEN], 1);
    assert_int_equal(track_length(rig.track), LINE_MAX_LENGTH);
    rig_end(&rig);
}

TEST(a_mimed_stream_pauses_while_dry_and_is_given_up_ten_seconds_later) {
    struct rig rig;
    rig_start(&rig, "f32le:11025:1", false);
    rig_append(&rig, 1, 0.5F);
    assert_int_equal(rig_decode(&rig, 0), SECONDS(1));
    assert_int_equal(rig_decode(&rig, SECONDS(1)), SECONDS(11));
    assert_false(rig.anchor.is_running);
    rig_append(&rig, 2, 0.5F);
    assert_int_equal(rig_decode(&rig, SECONDS(9)), SECONDS(11));
    assert_int_equal(anchor_position(rig.anchor, SECONDS(10)), SECONDS(2));
    assert_int_equal(rig_decode(&rig, SECONDS(11)), SECONDS(21));
    assert_int_equal(rig.counts[LINE_BROKEN], 0);
    assert_int_equal(rig_decode(&rig, SECONDS(21)), NEVER);
    assert_int_equal(rig.counts[LINE_BROKEN], 1);
    assert_false(rig.anchor.is_running);
    rig_end(&rig);
}

TEST(a_stream_that_is_cut_off_fails_only_once_it_has_been_heard) {
    struct rig rig;
    rig_start(&rig, "f32le:11025:1", false);
    rig_append(&rig, 2, 0.5F);
    source_fail(rig.source, &(struct error){"cut_off"});
    nanos due = rig_decode(&rig, 0);
    assert_int_equal(due, SECONDS(2) - TRACK_STEP);
    assert_int_equal(rig.counts[LINE_BROKEN], 0);
    rig_decode(&rig, due);
    assert_int_equal(rig.counts[LINE_BROKEN], 1);
    assert_int_equal(rig.counts[LINE_COMPLETE], 0);
    rig_end(&rig);
}

TEST(a_stream_that_ran_dry_and_is_cut_off_waits_for_the_sound_card) {
    struct rig rig;
    rig_start(&rig, "f32le:11025:1", true);
    rig_append(&rig, 2, 0.5F);
    rig_decode(&rig, 0);
    rig.line->clock = (struct anchor){rig.line->length, SECONDS(2), false};
    source_fail(rig.source, &(struct error){"cut_off"});
    assert_int_equal(rig_decode(&rig, SECONDS(1.7)), SECONDS(2));
    assert_int_equal(rig.counts[LINE_BROKEN], 0);
    rig_decode(&rig, SECONDS(2));
    assert_int_equal(rig.counts[LINE_BROKEN], 1);
    rig_end(&rig);
}

TEST(what_has_been_read_of_a_stream_is_freed) {
    struct rig rig;
    rig_start(&rig, "f32le:11025:1", false);
    struct allowance *allowance = allowance_create();
    source_charge(rig.source, allowance, NULL);
    int64_t nearly_all = ((int64_t)ALLOWANCE_MIB << 20) - (256 << 10);
    rig_append(&rig, 100, 0.5F);
    assert_false(allowance_check(allowance, nearly_all, NULL));
    for (int second = 0; second < 100; second++)
        rig_decode(&rig, SECONDS(second));
    assert_true(allowance_check(allowance, nearly_all, NULL));
    rig_end(&rig);
    allowance_release(allowance);
}

TEST(a_silenced_line_is_not_announced_before_it_has_a_mouth) {
    struct rig rig;
    rig_start(&rig, "f32le:11025:1", true);
    rendition_silence(rig.line);
    assert_int_equal(rig.counts[LINE_SILENCED], 0);
    rig_append(&rig, 1, 0.5F);
    rig_decode(&rig, 0);
    assert_int_equal(rig.counts[LINE_SILENCED], 1);
    rig_end(&rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_file_is_scaled_by_its_loudest_frame_and_decoded_only_seconds_ahead),
        cmocka_unit_test(a_stream_is_scaled_by_the_loudest_so_far_and_a_whisper_stays_small),
        cmocka_unit_test(frames_keep_their_places_in_a_very_long_file),
        cmocka_unit_test(a_stream_breaks_at_the_length_limit),
        cmocka_unit_test(a_mimed_stream_pauses_while_dry_and_is_given_up_ten_seconds_later),
        cmocka_unit_test(a_stream_that_is_cut_off_fails_only_once_it_has_been_heard),
        cmocka_unit_test(a_stream_that_ran_dry_and_is_cut_off_waits_for_the_sound_card),
        cmocka_unit_test(what_has_been_read_of_a_stream_is_freed),
        cmocka_unit_test(a_silenced_line_is_not_announced_before_it_has_a_mouth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
