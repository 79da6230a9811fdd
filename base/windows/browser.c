#include "base/browser.h"

#include <stdlib.h>
#include <windows.h>

#include "base/windows/wide.h"

/* A service or an SSH session has a window station that no one sees. */
static bool has_display(void) {
    USEROBJECTFLAGS flags = {0};
    return GetUserObjectInformationW(GetProcessWindowStation(), UOI_FLAGS, &flags, sizeof flags,
                                     NULL) &&
           (flags.dwFlags & WSF_VISIBLE);
}

/* The shell may hand the address over through COM, and must be done before the program exits. */
bool browser_open(const char *url) {
    if (!has_display())
        return false;
    HRESULT com = CoInitializeEx(NULL, COINIT_APARTMENTTHREADED | COINIT_DISABLE_OLE1DDE);
    wchar_t *wide = wide_from_text(url);
    SHELLEXECUTEINFOW request = {.cbSize = sizeof request,
                                 .fMask = SEE_MASK_NOASYNC | SEE_MASK_FLAG_NO_UI,
                                 .lpVerb = L"open",
                                 .lpFile = wide,
                                 .nShow = SW_SHOWNORMAL};
    bool is_opened = ShellExecuteExW(&request);
    free(wide);
    if (SUCCEEDED(com))
        CoUninitialize();
    return is_opened;
}
