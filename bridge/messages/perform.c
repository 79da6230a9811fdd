#include <stdlib.h>

#include "base/text.h"
#include "bridge/messages/messages.h"

static bool refuse_absent(const char *clip, struct cast cast, struct error *error) {
    return error_set(error, "not_connected",
                     "nothing can show \"%.200s\", as %s is not connected%s%s; "
                     "`avatar-bridge status` says why",
                     clip, cast.absent, cast.second_absent ? ", nor is " : "",
                     cast.second_absent ? cast.second_absent : "");
}

static bool check_cast(struct cast cast, const char *gesture, struct error *error) {
    if (cast.is_present)
        return true;
    if (cast.absent)
        return refuse_absent(gesture, cast, error);
    return error_set(error, "not_connected",
                     "nothing can show \"%.200s\": a gesture needs an avatar on the [stage], in "
                     "[vtube_studio] or over [vmc]; turn one on in the settings",
                     gesture);
}

/* It may be a hotkey of an app that is away. */
static bool refuse_unknown(const struct repertoire *repertoire, struct cast cast, const char *clip,
                           struct error *error) {
    json *names = repertoire_clips(repertoire);
    struct suggestion suggestion = {.typed = clip};
    JSON_EACH (name, names)
        suggestion_offer(&suggestion, name->valuestring);
    if (suggestion.best)
        error_set(error, "unknown_clip", "no clip like \"%.200s\"; did you mean \"%s\"?", clip,
                  suggestion.best);
    else if (cast.absent && !cast.is_present)
        refuse_absent(clip, cast, error);
    else
        error_set(error, "unknown_clip",
                  "no gesture, and no clip of a connected app, is like \"%.200s\"; "
                  "`avatar-bridge list` names them",
                  clip);
    if (!suggestion.best && cast.absent && cast.is_present)
        error_set(error, "unknown_clip", "%s (%s is not connected)", error->message, cast.absent);
    json_free(names);
    return false;
}

static bool direct_perform(struct director *director, nanos now, void *argument,
                           struct error *error) {
    struct call *call = argument;
    const struct repertoire *repertoire = director_repertoire(director);
    const char *wanted = json_text(call->fields, "clip");
    struct cast cast = outputs_cast(call->bridge->outputs);
    char *clip = repertoire_pick_clip(repertoire, wanted, call_reach(call));
    if (!clip)
        return refuse_unknown(repertoire, cast, wanted, error);
    bool is_shown = !repertoire_gesture(repertoire, clip) || check_cast(cast, clip, error);
    if (is_shown) {
        director_perform(director, now, clip);
        json_set_text(call->reply, "clip", clip);
    }
    free(clip);
    return is_shown;
}

static bool handle_perform(struct call *call, struct error *error) {
    return core_call(call->bridge->core, direct_perform, call, error);
}

const struct message_type PERFORM_MESSAGE = {
    .name = "perform",
    .fields = (const struct field[]){{"clip", FIELD_NAME, .is_required = true},
                                     {"nearest", FIELD_BOOL},
                                     {0}},
    .handle = handle_perform,
};
