#include <stdio.h>

#include "base/console.h"
#include "bridge/cli/command.h"

static void print_done(const json *reply) {
    JSON_EACH (sentence, json_get(reply, "done")) {
        if (cJSON_IsString(sentence))
            console_print(stdout, "%s\n", sentence->valuestring);
    }
}

static enum exit_status obs_setup_run(const struct invocation *invocation) {
    return command_ask_adapter(invocation, "obs_setup", print_done);
}

const struct command OBS_SETUP_COMMAND = {
    .name = "obs setup",
    .summary = "Put the avatar and the caption into the current OBS scene",
    .run = obs_setup_run,
};
