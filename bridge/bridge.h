/* One running character: its director, speech and adapters, wired together. */
#pragma once

#include "bridge/config/settings.h"
#include "bridge/control/server.h"

struct bridge;

/* Loads the settings, opens the control addresses and starts everything. `overrides` must
 * outlive it. */
struct bridge *bridge_start(const struct overrides *overrides, struct error *error);
/* For a command that finds no bridge running: starts only the adapter that answers messages of
 * `type`, and listens nowhere. */
struct bridge *bridge_start_for(const char *type, const struct overrides *overrides,
                                struct error *error);
void bridge_stop(struct bridge *bridge);
/* The first step of that, which waits for nothing: ends the lines and has every app put at rest. */
void bridge_leave_air(struct bridge *bridge);

/* Handles a message, from any thread, but not in the core. */
struct promise *bridge_handle(struct bridge *bridge, const json *message,
                              const struct caller *caller);
/* Reads the settings again and logs the outcome, from any thread, but not in the core. */
void bridge_request_reload(struct bridge *bridge);
