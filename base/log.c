#include "base/log.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/buffer.h"
#include "base/console.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/thread.h"

enum { MAX_WAITING = 256 << 10 };
#define FLUSH_PATIENCE MILLISECONDS(100)

/* Standard error belongs to the process, so this cannot belong to anything smaller. */
static struct {
    struct mutex *mutex; /* NULL while lines are written directly; guards the rest */
    struct condition *changed;
    struct buffer waiting; /* lines, each with its NUL */
    long lost_lines;
    bool is_writing;
} queue;

static void queue_add(const char *line) {
    mutex_lock(queue.mutex);
    if (queue.waiting.size < MAX_WAITING)
        buffer_append(&queue.waiting, line, strlen(line) + 1);
    else
        queue.lost_lines++;
    condition_broadcast(queue.changed);
    mutex_unlock(queue.mutex);
}

static void queue_run(void *argument) {
    (void)argument;
    for (;;) {
        mutex_lock(queue.mutex);
        queue.is_writing = false;
        condition_broadcast(queue.changed);
        while (!queue.waiting.size)
            condition_wait(queue.changed, queue.mutex, NEVER);
        struct buffer lines = queue.waiting;
        long lost = queue.lost_lines;
        queue.waiting = (struct buffer){0};
        queue.lost_lines = 0;
        queue.is_writing = true;
        mutex_unlock(queue.mutex);

        if (lost)
            log_warning("%ld lines were left out while nothing was reading this log", lost);
        for (size_t at = 0; at < lines.size; at += strlen(lines.data + at) + 1)
            platform_write_log(lines.data + at);
        buffer_free(&lines);
    }
}

void log_start_queue(void) {
    if (queue.mutex)
        return;
    queue.changed = condition_create();
    queue.mutex = mutex_create();
    thread_abandon(thread_start("log", queue_run, NULL));
}

void log_flush(void) {
    if (!queue.mutex)
        return;
    nanos deadline = clock_now() + FLUSH_PATIENCE;
    mutex_lock(queue.mutex);
    while ((queue.waiting.size || queue.is_writing) &&
           condition_wait(queue.changed, queue.mutex, deadline)) {
    }
    mutex_unlock(queue.mutex);
}

static void write_line(const char *label, const char *format, va_list arguments) {
    char text[1500];
    text_vstore(text, sizeof text, format, arguments);
    for (char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || *at == 0x7F)
            *at = ' ';
    struct tm time = platform_local_time();
    char line[sizeof text + 32];
    snprintf(line, sizeof line, "%02d:%02d:%02d %s%s\n", time.tm_hour, time.tm_min, time.tm_sec,
             label, text);
    char *spelled = console_spell_hints(line);
    if (queue.mutex)
        queue_add(spelled);
    else
        platform_write_log(spelled);
    free(spelled);
}

void log_info(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line("", format, arguments);
    va_end(arguments);
}

void log_warning(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    write_line("warning: ", format, arguments);
    va_end(arguments);
}
