/* Speech's own thread, with the speaker turned off. */
#include "tests/unit/unit.h"

#include "audio/sound.h"
#include "base/thread.h"

struct listener {
    struct mutex *mutex;
    struct condition *changed;
    unsigned news[4]; /* by serial, a bit for each kind */
};

static void listener_hear(void *context, const struct line_report *report) {
    struct listener *listener = context;
    mutex_lock(listener->mutex);
    listener->news[report->serial] |= 1U << report->news;
    condition_broadcast(listener->changed);
    mutex_unlock(listener->mutex);
}

static void listener_await(struct listener *listener, line_serial serial, enum line_news news) {
    nanos deadline = clock_now() + SECONDS(20);
    mutex_lock(listener->mutex);
    while (!(listener->news[serial] >> news & 1))
        assert_true(condition_wait(listener->changed, listener->mutex, deadline));
    mutex_unlock(listener->mutex);
}

static struct source *stream_add(struct speech *speech, line_serial serial) {
    struct source *source = source_create("test");
    struct track *track = track_create();
    struct sound *sound = sound_from_source(source_retain(source), "s16le:8000:1", NULL);
    speech_add(speech, serial, sound, track, true);
    track_release(track);
    return source;
}

TEST(cued_lines_are_decoded_as_their_bytes_arrive) {
    struct listener listener = {mutex_create(), condition_create()};
    struct speech *speech = speech_create(listener_hear, &listener);
    struct source *sources[] = {stream_add(speech, 1), stream_add(speech, 2),
                                stream_add(speech, 3)};
    const int16_t tenth[800] = {0};
    source_append(sources[2], tenth, sizeof tenth);
    speech_cue(speech, &(struct cue){{1, 2}, 2, 2});

    source_append(sources[0], tenth, sizeof tenth);
    listener_await(&listener, 1, LINE_SILENCED);
    source_finish(sources[0]);
    listener_await(&listener, 1, LINE_COMPLETE);
    source_finish(sources[1]);
    listener_await(&listener, 2, LINE_BROKEN);
    speech_drop(speech, 1);
    speech_drop(speech, 99);
    speech_destroy(speech);

    assert_int_equal(listener.news[2], 1U << LINE_BROKEN);
    assert_int_equal(listener.news[3], 0);
    for (int i = 0; i < 3; i++) {
        source_finish(sources[i]); /* a sender may outlive its line */
        source_release(sources[i]);
    }
    condition_destroy(listener.changed);
    mutex_destroy(listener.mutex);
}

static bool was_fetched;

static bool note_fetch(const json *order, struct source *source, struct error *error) {
    (void)order;
    (void)source;
    (void)error;
    was_fetched = true;
    return true;
}

TEST(a_queue_that_is_being_emptied_fetches_nothing) {
    struct listener listener = {mutex_create(), condition_create()};
    struct speech *speech = speech_create(listener_hear, &listener);
    struct source *first = stream_add(speech, 1);
    struct sound *ordered = sound_create(source_create("test"), NULL, NULL);
    ordered->errand.run = note_fetch;
    struct track *track = track_create();
    speech_add(speech, 2, ordered, track, true);
    track_release(track);
    struct source *last = stream_add(speech, 3);
    speech_cue(speech, &(struct cue){{1, 2, 3}, 3, 0});

    speech_drop(speech, 1);
    source_finish(last);
    listener_await(&listener, 3, LINE_BROKEN); /* the thread has had its turn */
    speech_destroy(speech);

    assert_false(was_fetched);
    source_release(first);
    source_release(last);
    condition_destroy(listener.changed);
    mutex_destroy(listener.mutex);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(cued_lines_are_decoded_as_their_bytes_arrive),
        cmocka_unit_test(a_queue_that_is_being_emptied_fetches_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
