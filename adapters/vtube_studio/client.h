/* VTube Studio's API on one connection. Nothing here waits: requests are pipelined, and each
 * reply goes to its handler from vts_client_receive. */
#pragma once

#include "base/buffer.h"
#include "base/json.h"
#include "base/net.h"

enum vts_error {
    VTS_OK = -1,
    VTS_NOT_AUTHENTICATED = 8,
    VTS_DENIED = 50,
    VTS_POPUP_OPEN = 51,
    VTS_HOTKEY_QUEUE_FULL = 200,
    VTS_NO_MODEL_FOR_HOTKEY = 201,
    VTS_HOTKEY_UNKNOWN = 202,
    VTS_HOTKEY_COOLING = 203,
    VTS_NO_MODEL_FOR_TINT = 250,
    VTS_INPUT_UNKNOWN = 453,
    VTS_INPUT_HELD = 454,
    VTS_NO_MODEL = 652,
    VTS_ITEM_UNKNOWN = 751,
    VTS_CANNOT_LOAD_NOW = 753,
    VTS_SCENE_FULL = 754,
    VTS_CANNOT_UNLOAD_NOW = 800,
    VTS_ITEM_GONE = 1050,
    VTS_NO_MODEL_FOR_PIN = 1052,
    VTS_MESH_UNKNOWN = 1053,
};

struct vts_reply {
    int error;           /* VTS_OK, or an errorID */
    const char *message; /* of an error; never NULL */
    const json *data;
    const char *subject; /* as given in the call */
};

struct vts_call {
    const char *type;
    /* May make calls. Never runs once the client is closed. May be NULL. */
    void (*handle)(void *context, const struct vts_reply *reply);
    void *context;
    const char *subject; /* copied; may be NULL */
    bool waits_for_user; /* so it has no deadline */
    bool is_pairing;     /* so a refusal of access is an answer, and does not end the client */
};

struct vts_client;

/* Fails as websocket_connect does. */
struct vts_client *vts_client_connect(const char *host, int port, const struct cancel *cancel,
                                      struct error *error);
void vts_client_close(struct vts_client *client);

/* Takes `data`, which may be NULL. Each caller bounds its own unanswered calls. */
void vts_client_call(struct vts_client *client, struct vts_call call, json *data);
/* The same with the data already printed. */
void vts_client_call_text(struct vts_client *client, struct vts_call call, const char *data);
size_t vts_client_unanswered(const struct vts_client *client);

/* Handles what has arrived. False once the connection is over: closed, silent or revoked. */
bool vts_client_receive(struct vts_client *client, struct error *error);
/* Whether a subscribed event has come since the last was taken. */
bool vts_client_has_event(const struct vts_client *client);
bool vts_client_take_event(struct vts_client *client);
struct watch vts_client_watch(const struct vts_client *client);
/* When the oldest call is overdue. */
nanos vts_client_deadline(const struct vts_client *client);
