/* pictures, read_picture, add_picture, guess_pictures and assign_pictures */
#include <stdlib.h>
#include <string.h>

#include "adapters/pictures/naming.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/thread.h"
#include "bridge/messages/messages.h"
#include "bridge/setup/casting.h"
#include "bridge/setup/uploads.h"

enum { MAX_NAMES = 512 };

static bool handle_pictures(struct call *call, struct error *error) {
    json *list = casting_list(call->bridge->settings_path, error);
    return list && json_set(call->reply, "pictures", list);
}

const struct message_type PICTURES_MESSAGE = {
    .name = "pictures", .needs_token = true, .handle = handle_pictures};

static bool handle_read(struct call *call, struct error *error) {
    char *path = casting_find(call->bridge->settings_path, json_text(call->fields, "key"), error);
    struct buffer contents = {0};
    bool is_read = path && file_read(path, UPLOAD_MAX, &contents, error);
    if (is_read) {
        char *data = base64_encode(contents.data, contents.size);
        json_set_text(call->reply, "data", data);
        free(data);
    }
    buffer_free(&contents);
    free(path);
    return is_read;
}

const struct message_type READ_PICTURE_MESSAGE = {
    .name = "read_picture",
    .fields = (const struct field[]){{"key", FIELD_NAME, .is_required = true}, {0}},
    .needs_token = true,
    .handle = handle_read,
};

static bool exchange_store(struct call *call, const struct buffer *contents, struct error *error) {
    struct bridge *bridge = call->bridge;
    mutex_lock(bridge->reload_mutex);
    char *path =
        uploads_store(bridge->settings_path, json_text(call->fields, "name"), contents, error);
    mutex_unlock(bridge->reload_mutex);
    if (!path)
        return false;
    char *key = casting_key(path);
    json_set_text(call->reply, "key", key);
    free(key);
    free(path);
    return true;
}

static bool handle_add(struct call *call, struct error *error) {
    struct buffer contents = {0};
    bool is_stored = base64_decode(json_text(call->fields, "data"), &contents)
                         ? exchange_store(call, &contents, error)
                         : error_set(error, "bad_field", "\"data\" must be base64");
    buffer_free(&contents);
    return is_stored;
}

const struct message_type ADD_PICTURE_MESSAGE = {
    .name = "add_picture",
    .fields = (const struct field[]){{"name", FIELD_NAME, .is_required = true},
                                     {"data", FIELD_DATA, .is_required = true},
                                     {0}},
    .needs_token = true,
    .handle = handle_add,
};

static bool names_check(const json *names, struct error *error) {
    if (cJSON_GetArraySize(names) > MAX_NAMES)
        return error_set(error, "too_large", "the limit is %d pictures", MAX_NAMES);
    JSON_EACH (name, names)
        if (!cJSON_IsString(name) || strlen(name->valuestring) > NAME_MAX_SIZE)
            return error_set(error, "bad_field", "\"names\" must list the names of files");
    return true;
}

static bool handle_guess(struct call *call, struct error *error) {
    const json *names = json_get(call->fields, "names");
    if (!names_check(names, error))
        return false;
    json *ignored = json_set(call->reply, "ignored", cJSON_CreateObject());
    json_set(call->reply, "moods", naming_read(names, ignored));
    return true;
}

const struct message_type GUESS_PICTURES_MESSAGE = {
    .name = "guess_pictures",
    .fields = (const struct field[]){{"names", FIELD_LIST, .is_required = true}, {0}},
    .needs_token = true,
    .handle = handle_guess,
};

static bool handle_assign(struct call *call, struct error *error) {
    const json *assignments = json_get(call->fields, "assignments");
    return bridge_change_settings(call->bridge, casting_plan, assignments, error);
}

const struct message_type ASSIGN_PICTURES_MESSAGE = {
    .name = "assign_pictures",
    .fields = (const struct field[]){{"assignments", FIELD_LIST, .is_required = true}, {0}},
    .needs_token = true,
    .handle = handle_assign,
};
