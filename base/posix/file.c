#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/platform.h"
#include "base/text.h"

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

struct file_info file_inspect(const char *path) {
    struct stat facts;
    if (stat(path, &facts) != 0)
        return (struct file_info){.kind = FILE_MISSING};
    enum file_kind other = S_ISDIR(facts.st_mode) ? FILE_FOLDER : FILE_OTHER;
    return (struct file_info){.kind = S_ISREG(facts.st_mode) ? FILE_REGULAR : other,
                              .size = facts.st_size,
                              .modified = SECONDS(facts.st_mtim.tv_sec) + facts.st_mtim.tv_nsec};
}

bool file_seek(FILE *file, int64_t offset) {
    return fseeko(file, offset, SEEK_SET) == 0;
}

void file_remove(const char *path) {
    unlink(path);
}

static FILE *stream_for(int descriptor, const char *mode) {
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, mode);
    if (!file && descriptor >= 0)
        close(descriptor);
    return file;
}

FILE *platform_open_to_read(const char *path) {
    return stream_for(open(path, O_RDONLY | O_CLOEXEC | O_NONBLOCK), "rb");
}

FILE *platform_create(const char *path, enum file_access access) {
    int mode = access == FILE_SECRET ? 0600 : 0666;
    return stream_for(open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode), "wb");
}

bool platform_flush_to_disk(FILE *file) {
    return fsync(fileno(file)) == 0;
}

bool platform_rename_over(const char *from, const char *to) {
    return rename(from, to) == 0;
}

/* FAT has no links, and so no way but to look first. */
bool platform_rename(const char *from, const char *to) {
    if (link(from, to) == 0)
        return unlink(from) == 0;
    if (errno != EEXIST && access(to, F_OK) != 0)
        return rename(from, to) == 0;
    errno = EEXIST;
    return false;
}

bool platform_make_folder(const char *path) {
    return mkdir(path, 0700) == 0;
}

bool platform_list_folder(const char *path, json *names) {
    DIR *folder = opendir(path);
    if (!folder)
        return false;
    for (const struct dirent *entry; (entry = readdir(folder));)
        if (!text_equal(entry->d_name, ".") && !text_equal(entry->d_name, ".."))
            json_append_text(names, entry->d_name);
    closedir(folder);
    return true;
}

char *platform_follow_link(const char *path) {
    char *target = realpath(path, NULL);
    return target ? target : text_copy(path);
}
