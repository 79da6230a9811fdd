#include <stdio.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/text.h"
#include "bridge/cli/client.h"
#include "bridge/cli/command.h"
#include "bridge/doctor/chain.h"

enum { VTS_USUAL_PORT = 8001 };

/* Only knocks, so that no popup opens and nothing on air changes. */
static void app_knock(json *apps, const char *name, const json *table, const char *remedy) {
    const char *host = reply_text(table, "host");
    int port = (int)json_number(table, "port", VTS_USUAL_PORT);
    struct error error;
    socket_id socket = net_connect(host, port, NULL, clock_now() + SECONDS(3), &error);
    bool answers = socket != NO_SOCKET;
    if (answers)
        net_close(socket);
    char *note = text_format("%s: %s answers at %s:%d; %s", name, answers ? "something" : "nothing",
                             host, port, answers ? "start the bridge to connect" : remedy);
    json *app = json_append(apps, cJSON_CreateObject());
    json_set_bool(app, "answers", answers);
    json_set_text(app, "note", note);
    free(note);
}

static json *apps_knock(const json *settings) {
    json *apps = cJSON_CreateArray();
    if (json_get(settings, "vtube_studio"))
        app_knock(apps, "vtube_studio", json_get(settings, "vtube_studio"),
                  "start VTube Studio and turn on \"Start API\" in its settings");
    bool uses_obs = json_get(settings, "png_obs") ||
                    json_get(json_get(settings, "microphone"), "obs_input") ||
                    text_equal(json_text(json_get(settings, "caption"), "backend"), "obs");
    if (uses_obs && json_get(settings, "obs"))
        app_knock(apps, "obs", json_get(settings, "obs"),
                  "start OBS, enable the server in Tools > WebSocket Server Settings and press OK");
    return apps;
}

static json *examine_alone(const struct overrides *overrides, const char *cause) {
    char *path = settings_locate(overrides);
    struct error error;
    json *settings = settings_load(path, overrides, &error);
    json *apps = apps_knock(settings);
    json *reply = cJSON_CreateObject();
    json_set_bool(reply, "ok", true);
    chain_without_bridge(cause, settings ? NULL : error.message, apps, reply);
    json_free(apps);
    json_free(settings);
    free(path);
    return reply;
}

static void print_step(const json *step) {
    const json *notes = json_get(step, "notes");
    console_print(stdout, "%-9s %s", reply_text(step, "verdict"), reply_text(step, "title"));
    JSON_EACH (note, notes)
        if (cJSON_IsString(note))
            console_print(stdout, "\n          - %s", note->valuestring);
    putchar('\n');
}

static void print(const json *reply) {
    JSON_EACH (step, json_get(reply, "chain"))
        print_step(step);
    console_print(stdout, "\n%s\n", reply_text(reply, "summary"));
}

static enum exit_status run(const struct invocation *invocation) {
    struct error error;
    struct client *client = client_connect(&invocation->overrides, &error);
    json *reply = client ? client_ask(client, command_message("doctor"),
                                      clock_now() + CLIENT_PATIENCE, &error)
                         : NULL;
    client_close(client);
    if (!reply)
        reply = examine_alone(&invocation->overrides, error.message);
    bool is_broken = text_equal(json_text(reply, "verdict"), "broken");
    enum exit_status status = command_report(invocation, reply, &error, print);
    return is_broken ? STATUS_FAILED : status;
}

const struct command DOCTOR_COMMAND = {
    .name = "doctor",
    .summary = "Follow the chain from sound to screen, and name the first broken link",
    .run = run,
};
