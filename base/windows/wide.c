#include "base/windows/wide.h"

#include <windows.h>

#include "base/memory.h"
#include "base/text.h"

wchar_t *wide_from_text(const char *text) {
    int count = MultiByteToWideChar(CP_UTF8, 0, text, -1, NULL, 0);
    wchar_t *wide = memory_zeroed((size_t)count + 1, sizeof *wide);
    MultiByteToWideChar(CP_UTF8, 0, text, -1, wide, count);
    return wide;
}

char *wide_to_text(const wchar_t *wide) {
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = memory_zeroed((size_t)size + 1, 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

static bool wide_starts_with(const wchar_t *wide, const wchar_t *prefix) {
    return _wcsnicmp(wide, prefix, wcslen(prefix)) == 0;
}

/* What follows \\?\ or \\.\, or NULL. */
static const wchar_t *after_prefix(const wchar_t *path) {
    bool has_prefix = wide_starts_with(path, L"\\\\?\\") || wide_starts_with(path, L"\\\\.\\");
    return has_prefix ? path + 4 : NULL;
}

/* The manifest lifts the limit only where an administrator has agreed; the prefix always does. */
wchar_t *wide_from_path(const char *path) {
    enum { LONGEST_PLAIN_FOLDER = MAX_PATH - 13 };
    wchar_t *written = wide_from_text(path);
    DWORD size = GetFullPathNameW(written, 0, NULL, NULL);
    wchar_t *full = memory_zeroed(size + 1, sizeof *full);
    GetFullPathNameW(written, size, full, NULL);
    free(written);
    if (wcslen(full) <= LONGEST_PLAIN_FOLDER || after_prefix(full))
        return full;
    char *plain = wide_to_text(full);
    char *prefixed =
        plain[0] == '\\' ? text_format("\\\\?\\UNC%s", plain + 1) : text_format("\\\\?\\%s", plain);
    wchar_t *wide = wide_from_text(prefixed);
    free(prefixed);
    free(plain);
    free(full);
    return wide;
}

enum path_place wide_path_place(const wchar_t *path) {
    const wchar_t *rest = after_prefix(path);
    if (!rest)
        return wide_starts_with(path, L"\\\\") ? PLACE_NETWORK : PLACE_DRIVE;
    if (wide_starts_with(rest, L"UNC\\"))
        return PLACE_NETWORK;
    return rest[0] && wide_starts_with(rest + 1, L":\\") ? PLACE_DRIVE : PLACE_DEVICE;
}
