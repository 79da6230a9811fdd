/* A catalog of downloads, which must not name a file outside the library. */
#include "base/http_client.h"
#include "bridge/library/catalog.h"
#include "tests/fuzz/support/fuzz.h"

void fuzz(char *input, size_t size) {
    struct error error = {0};
    json *catalog = catalog_load(scratch_write("catalog.json", input, size), NULL, &error);
    if (!catalog)
        require_error(&error);
    require_sendable(catalog);
    JSON_EACH (entry, catalog) {
        const char *file = json_text(entry, "file");
        REQUIRE(*file && *file != '.' && !strpbrk(file, "/\\:"));
        REQUIRE(http_url_is_valid(json_text(entry, "url")));
        REQUIRE(json_number(entry, "bytes", -1) > 0 && json_number(entry, "bytes", 0) < 0x1p53);
        REQUIRE(catalog_find(catalog, json_text(entry, "id"), NULL));
    }
    json_free(catalog);
}
