#include "tests/fuzz/support/peer.h"

#include <sys/socket.h>

#include "adapters/stage/audience.h"
#include "base/thread.h"
#include "base/websocket.h"
#include "bridge/config/document.h"

#define BEAT MILLISECONDS(400)
#define LONGEST_RUN SECONDS(20)
enum { FEWEST_BEATS = 8 };

/* The client's thread has this to itself, from its first wait until the script is over. */
static struct peer {
    const struct app *app;
    json *answers, *cues;
    struct websocket *websocket;
    int beats;
    nanos next_beat, end;

    const struct adapter_type *type;
    struct adapter *adapter; /* may be NULL, with the two below */
    struct director *director;
    struct promise *asked;

    struct mutex *mutex;
    struct condition *changed;
    bool is_over;
} peer;

static void script_read(char *script) {
    peer.answers = cJSON_CreateObject();
    peer.cues = cJSON_CreateArray();
    for (const char *line; (line = line_take(&script));) {
        json *answer = json_parse(line, strlen(line), NULL);
        const char *type = json_text(answer, "on");
        if (type) {
            json *turns = (json *)json_get(peer.answers, type);
            json_append(turns ? turns : json_set(peer.answers, type, cJSON_CreateArray()), answer);
        } else {
            json_append_text(peer.cues, line);
            json_free(answer);
        }
    }
}

json *peer_recite(const char *type) {
    json *turns = (json *)json_get(peer.answers, type);
    if (!turns)
        return cJSON_CreateObject();
    return turns->child->next ? cJSON_DetachItemFromArray(turns, 0) : json_copy(turns->child);
}

static void peer_send(const char *text) {
    if (peer.websocket && text)
        websocket_send(peer.websocket, text, strlen(text));
}

/* Whatever the app has said, what it is sent must be JSON. */
static void requests_answer(void) {
    const char *text;
    size_t size;
    while (peer.websocket && websocket_receive(peer.websocket, &text, &size) == WEBSOCKET_MESSAGE) {
        json *request = json_parse(text, size, NULL);
        REQUIRE(request);
        json *reply = peer.app->answer(request);
        char *printed = reply ? json_print(reply) : NULL;
        peer_send(printed);
        free(printed);
        json_free(reply);
        json_free(request);
    }
}

static void cue_follow(const char *line) {
    json *cue = json_parse(line, strlen(line), NULL);
    const char *name = json_text(cue, "ask");
    if (!name)
        peer_send(line);
    else if (peer.adapter && !peer.asked)
        for (const struct request_type *type = peer.type->requests; type && type->name; type++)
            if (text_equal(type->name, name))
                peer.asked = adapter_post_request(peer.adapter, type);
    json_free(cue);
}

static void asked_collect(void) {
    json *reply = peer.asked ? promise_take_reply(peer.asked) : NULL;
    if (!reply)
        return;
    require_reply(reply);
    promise_release(peer.asked);
    peer.asked = NULL;
}

static void on_moment(void *context, const struct moment *moment) {
    (void)context;
    if (peer.adapter)
        adapter_post_moment(peer.adapter, moment);
}

static void avatar_change(void) {
    if (peer.beats % 4 == 1 && !peer.asked) /* a line would call off a tuning */
        studio_say(peer.director, "Hello there", peer.beats % 8 == 1 ? "happy" : "angry");
    director_set_flag(peer.director, clock_now(), "dressed", peer.beats % 6 < 4, NULL);
    director_advance(peer.director, clock_now());
    adapter_post_snapshot(peer.adapter, director_snapshot(peer.director));
    json *status = adapter_status(peer.adapter);
    require_sendable(status);
    json_free(status);
}

static void beat_play(void) {
    peer.beats++;
    peer.next_beat = clock_now() + BEAT;
    json *cue = cJSON_DetachItemFromArray(peer.cues, 0);
    if (cue)
        cue_follow(cue->valuestring);
    json_free(cue);
    if (peer.adapter)
        avatar_change();
    asked_collect();
    if (peer.beats >= FEWEST_BEATS && !peer.asked && !json_first(peer.cues))
        peer.end = nanos_min(peer.end, peer.next_beat);
}

WRAP(websocket_connect);
struct websocket *__wrap_websocket_connect(const char *host, int port, const struct cancel *cancel,
                                           nanos deadline, struct error *error) {
    (void)host, (void)port, (void)cancel, (void)deadline, (void)error;
    int ends[2];
    REQUIRE(socketpair(AF_UNIX, SOCK_STREAM | SOCK_NONBLOCK, 0, ends) == 0);
    websocket_close(peer.websocket);
    peer.websocket = websocket_adopt(ends[0], NULL, 0, 1 << 24);
    peer_send(peer.app->greeting);
    return websocket_adopt_client(ends[1], NULL, 0);
}

/* Every wait takes a little time, so that a busy client reaches the end too. */
WRAP(net_wait);
bool __wrap_net_wait(struct watch *watches, size_t count, struct waker *waker, nanos deadline) {
    mutex_lock(peer.mutex);
    clock_set(clock_now() + MILLISECONDS(2));
    requests_answer();
    if (!peer.is_over && clock_now() >= peer.next_beat)
        beat_play();
    bool is_woken = __real_net_wait(watches, count, waker, 0), is_ready = is_woken;
    for (size_t i = 0; i < count; i++)
        is_ready |= watches[i].readable || watches[i].writable;
    if (!is_ready)
        clock_set(nanos_max(clock_now(), nanos_min(deadline, peer.next_beat)));
    bool has_ended = !peer.is_over && waker && clock_now() >= peer.end;
    if (has_ended) {
        peer.is_over = true;
        peer.next_beat = clock_now() + LONGEST_RUN;
        __real_net_wait(NULL, 0, waker, 0);
        condition_broadcast(peer.changed);
    }
    mutex_unlock(peer.mutex);
    return has_ended ? __real_net_wait(NULL, 0, waker, NEVER) : is_woken;
}

static void peer_begin(const struct app *app, char *script) {
    peer = (struct peer){app, .next_beat = clock_now() + BEAT, .end = clock_now() + LONGEST_RUN,
                         .mutex = mutex_create(), .changed = condition_create()};
    script_read(script);
    mutex_lock(peer.mutex);
}

static void peer_play(void) {
    while (!peer.is_over)
        condition_wait(peer.changed, peer.mutex, NEVER);
    mutex_unlock(peer.mutex);
}

static void peer_end(void) {
    websocket_close(peer.websocket);
    json_free(peer.answers);
    json_free(peer.cues);
    condition_destroy(peer.changed);
    mutex_destroy(peer.mutex);
}

void peer_serve(const struct app *app, char *script, void (*start)(void), void (*stop)(void)) {
    peer_begin(app, script);
    start();
    peer_play();
    stop();
    peer_end();
}

void peer_serve_adapter(const struct app *app, char *script, const struct adapter_type *type,
                        const char *settings) {
    struct error error;
    json *loaded = document_load(scratch_path("bridge.toml"), settings, &error);
    if (!loaded)
        fuzz_fail(error.message, __FILE__, __LINE__);
    struct adapter_host host = {scratch_path("state"),
                                .audience = audience_create(json_get(loaded, "control"))};
    peer_begin(app, script);
    peer.type = type;
    peer.director = studio_direct(loaded, &(struct director_listener){.on_moment = on_moment});
    peer.adapter = adapter_start(type, &host, loaded, director_snapshot(peer.director));
    peer_play();
    adapter_signal_stop(peer.adapter);
    adapter_finish(peer.adapter, NEVER);
    asked_collect();
    REQUIRE(!peer.asked);
    director_destroy(peer.director);
    audience_release(host.audience);
    json_free(loaded);
    peer_end();
}
