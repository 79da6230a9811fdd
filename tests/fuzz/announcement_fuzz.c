/* What is broadcast to VTube Studio's discovery port. Each line is a datagram, a second after the
 * last. One that begins with a space comes from another machine. */
#include "adapters/vtube_studio/discovery.h"
#include "tests/fuzz/support/fuzz.h"

static const char *waiting;

WRAP(net_read_datagram);
size_t __wrap_net_read_datagram(socket_id socket, void *bytes, size_t size,
                                struct datagram_sender *sender) {
    (void)socket;
    if (!waiting)
        return 0;
    *sender = (struct datagram_sender){.is_this_machine = *waiting != ' '};
    size_t length = strnlen(waiting, size);
    memcpy(bytes, waiting, length);
    waiting = NULL;
    return length;
}

void fuzz(char *input, size_t size) {
    (void)size;
    struct vts_discovery discovery = vts_discovery_create(0);
    discovery.socket = NO_SOCKET + 1; /* only the function above sees it */
    for (const char *line; (line = line_take(&input));) {
        clock_set(clock_now() + SECONDS(1));
        int former_port = discovery.port;
        waiting = line;
        bool has_news = vts_discovery_hear(&discovery, "127.0.0.1");
        REQUIRE(discovery.port >= 1 && discovery.port <= 65535);
        REQUIRE(has_news || discovery.port == former_port);
        REQUIRE(!has_news || (*line != ' ' && !vts_discovery_is_api_off(&discovery)));
    }
}
