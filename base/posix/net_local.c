#include "base/sockets.h"

#include <string.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "base/file.h"

bool net_has_local_sockets(void) {
    return true;
}

static bool address_fill(struct sockaddr_un *address, const char *path, const char *code,
                         struct error *error) {
    *address = (struct sockaddr_un){.sun_family = AF_UNIX};
    size_t size = strlen(path) + 1;
    if (size > sizeof address->sun_path)
        return error_set(error, code,
                         "the socket path %s is too long; choose one of at most %zu bytes", path,
                         sizeof address->sun_path - 1);
    memcpy(address->sun_path, path, size);
    return true;
}

/* NO_SOCKET leaves the cause in errno. */
static socket_id local_connect(const struct sockaddr_un *address) {
    socket_id socket = socket_open(AF_UNIX, SOCK_STREAM);
    if (socket == NO_SOCKET ||
        connect((int)socket, (const struct sockaddr *)address, sizeof *address) == 0)
        return socket;
    int cause = errno;
    net_close(socket);
    errno = cause;
    return NO_SOCKET;
}

socket_id net_connect_local(const char *path, struct error *error) {
    struct sockaddr_un address;
    if (!address_fill(&address, path, "unreachable", error))
        return NO_SOCKET;
    socket_id socket = local_connect(&address);
    if (socket != NO_SOCKET)
        return socket;
    if (errno == ENOENT || errno == ECONNREFUSED)
        error_set(error, "refused", "nothing is listening there");
    else
        error_set(error, "unreachable", "%s", strerror(errno));
    return NO_SOCKET;
}

static bool listen_fail(const char *path, struct error *error) {
    return error_set(error, errno == ENOSPC ? "unwritable" : "cannot_listen",
                     "cannot listen on %s: %s", path, file_describe_cause(errno));
}

/* Removes what a crashed listener left behind, and nothing else. */
static bool path_vacate(const struct sockaddr_un *address, struct error *error) {
    const char *path = address->sun_path;
    struct stat info;
    if (lstat(path, &info) != 0)
        return true;
    if (!S_ISSOCK(info.st_mode))
        return error_set(error, "cannot_listen",
                         "%s exists and is not a socket; choose another path for the socket", path);
    socket_id probe = local_connect(address);
    if (probe != NO_SOCKET || errno == EAGAIN) {
        net_close(probe);
        return error_set(error, "address_in_use", "the socket %s is already in use", path);
    }
    return (errno == ECONNREFUSED && unlink(path) == 0) || listen_fail(path, error);
}

socket_id net_listen_local(const char *path, struct error *error) {
    struct sockaddr_un address;
    if (!address_fill(&address, path, "cannot_listen", error) || !path_vacate(&address, error))
        return NO_SOCKET;
    socket_id socket = socket_open(AF_UNIX, SOCK_STREAM);
    /* No one can connect before listen(), so the mode is set in time. */
    if (socket != NO_SOCKET &&
        bind((int)socket, (const struct sockaddr *)&address, sizeof address) == 0 &&
        chmod(path, S_IRUSR | S_IWUSR) == 0 && listen((int)socket, SOMAXCONN) == 0)
        return socket;
    listen_fail(path, error);
    net_close(socket);
    return NO_SOCKET;
}
