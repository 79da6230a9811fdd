/* OBS's inputs: the sources that are not scenes or groups. Calls fail as obs_ask does. */
#pragma once

#include "adapters/obs/client.h"

/* Its `inputKind` and `inputSettings`, for the caller to free. A scene is `obs_wrong_kind`. */
json *obs_input_read(struct obs *obs, const char *name, struct error *error);
/* Of what obs_input_read gave, which may be NULL. */
bool obs_input_is_text(const json *input);
/* Makes one, hidden in `scene`, and returns OBS's response, which has the `sceneItemId`. Takes
 * `settings`. */
json *obs_input_create(struct obs *obs, const char *scene, const char *name, const char *kind,
                       json *settings, struct error *error);
/* The fields for SetInputSettings. Takes `settings`; those that it leaves out stay as they are. */
json *obs_input_setting(const char *name, json *settings);
