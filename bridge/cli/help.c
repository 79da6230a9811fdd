#include "bridge/cli/help.h"

#include "base/memory.h"
#include "base/text.h"
#include "bridge/cli/commands.h"

static void add_row(struct buffer *page, const char *prefix, const char *name, const char *value,
                    const char *help) {
    char *left = text_format("%s%s %s", prefix, name, value ? value : "");
    buffer_printf(page, "  %-23s %s\n", left, help);
    free(left);
}

static void add_flags(struct buffer *page, const char *heading, const struct flag *flags) {
    if (flags)
        buffer_printf(page, "\n%s:\n", heading);
    for (; flags && flags->name; flags++)
        add_row(page, "--", flags->name, flags->value, flags->help);
}

static void finish_page(struct buffer *page, FILE *stream) {
    add_flags(page, "Options of every command", COMMON_FLAGS);
    (void)fputs(page->data, stream);
    buffer_free(page);
}

void help_print_overview(FILE *stream) {
    struct buffer page = {0};
    buffer_append_text(&page, "Usage: avatar-bridge COMMAND [OPTIONS]\n\n"
                              "Makes an avatar talk and live in OBS, VTube Studio and VMC apps.\n"
                              "To begin, run `avatar-bridge demo`.\n\n"
                              "Commands:\n");
    for (const struct command *const *command = COMMANDS; *command; command++)
        add_row(&page, "", (*command)->name, (*command)->arguments, (*command)->summary);
    finish_page(&page, stream);
}

void help_print_command(const struct command *command) {
    struct buffer page = {0};
    buffer_printf(&page, "Usage: avatar-bridge %s%s%s [OPTIONS]\n\n%s\n", command->name,
                  command->arguments ? " " : "", command->arguments ? command->arguments : "",
                  command->summary);
    add_flags(&page, "Options", command->flags);
    finish_page(&page, stdout);
}
