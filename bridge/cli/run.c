#include "bridge/cli/run.h"

#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/system.h"
#include "base/thread.h"
#include "bridge/bridge.h"
#include "bridge/config/document.h"
#include "bridge/config/source.h"

/* After the time that bridge_stop gives the apps, and with the log's turn still within a second. */
#define LAST_MOMENT MILLISECONDS(850)

/* A file shared with another system may have one, so it is no error. */
static void log_unused_socket(const char *path) {
    char *text = source_read(path, NULL);
    json *control = document_salvage_control(path, text ? text : "");
    if (json_get(control, "socket"))
        log_info("socket, under [control], does nothing on Windows; commands use the port");
    json_free(control);
    free(text);
}

static void log_whereabouts(const struct overrides *overrides) {
    char *path = settings_locate(overrides);
    if (file_inspect(path).kind == FILE_MISSING)
        log_info("no settings file, so the defaults apply; `avatar-bridge init` writes one");
    else
        log_info("settings: %s", path);
    if (!net_has_local_sockets())
        log_unused_socket(path);
    free(path);

    json *control = settings_load_control(overrides, NULL);
    const char *socket = json_text(control, "socket");
    log_info("listening on %s:%d%s%s", reply_text(control, "host"),
             (int)json_number(control, "port", 0), socket ? " and " : "", socket ? socket : "");
    json_free(control);
}

struct shift {
    struct bridge *bridge;
    struct thread *reload; /* NULL unless one is under way */
};

static void reload(void *bridge) {
    bridge_request_reload(bridge);
}

/* A reload may wait for a hung app, so it has a thread, and a signal is still heard. */
static void serve_until_told_to_quit(struct shift *shift, struct waker *waker) {
    while (!system_should_quit()) {
        if (!shift->reload && system_take_hangup())
            shift->reload = thread_start("reload", reload, shift->bridge);
        if (!shift->reload)
            net_wait(NULL, 0, waker, NEVER);
        else if (thread_join_until(shift->reload, clock_now() + MILLISECONDS(20)))
            shift->reload = NULL;
    }
}

static void stop(void *argument) {
    struct shift *shift = argument;
    bridge_leave_air(shift->bridge);
    if (shift->reload)
        thread_join(shift->reload);
    bridge_stop(shift->bridge);
}

/* Whatever is stuck, such as a disk. Files are saved all or nothing, and the apps are told first.
 */
static void stop_in_time(struct shift *shift) {
    nanos deadline = clock_now() + LAST_MOMENT;
    if (thread_join_until(thread_start("stop", stop, shift), deadline))
        return;
    log_warning("something did not stop in time, and is left behind");
    log_flush();
    _Exit(STATUS_DONE);
}

enum exit_status run_bridge(const struct invocation *invocation, run_opening *opening) {
    struct waker *waker = waker_create();
    system_catch_signals(waker);
    log_start_queue();
    struct error error;
    struct bridge *bridge = bridge_start(&invocation->overrides, &error);
    if (!bridge)
        log_flush();
    enum exit_status status = bridge ? STATUS_DONE : command_fail(invocation, &error);
    if (bridge) {
        log_whereabouts(&invocation->overrides);
        if (opening)
            opening(invocation, waker);
        struct shift shift = {bridge};
        serve_until_told_to_quit(&shift, waker);
        stop_in_time(&shift);
        log_flush();
    }
    system_catch_signals(NULL);
    waker_destroy(waker);
    return status;
}

static enum exit_status run(const struct invocation *invocation) {
    return run_bridge(invocation, NULL);
}

const struct command RUN_COMMAND = {
    .name = "run",
    .summary = "Run the bridge until Ctrl+C",
    .run = run,
};
