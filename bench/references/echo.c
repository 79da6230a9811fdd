/* The far end of a plain round trip. It prints its port, and serves one client. */
#include "bench/support/loopback.h"

int main(void) {
    int peer = loopback_accept(loopback_listen());
    char bytes[4096];
    for (ssize_t size; (size = read(peer, bytes, sizeof bytes)) > 0;)
        write_all(peer, bytes, (size_t)size);
    return 0;
}
