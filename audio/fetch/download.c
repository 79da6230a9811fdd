#include "audio/fetch/download.h"

#include <stdlib.h>
#include <string.h>

#include "audio/sound.h"
#include "base/text.h"

static bool pour(void *source, const void *bytes, size_t size, struct error *error) {
    return source_pour(source, bytes, size, error);
}

static void cancel(void *client) {
    http_client_cancel(client);
}

bool download(struct http_request request, struct source *source, const char *code,
              const char *remedy, struct error *error) {
    request.take = pour;
    request.context = source;
    struct http_client *client = http_client_create();
    source_watch_close(source, cancel, client);
    bool is_whole = http_client_run(client, &request, error);
    source_watch_close(source, NULL, NULL);
    http_client_destroy(client);
    if (!is_whole && text_equal(error->code, "no_libcurl"))
        error_set(error, code, "\"%.200s\" %s", source_name(source), error->message);
    else if (!is_whole && !text_equal(error->code, "queue_full"))
        error_set(error, code, "\"%.200s\" %s; %s", source_name(source), error->message, remedy);
    return is_whole;
}

static bool url_fetch(const json *url, struct source *source, struct error *error) {
    return download((struct http_request){url->valuestring}, source, "fetch_failed",
                    "check the address, and that its server is running", error);
}

char *url_describe(const char *url) {
    const char *host = strstr(url, "//");
    host = host ? host + 2 : url;
    const char *rest = host;
    for (const char *at = host; *at && !strchr("/?#", *at); at++)
        if (*at == '@')
            rest = at + 1;
    return text_format("%.*s%.*s", (int)(host - url), url, (int)strcspn(rest, "?#"), rest);
}

struct sound *sound_from_url(const char *url, const char *format, struct error *error) {
    if (!http_url_is_valid(url)) {
        error_set(error, "bad_field",
                  "\"url\" must be an address that starts with http:// or https://; for a file, "
                  "use \"path\"");
        return NULL;
    }
    char *name = url_describe(url);
    struct sound *sound = sound_create(source_create(name), format, error);
    free(name);
    if (sound)
        sound->errand = (struct errand){url_fetch, cJSON_CreateString(url)};
    return sound;
}
