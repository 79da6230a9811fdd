/* settings, configure, deck_token, devices and thresholds: what the panel's set-up asks */
#include <math.h>

#include "audio/capture/calibration.h"
#include "base/thread.h"
#include "bridge/messages/messages.h"
#include "bridge/setup/offer.h"

static bool handle_settings(struct call *call, struct error *error) {
    (void)error;
    struct bridge *bridge = call->bridge;
    mutex_lock(bridge->reload_mutex);
    json_set(call->reply, "settings", offer_read(bridge->settings));
    mutex_unlock(bridge->reload_mutex);
    return true;
}

const struct message_type SETTINGS_MESSAGE = {
    .name = "settings", .needs_token = true, .handle = handle_settings};

static bool handle_configure(struct call *call, struct error *error) {
    const json *changes = json_get(call->fields, "changes");
    return bridge_change_settings(call->bridge, offer_plan, changes, error) &&
           handle_settings(call, error);
}

const struct message_type CONFIGURE_MESSAGE = {
    .name = "configure",
    .fields = (const struct field[]){{"changes", FIELD_OBJECT, .is_required = true}, {0}},
    .needs_token = true,
    .handle = handle_configure,
};

static bool handle_deck_token(struct call *call, struct error *error) {
    (void)error;
    json_set_text(call->reply, "deck_token", server_deck_token(call->bridge->server));
    return true;
}

const struct message_type DECK_TOKEN_MESSAGE = {
    .name = "deck_token", .needs_token = true, .handle = handle_deck_token};

static bool handle_devices(struct call *call, struct error *error) {
    struct bridge *bridge = call->bridge;
    mutex_lock(bridge->reload_mutex); /* devices_list takes one caller at a time */
    json *groups = devices_list(speech_devices(bridge->speech), error);
    mutex_unlock(bridge->reload_mutex);
    if (!groups)
        return false;
    JSON_EACH (group, groups)
        json_set(call->reply, group->string, json_copy(group));
    json_free(groups);
    return true;
}

const struct message_type DEVICES_MESSAGE = {
    .name = "devices", .needs_token = true, .handle = handle_devices};

static bool step_level(const json *fields, const char *step, double *level, struct error *error) {
    struct tally tally = {0};
    JSON_EACH (reading, json_get(fields, step)) {
        if (!cJSON_IsNumber(reading))
            return error_set(error, "bad_field", "\"%s\" must list levels in dB, as numbers", step);
        tally_add(&tally, reading->valuedouble);
    }
    *level = tally_level(&tally);
    return true;
}

static bool handle_thresholds(struct call *call, struct error *error) {
    const json *fields = call->fields;
    double room = 0, talk = 0, shout = 0;
    struct thresholds thresholds;
    if (!step_level(fields, "room", &room, error) || !step_level(fields, "talk", &talk, error) ||
        !step_level(fields, "shout", &shout, error) ||
        !thresholds_choose(room, talk, shout, &thresholds, error))
        return false;
    json_set_number(call->reply, "threshold_db", thresholds.talk);
    json_set(call->reply, "loud_db",
             isnan(thresholds.loud) ? cJSON_CreateNull() : cJSON_CreateNumber(thresholds.loud));
    return true;
}

const struct message_type THRESHOLDS_MESSAGE = {
    .name = "thresholds",
    .fields = (const struct field[]){{"room", FIELD_LIST, .is_required = true},
                                     {"talk", FIELD_LIST, .is_required = true},
                                     {"shout", FIELD_LIST},
                                     {0}},
    .is_read_only = true,
    .handle = handle_thresholds,
};
