/* What the core tells its listener of a flood. */
#include "bridge/core.h"

#include <stdatomic.h>

#include "base/text.h"
#include "tests/unit/loopback.h"

enum { FLOOD = 2000 };

struct tally {
    atomic_int snapshots, outputs;
    atomic_bool shows_last;
};

static void on_snapshot(void *context, const struct snapshot *snapshot) {
    (void)snapshot;
    ((struct tally *)context)->snapshots++;
}

static void on_output(void *context, const struct snapshot *snapshot) {
    struct tally *tally = context;
    tally->outputs++;
    tally->shows_last = text_equal(snapshot->mood.name, "angry");
}

static bool show(struct director *director, nanos now, void *mood, struct error *error) {
    return director_show(director, now, &(struct show){.mood = mood}, error);
}

static struct core *flood(struct tally *tally) {
    nanos start = clock_now();
    struct core *core = core_start(&(struct core_listener){
        .director.context = tally, .on_snapshot = on_snapshot, .on_output = on_output});
    for (int i = 0; i < FLOOD; i++)
        assert_true(core_call(core, show, i % 2 ? "happy" : "sad", NULL));
    assert_true(core_call(core, show, "angry", NULL));
    assert_true(tally->snapshots > FLOOD);
    int outputs = tally->outputs;
    assert_in_range(outputs, 16, 20 + (clock_now() - start) / MILLISECONDS(4));
    return core;
}

TEST(the_outputs_get_few_of_a_flood_and_then_its_last) {
    struct tally tally = {0};
    struct core *core = flood(&tally);
    for (nanos deadline = generous_deadline(); !tally.shows_last && clock_now() < deadline;)
        net_wait(NULL, 0, NULL, clock_now() + MILLISECONDS(1));
    assert_true(tally.shows_last);
    core_stop(core);
    core_destroy(core);
}

TEST(stopping_hands_over_the_last) {
    struct tally tally = {0};
    struct core *core = flood(&tally);
    core_stop(core);
    assert_true(tally.shows_last);
    assert_false(core_call(core, show, "sad", NULL));
    core_destroy(core);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_outputs_get_few_of_a_flood_and_then_its_last),
        cmocka_unit_test(stopping_hands_over_the_last),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
