#include "base/console.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "bridge/cli/command.h"

static void print(const json *reply) {
    console_print(stdout, "Wrote %s\nEdit it, then start the bridge with `avatar-bridge run`.\n",
                  reply_text(reply, "path"));
    if (json_text(reply, "hides"))
        console_print(
            stdout,
            "In this folder it takes the place of your settings in %s; delete the new file "
            "to go on using those.\n",
            json_text(reply, "hides"));
}

static bool write_example(const char *path, struct error *error) {
    if (file_inspect(path).kind != FILE_MISSING)
        return error_set(error, "already_exists",
                         "%s already exists, and was left as it is; to start afresh, rename it or "
                         "name another file with --config",
                         path);
    /* It may come to hold OBS's password. */
    return file_replace(path, EXAMPLE_SETTINGS, EXAMPLE_SETTINGS_SIZE, FILE_SECRET, error);
}

static enum exit_status run(const struct invocation *invocation) {
    const char *named = invocation->overrides.config;
    char *path = path_resolve(NULL, named ? named : SETTINGS_FILE_NAME);
    char *former = settings_locate(&invocation->overrides);
    bool hides_former = file_inspect(former).kind != FILE_MISSING;
    struct error error;
    json *reply = NULL;
    if (write_example(path, &error)) {
        reply = cJSON_CreateObject();
        json_set_bool(reply, "ok", true);
        json_set_text(reply, "path", path);
        if (hides_former)
            json_set_text(reply, "hides", former);
    }
    free(former);
    free(path);
    return command_report(invocation, reply, &error, print);
}

const struct command INIT_COMMAND = {
    .name = "init",
    .summary = "Write a commented bridge.toml",
    .run = run,
};
