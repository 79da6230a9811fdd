/* Lines of messages, through a real bridge with no outputs. A number lets that many ms pass. */
#include <math.h>

#include "audio/playlist.h"
#include "base/thread.h"
#include "bridge/control/reply.h"
#include "bridge/parts.h"
#include "tests/fuzz/support/studio.h"

static const char SETTINGS[] = "[life]\nseed = 1\n"
                               "[clips]\nmoods = { happy = 'nod' }\n"
                               "[aliases]\nsalty = 'angry'\n"
                               "[look.groups.eyes]\ndefault = 'open'\n"
                               "presets = { open = {}, shut = { 'pose/eyes' = 0 } }\n"
                               "[[look.rules]]\nwhen = 'loud or raid'\nset.'pose/brows' = -1\n";

static struct mutex *mutex;
static struct condition *rested;
static unsigned rests;

WRAP(playlist_advance);
nanos __wrap_playlist_advance(struct playlist *playlist, nanos now) {
    nanos due = __real_playlist_advance(playlist, now);
    mutex_lock(mutex);
    rests += due > now;
    condition_broadcast(rested);
    mutex_unlock(mutex);
    return due;
}

/* Waits until speech has done what is due. Its first rest may be from work begun earlier. */
static void speech_await(struct speech *speech) {
    mutex_lock(mutex);
    for (rests = 0; rests < 2; condition_wait(rested, mutex, NEVER))
        speech_drop(speech, 0);
    mutex_unlock(mutex);
}

static bool direct_wait(struct director *director, nanos now, void *span, struct error *error) {
    (void)now;
    (void)error;
    studio_wait(director, *(nanos *)span);
    return true;
}

static void message_send(struct bridge *bridge, const char *line) {
    struct error error;
    json *message = request_parse(line, strlen(line), &error), *reply;
    if (!message) {
        reply = json_failure(&error);
    } else if (text_equal(json_text(message, "type"), "deck_token")) { /* there is no server */
        reply = cJSON_Parse("{\"ok\":true}");
    } else {
        struct caller caller = {.is_trusted = true, .fields_are_text = *line == ' '};
        struct promise *promise = bridge_handle(bridge, message, &caller);
        reply = promise_take_reply(promise);
        promise_release(promise);
    }
    char *id = reply_find_id(line, strlen(line));
    char *printed = reply_print(id, reply);
    REQUIRE(text_is_utf8(printed, strlen(printed)) && !strchr(printed, '\n'));
    require_reply(reply);
    free(printed);
    free(id);
    json_free(message);
}

void fuzz(char *input, size_t size) {
    (void)size;
    scratch_write_text("bridge.toml", SETTINGS);
    const struct overrides overrides = {.config = "bridge.toml", .state_folder = "state"};
    mutex = mutex_create();
    rested = condition_create();
    struct bridge *bridge = bridge_start_for("no output", &overrides, NULL);
    REQUIRE(bridge);
    for (const char *line; (line = line_take(&input));) {
        double ms = 0;
        if (*line && !text_to_number(line, &ms))
            message_send(bridge, line);
        if (ms != 0)
            speech_await(bridge->speech);
        nanos span = MILLISECONDS(fmin(fabs(ms), 3.6e6));
        core_call(bridge->core, direct_wait, &span, NULL);
    }
    bridge_stop(bridge);
    condition_destroy(rested);
    mutex_destroy(mutex);
}
