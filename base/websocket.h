/* One WebSocket, of either role, used by one thread. Sending only queues, so a stalled peer
 * never blocks. The owner's loop is: websocket_receive until it has nothing, then net_wait on
 * websocket_watch. Pings are answered, and no compression or Origin is offered. */
#pragma once

#include "base/net.h"

struct websocket;

/* Connects and shakes hands. Fails as net_connect does, or with `not_websocket`. */
struct websocket *websocket_connect(const char *host, int port, const struct cancel *cancel,
                                    nanos deadline, struct error *error);
/* The Sec-WebSocket-Accept that answers a Sec-WebSocket-Key, for the caller to free. */
char *websocket_answer_key(const char *key);
/* Takes over a server's socket after its 101 reply. `early` is what was read past the request.
 * A message over `max_message` arrives as soon as one byte more than that has, without its rest. */
struct websocket *websocket_adopt(socket_id socket, const char *early, size_t early_size,
                                  size_t max_message);
/* The same for a client's socket. */
struct websocket *websocket_adopt_client(socket_id socket, const char *early, size_t early_size);
/* Sends a close frame if that needs no wait, and closes the socket. Takes NULL. */
void websocket_close(struct websocket *websocket);

/* Queues a text message and writes what the socket will take now. */
void websocket_send(struct websocket *websocket, const char *text, size_t size);
/* Writes what the socket will take now, for an owner that is not receiving. */
void websocket_flush(struct websocket *websocket);
/* The bytes queued and not yet written. */
size_t websocket_backlog(const struct websocket *websocket);

enum websocket_result { WEBSOCKET_NOTHING, WEBSOCKET_MESSAGE, WEBSOCKET_CLOSED };
/* Writes and reads without waiting. A message is whole, ends in a NUL, and lasts until the next
 * call. Messages that arrived before a close are delivered first. */
enum websocket_result websocket_receive(struct websocket *websocket, const char **text,
                                        size_t *size);
/* After WEBSOCKET_NOTHING: how much of the next message is held. */
size_t websocket_partial_size(const struct websocket *websocket);
/* When some is held: delivers that as the message, and skips its rest. */
void websocket_cut_short(struct websocket *websocket, const char **text, size_t *size);
struct watch websocket_watch(const struct websocket *websocket);
/* The code in the peer's close frame, or 0 if it sent none. */
int websocket_close_code(const struct websocket *websocket);
