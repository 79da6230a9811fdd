/* Does under wine what a person, or another program, does on a Windows desktop.
 *   open COMMAND       starts it in a console of its own, prints its id, and exits as it does
 *   titles             prints those of the windows on show
 *   screen ID          prints the console's code pages and modes on one line, and then its text
 *   type ID TEXT       ctrl-break ID       close ID       log-off ID
 *   pause ID           stops the console until standard input ends, as selecting text does
 *   hold FILE          keeps it to itself until standard input ends
 *   save FILE          opens it as an editor does that writes in place, then deletes it
 *   browse FILE URL    adds the address to the file */
#include <stdbool.h>
#include <stdio.h>
#include <windows.h>

static void say(const wchar_t *line) {
    char text[4096];
    WideCharToMultiByte(CP_UTF8, 0, line, -1, text, sizeof text, NULL, NULL);
    puts(text);
    fflush(stdout);
}

static void await_release(void) {
    say(L"ready");
    while (getchar() != EOF) {
    }
}

static HANDLE file_take(const wchar_t *path, DWORD access, DWORD sharing) {
    HANDLE file = CreateFileW(path, access, sharing, NULL, OPEN_EXISTING, 0, NULL);
    if (file == INVALID_HANDLE_VALUE)
        exit(1);
    return file;
}

static HANDLE console_join(const wchar_t *id, const wchar_t *side) {
    static bool has_joined;
    if (!has_joined && !(FreeConsole(), AttachConsole(_wtoi(id))))
        exit(1);
    has_joined = true;
    return file_take(side, GENERIC_READ | GENERIC_WRITE, FILE_SHARE_READ | FILE_SHARE_WRITE);
}

static HWND console_window(const wchar_t *id) {
    console_join(id, L"CONIN$");
    HWND window = GetConsoleWindow();
    FreeConsole();
    return window;
}

static bool open_window(wchar_t **words) {
    PROCESS_INFORMATION child;
    STARTUPINFOW startup = {sizeof startup};
    if (!CreateProcessW(NULL, words[0], NULL, NULL, FALSE, CREATE_NEW_CONSOLE, NULL, NULL, &startup,
                        &child))
        return false;
    printf("%lu\n", child.dwProcessId);
    fflush(stdout);
    DWORD status;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    exit((int)status);
}

static BOOL CALLBACK say_title(HWND window, LPARAM unused) {
    (void)unused;
    wchar_t title[500];
    if (IsWindowVisible(window) && GetWindowTextW(window, title, ARRAYSIZE(title)))
        say(title);
    return TRUE;
}

static bool list_titles(wchar_t **words) {
    (void)words;
    return EnumWindows(say_title, 0);
}

static bool read_screen(wchar_t **words) {
    HANDLE input = console_join(words[0], L"CONIN$"), output = console_join(words[0], L"CONOUT$");
    DWORD input_mode, output_mode, count;
    CONSOLE_SCREEN_BUFFER_INFO screen;
    if (!GetConsoleMode(input, &input_mode) || !GetConsoleMode(output, &output_mode) ||
        !GetConsoleScreenBufferInfo(output, &screen))
        return false;
    printf("%u %u %lu %lu\n", GetConsoleCP(), GetConsoleOutputCP(), input_mode, output_mode);
    for (SHORT y = 0; y <= screen.dwCursorPosition.Y; y++) {
        wchar_t row[1000] = {0};
        ReadConsoleOutputCharacterW(output, row, screen.dwSize.X, (COORD){0, y}, &count);
        say(row);
    }
    return true;
}

static bool type_text(wchar_t **words) {
    HANDLE input = console_join(words[0], L"CONIN$");
    for (const wchar_t *at = words[1]; *at; at++) {
        INPUT_RECORD key = {KEY_EVENT, .Event.KeyEvent = {TRUE, 1, .uChar.UnicodeChar = *at}};
        key.Event.KeyEvent.wVirtualKeyCode = *at == '\r' ? VK_RETURN : 0;
        DWORD count;
        if (!WriteConsoleInputW(input, &key, 1, &count))
            return false;
    }
    return true;
}

/* Windows delivers a console event on a new thread at CtrlRoutine. wine's console does so only for
 * Ctrl+C, and kills its programs when it closes. Returns once the event is handled. */
static HANDLE deliver_event(const wchar_t *id, ULONG_PTR event) {
    HANDLE process = OpenProcess(PROCESS_ALL_ACCESS, FALSE, _wtoi(id));
    void *routine = GetProcAddress(GetModuleHandleW(L"kernelbase.dll"), "CtrlRoutine");
    /* NOLINTNEXTLINE(performance-no-int-to-ptr): the event is the thread's argument */
    HANDLE thread = CreateRemoteThread(process, NULL, 0, routine, (void *)event, 0, NULL);
    if (!thread)
        exit(1);
    WaitForSingleObject(thread, 5000);
    return process;
}

static bool press_break(wchar_t **words) {
    return deliver_event(words[0], CTRL_BREAK_EVENT);
}

static bool close_window(wchar_t **words) {
    TerminateProcess(deliver_event(words[0], CTRL_CLOSE_EVENT), 1);
    return true;
}

static BOOL CALLBACK end_session(HWND window, LPARAM id) {
    DWORD owner;
    GetWindowThreadProcessId(window, &owner);
    if (owner == id && SendMessageW(window, WM_QUERYENDSESSION, 0, ENDSESSION_LOGOFF))
        SendMessageW(window, WM_ENDSESSION, TRUE, ENDSESSION_LOGOFF);
    return TRUE;
}

/* Windows ends a program as soon as it has answered. */
static bool log_off(wchar_t **words) {
    HANDLE process = OpenProcess(PROCESS_TERMINATE, FALSE, _wtoi(words[0]));
    EnumWindows(end_session, _wtoi(words[0]));
    TerminateProcess(process, 1);
    return process != NULL;
}

static bool pause_console(wchar_t **words) {
    DWORD id = GetWindowThreadProcessId(console_window(words[0]), NULL);
    HANDLE thread = OpenThread(THREAD_SUSPEND_RESUME, FALSE, id);
    if (SuspendThread(thread) != 0)
        return false;
    await_release();
    return ResumeThread(thread) == 1;
}

static bool hold_file(wchar_t **words) {
    HANDLE file = file_take(words[0], GENERIC_READ, 0);
    await_release();
    return CloseHandle(file);
}

static bool save_file(wchar_t **words) {
    return CloseHandle(file_take(words[0], GENERIC_WRITE, FILE_SHARE_READ)) &&
           DeleteFileW(words[0]);
}

static bool browse(wchar_t **words) {
    FILE *file = _wfopen(words[0], L"ab");
    return file && fprintf(file, "%ls\n", words[1]) > 0 && fclose(file) == 0;
}

int main(void) {
    static const struct {
        const wchar_t *name;
        bool (*run)(wchar_t **words);
    } ACTS[] = {{L"open", open_window}, {L"titles", list_titles},     {L"screen", read_screen},
                {L"type", type_text},   {L"ctrl-break", press_break}, {L"close", close_window},
                {L"log-off", log_off},  {L"pause", pause_console},    {L"hold", hold_file},
                {L"save", save_file},   {L"browse", browse}};
    int count;
    wchar_t **words = CommandLineToArgvW(GetCommandLineW(), &count);
    for (size_t i = 0; count > 1 && i < ARRAYSIZE(ACTS); i++)
        if (wcscmp(ACTS[i].name, words[1]) == 0)
            return !ACTS[i].run(words + 2);
    return 2;
}
