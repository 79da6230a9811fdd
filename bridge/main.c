#include "base/console.h"
#include "base/system.h"
#include "bridge/cli/command_line.h"
#include "bridge/cli/double_click.h"

int main(int argc, char **argv) {
    system_init(&argc, &argv);
    if (argc == 1 && console_is_own())
        return (int)double_click_run();
    return (int)command_line_run(argc - 1, (const char *const *)argv + 1);
}
