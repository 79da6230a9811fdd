#include "bridge/setup/casting.h"

#include <string.h>

#include "adapters/pictures/role.h"
#include "base/encoding.h"
#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "bridge/config/edit.h"
#include "bridge/config/spelling.h"
#include "bridge/setup/uploads.h"

struct casting {
    json *settings;
    const json *table, *entries;
    json *files; /* paths by key */
};

char *casting_key(const char *picture_path) {
    char *identity = path_identity(picture_path);
    char *key = sha256_base64(identity);
    free(identity);
    return key;
}

static void casting_add_file(struct casting *casting, const char *path) {
    char *key = casting_key(path);
    json_set_text(casting->files, key, path);
    free(key);
}

static void casting_add_member(struct casting *casting, const char *folder, const char *name) {
    char *path = path_join(folder, name);
    if (picture_kind(name) != PICTURE_NONE && text_is_utf8(name, strlen(name)) &&
        file_inspect(path).kind == FILE_REGULAR)
        casting_add_file(casting, path);
    free(path);
}

static void casting_gather(struct casting *casting, const char *path) {
    char *folder = uploads_folder(path);
    json *uploads = folder_list(folder, NULL);
    JSON_EACH (name, uploads)
        casting_add_member(casting, folder, name->valuestring);
    json_free(uploads);
    free(folder);
    JSON_EACH (entry, casting->entries)
        JSON_EACH (role, entry)
            casting_add_file(casting, role->valuestring);
    JSON_EACH (file, json_get(casting->table, "ignored"))
        casting_add_member(casting, json_text(casting->table, "folder"), file->string);
}

static json *changes_create(void) {
    json *changes = cJSON_CreateObject();
    json_set_bool(json_set(changes, "pictures", cJSON_CreateObject()), "enabled", true);
    return changes;
}

/* As the file has them, even while they are switched off. Close it even if this fails. */
static bool casting_open(struct casting *casting, const char *path, struct error *error) {
    json *trial = changes_create();
    casting->settings = settings_preview(path, trial, error);
    json_free(trial);
    casting->table = json_get(casting->settings, "pictures");
    casting->entries = json_get(casting->table, "entries");
    casting->files = cJSON_CreateObject();
    casting_gather(casting, path);
    return casting->settings != NULL;
}

static void casting_close(struct casting *casting) {
    json_free(casting->settings);
    json_free(casting->files);
}

static void list_add(json *list, const json *file, const char *mood, const char *role) {
    json *item = json_append(list, cJSON_CreateObject());
    json_set_text(item, "key", file->string);
    json_set_text(item, "name", path_name(file->valuestring));
    json_set_text(item, "mood", mood);
    json_set_text(item, "role", role);
}

static void list_add_roles(json *list, const json *file, const json *entries) {
    int before = cJSON_GetArraySize(list);
    JSON_EACH (entry, entries)
        JSON_EACH (role, entry)
            if (path_is_same(role->valuestring, file->valuestring))
                list_add(list, file, entry->string, role->string);
    if (cJSON_GetArraySize(list) == before)
        list_add(list, file, NULL, NULL);
}

json *casting_list(const char *path, struct error *error) {
    struct casting casting;
    json *list = casting_open(&casting, path, error) ? cJSON_CreateArray() : NULL;
    JSON_EACH (file, list ? casting.files : NULL)
        list_add_roles(list, file, casting.entries);
    casting_close(&casting);
    return list;
}

static const char *casting_file(const struct casting *casting, const char *key,
                                struct error *error) {
    const char *file = json_text(casting->files, key);
    if (!file)
        error_set(error, "not_found",
                  "there is no picture with that key any more; ask for `pictures` again");
    return file;
}

char *casting_find(const char *path, const char *key, struct error *error) {
    struct casting casting;
    char *file =
        casting_open(&casting, path, error) ? text_copy(casting_file(&casting, key, error)) : NULL;
    casting_close(&casting);
    return file;
}

static bool entries_assign(json *entries, const struct casting *casting, const json *assignment,
                           struct error *error) {
    const char *mood = json_text(assignment, "mood"), *role = json_text(assignment, "role");
    const char *key = json_text(assignment, "key");
    if (!mood || !role)
        return error_set(error, "bad_field", "each assignment needs a \"mood\" and a \"role\"");
    const char *file = key ? casting_file(casting, key, error) : NULL;
    json *entry = (json *)entries_find(entries, mood);
    if (file)
        entries_set(entries, mood, role, file);
    else if (entry)
        cJSON_DeleteItemFromObjectCaseSensitive(entry, role);
    return file || !key;
}

static bool entries_lose_a_role(const json *before, const json *after) {
    JSON_EACH (entry, before)
        JSON_EACH (role, entry)
            if (!json_get(entries_find(after, entry->string), role->string))
                return true;
    return false;
}

/* `named` is what the file says of it, and `given` what needs no saying. */
static json *entry_changes(const char *path, const json *wanted, const json *named,
                           const json *given) {
    if (!json_first(wanted))
        return cJSON_CreateNull();
    json *changes = cJSON_CreateObject();
    JSON_EACH (role, named)
        if (!json_get(wanted, role->string))
            json_set_text(changes, role->string, NULL);
    JSON_EACH (role, wanted) {
        char *spelled = settings_spell_path(path, role->valuestring);
        if (!json_equal(role, json_get(given, role->string)))
            json_set_text(changes, role->string, spelled);
        free(spelled);
    }
    return changes;
}

/* A named picture outranks the folder's guess, but cannot take one away. To empty a role, the
 * folder gives way to a list of all its pictures. */
static json *casting_changes(const struct casting *casting, const char *path, const json *wanted) {
    json *changes = changes_create();
    json *table = (json *)json_get(changes, "pictures");
    const json *named = json_get(casting->table, "moods");
    bool drops_folder = entries_lose_a_role(casting->entries, wanted);
    if (drops_folder)
        json_set_text(table, "folder", NULL);
    json *moods = json_set(table, "moods", cJSON_CreateObject());
    JSON_EACH (entry, wanted) {
        const json *written = entries_find(named, entry->string);
        const json *given = drops_folder ? written : entries_find(casting->entries, entry->string);
        json_set(moods, written ? written->string : entry->string,
                 entry_changes(path, entry, written, given));
    }
    return changes;
}

json *casting_plan(const char *path, const json *assignments, struct error *error) {
    struct casting casting;
    bool is_valid = casting_open(&casting, path, error);
    json *wanted = casting.entries ? json_copy(casting.entries) : cJSON_CreateObject();
    JSON_EACH (assignment, assignments)
        is_valid = is_valid && entries_assign(wanted, &casting, assignment, error);
    json *changes = is_valid ? casting_changes(&casting, path, wanted) : NULL;
    json_free(wanted);
    casting_close(&casting);
    return changes;
}
