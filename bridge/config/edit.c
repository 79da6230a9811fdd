#include "bridge/config/edit.h"

#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/text.h"
#include "bridge/config/document.h"
#include "bridge/config/outline.h"
#include "bridge/config/settings.h"
#include "bridge/config/source.h"
#include "bridge/config/toml.h"

/* Each costs a reading of the whole file. */
enum { MOST_KEYS = 1000 };

/* One key's change to one text. */
struct edit {
    char *text;
    const char *line_end;
    struct outline outline; /* of the text before the change */
    json *path;
    int depth; /* of the path */
    const json *value;
};

static bool text_is_toml(const char *text) {
    struct toml_failure failure;
    json *parsed = toml_parse(text, strlen(text), NULL, &failure);
    bool is_toml = parsed != NULL;
    json_free(parsed);
    return is_toml;
}

static void edit_splice(struct edit *edit, size_t start, size_t end, const char *insert) {
    char *text = text_format("%.*s%s%s", (int)start, edit->text, insert, edit->text + end);
    free(edit->text);
    edit->text = text;
}

static int shared_depth(const json *path, const json *other) {
    int depth = 0;
    const json *b = json_first(other);
    for (const json *a = json_first(path); a && b && json_equal(a, b); a = a->next, b = b->next)
        depth++;
    return depth;
}

/* `old`, which it takes, with `value` at `key` and the keys after it. NULL once removed. */
static json *value_patch(json *old, const json *key, const json *value) {
    if (!key) {
        json_free(old);
        return cJSON_IsNull(value) ? NULL : json_copy(value);
    }
    if (!cJSON_IsObject(old)) {
        if (cJSON_IsNull(value))
            return old;
        json_free(old);
        old = cJSON_CreateObject();
    }
    const json *member = json_get(old, key->valuestring);
    json *patched = value_patch(member ? json_copy(member) : NULL, key->next, value);
    if (patched)
        json_set(old, key->valuestring, patched);
    else
        cJSON_DeleteItemFromObjectCaseSensitive(old, key->valuestring);
    return old;
}

/* A comment after it stays, on a line of its own. */
static void edit_remove(struct edit *edit, const struct statement *statement) {
    size_t after = statement->value_end + strspn(edit->text + statement->value_end, " \t");
    bool has_comment = edit->text[after] == '#';
    edit_splice(edit, statement->start, has_comment ? after : statement->end, "");
}

static void edit_assignment(struct edit *edit, const struct statement *statement) {
    const json *inner = cJSON_GetArrayItem(edit->path, cJSON_GetArraySize(statement->path));
    json *old = statement_value(statement, edit->text);
    json *value = value_patch(json_copy(old), inner, edit->value);
    struct buffer written = {0};
    if (!value) {
        edit_remove(edit, statement);
    } else if (!json_equal(value, old)) {
        toml_write_value(&written, value);
        edit_splice(edit, statement->value_start, statement->value_end, written.data);
    }
    buffer_free(&written);
    json_free(old);
    json_free(value);
}

/* Adds the key's line at `at`, under a heading that gives `table_depth` of its keys. */
static void edit_insert(struct edit *edit, size_t at, int table_depth) {
    struct buffer line = {0};
    if (at > 0 && edit->text[at - 1] != '\n')
        buffer_append_text(&line, edit->line_end);
    toml_write_keys(&line, cJSON_GetArrayItem(edit->path, table_depth), edit->depth - table_depth);
    buffer_append_text(&line, " = ");
    toml_write_value(&line, edit->value);
    buffer_append_text(&line, edit->line_end);
    edit_splice(edit, at, at, line.data);
    buffer_free(&line);
}

/* Whether a heading at `at` would take no key away from the table above. */
static bool edit_is_between_tables(const struct edit *edit, size_t at) {
    for (size_t i = 0; i < edit->outline.count; i++)
        if (edit->outline.statements[i].end > at)
            return edit->outline.statements[i].is_heading && edit->outline.statements[i].start > at;
    return true;
}

/* A heading that is there as a comment, as in the example, is brought to life, so that the key
 * lands beside its explanation. Returns where the table's first key goes. */
static size_t edit_add_heading(struct edit *edit, const char *heading) {
    char *comment = text_format("\n# %s%s", heading, edit->line_end);
    const char *found = strstr(edit->text, comment);
    size_t at = found ? (size_t)(found - edit->text) + 1 : 0;
    free(comment);
    if (found && edit_is_between_tables(edit, at)) {
        edit_splice(edit, at, at + strlen("# "), "");
        return at + strlen(heading) + strlen(edit->line_end);
    }
    size_t size = strlen(edit->text);
    bool is_open = size > 0 && edit->text[size - 1] != '\n';
    char *lines = text_format("%s%s%s%s", is_open ? edit->line_end : "", size ? edit->line_end : "",
                              heading, edit->line_end);
    edit_splice(edit, size, size, lines);
    free(lines);
    return strlen(edit->text);
}

static void edit_add(struct edit *edit) {
    int parent = edit->depth - 1;
    for (size_t i = edit->outline.count; i-- > 0;) {
        const struct statement *sibling = &edit->outline.statements[i];
        if (sibling->table_depth <= parent && shared_depth(sibling->path, edit->path) >= parent) {
            edit_insert(edit, sibling->end, sibling->table_depth);
            return;
        }
    }
    struct buffer heading = {0};
    buffer_append_text(&heading, "[");
    toml_write_keys(&heading, json_first(edit->path), parent);
    buffer_append_text(&heading, "]");
    edit_insert(edit, parent ? edit_add_heading(edit, heading.data) : 0, parent);
    buffer_free(&heading);
}

/* Backwards, so that a removal moves nothing that is still to be visited. False if the key's
 * line has yet to be added. */
static bool edit_existing(struct edit *edit) {
    for (size_t i = edit->outline.count; i-- > 0;) {
        const struct statement *statement = &edit->outline.statements[i];
        int shared = shared_depth(statement->path, edit->path);
        if (!statement->is_heading && shared == cJSON_GetArraySize(statement->path)) {
            edit_assignment(edit, statement);
            return true;
        }
        if (shared == edit->depth)
            edit_remove(edit, statement);
    }
    return cJSON_IsNull(edit->value);
}

/* A path cannot say which table of a list it means. */
static bool edit_is_inside_list(const struct edit *edit) {
    for (size_t i = 0; i < edit->outline.count; i++) {
        const struct statement *heading = &edit->outline.statements[i];
        if (heading->is_list && heading->table_depth < edit->depth &&
            shared_depth(heading->path, edit->path) == heading->table_depth)
            return true;
    }
    return false;
}

static bool edit_key(struct edit *edit) {
    size_t size = strlen(edit->text);
    edit->outline = outline_read(edit->text);
    bool is_possible = !edit_is_inside_list(edit);
    if (is_possible && !edit_existing(edit)) {
        if (strlen(edit->text) != size) { /* a table of that name has gone */
            outline_free(&edit->outline);
            edit->outline = outline_read(edit->text);
        }
        edit_add(edit);
    }
    outline_free(&edit->outline);
    return is_possible && text_is_toml(edit->text);
}

static bool edit_table(struct edit *edit, const json *changes) {
    JSON_EACH (change, changes) {
        json_append_text(edit->path, change->string);
        edit->depth++;
        edit->value = change;
        if (cJSON_IsObject(change) ? !edit_table(edit, change) : !edit_key(edit))
            return false;
        cJSON_DeleteItemFromArray(edit->path, --edit->depth);
    }
    return true;
}

char *edit_text(const char *text, const json *changes) {
    if (!text_is_toml(text) || !cJSON_IsObject(changes))
        return NULL;
    struct edit edit = {text_copy(text), strstr(text, "\r\n") ? "\r\n" : "\n",
                        .path = cJSON_CreateArray()};
    bool is_done = edit_table(&edit, changes);
    json_free(edit.path);
    if (is_done)
        return edit.text;
    free(edit.text);
    return NULL;
}

static size_t keys_count(const json *changes) {
    size_t count = 0;
    JSON_EACH (change, changes)
        count += cJSON_IsObject(change) ? keys_count(change) : 1;
    return count;
}

static char *read_edited(const char *path, const json *changes, struct error *error) {
    if (keys_count(changes) > MOST_KEYS) {
        error_set(error, "too_large", "at most %d settings can change at once; send them in parts",
                  MOST_KEYS);
        return NULL;
    }
    char *text = file_inspect(path).kind == FILE_MISSING
                     ? text_slice((const char *)EXAMPLE_SETTINGS, EXAMPLE_SETTINGS_SIZE)
                     : source_read(path, error);
    char *edited = text ? edit_text(text, changes) : NULL;
    if (text && !edited) {
        error_set(error, "bad_settings", "%s cannot hold that value, and was left as it is", path);
        /* The file's own fault, if it has one, is the better explanation. */
        json_free(document_load(path, text, error));
    }
    free(text);
    return edited;
}

json *settings_preview(const char *path, const json *changes, struct error *error) {
    char *text = read_edited(path, changes, error);
    json *settings = text ? document_load(path, text, error) : NULL;
    free(text);
    return settings;
}

json *settings_edit(const char *path, const json *changes, struct error *error) {
    char *text = read_edited(path, changes, error);
    json *settings = text ? document_load(path, text, error) : NULL;
    if (settings && !source_write(path, text, error)) {
        json_free(settings);
        settings = NULL;
    }
    free(text);
    return settings;
}
