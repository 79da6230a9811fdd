#include <errno.h>
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include "base/memory.h"
#include "base/path.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/windows/owner.h"
#include "base/windows/wide.h"

/* So that nothing of ours stands in the way of an editor's save. */
enum { SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE };
/* Virus scanners, indexers and editors hold a file for a moment, above all a new one. */
#define HOLDER_PATIENCE SECONDS(2)

/* Always false. */
static bool set_errno(void) {
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_BAD_NETPATH:
    case ERROR_BAD_NET_NAME:
        errno = ENOENT;
        break;
    case ERROR_DISK_FULL:
        errno = ENOSPC;
        break;
    case ERROR_ALREADY_EXISTS:
    case ERROR_FILE_EXISTS:
        errno = EEXIST;
        break;
    case ERROR_SHARING_VIOLATION:
    case ERROR_LOCK_VIOLATION:
    case ERROR_USER_MAPPED_FILE:
        errno = EBUSY;
        break;
    case ERROR_FILENAME_EXCED_RANGE:
        errno = ENAMETOOLONG;
        break;
    default:
        errno = EACCES;
    }
    return false;
}

static int64_t join_halves(DWORD high, DWORD low) {
    return (int64_t)((uint64_t)high << 32 | low);
}

/* After a failure: pauses and is true, if it is worth another try. */
static bool await_holder(nanos since) {
    if (errno != EBUSY || clock_now() - since > HOLDER_PATIENCE)
        return false;
    Sleep(20);
    return true;
}

static HANDLE open_to_inspect(const wchar_t *path) {
    return CreateFileW(path, 0, SHARE_ALL, NULL, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

struct file_info file_inspect(const char *path) {
    wchar_t *wide = wide_from_path(path);
    bool is_device = wide_path_place(wide) == PLACE_DEVICE;
    HANDLE handle = is_device ? INVALID_HANDLE_VALUE : open_to_inspect(wide);
    free(wide);
    if (handle == INVALID_HANDLE_VALUE)
        return (struct file_info){.kind = is_device ? FILE_OTHER : FILE_MISSING};
    struct file_info info = {.kind = FILE_OTHER};
    BY_HANDLE_FILE_INFORMATION facts;
    if (GetFileType(handle) == FILE_TYPE_DISK && GetFileInformationByHandle(handle, &facts)) {
        info.kind = facts.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY ? FILE_FOLDER : FILE_REGULAR;
        info.size = join_halves(facts.nFileSizeHigh, facts.nFileSizeLow);
        info.modified =
            join_halves(facts.ftLastWriteTime.dwHighDateTime, facts.ftLastWriteTime.dwLowDateTime);
    }
    CloseHandle(handle);
    return info;
}

bool file_seek(FILE *file, int64_t offset) {
    return _fseeki64(file, offset, SEEK_SET) == 0;
}

void file_remove(const char *path) {
    wchar_t *wide = wide_from_path(path);
    for (nanos since = clock_now(); !(DeleteFileW(wide) || set_errno()) && await_holder(since);) {
    }
    free(wide);
}

static FILE *stream_open(const char *path, bool is_new, SECURITY_ATTRIBUTES *security) {
    wchar_t *wide = wide_from_path(path);
    nanos since = clock_now();
    HANDLE handle;
    do {
        handle = CreateFileW(wide, is_new ? GENERIC_WRITE : GENERIC_READ, SHARE_ALL, security,
                             is_new ? CREATE_NEW : OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, NULL);
    } while (!(handle != INVALID_HANDLE_VALUE || set_errno()) && await_holder(since));
    free(wide);
    if (handle == INVALID_HANDLE_VALUE)
        return NULL;
    int descriptor = _open_osfhandle((intptr_t)handle, _O_BINARY | _O_NOINHERIT);
    FILE *file = descriptor < 0 ? NULL : _fdopen(descriptor, is_new ? "wb" : "rb");
    if (descriptor < 0)
        CloseHandle(handle);
    else if (!file)
        _close(descriptor);
    return file;
}

FILE *platform_open_to_read(const char *path) {
    return stream_open(path, false, NULL);
}

FILE *platform_create(const char *path, enum file_access access) {
    if (file_inspect(path).kind != FILE_MISSING) {
        errno = EEXIST;
        return NULL;
    }
    SECURITY_ATTRIBUTES security = {sizeof security};
    if (access == FILE_SECRET && !owner_restrict(&security, FILE_REGULAR)) {
        set_errno();
        return NULL;
    }
    FILE *file = stream_open(path, true, &security);
    LocalFree(security.lpSecurityDescriptor);
    return file;
}

bool platform_flush_to_disk(FILE *file) {
    return _commit(_fileno(file)) == 0;
}

static bool rename_once(const wchar_t *from, const wchar_t *to, DWORD flags) {
    if (MoveFileExW(from, to, flags | MOVEFILE_WRITE_THROUGH))
        return true;
    set_errno();
    /* A target that is open elsewhere is reported as one that is forbidden. */
    if (errno == EACCES &&
        !(GetFileAttributesW(to) & (FILE_ATTRIBUTE_READONLY | FILE_ATTRIBUTE_DIRECTORY)))
        errno = EBUSY;
    return false;
}

static bool rename_patiently(const char *from, const char *to, DWORD flags) {
    wchar_t *wide_from = wide_from_path(from), *wide_to = wide_from_path(to);
    nanos since = clock_now();
    bool is_moved;
    do {
        is_moved = rename_once(wide_from, wide_to, flags);
    } while (!is_moved && await_holder(since));
    free(wide_from);
    free(wide_to);
    return is_moved;
}

bool platform_rename_over(const char *from, const char *to) {
    return rename_patiently(from, to, MOVEFILE_REPLACE_EXISTING);
}

bool platform_rename(const char *from, const char *to) {
    return rename_patiently(from, to, 0);
}

bool platform_make_folder(const char *path) {
    wchar_t *wide = wide_from_path(path);
    SECURITY_ATTRIBUTES security = {sizeof security};
    bool is_made = (owner_restrict(&security, FILE_FOLDER) && CreateDirectoryW(wide, &security)) ||
                   set_errno();
    LocalFree(security.lpSecurityDescriptor);
    free(wide);
    return is_made;
}

bool platform_list_folder(const char *path, json *names) {
    char *pattern = path_join(path, "*");
    wchar_t *wide = wide_from_path(pattern);
    WIN32_FIND_DATAW entry;
    HANDLE search = FindFirstFileW(wide, &entry);
    bool is_open = search != INVALID_HANDLE_VALUE || set_errno();
    for (bool has_entry = is_open; has_entry; has_entry = FindNextFileW(search, &entry)) {
        char *name = wide_to_text(entry.cFileName);
        if (!text_equal(name, ".") && !text_equal(name, ".."))
            json_append_text(names, name);
        free(name);
    }
    if (is_open)
        FindClose(search);
    free(wide);
    free(pattern);
    return is_open;
}

char *platform_follow_link(const char *path) {
    wchar_t *wide = wide_from_path(path);
    bool may_be_link = GetFileAttributesW(wide) & FILE_ATTRIBUTE_REPARSE_POINT;
    HANDLE handle = may_be_link ? open_to_inspect(wide) : INVALID_HANDLE_VALUE;
    free(wide);
    if (handle == INVALID_HANDLE_VALUE)
        return text_copy(path);
    DWORD size = GetFinalPathNameByHandleW(handle, NULL, 0, 0);
    wide = memory_zeroed(size + 1, sizeof *wide);
    GetFinalPathNameByHandleW(handle, wide, size, 0);
    CloseHandle(handle);
    char *target = *wide ? wide_to_text(wide) : text_copy(path);
    free(wide);
    return target;
}
