#include "adapters/vtube_studio/expressions.h"

#include <stdlib.h>

#include "adapters/vtube_studio/bindings.h"
#include "adapters/vtube_studio/settings.h"
#include "adapters/vtube_studio/store.h"
#include "base/text.h"

/* VTube Studio loses changes that come closer together. */
#define CHANGE_GAP MILLISECONDS(30)

static const char *file_named(const struct vts_model *model, const char *name) {
    return json_text(vts_model_find(model, VTS_EXPRESSION, name), "file");
}

static void notes_load(struct vts_expressions *expressions, const char *id) {
    free(expressions->model_id);
    expressions->model_id = text_copy(id);
    json_free(expressions->noted);
    expressions->noted =
        id ? vts_store_read(expressions->model->adapter, VTS_EXPRESSIONS_FILE, id) : NULL;
}

/* One file can go by two names, and then off wins. */
static json *look_wants(const struct vts_model *model, const struct look *look) {
    json *wants = cJSON_CreateObject();
    struct binding_range range = look_range(look, VTS_EXPRESSION_PREFIX);
    for (const struct binding *binding = range.first; binding != range.end; binding++) {
        const char *file =
            file_named(model, vts_binding_name(binding->name, VTS_EXPRESSION_PREFIX));
        if (file && binding->value)
            json_set_bool(wants, file,
                          cJSON_IsTrue(binding->value) && json_bool(wants, file, true));
    }
    return wants;
}

/* Takes `value`; true if it differs. */
static bool member_replace(json **member, json *value) {
    bool differs = !json_equal(*member, value);
    json_free(*member);
    *member = value;
    return differs;
}

void vts_expressions_aim(struct vts_expressions *expressions, const char *mood,
                         const struct look *look) {
    const struct vts_model *model = expressions->model;
    const char *name = mood ? vts_settings_for_mood(model->adapter, "expressions", mood) : NULL;
    const char *file = file_named(model, name);
    bool is_look_new = member_replace(&expressions->look_wants, look_wants(model, look));
    expressions->should_read |= is_look_new && json_first(expressions->look_wants);
    json *wanted = json_copy(expressions->look_wants);
    if (file && !json_get(wanted, file))
        json_set_bool(wanted, file, true);
    bool is_new = member_replace(&expressions->wanted, wanted);
    if (!text_equal(vts_model_id(model), expressions->model_id))
        notes_load(expressions, vts_model_id(model));
    else if (is_new || is_look_new)
        expressions->should_confirm = true;
    else
        return;
    member_replace(&expressions->failed, cJSON_CreateArray());
    expressions->is_settled = false;
}

/* For the caller to free. */
static json *files_in_settings(const struct vts_model *model) {
    json *files = cJSON_CreateArray();
    JSON_EACH (setting, json_get(vts_settings(model->adapter), "expressions")) {
        const char *file = file_named(model, setting->valuestring);
        if (file)
            json_append_text(files, file);
    }
    return files;
}

/* Notes what the bridge turned on, and `next`, which it is about to. A mood's note stays while the
 * settings name its file, so that changing mood does not keep writing to disk. */
static void notes_update(struct vts_expressions *expressions, const char *next) {
    const struct vts_model *model = expressions->model;
    json *notes = cJSON_CreateArray(), *named = files_in_settings(model);
    JSON_EACH (entry, json_get(model->listing, "expressions")) {
        const char *file = json_text(entry, "file");
        if (text_equal(file, next) ||
            (json_bool(expressions->wanted, file, false) && json_has_text(named, file)) ||
            (json_has_text(expressions->noted, file) &&
             (json_bool(entry, "active", false) || json_has_text(named, file))))
            json_append_text(notes, file);
    }
    json_free(named);
    if (!json_first(notes)) {
        json_free(notes);
        notes = NULL;
    }
    struct error error;
    if (!json_equal(notes, expressions->noted) &&
        !vts_store_write(model->adapter, VTS_EXPRESSIONS_FILE, expressions->model_id, notes,
                         &error))
        adapter_warn(model->adapter, "%s", error.message);
    json_free(expressions->noted);
    expressions->noted = notes;
}

static void change_answered(struct vts_expressions *expressions, const struct vts_reply *reply,
                            bool is_active) {
    expressions->is_waiting = false;
    json *entry = vts_model_find(expressions->model, VTS_EXPRESSION, reply->subject);
    if (reply->error == VTS_OK) {
        if (entry)
            json_set_bool(entry, "active", is_active);
        return;
    }
    json_append_text(expressions->failed, reply->subject);
    if (reply->error != VTS_NO_MODEL)
        adapter_warn(expressions->model->adapter,
                     "VTube Studio refused the expression \"%s\" (error %d): %s", reply->subject,
                     reply->error, reply->message);
}

static void turned_on(void *context, const struct vts_reply *reply) {
    change_answered(context, reply, true);
}

static void turned_off(void *context, const struct vts_reply *reply) {
    change_answered(context, reply, false);
}

static void change_send(struct vts_expressions *expressions, const char *file, bool is_active) {
    json *data = cJSON_CreateObject();
    json_set_text(data, "expressionFile", file);
    json_set_bool(data, "active", is_active);
    json_set_number(data, "fadeTime", VTS_FADE_SECONDS);
    struct vts_call call = {"ExpressionActivationRequest", is_active ? turned_on : turned_off,
                            expressions, .subject = file};
    vts_client_call(expressions->model->client, call, data);
    expressions->is_waiting = true;
    expressions->next_change = clock_now() + CHANGE_GAP;
}

static void states_answered(void *context, const struct vts_reply *reply) {
    struct vts_expressions *expressions = context;
    expressions->is_waiting = false;
    if (!text_equal(json_text(reply->data, "modelID"), expressions->model_id))
        return;
    json *entry = NULL;
    JSON_EACH (state, json_get(reply->data, "expressions")) {
        const char *file = json_text(state, "file");
        bool is_in_order = entry && text_equal(json_text(entry->next, "file"), file);
        entry =
            is_in_order ? entry->next : vts_model_find(expressions->model, VTS_EXPRESSION, file);
        if (entry)
            json_set_bool(entry, "active", json_bool(state, "active", false));
    }
}

/* No event tells of what the user turns on and off, and whose an expression is depends on it. */
static void states_read(struct vts_expressions *expressions) {
    vts_client_call(expressions->model->client,
                    (struct vts_call){"ExpressionStateRequest", states_answered, expressions},
                    NULL);
    expressions->should_read = expressions->should_confirm = false;
    expressions->is_waiting = true;
}

static bool file_should_be_on(const struct vts_expressions *expressions, const json *named,
                              const char *file, bool is_on) {
    bool is_ours = json_has_text(expressions->noted, file) || json_has_text(named, file);
    return json_bool(expressions->wanted, file, is_on && !is_ours);
}

/* The first that is on, or off, and should not be. */
static const char *misfit_find(const struct vts_expressions *expressions, bool is_on) {
    json *named = files_in_settings(expressions->model);
    const char *misfit = NULL;
    JSON_EACH (entry, json_get(expressions->model->listing, "expressions")) {
        const char *file = json_text(entry, "file");
        if (!misfit && json_bool(entry, "active", false) == is_on &&
            file_should_be_on(expressions, named, file, is_on) != is_on &&
            !json_has_text(expressions->failed, file))
            misfit = file;
    }
    json_free(named);
    return misfit;
}

static nanos change_next(struct vts_expressions *expressions, nanos now) {
    const char *leftover = misfit_find(expressions, true);
    const char *missing = misfit_find(expressions, false);
    if ((leftover || missing) && now < expressions->next_change)
        return expressions->next_change;
    if (leftover) {
        change_send(expressions, leftover, false);
        return NEVER;
    }
    if (expressions->model_id)
        notes_update(expressions, missing);
    if (missing)
        change_send(expressions, missing, true);
    else if (expressions->should_confirm)
        states_read(expressions);
    else
        expressions->is_settled = true;
    return NEVER;
}

nanos vts_expressions_advance(struct vts_expressions *expressions, nanos now) {
    /* A listing that is being read would miss a change made meanwhile. */
    if (expressions->is_settled || expressions->is_waiting || expressions->model->awaited > 0)
        return NEVER;
    if (!expressions->should_read)
        return change_next(expressions, now);
    states_read(expressions);
    return NEVER;
}

void vts_expressions_free(struct vts_expressions *expressions) {
    free(expressions->model_id);
    json_free(expressions->wanted);
    json_free(expressions->look_wants);
    json_free(expressions->noted);
    json_free(expressions->failed);
}
