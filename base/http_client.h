/* One http or https request, whose answer is handed over as it arrives. Redirects stay within
 * those two schemes, and this machine is never reached through a proxy. */
#pragma once

#include <stddef.h>

#include "base/error.h"

struct http_request {
    const char *url;
    const char *json_body; /* NULL for a GET */
    const char *bearer;    /* may be NULL; never follows a redirect to another host */
    /* May wait, which slows the server. False ends the request. */
    bool (*take)(void *context, const void *bytes, size_t size, struct error *error);
    void *context;
    int stall_seconds; /* it fails once nothing has come for this long; 0 for never */
};

/* Whether it is an http or https address. This loads libcurl; without that, any text passes. */
bool http_url_is_valid(const char *url);

struct http_client;

/* The first call loads libcurl and sets it up, which costs megabytes. */
struct http_client *http_client_create(void);
void http_client_destroy(struct http_client *client);
/* From any thread. Never waits. */
void http_client_cancel(struct http_client *client);

/* Once for each client, and with no time limit but on connecting and stalling. Fails as `take`
 * does, or with `unreachable`, `refused`, `cancelled` or `no_libcurl` and words that read on from
 * the server's name; only the last has its remedy. A status other than 2xx, or JSON in place of a
 * file, is a refusal, and the server's text is passed on. */
bool http_client_run(struct http_client *client, const struct http_request *request,
                     struct error *error);
