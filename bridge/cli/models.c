/* models list and models fetch, which need no running bridge */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "base/console.h"
#include "base/file.h"
#include "base/net.h"
#include "base/path.h"
#include "base/system.h"
#include "base/text.h"
#include "bridge/cli/client.h"
#include "bridge/cli/command.h"
#include "bridge/library/catalog.h"
#include "bridge/library/fetch.h"
#include "bridge/library/library.h"

enum { BAR_WIDTH = 30 };

static const struct flag FLAGS[] = {
    {"catalog", "FILE", "Another catalog, in place of the built-in one"},
    {"mirror", "URL", "Another server that has the catalog's files"},
    {0},
};

/* Makes the reply, or fails with NULL. */
typedef json *library_job(const struct invocation *invocation, const struct library *library,
                          const json *catalog, struct error *error);

static bool invocation_open_library(const struct invocation *invocation, struct library *library,
                                    struct error *error) {
    char *path = settings_locate(&invocation->overrides);
    bool is_open = invocation->overrides.config && file_inspect(path).kind == FILE_MISSING
                       ? error_set(error, "bad_settings", "there is no settings file %s", path)
                       : library_open(library, path, NULL, error);
    free(path);
    return is_open;
}

static enum exit_status run_job(const struct invocation *invocation, library_job *job,
                                reply_printer *print) {
    struct error error;
    struct library library = {0};
    if (!invocation_open_library(invocation, &library, &error))
        return command_fail(invocation, &error);
    const char *named = json_text(invocation->flags, "catalog");
    json *catalog = catalog_load(named ? named : library.catalog,
                                 json_text(invocation->flags, "mirror"), &error);
    json *reply = catalog ? job(invocation, &library, catalog, &error) : NULL;
    if (reply)
        json_set_bool(reply, "ok", true);
    json_free(catalog);
    library_close(&library);
    return command_report(invocation, reply, &error, print);
}

/* Never so little that it would print as nothing. */
static double size_in_mib(const json *file) {
    return fmax(json_number(file, "bytes", 0) / (1 << 20), 0.1);
}

static void print_model(const json *model) {
    printf("  %s  (%.1f MB)%s\n", reply_text(model, "name"), size_in_mib(model),
           json_bool(model, "on_stage", false) ? "  on stage" : "");
    if (json_get(model, "error"))
        printf("      %s\n", reply_text(json_get(model, "error"), "message"));
}

static void print_list(const json *reply) {
    printf("In %s:\n", reply_text(reply, "folder"));
    JSON_EACH (model, json_get(reply, "models"))
        print_model(model);
    if (!json_first(json_get(reply, "models")))
        puts("  no models yet");
    if (json_first(json_get(reply, "motions")))
        puts("Motions:");
    JSON_EACH (motion, json_get(reply, "motions"))
        printf("  %s\n", reply_text(motion, "clip"));
    console_print(stdout, "To download with `avatar-bridge models fetch ID`:\n");
    JSON_EACH (entry, json_get(reply, "catalog"))
        printf("  %-18s %5.1f MB  %s%s%s\n", reply_text(entry, "id"), size_in_mib(entry),
               reply_text(entry, "terms"), json_bool(entry, "default", false) ? "  (default)" : "",
               json_bool(entry, "present", false) ? "  (in the library)" : "");
}

static json *list(const struct invocation *invocation, const struct library *library,
                  const json *catalog, struct error *error) {
    (void)invocation;
    (void)error;
    json *reply = cJSON_CreateObject();
    library_describe(library, catalog, reply);
    return reply;
}

static enum exit_status run_list(const struct invocation *invocation) {
    return run_job(invocation, list, print_list);
}

const struct command MODELS_LIST_COMMAND = {
    .name = "models list",
    .summary = "List your 3D models and motions, and the free ones to download",
    .flags = FLAGS,
    .run = run_list,
};

/* False while there is nothing to draw. */
static bool bar_draw(const struct fetch *fetch) {
    json *report = fetch_report(fetch);
    double share = json_number(report, "received", 0) / json_number(report, "bytes", 1);
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i < (int)(share * BAR_WIDTH) ? '#' : '-';
    if (share > 0)
        (void)fprintf(stderr, "\r%s [%s] %3d%% of %.1f MB", fetch_id(fetch), bar,
                      (int)(share * 100), size_in_mib(report));
    json_free(report);
    return share > 0;
}

static void wake(void *waker) {
    waker_wake(waker);
}

/* Returns its report. Signals are caught so that Ctrl+C leaves no draft behind. */
static json *fetch_watched(const json *entry, const char *folder, bool has_bar) {
    struct waker *waker = waker_create();
    system_catch_signals(waker);
    struct fetch *fetch = fetch_start(entry, folder, (struct fetch_listener){waker, wake});
    while (!fetch_has_ended(fetch)) {
        if (system_should_quit() || system_take_hangup())
            fetch_cancel(fetch);
        if (has_bar)
            bar_draw(fetch);
        net_wait(NULL, 0, waker, NEVER);
    }
    if (has_bar && bar_draw(fetch))
        (void)fputc('\n', stderr);
    json *report = fetch_report(fetch);
    fetch_destroy(fetch);
    system_catch_signals(NULL);
    waker_destroy(waker);
    return report;
}

/* A running bridge lists its motions when the settings are applied. There need not be one. */
static void motions_announce(const struct overrides *overrides, const json *files) {
    bool is_news = false;
    JSON_EACH (file, files)
        is_news |= text_equal(json_text(file, "state"), "fetched") &&
                   library_kind(path_name(reply_text(file, "path"))) == LIBRARY_MOTION;
    struct error error;
    struct client *client = is_news ? client_connect(overrides, &error) : NULL;
    if (client)
        json_free(
            client_ask(client, command_message("reload"), clock_now() + CLIENT_PATIENCE, &error));
    client_close(client);
}

static bool fetch_entry(const json *entry, const char *folder, bool has_bar, json *files,
                        struct error *error) {
    json *report = json_append(files, fetch_watched(entry, folder, has_bar));
    json_set_text(report, "terms", json_text(entry, "terms"));
    const json *failure = json_get(report, "error");
    return !failure ||
           error_set(error, reply_text(failure, "code"), "%s", reply_text(failure, "message"));
}

static json *fetch_chosen(const struct invocation *invocation, const struct library *library,
                          const json *catalog, struct error *error) {
    const char *id = invocation->argument_count ? invocation->arguments[0] : NULL;
    const json *named = id ? catalog_find(catalog, id, error) : NULL;
    if (id && !named)
        return NULL;
    json *reply = cJSON_CreateObject();
    json *files = json_set(reply, "files", cJSON_CreateArray());
    bool is_done = error_set(error, "not_found", "the catalog has no default; name an ID");
    JSON_EACH (entry, catalog) {
        if (named ? entry != named : !json_bool(entry, "default", false))
            continue;
        is_done = fetch_entry(entry, library->folder, !invocation->wants_json, files, error);
        if (!is_done)
            break;
    }
    motions_announce(&invocation->overrides, files);
    if (is_done)
        return reply;
    json_free(reply);
    return NULL;
}

static void print_fetched(const json *reply) {
    bool has_model = false;
    JSON_EACH (file, json_get(reply, "files")) {
        const char *path = reply_text(file, "path");
        bool is_new = text_equal(json_text(file, "state"), "fetched");
        printf("%s %s\n  Terms: %s\n", is_new ? "Saved" : "You already have", path,
               reply_text(file, "terms"));
        has_model |= library_kind(path_name(path)) == LIBRARY_MODEL;
    }
    if (has_model)
        puts("To put it on stage, press Use in the panel's Models tab.");
}

static enum exit_status run_fetch(const struct invocation *invocation) {
    return run_job(invocation, fetch_chosen, print_fetched);
}

const struct command MODELS_FETCH_COMMAND = {
    .name = "models fetch",
    .arguments = "[ID]",
    .summary = "Download a free 3D model or motion; with no ID, a model and its idle motion",
    .max_arguments = 1,
    .flags = FLAGS,
    .run = run_fetch,
};
