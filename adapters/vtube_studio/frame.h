/* What one frame says of each input: the face's value, under the look's. Channels are given by
 * their index in the rig. */
#pragma once

#include "adapters/vtube_studio/rig.h"

/* Start from the members up to `sweep`, and fill it. */
struct vts_frame {
    struct vts_rig *rig;
    nanos time;
    bool has_mouth, has_life; /* which of the face's signals it drives */
    const double *sweep;      /* NULL, or the share of its range to hold each input at */
    double levels[SIGNAL_COUNT];
    double grips[SIGNAL_NONE + 1];                    /* of the gesture or a held pose */
    const struct binding *bindings[VTS_MAX_CHANNELS]; /* by channel; NULL where the look has none */
};

/* `look` and `gesture` may be NULL. Without `has_face` the mouth is shut, unless they hold it. */
void vts_frame_fill(struct vts_frame *frame, struct pose pose, bool has_face,
                    const struct look *look, const struct gesture *gesture);
/* Whether the look or a gesture sets it. */
bool vts_frame_holds(const struct vts_frame *frame, size_t index);
/* Whether it is to be sent. One that the look or a gesture has left goes once more, at rest. */
bool vts_frame_includes(const struct vts_frame *frame, size_t index);
/* As vts_channel_print. */
void vts_frame_print(const struct vts_frame *frame, size_t index, struct buffer *text);
