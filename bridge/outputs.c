#include "bridge/outputs.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"
#include "bridge/outputs_replies.h"

#define TIME_TO_STOP MILLISECONDS(750)

struct outputs {
    const struct adapter_host *host;
    size_t count;
    struct mutex *mutex;       /* guards the rest */
    struct adapter **adapters; /* in the order of ADAPTER_TYPES; NULL for one that is off */
    const struct snapshot *snapshot;
};

struct outputs *outputs_create(const struct adapter_host *host) {
    struct outputs *outputs = NEW(struct outputs);
    outputs->host = host;
    while (ADAPTER_TYPES[outputs->count])
        outputs->count++;
    outputs->mutex = mutex_create();
    outputs->adapters = memory_zeroed(outputs->count, sizeof(struct adapter *));
    return outputs;
}

static const struct request_type *request_of(const struct adapter_type *type, const char *name) {
    for (const struct request_type *request = type->requests; request && request->name; request++)
        if (text_equal(request->name, name))
            return request;
    return NULL;
}

static bool table_changed(const struct section *section, const json *before, const json *after) {
    return section_needs_restart(section, json_get(before, section->name),
                                 json_get(after, section->name));
}

static bool needs_restart(const struct adapter_type *type, const json *before, const json *after) {
    for (const struct section *const *shared = type->shared_sections; shared && *shared; shared++)
        if (table_changed(*shared, before, after))
            return true;
    return table_changed(type->section, before, after);
}

static bool is_wanted(const struct adapter_type *type, const json *settings) {
    return type->is_needed ? type->is_needed(settings)
                           : json_get(settings, type->section->name) != NULL;
}

static void retire(struct outputs *outputs, size_t index) {
    mutex_lock(outputs->mutex);
    struct adapter *adapter = outputs->adapters[index];
    outputs->adapters[index] = NULL;
    mutex_unlock(outputs->mutex);
    adapter_signal_stop(adapter);
    adapter_finish(adapter, clock_now() + TIME_TO_STOP);
}

static bool is_chosen(const struct adapter_type *type, const json *settings, const char *only_for) {
    return is_wanted(type, settings) && (!only_for || request_of(type, only_for));
}

/* All stop before any starts, so that none tidies away the work of one that takes over from it. */
void outputs_configure(struct outputs *outputs, const json *before, const json *settings,
                       const char *only_for, json *restarted) {
    for (size_t i = 0; i < outputs->count; i++) {
        const struct adapter_type *type = ADAPTER_TYPES[i];
        bool is_on = is_chosen(type, settings, only_for);
        if (outputs->adapters[i] && (!is_on || needs_restart(type, before, settings))) {
            retire(outputs, i);
            if (is_on)
                json_append_text(restarted, type->section->name);
        }
    }
    for (size_t i = 0; i < outputs->count; i++) {
        const struct adapter_type *type = ADAPTER_TYPES[i];
        mutex_lock(outputs->mutex);
        if (outputs->adapters[i])
            adapter_post_settings(outputs->adapters[i], settings);
        else if (is_chosen(type, settings, only_for))
            outputs->adapters[i] = adapter_start(type, outputs->host, settings, outputs->snapshot);
        mutex_unlock(outputs->mutex);
    }
}

/* Calls `visit` for each running adapter, under the lock. */
static void visit_each(struct outputs *outputs, void (*visit)(struct adapter *, void *context),
                       void *context) {
    mutex_lock(outputs->mutex);
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->adapters[i])
            visit(outputs->adapters[i], context);
    mutex_unlock(outputs->mutex);
}

static void signal_stop(struct adapter *adapter, void *context) {
    (void)context;
    adapter_signal_stop(adapter);
}

void outputs_signal_stop(struct outputs *outputs) {
    visit_each(outputs, signal_stop, NULL);
}

void outputs_destroy(struct outputs *outputs, nanos deadline) {
    for (size_t i = 0; i < outputs->count; i++)
        if (outputs->adapters[i])
            adapter_finish(outputs->adapters[i], deadline);
    snapshot_release(outputs->snapshot);
    mutex_destroy(outputs->mutex);
    free(outputs->adapters);
    free(outputs);
}

static void post_snapshot(struct adapter *adapter, void *snapshot) {
    adapter_post_snapshot(adapter, snapshot);
}

void outputs_post_snapshot(struct outputs *outputs, const struct snapshot *snapshot) {
    mutex_lock(outputs->mutex);
    snapshot_release(outputs->snapshot);
    outputs->snapshot = snapshot_retain(snapshot);
    mutex_unlock(outputs->mutex);
    visit_each(outputs, post_snapshot, (void *)snapshot);
}

static void post_moment(struct adapter *adapter, void *moment) {
    adapter_post_moment(adapter, moment);
}

void outputs_post_moment(struct outputs *outputs, const struct moment *moment) {
    visit_each(outputs, post_moment, (void *)moment);
}

static void add_status(struct adapter *adapter, void *statuses) {
    if (adapter_is_listed(adapter))
        json_set(statuses, adapter_name(adapter), adapter_status(adapter));
}

json *outputs_status(struct outputs *outputs) {
    json *statuses = cJSON_CreateObject();
    visit_each(outputs, add_status, statuses);
    return statuses;
}

static void add_clip_names(struct adapter *adapter, void *names) {
    json *clips = adapter_clips(adapter);
    JSON_EACH (clip, clips) {
        const char *name = json_text(clip, "name");
        if (name && *name && !json_has_text(names, name))
            json_append_text(names, name);
    }
    json_free(clips);
}

json *outputs_clips(struct outputs *outputs) {
    json *names = cJSON_CreateArray();
    visit_each(outputs, add_clip_names, names);
    return names;
}

/* An exact name or id comes before a name in another letter case. */
static const json *find_clip(const json *clips, const char *wanted) {
    const json *similar = NULL;
    JSON_EACH (clip, clips) {
        const char *name = json_text(clip, "name");
        if (text_equal(name, wanted) || text_equal(json_text(clip, "id"), wanted))
            return clip;
        if (!similar && text_equal_folded(name, wanted))
            similar = clip;
    }
    return similar;
}

struct performance {
    const char *clip;
    bool is_shown;
};

static void perform(struct adapter *adapter, void *context) {
    struct performance *performance = context;
    json *clips = adapter_clips(adapter);
    const json *clip = find_clip(clips, performance->clip);
    if (clip) {
        struct moment moment = {.kind = MOMENT_PERFORM, .at = clock_now()};
        const char *id = json_text(clip, "id");
        text_store(moment.name, sizeof moment.name, id ? id : json_text(clip, "name"));
        adapter_post_moment(adapter, &moment);
    }
    json_free(clips);
}

static void look_for_clip(struct adapter *adapter, void *context) {
    struct performance *performance = context;
    json *clips = adapter_clips(adapter);
    performance->is_shown |= find_clip(clips, performance->clip) != NULL;
    json_free(clips);
}

bool outputs_have_clip(struct outputs *outputs, const char *clip) {
    struct performance performance = {.clip = clip};
    visit_each(outputs, look_for_clip, &performance);
    return performance.is_shown;
}

void outputs_perform(struct outputs *outputs, const char *clip) {
    visit_each(outputs, perform, &(struct performance){.clip = clip});
}

static void add_to_cast(struct adapter *adapter, void *context) {
    struct cast *cast = context;
    if (!adapter_shows_gestures(adapter))
        return;
    json *clips = adapter_clips(adapter);
    cast->is_present |= clips != NULL;
    if (!clips && !cast->absent)
        cast->absent = adapter_name(adapter);
    else if (!clips && !cast->second_absent)
        cast->second_absent = adapter_name(adapter);
    json_free(clips);
}

struct cast outputs_cast(struct outputs *outputs) {
    struct cast cast = {0};
    visit_each(outputs, add_to_cast, &cast);
    return cast;
}

const struct request_type *outputs_find_request(const char *name) {
    const struct request_type *request = NULL;
    for (size_t i = 0; ADAPTER_TYPES[i] && !request; i++)
        request = request_of(ADAPTER_TYPES[i], name);
    return request;
}

static struct promise *refuse_request(const char *name) {
    struct buffer tables = {0};
    for (size_t i = 0; ADAPTER_TYPES[i]; i++)
        if (request_of(ADAPTER_TYPES[i], name) && !ADAPTER_TYPES[i]->is_needed)
            buffer_printf(&tables, "%s[%s]", tables.size ? " or " : "",
                          ADAPTER_TYPES[i]->section->name);
    struct error error;
    error_set(&error, "not_connected",
              "%s needs an output that is off; add a %s table to the settings", name, tables.data);
    buffer_free(&tables);
    return promise_settled(NULL, &error);
}

struct promise *outputs_request(struct outputs *outputs, const char *name) {
    struct promise **parts = memory_zeroed(outputs->count, sizeof(struct promise *));
    size_t count = 0;
    mutex_lock(outputs->mutex);
    for (size_t i = 0; i < outputs->count; i++) {
        const struct request_type *request = request_of(ADAPTER_TYPES[i], name);
        if (request && outputs->adapters[i])
            parts[count++] = adapter_post_request(outputs->adapters[i], request);
    }
    mutex_unlock(outputs->mutex);
    struct promise *promise = count > 1 ? promise_gather(parts, count, replies_merge) : parts[0];
    free(parts);
    return promise ? promise : refuse_request(name);
}
