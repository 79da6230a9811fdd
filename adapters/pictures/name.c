#include "adapters/pictures/name.h"

#include <string.h>

#include "base/memory.h"
#include "base/text.h"

enum meaning {
    MEANS_NOTHING,
    MEANS_MOUTH,
    MEANS_EYES,
    MEANS_OPEN,
    MEANS_HALF,
    MEANS_CLOSED,
    MEANS_QUIET,
    MEANS_TALKING,
    MEANS_BLINK,
    MEANS_LOUD,
    MEANS_NOT,
    MEANS_NO_FRAME,
    MEANING_COUNT
};

/* Each word has a space on both sides. */
static const char *const VOCABULARY[MEANING_COUNT] = {
    [MEANS_NOTHING] = "",
    [MEANS_MOUTH] = " mouth lips ",
    [MEANS_EYES] = " eyes eye ",
    [MEANS_OPEN] = " open opened ",
    [MEANS_HALF] = " half mid ajar ",
    [MEANS_CLOSED] = " closed close shut ",
    [MEANS_QUIET] = " idle silent silence quiet mute muted rest resting inactive ",
    [MEANS_TALKING] = " talking talk speaking speak active ",
    [MEANS_BLINK] = " blink blinking blinks ",
    [MEANS_LOUD] = " loud yell yelling shout shouting scream screaming ",
    [MEANS_NOT] = " not no non ",
    [MEANS_NO_FRAME] = " preview mask thumbnail icon logo banner background bg sheet spritesheet ",
};

static const char *const VOWEL_WORDS[] = {" a aa ah あ ", " i ih い ", " u ou oo う ",
                                          " e ee eh え ", " o oh お "};

static const struct {
    const char *name;
    const char *words;
} KNOWN_ENTRIES[] = {
    {"neutral", " neutral normal default "},
    {"happy", " happy happiness "},
    {"sad", " sad sadness "},
    {"angry", " angry anger "},
    {"surprised", " surprised surprise "},
    {"disgusted", " disgusted disgust "},
    {"bored", " bored boredom "},
    {"sleeping", " sleeping sleep asleep "},
    {"listening", " listening listen "},
    {"thinking", " thinking think "},
};

static bool word_is_among(const char *word, const char *words) {
    size_t size = strlen(word);
    for (const char *space = words; (space = strchr(space, ' ')); space++) {
        if (strncmp(space + 1, word, size) == 0 && space[1 + size] == ' ')
            return true;
    }
    return false;
}

const char *picture_name_known_entry(const char *word) {
    for (size_t i = 0; i < COUNT_OF(KNOWN_ENTRIES); i++) {
        if (word_is_among(word, KNOWN_ENTRIES[i].words))
            return KNOWN_ENTRIES[i].name;
    }
    return NULL;
}

static enum meaning word_meaning(const json *word) {
    for (int meaning = 0; word && meaning < MEANING_COUNT; meaning++) {
        if (word_is_among(word->valuestring, VOCABULARY[meaning]))
            return (enum meaning)meaning;
    }
    return MEANS_NOTHING;
}

static bool is_upper(char c) {
    return c >= 'A' && c <= 'Z';
}

static bool is_lower(char c) {
    return c >= 'a' && c <= 'z';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_in_word(char c) {
    return is_upper(c) || is_lower(c) || is_digit(c) || (unsigned char)c >= 0x80;
}

/* "MouthOpen", "OBSIdle" and "talk2" are two words each. `at` is not the first character. */
static bool starts_word(const char *at) {
    if (is_upper(at[0]))
        return is_lower(at[-1]) || is_digit(at[-1]) || (is_upper(at[-1]) && is_lower(at[1]));
    return is_digit(at[0]) && !is_digit(at[-1]);
}

/* So are "mouthopen" and "closedeyes". 0 for any other word. */
static size_t compound_split(const char *word) {
    static const char *const PARTS[] = {"mouth", "eyes"};
    for (size_t i = 0; i < COUNT_OF(PARTS); i++) {
        if (text_starts_with(word, PARTS[i]))
            return word[strlen(PARTS[i])] ? strlen(PARTS[i]) : 0;
        if (text_ends_with(word, PARTS[i]))
            return strlen(word) - strlen(PARTS[i]);
    }
    return 0;
}

static void words_append(json *words, const char *start, size_t size) {
    char *slice = text_slice(start, size);
    char *word = text_fold(slice);
    size_t split = compound_split(word);
    if (split > 0) {
        char *first = text_slice(word, split);
        json_append_text(words, first);
        free(first);
    }
    json_append_text(words, word + split);
    free(word);
    free(slice);
}

static json *words_split(const char *stem) {
    json *words = cJSON_CreateArray();
    for (const char *at = stem; *at;) {
        size_t size = 0;
        while (is_in_word(at[size]) && (size == 0 || !starts_word(at + size)))
            size++;
        if (size > 0)
            words_append(words, at, size);
        at += size > 0 ? size : 1;
    }
    return words;
}

static bool means_opening(enum meaning meaning) {
    return meaning == MEANS_OPEN || meaning == MEANS_HALF || meaning == MEANS_CLOSED;
}

/* True for "closed eyes open mouth", false for "eyes closed mouth open". */
static bool words_put_parts_last(const json *words) {
    bool is_part_last = false;
    JSON_EACH (word, words) {
        enum meaning meaning = word_meaning(word);
        if (meaning == MEANS_MOUTH || meaning == MEANS_EYES || means_opening(meaning))
            is_part_last = !means_opening(meaning);
    }
    return is_part_last;
}

static enum role word_vowel(const json *word, enum meaning before) {
    for (size_t i = 0; i < COUNT_OF(VOWEL_WORDS); i++) {
        if ((!word->next || before == MEANS_MOUTH) &&
            word_is_among(word->valuestring, VOWEL_WORDS[i]))
            return (enum role)(ROLE_A + i);
    }
    return ROLE_IDLE;
}

/* What a word says once its neighbours are taken into account. */
static enum meaning word_sense(const json *word, enum meaning before, bool are_parts_last) {
    enum meaning meaning = word_meaning(word);
    enum meaning after = word_meaning(word->next);
    if (meaning == MEANS_NOT && after != MEANS_TALKING && after != MEANS_BLINK)
        return MEANS_NOTHING;
    if (before == MEANS_NOT && (meaning == MEANS_TALKING || meaning == MEANS_BLINK))
        return MEANS_QUIET;
    if (means_opening(meaning) && (are_parts_last ? after : before) == MEANS_EYES)
        return meaning == MEANS_CLOSED ? MEANS_BLINK : MEANS_EYES;
    return meaning;
}

static enum role role_from_senses(const bool said[MEANING_COUNT], enum role vowel) {
    bool is_open = said[MEANS_OPEN] || said[MEANS_HALF] || said[MEANS_LOUD] || vowel != ROLE_IDLE ||
                   (said[MEANS_TALKING] && !said[MEANS_CLOSED]);
    if (said[MEANS_BLINK])
        return is_open ? ROLE_TALKING_BLINK : ROLE_BLINK;
    if (!is_open)
        return said[MEANS_TALKING] ? ROLE_TALKING_CLOSED : ROLE_IDLE;
    if (vowel != ROLE_IDLE)
        return vowel;
    return said[MEANS_LOUD] ? ROLE_LOUD : ROLE_TALKING;
}

static int words_take_number(json *words) {
    int last = cJSON_GetArraySize(words) - 1;
    const char *word = cJSON_GetStringValue(cJSON_GetArrayItem(words, last));
    double number;
    if (!word || !text_to_number(word, &number) || number > 4)
        return NAME_NO_NUMBER;
    cJSON_DeleteItemFromArray(words, last);
    return (int)number;
}

struct picture_name picture_name_read(const char *stem) {
    json *words = words_split(stem);
    struct picture_name name = {cJSON_CreateArray(), .number = words_take_number(words)};
    bool are_parts_last = words_put_parts_last(words);
    bool said[MEANING_COUNT] = {false};
    enum role vowel = ROLE_IDLE;
    enum meaning before = MEANS_NOTHING;
    JSON_EACH (word, words) {
        enum meaning sense = word_sense(word, before, are_parts_last);
        said[sense] = true;
        if (word_vowel(word, before) != ROLE_IDLE)
            vowel = word_vowel(word, before);
        else if (sense == MEANS_NOTHING)
            json_append_text(name.subject, word->valuestring);
        before = word_meaning(word);
    }
    json_free(words);
    name.role = role_from_senses(said, vowel);
    name.has_role = name.role != ROLE_IDLE || said[MEANS_QUIET] || said[MEANS_CLOSED];
    name.is_half_open = said[MEANS_HALF];
    name.is_frame = !said[MEANS_NO_FRAME];
    return name;
}
