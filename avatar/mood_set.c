#include "avatar/mood_set.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static const struct mood *mood_set_find_named(const struct mood_set *set, const char *name) {
    char stored[MOOD_NAME_SIZE]; /* a long name was cut when it was added */
    text_store(stored, sizeof stored, name);
    for (size_t i = 0; i < set->count; i++) {
        if (text_equal_folded(set->moods[i].name, stored))
            return &set->moods[i];
    }
    return NULL;
}

struct spelling {
    char *folded;
    struct mood *mood;
};

static int spelling_compare(const void *first, const void *second) {
    const struct spelling *a = first, *b = second;
    int order = strcmp(a->folded, b->folded);
    return order ? order : (a->mood > b->mood) - (a->mood < b->mood);
}

/* Empties the name of each mood that an earlier one has, in any letter case. */
static void moods_blank_repeats(struct mood *moods, size_t count) {
    struct spelling *spellings = memory_zeroed(count, sizeof *spellings);
    for (size_t i = 0; i < count; i++)
        spellings[i] = (struct spelling){text_fold(moods[i].name), &moods[i]};
    qsort(spellings, count, sizeof *spellings, spelling_compare);
    for (size_t i = count; i-- > 0; free(spellings[i].folded)) {
        if (i > 0 && text_equal(spellings[i].folded, spellings[i - 1].folded))
            spellings[i].mood->name[0] = '\0';
    }
    free(spellings);
}

void mood_set_fill(struct mood_set *set, const json *names) {
    size_t count = BUILT_IN_MOOD_COUNT;
    struct mood *moods = memory_zeroed(count + (size_t)cJSON_GetArraySize(names), sizeof *moods);
    memcpy(moods, BUILT_IN_MOODS, count * sizeof *moods);
    JSON_EACH (name, names) {
        if (cJSON_IsString(name))
            text_store(moods[count++].name, sizeof moods->name, name->valuestring);
    }
    moods_blank_repeats(moods, count);
    free(set->moods);
    set->moods = moods;
    set->count = 0;
    for (size_t i = 0; i < count; i++) {
        if (moods[i].name[0])
            moods[set->count++] = moods[i];
    }
}

void mood_set_destroy(struct mood_set *set) {
    free(set->moods);
}

const struct mood *mood_set_find(const struct mood_set *set, const char *name) {
    const struct mood *mood = mood_set_find_named(set, name);
    JSON_EACH (target, json_get_folded(set->aliases, name))
        if (!mood)
            mood = mood_set_find_named(set, target->valuestring);
    return mood;
}

static bool mood_set_refuse(const struct mood_set *set, const char *name, struct error *error) {
    struct suggestion suggestion = {.typed = name};
    for (size_t i = 0; i < set->count; i++)
        suggestion_offer(&suggestion, set->moods[i].name);
    if (suggestion.best)
        return error_set(error, "unknown_mood", "no mood like \"%s\"; did you mean \"%s\"?", name,
                         suggestion.best);
    error_set(error, "unknown_mood", "no mood like \"%s\"; the moods are", name);
    for (size_t i = 0; error && i < set->count; i++)
        error_set(error, "unknown_mood", "%s%s %s", error->message, i ? "," : "",
                  set->moods[i].name);
    return false;
}

bool mood_set_check(const struct mood_set *set, const char *name, struct error *error) {
    if (!name || mood_set_find(set, name))
        return true;
    char quoted[MOOD_NAME_SIZE]; /* short enough to leave room for the remedy */
    text_store(quoted, sizeof quoted, name);
    return mood_set_refuse(set, quoted, error);
}

json *mood_set_names(const struct mood_set *set) {
    json *names = cJSON_CreateArray();
    for (size_t i = 0; i < set->count; i++)
        json_append_text(names, set->moods[i].name);
    return names;
}
