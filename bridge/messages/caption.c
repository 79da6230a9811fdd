#include "bridge/messages/messages.h"

static bool direct_caption(struct director *director, nanos now, void *text, struct error *error) {
    (void)error;
    director_caption(director, now, text);
    return true;
}

static bool handle_caption(struct call *call, struct error *error) {
    const char *text = json_text(call->fields, "text");
    return core_call(call->bridge->core, direct_caption, (void *)text, error);
}

const struct message_type CAPTION_MESSAGE = {
    .name = "caption",
    .fields = (const struct field[]){{"text", FIELD_TEXT, .is_required = true}, {0}},
    .handle = handle_caption,
};
