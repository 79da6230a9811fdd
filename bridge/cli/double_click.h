#pragma once

#include "bridge/cli/command.h"

/* For a start with no arguments in a window of its own: runs the bridge, unless one runs already,
 * and opens the panel. The window stays for as long as there is something in it to read. */
enum exit_status double_click_run(void);
