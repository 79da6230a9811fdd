#include "audio/device/devices.h"

#include "audio/block.h"
#include "audio/device/port.h"
#include "base/memory.h"
#include "base/sound_system.h"
#include "base/text.h"
#include "base/thread.h"

/* Long enough for a Bluetooth headset to wake up. */
#define OPEN_LIMIT SECONDS(3)
#define STALL_LIMIT MILLISECONDS(800)
/* When it was this whole program that stood still, the callbacks get time to resume. */
#define STALL_GRACE MILLISECONDS(200)
#define NOT_ANSWERING "the sound system is not answering; restart it, or plug the device in again"

enum { MOST_LISTINGS = 2 };

struct stream {
    struct stream *next;
    struct devices *devices;
    char *device;
    struct port port;
    struct stream_state state;
    bool is_begun; /* the thread has taken it up */
    bool is_closed;
    bool is_in_the_way;
    nanos doubted_at; /* when its callbacks were last found overdue; the inspector's own */
};

struct devices {
    struct thread *thread;
    struct mutex *mutex;
    struct condition *changed;
    struct stream *streams;
    nanos busy_since; /* NEVER while the thread is not inside PortAudio */
    bool is_stopping;
    bool has_new_default; /* which PortAudio sees only by starting again */
    bool wants_list, is_called_off;
    json *list; /* the answer, or NULL and the error */
    struct error list_error;
    /* The thread's own. */
    int open_count;
    json *seen; /* the devices at PortAudio's last start */
};

/* A list that was made while a sound server or a headset came back may have its speaker and not
 * yet its microphone, and would last for as long as lines follow each other. So one that differs
 * from the last is made again. */
static bool devices_start_ports(struct devices *devices, struct error *error) {
    for (int tries = 1; ports_start(error); tries++) {
        json *seen = ports_list();
        bool is_steady = !devices->seen || json_equal(seen, devices->seen);
        json_free(devices->seen);
        devices->seen = seen;
        if (is_steady || tries == MOST_LISTINGS)
            return true;
        ports_stop();
    }
    return false;
}

static bool devices_open_port(struct devices *devices, struct port *port, struct error *error) {
    if (!devices->open_count && !devices_start_ports(devices, error))
        return false;
    bool is_open = port_open(port, error);
    if (is_open)
        devices->open_count++;
    if (!devices->open_count)
        ports_stop();
    return is_open;
}

static void devices_close_port(struct devices *devices, struct port *port) {
    if (!port->handle)
        return;
    port_close(port);
    if (!--devices->open_count)
        ports_stop();
}

static void devices_ask_for_room(struct devices *devices) {
    for (struct stream *other = devices->streams; other; other = other->next) {
        if (other->port.handle && !other->is_closed) {
            other->is_in_the_way = true;
            other->port.order.wake(other->port.order.waiter);
        }
    }
}

/* This and the next three let go of the lock while they work. True if a microphone was closed;
 * it is opened again in its turn. */
static bool devices_make_room(struct devices *devices) {
    for (struct stream *other = devices->streams; other; other = other->next) {
        if (!other->port.handle || !other->port.order.is_capture)
            continue;
        other->state = (struct stream_state){STREAM_OPENING, clock_now() + OPEN_LIMIT};
        mutex_unlock(devices->mutex);
        devices_close_port(devices, &other->port);
        other->port.last_callback = 0;
        other->port.transferred = 0;
        mutex_lock(devices->mutex);
        return true;
    }
    return false;
}

static void devices_make_list(struct devices *devices) {
    struct error error = {0};
    mutex_unlock(devices->mutex);
    json *list = devices->open_count || ports_start(&error) ? ports_list() : NULL;
    if (list && !devices->open_count)
        ports_stop();
    mutex_lock(devices->mutex);
    json_free(devices->list);
    devices->list = list;
    devices->list_error = error;
    devices->wants_list = false;
    condition_broadcast(devices->changed);
}

static void stream_begin(struct devices *devices, struct stream *stream) {
    struct stream_state state = {0};
    stream->is_begun = true;
    mutex_unlock(devices->mutex);
    bool is_open = devices_open_port(devices, &stream->port, &state.error);
    mutex_lock(devices->mutex);
    if (!is_open && stream->port.order.is_capture) {
        devices_ask_for_room(devices);
    } else if (!is_open && devices_make_room(devices)) {
        mutex_unlock(devices->mutex);
        is_open = devices_open_port(devices, &stream->port, &state.error);
        mutex_lock(devices->mutex);
    }
    state.phase = is_open ? STREAM_RUNNING : STREAM_FAILED;
    state.deadline = clock_now() + OPEN_LIMIT;
    state.rate = stream->port.rate;
    text_store(state.device, sizeof state.device, stream->port.device);
    stream->state = state;
    if (!stream->is_closed)
        stream->port.order.wake(stream->port.order.waiter);
}

static void stream_end(struct devices *devices, struct stream **link) {
    struct stream *stream = *link;
    *link = stream->next;
    mutex_unlock(devices->mutex);
    devices_close_port(devices, &stream->port);
    stream->port.order.release(stream->port.order.context);
    free(stream->device);
    free(stream);
    mutex_lock(devices->mutex);
}

/* A line is never cut, so the microphone is left open until the speaker has gone. */
static bool devices_clear_for_new_default(struct devices *devices) {
    for (const struct stream *stream = devices->streams; stream; stream = stream->next) {
        if (stream->port.handle && !stream->port.order.is_capture) {
            devices_ask_for_room(devices);
            return false;
        }
    }
    if (devices_make_room(devices))
        return true;
    devices->has_new_default = false;
    return false;
}

/* Closing comes first, so that what opens next finds the devices afresh. */
static bool devices_work(struct devices *devices) {
    for (struct stream **link = &devices->streams; *link; link = &(*link)->next) {
        if ((*link)->is_closed) {
            stream_end(devices, link);
            return true;
        }
    }
    if (devices->has_new_default && devices_clear_for_new_default(devices))
        return true;
    for (struct stream *stream = devices->streams; stream; stream = stream->next) {
        if (stream->state.phase == STREAM_OPENING) {
            stream_begin(devices, stream);
            return true;
        }
    }
    if (!devices->wants_list)
        return false;
    devices_make_list(devices);
    return true;
}

static void devices_run(void *argument) {
    struct devices *devices = argument;
    mutex_lock(devices->mutex);
    for (;;) {
        devices->busy_since = clock_now();
        if (devices_work(devices))
            continue;
        devices->busy_since = NEVER;
        if (devices->is_stopping)
            break;
        condition_wait(devices->changed, devices->mutex, NEVER);
    }
    mutex_unlock(devices->mutex);
}

struct devices *devices_create(void) {
    struct devices *devices = NEW(struct devices);
    devices->mutex = mutex_create();
    devices->changed = condition_create();
    devices->busy_since = NEVER;
    devices->thread = thread_start("devices", devices_run, devices);
    return devices;
}

void devices_destroy(struct devices *devices, nanos deadline) {
    mutex_lock(devices->mutex);
    devices->is_stopping = true;
    condition_broadcast(devices->changed);
    mutex_unlock(devices->mutex);
    if (!thread_join_until(devices->thread, deadline)) {
        thread_abandon(devices->thread);
        return;
    }
    condition_destroy(devices->changed);
    mutex_destroy(devices->mutex);
    json_free(devices->list);
    json_free(devices->seen);
    free(devices);
}

void devices_call_off_lists(struct devices *devices) {
    mutex_lock(devices->mutex);
    devices->is_called_off = true;
    condition_broadcast(devices->changed);
    mutex_unlock(devices->mutex);
}

json *devices_list(struct devices *devices, struct error *error) {
    nanos deadline = clock_now() + OPEN_LIMIT;
    mutex_lock(devices->mutex);
    devices->wants_list = true;
    condition_broadcast(devices->changed);
    while (devices->wants_list && !devices->is_called_off && clock_now() < deadline)
        condition_wait(devices->changed, devices->mutex, deadline);
    json *list = !devices->wants_list && devices->list ? json_copy(devices->list) : NULL;
    if (!list)
        error_set(error, "no_device", "%s",
                  devices->wants_list ? NOT_ANSWERING : devices->list_error.message);
    mutex_unlock(devices->mutex);
    return list;
}

struct stream *stream_open(struct devices *devices, const struct stream_order *order) {
    struct stream *stream = NEW(struct stream);
    stream->devices = devices;
    stream->port.order = *order;
    stream->port.order.device = stream->device = text_copy(order->device);
    mutex_lock(devices->mutex);
    /* Time for which the thread has been stuck counts, so that each line need not wait it out. */
    stream->state.deadline = nanos_min(clock_now(), devices->busy_since) + OPEN_LIMIT;
    stream->next = devices->streams;
    devices->streams = stream;
    condition_broadcast(devices->changed);
    mutex_unlock(devices->mutex);
    return stream;
}

/* ALSA's null device takes samples as fast as they come, and would rush the mouth with them. */
static bool port_is_racing(const struct port *port, nanos now) {
    return samples_to_nanos(port->transferred, port->rate) >
           2 * (now - port->opened_at) + SECONDS(2);
}

static bool stream_check(struct stream *stream, struct stream_state *state, nanos now) {
    if (port_is_racing(&stream->port, now))
        return error_set(&state->error, "no_device",
                         "the sound device \"%s\" does not keep time; choose a real one",
                         state->device);
    nanos last_callback = stream->port.last_callback;
    if (last_callback)
        state->deadline = last_callback + STALL_LIMIT;
    if (now < state->deadline)
        return true;
    if (stream->doubted_at < state->deadline)
        stream->doubted_at = now;
    state->deadline = stream->doubted_at + STALL_GRACE;
    return now < state->deadline ||
           error_set(&state->error, "no_device",
                     "the sound device \"%s\" has stopped; plug it in again, or restart the "
                     "system's sound service",
                     state->device);
}

struct stream_state stream_inspect(struct stream *stream, nanos now) {
    mutex_lock(stream->devices->mutex);
    if (sound_system_take_new_default()) {
        stream->devices->has_new_default = true;
        condition_broadcast(stream->devices->changed);
    }
    struct stream_state state = stream->state;
    if (state.phase == STREAM_RUNNING && !stream_check(stream, &state, now))
        state.phase = STREAM_FAILED;
    mutex_unlock(stream->devices->mutex);
    if (state.phase == STREAM_OPENING && now >= state.deadline) {
        error_set(&state.error, "no_device", NOT_ANSWERING);
        state.is_pending = true;
        state.phase = STREAM_FAILED;
    }
    return state;
}

bool stream_is_in_the_way(struct stream *stream) {
    mutex_lock(stream->devices->mutex);
    bool is_in_the_way = stream->is_in_the_way;
    mutex_unlock(stream->devices->mutex);
    return is_in_the_way;
}

void stream_close(struct stream *stream) {
    struct devices *devices = stream->devices;
    mutex_lock(devices->mutex);
    stream->is_closed = true;
    /* Otherwise each line would leave one behind for as long as the thread is stuck. */
    if (!stream->is_begun) {
        struct stream **link = &devices->streams;
        while (*link != stream)
            link = &(*link)->next;
        stream_end(devices, link);
    }
    condition_broadcast(devices->changed);
    mutex_unlock(devices->mutex);
}
