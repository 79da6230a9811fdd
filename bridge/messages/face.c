/* show */
#include "base/text.h"
#include "bridge/messages/messages.h"

static bool read_state(const char *name, enum state *state, struct error *error) {
    if (state_parse(name, state))
        return true;
    struct suggestion suggestion = {.typed = name};
    for (enum state known = 0; known < STATE_COUNT; known++)
        suggestion_offer(&suggestion, state_name(known));
    if (suggestion.best)
        return error_set(error, "unknown_state", "no state \"%s\"; did you mean \"%s\"?", name,
                         suggestion.best);
    return error_set(error, "unknown_state",
                     "no state \"%s\"; use idle, listening, sleeping, thinking or talking", name);
}

struct showing {
    struct show show;
    struct call *call;
};

static bool direct_show(struct director *director, nanos now, void *argument, struct error *error) {
    struct showing *showing = argument;
    struct show show = showing->show;
    enum reach reach = call_reach(showing->call);
    const struct mood *mood =
        show.mood ? repertoire_pick_mood(director_repertoire(director), show.mood, reach) : NULL;
    if (mood) {
        show.mood = mood->name;
        json_set_text(showing->call->reply, "mood", mood->name);
    }
    return director_show(director, now, &show, error);
}

static bool handle_show(struct call *call, struct error *error) {
    const char *state = json_text(call->fields, "state");
    struct show show = {.mood = json_text(call->fields, "mood"),
                        .has_state = state != NULL,
                        .duration = MILLISECONDS(json_number(call->fields, "for_ms", 0))};
    if (!show.mood && !state)
        return error_set(error, "bad_field", "show needs a \"mood\", a \"state\" or both");
    return (!state || read_state(state, &show.state, error)) &&
           core_call(call->bridge->core, direct_show, &(struct showing){show, call}, error);
}

const struct message_type SHOW_MESSAGE = {
    .name = "show",
    .fields = (const struct field[]){{"mood", FIELD_NAME},
                                     {"state", FIELD_NAME},
                                     {"for_ms", FIELD_NUMBER, .min = 1, .max = 24 * 3600 * 1000},
                                     {"nearest", FIELD_BOOL},
                                     {0}},
    .handle = handle_show,
};
