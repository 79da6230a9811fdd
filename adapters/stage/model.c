#include "adapters/stage/model.h"

#include <math.h>

#include "adapters/stage/audience.h"
#include "adapters/stage/model_settings.h"
#include "adapters/stage/motions.h"
#include "base/text.h"

/* Returns those that `perform` may name. */
static json *plan_add_clips(json *plan, struct adapter *adapter, struct album *album) {
    json *motions = motions_list(adapter_settings(adapter));
    const json *bases = json_set(plan, "bases", motions_choose_bases(motions, adapter));
    json *keys = json_set(plan, "clips", cJSON_CreateObject());
    json *gestures = cJSON_CreateArray();
    JSON_EACH (motion, motions) {
        json_set_text(keys, motion->string, album_add_file(album, motion->valuestring));
        if (!json_has_text(bases, motion->string))
            json_set_text(json_append(gestures, cJSON_CreateObject()), "name", motion->string);
    }
    json_free(motions);
    return gestures;
}

void model_configure(struct model *model, struct adapter *adapter, struct album *album,
                     json *figure) {
    const json *table = json_get(adapter_settings(adapter), "stage");
    model->is_on = model_is_wanted(table) && !model_obstacle();
    if (model_is_wanted(table) && !model->is_on)
        adapter_warn(adapter, "%s", model_obstacle());
    json_set_text(figure, "background", json_text(table, "background"));
    json *plan = json_set(figure, "model", cJSON_CreateObject());
    json_set_text(plan, "shot", json_text(table, "shot"));
    json_set_number(plan, "maxFps", json_number(table, "max_fps", 0));
    json *gestures = plan_add_clips(plan, adapter, album);
    if (model->is_on) {
        json_set_text(figure, "kind", "model");
        json_set_text(plan, "key", album_add_file(album, json_text(table, "model")));
    } else {
        json_free(gestures);
        gestures = cJSON_CreateArray();
    }
    adapter_offer_clips(adapter, gestures);
    audience_offer_library(adapter_audience(adapter), json_text(table, "library"));
}

void model_take_moment(struct model *model, const struct moment *moment) {
    if (moment->kind == MOMENT_PERFORM || moment->kind == MOMENT_STOP)
        model->performance = *moment;
}

static void list_append(json *list, double number) {
    json_append(list, cJSON_CreateNumber(round(number * 1000) / 1000));
}

/* A switch as it is. Numbers follow their weight, and are already multiplied by it. */
static json *binding_to_json(const struct binding *binding, nanos time) {
    if (binding->number_count == 0)
        return json_copy(binding->value);
    json *list = cJSON_CreateArray();
    list_append(list, binding_weight(binding, time));
    for (size_t i = 0; i < binding->number_count; i++)
        list_append(list, binding_number(binding, i, time, 0));
    return list;
}

static json *look_to_json(const struct look *look, nanos time) {
    static const struct binding_kind KINDS[] = {MODEL_KINDS, {0}};
    json *bindings = cJSON_CreateObject();
    for (const struct binding_kind *kind = KINDS; kind->prefix; kind++) {
        struct binding_range range = look_range(look, kind->prefix);
        for (const struct binding *binding = range.first; binding != range.end; binding++)
            if (binding_is_shown(binding, time))
                json_set(bindings, binding->name, binding_to_json(binding, time));
    }
    return bindings;
}

static json *performance_to_json(const struct moment *performance) {
    json *fields = cJSON_CreateObject();
    json_set_text(fields, "clip", performance->name);
    json_set_number(fields, "at", nanos_to_seconds(performance->at) * 1000);
    return fields;
}

bool model_add_to_face(struct model *model, struct adapter *adapter, const struct pose *pose,
                       nanos time, json *face) {
    const struct snapshot *snapshot = adapter_snapshot(adapter);
    double intensity = json_number(json_get(adapter_settings(adapter), "stage"), "intensity", 0);
    double weights[VRM_SHAPE_COUNT];
    vrm_emotions_follow(&model->emotions, &snapshot->mood, time);
    vrm_weigh(pose, &model->emotions, intensity, time, weights);
    json *shapes = json_set(face, "shapes", cJSON_CreateArray());
    for (int shape = 0; shape < VRM_SHAPE_COUNT; shape++)
        list_append(shapes, weights[shape]);
    if (model->is_on) {
        json_set(face, "bindings", look_to_json(snapshot->look, time));
        json_set(face, "performance", performance_to_json(&model->performance));
    }
    return !vrm_emotions_are_settled(&model->emotions, time);
}
