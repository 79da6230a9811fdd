#include "base/http_client.h"

#include <limits.h>
#include <pthread.h>
#include <stdatomic.h>
#include <string.h>

#include "base/buffer.h"
#include "base/json.h"
#include "base/libcurl.h"
#include "base/memory.h"
#include "base/net.h"
#include "base/system.h"
#include "base/text.h"

enum { CONNECT_SECONDS = 10, MAX_REDIRECTS = 10, MAX_REFUSAL = 16384 };

struct http_client {
    CURLM *multi;
    CURL *easy;
    struct curl_slist *headers;
    atomic_bool is_cancelled;
    const struct http_request *request;
    struct buffer refusal;
    struct error error; /* from `take` */
    char cause[CURL_ERROR_SIZE];
};

/* For libcurl()->free. NULL if the address has no such part, or is not one. */
static char *url_part(const char *url, CURLUPart which) {
    CURLU *parsed = libcurl()->url();
    char *part = NULL;
    if (libcurl()->url_set(parsed, CURLUPART_URL, url, CURLU_ALLOW_SPACE) == CURLUE_OK)
        libcurl()->url_get(parsed, which, &part, 0);
    libcurl()->url_cleanup(parsed);
    return part;
}

bool http_url_is_valid(const char *url) {
    if (!libcurl())
        return true; /* the request will say what is missing */
    char *scheme = url_part(url, CURLUPART_SCHEME);
    bool is_valid = text_equal(scheme, "http") || text_equal(scheme, "https");
    libcurl()->free(scheme);
    return is_valid;
}

static void library_start(void) {
    libcurl()->global_init(CURL_GLOBAL_DEFAULT);
}

struct http_client *http_client_create(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT; /* libcurl belongs to the process */
    struct http_client *client = NEW(struct http_client);
    if (!libcurl())
        return client;
    pthread_once(&once, library_start);
    client->multi = libcurl()->multi_init();
    client->easy = libcurl()->easy_init();
    if (!client->multi || !client->easy)
        abort(); /* out of memory, as in base/memory.h */
    return client;
}

void http_client_destroy(struct http_client *client) {
    if (client->multi) {
        libcurl()->multi_remove_handle(client->multi, client->easy);
        libcurl()->easy_cleanup(client->easy);
        libcurl()->multi_cleanup(client->multi);
        libcurl()->slist_free_all(client->headers);
    }
    buffer_free(&client->refusal);
    free(client);
}

void http_client_cancel(struct http_client *client) {
    client->is_cancelled = true;
    if (client->multi)
        libcurl()->multi_wakeup(client->multi);
}

static long client_status(const struct http_client *client) {
    long status = 0;
    libcurl()->easy_getinfo(client->easy, CURLINFO_RESPONSE_CODE, &status);
    return status;
}

static bool client_is_refused(const struct http_client *client) {
    char *type = NULL;
    libcurl()->easy_getinfo(client->easy, CURLINFO_CONTENT_TYPE, &type);
    return client_status(client) / 100 != 2 || (type && text_starts_with(type, "application/json"));
}

static size_t client_receive(char *bytes, size_t one, size_t size, void *context) {
    (void)one;
    struct http_client *client = context;
    if (client_is_refused(client)) {
        buffer_append(&client->refusal, bytes, size);
        return client->refusal.size < MAX_REFUSAL ? size : 0;
    }
    return client->request->take(client->request->context, bytes, size, &client->error) ? size : 0;
}

/* Setting this list hides the user's own, so that is carried over. */
static void client_avoid_proxy(struct http_client *client) {
    char *theirs = system_variable("no_proxy");
    if (!theirs)
        theirs = system_variable("NO_PROXY");
    char *host = url_part(client->request->url, CURLUPART_HOST);
    char *hosts = text_format("localhost,127.0.0.1,127.0.0.0/8,::1,%s,%s",
                              host && net_is_loopback_name(host) ? host : "", theirs ? theirs : "");
    libcurl()->easy_setopt(client->easy, CURLOPT_NOPROXY, text_equal(theirs, "*") ? theirs : hosts);
    free(hosts);
    libcurl()->free(host);
    free(theirs);
}

/* Windows would refuse a server whenever a revocation list is out of reach, as it is behind many
 * virus scanners. */
static void client_set_trust(struct http_client *client) {
    libcurl()->easy_setopt(client->easy, CURLOPT_SSL_OPTIONS, (long)CURLSSLOPT_REVOKE_BEST_EFFORT);
    char *authorities = system_variable("SSL_CERT_FILE");
    if (authorities)
        libcurl()->easy_setopt(client->easy, CURLOPT_CAINFO, authorities);
    free(authorities);
}

static void client_set_address(struct http_client *client) {
    CURL *easy = client->easy;
    struct buffer url = {0};
    for (const char *at = client->request->url; *at; at++)
        buffer_append(&url, *at == ' ' ? "%20" : at, *at == ' ' ? 3 : 1);
    libcurl()->easy_setopt(easy, CURLOPT_URL, url.data);
    buffer_free(&url);
#if LIBCURL_VERSION_NUM >= 0x075500
    libcurl()->easy_setopt(easy, CURLOPT_PROTOCOLS_STR, "http,https");
#else
    libcurl()->easy_setopt(easy, CURLOPT_PROTOCOLS, (long)(CURLPROTO_HTTP | CURLPROTO_HTTPS));
#endif
    libcurl()->easy_setopt(easy, CURLOPT_FOLLOWLOCATION, 1L);
    libcurl()->easy_setopt(easy, CURLOPT_MAXREDIRS, (long)MAX_REDIRECTS);
    libcurl()->easy_setopt(easy, CURLOPT_POSTREDIR,
                           (long)(CURL_REDIR_POST_301 | CURL_REDIR_POST_302));
    libcurl()->easy_setopt(easy, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
    libcurl()->easy_setopt(easy, CURLOPT_LOW_SPEED_LIMIT, 1L);
    libcurl()->easy_setopt(easy, CURLOPT_LOW_SPEED_TIME, (long)client->request->stall_seconds);
    client_avoid_proxy(client);
}

static void client_set_content(struct http_client *client) {
    CURL *easy = client->easy;
    if (client->request->json_body) {
        libcurl()->easy_setopt(easy, CURLOPT_POSTFIELDS, client->request->json_body);
        client->headers = libcurl()->slist_append(NULL, "Content-Type: application/json");
        client->headers = libcurl()->slist_append(client->headers, "Expect:");
        libcurl()->easy_setopt(easy, CURLOPT_HTTPHEADER, client->headers);
    }
    if (client->request->bearer) {
        libcurl()->easy_setopt(easy, CURLOPT_HTTPAUTH, CURLAUTH_BEARER);
        libcurl()->easy_setopt(easy, CURLOPT_XOAUTH2_BEARER, client->request->bearer);
    }
    libcurl()->easy_setopt(easy, CURLOPT_USERAGENT, "avatar-bridge/" BRIDGE_VERSION);
    libcurl()->easy_setopt(easy, CURLOPT_NOSIGNAL, 1L);
    libcurl()->easy_setopt(easy, CURLOPT_ERRORBUFFER, client->cause);
    libcurl()->easy_setopt(easy, CURLOPT_WRITEFUNCTION, client_receive);
    libcurl()->easy_setopt(easy, CURLOPT_WRITEDATA, client);
}

static CURLcode client_transfer(struct http_client *client) {
    libcurl()->multi_add_handle(client->multi, client->easy);
    int count = 1;
    while (!client->is_cancelled && libcurl()->multi_perform(client->multi, &count) == CURLM_OK &&
           count)
        libcurl()->multi_poll(client->multi, NULL, 0, INT_MAX, NULL);
    const CURLMsg *message = libcurl()->multi_info_read(client->multi, &count);
    return message ? message->data.result : CURLE_ABORTED_BY_CALLBACK;
}

/* Servers wrap their words in {"error": {"message"}}, {"detail"} and the like. */
static const json *refusal_unwrap(const json *value) {
    static const char *const KEYS[] = {"message", "detail", "error"};
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        if (json_get(value, KEYS[i]))
            return json_get(value, KEYS[i]);
    return value;
}

static bool client_explain_refusal(struct http_client *client, struct error *error) {
    char *body = buffer_take(&client->refusal);
    text_trim(body);
    json *parsed = json_parse(body, strlen(body), NULL);
    const char *words = cJSON_GetStringValue(refusal_unwrap(refusal_unwrap(parsed)));
    error_set(error, "refused", "answered %ld%s%.600s", client_status(client), *body ? ": " : "",
              words ? words : body);
    json_free(parsed);
    free(body);
    return false;
}

bool http_client_run(struct http_client *client, const struct http_request *request,
                     struct error *error) {
    if (!client->multi)
        return error_set(
            error, "no_libcurl",
            "cannot be reached without libcurl 7.68 or later; install it, and restart the bridge");
    client->request = request;
    client_set_address(client);
    client_set_trust(client);
    client_set_content(client);
    CURLcode result = client_transfer(client);
    if (client->is_cancelled)
        return error_set(error, "cancelled", "is no longer needed");
    if (*client->error.code)
        return error_set(error, client->error.code, "%s", client->error.message);
    if (client->refusal.size || (result == CURLE_OK && client_is_refused(client)))
        return client_explain_refusal(client, error);
    const char *what = client_status(client) / 100 == 2 ? "broke off" : "cannot be reached";
    return result == CURLE_OK ||
           error_set(error, "unreachable", "%s (%s)", what,
                     *client->cause ? client->cause : libcurl()->easy_strerror(result));
}
