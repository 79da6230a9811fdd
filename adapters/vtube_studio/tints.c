#include "adapters/vtube_studio/tints.h"

#include <ctype.h>
#include <string.h>

#include "adapters/colour.h"
#include "adapters/vtube_studio/bindings.h"
#include "avatar/curve.h"
#include "base/memory.h"
#include "base/text.h"

#define STEP_INTERVAL MILLISECONDS(30)
#define UNTINTED UINT32_MAX

struct part {
    const struct binding *binding;
    char *folded_name;
};

void vts_tints_start(struct vts_tints *tints, struct vts_model *model) {
    *tints = (struct vts_tints){.model = model, .applied = {.prefix = VTS_TINT_PREFIX}};
}

static void meshes_free(struct vts_tints *tints) {
    for (size_t i = 0; i < tints->count; i++) {
        free(tints->meshes[i].name);
        free(tints->meshes[i].folded_name);
    }
    free(tints->meshes);
    free(tints->model_id);
}

static void meshes_load(struct vts_tints *tints) {
    const json *names = json_get(tints->model->listing, "meshes");
    meshes_free(tints);
    tints->model_id = text_copy(vts_model_id(tints->model));
    tints->meshes = memory_zeroed((size_t)cJSON_GetArraySize(names) + 1, sizeof *tints->meshes);
    tints->count = 0;
    JSON_EACH (name, names)
        tints->meshes[tints->count++] =
            (struct vts_mesh){text_copy(name->valuestring), text_fold(name->valuestring), UNTINTED};
}

static bool meshes_are_current(const struct vts_tints *tints) {
    size_t count = 0;
    JSON_EACH (name, json_get(tints->model->listing, "meshes"))
        if (count == tints->count || !text_equal(name->valuestring, tints->meshes[count++].name))
            return false;
    return count == tints->count && text_equal(tints->model_id, vts_model_id(tints->model));
}

/* Most models only number their meshes, and ArtMesh5 is no part of ArtMesh50. */
static bool mesh_has_part(const struct vts_mesh *mesh, const char *folded_part) {
    size_t size = strlen(folded_part);
    bool ends_in_digit = size && isdigit((unsigned char)folded_part[size - 1]);
    for (const char *at = mesh->folded_name; (at = strstr(at, folded_part)); at++)
        if (!ends_in_digit || !isdigit((unsigned char)at[size]))
            return true;
    return false;
}

static bool part_exists(const struct vts_tints *tints, const char *part) {
    char *folded = text_fold(part);
    bool is_found = false;
    for (size_t i = 0; i < tints->count && !is_found; i++)
        is_found = mesh_has_part(&tints->meshes[i], folded);
    free(folded);
    return is_found;
}

static void missing_parts_report(const struct vts_tints *tints) {
    JSON_EACH (binding, vts_possible_bindings(tints->model->adapter)) {
        const char *part = vts_binding_name(binding->string, VTS_TINT_PREFIX);
        if (part && !part_exists(tints, part))
            adapter_warn(tints->model->adapter,
                         "the model \"%s\" has no mesh with \"%s\" in its name to tint; "
                         "`avatar-bridge vts model` lists what it has",
                         vts_model_name(tints->model), part);
    }
}

void vts_tints_configure(struct vts_tints *tints) {
    if (!meshes_are_current(tints))
        meshes_load(tints);
    for (size_t i = 0; i < tints->count; i++)
        tints->meshes[i].is_due = tints->meshes[i].shown != UNTINTED;
    tints->is_stale = true;
    if (tints->model_id)
        missing_parts_report(tints);
}

static int part_compare(const void *a, const void *b) {
    const struct part *first = a, *second = b;
    size_t first_size = strlen(first->folded_name), second_size = strlen(second->folded_name);
    if (first_size != second_size)
        return first_size < second_size ? -1 : 1;
    return strcmp(first->binding->name, second->binding->name);
}

static uint32_t colour_overlay(uint32_t below, const struct binding *binding, nanos now) {
    uint32_t colour = 0;
    for (size_t i = 0; i < TINT_NUMBERS; i++, below <<= 8) {
        double number = binding_number(binding, i, now, below >> 24);
        colour = colour << 8 | (uint32_t)lround(curve_clamp(number, 0, TINT_MAX));
    }
    return colour;
}

static void mesh_aim(struct vts_mesh *mesh, const struct part *parts, size_t count, nanos now) {
    mesh->wanted = UNTINTED;
    for (size_t i = 0; i < count; i++)
        if (mesh_has_part(mesh, parts[i].folded_name))
            mesh->wanted = colour_overlay(mesh->wanted, parts[i].binding, now);
    mesh->is_due |= mesh->wanted != mesh->shown;
}

static void meshes_aim(struct vts_tints *tints, const struct look *look, nanos now) {
    struct binding_range range = look_range(look, VTS_TINT_PREFIX);
    struct part *parts = memory_zeroed(look ? look->count + 1 : 1, sizeof *parts);
    size_t count = 0;
    for (const struct binding *binding = range.first; binding != range.end; binding++)
        parts[count++] = (struct part){binding, text_fold(binding->name + strlen(VTS_TINT_PREFIX))};
    qsort(parts, count, sizeof *parts, part_compare);
    for (size_t i = 0; i < tints->count; i++)
        mesh_aim(&tints->meshes[i], parts, count, now);
    for (size_t i = 0; i < count; i++)
        free(parts[i].folded_name);
    free(parts);
}

static void tint_answered(void *context, const struct vts_reply *reply) {
    struct vts_tints *tints = context;
    tints->unanswered--;
    if (reply->error != VTS_OK && reply->error != VTS_NO_MODEL_FOR_TINT)
        adapter_warn(tints->model->adapter, "VTube Studio refused a tint (error %d): %s",
                     reply->error, reply->message);
}

/* One request for all the meshes that are due in that colour. */
static void colour_send(struct vts_tints *tints, uint32_t colour) {
    static const char *const KEYS[TINT_NUMBERS] = {"colorA", "colorB", "colorG", "colorR"};
    json *data = cJSON_CreateObject();
    json *tint = json_set(data, "colorTint", cJSON_CreateObject());
    for (size_t i = 0; i < TINT_NUMBERS; i++)
        json_set_number(tint, KEYS[i], colour >> 8 * i & TINT_MAX);
    json *matcher = json_set(data, "artMeshMatcher", cJSON_CreateObject());
    json_set_bool(matcher, "tintAll", false);
    json *names = json_set(matcher, "nameExact", cJSON_CreateArray());
    for (size_t i = 0; i < tints->count; i++) {
        struct vts_mesh *mesh = &tints->meshes[i];
        if (!mesh->is_due || mesh->wanted != colour)
            continue;
        json_append_text(names, mesh->name);
        mesh->shown = colour;
        mesh->is_due = false;
    }
    vts_client_call(tints->model->client,
                    (struct vts_call){"ColorTintRequest", tint_answered, tints}, data);
    tints->unanswered++;
}

static void change_note(void *context, const struct look_change *change) {
    (void)change;
    ((struct vts_tints *)context)->is_stale = true;
}

nanos vts_tints_advance(struct vts_tints *tints, const struct look *look, nanos now) {
    applied_look_update(&tints->applied, look, now, change_note, tints);
    if (!tints->is_stale || tints->unanswered > 0)
        return NEVER;
    if (now < tints->next_step)
        return tints->next_step;
    meshes_aim(tints, look, now);
    for (size_t i = 0; i < tints->count; i++)
        if (tints->meshes[i].is_due)
            colour_send(tints, tints->meshes[i].wanted);
    tints->is_stale = vts_bindings_move(look, VTS_TINT_PREFIX, now);
    tints->next_step = now + STEP_INTERVAL;
    return tints->is_stale ? tints->next_step : NEVER;
}

void vts_tints_free(struct vts_tints *tints) {
    meshes_free(tints);
    applied_look_clear(&tints->applied);
}
