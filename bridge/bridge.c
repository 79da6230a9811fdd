#include "adapters/stage/audience.h"
#include "audio/device/devices.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"
#include "bridge/config/watchers.h"
#include "bridge/messages/models.h"
#include "bridge/parts.h"

#define TIME_TO_EXIT MILLISECONDS(800)

static void on_line(void *context, const struct line_event *event) {
    struct bridge *bridge = context;
    if (line_phase_is_end(event->phase)) {
        speech_drop(bridge->speech, event->serial);
        feeds_close(bridge->feeds, event->utterance_id);
    }
    if (event->error)
        log_warning("line \"%s\" failed: %s", event->utterance_id, event->error->message);
    evidence_note_line(bridge->evidence, event, clock_now());
    events_tell_line(bridge->events, event);
}

static void on_moment(void *context, const struct moment *moment) {
    struct bridge *bridge = context;
    if (moment->kind == MOMENT_PERFORM)
        outputs_perform(bridge->outputs, moment->name);
    else
        outputs_post_moment(bridge->outputs, moment);
}

static void on_dropped_tag(void *context, const char *cause) {
    (void)context;
    log_warning("dropped a tag: %s", cause);
}

static bool has_clip(void *context, const char *name) {
    struct bridge *bridge = context;
    return outputs_have_clip(bridge->outputs, name);
}

static json *list_clips(void *context) {
    struct bridge *bridge = context;
    return outputs_clips(bridge->outputs);
}

static void on_look(void *context, const struct dresser *dresser) {
    struct bridge *bridge = context;
    events_tell_look(bridge->events, dresser);
}

static void on_output(void *context, const struct snapshot *snapshot) {
    struct bridge *bridge = context;
    outputs_post_snapshot(bridge->outputs, snapshot);
}

static void on_snapshot(void *context, const struct snapshot *snapshot) {
    struct bridge *bridge = context;
    evidence_note_snapshot(bridge->evidence, snapshot);
    events_tell_face(bridge->events, snapshot);
}

static void on_cue(void *context, const struct cue *cue) {
    struct bridge *bridge = context;
    speech_cue(bridge->speech, cue);
}

static void on_link(void *context, const char *name, const char *link, const char *detail) {
    struct bridge *bridge = context;
    events_tell_link(bridge->events, name, link, detail);
}

static bool take_report(struct director *director, nanos now, void *report, struct error *error) {
    (void)error;
    director_report(director, now, report);
    return true;
}

static void on_speech_report(void *context, const struct line_report *report) {
    struct bridge *bridge = context;
    core_call(bridge->core, take_report, (void *)report, NULL);
}

static bool take_hearing(struct director *director, nanos now, void *hearing, struct error *error) {
    (void)error;
    director_hear(director, now, hearing);
    return true;
}

static void on_hearing(void *context, const struct hearing *hearing) {
    struct bridge *bridge = context;
    if (hearing->is_talking)
        evidence_note_voice(bridge->evidence);
    core_call(bridge->core, take_hearing, (void *)hearing, NULL);
}

static void on_microphone_link(void *bridge, const char *link, const char *detail) {
    log_info("microphone: %s: %s", link, detail);
    on_link(bridge, "microphone", link, detail);
}

static struct promise *on_message(void *bridge, const json *message, const struct caller *caller) {
    return bridge_handle(bridge, message, caller);
}

static void on_settings_saved(void *bridge) {
    bridge_request_reload(bridge);
}

static void start_parts(struct bridge *bridge, json *settings) {
    struct audience *audience = audience_create(json_get(settings, "control"));
    bridge->host = (struct adapter_host){bridge->state_folder, bridge, on_link,
                                         bridge->only_for != NULL, audience};
    system_random(&bridge->chance_seed, sizeof bridge->chance_seed);
    bridge->control = json_copy(json_get(settings, "control"));
    bridge->reload_mutex = mutex_create();
    bridge->problem_mutex = mutex_create();
    bridge->events = events_create(bridge->server);
    bridge->evidence = evidence_create();
    bridge->outputs = outputs_create(&bridge->host);
    bridge->speech = speech_create(on_speech_report, bridge);
    bridge->selections = selections_create(bridge->state_folder, bridge->settings_path);
    bridge->feeds = feeds_create();
    bridge->downloads =
        downloads_create((struct fetch_listener){bridge, .on_added = models_note_change});
    bridge->input =
        input_create(speech_devices(bridge->speech),
                     (struct microphone_listener){bridge, on_hearing, on_microphone_link});
    bridge->core = core_start(&(struct core_listener){
        {bridge, on_line, on_moment, on_dropped_tag, has_clip, list_clips, on_look},
        on_snapshot,
        on_cue,
        on_output});
    bridge_apply_settings(bridge, settings, NULL);
    if (!bridge->server)
        return;
    mutex_lock(bridge->reload_mutex);
    bridge->watchers = watchers_start(bridge->settings_path, on_settings_saved, bridge);
    mutex_unlock(bridge->reload_mutex);
    server_start(bridge->server, &(struct message_handler){bridge, on_message, message_is_read_only,
                                                           .audience = audience});
}

static void bridge_free(struct bridge *bridge) {
    free(bridge->settings_path);
    free(bridge->state_folder);
    free(bridge);
}

struct bridge *bridge_start_for(const char *type, const struct overrides *overrides,
                                struct error *error) {
    struct bridge *bridge = NEW(struct bridge);
    bridge->overrides = overrides;
    bridge->only_for = type;
    bridge->settings_path = settings_locate(overrides);
    bridge->state_folder = settings_state_folder(overrides);
    json *settings = settings_load(bridge->settings_path, overrides, error);
    if (settings && !type)
        bridge->server = server_open(json_get(settings, "control"), bridge->state_folder, error);
    if (!settings || (!type && !bridge->server)) {
        json_free(settings);
        bridge_free(bridge);
        return NULL;
    }
    start_parts(bridge, settings);
    return bridge;
}

struct bridge *bridge_start(const struct overrides *overrides, struct error *error) {
    return bridge_start_for(NULL, overrides, error);
}

static bool end_lines(struct director *director, nanos now, void *argument, struct error *error) {
    (void)argument;
    (void)error;
    json *reply = cJSON_CreateObject();
    director_stop(director, now, reply);
    json_free(reply);
    return true;
}

void bridge_leave_air(struct bridge *bridge) {
    core_call(bridge->core, end_lines, NULL, NULL);
    outputs_signal_stop(bridge->outputs);
    devices_call_off_lists(speech_devices(bridge->speech));
}

/* Everything is told first and awaited after, so that the waits overlap. */
void bridge_stop(struct bridge *bridge) {
    nanos deadline = clock_now() + TIME_TO_EXIT;
    mutex_lock(bridge->reload_mutex);
    bridge->is_stopping = true;
    mutex_unlock(bridge->reload_mutex);
    bridge_leave_air(bridge);
    core_stop(bridge->core);
    events_detach(bridge->events);
    if (bridge->server) {
        watchers_stop(bridge->watchers);
        server_close(bridge->server);
    }
    downloads_destroy(bridge->downloads);
    selections_destroy(bridge->selections);
    feeds_destroy(bridge->feeds);
    input_destroy(bridge->input);
    speech_destroy(bridge->speech);
    outputs_destroy(bridge->outputs, deadline);
    audience_release(bridge->host.audience);
    core_destroy(bridge->core);
    evidence_destroy(bridge->evidence);
    events_destroy(bridge->events);
    mutex_destroy(bridge->reload_mutex);
    mutex_destroy(bridge->problem_mutex);
    json_free(bridge->settings);
    json_free(bridge->control);
    bridge_free(bridge);
}
