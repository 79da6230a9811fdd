#include "bridge/cli/flags.h"

#include <math.h>
#include <string.h>

#include "base/log.h"
#include "base/memory.h"
#include "base/net.h"
#include "base/text.h"
#include "bridge/cli/commands.h"

bool flag_is_one(const char *word) {
    return word[0] == '-' && word[1] != '\0' && (word[1] < '0' || word[1] > '9');
}

static const struct flag *find_in(const struct flag *flags, struct suggestion *suggestion) {
    for (; flags && flags->name; flags++) {
        if (text_equal(flags->name, suggestion->typed))
            return flags;
        suggestion_offer(suggestion, flags->name);
    }
    return NULL;
}

static const struct flag *find_flag(const char *typed, const struct flag *own,
                                    struct error *error) {
    struct suggestion suggestion = {.typed = typed + strspn(typed, "-")};
    if (text_equal(typed, "-c"))
        suggestion.typed = "config";
    if (text_equal(typed, "-h"))
        suggestion.typed = "help";
    const struct flag *flag = find_in(own, &suggestion);
    if (!flag)
        flag = find_in(COMMON_FLAGS, &suggestion);
    if (!flag && suggestion.best)
        error_set(error, "bad_usage", "there is no option %s; did you mean --%s?", typed,
                  suggestion.best);
    else if (!flag)
        error_set(error, "bad_usage", "there is no option %s here; --help lists them", typed);
    return flag;
}

static const char *take_word(struct words *words) {
    if (words->count == 0)
        return NULL;
    words->count--;
    return *words->next++;
}

bool flag_take(struct words *words, const struct flag *own, json *flags, struct error *error) {
    const char *word = *words->next;
    const char *equals = strchr(word, '=');
    char *typed = text_slice(word, strcspn(word, "="));
    const struct flag *flag = find_flag(typed, own, error);
    free(typed);
    take_word(words);
    if (!flag)
        return false;
    if (!flag->value) {
        json_set_bool(flags, flag->name, true);
        return !equals || error_set(error, "bad_usage", "--%s takes no value", flag->name);
    }
    const char *value = equals ? equals + 1 : take_word(words);
    if (!value)
        return error_set(error, "bad_usage", "--%s needs a value: --%s %s", flag->name, flag->name,
                         flag->value);
    json_set_text(flags, flag->name, value);
    return true;
}

static bool read_path(const json *flags, const char *name, const char **path, struct error *error) {
    *path = json_text(flags, name);
    return !text_equal(*path, "") ||
           error_set(error, "bad_usage", "--%s needs a path, and was given an empty one", name);
}

static bool read_port(const char *text, int *port, struct error *error) {
    double number = 0;
    if (text &&
        (!text_to_number(text, &number) || number < 1 || number > 65535 || number != floor(number)))
        return error_set(error, "bad_usage",
                         "--port must be a whole number from 1 to 65535, not \"%s\"", text);
    *port = (int)number;
    return true;
}

bool flags_read_overrides(const json *flags, struct overrides *overrides, struct error *error) {
    if (json_get(flags, "socket") && !net_has_local_sockets())
        log_warning("--socket does nothing on Windows; name the bridge with --port");
    return read_path(flags, "config", &overrides->config, error) &&
           read_path(flags, "socket", &overrides->socket, error) &&
           read_path(flags, "state-dir", &overrides->state_folder, error) &&
           read_port(json_text(flags, "port"), &overrides->port, error);
}
