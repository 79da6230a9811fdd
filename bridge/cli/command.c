#include "bridge/cli/command.h"

#include <stdio.h>
#include <utf8proc.h>

#include "base/console.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/text.h"
#include "bridge/bridge.h"
#include "bridge/cli/client.h"

json *command_message(const char *type) {
    json *message = cJSON_CreateObject();
    json_set_text(message, "type", type);
    return message;
}

void command_pass_flag(const struct invocation *invocation, const char *name, json *message) {
    const json *value = json_get(invocation->flags, name);
    if (value)
        json_set(message, name, json_copy(value));
}

const char *reply_text(const json *object, const char *key) {
    const char *text = json_text(object, key);
    return text ? text : "";
}

/* The same JSON, which it takes, in a form that reads alike in every code page. */
static char *escape_to_ascii(char *text) {
    struct buffer ascii = {0};
    for (const char *at = text; *at;) {
        int32_t point = 0;
        utf8proc_ssize_t size = utf8proc_iterate((const utf8proc_uint8_t *)at, -1, &point);
        if (point < 0x80)
            buffer_append(&ascii, at, 1);
        else if (point < 0x10000)
            buffer_printf(&ascii, "\\u%04x", point);
        else
            buffer_printf(&ascii, "\\u%04x\\u%04x", 0xD800 + ((point - 0x10000) >> 10),
                          0xDC00 + (point & 0x3FF));
        at += size > 0 ? size : 1;
    }
    free(text);
    return buffer_take(&ascii);
}

bool command_print_json(const json *value) {
    char *text = console_passes_utf8() ? json_print(value) : escape_to_ascii(json_print(value));
    bool is_printed = puts(text) >= 0 && fflush(stdout) == 0;
    free(text);
    return is_printed;
}

enum exit_status command_fail(const struct invocation *invocation, const struct error *error) {
    if (invocation->wants_json) {
        json *reply = json_failure(error);
        command_print_json(reply);
        json_free(reply);
    } else {
        console_print(stderr, "avatar-bridge: %s\n", error->message);
    }
    bool is_usage = text_equal(error->code, "bad_usage") || text_equal(error->code, "bad_settings");
    return is_usage ? STATUS_USAGE : STATUS_FAILED;
}

enum exit_status command_report(const struct invocation *invocation, json *reply,
                                const struct error *error, reply_printer *print) {
    if (!reply)
        return command_fail(invocation, error);
    enum exit_status status = STATUS_DONE;
    if (!json_bool(reply, "ok", false)) {
        const json *details = json_get(reply, "error");
        struct error refusal;
        error_set(&refusal, reply_text(details, "code"), "%s", reply_text(details, "message"));
        status = command_fail(invocation, &refusal);
    } else if (invocation->wants_json) {
        command_print_json(reply);
    } else if (print) {
        print(reply);
    }
    json_free(reply);
    return status;
}

static json *ask_running_bridge(const struct overrides *overrides, json *message, nanos deadline,
                                struct error *error) {
    struct client *client = client_connect(overrides, error);
    if (!client) {
        json_free(message);
        return NULL;
    }
    json *reply = client_ask(client, message, deadline, error);
    client_close(client);
    return reply;
}

enum exit_status command_send(const struct invocation *invocation, json *message,
                              reply_printer *print) {
    struct error error;
    nanos deadline = clock_now() + CLIENT_PATIENCE;
    json *reply = ask_running_bridge(&invocation->overrides, message, deadline, &error);
    return command_report(invocation, reply, &error, print);
}

static json *await_reply(struct promise *promise, struct waker *waker, struct error *error) {
    promise_notify(promise, waker);
    json *reply = promise_take_reply(promise);
    while (!reply && !system_should_quit()) {
        net_wait(NULL, 0, waker, promise_deadline(promise));
        reply = promise_take_reply(promise);
    }
    promise_notify(promise, NULL);
    if (!reply)
        error_set(error, "cancelled", "stopped before it was done");
    return reply;
}

/* Signals are caught so that the adapter can tidy its app after Ctrl+C. */
static json *ask_own_bridge(const struct overrides *overrides, const char *type,
                            struct error *error) {
    struct waker *waker = waker_create();
    system_catch_signals(waker);
    struct bridge *bridge = bridge_start_for(type, overrides, error);
    json *reply = NULL;
    if (bridge) {
        json *message = command_message(type);
        struct promise *promise = bridge_handle(bridge, message, &(struct caller){0});
        reply = await_reply(promise, waker, error);
        promise_release(promise);
        bridge_stop(bridge);
        json_free(message);
    }
    system_catch_signals(NULL);
    waker_destroy(waker);
    return reply;
}

enum exit_status command_ask_adapter(const struct invocation *invocation, const char *type,
                                     reply_printer *print) {
    struct error error;
    /* The bridge holds the request to its own deadline, which may allow for a person's click. */
    json *reply = ask_running_bridge(&invocation->overrides, command_message(type), NEVER, &error);
    if (!reply && text_equal(error.code, "not_running"))
        reply = ask_own_bridge(&invocation->overrides, type, &error);
    return command_report(invocation, reply, &error, print);
}
