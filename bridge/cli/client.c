#include "bridge/cli/client.h"

#include <string.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"

enum { MAX_TOKEN_SIZE = 4096, MAX_LINE_SIZE = 64 * 1024 * 1024 };

struct client {
    socket_id socket;
    struct buffer received;
    json *passed_over;
    bool uses_port;
};

bool client_write(struct client *client, const char *bytes, size_t size, nanos deadline) {
    while (size > 0 && clock_now() < deadline) {
        ptrdiff_t written = net_write(client->socket, bytes, size);
        if (written == NET_ENDED)
            return false;
        if (written == 0)
            net_wait(&(struct watch){client->socket, .wants_write = true}, 1, NULL, deadline);
        bytes += written;
        size -= (size_t)written;
    }
    return size == 0;
}

void client_finish_writing(struct client *client) {
    net_finish_writing(client->socket);
}

static bool read_more(struct client *client, nanos deadline, struct error *error) {
    if (clock_now() >= deadline || client->received.size > MAX_LINE_SIZE)
        return error_set(error, "timeout", "the bridge did not answer; see its log, or restart it");
    net_wait(&(struct watch){client->socket, .wants_read = true}, 1, NULL, deadline);
    char bytes[16384];
    ptrdiff_t size = net_read(client->socket, bytes, sizeof bytes);
    if (size == NET_ENDED)
        return error_set(error, "disconnected", "the bridge closed the connection");
    buffer_append(&client->received, bytes, (size_t)size);
    return true;
}

static json *read_line(struct client *client, nanos deadline, struct error *error) {
    struct buffer *received = &client->received;
    while (!received->data || !strchr(received->data, '\n'))
        if (!read_more(client, deadline, error))
            return NULL;
    size_t size = strcspn(received->data, "\n");
    json *line = json_parse(received->data, size, error);
    buffer_consume(received, size + 1);
    if (!line)
        error_set(error, "not_a_bridge",
                  "another program answered in place of the bridge; check the port");
    return line;
}

json *client_receive(struct client *client, nanos deadline, struct error *error) {
    json *earlier = cJSON_DetachItemFromArray(client->passed_over, 0);
    return earlier ? earlier : read_line(client, deadline, error);
}

json *client_ask(struct client *client, json *message, nanos deadline, struct error *error) {
    json_set_number(message, "id", 1);
    char *text = json_print(message);
    /* If the bridge hangs up, what it said first is still worth reading. */
    if (client_write(client, text, strlen(text), deadline))
        client_write(client, "\n", 1, deadline);
    free(text);
    json_free(message);

    json *line = read_line(client, deadline, error);
    for (; json_get(line, "event"); line = read_line(client, deadline, error))
        json_append(client->passed_over, line);
    cJSON_DeleteItemFromObjectCaseSensitive(line, "id");
    return line;
}

static char *read_token(const struct overrides *overrides) {
    char *folder = settings_state_folder(overrides);
    char *path = path_join(folder, "control-token");
    struct buffer contents = {0};
    file_read(path, MAX_TOKEN_SIZE, &contents, NULL);
    free(path);
    free(folder);
    char *token = buffer_take(&contents);
    text_trim(token);
    return token;
}

/* A token counts only in a connection's first message. A refusal is left for the command's own
 * message to meet, as a program on the bridge's machine needs none. */
static bool present_token(struct client *client, const struct overrides *overrides,
                          struct error *error) {
    char *token = read_token(overrides);
    json *greeting = cJSON_CreateObject();
    json_set_text(greeting, "type", "status");
    if (*token)
        json_set_text(greeting, "token", token);
    free(token);
    json *reply = client_ask(client, greeting, clock_now() + CLIENT_PATIENCE, error);
    bool is_answered = reply != NULL;
    json_free(reply);
    return is_answered;
}

/* Only a refusal shows that no bridge is there. Takes `address`. */
static void explain_failure(char *address, struct error *error) {
    if (text_equal(error->code, "refused"))
        error_set(error, "not_running",
                  "no bridge is running at %s; start one with `avatar-bridge run`", address);
    else
        error_set(error, "unreachable", "cannot reach the bridge at %s: %s", address,
                  error->message);
    free(address);
}

static socket_id connect_to_port(const json *control, struct error *error) {
    const char *host = json_text(control, "host");
    if (text_equal(host, "0.0.0.0") || text_equal(host, "::"))
        host = "localhost";
    int port = (int)json_number(control, "port", 0);
    socket_id socket = net_connect(host, port, NULL, clock_now() + SECONDS(5), error);
    if (socket == NO_SOCKET)
        explain_failure(text_format("%s:%d", host, port), error);
    return socket;
}

static socket_id connect_to_path(const char *path, struct error *error) {
    socket_id socket = net_connect_local(path, error);
    if (socket == NO_SOCKET)
        explain_failure(text_copy(path), error);
    return socket;
}

static struct client *client_open(const struct overrides *overrides, struct error *error) {
    json *control = settings_load_control(overrides, error);
    if (!control)
        return NULL;
    const char *path = json_text(control, "socket");
    bool uses_port = !path || (overrides->port && !overrides->socket);
    socket_id socket = uses_port ? connect_to_port(control, error) : connect_to_path(path, error);
    json_free(control);
    if (socket == NO_SOCKET)
        return NULL;

    struct client *client = NEW(struct client);
    client->socket = socket;
    client->passed_over = cJSON_CreateArray();
    client->uses_port = uses_port;
    return client;
}

struct client *client_connect(const struct overrides *overrides, struct error *error) {
    struct client *client = client_open(overrides, error);
    if (!client || !client->uses_port || present_token(client, overrides, error))
        return client;
    client_close(client);
    return NULL;
}

bool client_finds_bridge(const struct overrides *overrides) {
    struct error error;
    struct client *client = client_open(overrides, &error);
    if (!client)
        return false;
    json *question = cJSON_CreateObject();
    json_set_text(question, "type", "status");
    json *reply = client_ask(client, question, clock_now() + SECONDS(3), &error);
    bool is_found = json_get(reply, "ok") != NULL;
    json_free(reply);
    client_close(client);
    return is_found;
}

struct client *client_connect_http(const struct overrides *overrides, json *query,
                                   struct error *error) {
    struct client *client = client_open(overrides, error);
    if (client && client->uses_port) {
        char *token = read_token(overrides);
        json_set_text(query, "token", token);
        free(token);
    }
    return client;
}

json *client_receive_http(struct client *client, struct error *error) {
    struct buffer *received = &client->received;
    while (!received->data || !strstr(received->data, "\r\n\r\n"))
        if (!read_more(client, NEVER, error))
            return NULL;
    buffer_consume(received, (size_t)(strstr(received->data, "\r\n\r\n") + 4 - received->data));
    return read_line(client, clock_now() + CLIENT_PATIENCE, error);
}

void client_close(struct client *client) {
    if (!client)
        return;
    net_close(client->socket);
    buffer_free(&client->received);
    json_free(client->passed_over);
    free(client);
}
