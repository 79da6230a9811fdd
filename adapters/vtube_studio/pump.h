/* Sends the face as one injection a frame.
 *
 * A reply takes about one of VTube Studio's own frames, so waiting for each would halve the rate.
 * A few frames may be unanswered; past that, frames are skipped, and the next one sent shows the
 * present. One refused input voids a whole frame, so the inputs are then tried one by one, and
 * the refused ones are left out and tried again now and then.
 *
 * The look's parameters ride in the same frames. While they are all that there is to send, and are
 * still, they are only repeated often enough that VTube Studio keeps them. */
#pragma once

#include "adapters/pacer.h"
#include "adapters/vtube_studio/model.h"
#include "adapters/vtube_studio/rig.h"

struct vts_pump {
    struct vts_model *model;
    struct vts_rig rig;
    struct pacer pacer;
    struct sampling sampling;
    struct buffer text;
    bool is_running; /* at the frame rate */
    bool has_face;   /* the last frame drove the mouth */
    int frames_unanswered, probes_unanswered;
    bool should_probe_all;
    nanos last_frame, next_probe, next_hurry, next_repeat;
    /* For the tuner: holds each input at this share of its range, instead of showing the face. */
    bool is_sweeping;
    double sweep;
};

/* Start from {.model = ...}. Call whenever the settings, the listing or the tuning change. */
void vts_pump_configure(struct vts_pump *pump);
/* The face has changed, so do not wait for the next frame. */
void vts_pump_hurry(struct vts_pump *pump, nanos now);
/* Returns when to call again. */
nanos vts_pump_advance(struct vts_pump *pump, nanos now);
/* Whether it will be called again for a frame or a repeat, and needs no reply before then. */
bool vts_pump_is_cruising(const struct vts_pump *pump);
/* Shuts the mouth, if it was driving it, resets the look's parameters, and lets go. */
void vts_pump_release(struct vts_pump *pump, nanos now);
void vts_pump_free(struct vts_pump *pump);
