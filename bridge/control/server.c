#include "bridge/control/server.h"

#include "base/file.h"
#include "base/log.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "base/thread.h"
#include "bridge/control/access.h"
#include "bridge/control/connection.h"

/* Clients over the limit that are being told so. Any more wait in the system's queue. */
enum { MAX_SURPLUS = 32 };
#define CLOSING_TIME MILLISECONDS(100)
#define REST_AFTER_FAILED_ACCEPT MILLISECONDS(20)

struct server {
    struct service service;
    socket_id port_listener, local_listener;
    char *socket_path;      /* NULL unless this server made the file */
    int64_t socket_created; /* tells it from a successor's at the same path */
    struct thread *thread;

    struct mutex *mutex; /* held by the server's thread to change these, and by others to read */
    struct connection *connections[MAX_CLIENTS + MAX_SURPLUS];
    size_t connection_count;
};

static bool server_explain(struct error *error, const char *flag) {
    if (error && text_equal(error->code, "address_in_use"))
        error_set(error, "address_in_use",
                  "%s: is another bridge already running? Stop it, or give this one its own %s",
                  error->message, flag);
    return false;
}

static bool server_listen_on_port(struct server *server, const json *control, struct error *error) {
    const char *host = json_text(control, "host");
    int port = (int)json_number(control, "port", 0);
    server->port_listener = net_listen(host && *host ? host : "127.0.0.1", port, error);
    return server->port_listener != NO_SOCKET || server_explain(error, "--port");
}

static bool server_listen_on_socket(struct server *server, const char *path, struct error *error) {
    if (!path || !*path || !net_has_local_sockets())
        return true;
    char *folder = path_parent(path);
    if (folder_create(folder, error))
        server->local_listener = net_listen_local(path, error);
    free(folder);
    if (server->local_listener == NO_SOCKET && error && text_equal(error->code, "unwritable")) {
        log_warning("there is no socket, so give each command --port: %s", error->message);
        return true;
    }
    if (server->local_listener == NO_SOCKET)
        return server_explain(error, "--socket");
    server->socket_path = text_copy(path);
    server->socket_created = file_inspect(path).modified;
    return true;
}

struct server *server_open(const json *control, const char *state_folder, struct error *error) {
    struct server *server = NEW(struct server);
    server->port_listener = server->local_listener = NO_SOCKET;
    server->mutex = mutex_create();
    server->service.departures = waker_create();
    atomic_init(&server->service.closing_at, NEVER);
    if (!server_listen_on_port(server, control, error) ||
        !server_listen_on_socket(server, json_text(control, "socket"), error)) {
        server_close(server);
        return NULL;
    }
    server->service.token = access_load_token(state_folder);
    server->service.deck_token = access_load_deck_token(state_folder);
    return server;
}

static void server_remove_connection(struct server *server, size_t index) {
    struct connection *connection = server->connections[index];
    mutex_lock(server->mutex);
    server->connections[index] = server->connections[--server->connection_count];
    mutex_unlock(server->mutex);
    connection_destroy(connection);
}

static void server_remove_departed(struct server *server) {
    for (size_t i = server->connection_count; i-- > 0;)
        if (server->connections[i]->is_done)
            server_remove_connection(server, i);
}

struct census {
    size_t served, served_strangers, surplus_strangers;
};

static struct census server_take_census(const struct server *server) {
    struct census census = {0};
    for (size_t i = 0; i < server->connection_count; i++) {
        const struct connection *connection = server->connections[i];
        bool is_served = !connection->is_surplus && !connection->is_done;
        census.served += is_served;
        census.served_strangers += is_served && connection->is_stranger;
        census.surplus_strangers += connection->is_surplus && connection->is_stranger;
    }
    return census;
}

static bool server_has_room(const struct server *server) {
    return server->connection_count < COUNT_OF(server->connections);
}

static void server_accept(struct server *server, socket_id listener) {
    bool is_loopback = false;
    socket_id socket = net_accept(listener, &is_loopback);
    if (socket == NO_SOCKET) { /* out of descriptors, perhaps, which leaves the listener ready */
        net_wait(NULL, 0, NULL, clock_now() + REST_AFTER_FAILED_ACCEPT);
        return;
    }
    enum peer peer = is_loopback ? PEER_LOCAL : PEER_REMOTE;
    if (listener == server->local_listener)
        peer = PEER_OWNER;
    /* Strangers get only half of each kind of place, so they cannot lock this machine out. */
    struct census census = server_take_census(server);
    bool is_surplus = census.served >= MAX_CLIENTS ||
                      (peer == PEER_REMOTE && census.served_strangers >= MAX_STRANGERS);
    if (is_surplus && peer == PEER_REMOTE && census.surplus_strangers >= MAX_SURPLUS / 2) {
        net_close(socket);
        return;
    }
    /* Started under the lock, so that no event falls between its subscribing and being listed. */
    mutex_lock(server->mutex);
    struct connection *connection = connection_start(&server->service, socket, peer, is_surplus);
    server->connections[server->connection_count++] = connection;
    mutex_unlock(server->mutex);
}

static void server_run(void *argument) {
    struct server *server = argument;
    while (server->service.closing_at == NEVER) {
        struct watch watches[] = {{server->local_listener, .wants_read = server_has_room(server)},
                                  {server->port_listener, .wants_read = server_has_room(server)}};
        net_wait(watches, COUNT_OF(watches), server->service.departures, NEVER);
        server_remove_departed(server);
        for (size_t i = 0; i < COUNT_OF(watches); i++)
            if (watches[i].readable && server_has_room(server))
                server_accept(server, watches[i].socket);
    }
    for (size_t i = 0; i < server->connection_count; i++)
        waker_wake(server->connections[i]->waker);
    while (server->connection_count > 0)
        server_remove_connection(server, 0);
}

void server_start(struct server *server, const struct message_handler *handler) {
    server->service.handler = *handler;
    server->thread = thread_start("control", server_run, server);
}

void server_close(struct server *server) {
    if (!server)
        return;
    server->service.closing_at = clock_now() + CLOSING_TIME;
    waker_wake(server->service.departures);
    if (server->thread)
        thread_join(server->thread);
    if (server->socket_path && file_inspect(server->socket_path).modified == server->socket_created)
        file_remove(server->socket_path);
    net_close(server->local_listener);
    net_close(server->port_listener);
    waker_destroy(server->service.departures);
    mutex_destroy(server->mutex);
    free(server->service.token);
    free(server->service.deck_token);
    free(server->socket_path);
    free(server);
}

void server_broadcast(struct server *server, const json *event) {
    char *text = json_print(event);
    mutex_lock(server->mutex);
    for (size_t i = 0; i < server->connection_count; i++)
        connection_post_event(server->connections[i], text);
    mutex_unlock(server->mutex);
    free(text);
}

const char *server_deck_token(const struct server *server) {
    return server->service.deck_token;
}
