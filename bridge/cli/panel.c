#include "bridge/cli/panel.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/browser.h"
#include "base/console.h"
#include "base/text.h"
#include "bridge/cli/client.h"
#include "bridge/control/access.h"

static char *panel_address(const struct overrides *overrides) {
    json *control = settings_load_control(overrides, NULL);
    const char *host = reply_text(control, "host");
    if (text_equal(host, "0.0.0.0") || text_equal(host, "::"))
        host = "localhost";
    int port = (int)json_number(control, "port", 0);
    char *address = strchr(host, ':') ? text_format("http://[%s]:%d/", host, port)
                                      : text_format("http://%s:%d/", host, port);
    json_free(control);
    return address;
}

/* In the fragment, which a browser sends to no server. */
static char *address_with_token(const char *address, const struct overrides *overrides) {
    char *folder = settings_state_folder(overrides);
    char *token = access_load_token(folder);
    char *url = text_format("%s#token=%s", address, token);
    free(token);
    free(folder);
    return url;
}

static void print_as_json(const char *url, bool is_opened) {
    json *reply = cJSON_CreateObject();
    json_set_bool(reply, "ok", true);
    json_set_text(reply, "url", url);
    json_set_bool(reply, "opened", is_opened);
    command_print_json(reply);
    json_free(reply);
}

/* The terminal may be on stream, so the token is printed only when it is needed. */
bool panel_open(const struct invocation *invocation) {
    char *address = panel_address(&invocation->overrides);
    char *url = address_with_token(address, &invocation->overrides);
    bool is_opened = !json_get(invocation->flags, "no-browser") && browser_open(url);
    if (invocation->wants_json)
        print_as_json(url, is_opened);
    else if (is_opened)
        console_print(stdout,
                      "Opening %s in your browser. If nothing shows, run `avatar-bridge panel "
                      "--no-browser`.\n",
                      address);
    else
        printf("Open the panel in a browser: %s\n", url);
    (void)fflush(stdout);
    free(url);
    free(address);
    return is_opened;
}

static enum exit_status run(const struct invocation *invocation) {
    struct error error;
    struct client *client = client_connect(&invocation->overrides, &error);
    if (!client)
        return command_fail(invocation, &error);
    client_close(client);
    panel_open(invocation);
    return STATUS_DONE;
}

const struct flag PANEL_FLAGS[] = {
    {"no-browser", NULL, "Print the panel's address instead of opening it"},
    {0},
};

const struct command PANEL_COMMAND = {
    .name = "panel",
    .summary = "Open the running bridge's panel in your browser",
    .flags = PANEL_FLAGS,
    .run = run,
};
