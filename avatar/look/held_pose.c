#include "avatar/look/held_pose.h"

#include <math.h>
#include <stddef.h>
#include <string.h>

#include "avatar/curve.h"
#include "base/memory.h"
#include "base/option_value.h"
#include "base/text.h"

static const struct signal {
    const char *name;
    enum clip_signal track;
    size_t offset;
    double min, max;
} SIGNALS[] = {
    {"eyes", CLIP_EYE_LEFT, offsetof(struct pose, eye_left), 0, WIDEST_EYE},
    {"eyes", CLIP_EYE_RIGHT, offsetof(struct pose, eye_right), 0, WIDEST_EYE},
    {"eye_left", CLIP_EYE_LEFT, offsetof(struct pose, eye_left), 0, WIDEST_EYE},
    {"eye_right", CLIP_EYE_RIGHT, offsetof(struct pose, eye_right), 0, WIDEST_EYE},
    {"mouth", CLIP_MOUTH, offsetof(struct pose, mouth.open), 0, 1},
    {"smile", CLIP_SMILE, offsetof(struct pose, smile), -1, 1},
    {"brows", CLIP_BROWS, offsetof(struct pose, brows), -1, 1},
    {"yaw", CLIP_YAW, offsetof(struct pose, yaw), -1, 1},
    {"pitch", CLIP_PITCH, offsetof(struct pose, pitch), -1, 1},
    {"roll", CLIP_ROLL, offsetof(struct pose, roll), -1, 1},
    {"gaze_x", CLIP_GAZE_X, offsetof(struct pose, gaze_x), -1, 1},
    {"gaze_y", CLIP_GAZE_Y, offsetof(struct pose, gaze_y), -1, 1},
    {"breath", CLIP_BREATH, offsetof(struct pose, breath), -1, 1},
    {"sway", CLIP_SWAY, offsetof(struct pose, sway), -1, 1},
    {"hop", CLIP_HOP, offsetof(struct pose, hop), 0, 1},
};

static bool check_signal(const char *name, struct error *error) {
    const char *choices[COUNT_OF(SIGNALS) + 1] = {0};
    for (size_t i = 0, count = 0; i < COUNT_OF(SIGNALS); i++) {
        if (text_equal(SIGNALS[i].name, name))
            return true;
        if (count == 0 || !text_equal(choices[count - 1], SIGNALS[i].name))
            choices[count++] = SIGNALS[i].name;
    }
    option_reject_choice(choices, name, error);
    return error_set(error, "bad_settings", "is not a signal; after " POSE_PREFIX " there %s",
                     error->message);
}

const struct binding_kind POSE_BINDING_KINDS[] = {
    {POSE_PREFIX,
     "SIGNAL",
     {.type = OPTION_NUMBER, .min = -1, .max = WIDEST_EYE},
     .check_name = check_signal},
    {0},
};

static void signal_hold(const struct signal *signal, struct pose *pose,
                        const struct binding *binding, nanos time) {
    float *value = (float *)((char *)pose + signal->offset);
    *value = (float)curve_clamp(binding_number(binding, 0, time, *value), signal->min, signal->max);
}

/* In the table's order, so that one eye wins over both. */
void pose_hold(struct pose *pose, const struct look *look, nanos time) {
    struct binding_range range = look_range(look, POSE_PREFIX);
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++)
        for (const struct binding *binding = range.first; binding != range.end; binding++)
            if (text_equal(binding->name + strlen(POSE_PREFIX), SIGNALS[i].name))
                signal_hold(&SIGNALS[i], pose, binding, time);
}

double pose_hold_grip(const struct look *look, enum clip_signal track, nanos time) {
    struct binding_range range = look_range(look, POSE_PREFIX);
    double grip = 0;
    for (const struct binding *binding = range.first; binding != range.end; binding++)
        for (size_t i = 0; i < COUNT_OF(SIGNALS) && binding_is_shown(binding, time); i++)
            if (SIGNALS[i].track == track &&
                text_equal(binding->name + strlen(POSE_PREFIX), SIGNALS[i].name))
                grip = fmax(grip, binding_weight(binding, time));
    return grip;
}
