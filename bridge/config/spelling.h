#pragma once

/* An absolute path as it should be saved in the settings: relative where it can be, and then with
 * forward slashes, so that the settings and their files can move together to any system. The
 * caller frees it. */
char *settings_spell_path(const char *settings_path, const char *path);
