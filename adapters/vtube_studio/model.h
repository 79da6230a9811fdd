/* What VTube Studio has loaded, kept up to date, in the shape that `vts model --json` prints:
 *
 *   {"model": {"loaded", "id", "name"}, "expressions": [{"file", "name", "active"}],
 *    "hotkeys": [{"id", "name", "type"}], "inputs": [{"name", "min", "max", "default"}],
 *    "meshes": [NAME]}
 *
 * Every text named here is present. */
#pragma once

#include "adapters/adapter.h"
#include "adapters/vtube_studio/client.h"

struct vts_model {
    struct adapter *adapter;
    struct vts_client *client;
    json *listing; /* NULL until it has been read */
    json *draft;
    int awaited; /* replies still to come for the draft */
    nanos next_read;
    bool has_failed, has_changed;
};

/* Subscribes to changes of model. */
void vts_model_start(struct vts_model *model, struct adapter *adapter, struct vts_client *client);
void vts_model_free(struct vts_model *model);
/* Has it read again, starting after this call. */
void vts_model_refresh(struct vts_model *model);
/* Returns when to call again. */
nanos vts_model_advance(struct vts_model *model, nanos now);
/* True once after each reading. */
bool vts_model_take_reading(struct vts_model *model);
/* Whether the listing is not about to be replaced. */
bool vts_model_is_current(const struct vts_model *model);

/* NULL when no model is loaded. */
const char *vts_model_id(const struct vts_model *model);
const char *vts_model_name(const struct vts_model *model);

enum vts_part { VTS_EXPRESSION, VTS_HOTKEY };
/* By file or id, else by name, in any letter case. `name` may be NULL. */
json *vts_model_find(const struct vts_model *model, enum vts_part part, const char *name);
/* The model's own spelling of a mesh's name; `name` itself if it has no such mesh. */
const char *vts_model_mesh(const struct vts_model *model, const char *name);
/* Warns of each expression and hotkey in the settings or the look that the model lacks, and
 * of a mood's hotkey that would undo itself. */
void vts_model_check_settings(const struct vts_model *model);
