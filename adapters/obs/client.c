#include "adapters/obs/client.h"

#include <string.h>

#include "adapters/obs/protocol.h"
#include "adapters/obs/settings.h"
#include "base/memory.h"
#include "base/text.h"
#include "base/websocket.h"

#define CONNECT_PATIENCE SECONDS(4)
/* Loading one very large picture takes OBS seconds. */
#define REPLY_PATIENCE SECONDS(10)
#define EXIT_PATIENCE SECONDS(10)
#define PARTING_TIME MILLISECONDS(500)

enum { SERIAL_FRAME = 1 };

struct obs {
    struct websocket *websocket;
    struct cancel cancel;
    struct obs_listener listener;
    nanos held_until;
    nanos parting_ends; /* NEVER until cancelled */
    bool is_over;
    bool is_exiting;
    struct error cause; /* of being over */
};

static void obs_end(struct obs *obs, const char *message) {
    if (!obs->is_over)
        error_set(&obs->cause, "obs_unreachable", "%s", message);
    obs->is_over = true;
}

static bool obs_is_open(const struct obs *obs, struct error *error) {
    return !obs->is_over || error_set(error, obs->cause.code, "%s", obs->cause.message);
}

static void obs_hear_event(struct obs *obs, const json *event) {
    const char *type = json_text(event, "eventType");
    if (text_equal(type, "ExitStarted")) {
        obs->is_exiting = true;
        obs_end(obs, "OBS has quit; waiting for it to start again");
    } else if (type) {
        obs->listener.on_event(obs->listener.context, type, json_get(event, "eventData"));
    }
}

/* The data of the next message of kind `op` among those that have arrived, or NULL. */
static json *obs_receive(struct obs *obs, enum obs_op op) {
    json *wanted = NULL;
    while (!wanted && !obs->is_over) {
        const char *text;
        size_t size;
        enum websocket_result result = websocket_receive(obs->websocket, &text, &size);
        if (result == WEBSOCKET_CLOSED) {
            obs_explain_close(websocket_close_code(obs->websocket), &obs->cause);
            obs->is_over = true;
        }
        if (result != WEBSOCKET_MESSAGE)
            break;
        json *message = json_parse(text, size, NULL);
        double received = json_number(message, "op", -1);
        if (received == OBS_EVENT)
            obs_hear_event(obs, json_get(message, "d"));
        else if (received == op)
            wanted = cJSON_DetachItemFromObjectCaseSensitive(message, "d");
        json_free(message);
    }
    return wanted;
}

static bool obs_sleep(struct obs *obs, nanos deadline) {
    struct watch watch = websocket_watch(obs->websocket);
    return net_wait(&watch, 1, obs->cancel.waker, deadline);
}

static nanos obs_limit_deadline(struct obs *obs, nanos deadline) {
    if (obs->parting_ends == NEVER && obs->cancel.is_set(obs->cancel.context))
        obs->parting_ends = clock_now() + PARTING_TIME;
    return nanos_min(deadline, obs->parting_ends);
}

/* Silence ends the connection, so a late reply can never be taken for the next one. */
static json *obs_await(struct obs *obs, enum obs_op op, nanos patience, struct error *error) {
    nanos deadline = clock_now() + patience;
    bool was_woken = false;
    json *data = obs_receive(obs, op);
    while (!data && obs_is_open(obs, error)) {
        deadline = obs_limit_deadline(obs, deadline);
        was_woken |= obs_sleep(obs, deadline);
        data = obs_receive(obs, op);
        if (!data && clock_now() >= deadline)
            obs_end(obs, "OBS does not answer; check that it has not frozen, and that it is "
                         "version 28 or later");
    }
    /* That wake was meant for the owner's loop. */
    if (was_woken)
        waker_wake(obs->cancel.waker);
    return data;
}

static void obs_send(struct obs *obs, enum obs_op op, json *data) {
    json *message = cJSON_CreateObject();
    json_set_number(message, "op", op);
    json_set(message, "d", data);
    char *text = json_print(message);
    websocket_send(obs->websocket, text, strlen(text));
    free(text);
    json_free(message);
}

static bool obs_may_send(struct obs *obs, struct error *error) {
    if (!obs_listen(obs, error))
        return false;
    return clock_now() >= obs->held_until ||
           error_set(error, "obs_not_ready", "OBS is changing its scenes; try again in a moment");
}

static json *obs_exchange(struct obs *obs, enum obs_op op, json *data, struct error *error) {
    if (!obs_may_send(obs, error)) {
        json_free(data);
        return NULL;
    }
    json_set_text(data, "requestId", "avatar-bridge");
    obs_send(obs, op, data);
    return obs_await(obs, op == OBS_BATCH ? OBS_BATCH_RESPONSE : OBS_RESPONSE, REPLY_PATIENCE,
                     error);
}

static bool obs_log_in(struct obs *obs, const char *password, struct error *error) {
    json *hello = obs_await(obs, OBS_HELLO, CONNECT_PATIENCE, error);
    if (!hello)
        return false;
    bool lacks_password = json_get(hello, "authentication") && !*password;
    if (!lacks_password)
        obs_send(obs, OBS_IDENTIFY, obs_identify(hello, password, obs->listener.events));
    json_free(hello);
    if (lacks_password)
        return error_set(error, "obs_password",
                         "OBS wants a password and none is set; copy it from " OBS_SERVER_MENU
                         " > Show Connect Info to password under [obs]");
    json *identified = obs_await(obs, OBS_IDENTIFIED, CONNECT_PATIENCE, error);
    bool is_in = identified != NULL;
    json_free(identified);
    return is_in;
}

/* Before version 30, OBS takes requests while it loads, and then drops whatever they made. */
static bool obs_has_loaded(struct obs *obs, struct error *error) {
    json *scenes = obs_ask(obs, "GetSceneList", NULL, NULL);
    bool has_loaded = json_text(scenes, "currentProgramSceneName") != NULL;
    json_free(scenes);
    return obs_is_open(obs, error) &&
           (has_loaded || error_set(error, "obs_not_ready", "OBS is still starting"));
}

static struct websocket *obs_dial(const json *table, struct cancel cancel, struct error *error) {
    const char *host = json_text(table, "host");
    int port = (int)json_number(table, "port", 0);
    struct error cause;
    struct websocket *websocket =
        websocket_connect(host, port, &cancel, clock_now() + CONNECT_PATIENCE, &cause);
    if (!websocket)
        error_set(error, "obs_unreachable",
                  "cannot reach OBS at %s:%d (%s); start OBS, and in " OBS_SERVER_MENU
                  " enable the server, check its port and press OK",
                  host, port, cause.message);
    return websocket;
}

struct obs *obs_connect(const json *table, struct cancel cancel, struct obs_listener listener,
                        struct error *error) {
    struct error cause;
    char *password = obs_password(table, &cause);
    if (!password) {
        error_set(error, "obs_password", "cannot read password_file: %s", cause.message);
        return NULL;
    }
    struct obs *obs = NEW(struct obs);
    *obs = (struct obs){obs_dial(table, cancel, error), cancel, listener, .parting_ends = NEVER};
    if (!obs->websocket || !obs_log_in(obs, password, error) || !obs_has_loaded(obs, error)) {
        obs_close(obs);
        obs = NULL;
    }
    free(password);
    return obs;
}

/* OBS takes connections until late in its exit, and crashes if one then asks for its scenes. */
static void obs_await_exit(struct obs *obs) {
    nanos deadline = clock_now() + EXIT_PATIENCE;
    while (clock_now() < deadline && !obs->cancel.is_set(obs->cancel.context)) {
        const char *text;
        size_t size;
        enum websocket_result result = websocket_receive(obs->websocket, &text, &size);
        if (result == WEBSOCKET_CLOSED)
            return;
        if (result != WEBSOCKET_MESSAGE)
            obs_sleep(obs, deadline);
    }
}

void obs_close(struct obs *obs) {
    if (obs->is_exiting)
        obs_await_exit(obs);
    websocket_close(obs->websocket);
    free(obs);
}

bool obs_listen(struct obs *obs, struct error *error) {
    json_free(obs_receive(obs, OBS_EVENT));
    return obs_is_open(obs, error);
}

void obs_wait(struct obs *obs, nanos deadline) {
    obs_sleep(obs, deadline);
}

void obs_hold(struct obs *obs, nanos until) {
    obs->held_until = until;
}

nanos obs_held_until(const struct obs *obs) {
    return obs->held_until;
}

json *obs_fields(const char *key, const char *text) {
    json *fields = cJSON_CreateObject();
    json_set_text(fields, key, text);
    return fields;
}

static json *request_create(const char *type, json *fields) {
    json *request = obs_fields("requestType", type);
    if (fields)
        json_set(request, "requestData", fields);
    return request;
}

json *obs_ask(struct obs *obs, const char *type, json *fields, struct error *error) {
    json *response = obs_exchange(obs, OBS_REQUEST, request_create(type, fields), error);
    json *data = NULL;
    if (response && obs_check_response(response, error)) {
        data = cJSON_DetachItemFromObjectCaseSensitive(response, "responseData");
        if (!data)
            data = cJSON_CreateObject();
    }
    json_free(response);
    return data;
}

bool obs_tell(struct obs *obs, const char *type, json *fields, struct error *error) {
    json *data = obs_ask(obs, type, fields, error);
    bool is_done = data != NULL;
    json_free(data);
    return is_done;
}

void obs_batch_add(json *batch, const char *type, json *fields) {
    json_append(batch, request_create(type, fields));
}

bool obs_tell_in_one_frame(struct obs *obs, json *batch, struct error *error) {
    if (!json_first(batch)) {
        json_free(batch);
        return true;
    }
    json *request = cJSON_CreateObject();
    json_set_number(request, "executionType", SERIAL_FRAME);
    json_set(request, "requests", batch);
    json *response = obs_exchange(obs, OBS_BATCH, request, error);
    bool is_done = response != NULL;
    JSON_EACH (result, json_get(response, "results"))
        is_done = is_done && obs_check_response(result, error);
    json_free(response);
    return is_done;
}
