/* status, list and reload */
#include <stdlib.h>

#include "avatar/look/report.h"
#include "bridge/messages/messages.h"

static bool read_face(struct director *director, nanos now, void *reply, struct error *error) {
    (void)error;
    director_advance(director, now);
    const struct snapshot *snapshot = director_snapshot(director);
    json_set_text(reply, "mood", snapshot->mood.name);
    json_set_text(reply, "state", state_name(snapshot->state));
    json_set_bool(reply, "speaking", snapshot->is_speaking);
    json_set_number(reply, "queued", (double)director_queue_length(director));
    return true;
}

static bool handle_status(struct call *call, struct error *error) {
    struct bridge *bridge = call->bridge;
    if (!core_call(bridge->core, read_face, call->reply, error))
        return false;
    json_set(call->reply, "adapters", outputs_status(bridge->outputs));
    json_set(call->reply, "microphone", input_status(bridge->input));
    json_set(call->reply, "speaker", speech_status(bridge->speech));
    json_set(call->reply, "settings", bridge_settings_status(bridge));
    json_set_text(call->reply, "version", BRIDGE_VERSION);
    return true;
}

const struct message_type STATUS_MESSAGE = {
    .name = "status", .is_read_only = true, .handle = handle_status};

static bool read_choices(struct director *director, nanos now, void *reply, struct error *error) {
    (void)error;
    director_advance(director, now);
    json_set(reply, "moods", mood_set_names(&director_repertoire(director)->moods));
    json_set(reply, "clips", repertoire_clips(director_repertoire(director)));
    json_set(reply, "groups", dresser_groups(director_dresser(director)));
    json_set(reply, "flags", dresser_flags(director_dresser(director)));
    return true;
}

static void append_names(struct buffer *prompt, const json *names) {
    JSON_EACH (name, names)
        buffer_printf(prompt, "%s%s", name->valuestring, name->next ? ", " : ".");
}

static char *write_prompt(const json *moods, const json *clips) {
    struct buffer prompt = {0};
    buffer_append_text(&prompt, "Your words are spoken by an avatar. To change its face, write "
                                "<mood:NAME> just before the words that it belongs to. NAME is "
                                "one of: ");
    append_names(&prompt, moods);
    if (json_first(clips)) {
        buffer_append_text(&prompt, " To make a gesture, write <do:NAME>, where NAME is one of: ");
        append_names(&prompt, clips);
    }
    buffer_append_text(&prompt,
                       " Tags are not read aloud. Use them only where the feeling changes.");
    return buffer_take(&prompt);
}

static bool handle_list(struct call *call, struct error *error) {
    json *reply = call->reply;
    if (!core_call(call->bridge->core, read_choices, reply, error))
        return false;
    char *prompt = write_prompt(json_get(reply, "moods"), json_get(reply, "clips"));
    json_set_text(reply, "prompt", prompt);
    free(prompt);
    return true;
}

const struct message_type LIST_MESSAGE = {
    .name = "list", .is_read_only = true, .handle = handle_list};

static bool handle_reload(struct call *call, struct error *error) {
    return bridge_reload(call->bridge, call->reply, error);
}

const struct message_type RELOAD_MESSAGE = {.name = "reload", .handle = handle_reload};
