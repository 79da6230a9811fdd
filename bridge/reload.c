/* Applies the settings to a running bridge. */
#include "avatar/look/report.h"
#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/net.h"
#include "base/text.h"
#include "base/thread.h"
#include "bridge/config/clips.h"
#include "bridge/config/edit.h"
#include "bridge/config/watchers.h"
#include "bridge/parts.h"

#define LONGEST_SAVE MILLISECONDS(500)

static bool configure_director(struct director *director, nanos now, void *settings,
                               struct error *error) {
    (void)error;
    director_configure(director, now, settings);
    json *warnings = dresser_warnings(director_dresser(director));
    JSON_EACH (warning, warnings)
        log_warning("%s", warning->valuestring);
    json_free(warnings);
    return true;
}

static uint64_t life_seed(const struct bridge *bridge, const json *life) {
    const json *seed = json_get(life, "seed");
    return seed ? (uint64_t)(int64_t)seed->valuedouble : bridge->chance_seed;
}

void bridge_apply_settings(struct bridge *bridge, json *settings, json *restarted) {
    const json *life = json_get(settings, "life");
    json *moods = settings_moods(settings);
    json *gestures = clips_gather(settings);
    clips_log_problems(settings);
    json *saved = bridge->settings ? NULL : selections_restore(bridge->selections);
    struct flaw flaw; /* none, as the settings have loaded */
    struct director_settings direction = {
        .wardrobe = wardrobe_create(json_get(settings, "look"), moods, &flaw),
        .saved_presets = saved,
        .repertoire = {gestures, json_get(json_get(settings, "clips"), "moods"),
                       json_get(settings, "aliases")},
        .moods = moods,
        .has_life = life != NULL,
        .seed = life_seed(bridge, life)};
    core_call(bridge->core, configure_director, &direction, NULL);
    json_free(moods);
    json_free(saved);
    json_free(gestures);
    if (!bridge->only_for) {
        speech_configure(bridge->speech, settings);
        input_configure(bridge->input, settings);
    }
    outputs_configure(bridge->outputs, bridge->settings, settings, bridge->only_for, restarted);
    json_free(bridge->settings);
    bridge->settings = settings;
}

static void note_problem(struct bridge *bridge, const struct error *problem) {
    if (*problem->code)
        log_warning("%s", problem->message);
    mutex_lock(bridge->problem_mutex);
    bridge->settings_problem = *problem;
    mutex_unlock(bridge->problem_mutex);
}

/* Moving the addresses would cut off every client, the one that asked included. */
static bool check_control(const struct bridge *bridge, const json *settings,
                          struct error *problem) {
    return json_equal(bridge->control, json_get(settings, "control")) ||
           error_set(problem, "restart_needed",
                     "the change to [control] takes effect when the bridge is next started");
}

/* `init` writes in the working folder, which a running bridge may have passed over. */
static bool check_file(const struct bridge *bridge, struct error *problem) {
    char *path = settings_locate(bridge->overrides);
    bool is_in_use =
        text_equal(path, bridge->settings_path) || file_inspect(path).kind == FILE_MISSING;
    if (!is_in_use)
        error_set(problem, "restart_needed", "%s is not in use; to use it, start the bridge again",
                  path);
    free(path);
    return is_in_use;
}

/* A save in place empties the file first. Read then, it would turn every output off. */
static json *load_between_saves(struct bridge *bridge, struct error *error) {
    for (nanos deadline = clock_now() + LONGEST_SAVE;;) {
        uint64_t before = watchers_stamp(bridge->watchers);
        watchers_refresh(bridge->watchers);
        json *settings = settings_load(bridge->settings_path, bridge->overrides, error);
        if ((before && before == watchers_stamp(bridge->watchers)) || clock_now() > deadline)
            return settings;
        json_free(settings);
        net_wait(NULL, 0, NULL, clock_now() + MILLISECONDS(10));
    }
}

static bool reload(struct bridge *bridge, json *reply, struct error *error) {
    json *settings = load_between_saves(bridge, error);
    if (!settings) {
        error_set(error, error->code, "%s (the last good settings stay in use)", error->message);
        note_problem(bridge, error);
        events_tell_reload(bridge->events, error);
        return false;
    }
    struct error problem = {0};
    if (!check_control(bridge, settings, &problem) || !check_file(bridge, &problem))
        json_set_text(reply, "warning", problem.message);
    bridge_apply_settings(bridge, settings, json_set(reply, "restarted", cJSON_CreateArray()));
    note_problem(bridge, &problem);
    log_info("applied the settings in %s", bridge->settings_path);
    events_tell_reload(bridge->events, NULL);
    return true;
}

bool bridge_reload(struct bridge *bridge, json *reply, struct error *error) {
    mutex_lock(bridge->reload_mutex);
    bool is_applied = bridge->is_stopping ? error_set(error, "busy", "the bridge is stopping")
                                          : reload(bridge, reply, error);
    mutex_unlock(bridge->reload_mutex);
    return is_applied;
}

static bool save_and_reload(struct bridge *bridge, const json *changes, struct error *error) {
    json *saved = settings_edit(bridge->settings_path, changes, error);
    json *reply = cJSON_CreateObject();
    bool is_applied = saved && reload(bridge, reply, error);
    json_free(reply);
    json_free(saved);
    return is_applied;
}

bool bridge_change_settings(struct bridge *bridge, settings_planner *plan, const json *wish,
                            struct error *error) {
    mutex_lock(bridge->reload_mutex);
    json *changes = NULL;
    if (bridge->is_stopping)
        error_set(error, "busy", "the bridge is stopping");
    else
        changes = plan(bridge->settings_path, wish, error);
    bool is_applied = changes && save_and_reload(bridge, changes, error);
    mutex_unlock(bridge->reload_mutex);
    json_free(changes);
    return is_applied;
}

void bridge_request_reload(struct bridge *bridge) {
    json *reply = cJSON_CreateObject();
    struct error error;
    bridge_reload(bridge, reply, &error);
    json_free(reply);
}

json *bridge_settings_status(struct bridge *bridge) {
    json *status = cJSON_CreateObject();
    json_set_text(status, "path", bridge->settings_path);
    mutex_lock(bridge->problem_mutex);
    if (*bridge->settings_problem.code)
        json_set_text(status, "error", bridge->settings_problem.message);
    mutex_unlock(bridge->problem_mutex);
    return status;
}
