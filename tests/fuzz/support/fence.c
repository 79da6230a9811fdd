/* Keeps an input inside the scratch folder. Files are checked only while the fence is up, since
 * libFuzzer reads and writes its corpus through the same calls. */
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <limits.h>
#include <netdb.h>
#include <stdarg.h>
#include <stdatomic.h>
#include <stdio.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

#include "audio/device/port.h"
#include "base/http_client.h"
#include "base/platform.h"
#include "base/process.h"
#include "tests/fuzz/support/fuzz.h"

static char scratch[256];
static int former_folder;
static atomic_bool is_up, is_littered;

static int entry_remove(const char *path, const struct stat *facts, int kind, struct FTW *place) {
    (void)facts;
    (void)kind;
    return place->level ? remove(path) : 0;
}

static void scratch_remove(void) {
    remove(scratch);
}

static void scratch_create(void) {
    const char *parent = getenv("TMPDIR");
    snprintf(scratch, sizeof scratch, "%s/bridge-fuzz-XXXXXX", parent ? parent : "/tmp");
    REQUIRE(mkdtemp(scratch));
    atexit(scratch_remove);
    setenv("HOME", scratch, true);
    former_folder = open(".", O_RDONLY);
}

void fence_raise(void) {
    if (!*scratch)
        scratch_create();
    REQUIRE(chdir(scratch) == 0);
    is_up = true;
}

void fence_lower(void) {
    is_up = false;
    if (atomic_exchange(&is_littered, false))
        nftw(scratch, entry_remove, 16, FTW_DEPTH | FTW_PHYS);
    REQUIRE(fchdir(former_folder) == 0);
}

const char *scratch_path(const char *name) {
    static char path[PATH_MAX];
    snprintf(path, sizeof path, "%s/%s", scratch, name);
    return path;
}

const char *scratch_write(const char *name, const void *bytes, size_t size) {
    int file = open(name, O_WRONLY | O_CREAT | O_TRUNC, 0600);
    REQUIRE(write(file, bytes, size) == (ssize_t)size);
    close(file);
    return scratch_path(name);
}

const char *scratch_write_text(const char *name, const char *text) {
    return scratch_write(name, text, strlen(text));
}

/* Nothing in the folder is a symbolic link, so only ".." could lead out of it. */
static bool may_touch(const char *path) {
    size_t size = strlen(scratch);
    bool starts_inside =
        *path != '/' || (text_starts_with(path, scratch) && (!path[size] || path[size] == '/'));
    if (!is_up || (starts_inside && !strstr(path, "..")))
        return true;
    errno = EACCES;
    return false;
}

WRAP(open);
int __wrap_open(const char *path, int flags, ...) {
    int mode = 0;
    if (flags & O_CREAT) {
        va_list arguments;
        va_start(arguments, flags);
        mode = va_arg(arguments, int);
        va_end(arguments);
        is_littered = true;
    }
    return may_touch(path) ? __real_open(path, flags, mode) : -1;
}

WRAP(mkdir);
int __wrap_mkdir(const char *path, mode_t mode) {
    is_littered = true;
    return may_touch(path) ? __real_mkdir(path, mode) : -1;
}

WRAP(stat);
int __wrap_stat(const char *path, struct stat *facts) {
    return may_touch(path) ? __real_stat(path, facts) : -1;
}

WRAP(opendir);
DIR *__wrap_opendir(const char *path) {
    return may_touch(path) ? __real_opendir(path) : NULL;
}

WRAP(realpath);
char *__wrap_realpath(const char *path, char *resolved) {
    return may_touch(path) ? __real_realpath(path, resolved) : NULL;
}

WRAP(unlink);
int __wrap_unlink(const char *path) {
    return may_touch(path) ? __real_unlink(path) : -1;
}

WRAP(access);
int __wrap_access(const char *path, int mode) {
    return may_touch(path) ? __real_access(path, mode) : -1;
}

WRAP(link);
int __wrap_link(const char *from, const char *to) {
    return may_touch(from) && may_touch(to) ? __real_link(from, to) : -1;
}

WRAP(rename);
int __wrap_rename(const char *from, const char *to) {
    return may_touch(from) && may_touch(to) ? __real_rename(from, to) : -1;
}

#pragma GCC diagnostic ignored "-Wunused-parameter"
// NOLINTBEGIN(misc-unused-parameters)

WRAP(socket);
int __wrap_socket(int family, int type, int protocol) {
    errno = EACCES;
    return -1;
}

WRAP(getaddrinfo);
int __wrap_getaddrinfo(const char *host, const char *service, const struct addrinfo *hints,
                       struct addrinfo **found) {
    return EAI_NONAME;
}

WRAP(http_client_run);
bool __wrap_http_client_run(struct http_client *client, const struct http_request *request,
                            struct error *error) {
    return error_set(error, "unreachable", "is outside the fence");
}

WRAP(process_start);
struct process *__wrap_process_start(const json *command, const char *folder, const char *input,
                                     struct error *error) {
    error_set(error, "cannot_start", "it is outside the fence");
    return NULL;
}

WRAP(ports_start);
bool __wrap_ports_start(struct error *error) {
    return error_set(error, "no_device", "the sound devices are outside the fence");
}

/* These two only cost time. */

WRAP(fsync);
int __wrap_fsync(int file) {
    return 0;
}

WRAP(platform_write_log);
void __wrap_platform_write_log(const char *line) {
    REQUIRE(text_is_utf8(line, strlen(line)));
    if (getenv("FUZZ_LOG"))
        __real_platform_write_log(line);
}

// NOLINTEND(misc-unused-parameters)
