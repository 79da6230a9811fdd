/* Built on wslay's frame layer, which hands over one piece when asked. Its event layer pushes
 * every message that has arrived, and drops the connection at one that is too long. */
#include "base/websocket.h"

#include <string.h>
#include <wslay/wslay.h>

#include "base/memory.h"
#include "base/outbox.h"
#include "base/system.h"

enum {
    MAX_CONTROL_PAYLOAD = 125,
    MAX_SERVER_MESSAGE = 32 << 20,
    MAX_BACKLOG_FOR_PONGS = 1 << 20,
    MAX_KEPT_CAPACITY = 1 << 16,
    READS_PER_CALL = 256, /* so that an endless message cannot hold the owner's thread */
};

struct websocket {
    socket_id socket;
    bool is_client;
    size_t max_message;
    wslay_frame_context_ptr frames;
    struct outbox outbox;
    uint8_t masks[256]; /* drawn together, to save a system call on each frame */
    size_t masks_left;

    struct buffer early;
    int reads_left;
    uint64_t frame_received;
    struct buffer message, control;
    bool is_mid_message, is_delivered;
    bool is_skipping; /* the rest of a message whose start was delivered */

    bool is_closed;
    int peer_code, own_code;
};

static ssize_t bytes_queue(const uint8_t *bytes, size_t size, int flags, void *context) {
    struct websocket *websocket = context;
    (void)flags;
    buffer_append(&websocket->outbox.bytes, bytes, size);
    return (ssize_t)size;
}

static ssize_t bytes_fetch(uint8_t *bytes, size_t size, int flags, void *context) {
    struct websocket *websocket = context;
    (void)flags;
    if (websocket->early.size > 0) {
        size = size < websocket->early.size ? size : websocket->early.size;
        memcpy(bytes, websocket->early.data, size);
        buffer_consume(&websocket->early, size);
        return (ssize_t)size;
    }
    ptrdiff_t moved = --websocket->reads_left > 0 ? net_read(websocket->socket, bytes, size) : 0;
    if (moved <= 0)
        websocket->reads_left = 0;
    websocket->is_closed = moved == NET_ENDED;
    return moved;
}

static int mask_create(uint8_t *bytes, size_t size, void *context) {
    struct websocket *websocket = context;
    if (websocket->masks_left < size) {
        system_random(websocket->masks, sizeof websocket->masks);
        websocket->masks_left = sizeof websocket->masks;
    }
    websocket->masks_left -= size;
    memcpy(bytes, websocket->masks + websocket->masks_left, size);
    return 0;
}

struct websocket *websocket_adopt(socket_id socket, const char *early, size_t early_size,
                                  size_t max_message) {
    static const struct wslay_frame_callbacks callbacks = {bytes_queue, bytes_fetch, mask_create};
    struct websocket *websocket = NEW(struct websocket);
    websocket->socket = socket;
    websocket->max_message = max_message;
    websocket->own_code = WSLAY_CODE_NORMAL_CLOSURE;
    if (early_size > 0)
        buffer_append(&websocket->early, early, early_size);
    if (wslay_frame_context_init(&websocket->frames, &callbacks, websocket) != 0)
        abort();
    return websocket;
}

struct websocket *websocket_adopt_client(socket_id socket, const char *early, size_t early_size) {
    struct websocket *websocket = websocket_adopt(socket, early, early_size, MAX_SERVER_MESSAGE);
    websocket->is_client = true;
    return websocket;
}

/* A failed write is left for reading to find, after what the peer still sent. */
void websocket_flush(struct websocket *websocket) {
    outbox_flush(&websocket->outbox, websocket->socket);
}

static void frame_send(struct websocket *websocket, uint8_t opcode, const void *bytes,
                       size_t size) {
    struct wslay_frame_iocb frame = {.fin = 1,
                                     .opcode = opcode,
                                     .payload_length = size,
                                     .mask = websocket->is_client,
                                     .data = bytes,
                                     .data_length = size};
    wslay_frame_send(websocket->frames, &frame);
    websocket_flush(websocket);
}

void websocket_close(struct websocket *websocket) {
    if (!websocket)
        return;
    uint8_t code[] = {(uint8_t)(websocket->own_code >> 8), (uint8_t)websocket->own_code};
    frame_send(websocket, WSLAY_CONNECTION_CLOSE, code, sizeof code);
    net_close(websocket->socket);
    wslay_frame_context_free(websocket->frames);
    buffer_free(&websocket->outbox.bytes);
    buffer_free(&websocket->early);
    buffer_free(&websocket->message);
    buffer_free(&websocket->control);
    free(websocket);
}

void websocket_send(struct websocket *websocket, const char *text, size_t size) {
    if (!websocket->is_closed)
        frame_send(websocket, WSLAY_TEXT_FRAME, text, size);
}

size_t websocket_backlog(const struct websocket *websocket) {
    return outbox_size(&websocket->outbox);
}

static bool frame_is_valid(const struct websocket *websocket,
                           const struct wslay_frame_iocb *frame) {
    if (frame->rsv != 0 || (bool)frame->mask == websocket->is_client)
        return false;
    if (wslay_is_ctrl_frame(frame->opcode))
        return frame->opcode <= WSLAY_PONG && frame->fin &&
               frame->payload_length <= MAX_CONTROL_PAYLOAD;
    return frame->opcode <= WSLAY_BINARY_FRAME &&
           (frame->opcode == WSLAY_CONTINUATION_FRAME) == websocket->is_mid_message;
}

static void control_obey(struct websocket *websocket, uint8_t opcode) {
    const uint8_t *payload = (const uint8_t *)websocket->control.data;
    size_t size = websocket->control.size;
    if (opcode == WSLAY_PING && websocket_backlog(websocket) < MAX_BACKLOG_FOR_PONGS)
        frame_send(websocket, WSLAY_PONG, payload, size);
    if (opcode == WSLAY_CONNECTION_CLOSE) {
        websocket->peer_code = size >= 2 ? payload[0] << 8 | payload[1] : 0;
        websocket->is_closed = true;
    }
    buffer_clear(&websocket->control);
}

/* True if the piece completes a message, or proves it too long. */
static bool piece_take(struct websocket *websocket, const struct wslay_frame_iocb *piece) {
    websocket->frame_received += piece->data_length;
    bool ends_frame = websocket->frame_received == piece->payload_length;
    if (ends_frame)
        websocket->frame_received = 0;
    if (wslay_is_ctrl_frame(piece->opcode)) {
        buffer_append(&websocket->control, piece->data, piece->data_length);
        if (ends_frame)
            control_obey(websocket, piece->opcode);
        return false;
    }
    if (ends_frame)
        websocket->is_mid_message = !piece->fin;
    bool ends_message = ends_frame && piece->fin;
    if (websocket->is_skipping) {
        websocket->is_skipping = !ends_message;
        return false;
    }
    size_t room = websocket->max_message + 1 - websocket->message.size;
    buffer_append(&websocket->message, piece->data,
                  piece->data_length < room ? piece->data_length : room);
    websocket->is_skipping = !ends_message && piece->data_length >= room;
    return ends_message || websocket->is_skipping;
}

static bool message_read(struct websocket *websocket) {
    websocket->reads_left = READS_PER_CALL;
    while (!websocket->is_closed && websocket->reads_left > 0) {
        struct wslay_frame_iocb piece;
        ssize_t result = wslay_frame_recv(websocket->frames, &piece);
        if (result == WSLAY_ERR_WANT_READ)
            continue;
        if (result < 0 || !frame_is_valid(websocket, &piece)) {
            websocket->own_code = WSLAY_CODE_PROTOCOL_ERROR;
            websocket->is_closed = true;
        } else if (piece_take(websocket, &piece)) {
            return true;
        }
    }
    return false;
}

enum websocket_result websocket_receive(struct websocket *websocket, const char **text,
                                        size_t *size) {
    websocket_flush(websocket);
    if (websocket->is_delivered && websocket->message.capacity > MAX_KEPT_CAPACITY)
        buffer_free(&websocket->message);
    else if (websocket->is_delivered)
        buffer_clear(&websocket->message);

    websocket->is_delivered = message_read(websocket);
    if (!websocket->is_delivered)
        return websocket->is_closed ? WEBSOCKET_CLOSED : WEBSOCKET_NOTHING;
    *text = websocket->message.data;
    *size = websocket->message.size;
    return WEBSOCKET_MESSAGE;
}

size_t websocket_partial_size(const struct websocket *websocket) {
    return websocket->message.size;
}

void websocket_cut_short(struct websocket *websocket, const char **text, size_t *size) {
    websocket->is_delivered = websocket->is_skipping = true;
    *text = websocket->message.data;
    *size = websocket->message.size;
}

struct watch websocket_watch(const struct websocket *websocket) {
    return (struct watch){.socket = websocket->socket,
                          .wants_read = true,
                          .wants_write = websocket_backlog(websocket) > 0};
}

int websocket_close_code(const struct websocket *websocket) {
    return websocket->peer_code;
}
