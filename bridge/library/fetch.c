#include "bridge/library/fetch.h"

#include <stdatomic.h>

#include "base/draft.h"
#include "base/file.h"
#include "base/file_digest.h"
#include "base/http_client.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "base/thread.h"

enum { STALL_SECONDS = 30 };

enum fetch_state { FETCH_RUNNING, FETCH_FETCHED, FETCH_PRESENT, FETCH_FAILED };

struct fetch {
    json *entry;
    char *folder, *path;
    int64_t bytes;
    struct fetch_listener listener;
    struct http_client *client;
    struct thread *thread;
    struct draft *draft; /* its thread's alone */
    _Atomic int64_t received;
    _Atomic enum fetch_state state;
    struct error error; /* may be read once the state is FETCH_FAILED */
};

static void fetch_tell(const struct fetch *fetch) {
    if (fetch->listener.on_news)
        fetch->listener.on_news(fetch->listener.context);
}

static bool fetch_reject(const struct fetch *fetch, const char *how, struct error *error) {
    return error_set(error, "mismatch",
                     "what the server sent for %s %s, so it was deleted; try again later, or from "
                     "another network",
                     path_name(fetch->path), how);
}

static bool fetch_take(void *context, const void *bytes, size_t size, struct error *error) {
    struct fetch *fetch = context;
    int64_t before = fetch->received, after = before + (int64_t)size;
    if (after > fetch->bytes)
        return fetch_reject(fetch, "is larger than the catalog says", error);
    fetch->received = after;
    if (after * 100 / fetch->bytes != before * 100 / fetch->bytes)
        fetch_tell(fetch);
    return draft_append(fetch->draft, bytes, size, error);
}

static bool fetch_transfer(struct fetch *fetch, struct error *error) {
    struct http_request request = {json_text(fetch->entry, "url"), .take = fetch_take,
                                   .context = fetch, .stall_seconds = STALL_SECONDS};
    if (http_client_run(fetch->client, &request, error))
        return true;
    if (text_equal(error->code, "cancelled"))
        return error_set(error, "cancelled", "the download was stopped, and nothing was kept");
    if (text_equal(error->code, "no_libcurl"))
        return error_set(error, "fetch_failed", "the server of %s %.200s", path_name(fetch->path),
                         error->message);
    if (text_equal(error->code, "unreachable") || text_equal(error->code, "refused"))
        return error_set(error, "fetch_failed",
                         "the server of %s %.200s; check your connection, and try again",
                         path_name(fetch->path), error->message);
    return false;
}

static bool fetch_matches(const struct fetch *fetch, const char *path) {
    struct file_digest digest = file_sha256(path);
    return text_equal(digest.digits, json_text(fetch->entry, "sha256"));
}

static bool fetch_download(struct fetch *fetch, struct error *error) {
    fetch->draft = draft_open(fetch->folder, error);
    bool is_added = fetch->draft && fetch_transfer(fetch, error) &&
                    draft_finish(fetch->draft, error) &&
                    (fetch_matches(fetch, draft_path(fetch->draft)) ||
                     fetch_reject(fetch, "does not have the catalog's SHA-256", error)) &&
                    draft_publish(fetch->draft, fetch->path, error);
    draft_destroy(fetch->draft);
    if (is_added && fetch->listener.on_added)
        fetch->listener.on_added(fetch->listener.context, path_name(fetch->path));
    return is_added;
}

static enum fetch_state fetch_attempt(struct fetch *fetch, struct error *error) {
    if (file_inspect(fetch->path).kind == FILE_MISSING)
        return fetch_download(fetch, error) ? FETCH_FETCHED : FETCH_FAILED;
    if (fetch_matches(fetch, fetch->path))
        return FETCH_PRESENT;
    error_set(error, "already_exists",
              "\"%s\" is there already, with other contents, and was left alone; rename it first",
              fetch->path);
    return FETCH_FAILED;
}

static void fetch_run(void *argument) {
    struct fetch *fetch = argument;
    fetch->state = fetch_attempt(fetch, &fetch->error);
    fetch_tell(fetch);
}

struct fetch *fetch_start(const json *entry, const char *folder, struct fetch_listener listener) {
    struct fetch *fetch = NEW(struct fetch);
    fetch->entry = json_copy(entry);
    fetch->folder = text_copy(folder);
    fetch->path = path_join(folder, json_text(entry, "file"));
    fetch->bytes = (int64_t)json_number(entry, "bytes", 1);
    fetch->listener = listener;
    fetch->client = http_client_create();
    fetch->thread = thread_start("fetch", fetch_run, fetch);
    return fetch;
}

void fetch_cancel(struct fetch *fetch) {
    http_client_cancel(fetch->client);
}

void fetch_destroy(struct fetch *fetch) {
    fetch_cancel(fetch);
    thread_join(fetch->thread);
    http_client_destroy(fetch->client);
    json_free(fetch->entry);
    free(fetch->folder);
    free(fetch->path);
    free(fetch);
}

const char *fetch_id(const struct fetch *fetch) {
    return json_text(fetch->entry, "id");
}

bool fetch_has_ended(const struct fetch *fetch) {
    return fetch->state != FETCH_RUNNING;
}

json *fetch_report(const struct fetch *fetch) {
    static const char *const STATES[] = {"running", "fetched", "present", "failed"};
    enum fetch_state state = fetch->state;
    json *report = cJSON_CreateObject();
    json_set_text(report, "id", fetch_id(fetch));
    json_set_text(report, "path", fetch->path);
    json_set_text(report, "state", STATES[state]);
    json_set_number(report, "bytes", (double)fetch->bytes);
    json_set_number(report, "received", (double)fetch->received);
    if (state == FETCH_FAILED)
        json_set(report, "error", json_from_error(&fetch->error));
    return report;
}
