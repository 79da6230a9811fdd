#include "bridge/events.h"

#include "avatar/look/report.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"

struct events {
    struct mutex *mutex; /* guards the server */
    struct server *server;
    struct mood mood;
    enum state state;
};

struct events *events_create(struct server *server) {
    struct events *events = NEW(struct events);
    *events = (struct events){mutex_create(), server, BUILT_IN_MOODS[0], STATE_IDLE};
    return events;
}

void events_detach(struct events *events) {
    mutex_lock(events->mutex);
    events->server = NULL;
    mutex_unlock(events->mutex);
}

void events_destroy(struct events *events) {
    mutex_destroy(events->mutex);
    free(events);
}

static json *event_create(const char *name) {
    json *event = cJSON_CreateObject();
    json_set_text(event, "event", name);
    return event;
}

static void send(struct events *events, json *event) {
    mutex_lock(events->mutex);
    if (events->server)
        server_broadcast(events->server, event);
    mutex_unlock(events->mutex);
    json_free(event);
}

void events_tell_line(struct events *events, const struct line_event *line) {
    json *event = event_create("line");
    json_set_text(event, "utterance_id", line->utterance_id);
    json_set_text(event, "phase", line_phase_name(line->phase));
    if (line_phase_is_end(line->phase)) {
        json_set_number(event, "played_ms", (double)nanos_to_ms(line->played));
        json_set_text(event, "heard", line->heard ? line->heard : "");
    }
    if (line->error)
        json_set(event, "error", json_from_error(line->error));
    send(events, event);
}

void events_tell_face(struct events *events, const struct snapshot *snapshot) {
    if (snapshot->state == events->state && text_equal(snapshot->mood.name, events->mood.name))
        return;
    events->mood = snapshot->mood;
    events->state = snapshot->state;
    json *event = event_create("face");
    json_set_text(event, "mood", snapshot->mood.name);
    json_set_text(event, "state", state_name(snapshot->state));
    send(events, event);
}

void events_tell_look(struct events *events, const struct dresser *dresser) {
    json *event = event_create("look");
    json_set(event, "presets", dresser_presets(dresser));
    json_set(event, "flags", dresser_flags(dresser));
    send(events, event);
}

void events_tell_link(struct events *events, const char *name, const char *link,
                      const char *detail) {
    json *event = event_create("adapter");
    json_set_text(event, "name", name);
    json_set_text(event, "link", link);
    json_set_text(event, "detail", detail);
    send(events, event);
}

void events_tell_reload(struct events *events, const struct error *error) {
    json *event = event_create("settings");
    json_set_bool(event, "applied", !error);
    if (error)
        json_set(event, "error", json_from_error(error));
    send(events, event);
}
