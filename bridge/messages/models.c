#include "bridge/messages/models.h"

#include <stdlib.h>

#include "adapters/stage/model_settings.h"
#include "adapters/vrm/inspect.h"
#include "base/encoding.h"
#include "base/path.h"
#include "base/thread.h"
#include "bridge/config/spelling.h"
#include "bridge/library/catalog.h"
#include "bridge/library/intake.h"
#include "bridge/library/library.h"

static const struct field NAME_FIELD[] = {{"name", FIELD_NAME, .is_required = true}, {0}};

/* The stage lists its motions when the settings are applied. */
void models_note_change(void *bridge, const char *name) {
    if (library_kind(name) == LIBRARY_MOTION)
        bridge_request_reload(bridge);
}

typedef bool library_work(struct call *call, const struct library *library, const char *name,
                          struct error *error);

static bool with_library(struct call *call, library_work *work, struct error *error) {
    struct bridge *bridge = call->bridge;
    struct library library;
    mutex_lock(bridge->reload_mutex);
    bool is_open = library_open(&library, bridge->settings_path, bridge->settings, error);
    mutex_unlock(bridge->reload_mutex);
    bool is_done = is_open && work(call, &library, json_text(call->fields, "name"), error);
    library_close(&library);
    return is_done;
}

/* A broken catalog does not hide the user's own files. */
static bool describe(struct call *call, const struct library *library, const char *name,
                     struct error *error) {
    (void)name;
    json *catalog = catalog_load(library->catalog, NULL, error);
    library_describe(library, catalog, call->reply);
    json *warnings = json_set(call->reply, "warnings", cJSON_CreateArray());
    if (!catalog)
        json_append_text(warnings, error->message);
    if (model_obstacle())
        json_append_text(warnings, model_obstacle());
    json_free(catalog);
    return true;
}

static bool handle_models(struct call *call, struct error *error) {
    return with_library(call, describe, error);
}

const struct message_type MODELS_MESSAGE = {
    .name = "models", .needs_token = true, .handle = handle_models};

static bool read_thumbnail(struct call *call, const struct library *library, const char *name,
                           struct error *error) {
    char *path = library_find(library, name, error);
    struct buffer bytes = {0};
    const char *type = path ? vrm_thumbnail(path, name, &bytes, error) : NULL;
    if (type) {
        char *data = base64_encode(bytes.data, bytes.size);
        json_set_text(call->reply, "media_type", type);
        json_set_text(call->reply, "data", data);
        free(data);
    }
    buffer_free(&bytes);
    free(path);
    return type != NULL;
}

static bool handle_thumbnail(struct call *call, struct error *error) {
    return with_library(call, read_thumbnail, error);
}

const struct message_type MODEL_THUMBNAIL_MESSAGE = {
    "model_thumbnail", NAME_FIELD, .needs_token = true, .handle = handle_thumbnail};

/* One that cannot talk may still be wanted, but one that cannot be posed would not load. */
static bool model_check(const char *path, struct error *error) {
    if (model_obstacle())
        return error_set(error, "bad_model", "%s", model_obstacle());
    json *facts = vrm_inspect(path, path_name(path), error);
    const json *missing = json_first(json_get(json_get(facts, "rig"), "missing"));
    if (missing)
        error_set(error, "bad_model", "\"%s\" lacks the bone %s; export it again as a humanoid",
                  path_name(path), missing->valuestring);
    bool can_stand = facts && !missing;
    json_free(facts);
    return can_stand;
}

static json *changes_for_model(const char *settings_path, const char *path) {
    char *spelled = settings_spell_path(settings_path, path);
    json *changes = cJSON_CreateObject();
    json *stage = json_set(changes, "stage", cJSON_CreateObject());
    json_set_bool(stage, "enabled", true);
    json_set_text(stage, "avatar", "model");
    json_set_text(stage, "model", spelled);
    free(spelled);
    return changes;
}

static json *plan_use(const char *settings_path, const json *fields, struct error *error) {
    struct library library;
    char *path = library_open(&library, settings_path, NULL, error)
                     ? library_find(&library, json_text(fields, "name"), error)
                     : NULL;
    json *changes =
        path && model_check(path, error) ? changes_for_model(settings_path, path) : NULL;
    free(path);
    library_close(&library);
    return changes;
}

static bool handle_use(struct call *call, struct error *error) {
    return bridge_change_settings(call->bridge, plan_use, call->fields, error);
}

const struct message_type USE_MODEL_MESSAGE = {"use_model", NAME_FIELD, .needs_token = true,
                                               .handle = handle_use};

static bool add(struct call *call, const struct library *library, const char *name,
                struct error *error) {
    if (!call->caller->upload)
        return error_set(error, "bad_request",
                         "send the file as the body of POST /api/add_model?name=NAME");
    char *path = intake_store(library->folder, name, call->caller->upload, error);
    if (!path)
        return false;
    json_set_text(call->reply, "name", path_name(path));
    models_note_change(call->bridge, name);
    free(path);
    return true;
}

static bool handle_add(struct call *call, struct error *error) {
    return with_library(call, add, error);
}

const struct message_type ADD_MODEL_MESSAGE = {"add_model", NAME_FIELD, .needs_token = true,
                                               .handle = handle_add};

/* Under the lock throughout, so that it cannot be put on stage meanwhile. */
static bool handle_delete(struct call *call, struct error *error) {
    struct bridge *bridge = call->bridge;
    const char *name = json_text(call->fields, "name");
    struct library library;
    mutex_lock(bridge->reload_mutex);
    bool is_deleted = library_open(&library, bridge->settings_path, bridge->settings, error) &&
                      library_delete(&library, name, error);
    mutex_unlock(bridge->reload_mutex);
    library_close(&library);
    if (is_deleted)
        models_note_change(bridge, name);
    return is_deleted;
}

const struct message_type DELETE_MODEL_MESSAGE = {"delete_model", NAME_FIELD, .needs_token = true,
                                                  .handle = handle_delete};

static bool fetch(struct call *call, const struct library *library, const char *name,
                  struct error *error) {
    json *catalog = catalog_load(library->catalog, NULL, error);
    const json *entry = catalog ? catalog_find(catalog, name, error) : NULL;
    if (entry)
        downloads_start(call->bridge->downloads, entry, library->folder);
    json_free(catalog);
    return entry != NULL;
}

static bool handle_fetch(struct call *call, struct error *error) {
    return with_library(call, fetch, error);
}

const struct message_type FETCH_MODEL_MESSAGE = {"fetch_model", NAME_FIELD, .needs_token = true,
                                                 .handle = handle_fetch};

static bool handle_cancel(struct call *call, struct error *error) {
    (void)error;
    downloads_cancel(call->bridge->downloads, json_text(call->fields, "name"));
    return true;
}

const struct message_type CANCEL_FETCH_MESSAGE = {"cancel_fetch", NAME_FIELD, .needs_token = true,
                                                  .handle = handle_cancel};

static bool handle_downloads(struct call *call, struct error *error) {
    (void)error;
    json_set(call->reply, "downloads", downloads_report(call->bridge->downloads));
    return true;
}

const struct message_type DOWNLOADS_MESSAGE = {
    .name = "downloads", .needs_token = true, .handle = handle_downloads};
