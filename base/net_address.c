/* Names to addresses. The system's resolver cannot be interrupted, so it runs on a thread that is
 * left to finish alone when the caller gives up. */
#include "base/sockets.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "base/thread.h"

struct lookup {
    struct mutex *mutex;
    char *host;
    struct waker *waker; /* NULL once the caller has left, and the thread owns all this */
    bool is_done;
    struct address_list list;
};

socklen_t address_size(const union address *address) {
    return address->any.sa_family == AF_INET ? sizeof address->v4 : sizeof address->v6;
}

bool address_is_loopback(const union address *address) {
    static const unsigned char mapped_loopback[13] = {[10] = 0xff, [11] = 0xff, [12] = 127};
    static const unsigned char loopback[16] = {[15] = 1};
    if (address->any.sa_family == AF_INET)
        return ntohl(address->v4.sin_addr.s_addr) >> 24 == 127;
    const unsigned char *bytes = address->v6.sin6_addr.s6_addr;
    return address->any.sa_family == AF_INET6 &&
           (memcmp(bytes, loopback, sizeof loopback) == 0 ||
            memcmp(bytes, mapped_loopback, sizeof mapped_loopback) == 0);
}

/* Takes IPv6 with or without brackets. */
static bool list_add_numeric(struct address_list *list, const char *host) {
    bool has_brackets = host[0] == '[' && text_ends_with(host, "]");
    char *bare = has_brackets ? text_slice(host + 1, strlen(host) - 2) : text_copy(host);
    union address address = {.storage = {0}};
    if (inet_pton(AF_INET, bare, &address.v4.sin_addr) == 1)
        address.any.sa_family = AF_INET;
    else if (inet_pton(AF_INET6, bare, &address.v6.sin6_addr) == 1)
        address.any.sa_family = AF_INET6;
    free(bare);
    if (address.any.sa_family == AF_UNSPEC)
        return false;
    list->items[list->count++] = address;
    return true;
}

static bool is_localhost(const char *host) {
    char *name = text_format(".%s", host);
    for (char *letter = name; *letter; letter++)
        if (*letter >= 'A' && *letter <= 'Z')
            *letter += 'a' - 'A';
    bool matches = text_ends_with(name, ".localhost") || text_ends_with(name, ".localhost.");
    free(name);
    return matches;
}

bool net_is_loopback_name(const char *host) {
    struct address_list list = {0};
    return list_add_numeric(&list, host) ? address_is_loopback(list.items) : is_localhost(host);
}

static void list_add_family(struct address_list *list, const struct addrinfo *found, int family) {
    for (; found && list->count < COUNT_OF(list->items); found = found->ai_next)
        if (found->ai_family == family)
            memcpy(&list->items[list->count++], found->ai_addr, found->ai_addrlen);
}

static void lookup_free(struct lookup *lookup) {
    mutex_destroy(lookup->mutex);
    free(lookup->host);
    free(lookup);
}

static void lookup_run(void *argument) {
    struct lookup *lookup = argument;
    struct addrinfo hints = {.ai_socktype = SOCK_STREAM};
    struct addrinfo *found = NULL;
    /* Windows would take an empty name for this machine's. */
    if (*lookup->host && getaddrinfo(lookup->host, NULL, &hints, &found) == 0) {
        list_add_family(&lookup->list, found, AF_INET);
        list_add_family(&lookup->list, found, AF_INET6);
        freeaddrinfo(found);
    }
    mutex_lock(lookup->mutex);
    lookup->is_done = true;
    bool is_awaited = lookup->waker != NULL;
    if (is_awaited)
        waker_wake(lookup->waker);
    mutex_unlock(lookup->mutex);
    if (!is_awaited)
        lookup_free(lookup);
}

/* On failure, the look-up belongs to its thread. */
static bool lookup_await(struct lookup *lookup, const struct cancel *cancel, nanos deadline,
                         struct error *error) {
    for (;;) {
        bool may_go_on = net_wait_cancellable(NULL, cancel, deadline, error);
        mutex_lock(lookup->mutex);
        bool is_done = lookup->is_done;
        if (!may_go_on)
            lookup->waker = NULL;
        mutex_unlock(lookup->mutex);
        if (is_done || !may_go_on)
            return is_done;
    }
}

static bool list_add_named(struct address_list *list, const char *host, const struct cancel *cancel,
                           nanos deadline, struct error *error) {
    struct lookup *lookup = NEW(struct lookup);
    *lookup = (struct lookup){mutex_create(), text_copy(host), cancel->waker};
    struct thread *thread = thread_start("look-up", lookup_run, lookup);
    if (!lookup_await(lookup, cancel, deadline, error)) {
        thread_abandon(thread);
        return false;
    }
    thread_join(thread);
    *list = lookup->list;
    lookup_free(lookup);
    return list->count > 0 || error_set(error, "unknown_host", "no machine has that name");
}

static bool list_fill(struct address_list *list, const char *host, const struct cancel *cancel,
                      nanos deadline, struct error *error) {
    if (list_add_numeric(list, host))
        return true;
    if (is_localhost(host))
        return list_add_numeric(list, "127.0.0.1") && list_add_numeric(list, "::1");
    if (cancel && cancel->waker)
        return list_add_named(list, host, cancel, deadline, error);
    struct cancel never = {.waker = waker_create()};
    bool is_found = list_add_named(list, host, &never, deadline, error);
    waker_destroy(never.waker);
    return is_found;
}

bool address_look_up(const char *host, int port, const struct cancel *cancel, nanos deadline,
                     struct address_list *list, struct error *error) {
    list->count = 0;
    if (!list_fill(list, host, cancel, deadline, error))
        return false;
    for (union address *address = list->items; address < list->items + list->count; address++) {
        if (address->any.sa_family == AF_INET)
            address->v4.sin_port = htons((uint16_t)port);
        else
            address->v6.sin6_port = htons((uint16_t)port);
    }
    return true;
}
