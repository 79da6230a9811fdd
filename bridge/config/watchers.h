/* Watches the settings file and the files that its look extends. */
#pragma once

#include <stdint.h>

struct watchers;

/* `on_saved` runs on a watcher's thread, and may call watchers_refresh. */
struct watchers *watchers_start(const char *settings_path, void (*on_saved)(void *context),
                                void *context);
/* Takes up files that are newly extended, even missing or broken ones, so that mending one is
 * noticed. One call at a time, and none once watchers_stop has begun. Takes NULL. */
void watchers_refresh(struct watchers *watchers);
/* A number that changes when any of the files does, and is 0 while one is empty. Called as
 * watchers_refresh is. */
uint64_t watchers_stamp(const struct watchers *watchers);
void watchers_stop(struct watchers *watchers);
