/* The ways in which Windows asks a program to end. */
#include <stdatomic.h>
#include <windows.h>

#include "base/net.h"
#include "base/system.h"
#include "base/thread.h"

/* Windows allows five seconds. The process ends sooner, when main() returns. */
enum { TIME_TO_TIDY_MS = 4500 };
/* The earliest that a program may ask for, so OBS is still there to be tidied. */
enum { FIRST_TO_SHUT_DOWN = 0x3FF };

/* These events belong to the process, so this cannot belong to anything smaller. */
static SRWLOCK waker_lock = SRWLOCK_INIT;
static struct waker *signal_waker;
static atomic_bool should_quit;

/* False if no one is listening. */
static bool ask_to_quit(void) {
    atomic_store(&should_quit, true);
    AcquireSRWLockShared(&waker_lock);
    bool is_heard = signal_waker != NULL;
    if (is_heard)
        waker_wake(signal_waker);
    ReleaseSRWLockShared(&waker_lock);
    return is_heard;
}

/* Returning from anything but a key would end the process before it has tidied up. */
static BOOL WINAPI on_console_event(DWORD event) {
    bool is_heard = ask_to_quit();
    if (is_heard && event != CTRL_C_EVENT && event != CTRL_BREAK_EVENT)
        Sleep(TIME_TO_TIDY_MS);
    return is_heard;
}

static LRESULT CALLBACK on_window_message(HWND window, UINT message, WPARAM is_ending,
                                          LPARAM detail) {
    if (message != WM_CLOSE && !(message == WM_ENDSESSION && is_ending))
        return DefWindowProcW(window, message, is_ending, detail);
    if (ask_to_quit())
        Sleep(TIME_TO_TIDY_MS);
    return 0;
}

/* A program that has loaded user32 gets no console event for logging off or shutting down. Only a
 * top-level window is told, so here is one that never shows. */
static void session_watch(void *argument) {
    (void)argument;
    WNDCLASSW kind = {.lpfnWndProc = on_window_message,
                      .hInstance = GetModuleHandleW(NULL),
                      .lpszClassName = L"avatar-bridge"};
    if (!RegisterClassW(&kind) || !CreateWindowW(kind.lpszClassName, kind.lpszClassName, 0, 0, 0, 0,
                                                 0, NULL, NULL, kind.hInstance, NULL))
        return;
    for (MSG message; GetMessageW(&message, NULL, 0, 0) > 0;)
        DispatchMessageW(&message);
}

void system_catch_signals(struct waker *waker) {
    static atomic_flag is_prepared = ATOMIC_FLAG_INIT;
    AcquireSRWLockExclusive(&waker_lock);
    signal_waker = waker;
    ReleaseSRWLockExclusive(&waker_lock);
    if (atomic_flag_test_and_set(&is_prepared))
        return;
    SetConsoleCtrlHandler(NULL, FALSE); /* a parent may have turned Ctrl+C off */
    SetConsoleCtrlHandler(on_console_event, TRUE);
    SetProcessShutdownParameters(FIRST_TO_SHUT_DOWN, SHUTDOWN_NORETRY);
    if (GetConsoleWindow())
        thread_abandon(thread_start("session", session_watch, NULL));
}

bool system_should_quit(void) {
    return atomic_load(&should_quit);
}

bool system_take_hangup(void) {
    return false;
}
