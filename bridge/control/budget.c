#include "bridge/control/budget.h"

#include "base/system.h"
#include "bridge/control/connection.h"
#include "bridge/control/reply.h"

enum {
    BUDGET_MIB = 256,
    BUDGET = BUDGET_MIB << 20,
    STRANGERS_BUDGET = BUDGET / 4,
    LARGEST_SHARE = BUDGET - STRANGERS_BUDGET, /* so that any legal message can be heard */
    UNCOUNTED = 1 << 20,
    WORTH_RETURNING = 8 << 20,
};
/* A message is held as text, as a tree, and as what its handler makes of it. */
enum { COST_OF_BYTE = 3, COST_OF_VALUE = 2 * (sizeof(json) + 32) };

/* One that is refused gives up all that it had, which lets the others finish. */
static bool share_grow(struct share *share, size_t size, size_t ceiling) {
    if (share->is_refused || size <= UNCOUNTED || size <= share->size)
        return !share->is_refused;
    size_t total = *share->total, others, granted;
    do {
        others = total - share->size;
        granted = others + size <= ceiling ? size : 0;
    } while (!atomic_compare_exchange_weak(share->total, &total, others + granted));
    share->size = granted;
    share->is_refused = !granted;
    return !share->is_refused;
}

bool share_hold(struct share *share, size_t size, bool is_stranger) {
    return share_grow(share, size, is_stranger ? STRANGERS_BUDGET : BUDGET);
}

static size_t cost_of_parsing(const char *text, size_t size) {
    size_t values = 1;
    for (size_t at = 0; at < size; at++)
        values += text[at] == ',' || text[at] == '[' || text[at] == '{';
    size_t cost = size * COST_OF_BYTE + values * COST_OF_VALUE;
    return cost < LARGEST_SHARE ? cost : LARGEST_SHARE;
}

json *share_parse(struct share *share, const char *text, size_t size, struct error *error) {
    if (size > MAX_MESSAGE ||
        (!share->is_refused && share_grow(share, cost_of_parsing(text, size), BUDGET)))
        return request_parse(text, size, error);
    error_set(error, "busy",
              "large messages are at their limit of %d MiB of memory between them; send this one "
              "again shortly, or send long audio by its path",
              BUDGET_MIB);
    return NULL;
}

void share_release(struct share *share) {
    if (share->size >= WORTH_RETURNING)
        system_return_memory();
    if (share->size)
        *share->total -= share->size;
    *share = (struct share){share->total};
}
