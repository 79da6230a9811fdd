#include "adapters/caption/caption.h"

#include <string.h>

#include "adapters/caption/backend.h"
#include "adapters/colour.h"
#include "adapters/obs/settings.h"
#include "base/memory.h"
#include "base/text.h"

/* Faster text comes several graphemes at a time. */
#define MOST_FPS 50.0

static const struct backend {
    const char *name;
    void (*run)(struct captioner *captioner);
} BACKENDS[] = {
    {"obs", caption_obs_run}, {"stage", caption_stage_run}, {"silent", caption_silent_run}};
static const char *const BACKEND_NAMES[COUNT_OF(BACKENDS) + 1] = {"obs", "stage", "silent"};

const json *captioner_table(const struct captioner *captioner) {
    return json_get(adapter_settings(captioner->adapter), "caption");
}

struct caption_shape captioner_shape(const struct captioner *captioner) {
    const json *table = captioner_table(captioner);
    return (struct caption_shape){(int)json_number(table, "line_width", 0),
                                  (int)json_number(table, "lines", 0)};
}

const char *captioner_rows(struct captioner *captioner, nanos *next) {
    adapter_take_snapshot(captioner->adapter);
    nanos now = clock_now();
    struct caption_view view = caption_view(
        captioner->caption, &adapter_snapshot(captioner->adapter)->words,
        captioner_shape(captioner), now, adapter_sampling(captioner->adapter, MOST_FPS));
    *next = nanos_max(view.until, now + SECONDS(1 / MOST_FPS));
    return view.rows;
}

void captioner_report(struct captioner *captioner, const char *rows) {
    json *fields = cJSON_CreateObject();
    json *list = json_set(fields, "rows", cJSON_CreateArray());
    while (*rows) {
        size_t size = strcspn(rows, "\n");
        char *row = text_slice(rows, size);
        json_append_text(list, row);
        free(row);
        rows += size + (rows[size] == '\n');
    }
    adapter_report(captioner->adapter, fields);
}

void captioner_decline_requests(struct captioner *captioner) {
    struct error error;
    error_set(&error, "not_connected",
              "there is nothing to put into OBS; set backend = \"obs\" under [caption], or add a "
              "[png_obs] table");
    for (struct request request; adapter_take_request(captioner->adapter, &request);)
        promise_reject(request.promise, &error);
}

static void caption_run(struct adapter *adapter) {
    struct captioner captioner = {adapter, caption_create()};
    captioner_report(&captioner, "");
    for (size_t i = 0; i < COUNT_OF(BACKENDS); i++)
        if (text_equal(BACKENDS[i].name, json_text(captioner_table(&captioner), "backend")))
            BACKENDS[i].run(&captioner);
    caption_destroy(captioner.caption);
}

static bool caption_finish(json *table, struct objection *objection) {
    static const char *const COLOURS[] = {"color", "outline_color", "background"};
    for (size_t i = 0; i < COUNT_OF(COLOURS); i++) {
        text_store(objection->key, sizeof objection->key, COLOURS[i]);
        const char *colour = json_text(table, COLOURS[i]);
        if (colour && !colour_check(colour, &objection->error))
            return false;
    }
    text_store(objection->key, sizeof objection->key, "source");
    return json_text(table, "source")[0] ||
           error_set(&objection->error, "bad_settings", "the source needs a name");
}

static const struct option OPTIONS[] = {
    {"backend", OPTION_CHOICE, "\"obs\"", .choices = BACKEND_NAMES},
    {"source", OPTION_TEXT, "\"Caption\""},
    {"line_width", OPTION_INTEGER, "40", .min = 4, .max = 500, .is_live = true},
    {"lines", OPTION_INTEGER, "4", .min = 1, .max = 50, .is_live = true},
    {"font", OPTION_TEXT, .is_live = true},
    {"font_size", OPTION_INTEGER, .min = 8, .max = 400, .is_live = true},
    {"color", OPTION_TEXT, .is_live = true},
    {"outline_color", OPTION_TEXT, .is_live = true},
    {"background", OPTION_TEXT, .is_live = true},
    ADAPTER_OFFSET_OPTION,
    {0},
};

static const struct section SECTION = {"caption", OPTIONS, .finish = caption_finish};
static const struct section *const SHARED_SECTIONS[] = {&OBS_SECTION, NULL};
/* OBS may be busy loading the avatar's pictures. */
static const struct request_type REQUESTS[] = {{"obs_setup", SECONDS(60)}, {0}};

const struct adapter_type CAPTION_ADAPTER = {&SECTION, SHARED_SECTIONS, REQUESTS, caption_run};
