#include "base/system.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <sys/random.h>
#include <sys/resource.h>
#include <unistd.h>

#ifdef __GLIBC__
#include <malloc.h>
#endif

#include "base/log.h"
#include "base/memory.h"
#include "base/net.h"
#include "base/platform.h"
#include "base/text.h"

static const int CAUGHT_SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};

/* Signals belong to the process, so these cannot belong to anything smaller. */
static struct waker *_Atomic signal_waker;
static atomic_bool should_quit, has_hangup;

/* Each client takes up to three descriptors, and macOS starts with only 256. */
static void make_room_for_clients(void) {
    enum { ENOUGH = 1024 };
    struct rlimit limit;
    if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= ENOUGH)
        return;
    limit.rlim_cur = limit.rlim_max < ENOUGH ? limit.rlim_max : ENOUGH;
    setrlimit(RLIMIT_NOFILE, &limit);
}

// NOLINTNEXTLINE(readability-non-const-parameter): Windows replaces the arguments
void system_init(int *argc, char ***argv) {
    (void)argc;
    (void)argv;
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
    tzset();
    make_room_for_clients();
#ifdef __GLIBC__
    /* Left alone, this rises after one large message, and each thread's heap then keeps as much. */
    mallopt(M_MMAP_THRESHOLD, 256 << 10);
    /* Threads come and go, so each of its many heaps would in time grow to the busiest's size. */
    mallopt(M_ARENA_MAX, 2);
#endif
}

char *system_variable(const char *name) {
    const char *value = getenv(name);
    return value && *value ? text_copy(value) : NULL;
}

char *system_working_folder(void) {
    char *folder = getcwd(NULL, 0);
    return folder ? folder : text_copy("/");
}

char *system_program_path(void) {
    return realpath("/proc/self/exe", NULL);
}

void system_random(void *bytes, size_t size) {
    enum { MOST_AT_ONCE = 256 };
    for (size_t at = 0; at < size; at += MOST_AT_ONCE) {
        if (getentropy((char *)bytes + at, size - at < MOST_AT_ONCE ? size - at : MOST_AT_ONCE)) {
            log_warning("the system's random source failed");
            log_flush();
            abort();
        }
    }
}

void system_return_memory(void) {
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

size_t system_read_input(void *bytes, size_t size) {
    ssize_t count;
    do {
        count = read(STDIN_FILENO, bytes, size);
    } while (count < 0 && errno == EINTR);
    return count < 0 ? 0 : (size_t)count;
}

static void on_signal(int number) {
    int interrupted_errno = errno;
    atomic_store(number == SIGHUP ? &has_hangup : &should_quit, true);
    struct waker *waker = atomic_load(&signal_waker);
    if (waker)
        waker_wake(waker);
    errno = interrupted_errno;
}

void system_catch_signals(struct waker *waker) {
    /* ThreadSanitizer loses a signal that comes as a thread first blocks, so get that over with. */
    poll(NULL, 0, 0);
    atomic_store(&signal_waker, waker);
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = SA_RESTART};
    for (size_t i = 0; i < COUNT_OF(CAUGHT_SIGNALS); i++)
        sigaction(CAUGHT_SIGNALS[i], &action, NULL);
}

bool system_should_quit(void) {
    return atomic_load(&should_quit);
}

bool system_take_hangup(void) {
    return atomic_exchange(&has_hangup, false);
}

void platform_prepare_thread(const char *name) {
    sigset_t signals;
    sigemptyset(&signals);
    for (size_t i = 0; i < COUNT_OF(CAUGHT_SIGNALS); i++)
        sigaddset(&signals, CAUGHT_SIGNALS[i]);
    pthread_sigmask(SIG_BLOCK, &signals, NULL);
    char short_name[16];
    text_store(short_name, sizeof short_name, name);
#ifdef __APPLE__
    pthread_setname_np(short_name);
#else
    pthread_setname_np(pthread_self(), short_name);
#endif
}
