/* The messages of the library of 3D models. */
#pragma once

#include "bridge/messages/messages.h"

extern const struct message_type MODELS_MESSAGE, MODEL_THUMBNAIL_MESSAGE, USE_MODEL_MESSAGE;
extern const struct message_type ADD_MODEL_MESSAGE, DELETE_MODEL_MESSAGE;
extern const struct message_type FETCH_MODEL_MESSAGE, CANCEL_FETCH_MESSAGE, DOWNLOADS_MESSAGE;

/* Tells the bridge that a file of the library has come or gone. Not for the core. */
void models_note_change(void *bridge, const char *name);
