#include "bridge/cli/command_line.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"
#include "bridge/cli/commands.h"
#include "bridge/cli/flags.h"
#include "bridge/cli/help.h"
#include "bridge/cli/version.h"

struct parsed {
    const struct command *command; /* NULL when none was named */
    json *flags;
    const char **arguments;
    int argument_count;
};

/* Whether `name` is two words, of which `word` is the first. */
static bool is_in_family(const char *name, const char *word) {
    return text_starts_with(name, word) && name[strlen(word)] == ' ';
}

static bool reject_command(const char *typed, struct error *error) {
    struct suggestion suggestion = {.typed = typed};
    struct buffer guesses = {0};
    char *first = text_slice(typed, strcspn(typed, " "));
    for (const struct command *const *command = COMMANDS; *command; command++) {
        suggestion_offer(&suggestion, (*command)->name);
        if (is_in_family((*command)->name, first))
            buffer_printf(&guesses, "%s\"%s\"", guesses.size ? " or " : "", (*command)->name);
    }
    if (!guesses.size && suggestion.best)
        buffer_printf(&guesses, "\"%s\"", suggestion.best);
    if (guesses.size)
        error_set(error, "bad_usage", "there is no command \"%s\"; did you mean %s?", typed,
                  guesses.data);
    else
        error_set(error, "bad_usage", "there is no command \"%s\"; --help lists them", typed);
    buffer_free(&guesses);
    free(first);
    return false;
}

static bool take_command(struct words *words, struct parsed *parsed, struct error *error) {
    const char *first = words->next[0];
    for (const struct command *const *command = COMMANDS; *command; command++) {
        const char *name = (*command)->name;
        bool is_pair = words->count > 1 && is_in_family(name, first) &&
                       text_equal(name + strlen(first) + 1, words->next[1]);
        if (is_pair || text_equal(name, first)) {
            parsed->command = *command;
            words->next += 1 + is_pair;
            words->count -= 1 + is_pair;
            return true;
        }
    }
    return reject_command(first, error);
}

static bool parse(struct words words, struct parsed *parsed, struct error *error) {
    bool flags_have_ended = false;
    while (words.count > 0) {
        const char *word = *words.next;
        if (!flags_have_ended && text_equal(word, "--")) {
            flags_have_ended = true;
        } else if (!flags_have_ended && flag_is_one(word)) {
            const struct flag *own = parsed->command ? parsed->command->flags : NULL;
            if (!flag_take(&words, own, parsed->flags, error))
                return false;
            continue;
        } else if (parsed->command) {
            parsed->arguments[parsed->argument_count++] = word;
        } else if (text_equal(word, "help")) {
            json_set_bool(parsed->flags, "help", true);
        } else if (take_command(&words, parsed, error)) {
            continue;
        } else {
            return false;
        }
        words.next++;
        words.count--;
    }
    return true;
}

static bool check_argument_count(const struct parsed *parsed, struct error *error) {
    const struct command *command = parsed->command;
    if (parsed->argument_count < command->min_arguments)
        return error_set(error, "bad_usage", "something is missing: avatar-bridge %s %s",
                         command->name, command->arguments);
    if (parsed->argument_count <= command->max_arguments)
        return true;
    return error_set(error, "bad_usage", "`%s` does not expect \"%s\"; %s", command->name,
                     parsed->arguments[command->max_arguments],
                     command->max_arguments > 0 ? "put quotes around a name that has spaces"
                                                : "it takes only options, such as --config FILE");
}

static enum exit_status dispatch(const struct parsed *parsed, struct invocation *invocation) {
    bool wants_help = json_bool(parsed->flags, "help", false);
    if (json_bool(parsed->flags, "version", false))
        return version_print(invocation);
    if (!parsed->command) {
        help_print_overview(wants_help ? stdout : stderr);
        return wants_help ? STATUS_DONE : STATUS_USAGE;
    }
    if (wants_help) {
        help_print_command(parsed->command);
        return STATUS_DONE;
    }
    struct error error;
    if (!check_argument_count(parsed, &error) ||
        !flags_read_overrides(parsed->flags, &invocation->overrides, &error))
        return command_fail(invocation, &error);
    return parsed->command->run(invocation);
}

/* For a line that could not be parsed as far as its --json. */
static bool mentions_json(int count, const char *const *words) {
    for (int i = 0; i < count; i++)
        if (text_equal(words[i], "--json"))
            return true;
    return false;
}

enum exit_status command_line_run(int count, const char *const *words) {
    struct parsed parsed = {
        .flags = cJSON_CreateObject(),
        .arguments = memory_zeroed((size_t)count + 1, sizeof(const char *)),
    };
    struct error error;
    bool is_parsed = parse((struct words){words, count}, &parsed, &error);
    struct invocation invocation = {
        .flags = parsed.flags,
        .arguments = parsed.arguments,
        .argument_count = parsed.argument_count,
        .wants_json =
            is_parsed ? json_bool(parsed.flags, "json", false) : mentions_json(count, words),
    };
    enum exit_status status =
        is_parsed ? dispatch(&parsed, &invocation) : command_fail(&invocation, &error);
    json_free(parsed.flags);
    free(parsed.arguments);
    return status;
}
