/* toml++, as seen from C. */
#pragma once

#include "base/json.h"

struct toml_failure {
    int line, column; /* from 1; the column counts characters */
    char reason[300];
};

/* The document as an object in source order, or NULL. A date, a time, inf and nan, which no
 * option takes, become null. The line of each key is added to the object `lines`, by dotted name,
 * unless that is NULL. The first table of a list is named "list[1]". */
json *toml_parse(const char *text, size_t size, json *lines, struct toml_failure *failure);

/* A byte for each of its three parts. */
unsigned long toml_version(void);
