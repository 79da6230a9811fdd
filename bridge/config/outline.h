/* Where each heading and assignment lies in a TOML text, and how to write new ones. */
#pragma once

#include "base/buffer.h"
#include "base/json.h"

struct statement {
    json *path; /* its keys from the root, as an array */
    bool is_heading;
    bool is_list;      /* a [[heading]] */
    int table_depth;   /* how many of those keys its heading gives */
    size_t start, end; /* whole lines, with the last one's line end */
    size_t value_start;
    size_t value_end; /* or the heading's; only spaces and a comment follow */
};

struct outline {
    struct statement *statements;
    size_t count;
};

/* `text` is valid TOML. */
struct outline outline_read(const char *text);
void outline_free(struct outline *outline);
/* An assignment's, for the caller to free. */
json *statement_value(const struct statement *statement, const char *text);

/* `count` keys from `first` on, with dots between them. */
void toml_write_keys(struct buffer *text, const json *first, int count);
/* On one line. */
void toml_write_value(struct buffer *text, const json *value);
