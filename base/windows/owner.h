/* Access lists that keep other users out, whatever the folder above allows. */
#pragma once

#include <windows.h>

#include "base/file.h"

/* Sets the descriptor, which the caller frees with LocalFree. GetLastError tells why it failed. */
bool owner_restrict(SECURITY_ATTRIBUTES *security, enum file_kind kind);
