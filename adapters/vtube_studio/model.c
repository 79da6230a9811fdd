#include "adapters/vtube_studio/model.h"

#include "adapters/vtube_studio/bindings.h"
#include "adapters/vtube_studio/settings.h"
#include "base/memory.h"
#include "base/text.h"

#define READ_RETRY SECONDS(1)
/* The face can do without its answer. */
#define MESH_QUESTION "ArtMeshListRequest"

static const struct part {
    const char *noun;
    const char *list; /* in the listing and in the settings */
    const char *key;
} PARTS[] = {
    [VTS_EXPRESSION] = {"expression", "expressions", "file"},
    [VTS_HOTKEY] = {"hotkey", "hotkeys", "id"},
};

static void text_carry(json *to, const char *key, const json *from, const char *their_key) {
    const char *text = json_text(from, their_key);
    json_set_text(to, key, text ? text : "");
}

static void identity_read(json *draft, const json *data) {
    json *entry = json_set(draft, "model", cJSON_CreateObject());
    json_set_bool(entry, "loaded", json_bool(data, "modelLoaded", false));
    text_carry(entry, "id", data, "modelID");
    text_carry(entry, "name", data, "modelName");
}

static void expressions_read(json *draft, const json *data) {
    json *list = json_set(draft, "expressions", cJSON_CreateArray());
    JSON_EACH (expression, json_get(data, "expressions")) {
        json *entry = json_append(list, cJSON_CreateObject());
        text_carry(entry, "file", expression, "file");
        text_carry(entry, "name", expression, "name");
        json_set_bool(entry, "active", json_bool(expression, "active", false));
    }
}

static void hotkeys_read(json *draft, const json *data) {
    json *list = json_set(draft, "hotkeys", cJSON_CreateArray());
    JSON_EACH (hotkey, json_get(data, "availableHotkeys")) {
        json *entry = json_append(list, cJSON_CreateObject());
        text_carry(entry, "id", hotkey, "hotkeyID");
        text_carry(entry, "name", hotkey, "name");
        text_carry(entry, "type", hotkey, "type");
    }
}

static void inputs_append(json *list, const json *inputs) {
    JSON_EACH (input, inputs) {
        json *entry = json_append(list, cJSON_CreateObject());
        text_carry(entry, "name", input, "name");
        json_set_number(entry, "min", json_number(input, "min", 0));
        json_set_number(entry, "max", json_number(input, "max", 1));
        json_set_number(entry, "default", json_number(input, "defaultValue", 0));
    }
}

static void inputs_read(json *draft, const json *data) {
    json *list = json_set(draft, "inputs", cJSON_CreateArray());
    inputs_append(list, json_get(data, "defaultParameters"));
    inputs_append(list, json_get(data, "customParameters"));
}

static void meshes_read(json *draft, const json *data) {
    json *list = json_set(draft, "meshes", cJSON_CreateArray());
    JSON_EACH (name, json_get(data, "artMeshNames"))
        if (cJSON_IsString(name))
            json_append_text(list, name->valuestring);
}

static const struct question {
    const char *type;
    void (*read)(json *draft, const json *data);
} QUESTIONS[] = {
    {"CurrentModelRequest", identity_read},
    {"ExpressionStateRequest", expressions_read},
    {"HotkeysInCurrentModelRequest", hotkeys_read},
    {"InputParameterListRequest", inputs_read},
    {MESH_QUESTION, meshes_read},
};

static void draft_finish(struct vts_model *model) {
    json *discarded = model->draft;
    if (model->has_failed) {
        model->next_read = clock_now() + READ_RETRY;
    } else if (model->next_read == NEVER && !vts_client_has_event(model->client)) {
        discarded = model->listing;
        model->listing = model->draft;
        model->has_changed = true;
    }
    json_free(discarded);
    model->draft = NULL;
}

static void answer_arrived(void *context, const struct vts_reply *reply) {
    struct vts_model *model = context;
    if (reply->error != VTS_OK && reply->error != VTS_NO_MODEL &&
        reply->error != VTS_NO_MODEL_FOR_HOTKEY && !text_equal(reply->subject, MESH_QUESTION)) {
        model->has_failed = true;
        adapter_warn(model->adapter, "VTube Studio would not answer %s (error %d): %s",
                     reply->subject, reply->error, reply->message);
    }
    for (size_t i = 0; i < COUNT_OF(QUESTIONS); i++)
        if (text_equal(QUESTIONS[i].type, reply->subject))
            QUESTIONS[i].read(model->draft, reply->data);
    if (--model->awaited == 0)
        draft_finish(model);
}

static void event_subscribe(struct vts_client *client, const char *event) {
    json *data = cJSON_CreateObject();
    json_set_text(data, "eventName", event);
    json_set_bool(data, "subscribe", true);
    json_set(data, "config", cJSON_CreateObject());
    vts_client_call(client, (struct vts_call){.type = "EventSubscriptionRequest"}, data);
}

void vts_model_start(struct vts_model *model, struct adapter *adapter, struct vts_client *client) {
    *model = (struct vts_model){.adapter = adapter, .client = client};
    event_subscribe(client, "ModelLoadedEvent");
    event_subscribe(client, "ModelConfigChangedEvent");
}

void vts_model_free(struct vts_model *model) {
    json_free(model->listing);
    json_free(model->draft);
}

void vts_model_refresh(struct vts_model *model) {
    model->next_read = 0;
}

nanos vts_model_advance(struct vts_model *model, nanos now) {
    if (model->awaited > 0)
        return NEVER;
    if (now < model->next_read)
        return model->next_read;
    model->next_read = NEVER;
    model->has_failed = false;
    model->draft = cJSON_CreateObject();
    model->awaited = COUNT_OF(QUESTIONS);
    for (size_t i = 0; i < COUNT_OF(QUESTIONS); i++) {
        const char *type = QUESTIONS[i].type;
        vts_client_call(model->client,
                        (struct vts_call){type, answer_arrived, model, .subject = type}, NULL);
    }
    return NEVER;
}

bool vts_model_take_reading(struct vts_model *model) {
    bool had_changed = model->has_changed;
    model->has_changed = false;
    return had_changed;
}

bool vts_model_is_current(const struct vts_model *model) {
    return model->awaited == 0 && model->next_read == NEVER;
}

const char *vts_model_id(const struct vts_model *model) {
    const json *identity = json_get(model->listing, "model");
    return json_bool(identity, "loaded", false) ? json_text(identity, "id") : NULL;
}

const char *vts_model_name(const struct vts_model *model) {
    return json_text(json_get(model->listing, "model"), "name");
}

static json *entry_find(const json *list, const char *key, const char *name) {
    for (json *entry = list ? list->child : NULL; entry; entry = entry->next)
        if (text_equal_folded(json_text(entry, key), name))
            return entry;
    return NULL;
}

json *vts_model_find(const struct vts_model *model, enum vts_part part, const char *name) {
    if (!name || !name[0])
        return NULL;
    const json *list = json_get(model->listing, PARTS[part].list);
    json *entry = entry_find(list, PARTS[part].key, name);
    return entry ? entry : entry_find(list, "name", name);
}

const char *vts_model_mesh(const struct vts_model *model, const char *name) {
    const json *meshes = json_get(model->listing, "meshes");
    JSON_EACH (mesh, json_has_text(meshes, name) ? NULL : meshes)
        if (text_equal_folded(mesh->valuestring, name))
            return mesh->valuestring;
    return name;
}

/* `mood` is NULL for a name in the look. */
static void missing_report(const struct vts_model *model, const struct part *part, const char *name,
                           const char *mood) {
    struct suggestion suggestion = {.typed = name};
    JSON_EACH (entry, json_get(model->listing, part->list)) {
        suggestion_offer(&suggestion, json_text(entry, part->key));
        suggestion_offer(&suggestion, json_text(entry, "name"));
    }
    char *remedy = suggestion.best ? text_format("did you mean \"%s\"?", suggestion.best)
                                   : text_copy("`avatar-bridge vts model` lists what it has");
    adapter_warn(model->adapter, "the model \"%s\" has no %s \"%s\" for the %s%s; %s",
                 vts_model_name(model), part->noun, name, mood ? "mood " : "look", mood ? mood : "",
                 remedy);
    free(remedy);
}

static void toggles_report(const struct vts_model *model) {
    JSON_EACH (setting, json_get(vts_settings(model->adapter), "hotkeys")) {
        const json *hotkey = vts_model_find(model, VTS_HOTKEY, setting->valuestring);
        if (text_equal(json_text(hotkey, "type"), "ToggleExpression"))
            adapter_warn(
                model->adapter,
                "the hotkey \"%s\" for the mood %s toggles an expression, so every other "
                "line turns it off; name the expression in vtube_studio.expressions instead",
                setting->valuestring, setting->string);
    }
}

void vts_model_check_settings(const struct vts_model *model) {
    if (!vts_model_id(model))
        return;
    for (enum vts_part part = VTS_EXPRESSION; part <= VTS_HOTKEY; part++)
        JSON_EACH (setting, json_get(vts_settings(model->adapter), PARTS[part].list))
            if (setting->valuestring[0] && !vts_model_find(model, part, setting->valuestring))
                missing_report(model, &PARTS[part], setting->valuestring, setting->string);
    toggles_report(model);
    JSON_EACH (binding, vts_possible_bindings(model->adapter)) {
        const char *name = vts_binding_name(binding->string, VTS_EXPRESSION_PREFIX);
        if (name && !vts_model_find(model, VTS_EXPRESSION, name))
            missing_report(model, &PARTS[VTS_EXPRESSION], name, NULL);
    }
}
