#include "base/buffer.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/memory.h"

static void reserve(struct buffer *buffer, size_t extra) {
    size_t needed = buffer->size + extra + 1;
    if (buffer->data && needed <= buffer->capacity)
        return;
    buffer->capacity = needed < 64 ? 64 : needed + needed / 2;
    buffer->data = memory_resize(buffer->data, buffer->capacity, 1);
}

void buffer_append(struct buffer *buffer, const void *bytes, size_t size) {
    reserve(buffer, size);
    if (size)
        memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
    buffer->data[buffer->size] = '\0';
}

void buffer_append_text(struct buffer *buffer, const char *text) {
    buffer_append(buffer, text, strlen(text));
}

void buffer_vprintf(struct buffer *buffer, const char *format, va_list arguments) {
    reserve(buffer, 0);
    for (;;) {
        size_t room = buffer->capacity - buffer->size;
        va_list copy;
        va_copy(copy, arguments);
        int printed = vsnprintf(buffer->data + buffer->size, room, format, copy);
        va_end(copy);
        size_t size = printed < 0 ? 0 : (size_t)printed;
        if (size < room) {
            buffer->size += size;
            buffer->data[buffer->size] = '\0';
            return;
        }
        reserve(buffer, size);
    }
}

void buffer_printf(struct buffer *buffer, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    buffer_vprintf(buffer, format, arguments);
    va_end(arguments);
}

void buffer_consume(struct buffer *buffer, size_t size) {
    if (size >= buffer->size) {
        buffer_clear(buffer);
        return;
    }
    buffer->size -= size;
    memmove(buffer->data, buffer->data + size, buffer->size + 1);
}

void buffer_shrink(struct buffer *buffer, size_t size) {
    struct buffer kept = {0};
    buffer_append(&kept, buffer->data, size < buffer->size ? size : buffer->size);
    buffer_free(buffer);
    *buffer = kept;
}

void buffer_clear(struct buffer *buffer) {
    buffer->size = 0;
    if (buffer->data)
        buffer->data[0] = '\0';
}

char *buffer_take(struct buffer *buffer) {
    char *data = buffer->data ? buffer->data : memory_zeroed(1, 1);
    *buffer = (struct buffer){0};
    return data;
}

void buffer_free(struct buffer *buffer) {
    free(buffer->data);
    *buffer = (struct buffer){0};
}
