#include "base/windows/owner.h"

#include <sddl.h>

#include "base/text.h"

/* For LocalFree, or NULL. */
static char *user_identifier(void) {
    HANDLE token;
    if (!OpenProcessToken(GetCurrentProcess(), TOKEN_QUERY, &token))
        return NULL;
    union {
        TOKEN_USER user;
        char room[sizeof(TOKEN_USER) + SECURITY_MAX_SID_SIZE];
    } facts;
    DWORD size;
    char *identifier = NULL;
    if (GetTokenInformation(token, TokenUser, &facts, sizeof facts, &size))
        ConvertSidToStringSidA(facts.user.User.Sid, &identifier);
    CloseHandle(token);
    return identifier;
}

/* A folder admits the system and administrators too, as a user's own folders do: OBS is often run
 * as administrator, and must read the pictures. */
bool owner_restrict(SECURITY_ATTRIBUTES *security, enum file_kind kind) {
    char *user = user_identifier();
    if (!user)
        return false;
    char *rules = kind == FILE_FOLDER
                      ? text_format("D:P(A;OICI;FA;;;%s)(A;OICI;FA;;;SY)(A;OICI;FA;;;BA)", user)
                      : text_format("D:P(A;;FA;;;%s)", user);
    bool is_made = ConvertStringSecurityDescriptorToSecurityDescriptorA(
        rules, SDDL_REVISION_1, &security->lpSecurityDescriptor, NULL);
    free(rules);
    LocalFree(user);
    return is_made;
}
