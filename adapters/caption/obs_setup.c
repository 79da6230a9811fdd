#include "adapters/caption/obs_setup.h"

#include <math.h>
#include <string.h>

#include "adapters/obs/inputs.h"
#include "adapters/obs/placement.h"
#include "adapters/obs/scenes.h"
#include "base/text.h"

/* Shares of the canvas. The avatar has its right 47%. */
#define MOST_WIDTH 0.5
#define MOST_HEIGHT 0.3
#define MOST_ROW_HEIGHT 0.08
#define MARGIN 0.03

/* Pixels, before scaling. FreeType keeps every glyph that it has drawn in one texture, which a
 * larger font would soon fill with Chinese or Japanese. */
enum { EM = 48, ROW_HEIGHT = 64 };
enum { ALIGN_TOP_LEFT = 5, FONT_BOLD = 1 };
#define BLACK 0xFF000000

struct recipe {
    const char *name;
    bool exists;
};

static bool kind_is_gdi(const char *kind) {
    return text_starts_with(kind, "text_gdiplus");
}

/* GDI+, which only Windows has, borrows missing glyphs from other fonts; FreeType does not. Later
 * versions sort later. */
static const char *kind_choose(const json *kinds) {
    const char *best = NULL;
    JSON_EACH (item, kinds) {
        const char *kind = cJSON_GetStringValue(item);
        if (!kind || !(kind_is_gdi(kind) || text_starts_with(kind, "text_ft2_source")))
            continue;
        if (!best ||
            (kind_is_gdi(kind) == kind_is_gdi(best) ? strcmp(kind, best) > 0 : kind_is_gdi(kind)))
            best = kind;
    }
    return best;
}

/* Each has Latin, Chinese and Japanese. Linux substitutes another for a font that it lacks. */
static const char *face_choose(const char *kind, const char *platform) {
    if (kind_is_gdi(kind) || text_equal(platform, "windows"))
        return "Yu Gothic UI";
    if (text_equal(platform, "macos") || text_equal(platform, "osx"))
        return "Arial Unicode MS";
    return "Noto Sans CJK JP";
}

/* White, which is both kinds' default, with a black outline. GDI+ sizes a font by its row. */
static json *style_create(const char *kind, const char *platform) {
    json *style = obs_fields("text", "");
    json *font = json_set(style, "font", obs_fields("face", face_choose(kind, platform)));
    json_set_text(font, "style", "Bold");
    json_set_number(font, "flags", FONT_BOLD);
    json_set_number(font, "size", kind_is_gdi(kind) ? ROW_HEIGHT : EM);
    json_set_bool(style, "outline", true);
    if (kind_is_gdi(kind)) {
        json_set_number(style, "outline_color", BLACK);
        json_set_number(style, "outline_size", 6);
    } else {
        json_set_bool(style, "drop_shadow", true);
    }
    return style;
}

static json *source_create(struct obs *obs, const char *scene, const char *name, const char *kind,
                           struct error *error) {
    json *version = obs_ask(obs, "GetVersion", NULL, error);
    if (!version)
        return NULL;
    json *style = style_create(kind, json_text(version, "platform"));
    json_free(version);
    return obs_input_create(obs, scene, name, kind, style, error);
}

static json *source_add(const void *context, struct obs *obs, const char *scene,
                        struct error *error) {
    const struct recipe *recipe = context;
    if (recipe->exists)
        return obs_add_hidden(obs, scene, recipe->name, error);
    json *list = obs_ask(obs, "GetInputKindList", NULL, error);
    const char *kind = kind_choose(json_get(list, "inputKinds"));
    if (list && !kind)
        error_set(error, "obs_missing",
                  "this OBS has no Text source; install its plugins, or OBS from obsproject.com");
    json *item = kind ? source_create(obs, scene, recipe->name, kind, error) : NULL;
    json_free(list);
    return item;
}

/* The size of the font that the user gave it, as a multiple of ours. Both kinds default to 256. */
static bool source_read_size(struct obs *obs, const char *name, double *size, struct error *error) {
    json *input = obs_input_read(obs, name, error);
    const char *kind = json_text(input, "inputKind");
    const json *font = json_get(json_get(input, "inputSettings"), "font");
    *size = fmax(json_number(font, "size", 256), 1) / (kind && kind_is_gdi(kind) ? ROW_HEIGHT : EM);
    bool is_read = input != NULL;
    json_free(input);
    return is_read;
}

/* Held by its top left corner, so that what has been typed stays put as the text grows. */
static json *transform_create(struct obs_canvas canvas, struct caption_shape shape, double size) {
    double row_share = fmin(MOST_ROW_HEIGHT, MOST_HEIGHT / shape.rows);
    double scale = fmin(canvas.width * MOST_WIDTH / (shape.width * EM / 2.0),
                        canvas.height * row_share / ROW_HEIGHT);
    double margin = canvas.height * MARGIN;
    json *transform = cJSON_CreateObject();
    json_set_number(transform, "alignment", ALIGN_TOP_LEFT);
    json_set_number(transform, "positionX", round(margin));
    json_set_number(transform, "positionY",
                    round(canvas.height - margin - shape.rows * ROW_HEIGHT * scale));
    json_set_number(transform, "scaleX", scale / size);
    json_set_number(transform, "scaleY", scale / size);
    return transform;
}

json *caption_set_up(struct obs *obs, const char *name, bool exists, struct caption_shape shape,
                     struct error *error) {
    struct obs_canvas canvas;
    double size = 1;
    if (!obs_read_canvas(obs, &canvas, error) ||
        (exists && !source_read_size(obs, name, &size, error)))
        return NULL;
    json *transform = transform_create(canvas, shape, size);
    struct recipe recipe = {name, exists};
    struct placement placement = {
        .name = name,
        .where = "at the bottom left",
        .advice = "Move and restyle it there as you like; to see it, run `avatar-bridge caption "
                  "Hello` while the bridge runs.",
        .add = source_add,
        .transform = transform,
        .context = &recipe,
    };
    json *reply = obs_place(obs, &placement, error);
    json_free(transform);
    return reply;
}
