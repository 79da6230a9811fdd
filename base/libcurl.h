/* libcurl's functions, as `libcurl()->easy_init()`. It and the libraries behind it would be a third
 * of the bridge's memory, and most streams never fetch anything, so it is loaded on first use. */
#pragma once

#define CURL_DISABLE_TYPECHECK /* or some of the names are macros */
#include <curl/curl.h>

/* clang-format off */
#define LIBCURL_FUNCTIONS(X) \
    X(easy_cleanup) X(easy_getinfo) X(easy_init) X(easy_setopt) X(easy_strerror) X(free) \
    X(global_init) X(multi_add_handle) X(multi_cleanup) X(multi_info_read) X(multi_init) \
    X(multi_perform) X(multi_poll) X(multi_remove_handle) X(multi_wakeup) X(slist_append) \
    X(slist_free_all) X(url) X(url_cleanup) X(url_get) X(url_set) X(version_info)
/* clang-format on */

struct libcurl {
/* NOLINTNEXTLINE(bugprone-macro-parentheses): it declares the name */
#define MEMBER(name) __typeof__(curl_##name) *name;
    LIBCURL_FUNCTIONS(MEMBER)
#undef MEMBER
};

/* NULL if it is not installed. */
const struct libcurl *libcurl(void);
