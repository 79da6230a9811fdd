#include "base/system.h"

#include <winsock2.h>

#include <bcrypt.h>
#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/platform.h"
#include "base/text.h"
#include "base/windows/screen.h"
#include "base/windows/wide.h"

/* Windows 11 moves a program whose window is minimised or covered to its slow cores, and lets its
 * timers run late. Windows 10 knows only the first, and rejects a request that names both. */
static void refuse_throttling(ULONG kinds) {
    PROCESS_POWER_THROTTLING_STATE state = {PROCESS_POWER_THROTTLING_CURRENT_VERSION, kinds, 0};
    SetProcessInformation(GetCurrentProcess(), ProcessPowerThrottling, &state, sizeof state);
}

void system_init(int *argc, char ***argv) {
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), argc);
    *argv = memory_zeroed((size_t)*argc + 1, sizeof **argv);
    for (int i = 0; i < *argc; i++)
        (*argv)[i] = wide_to_text(wide[i]);
    LocalFree(wide);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
    screen_attach();
    refuse_throttling(PROCESS_POWER_THROTTLING_EXECUTION_SPEED);
    refuse_throttling(PROCESS_POWER_THROTTLING_EXECUTION_SPEED |
                      PROCESS_POWER_THROTTLING_IGNORE_TIMER_RESOLUTION);
    WSADATA sockets;
    WSAStartup(MAKEWORD(2, 2), &sockets);
}

char *system_variable(const char *name) {
    wchar_t *wide = wide_from_text(name);
    const wchar_t *value = _wgetenv(wide);
    free(wide);
    return value && *value ? wide_to_text(value) : NULL;
}

char *system_working_folder(void) {
    wchar_t *wide = _wgetcwd(NULL, 0);
    char *folder = wide ? wide_to_text(wide) : text_copy("\\");
    free(wide);
    return folder;
}

char *system_program_path(void) {
    enum { LONGEST_PATH = 32768 };
    wchar_t *wide = memory_zeroed(LONGEST_PATH, sizeof *wide);
    GetModuleFileNameW(NULL, wide, LONGEST_PATH);
    char *path = wide_to_text(wide);
    free(wide);
    return path;
}

/* The heap does so by itself. */
void system_return_memory(void) {}

void system_random(void *bytes, size_t size) {
    if (BCryptGenRandom(NULL, bytes, (ULONG)size, BCRYPT_USE_SYSTEM_PREFERRED_RNG) != 0) {
        log_warning("the system's random source failed");
        log_flush();
        abort();
    }
}

void platform_prepare_thread(const char *name) {
    pthread_setname_np(pthread_self(), name);
}
