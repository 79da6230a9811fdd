/* What OBS says, through each of its clients. The first line names the client, the second is the
 * greeting, and the rest is a script, as in peer.h. */
#include "adapters/obs/meter.h"
#include "adapters/obs/protocol.h"
#include "tests/fuzz/support/peer.h"

#define OBS "[obs]\npassword = 'secret'\n"
#define PICTURES "[pictures]\nfolder = '.'\n"
#define LOOK                                                                                       \
    "[[look.rules]]\nwhen = 'dressed'\nset = { 'obs/visible/Live/Rain' = true, "                   \
    "'obs/filter/Rain/Blue' = true, 'obs/text/Sign' = 'Hi', 'layer/hat' = 'happy.png' }\n"

static const struct client {
    const char *name, *adapter, *settings;
} CLIENTS[] = {
    {"scene", "png_obs", OBS PICTURES LOOK "[png_obs]\nscene = 'Avatar'\nhop_px = 10\n"},
    {"source", "png_obs", OBS PICTURES "[png_obs]\nsource = 'Me'\n"},
    {"caption", "caption", OBS "[caption]\nbackend = 'obs'\nsource = 'Sign'\n"},
    {"stage", "stage_obs", OBS "[stage]\n"},
    {"look", "obs_look", OBS LOOK},
};

static json *response_create(const json *request) {
    json *response = peer_recite(json_text(request, "requestType"));
    if (!json_get(response, "requestStatus"))
        json_set_bool(json_set(response, "requestStatus", cJSON_CreateObject()), "result", true);
    return response;
}

static json *answer(const json *message) {
    const json *request = json_get(message, "d");
    double op = json_number(message, "op", 0);
    json *reply = cJSON_CreateObject();
    json_set_number(reply, "op", op + 1); /* as each of the three is answered */
    json *data =
        json_set(reply, "d", op == OBS_REQUEST ? response_create(request) : cJSON_CreateObject());
    if (op == OBS_BATCH) {
        json *results = json_set(data, "results", cJSON_CreateArray());
        JSON_EACH (part, json_get(request, "requests"))
            json_append(results, response_create(part));
    }
    return reply;
}

static void on_level(void *context, double rms, nanos span) {
    (void)context;
    REQUIRE(rms >= 0 && rms <= 1 && span > 0);
}

static void on_link(void *context, const char *link, const char *detail) {
    (void)context;
    REQUIRE(*link && text_is_utf8(detail, strlen(detail)));
}

static struct obs_meter *meter;

static void meter_start(void) {
    json *table = cJSON_Parse("{\"host\":\"127.0.0.1\",\"port\":1,\"password\":\"secret\"}");
    meter = obs_meter_start(table, "Mic", (struct obs_meter_listener){NULL, on_level, on_link});
    json_free(table);
}

static void meter_stop(void) {
    obs_meter_stop(meter);
}

void fuzz(char *input, size_t size) {
    (void)size;
    const char *name = line_take(&input);
    const struct app obs = {.greeting = line_take(&input), answer};
    if (text_equal(name, "meter"))
        peer_serve(&obs, input, meter_start, meter_stop);
    for (const struct client *client = CLIENTS; client < CLIENTS + COUNT_OF(CLIENTS); client++) {
        if (!text_equal(name, client->name))
            continue;
        const struct adapter_type *const *type = ADAPTER_TYPES;
        while (!text_equal((*type)->section->name, client->adapter))
            type++;
        studio_write_pictures((const char *[]){"idle.png", "talking.png", "happy.png", NULL});
        peer_serve_adapter(&obs, input, *type, client->settings);
    }
}
