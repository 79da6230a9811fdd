#include "avatar/pose.h"

#include "avatar/curve.h"
#include "avatar/look/held_pose.h"
#include "avatar/motion.h"

#define ROLL_PER_SWAY 0.03
#define DIP 0.07 /* at full voice */
#define DIP_WINDOW MILLISECONDS(440)
#define HOP_WINDOW MILLISECONDS(140)
#define HOP_THRESHOLD 0.4
#define FRAME_JITTER MILLISECONDS(5)
/* Any longer, and a slow output would show little but closures. */
#define LONGEST_LIP_HOLD MILLISECONDS(100)

static double trait_at(const struct face *face, enum trait trait, nanos time) {
    return ease_at(&face->traits[trait], time);
}

static struct direction blend_gaze(const struct face *face, nanos time) {
    struct direction blend = {0};
    for (enum state state = 0; state < STATE_COUNT; state++) {
        double share = ease_at(&face->gaze_shares[state], time);
        if (share == 0)
            continue;
        struct direction gaze =
            motion_gaze(&MANNERS[state], face->seed, nanos_to_seconds(time - face->epoch));
        blend.x += share * gaze.x;
        blend.y += share * gaze.y;
    }
    return blend;
}

static struct body blend_body(const struct face *face, nanos time) {
    struct body blend = {0};
    for (enum state state = 0; state < STATE_COUNT; state++) {
        double share = ease_at(&face->body_shares[state], time);
        if (share == 0)
            continue;
        struct body body =
            motion_body(&MANNERS[state], face->seed, nanos_to_seconds(time - face->epoch));
        blend.yaw += share * body.yaw;
        blend.pitch += share * body.pitch;
        blend.breath += share * body.breath;
        blend.sway += share * body.sway;
    }
    return blend;
}

static void pose_add_body(struct pose *pose, const struct face *face, nanos time) {
    struct body body = blend_body(face, time);
    double sway = body.sway * (1 + trait_at(face, TRAIT_ENERGY, time));
    pose->yaw = (float)body.yaw;
    pose->pitch = (float)body.pitch;
    pose->roll = (float)(ROLL_PER_SWAY * sway);
    pose->breath = (float)curve_clamp(body.breath, -1, 1);
    pose->sway = (float)tanh(sway);
}

static void pose_add_emphasis(struct pose *pose, const struct voice *voice, nanos time) {
    pose->pitch -= (float)(DIP * voice_loudness(voice, time, DIP_WINDOW));
    double syllable = voice_loudness(voice, time, HOP_WINDOW);
    pose->hop = (float)curve_rise((syllable - HOP_THRESHOLD) / (1 - HOP_THRESHOLD));
}

/* After the head, as the eyes hold their aim while it drifts, nods and dips. */
static void pose_add_eyes(struct pose *pose, const struct face *face, nanos time, nanos frame) {
    double awake = 1 - curve_clamp(ease_at(&face->drowsiness, time), 0, 1);
    struct direction gaze = blend_gaze(face, time);
    pose->gaze_x = (float)(awake * (gaze.x - pose->yaw));
    pose->gaze_y = (float)(awake * (gaze.y - pose->pitch));
    double lids = fmin(1 + trait_at(face, TRAIT_LIDS, time), WIDEST_EYE);
    pose->eye_left = (float)(awake * lids * (1 - blinks_closure(&face->blinks, time, frame)));
    pose->eye_right = pose->eye_left;
}

/* After the eyes, which go with it: a sad head looks down. Sleep has a posture of its own. */
static void pose_add_posture(struct pose *pose, const struct face *face, nanos time) {
    double awake = 1 - ease_at(&face->body_shares[STATE_SLEEPING], time);
    pose->yaw += (float)(awake * trait_at(face, TRAIT_YAW, time));
    pose->pitch += (float)(awake * trait_at(face, TRAIT_PITCH, time));
    pose->roll += (float)(awake * trait_at(face, TRAIT_ROLL, time));
}

static struct mouth mouth_at(const struct voice *voice, nanos time, struct sampling sampling) {
    nanos hold = nanos_min(sampling.frame + sampling.lateness + FRAME_JITTER, LONGEST_LIP_HOLD);
    return voice_mouth_held(voice, time - sampling.mouth_delay, hold);
}

struct pose pose_at(const struct snapshot *snapshot, nanos time, struct sampling sampling) {
    const struct face *face = &snapshot->face;
    const struct stretch *heard = voice_find(&snapshot->voice, time - sampling.mouth_delay);
    struct pose pose = {
        .is_live = heard && heard->is_live,
        .is_loud = heard && heard->is_loud,
        .mouth = mouth_at(&snapshot->voice, time, sampling),
        .eye_left = 1,
        .eye_right = 1,
        .smile = (float)curve_clamp(trait_at(face, TRAIT_SMILE, time), -1, 1),
        .brows = (float)curve_clamp(trait_at(face, TRAIT_BROWS, time), -1, 1),
    };
    if (snapshot->has_life) {
        pose_add_body(&pose, face, time);
        /* Never early: the future can change, and the head would jump when it did. */
        pose_add_emphasis(&pose, &snapshot->voice, time - nanos_max(sampling.mouth_delay, 0));
        pose_add_eyes(&pose, face, time, sampling.frame);
        pose_add_posture(&pose, face, time);
    }
    gesture_apply(&snapshot->gesture, time, heard != NULL, &pose);
    pose_hold(&pose, snapshot->look, time);
    return pose;
}

bool pose_has_voice(const struct snapshot *snapshot, nanos time, struct sampling sampling) {
    return snapshot->is_speaking || voice_find(&snapshot->voice, time - sampling.mouth_delay);
}

bool pose_is_settled(const struct snapshot *snapshot, nanos time, struct sampling sampling) {
    return !snapshot->has_life && look_is_settled(snapshot->look, time) &&
           gesture_is_over(&snapshot->gesture, time) &&
           voice_is_over(&snapshot->voice, time - sampling.mouth_delay) &&
           ease_has_arrived(&snapshot->face.traits[TRAIT_SMILE], time) &&
           ease_has_arrived(&snapshot->face.traits[TRAIT_BROWS], time);
}
