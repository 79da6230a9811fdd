/* A request's body that is audio or a file, not JSON, for its message's handler to read as it
 * arrives. */
#pragma once

#include "base/buffer.h"
#include "base/net.h"

struct upload {
    struct exchange *exchange;
    struct waker *waker; /* ends upload_read's wait */
    struct buffer bytes; /* the part in hand; audio starts with one, and a file with none */
    bool has_ended;      /* that part is the last */
};

/* Reads the start of a POST's body into `bytes`, and says whether it is audio. */
bool upload_begin(struct upload *upload, bool *is_audio, struct error *error);
/* Replaces `bytes` with the next part, which is empty after a wake. The client is slowed to the
 * pace of these calls. Fails with `cut_off`, `bad_request` or `busy`. */
bool upload_read(struct upload *upload, struct error *error);

/* For a file, which needs no upload_begin: as upload_read, but its sender may not pause for long.
 * Fails with `request_timeout` or `bad_request`. */
bool upload_read_promptly(struct upload *upload, struct error *error);
/* The bytes that are still to come, or 0 if the sender does not say. */
uint64_t upload_announced_size(const struct upload *upload);
