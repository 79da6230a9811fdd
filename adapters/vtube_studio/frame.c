#include "adapters/vtube_studio/frame.h"

#include <math.h>

#include "adapters/vtube_studio/bindings.h"
#include "avatar/look/held_pose.h"

static void frame_bind(struct vts_frame *frame, const struct look *look) {
    struct binding_range range = look_range(look, VTS_PARAMETER_PREFIX);
    for (const struct binding *binding = range.first; binding != range.end; binding++) {
        const struct vts_channel *channel =
            vts_rig_find(frame->rig, vts_binding_name(binding->name, VTS_PARAMETER_PREFIX));
        if (channel && binding_is_shown(binding, frame->time))
            frame->bindings[channel - frame->rig->channels] = binding;
    }
}

void vts_frame_fill(struct vts_frame *frame, struct pose pose, bool has_face,
                    const struct look *look, const struct gesture *gesture) {
    for (enum vts_signal signal = 0; signal < SIGNAL_COUNT; signal++) {
        enum clip_signal track = vts_signal_track(signal);
        frame->grips[signal] = fmax(pose_hold_grip(look, track, frame->time),
                                    gesture ? gesture_grip(gesture, track, frame->time) : 0);
    }
    if (!has_face && frame->grips[SIGNAL_MOUTH] == 0)
        pose.mouth = (struct mouth){0};
    vts_signal_levels(&pose, frame->levels);
    frame_bind(frame, look);
}

static bool frame_drives(const struct vts_frame *frame, const struct vts_channel *channel) {
    if (channel->signal == SIGNAL_NONE)
        return false;
    return channel->signal < SIGNAL_FIRST_OF_LIFE ? frame->has_mouth : frame->has_life;
}

bool vts_frame_holds(const struct vts_frame *frame, size_t index) {
    return frame->bindings[index] || frame->grips[frame->rig->channels[index].signal] > 0;
}

bool vts_frame_includes(const struct vts_frame *frame, size_t index) {
    const struct vts_channel *channel = &frame->rig->channels[index];
    return frame_drives(frame, channel) || vts_frame_holds(frame, index) || channel->is_held;
}

static double frame_value(const struct vts_frame *frame, const struct vts_channel *channel) {
    if (channel->signal == SIGNAL_NONE)
        return channel->response.rest;
    if (frame->sweep && vts_signal_is_measurable(channel->signal))
        return vts_channel_at_share(channel, *frame->sweep);
    return channel->response.rest + channel->response.gain * frame->levels[channel->signal];
}

/* With life off a webcam may have the input, so a look or a gesture takes it over by weight. */
void vts_frame_print(const struct vts_frame *frame, size_t index, struct buffer *text) {
    const struct vts_channel *channel = &frame->rig->channels[index];
    const struct binding *binding = frame->bindings[index];
    double value = frame_value(frame, channel);
    double weight = frame->grips[channel->signal];
    if (binding) {
        value = binding_number(binding, 0, frame->time, value);
        weight = fmax(weight, binding_weight(binding, frame->time));
    }
    bool is_shared = !frame->has_life && !frame_drives(frame, channel);
    vts_channel_print(channel, value, is_shared ? weight : 1, text);
}
