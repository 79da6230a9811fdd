#include "base/libcurl.h"

/* It is linked in, and so costs nothing until it runs. */
const struct libcurl *libcurl(void) {
#define ADDRESS(name) curl_##name,
    static const struct libcurl FUNCTIONS = {LIBCURL_FUNCTIONS(ADDRESS)};
    return &FUNCTIONS;
}
