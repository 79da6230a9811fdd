#include "tests/fuzz/support/studio.h"

#include <math.h>

#include "avatar/caption.h"
#include "avatar/pose.h"
#include "bridge/config/clips.h"
#include "bridge/config/settings.h"

void studio_write_pictures(const char *const *names) {
    static const char HEADER[] = "\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\1\0\0\0\1\x08\6\0\0\0";
    for (; *names; names++)
        scratch_write(*names, HEADER, sizeof HEADER);
}

/* Parsing the built-in gestures again would be most of the time that an input takes. */
WRAP(clips_gather);
json *__wrap_clips_gather(const json *settings) {
    static json *built_in;
    if (json_first(json_get(json_get(settings, "clips"), "gestures")))
        return __real_clips_gather(settings);
    if (!built_in)
        built_in = __real_clips_gather(NULL);
    return json_copy(built_in);
}

struct director *studio_direct(const json *settings, const struct director_listener *listener) {
    json *moods = settings_moods(settings), *gestures = __wrap_clips_gather(settings);
    struct flaw flaw;
    struct director_settings direction = {
        .wardrobe = wardrobe_create(json_get(settings, "look"), moods, &flaw),
        .repertoire = {gestures, json_get(json_get(settings, "clips"), "moods"),
                       json_get(settings, "aliases")},
        .moods = moods,
        .has_life = json_get(settings, "life") != NULL};
    REQUIRE(direction.wardrobe);
    struct director *director = director_create(clock_now(), listener);
    director_configure(director, clock_now(), &direction);
    director_advance(director, clock_now());
    json_free(gestures);
    json_free(moods);
    return director;
}

void studio_say(struct director *director, const char *text, const char *mood) {
    static const float LEVELS[] = {0, 1, 1, 1, 1, 0.2F, 0.9F, 0};
    struct line_order order = {LINE_ENVELOPE, "line", text, mood, track_create()};
    track_write_envelope(order.track, 0, LEVELS, COUNT_OF(LEVELS), 8);
    struct error error = {0};
    if (!director_add_line(director, clock_now(), &order, &error))
        require_error(&error);
    track_release(order.track);
    director_advance(director, clock_now());
}

void studio_wait(struct director *director, nanos span) {
    nanos end = clock_now() + span;
    for (nanos due = director_advance(director, clock_now()); due <= end;) {
        REQUIRE(due > clock_now());
        clock_set(due);
        due = director_advance(director, due);
    }
    clock_set(end);
    require_drawable(director_snapshot(director));
}

static bool is_within(float value, double low, double high) {
    return value >= low - 1e-4 && value <= high + 1e-4;
}

static void require_pose(struct pose pose) {
    REQUIRE(is_within(pose.mouth.open, 0, 1));
    for (int vowel = 0; vowel < VOWEL_COUNT; vowel++)
        REQUIRE(is_within(pose.mouth.vowels[vowel], 0, 1));
    const float angles[] = {pose.yaw, pose.pitch, pose.roll, pose.gaze_x, pose.gaze_y};
    for (size_t i = 0; i < COUNT_OF(angles); i++)
        REQUIRE(is_within(angles[i], -M_PI_2, M_PI_2));
    REQUIRE(is_within(pose.eye_left, 0, WIDEST_EYE) && is_within(pose.eye_right, 0, WIDEST_EYE));
    REQUIRE(is_within(pose.smile, -1, 1) && is_within(pose.brows, -1, 1));
    REQUIRE(is_within(pose.breath, -1, 1) && is_within(pose.hop, 0, 1));
    REQUIRE(is_within(pose.sway, -2, 2));
}

void require_drawable(const struct snapshot *snapshot) {
    static const int AHEAD_MS[] = {0, 130, 700, 9000};
    const struct sampling sampling = {.frame = MILLISECONDS(16)};
    const struct words *words = &snapshot->words;
    REQUIRE(text_is_utf8(words->text, words->size));
    struct caption *caption = caption_create();
    for (size_t i = 0; i < COUNT_OF(AHEAD_MS); i++) {
        nanos time = clock_now() + MILLISECONDS(AHEAD_MS[i]);
        require_pose(pose_at(snapshot, time, sampling));
        REQUIRE(words_due(words, time, sampling) <= words->size);
        struct caption_view view =
            caption_view(caption, words, (struct caption_shape){12, 2}, time, sampling);
        REQUIRE(text_is_utf8(view.rows, strlen(view.rows)));
        REQUIRE(view.until > time);
    }
    caption_destroy(caption);
}
