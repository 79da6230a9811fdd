/* Against a pretend sound system, which is frozen for as long as the test holds `ice`. */
#include "audio/device/port.h"
#include "base/net.h"
#include "base/sound_system.h"
#include "base/thread.h"
#include "tests/unit/unit.h"

static struct mutex *ice;
static atomic_bool is_stuck;
static atomic_int opened, released;
/* What the next start finds, what the last one found, and how many there were. */
static _Atomic enum finding { NOTHING, SPEAKER_ALONE, BOTH } present = BOTH, listed;
static atomic_int starts;
static atomic_bool has_new_default;

bool ports_start(struct error *error) {
    (void)error;
    is_stuck = true;
    mutex_lock(ice);
    mutex_unlock(ice);
    starts++;
    listed = present;
    if (present == SPEAKER_ALONE)
        present = BOTH;
    return true;
}

bool port_open(struct port *port, struct error *error) {
    if (listed < (port->order.is_capture ? BOTH : SPEAKER_ALONE))
        return error_set(error, "no_device", "there is none");
    port->handle = port;
    port->rate = 48000;
    opened++;
    return true;
}

void port_close(struct port *port) {
    port->handle = NULL;
}

json *ports_list(void) {
    return cJSON_CreateNumber(listed);
}

void ports_stop(void) {}

bool sound_system_take_new_default(void) {
    return atomic_exchange(&has_new_default, false);
}

static void on_release(void *context) {
    (void)context;
    released++;
}

static void on_news(void *waiter) {
    (void)waiter;
}

TEST(lines_leave_nothing_behind_while_the_sound_system_is_frozen) {
    enum { LINES = 100 };
    const struct stream_order order = {.device = "default", .release = on_release, .wake = on_news};
    ice = mutex_create();
    mutex_lock(ice);
    struct devices *devices = devices_create();
    struct stream *first = stream_open(devices, &order);
    while (!is_stuck)
        net_wait(NULL, 0, NULL, clock_now() + MILLISECONDS(1));
    stream_close(first);
    for (int i = 0; i < LINES; i++)
        stream_close(stream_open(devices, &order));
    int released_while_frozen = released;

    mutex_unlock(ice);
    devices_destroy(devices, NEVER);
    mutex_destroy(ice);
    assert_int_equal(released_while_frozen, LINES);
    assert_int_equal(released, LINES + 1);
    assert_int_equal(opened, 1);
}

static struct stream *open_and_expect(struct devices *devices, bool is_capture, bool is_running) {
    const struct stream_order order = {is_capture, "default", .release = on_release,
                                       .wake = on_news};
    struct stream *stream = stream_open(devices, &order);
    while (stream_inspect(stream, 0).phase == STREAM_OPENING)
        net_wait(NULL, 0, NULL, clock_now() + MILLISECONDS(1));
    assert_int_equal(stream_inspect(stream, 0).phase == STREAM_RUNNING, is_running);
    return stream;
}

TEST(a_speaker_that_comes_back_first_does_not_hide_the_microphone) {
    ice = mutex_create();
    struct devices *devices = devices_create();
    present = NOTHING;
    stream_close(open_and_expect(devices, true, false));

    present = SPEAKER_ALONE;
    struct stream *speaker = open_and_expect(devices, false, true);
    stream_close(open_and_expect(devices, true, true));
    stream_close(speaker);

    /* While nothing changes, a line waits for one start alone. */
    starts = 0;
    stream_close(open_and_expect(devices, false, true));
    assert_int_equal(starts, 1);
    devices_destroy(devices, NEVER);
    mutex_destroy(ice);
}

TEST(a_new_default_is_taken_up_once_the_speaker_has_closed) {
    ice = mutex_create();
    struct devices *devices = devices_create();
    struct stream *microphone = open_and_expect(devices, true, true);
    struct stream *speaker = open_and_expect(devices, false, true);
    starts = opened = 0;
    has_new_default = true;
    stream_inspect(microphone, 0);
    while (!stream_is_in_the_way(speaker))
        net_wait(NULL, 0, NULL, clock_now() + MILLISECONDS(1));
    json_free(devices_list(devices, NULL));
    assert_int_equal(opened, 0);

    /* The next line may be asked for before the microphone has made way. */
    stream_close(speaker);
    speaker = open_and_expect(devices, false, true);
    json_free(devices_list(devices, NULL));
    assert_int_equal(starts, 1);
    assert_int_equal(opened, 2);
    assert_false(stream_is_in_the_way(speaker));
    stream_close(speaker);
    stream_close(microphone);
    devices_destroy(devices, NEVER);
    mutex_destroy(ice);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_leave_nothing_behind_while_the_sound_system_is_frozen),
        cmocka_unit_test(a_speaker_that_comes_back_first_does_not_hide_the_microphone),
        cmocka_unit_test(a_new_default_is_taken_up_once_the_speaker_has_closed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
