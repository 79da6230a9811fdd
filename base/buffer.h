#pragma once

#include <stdarg.h>
#include <stddef.h>

#include "base/error.h"

/* Growing bytes. Start from {0}. After any append, `data` ends in a NUL that `size` leaves out. */
struct buffer {
    char *data;
    size_t size;
    size_t capacity;
};

void buffer_append(struct buffer *buffer, const void *bytes, size_t size);
void buffer_append_text(struct buffer *buffer, const char *text);
void buffer_printf(struct buffer *buffer, const char *format, ...) PRINTF_LIKE(2);
void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments);
/* Removes bytes from the front, at the cost of moving the rest. */
void buffer_consume(struct buffer *buffer, size_t size);
/* Keeps at most the first `size` bytes, and frees the room beyond them. */
void buffer_shrink(struct buffer *buffer, size_t size);
/* Empties it and keeps its memory. */
void buffer_clear(struct buffer *buffer);
/* Hands the bytes to the caller, never NULL, and leaves the buffer at {0}. */
char *buffer_take(struct buffer *buffer);
void buffer_free(struct buffer *buffer);
