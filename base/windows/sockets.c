#include "base/sockets.h"

#include <windows.h>

#include "base/text.h"

static socket_id socket_prepare(SOCKET socket) {
    if (socket == INVALID_SOCKET)
        return NO_SOCKET;
    u_long on = 1;
    ioctlsocket(socket, (long)FIONBIO, &on);
    return (socket_id)socket;
}

socket_id socket_open(int family, int type) {
    return socket_prepare(
        WSASocketW(family, type, 0, NULL, 0, WSA_FLAG_OVERLAPPED | WSA_FLAG_NO_HANDLE_INHERIT));
}

socket_id socket_accept(socket_id listener, struct sockaddr_storage *peer) {
    int size = sizeof *peer;
    SOCKET socket = accept((SOCKET)listener, (struct sockaddr *)peer, &size);
    if (socket != INVALID_SOCKET) /* NOLINTNEXTLINE(performance-no-int-to-ptr): it is a handle */
        SetHandleInformation((HANDLE)socket, HANDLE_FLAG_INHERIT, 0);
    return socket_prepare(socket);
}

/* Windows does so unasked. SO_REUSEADDR would let a second bridge take the port, and with
 * SO_EXCLUSIVEADDRUSE the last run's connections would keep a restart from it. */
void socket_claim_port(socket_id socket) {
    (void)socket;
}

void socket_share_port(socket_id socket) {
    socket_set_option(socket, SOL_SOCKET, SO_REUSEADDR, 1);
}

/* Windows retries a refused connection for two seconds. This is SIO_TCP_INITIAL_RTO with
 * TCP_INITIAL_RTO_NO_SYN_RETRANSMISSIONS, which older mingw headers lack. */
void socket_skip_retries(socket_id socket) {
    struct {
        USHORT round_trip;
        UCHAR retransmissions;
    } parameters = {(USHORT)-1, (UCHAR)-2};
    DWORD returned = 0;
    WSAIoctl((SOCKET)socket, _WSAIOW(IOC_VENDOR, 17), &parameters, sizeof parameters, NULL, 0,
             &returned, NULL, NULL);
}

int socket_last_cause(void) {
    return WSAGetLastError();
}

bool socket_cause_is_wait(int cause) {
    return cause == WSAEWOULDBLOCK;
}

char *socket_describe_cause(int cause) {
    wchar_t wide[256];
    char words[768];
    if (!FormatMessageW(FORMAT_MESSAGE_FROM_SYSTEM | FORMAT_MESSAGE_IGNORE_INSERTS, NULL,
                        (DWORD)cause, 0, wide, ARRAYSIZE(wide), NULL) ||
        !WideCharToMultiByte(CP_UTF8, 0, wide, -1, words, sizeof words, NULL, NULL))
        return text_format("network error %d", cause);
    text_trim(words);
    return text_copy(words);
}

void net_finish_writing(socket_id socket) {
    shutdown((SOCKET)socket, SD_SEND);
}

void net_close(socket_id socket) {
    if (socket != NO_SOCKET)
        closesocket((SOCKET)socket);
}

bool net_has_local_sockets(void) {
    return false;
}

socket_id net_listen_local(const char *path, struct error *error) {
    error_set(error, "cannot_listen", "Windows has no socket files such as %s; use the port", path);
    return NO_SOCKET;
}

socket_id net_connect_local(const char *path, struct error *error) {
    error_set(error, "unreachable", "Windows has no socket files such as %s; use the port", path);
    return NO_SOCKET;
}
