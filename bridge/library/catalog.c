#include "bridge/library/catalog.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/http_client.h"
#include "base/path.h"
#include "base/text.h"
#include "bridge/library/library.h"
#include "bridge/messages/fields.h"

extern const unsigned char MODEL_CATALOG[];
extern const size_t MODEL_CATALOG_SIZE;

enum { MAX_CATALOG = 1 << 20, COMMIT_DIGITS = 40, SHA256_DIGITS = 64 };

static const struct field ENTRY_FIELDS[] = {
    {"id", FIELD_NAME, .is_required = true},
    {"title", FIELD_NAME},
    {"terms", FIELD_TEXT, .is_required = true},
    {"default", FIELD_BOOL},
    {"repo", FIELD_NAME, .is_required = true},
    {"commit", FIELD_NAME, .is_required = true},
    {"path", FIELD_NAME, .is_required = true},
    {"bytes", FIELD_NUMBER, .is_required = true, .min = 1, .max = LIBRARY_MAX_SIZE},
    {"sha256", FIELD_NAME, .is_required = true},
    {0},
};

static bool digits_check(const json *written, const char *key, size_t count, struct error *error) {
    const char *text = json_text(written, key);
    return (strlen(text) == count && strspn(text, "0123456789abcdef") == count) ||
           error_set(error, "bad_catalog", "\"%s\" must be %zu hexadecimal digits, in lower case",
                     key, count);
}

static bool entry_check(const json *written, struct error *error) {
    if (!cJSON_IsObject(written))
        return error_set(error, "bad_catalog", "each of \"files\" must be an object");
    json *fields = fields_read(ENTRY_FIELDS, written, false, error);
    bool is_valid = fields && digits_check(written, "commit", COMMIT_DIGITS, error) &&
                    digits_check(written, "sha256", SHA256_DIGITS, error) &&
                    library_check_name(path_name(json_text(written, "path")), error);
    json_free(fields);
    return is_valid;
}

/* An escape that is already written stays. */
static void url_append_part(struct buffer *url, const char *part) {
    if (!text_ends_with(url->data, "/"))
        buffer_append_text(url, "/");
    for (const unsigned char *at = (const unsigned char *)part; *at; at++) {
        bool is_plain = *at > ' ' && *at < 0x7F && !strchr("\"#<>?[\\]^`{|}", *at);
        buffer_printf(url, is_plain ? "%c" : "%%%02X", *at);
    }
}

static json *entry_read(const json *written, const char *mirror) {
    const char *id = json_text(written, "id"), *title = json_text(written, "title");
    const char *path = json_text(written, "path");
    struct buffer url = {0};
    buffer_append_text(&url, mirror);
    url_append_part(&url, json_text(written, "repo"));
    url_append_part(&url, json_text(written, "commit"));
    url_append_part(&url, path);
    json *entry = cJSON_CreateObject();
    json_set_text(entry, "id", id);
    json_set_text(entry, "title", title ? title : id);
    json_set_text(entry, "terms", json_text(written, "terms"));
    json_set_bool(entry, "default", json_bool(written, "default", false));
    json_set_text(entry, "file", path_name(path));
    json_set_text(entry, "url", url.data);
    json_set_number(entry, "bytes", json_number(written, "bytes", 0));
    json_set_text(entry, "sha256", json_text(written, "sha256"));
    buffer_free(&url);
    return entry;
}

static bool catalog_check(const json *files, const char *mirror, struct error *error) {
    if (!mirror || !http_url_is_valid(mirror))
        return error_set(error, "bad_catalog", "its mirror must start with http:// or https://");
    if (!cJSON_IsArray(files))
        return error_set(error, "bad_catalog", "it needs a list of \"files\"");
    int number = 1;
    JSON_EACH (written, files) {
        if (!entry_check(written, error))
            return error_set(error, "bad_catalog", "in entry %d, %s", number, error->message);
        number++;
    }
    return true;
}

static json *catalog_parse(const char *text, size_t size, const char *mirror, struct error *error) {
    json *written = json_parse(text, size, error), *catalog = NULL;
    const json *files = json_get(written, "files");
    if (!mirror)
        mirror = json_text(written, "mirror");
    if (written && catalog_check(files, mirror, error)) {
        catalog = cJSON_CreateArray();
        JSON_EACH (file, files)
            json_append(catalog, entry_read(file, mirror));
    } else {
        error_set(error, "bad_catalog", "the catalog cannot be used: %s", error->message);
    }
    json_free(written);
    return catalog;
}

json *catalog_load(const char *path, const char *mirror, struct error *error) {
    if (!path)
        return catalog_parse((const char *)MODEL_CATALOG, MODEL_CATALOG_SIZE, mirror, error);
    struct buffer text = {0};
    json *catalog = file_read(path, MAX_CATALOG, &text, error)
                        ? catalog_parse(text.data, text.size, mirror, error)
                        : NULL;
    buffer_free(&text);
    return catalog;
}

const json *catalog_find(const json *catalog, const char *id, struct error *error) {
    JSON_EACH (entry, catalog)
        if (text_equal(json_text(entry, "id"), id))
            return entry;
    struct buffer ids = {0};
    JSON_EACH (entry, catalog)
        buffer_printf(&ids, "%s%s", ids.size ? ", " : "", json_text(entry, "id"));
    error_set(error, "not_found", "the catalog has no \"%.100s\"; it has %s", id,
              ids.size ? ids.data : "nothing");
    buffer_free(&ids);
    return NULL;
}
