/* The server with a handler whose answers the test decides. */
#include "bridge/control/server.h"

#include <stdatomic.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/text.h"
#include "base/websocket.h"
#include "tests/unit/loopback.h"

struct fixture {
    char folder[32];
    int port;
    struct server *server;
    struct promise *held;
    atomic_bool was_asked;
    socket_id socket;
};

/* "held" is answered by the test, "lost" by no one, and anything else with the message itself. */
static struct promise *handle(void *context, const json *message, const struct caller *caller) {
    struct fixture *fixture = context;
    (void)caller;
    fixture->was_asked = true;
    if (text_equal(json_text(message, "type"), "held"))
        return promise_retain(fixture->held);
    if (text_equal(json_text(message, "type"), "lost"))
        return promise_create("no one", clock_now() + MILLISECONDS(20));
    return promise_settled(json_copy(message), NULL);
}

static bool is_read_only(const char *type) {
    return type != NULL;
}

static int set_up(void **state) {
    struct fixture *fixture = *state = NEW(struct fixture);
    text_store(fixture->folder, sizeof fixture->folder, "/tmp/server-test-XXXXXX");
    fixture->port = free_port();
    fixture->held = promise_create("the test", NEVER);
    json *control = cJSON_CreateObject();
    json_set_number(control, "port", fixture->port);
    fixture->server = server_open(control, mkdtemp(fixture->folder), NULL);
    json_free(control);
    server_start(fixture->server, &(struct message_handler){fixture, handle, is_read_only});
    fixture->socket = net_connect("127.0.0.1", fixture->port, NULL, generous_deadline(), NULL);
    return 0;
}

static int tear_down(void **state) {
    struct fixture *fixture = *state;
    server_close(fixture->server);
    net_close(fixture->socket);
    promise_release(fixture->held);
    char *token = path_join(fixture->folder, "control-token");
    file_remove(token);
    free(token);
    rmdir(fixture->folder);
    free(fixture);
    return 0;
}

static void say(const struct fixture *fixture, const char *text) {
    assert_int_equal(net_write(fixture->socket, text, strlen(text)), strlen(text));
}

/* The next line must start with `start`. NULL expects the end instead. */
static void expect(const struct fixture *fixture, const char *start) {
    char line[1024] = "";
    for (size_t size = 0; size + 1 < sizeof line && !strchr(line, '\n'); size++) {
        await_readable(fixture->socket);
        if (net_read(fixture->socket, line + size, 1) == NET_ENDED)
            break;
    }
    if (start ? !text_starts_with(line, start) : *line != '\0')
        fail_msg("expected %s, got %s", start ? start : "the end", line);
}

static void broadcast(const struct fixture *fixture) {
    json *event = cJSON_CreateObject();
    json_set_text(event, "event", "test");
    server_broadcast(fixture->server, event);
    json_free(event);
}

static void a_slow_reply_holds_up_neither_messages_nor_events(void **state) {
    struct fixture *fixture = *state;
    say(fixture, "{\"id\":1,\"type\":\"held\"}\n{\"id\":2,\"type\":\"subscribe\"}\n");
    expect(fixture, "{\"id\":2,\"ok\":true}");
    broadcast(fixture);
    expect(fixture, "{\"event\":\"test\"}");
    promise_resolve(promise_retain(fixture->held), NULL);
    expect(fixture, "{\"id\":1,\"ok\":true}");
}

static void a_half_closed_client_gets_its_late_reply(void **state) {
    struct fixture *fixture = *state;
    say(fixture, "{\"id\":1,\"type\":\"held\"}\n{\"id\":2,\"type\":\"echo\"}");
    net_finish_writing(fixture->socket);
    expect(fixture, "{\"id\":2,");
    promise_resolve(promise_retain(fixture->held), NULL);
    expect(fixture, "{\"id\":1,\"ok\":true}");
    expect(fixture, NULL);
}

static void an_unanswered_message_times_out(void **state) {
    say(*state, "{\"type\":\"lost\"}\n");
    expect(*state, "{\"ok\":false,\"error\":{\"code\":\"timeout\"");
}

static void an_unanswered_request_is_a_gateway_timeout(void **state) {
    say(*state, "GET /api/lost HTTP/1.1\r\n\r\n");
    expect(*state, "HTTP/1.1 504 ");
}

static void the_handler_sees_neither_id_nor_token(void **state) {
    say(*state, "{\"id\":1,\"token\":\"x\",\"type\":\"echo\"}\n");
    expect(*state, "{\"id\":1,\"ok\":true,\"type\":\"echo\"}");
}

static void closing_sends_what_is_ready_and_waits_for_nothing_else(void **state) {
    struct fixture *fixture = *state;
    say(fixture, "{\"id\":1,\"type\":\"held\"}\n{\"id\":2,\"type\":\"subscribe\"}\n");
    expect(fixture, "{\"id\":2,");
    broadcast(fixture);
    server_close(fixture->server);
    fixture->server = NULL;
    expect(fixture, "{\"event\":\"test\"}");
    expect(fixture, "{\"id\":1,\"ok\":false,\"error\":{\"code\":\"busy\"");
    expect(fixture, NULL);
}

static void closing_answers_a_waiting_request(void **state) {
    struct fixture *fixture = *state;
    say(fixture, "GET /api/held HTTP/1.1\r\n\r\n");
    for (nanos deadline = generous_deadline(); !fixture->was_asked && clock_now() < deadline;)
        net_wait(NULL, 0, NULL, clock_now() + MILLISECONDS(1));
    server_close(fixture->server);
    fixture->server = NULL;
    expect(fixture, "HTTP/1.1 503 ");
}

static void a_web_page_is_not_taken_for_a_websocket(void **state) {
    struct fixture *fixture = *state;
    struct error error;
    assert_null(websocket_connect("127.0.0.1", fixture->port, NULL, generous_deadline(), &error));
    assert_string_equal(error.code, "not_websocket");
}

#define SERVER_TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        SERVER_TEST(a_slow_reply_holds_up_neither_messages_nor_events),
        SERVER_TEST(a_half_closed_client_gets_its_late_reply),
        SERVER_TEST(an_unanswered_message_times_out),
        SERVER_TEST(an_unanswered_request_is_a_gateway_timeout),
        SERVER_TEST(the_handler_sees_neither_id_nor_token),
        SERVER_TEST(closing_sends_what_is_ready_and_waits_for_nothing_else),
        SERVER_TEST(closing_answers_a_waiting_request),
        SERVER_TEST(a_web_page_is_not_taken_for_a_websocket),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
