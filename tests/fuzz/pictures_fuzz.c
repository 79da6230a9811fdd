/* The names of a set of pictures, one on each line. */
#include "adapters/pictures/naming.h"
#include "tests/fuzz/support/fuzz.h"

void fuzz(char *input, size_t size) {
    if (!text_is_utf8(input, size)) /* such files are passed over */
        return;
    json *files = cJSON_CreateArray(), *ignored = cJSON_CreateObject();
    for (const char *line; (line = line_take(&input));)
        json_append_text(files, line);
    json *entries = naming_read(files, ignored);
    require_sendable(entries);
    require_sendable(ignored);
    JSON_EACH (entry, entries)
        JSON_EACH (role, entry)
            REQUIRE(json_has_text(files, role->valuestring));
    json_free(entries);
    json_free(ignored);
    json_free(files);
}
