#include "bridge/cli/double_click.h"

#include <stdlib.h>

#include "base/console.h"
#include "base/file.h"
#include "base/path.h"
#include "base/system.h"
#include "bridge/cli/client.h"
#include "bridge/cli/panel.h"
#include "bridge/cli/run.h"

/* A double click works in the program's folder, but a shortcut or the Start menu may not. NULL
 * unless that would hide the settings there. */
static char *settings_beside_program(void) {
    char *program = system_program_path();
    if (!program)
        return NULL;
    char *folder = path_parent(program);
    char *path = path_join(folder, SETTINGS_FILE_NAME);
    free(folder);
    free(program);
    if (file_inspect(SETTINGS_FILE_NAME).kind == FILE_MISSING &&
        file_inspect(path).kind != FILE_MISSING)
        return path;
    free(path);
    return NULL;
}

static void welcome(const struct invocation *invocation, struct waker *waker) {
    (void)waker;
    console_set_title("avatar-bridge is running. Close this window to quit.");
    (void)fputs("\navatar-bridge is running.\n\n"
                "  Leave this window open while you stream. You can minimise it.\n"
                "  To see the panel again, double-click avatar-bridge again.\n"
                "  To quit, close this window or press Ctrl+C.\n\n",
                stdout);
    panel_open(invocation);
}

static void explain_failure(enum exit_status status, const struct overrides *overrides) {
    console_set_title("avatar-bridge could not start");
    char *path = settings_locate(overrides);
    printf(
        "\navatar-bridge could not start, for the reason above.\n%s\n  %s\n",
        status == STATUS_USAGE
            ? "Correct this file in Notepad, then start it again:"
            : "If another program has the port, close it, or change port under [control] in this\n"
              "file. If it is not there, start from a copy of bridge.toml.example:",
        path);
    free(path);
}

static void hold_window(void) {
    puts("\nPress a key to close this window.");
    console_await_key();
}

enum exit_status double_click_run(void) {
    char *settings = settings_beside_program();
    struct invocation invocation = {.overrides.config = settings};
    console_set_title("avatar-bridge");
    bool is_running = client_finds_bridge(&invocation.overrides);
    enum exit_status status = is_running ? STATUS_DONE : run_bridge(&invocation, welcome);
    /* Of two started together, one loses the port to the other. */
    if (is_running || (status == STATUS_FAILED && client_finds_bridge(&invocation.overrides))) {
        status = STATUS_DONE;
        puts("avatar-bridge is already running, in another window.");
        if (!panel_open(&invocation))
            hold_window();
    } else if (status != STATUS_DONE) {
        explain_failure(status, &invocation.overrides);
        hold_window();
    }
    free(settings);
    return status;
}
