/* There is no second parser here: a piece ends at the first place where toml++ accepts it. */
#include "bridge/config/outline.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "bridge/config/toml.h"

#define BYTE_ORDER_MARK "\xEF\xBB\xBF"

/* `prefix` and `suffix` make a document of the piece. */
static json *piece_parse(const char *prefix, const char *piece, size_t size, const char *suffix) {
    struct buffer text = {0};
    buffer_append_text(&text, prefix);
    buffer_append(&text, piece, size);
    buffer_append_text(&text, suffix);
    struct toml_failure failure;
    json *parsed = toml_parse(text.data, text.size, NULL, &failure);
    buffer_free(&text);
    return parsed;
}

/* A string in three quotes may end with up to two more. */
static const char *string_skip(const char *at) {
    const char quote[] = {*at, '\0'};
    size_t marks = strspn(at, quote) >= 3 ? 3 : 1;
    for (at += marks; strspn(at, quote) < marks; at++)
        at += *quote == '"' && *at == '\\';
    return at + (marks == 3 ? strspn(at, quote) : 1);
}

/* The size up to the first of `stops` that is outside strings and brackets, or to the end. */
static size_t piece_measure(const char *text, const char *stops) {
    const char *at = text;
    for (int depth = 0; *at && (depth > 0 || !strchr(stops, *at));) {
        depth += (*at == '[' || *at == '{') - (*at == ']' || *at == '}');
        if (*at == '"' || *at == '\'')
            at = string_skip(at);
        else
            at += *at == '#' ? strcspn(at, "\n") : 1;
    }
    return (size_t)(at - text);
}

/* A lone heading or key parses as a chain of tables. True if it ends in a list of them. */
static bool path_extend(json *path, const char *piece, size_t size, const char *suffix) {
    json *parsed = piece_parse("", piece, size, suffix);
    const json *chain = parsed;
    while (cJSON_IsObject(chain) && json_first(chain)) {
        chain = json_first(chain);
        json_append_text(path, chain->string);
    }
    bool is_list = cJSON_IsArray(chain);
    json_free(parsed);
    return is_list;
}

static size_t line_end(const char *text, size_t at) {
    at += strcspn(text + at, "\n");
    return at + (text[at] == '\n');
}

static struct statement statement_read(const char *text, size_t start, const json *table) {
    const char *line = text + start;
    size_t size = piece_measure(line, "#\r\n");
    while (line[size - 1] == ' ' || line[size - 1] == '\t')
        size--;
    struct statement statement = {
        .is_heading = line[strspn(line, " \t")] == '[',
        .start = start,
        .end = line_end(text, start + size),
        .value_end = start + size,
    };
    statement.path = statement.is_heading || !table ? cJSON_CreateArray() : json_copy(table);
    if (statement.is_heading)
        statement.is_list = path_extend(statement.path, line, size, "");
    statement.table_depth = cJSON_GetArraySize(statement.path);
    if (!statement.is_heading) {
        size_t key_size = piece_measure(line, "=");
        path_extend(statement.path, line, key_size, "=0");
        statement.value_start = start + key_size + 1 + strspn(line + key_size + 1, " \t");
    }
    return statement;
}

json *statement_value(const struct statement *statement, const char *text) {
    json *parsed = piece_parse("value=", text + statement->value_start,
                               statement->value_end - statement->value_start, "");
    json *value = cJSON_DetachItemFromArray(parsed, 0);
    json_free(parsed);
    return value;
}

struct outline outline_read(const char *text) {
    struct outline outline = {0};
    const json *table = NULL;
    size_t at = text_starts_with(text, BYTE_ORDER_MARK) ? strlen(BYTE_ORDER_MARK) : 0;
    for (size_t capacity = 0; text[at];) {
        if (strchr("#\r\n", text[at + strspn(text + at, " \t")])) {
            at = line_end(text, at);
            continue;
        }
        struct statement statement = statement_read(text, at, table);
        if (outline.count == capacity) {
            capacity = 2 * capacity + 64;
            outline.statements = memory_resize(outline.statements, capacity, sizeof statement);
        }
        outline.statements[outline.count++] = statement;
        if (statement.is_heading)
            table = statement.path;
        at = statement.end;
    }
    return outline;
}

void outline_free(struct outline *outline) {
    for (size_t i = 0; i < outline->count; i++)
        json_free(outline->statements[i].path);
    free(outline->statements);
}

static void write_string(struct buffer *text, const char *string) {
    buffer_append_text(text, "\"");
    for (const unsigned char *at = (const unsigned char *)string; *at; at++) {
        if (*at < ' ' || *at == 0x7F)
            buffer_printf(text, "\\u%04X", *at);
        else
            buffer_printf(text, "%s%c", *at == '"' || *at == '\\' ? "\\" : "", *at);
    }
    buffer_append_text(text, "\"");
}

static void write_key(struct buffer *text, const char *key) {
    static const char BARE[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_-";
    if (*key && !key[strspn(key, BARE)])
        buffer_append_text(text, key);
    else
        write_string(text, key);
}

void toml_write_keys(struct buffer *text, const json *first, int count) {
    for (int i = 0; i < count && first; i++, first = first->next) {
        buffer_append_text(text, i ? "." : "");
        write_key(text, first->valuestring);
    }
}

static void write_container(struct buffer *text, const json *value) {
    bool is_table = cJSON_IsObject(value);
    buffer_append_text(text, is_table ? "{ " : "[");
    JSON_EACH (item, value) {
        if (is_table) {
            write_key(text, item->string);
            buffer_append_text(text, " = ");
        }
        toml_write_value(text, item);
        buffer_append_text(text, item->next ? ", " : "");
    }
    buffer_append_text(text, is_table ? " }" : "]");
}

void toml_write_value(struct buffer *text, const json *value) {
    if (cJSON_IsString(value)) {
        write_string(text, value->valuestring);
    } else if (cJSON_IsObject(value) || cJSON_IsArray(value)) {
        write_container(text, value);
    } else {
        char *printed = json_print(value);
        buffer_append_text(text, printed);
        free(printed);
    }
}
