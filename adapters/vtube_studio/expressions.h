/* Keeps the mood's expression and the look's on, and leaves the user's own alone.
 *
 * The bridge's are those that the settings name for a mood, and those that it turned on.
 * Expressions outlive the connection, so each is noted on disk before it goes on: after a crash it
 * can be turned off even if the settings no longer name it. */
#pragma once

#include "adapters/vtube_studio/model.h"

/* Start from {.model = ...}. */
struct vts_expressions {
    struct vts_model *model;
    char *model_id;
    json *noted;      /* the files noted on disk for that model */
    json *failed;     /* those refused since the last change of target */
    json *wanted;     /* by file: true for on, false for off whoever turned it on */
    json *look_wants; /* the look's share of that */
    bool is_settled, is_waiting;
    /* Whether to read what is on before changing it, or only afterwards, so that a mood is quick.
     */
    bool should_read, should_confirm;
    nanos next_change;
};

/* Aims at the expressions of `mood` and `look`, either of which may be NULL; the look has the last
 * word. Until the target or the model changes, what the user then does by hand stands. */
void vts_expressions_aim(struct vts_expressions *expressions, const char *mood,
                         const struct look *look);
/* Returns when to call again. */
nanos vts_expressions_advance(struct vts_expressions *expressions, nanos now);
void vts_expressions_free(struct vts_expressions *expressions);
