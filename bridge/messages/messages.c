#include "bridge/messages/messages.h"

#include "base/memory.h"
#include "base/text.h"
#include "bridge/messages/models.h"

static const struct message_type *const MESSAGE_TYPES[] = {
    &SHOW_MESSAGE,           &PERFORM_MESSAGE,
    &MOUTH_MESSAGE,          &SPEAK_MESSAGE,
    &SEGMENT_MESSAGE,        &CLOSE_MESSAGE,
    &PLAYBACK_MESSAGE,       &STOP_MESSAGE,
    &CAPTION_MESSAGE,        &SELECT_MESSAGE,
    &FLAG_MESSAGE,           &LOOK_MESSAGE,
    &STATUS_MESSAGE,         &LIST_MESSAGE,
    &RELOAD_MESSAGE,         &DOCTOR_MESSAGE,
    &DEVICES_MESSAGE,        &THRESHOLDS_MESSAGE,
    &SETTINGS_MESSAGE,       &CONFIGURE_MESSAGE,
    &DECK_TOKEN_MESSAGE,     &PICTURES_MESSAGE,
    &READ_PICTURE_MESSAGE,   &ADD_PICTURE_MESSAGE,
    &GUESS_PICTURES_MESSAGE, &ASSIGN_PICTURES_MESSAGE,
    &MODELS_MESSAGE,         &MODEL_THUMBNAIL_MESSAGE,
    &USE_MODEL_MESSAGE,      &ADD_MODEL_MESSAGE,
    &DELETE_MODEL_MESSAGE,   &FETCH_MODEL_MESSAGE,
    &CANCEL_FETCH_MESSAGE,   &DOWNLOADS_MESSAGE,
};

static const struct message_type *type_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(MESSAGE_TYPES); i++)
        if (text_equal(MESSAGE_TYPES[i]->name, name))
            return MESSAGE_TYPES[i];
    return NULL;
}

bool message_is_read_only(const char *type) {
    const struct message_type *own = type_named(type);
    const struct request_type *request = outputs_find_request(type);
    /* An unknown type changes nothing, and deserves its own error. */
    return own ? own->is_read_only : !request || request->is_read_only;
}

static void explain_unknown_type(const char *name, struct error *error) {
    struct suggestion suggestion = {.typed = name};
    struct buffer names = {0};
    suggestion_offer(&suggestion, "subscribe");
    for (size_t i = 0; i < COUNT_OF(MESSAGE_TYPES); i++) {
        suggestion_offer(&suggestion, MESSAGE_TYPES[i]->name);
        if (!MESSAGE_TYPES[i]->needs_token)
            buffer_printf(&names, "%s, ", MESSAGE_TYPES[i]->name);
    }
    if (suggestion.best)
        error_set(error, "unknown_type", "no message type \"%s\"; did you mean \"%s\"?", name,
                  suggestion.best);
    else
        error_set(error, "unknown_type",
                  "no message type \"%.100s\"; the main ones are %ssubscribe", name, names.data);
    buffer_free(&names);
}

static json *handle(struct bridge *bridge, const struct message_type *type, const json *message,
                    const struct caller *caller, struct error *error) {
    if (type->needs_token && !caller->is_trusted) {
        error_set(error, "forbidden",
                  "%s always needs the token: open the panel with `avatar-bridge panel`, or send "
                  "the contents of control-token, from the bridge's state folder",
                  type->name);
        return NULL;
    }
    json *fields = fields_read(type->fields, message, caller->fields_are_text, error);
    if (!fields)
        return NULL;
    struct call call = {bridge, caller, fields, cJSON_CreateObject()};
    if (!type->handle(&call, error)) {
        json_free(call.reply);
        call.reply = NULL;
    }
    json_free(fields);
    return call.reply;
}

struct promise *bridge_handle(struct bridge *bridge, const json *message,
                              const struct caller *caller) {
    const char *name = json_text(message, "type");
    const struct message_type *type = type_named(name);
    struct error error;
    json *reply = NULL;
    if (type)
        reply = handle(bridge, type, message, caller, &error);
    else if (outputs_find_request(name))
        return outputs_request(bridge->outputs, name);
    else if (name)
        explain_unknown_type(name, &error);
    else
        error_set(&error, "bad_field", "a message needs a \"type\", as in {\"type\":\"status\"}");
    return promise_settled(reply, &error);
}
