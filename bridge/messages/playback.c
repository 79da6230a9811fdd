/* A bot's report of what has been heard. */
#include "base/memory.h"
#include "base/text.h"
#include "bridge/messages/messages.h"

static bool read_bot_state(const char *name, enum bot_state *state, struct error *error) {
    static const char *const NAMES[] = {
        [BOT_PLAYING] = "playing", [BOT_DONE] = "done", [BOT_STOPPED] = "stopped"};
    for (*state = 0; *state < COUNT_OF(NAMES); (*state)++) {
        if (text_equal(NAMES[*state], name))
            return true;
    }
    return error_set(error, "unknown_state",
                     "no playback state \"%s\"; use playing, done or stopped", name);
}

static bool direct_report(struct director *director, nanos now, void *report, struct error *error) {
    (void)error;
    director_follow_bot(director, now, report);
    return true;
}

static bool handle_playback(struct call *call, struct error *error) {
    const json *fields = call->fields;
    struct bot_report report = {.utterance_id = json_text(fields, "utterance_id"),
                                .has_played = json_get(fields, "played_ms") != NULL,
                                .played = MILLISECONDS(json_number(fields, "played_ms", 0))};
    return read_bot_state(json_text(fields, "state"), &report.state, error) &&
           core_call(call->bridge->core, direct_report, &report, error);
}

const struct message_type PLAYBACK_MESSAGE = {
    .name = "playback",
    .fields = (const struct field[]){{"utterance_id", FIELD_NAME, .is_required = true},
                                     {"state", FIELD_NAME, .is_required = true},
                                     {"played_ms", FIELD_NUMBER, .max = 24 * 3600 * 1000},
                                     {0}},
    .handle = handle_playback,
};
