#include "adapters/vtube_studio/items.h"

#include "adapters/vtube_studio/bindings.h"
#include "base/memory.h"
#include "base/text.h"

#define RETRY_INTERVAL MILLISECONDS(500)

struct vts_slot {
    struct vts_slot *next;
    struct vts_model *model;
    char *name;
    json *wanted;   /* NULL for none */
    json *loaded;   /* the item in the scene, or the one last asked for */
    char *instance; /* set while it is in the scene */
    char *warning;  /* the standing one */
    bool is_waiting, is_refused, needs_pin;
    nanos retry_at;
};

void vts_items_start(struct vts_items *items, struct vts_model *model) {
    *items = (struct vts_items){model, {.prefix = VTS_ITEM_PREFIX}};
}

void vts_items_configure(struct vts_items *items, bool is_model_new) {
    for (struct vts_slot *slot = items->slots; slot; slot = slot->next) {
        slot->is_refused = false;
        slot->needs_pin |= is_model_new;
    }
}

static struct vts_slot *slot_named(struct vts_items *items, const char *name) {
    struct vts_slot **link = &items->slots;
    while (*link && !text_equal((*link)->name, name))
        link = &(*link)->next;
    if (!*link) {
        *link = NEW(struct vts_slot);
        **link = (struct vts_slot){.model = items->model, .name = text_copy(name)};
    }
    return *link;
}

static void slot_aim(void *context, const struct look_change *change) {
    struct vts_slot *slot = slot_named(context, change->name);
    const json *item = change->binding ? change->binding->value : NULL;
    json_free(slot->wanted);
    slot->wanted = cJSON_IsObject(item) ? json_copy(item) : NULL;
    slot->is_refused = false;
}

static void slot_forget_instance(struct vts_slot *slot) {
    free(slot->instance);
    slot->instance = NULL;
}

/* Takes the text. It stands until the slot is as it should be, or for good without `may_pass`. */
static void slot_warn(struct vts_slot *slot, char *warning, bool may_pass) {
    if (slot->warning && !text_equal(slot->warning, warning))
        adapter_withdraw_warning(slot->model->adapter, slot->warning);
    if (warning)
        adapter_warn(slot->model->adapter, "%s", warning);
    free(slot->warning);
    slot->warning = may_pass ? text_copy(warning) : NULL;
    free(warning);
}

static char *refusal_describe(const struct vts_slot *slot, const struct vts_reply *reply) {
    const char *file = json_text(slot->loaded, "file");
    switch (reply->error) {
    case VTS_ITEM_UNKNOWN:
        return text_format("VTube Studio has no item \"%s\" for the slot %s; put it in VTube "
                           "Studio's Items folder, and match its letter case",
                           file, slot->name);
    case VTS_MESH_UNKNOWN:
        return text_format("the model \"%s\" has no mesh \"%s\" to pin \"%s\" to; `avatar-bridge "
                           "vts model` lists what it has",
                           vts_model_name(slot->model), json_text(slot->loaded, "pin"), file);
    case VTS_SCENE_FULL:
        return text_format("the slot %s waits for room; remove an item in VTube Studio",
                           slot->name);
    case VTS_CANNOT_LOAD_NOW:
    case VTS_CANNOT_UNLOAD_NOW:
        return text_format("the slot %s waits until VTube Studio's menus are closed", slot->name);
    default:
        return text_format("VTube Studio refused the item \"%s\" (error %d): %s", file,
                           reply->error, reply->message);
    }
}

static bool step_succeeded(struct vts_slot *slot, const struct vts_reply *reply) {
    slot->is_waiting = false;
    if (reply->error == VTS_OK)
        return true;
    bool may_pass = reply->error == VTS_CANNOT_LOAD_NOW || reply->error == VTS_CANNOT_UNLOAD_NOW ||
                    reply->error == VTS_SCENE_FULL;
    slot_warn(slot, refusal_describe(slot, reply), may_pass);
    slot->retry_at = may_pass ? clock_now() + RETRY_INTERVAL : 0;
    return false;
}

static void step_send(struct vts_slot *slot, struct vts_call call, json *data) {
    call.context = slot;
    vts_client_call(slot->model->client, call, data);
    slot->is_waiting = true;
}

static void unload_answered(void *context, const struct vts_reply *reply) {
    struct vts_slot *slot = context;
    if (step_succeeded(slot, reply) || !slot->retry_at)
        slot_forget_instance(slot);
}

static void unload_send(struct vts_slot *slot) {
    json *data = cJSON_CreateObject();
    json_set_bool(data, "unloadAllInScene", false);
    json_set_bool(data, "unloadAllLoadedByThisPlugin", false);
    json_set_bool(data, "allowUnloadingItemsLoadedByUserOrOtherPlugins", false);
    json_append_text(json_set(data, "instanceIDs", cJSON_CreateArray()), slot->instance);
    step_send(slot, (struct vts_call){"ItemUnloadRequest", unload_answered}, data);
}

static void load_answered(void *context, const struct vts_reply *reply) {
    struct vts_slot *slot = context;
    if (step_succeeded(slot, reply))
        slot->instance = text_copy(json_text(reply->data, "instanceID"));
    slot->needs_pin = true;
    slot->is_refused =
        !slot->instance && clock_now() >= slot->retry_at && json_equal(slot->loaded, slot->wanted);
}

static void load_send(struct vts_slot *slot) {
    static const char *const KEYS[][2] = {
        {"fileName", "file"},     {"positionX", "x"}, {"positionY", "y"},  {"size", "size"},
        {"rotation", "rotation"}, {"order", "order"}, {"flipped", "flip"},
    };
    json_free(slot->loaded);
    slot->loaded = json_copy(slot->wanted);
    json *data = cJSON_CreateObject();
    for (size_t i = 0; i < COUNT_OF(KEYS); i++)
        json_set(data, KEYS[i][0], json_copy(json_get(slot->loaded, KEYS[i][1])));
    json_set_number(data, "fadeTime", VTS_FADE_SECONDS);
    json_set_bool(data, "failIfOrderTaken", false);
    json_set_bool(data, "unloadWhenPluginDisconnects", true);
    step_send(slot, (struct vts_call){"ItemLoadRequest", load_answered}, data);
}

/* An item can go with the model that it was pinned to. With no model, the next one is pinned to. */
static void pin_answered(void *context, const struct vts_reply *reply) {
    struct vts_slot *slot = context;
    slot->is_waiting = false;
    if (reply->error == VTS_ITEM_GONE) {
        slot_forget_instance(slot);
        slot->retry_at = clock_now() + RETRY_INTERVAL;
    } else if (reply->error != VTS_NO_MODEL_FOR_PIN) {
        step_succeeded(slot, reply);
    }
}

static void pin_send(struct vts_slot *slot) {
    json *data = cJSON_CreateObject();
    json_set_bool(data, "pin", true);
    json_set_text(data, "itemInstanceID", slot->instance);
    json_set_text(data, "angleRelativeTo", "RelativeToModel");
    json_set_text(data, "sizeRelativeTo", "RelativeToWorld");
    json_set_text(data, "vertexPinType", "Center");
    json *place = json_set(data, "pinInfo", cJSON_CreateObject());
    json_set_text(place, "modelID", vts_model_id(slot->model));
    json_set_text(place, "artMeshID", vts_model_mesh(slot->model, json_text(slot->loaded, "pin")));
    json_set_number(place, "angle", json_number(slot->loaded, "rotation", 0));
    json_set_number(place, "size", json_number(slot->loaded, "size", 0));
    slot->needs_pin = false;
    step_send(slot, (struct vts_call){"ItemPinRequest", pin_answered}, data);
}

static nanos slot_advance(struct vts_slot *slot, nanos now) {
    if (slot->is_waiting)
        return NEVER;
    if (now < slot->retry_at)
        return slot->retry_at;
    const char *pin = json_text(slot->wanted, "pin");
    bool has_pin = pin && pin[0];
    bool can_show = slot->wanted && (!has_pin || vts_model_id(slot->model));
    if (slot->instance && !json_equal(slot->loaded, slot->wanted))
        unload_send(slot);
    else if (can_show && !slot->instance && !slot->is_refused)
        load_send(slot);
    else if (can_show && slot->instance && has_pin && slot->needs_pin)
        pin_send(slot);
    else
        slot_warn(slot, NULL, false);
    return NEVER;
}

nanos vts_items_advance(struct vts_items *items, const struct look *look, nanos now) {
    applied_look_update(&items->applied, look, now, slot_aim, items);
    nanos deadline = NEVER;
    for (struct vts_slot *slot = items->slots; slot; slot = slot->next)
        deadline = nanos_min(deadline, slot_advance(slot, now));
    return deadline;
}

void vts_items_free(struct vts_items *items) {
    while (items->slots) {
        struct vts_slot *slot = items->slots;
        items->slots = slot->next;
        slot_warn(slot, NULL, false);
        json_free(slot->wanted);
        json_free(slot->loaded);
        free(slot->instance);
        free(slot->name);
        free(slot);
    }
    applied_look_clear(&items->applied);
}
