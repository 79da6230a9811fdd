#include "adapters/vtube_studio/pump.h"

#include "adapters/vtube_studio/bindings.h"
#include "adapters/vtube_studio/frame.h"
#include "adapters/vtube_studio/settings.h"
#include "adapters/vtube_studio/store.h"
#include "avatar/look/held_pose.h"
#include "base/memory.h"
#include "base/text.h"

#define PROBE_INTERVAL SECONDS(2)
/* Keeps a flood of snapshots from raising the frame rate. */
#define HURRY_INTERVAL MILLISECONDS(100)
/* VTube Studio lets go of a value after a second. */
#define REPEAT_INTERVAL MILLISECONDS(250)

enum { MIN_WINDOW = 3, FPS_PER_WINDOW_SLOT = 20 };

/* One that has just left the settings is kept until it has been let go. */
static void look_channels_add(struct vts_pump *pump, const struct vts_rig *before) {
    const json *inputs = json_get(pump->model->listing, "inputs");
    JSON_EACH (binding, vts_possible_bindings(pump->model->adapter)) {
        const char *name = vts_binding_name(binding->string, VTS_PARAMETER_PREFIX);
        if (name)
            vts_rig_add_plain(&pump->rig, inputs, name);
    }
    for (size_t i = 0; i < before->count; i++)
        if (before->channels[i].is_held)
            vts_rig_add_plain(&pump->rig, inputs, before->channels[i].input);
}

static void rig_rebuild(struct vts_pump *pump) {
    struct adapter *adapter = pump->model->adapter;
    const char *id = vts_model_id(pump->model);
    json *tuning = id ? vts_store_read(adapter, VTS_TUNING_FILE, id) : NULL;
    json *problems = cJSON_CreateArray();
    vts_rig_build(&pump->rig, vts_settings(adapter), json_get(pump->model->listing, "inputs"),
                  tuning, problems);
    JSON_EACH (problem, problems)
        adapter_warn(adapter, "%s", problem->valuestring);
    json_free(problems);
    json_free(tuning);
}

void vts_pump_configure(struct vts_pump *pump) {
    struct vts_rig before = pump->rig;
    rig_rebuild(pump);
    look_channels_add(pump, &before);
    for (size_t i = 0; i < pump->rig.count; i++) {
        struct vts_channel *channel = &pump->rig.channels[i];
        const struct vts_channel *old = vts_rig_find(&before, channel->input);
        channel->is_refused = old && old->is_refused;
        channel->is_held = old && old->is_held;
    }
    double fps = json_number(vts_settings(pump->model->adapter), "fps", 0);
    pump->sampling = adapter_sampling(pump->model->adapter, fps);
    if (fps != pump->pacer.fps)
        pump->pacer = pacer_start(clock_now(), fps);
}

static bool pump_has_room(const struct vts_pump *pump) {
    int window = (int)pump->pacer.fps / FPS_PER_WINDOW_SLOT;
    return pump->frames_unanswered < (window > MIN_WINDOW ? window : MIN_WINDOW);
}

/* The first frame without a face still drives the mouth, to shut it. */
static struct vts_frame frame_sample(struct vts_pump *pump, const struct look *look, bool has_face,
                                     nanos now) {
    const struct snapshot *snapshot = adapter_snapshot(pump->model->adapter);
    struct pose pose =
        pose_at(snapshot, now, sampling_after(pump->sampling, now - pump->last_frame));
    struct vts_frame frame = {&pump->rig, now, .has_mouth = has_face || pump->has_face,
                              .sweep = pump->is_sweeping ? &pump->sweep : NULL};
    frame.has_life = frame.has_mouth && (snapshot->has_life || pump->is_sweeping);
    vts_frame_fill(&frame, pose, has_face, look, pump->is_running ? &snapshot->gesture : NULL);
    return frame;
}

static void injection_begin(struct vts_pump *pump, const struct vts_frame *frame) {
    buffer_clear(&pump->text);
    buffer_append_text(&pump->text,
                       frame->has_life ? "{\"faceFound\":true," : "{\"faceFound\":false,");
    buffer_append_text(&pump->text, "\"mode\":\"set\",\"parameterValues\":[");
}

static void injection_send(struct vts_pump *pump, struct vts_call call) {
    call.type = "InjectParameterDataRequest";
    call.context = pump;
    buffer_append_text(&pump->text, "]}");
    vts_client_call_text(pump->model->client, call, pump->text.data);
}

static bool reply_blames_input(const struct vts_reply *reply) {
    return reply->error == VTS_INPUT_HELD || reply->error == VTS_INPUT_UNKNOWN;
}

static void frame_answered(void *context, const struct vts_reply *reply) {
    struct vts_pump *pump = context;
    pump->frames_unanswered--;
    if (reply_blames_input(reply))
        pump->should_probe_all |= pump->probes_unanswered == 0;
    else if (reply->error != VTS_OK)
        adapter_warn(pump->model->adapter, "VTube Studio refused a frame with error %d",
                     reply->error);
}

static void frame_send(struct vts_pump *pump, const struct vts_frame *frame) {
    injection_begin(pump, frame);
    size_t count = 0;
    for (size_t i = 0; i < pump->rig.count; i++) {
        if (pump->rig.channels[i].is_refused || !vts_frame_includes(frame, i))
            continue;
        if (count++ > 0)
            buffer_append_text(&pump->text, ",");
        vts_frame_print(frame, i, &pump->text);
    }
    if (count == 0)
        return;
    injection_send(pump, (struct vts_call){.handle = frame_answered});
    pump->frames_unanswered++;
    adapter_count_frames(pump->model->adapter, 1, 0);
}

static void held_report(const struct vts_pump *pump, const char *input, bool is_held) {
    char *warning = text_format("another plugin took the input %s, which the bridge leaves alone "
                                "until it is free; turn that plugin off to get it back",
                                input);
    if (is_held)
        adapter_warn(pump->model->adapter, "%s", warning);
    else
        adapter_withdraw_warning(pump->model->adapter, warning);
    free(warning);
}

static void probe_answered(void *context, const struct vts_reply *reply) {
    struct vts_pump *pump = context;
    pump->probes_unanswered--;
    struct vts_channel *channel = vts_rig_find(&pump->rig, reply->subject);
    if (!channel)
        return;
    held_report(pump, channel->input, reply->error == VTS_INPUT_HELD);
    if (reply->error == VTS_INPUT_UNKNOWN && !channel->is_refused)
        vts_model_refresh(pump->model);
    channel->is_refused = reply_blames_input(reply);
}

static void probes_send(struct vts_pump *pump, const struct vts_frame *frame, nanos now) {
    if (pump->probes_unanswered > 0 || (!pump->should_probe_all && now < pump->next_probe))
        return;
    for (size_t i = 0; i < pump->rig.count; i++) {
        const struct vts_channel *channel = &pump->rig.channels[i];
        if (!vts_frame_includes(frame, i) || !(pump->should_probe_all || channel->is_refused))
            continue;
        injection_begin(pump, frame);
        vts_frame_print(frame, i, &pump->text);
        injection_send(pump,
                       (struct vts_call){.handle = probe_answered, .subject = channel->input});
        pump->probes_unanswered++;
    }
    pump->should_probe_all = false;
    pump->next_probe = now + PROBE_INTERVAL;
}

static void frame_show(struct vts_pump *pump, const struct look *look, bool has_face, nanos now) {
    struct vts_frame frame = frame_sample(pump, look, has_face, now);
    frame_send(pump, &frame);
    probes_send(pump, &frame, now);
    pump->has_face = has_face;
    pump->last_frame = now;
    pump->next_repeat = NEVER;
    for (size_t i = 0; i < pump->rig.count; i++) {
        pump->rig.channels[i].is_held = vts_frame_holds(&frame, i);
        if (pump->rig.channels[i].is_held)
            pump->next_repeat = now + REPEAT_INTERVAL;
    }
}

static bool face_is_needed(const struct vts_pump *pump, nanos now) {
    const struct snapshot *snapshot = adapter_snapshot(pump->model->adapter);
    if (pump->is_sweeping || adapter_is_on_errand(pump->model->adapter))
        return pump->is_sweeping;
    return snapshot->has_life || pose_has_voice(snapshot, now, pump->sampling);
}

static void skipped_count(struct vts_pump *pump, nanos now) {
    int64_t skipped = now >= pacer_deadline(&pump->pacer) ? pacer_take(&pump->pacer, now) : 0;
    if (skipped > 0)
        adapter_count_frames(pump->model->adapter, 0, skipped);
}

void vts_pump_hurry(struct vts_pump *pump, nanos now) {
    nanos frame_span = (nanos)((double)SECONDS(1) / pump->pacer.fps);
    pump->next_repeat = nanos_min(pump->next_repeat, pump->last_frame + frame_span);
    if (!pump->is_running || now < pump->next_hurry || now >= pacer_deadline(&pump->pacer))
        return;
    pump->pacer = pacer_start(now, pump->pacer.fps);
    pump->next_hurry = now + HURRY_INTERVAL;
}

static void pump_rest(struct vts_pump *pump, const struct look *look, nanos now) {
    if (pump->is_running)
        skipped_count(pump, now);
    pump->is_running = pump->is_sweeping = false;
    frame_show(pump, look, false, now);
}

void vts_pump_release(struct vts_pump *pump, nanos now) {
    if (pump->rig.count > 0)
        pump_rest(pump, NULL, now);
}

nanos vts_pump_advance(struct vts_pump *pump, nanos now) {
    if (!pump_has_room(pump))
        return NEVER;
    const struct look *look = pump->is_sweeping ? NULL : vts_look(pump->model->adapter);
    bool has_face = face_is_needed(pump, now);
    bool has_gesture = !gesture_is_over(&adapter_snapshot(pump->model->adapter)->gesture, now);
    bool is_easing = vts_bindings_move(look, VTS_PARAMETER_PREFIX, now) ||
                     vts_bindings_move(look, POSE_PREFIX, now);
    if (!has_face && !has_gesture && !is_easing) {
        if (pump->is_running || now >= pump->next_repeat)
            pump_rest(pump, look, now);
        return pump->next_repeat;
    }
    if (!pump->is_running)
        pump->pacer = pacer_start(now, pump->pacer.fps);
    pump->is_running = true;
    if (now >= pacer_deadline(&pump->pacer)) {
        skipped_count(pump, now);
        frame_show(pump, look, has_face, now);
    }
    return pacer_deadline(&pump->pacer);
}

bool vts_pump_is_cruising(const struct vts_pump *pump) {
    bool is_repeating = pump->next_repeat > pump->last_frame && pump->next_repeat != NEVER;
    return (pump->is_running || is_repeating) && pump_has_room(pump);
}

void vts_pump_free(struct vts_pump *pump) {
    if (pump->is_running)
        skipped_count(pump, clock_now());
    /* The next connection finds out afresh. */
    for (size_t i = 0; i < pump->rig.count; i++)
        held_report(pump, pump->rig.channels[i].input, false);
    buffer_free(&pump->text);
}
