/* A message type is one constant table beside its handler, and a line in messages.c. Those that
 * an adapter answers are declared by the adapter instead. */
#pragma once

#include "bridge/messages/fields.h"
#include "bridge/parts.h"

/* One message being handled, on its client's thread. */
struct call {
    struct bridge *bridge;
    const struct caller *caller;
    const json *fields; /* checked against the type's table */
    json *reply;        /* the handler adds its fields */
};

/* How far the message lets the picker go for a name. */
static inline enum reach call_reach(const struct call *call) {
    return json_bool(call->fields, "nearest", false) ? REACH_MEANING : REACH_NAME;
}

struct message_type {
    const char *name;
    const struct field *fields; /* may be NULL */
    bool is_read_only;
    bool needs_token; /* even from this machine, except on the Unix socket */
    /* Changes nothing if it fails. */
    bool (*handle)(struct call *call, struct error *error);
};

extern const struct message_type SHOW_MESSAGE, PERFORM_MESSAGE, CAPTION_MESSAGE;
extern const struct message_type MOUTH_MESSAGE, SPEAK_MESSAGE, STOP_MESSAGE;
extern const struct message_type SEGMENT_MESSAGE, CLOSE_MESSAGE, PLAYBACK_MESSAGE;
extern const struct message_type STATUS_MESSAGE, LIST_MESSAGE, RELOAD_MESSAGE;
extern const struct message_type DOCTOR_MESSAGE, DEVICES_MESSAGE, THRESHOLDS_MESSAGE;
extern const struct message_type SETTINGS_MESSAGE, CONFIGURE_MESSAGE, DECK_TOKEN_MESSAGE;
extern const struct message_type PICTURES_MESSAGE, READ_PICTURE_MESSAGE, ADD_PICTURE_MESSAGE;
extern const struct message_type GUESS_PICTURES_MESSAGE, ASSIGN_PICTURES_MESSAGE;
extern const struct message_type SELECT_MESSAGE, FLAG_MESSAGE, LOOK_MESSAGE;

bool message_is_read_only(const char *type);
