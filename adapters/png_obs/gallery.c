#include "adapters/png_obs/gallery.h"

#include <inttypes.h>
#include <math.h>

#include "adapters/obs/inputs.h"
#include "adapters/pictures/layers.h"
#include "adapters/pictures/role.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

#define MARK "avatar_bridge"

enum { ALIGN_BOTTOM_CENTRE = 8, NAME_ATTEMPTS = 300 };

/* The mark's value, which changes with the file. */
static char *file_stamp(const char *file) {
    struct file_info info = file_inspect(file);
    return text_format("%" PRId64 " %" PRId64, info.size, info.modified);
}

static void exhibit_free(struct exhibit *exhibit) {
    free(exhibit->source);
    free(exhibit->file);
}

static void exhibit_measure(struct exhibit *exhibit, const json *holder) {
    const json *transform = json_get(holder, "sceneItemTransform");
    exhibit->width = json_number(transform, "sourceWidth", 0);
    exhibit->height = json_number(transform, "sourceHeight", 0);
}

static bool exhibit_is_readable(const struct exhibit *exhibit) {
    return exhibit->width > 0 || picture_kind(exhibit->file) == PICTURE_VIDEO;
}

void gallery_clear(struct gallery *gallery) {
    for (size_t i = 0; i < gallery->count; i++)
        exhibit_free(&gallery->exhibits[i]);
    free(gallery->exhibits);
    *gallery = (struct gallery){.scene = gallery->scene};
}

static struct exhibit *gallery_add(struct gallery *gallery, const char *source, const char *file,
                                   const json *item) {
    gallery->exhibits =
        memory_resize(gallery->exhibits, gallery->count + 1, sizeof(struct exhibit));
    struct exhibit *exhibit = &gallery->exhibits[gallery->count++];
    *exhibit =
        (struct exhibit){text_copy(source), text_copy(file), json_number(item, "sceneItemId", 0),
                         .is_visible = json_bool(item, "sceneItemEnabled", false)};
    exhibit_measure(exhibit, item);
    return exhibit;
}

static bool gallery_recognise(struct gallery *gallery, struct obs *obs, const json *item,
                              struct error *error) {
    const char *source = json_text(item, "sourceName");
    bool is_video = text_equal(json_text(item, "inputKind"), "ffmpeg_source");
    if (!is_video && !text_equal(json_text(item, "inputKind"), "image_source"))
        return true;
    json *input = obs_input_read(obs, source, error);
    if (!input)
        return text_equal(error->code, "obs_missing");
    const json *settings = json_get(input, "inputSettings");
    if (json_text(settings, MARK)) {
        const char *file = json_text(settings, is_video ? "local_file" : "file");
        struct exhibit *exhibit = gallery_add(gallery, source, file ? file : "", item);
        char *stamp = file_stamp(exhibit->file);
        exhibit->is_current = text_equal(json_text(settings, MARK), stamp);
        free(stamp);
    }
    json_free(input);
    return true;
}

static bool gallery_create_scene(const struct gallery *gallery, struct obs *obs,
                                 struct error *error) {
    if (obs_tell(obs, "CreateScene", obs_fields("sceneName", gallery->scene), error)) {
        log_info("png_obs: made the scene \"%s\"; `avatar-bridge obs setup` puts it on screen",
                 gallery->scene);
        return true;
    }
    /* OBS did not find it a moment ago, so a removed scene still holds the name. */
    if (text_equal(error->code, "obs_name_taken"))
        error_set(error, "obs_not_ready", "OBS has not yet let go of the scene's name");
    return false;
}

bool gallery_open(struct gallery *gallery, struct obs *obs, struct error *error) {
    gallery_clear(gallery);
    if (!obs_read_canvas(obs, &gallery->canvas, error))
        return false;
    json *list = obs_ask(obs, "GetSceneItemList", obs_fields("sceneName", gallery->scene), error);
    if (!list && text_equal(error->code, "obs_wrong_kind"))
        return error_set(error, "obs_wrong_kind",
                         "\"%s\" in OBS is a source or a group, not a scene; rename it, or set "
                         "another scene under [png_obs]",
                         gallery->scene);
    if (!list)
        return text_equal(error->code, "obs_missing") && gallery_create_scene(gallery, obs, error);
    bool is_read = true;
    JSON_EACH (item, json_get(list, "sceneItems"))
        is_read = is_read && gallery_recognise(gallery, obs, item, error);
    json_free(list);
    return is_read;
}

static json *input_create(struct obs *obs, const char *scene, const char *source, const char *file,
                          struct error *error) {
    bool is_video = picture_kind(file) == PICTURE_VIDEO;
    json *settings = obs_fields(is_video ? "local_file" : "file", file);
    char *stamp = file_stamp(file);
    json_set_text(settings, MARK, stamp);
    free(stamp);
    if (is_video) {
        json_set_bool(settings, "looping", true);
        /* A restart would be blank for a few frames. */
        json_set_bool(settings, "restart_on_activate", false);
    }
    return obs_input_create(obs, scene, source, is_video ? "ffmpeg_source" : "image_source",
                            settings, error);
}

static struct exhibit *gallery_create(struct gallery *gallery, struct obs *obs, const char *file,
                                      struct error *error) {
    struct exhibit *exhibit = NULL;
    for (int attempt = 1; !exhibit && attempt <= NAME_ATTEMPTS; attempt++) {
        char *source = attempt == 1
                           ? text_format("%s: %s", gallery->scene, path_name(file))
                           : text_format("%s: %s (%d)", gallery->scene, path_name(file), attempt);
        json *item = input_create(obs, gallery->scene, source, file, error);
        if (item)
            exhibit = gallery_add(gallery, source, file, item);
        json_free(item);
        free(source);
        if (!exhibit && !text_equal(error->code, "obs_name_taken"))
            break;
    }
    return exhibit;
}

bool gallery_load(struct gallery *gallery, struct obs *obs, const char *file, const json *layer,
                  struct error *error) {
    for (size_t i = 0; i < gallery->count; i++) {
        struct exhibit *old = &gallery->exhibits[i];
        bool is_free = !old->is_wanted || old->layer == layer;
        if (is_free && old->is_current && text_equal(old->file, file) && exhibit_is_readable(old)) {
            old->layer = layer;
            old->is_wanted = true;
            return true;
        }
    }
    struct exhibit *exhibit = gallery_create(gallery, obs, file, error);
    json *reply = exhibit ? obs_ask(obs, "GetSceneItemTransform",
                                    obs_item_fields(gallery->scene, exhibit->id), error)
                          : NULL;
    if (!reply)
        return false;
    exhibit_measure(exhibit, reply);
    json_free(reply);
    exhibit->is_current = true;
    exhibit->layer = layer;
    exhibit->is_wanted = exhibit_is_readable(exhibit);
    return exhibit->is_wanted || error_set(error, "unreadable", "OBS cannot read %s", file);
}

/* The box around the avatar's images, in their own pixels. */
struct extent {
    double width, height;
};

static struct extent gallery_extent(const struct gallery *gallery) {
    struct extent extent = {0};
    for (size_t i = 0; i < gallery->count; i++) {
        const struct exhibit *exhibit = &gallery->exhibits[i];
        if (exhibit->is_wanted && !exhibit->layer && picture_kind(exhibit->file) != PICTURE_VIDEO) {
            extent.width = fmax(extent.width, exhibit->width);
            extent.height = fmax(extent.height, exhibit->height);
        }
    }
    return extent;
}

/* A video's size is unknown until it plays, so OBS is left to fit that one, as it does a layer. */
static json *exhibit_transform(const struct exhibit *exhibit, const struct gallery *gallery,
                               struct extent extent, double scale) {
    bool is_fitted = exhibit->layer || picture_kind(exhibit->file) == PICTURE_VIDEO;
    json *transform =
        obs_fields("boundsType", is_fitted ? "OBS_BOUNDS_SCALE_INNER" : "OBS_BOUNDS_NONE");
    json_set_number(transform, "alignment", ALIGN_BOTTOM_CENTRE);
    json_set_number(transform, "positionX", gallery->canvas.width / 2);
    json_set_number(transform, "positionY", gallery->floor);
    if (is_fitted) {
        bool is_boxed = exhibit->layer && extent.width > 0;
        json_set_number(transform, "boundsAlignment", ALIGN_BOTTOM_CENTRE);
        json_set_number(transform, "boundsWidth",
                        is_boxed ? fmax(extent.width * scale, 1) : gallery->canvas.width);
        json_set_number(transform, "boundsHeight",
                        is_boxed ? fmax(extent.height * scale, 1) : gallery->canvas.height);
    } else {
        json_set_number(transform, "scaleX", scale);
        json_set_number(transform, "scaleY", scale);
    }
    return transform;
}

bool gallery_arrange(struct gallery *gallery, struct obs *obs, int hop, struct error *error) {
    struct extent extent = gallery_extent(gallery);
    double width = fmax(extent.width, 1);
    double scale =
        fmin(gallery->canvas.width / width, gallery->canvas.height / fmax(extent.height, 1));
    gallery->floor = gallery->canvas.height + hop;
    gallery->shown_width = width * scale;
    json *batch = cJSON_CreateArray();
    for (size_t i = 0; i < gallery->count; i++) {
        const struct exhibit *exhibit = &gallery->exhibits[i];
        if (exhibit->is_wanted)
            obs_batch_add(batch, "SetSceneItemTransform",
                          obs_item_moving(gallery->scene, exhibit->id,
                                          exhibit_transform(exhibit, gallery, extent, scale)));
    }
    return obs_tell_in_one_frame(obs, batch, error);
}

/* Removing the item, not the source, spares a copy that the user has put in another scene. */
bool gallery_prune(struct gallery *gallery, struct obs *obs, struct error *error) {
    for (size_t i = gallery->count; i-- > 0;) {
        struct exhibit *exhibit = &gallery->exhibits[i];
        if (exhibit->is_wanted)
            continue;
        if (!obs_tell(obs, "RemoveSceneItem", obs_item_fields(gallery->scene, exhibit->id), error))
            return false;
        exhibit_free(exhibit);
        *exhibit = gallery->exhibits[--gallery->count];
    }
    return true;
}

void gallery_show(struct gallery *gallery, const char *file, const struct look *look, int lift,
                  json *batch) {
    for (size_t i = 0; i < gallery->count; i++) {
        struct exhibit *exhibit = &gallery->exhibits[i];
        bool is_chosen =
            exhibit->is_wanted && (exhibit->layer ? layer_is_shown(exhibit->layer, look)
                                                  : text_equal(exhibit->file, file));
        if (is_chosen && exhibit->lift != lift) {
            json *transform = cJSON_CreateObject();
            json_set_number(transform, "positionY", gallery->floor - lift);
            obs_batch_add(batch, "SetSceneItemTransform",
                          obs_item_moving(gallery->scene, exhibit->id, transform));
            exhibit->lift = lift;
        }
        if (exhibit->is_visible != is_chosen)
            obs_batch_add(batch, "SetSceneItemEnabled",
                          obs_item_enabling(gallery->scene, exhibit->id, is_chosen));
        exhibit->is_visible = is_chosen;
    }
}

bool gallery_uses(const struct gallery *gallery, const char *name) {
    for (size_t i = 0; i < gallery->count; i++) {
        if (gallery->exhibits[i].is_wanted && text_equal(gallery->exhibits[i].source, name))
            return true;
    }
    return text_equal(gallery->scene, name);
}
