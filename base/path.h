/* Paths as UTF-8 text. Every `char *` returned is the caller's to free. */
#pragma once

#include <stdbool.h>

bool path_is_absolute(const char *path);
/* Whether it names another machine, as \\server\share does. Opening such a path signs in there. */
bool path_is_on_network(const char *path);
char *path_join(const char *folder, const char *name);
/* An absolute path: `~` is the home folder, and a relative one starts at `folder`, or at the
 * working folder when that is NULL. */
char *path_resolve(const char *folder, const char *path);
char *path_parent(const char *path);
/* The last part, inside `path`. */
const char *path_name(const char *path);

/* The same text for the ways of writing one absolute path, such as with ".." in it. It does not
 * follow links, and is only for comparing. */
char *path_identity(const char *path);
bool path_is_same(const char *a, const char *b);

/* The bridge's own folders by the system's conventions. They may not exist yet. */
char *path_config_folder(void);
char *path_state_folder(void);
char *path_runtime_folder(void);
