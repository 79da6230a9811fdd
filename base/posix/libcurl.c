#include "base/libcurl.h"

#include <dlfcn.h>
#include <pthread.h>
#include <stdbool.h>

static struct libcurl functions;
static bool is_whole;

static void *function_find(void *library, const char *name) {
    void *function = dlsym(library, name);
    is_whole &= function != NULL;
    return function;
}

static void functions_find(void) {
    static const char *const FILES[] = {"libcurl.so.4", "libcurl-gnutls.so.4", "libcurl.4.dylib",
                                        NULL};
    void *library = NULL;
    for (const char *const *file = FILES; *file && !library; file++)
        library = dlopen(*file, RTLD_LAZY);
    if (!library)
        return;
    is_whole = true;
#define FIND(name) functions.name = function_find(library, "curl_" #name);
    LIBCURL_FUNCTIONS(FIND)
}

const struct libcurl *libcurl(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, functions_find);
    return is_whole ? &functions : NULL;
}
