/* The keys of [stage] and the kinds of binding that are for a 3D model. */
#pragma once

#include "adapters/colour.h"
#include "adapters/vrm/shapes.h"

#define MODEL_PART_PREFIX "part/"
#define MODEL_TINT_PREFIX "tint/"

extern const char *const MODEL_SHOTS[], *const MODEL_STATES[];
extern const struct option MODEL_CLIP_OPTION[];

/* clang-format off */
#define MODEL_OPTIONS                                                                              \
    {"model", OPTION_PATH, .is_live = true},                                                       \
    {"library", OPTION_PATH, "\"models\"", .is_live = true},                                       \
    {"catalog", OPTION_PATH, .is_live = true},                                                     \
    {"shot", OPTION_CHOICE, "\"bust\"", .choices = MODEL_SHOTS, .is_live = true},                  \
    {"background", OPTION_TEXT, "\"transparent\"", .is_live = true},                               \
    {"max_fps", OPTION_INTEGER, "60", .min = 1, .max = 240, .is_live = true},                      \
    {"base_clips", OPTION_MAP, .choices = MODEL_STATES, .children = MODEL_CLIP_OPTION,             \
     .is_live = true},                                                                             \
    VRM_INTENSITY_OPTION

#define MODEL_KINDS                                                                                \
    VRM_SHAPE_KIND,                                                                                \
    {MODEL_PART_PREFIX, "NAME", {.type = OPTION_BOOL}, .hidden = "false"},                         \
    {MODEL_TINT_PREFIX, "PART", .load = tint_load}
/* clang-format on */

/* three.js and three-vrm, as one module. Empty in a build that was made without them. */
extern const unsigned char MODEL_LIBRARIES[];
extern const size_t MODEL_LIBRARIES_SIZE;

bool model_settings_finish(json *table, struct objection *objection);
void model_settings_describe(const json *table, struct buffer *lines);
/* Whether the loaded [stage] asks for a model. */
bool model_is_wanted(const json *table);
/* What keeps this build from drawing one, or NULL. */
const char *model_obstacle(void);
