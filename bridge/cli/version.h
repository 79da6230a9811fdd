#pragma once

#include "bridge/cli/command.h"

/* Prints the version and what was built in. It loads libcurl to ask it, but opens no device. */
enum exit_status version_print(const struct invocation *invocation);
