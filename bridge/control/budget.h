/* The memory that all clients' large messages may take between them, from their first byte until
 * they are handled. Small messages are never counted, so they always get through. */
#pragma once

#include <stdatomic.h>

#include "base/json.h"

/* One client's part of the budget, used by that client's thread. */
struct share {
    atomic_size_t *total; /* of all shares */
    size_t size;
    bool is_refused; /* the message that is arriving did not fit */
};

/* Makes room for the `size` bytes of a message that have arrived. If that fails, the rest is to be
 * skipped, and its start given to share_parse, which explains. */
bool share_hold(struct share *share, size_t size, bool is_stranger);
/* request_parse, if there is room for that. Otherwise it fails with `busy`. */
json *share_parse(struct share *share, const char *text, size_t size, struct error *error);
/* Once the message has been freed. */
void share_release(struct share *share);
