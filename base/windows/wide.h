/* Between the program's UTF-8 and Windows' UTF-16. The caller frees each result. */
#pragma once

#include <wchar.h>

wchar_t *wide_from_text(const char *text);
char *wide_to_text(const wchar_t *wide);

/* The full path, in the form that the system takes at any length. */
wchar_t *wide_from_path(const char *path);
/* Where such a path leads, judged without opening it. CON, NUL and pipes are devices. */
enum path_place { PLACE_DRIVE, PLACE_NETWORK, PLACE_DEVICE };
enum path_place wide_path_place(const wchar_t *path);
