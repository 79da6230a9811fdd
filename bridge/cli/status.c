#include <stdio.h>

#include "base/console.h"
#include "base/text.h"
#include "bridge/cli/command.h"

#define LABEL "%-14s "

static void print_link(const char *name, const json *part) {
    const char *detail = reply_text(part, "detail");
    console_print(stdout, LABEL "%s%s%s\n", name, reply_text(part, "link"), *detail ? ": " : "",
                  detail);
}

static void print_adapter(const json *adapter) {
    print_link(adapter->string, adapter);
    printf(LABEL "%.0f frames sent, %.0f skipped\n", "", json_number(adapter, "frames_sent", 0),
           json_number(adapter, "frames_skipped", 0));
    if (json_number(adapter, "dropped", 0) > 0)
        printf(LABEL "%.0f hotkeys dropped\n", "", json_number(adapter, "dropped", 0));
    JSON_EACH (row, json_get(adapter, "rows"))
        if (cJSON_IsString(row))
            printf(LABEL "| %s\n", "", row->valuestring);
    JSON_EACH (warning, json_get(adapter, "warnings"))
        if (cJSON_IsString(warning))
            console_print(stdout, LABEL "warning: %s\n", "", warning->valuestring);
}

static void print_microphone(const json *microphone) {
    print_link("microphone", microphone);
    if (text_equal(json_text(microphone, "link"), "connected"))
        printf(LABEL "%.0f dB now; opens above %.0f, a shout above %.0f\n", "",
               json_number(microphone, "level_db", 0), json_number(microphone, "threshold_db", 0),
               json_number(microphone, "loud_db", 0));
}

static void print_settings(const json *settings) {
    printf(LABEL "%s\n", "settings", reply_text(settings, "path"));
    if (json_text(settings, "error"))
        printf(LABEL "not applied: %s\n", "", json_text(settings, "error"));
}

static void print(const json *reply) {
    printf(LABEL "%s\n", "mood", reply_text(reply, "mood"));
    printf(LABEL "%s\n", "state", reply_text(reply, "state"));
    printf(LABEL "%s, %.0f queued\n", "speaking",
           json_bool(reply, "speaking", false) ? "yes" : "no", json_number(reply, "queued", 0));
    print_settings(json_get(reply, "settings"));
    print_microphone(json_get(reply, "microphone"));
    print_link("speaker", json_get(reply, "speaker"));
    JSON_EACH (adapter, json_get(reply, "adapters"))
        print_adapter(adapter);
}

static enum exit_status run(const struct invocation *invocation) {
    return command_send(invocation, command_message("status"), print);
}

const struct command STATUS_COMMAND = {
    .name = "status",
    .summary = "Print what the avatar is doing, and how each app is connected",
    .run = run,
};
