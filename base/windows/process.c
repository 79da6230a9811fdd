#include "base/process.h"

#include <string.h>
#include <windows.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/path.h"
#include "base/windows/wide.h"

enum { STREAM_COUNT = 3 };

struct process {
    HANDLE job; /* holds it and whatever it starts */
    HANDLE handle, output, complaints;
};

static void handle_close(HANDLE handle) {
    if (handle)
        CloseHandle(handle);
}

static HANDLE scratch_file_create(const char *contents) {
    wchar_t folder[MAX_PATH + 1];
    wchar_t path[MAX_PATH + 1];
    if (!GetTempPathW(COUNT_OF(folder), folder) || !GetTempFileNameW(folder, L"tts", 0, path))
        return NULL;
    HANDLE file = CreateFileW(path, GENERIC_READ | GENERIC_WRITE, 0, NULL, CREATE_ALWAYS,
                              FILE_ATTRIBUTE_TEMPORARY | FILE_FLAG_DELETE_ON_CLOSE, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return NULL;
    DWORD written;
    if (!WriteFile(file, contents, (DWORD)strlen(contents), &written, NULL)) {
        CloseHandle(file);
        return NULL;
    }
    SetFilePointer(file, 0, NULL, FILE_BEGIN);
    return file;
}

/* As the C runtime takes it apart: backslashes are doubled only before a quote. */
static void argument_quote(struct buffer *line, const char *argument) {
    if (*argument && !strpbrk(argument, " \t\n\"")) {
        buffer_append_text(line, argument);
        return;
    }
    buffer_append_text(line, "\"");
    for (const char *at = argument; *at; at++) {
        char after = at[strspn(at, "\\")];
        if (*at == '"' || (*at == '\\' && (after == '"' || !after)))
            buffer_append_text(line, "\\");
        buffer_append(line, at, 1);
    }
    buffer_append_text(line, "\"");
}

/* Windows would look for a relative program from the bridge's folder, not the child's. */
static wchar_t *command_line_create(const json *command, const char *folder) {
    struct buffer line = {0};
    JSON_EACH (argument, command) {
        const char *text = argument->valuestring;
        char *path = !line.size && strpbrk(text, "/\\") ? path_resolve(folder, text) : NULL;
        buffer_append_text(&line, line.size ? " " : "");
        argument_quote(&line, path ? path : text);
        free(path);
    }
    wchar_t *wide = wide_from_text(line.data);
    buffer_free(&line);
    return wide;
}

/* Only these are inherited, so that two children never hold each other's pipes. */
static STARTUPINFOEXW startup_create(HANDLE streams[STREAM_COUNT]) {
    SIZE_T size = 0;
    InitializeProcThreadAttributeList(NULL, 1, 0, &size);
    STARTUPINFOEXW startup = {.StartupInfo = {.cb = sizeof startup,
                                              .dwFlags = STARTF_USESTDHANDLES,
                                              .hStdInput = streams[0],
                                              .hStdOutput = streams[1],
                                              .hStdError = streams[2]},
                              .lpAttributeList = memory_zeroed(1, size)};
    for (int i = 0; i < STREAM_COUNT; i++)
        SetHandleInformation(streams[i], HANDLE_FLAG_INHERIT, HANDLE_FLAG_INHERIT);
    InitializeProcThreadAttributeList(startup.lpAttributeList, 1, 0, &size);
    UpdateProcThreadAttribute(startup.lpAttributeList, 0, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
                              streams, STREAM_COUNT * sizeof(HANDLE), NULL, NULL);
    return startup;
}

/* Returns 0, or the cause of failure. */
static DWORD process_launch(struct process *process, const json *command, const char *folder,
                            HANDLE streams[STREAM_COUNT]) {
    STARTUPINFOEXW startup = startup_create(streams);
    wchar_t *line = command_line_create(command, folder);
    wchar_t *wide_folder = wide_from_text(folder);
    PROCESS_INFORMATION child;
    DWORD flags = EXTENDED_STARTUPINFO_PRESENT | CREATE_SUSPENDED | CREATE_NO_WINDOW;
    bool has_started = CreateProcessW(NULL, line, NULL, NULL, TRUE, flags, NULL, wide_folder,
                                      &startup.StartupInfo, &child);
    DWORD cause = has_started ? 0 : GetLastError();
    if (has_started) {
        process->handle = child.hProcess;
        process->job = CreateJobObjectW(NULL, NULL);
        AssignProcessToJobObject(process->job, child.hProcess);
        ResumeThread(child.hThread);
        CloseHandle(child.hThread);
    }
    free(wide_folder);
    free(line);
    DeleteProcThreadAttributeList(startup.lpAttributeList);
    free(startup.lpAttributeList);
    return cause;
}

/* Piper and many other voices are Python, which would read its input in the ANSI code page. */
static void python_read_utf8(void) {
    if (!GetEnvironmentVariableW(L"PYTHONIOENCODING", NULL, 0))
        SetEnvironmentVariableW(L"PYTHONIOENCODING", L"utf-8");
}

struct process *process_start(const json *command, const char *folder, const char *input,
                              struct error *error) {
    python_read_utf8();
    struct process *process = NEW(struct process);
    process->complaints = scratch_file_create("");
    HANDLE streams[] = {scratch_file_create(input), NULL, process->complaints};
    bool has_streams =
        streams[0] && streams[2] && CreatePipe(&process->output, &streams[1], NULL, 0);
    DWORD cause = has_streams ? process_launch(process, command, folder, streams) : 0;
    handle_close(streams[0]);
    handle_close(streams[1]);
    if (process->handle)
        return process;
    if (!has_streams)
        error_set(error, "cannot_start", "nothing can be written in the folder that TEMP names");
    else if (cause == ERROR_FILE_NOT_FOUND || cause == ERROR_PATH_NOT_FOUND)
        error_set(error, "cannot_start", "there is no such program");
    else
        error_set(error, "cannot_start", "Windows error %lu", cause);
    process_destroy(process);
    return NULL;
}

size_t process_read(struct process *process, void *bytes, size_t size) {
    DWORD count = 0;
    while (ReadFile(process->output, bytes, (DWORD)size, &count, NULL) && !count) {
    }
    return count;
}

int process_wait(struct process *process) {
    DWORD status = 0;
    WaitForSingleObject(process->handle, INFINITE);
    GetExitCodeProcess(process->handle, &status);
    return (int)status;
}

void process_read_complaint(struct process *process, char *text, size_t size) {
    if (SetFilePointer(process->complaints, -(LONG)(size - 1), NULL, FILE_END) ==
        INVALID_SET_FILE_POINTER)
        SetFilePointer(process->complaints, 0, NULL, FILE_BEGIN);
    DWORD count = 0;
    ReadFile(process->complaints, text, (DWORD)size - 1, &count, NULL);
    text[count] = '\0';
}

void process_kill(struct process *process) {
    TerminateJobObject(process->job, 1);
    TerminateProcess(process->handle, 1);
}

void process_destroy(struct process *process) {
    handle_close(process->job);
    handle_close(process->handle);
    handle_close(process->output);
    handle_close(process->complaints);
    free(process);
}
