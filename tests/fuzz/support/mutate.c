/* Most changes to the bytes of JSON only break it. So where a line of the input is JSON, this
 * mostly changes one of its values or keys, and leaves it well formed. */
#include "base/buffer.h"
#include "tests/fuzz/support/fuzz.h"

size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t max_size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed);

static const char *const ODD_VALUES[] = {
    "null", "true", "false", "\"\"", "[]",      "{}",       "[[]]",       "[null]",
    "0",    "1",    "-1",    "0.5",  "1000",    "1799999",  "2147483648", "4294967296",
    "1e13", "1e19", "-1e19", "1e39", "1.7e308", "-1.7e308", "5e-324",     "1e-9",
};

struct spot {
    json *parent, *value;
    unsigned seen;
};

static unsigned chance;

static size_t roll(size_t sides) {
    return (size_t)rand_r(&chance) % sides;
}

/* Each value below `parent` is as likely as any other. */
static void spot_choose(json *parent, struct spot *spot) {
    for (json *value = parent->child; value; value = value->next) {
        if (roll(++spot->seen) == 0)
            *spot = (struct spot){parent, value, spot->seen};
        spot_choose(value, spot);
    }
}

static char *text_mutate(const char *text) {
    size_t size = strlen(text), room = 2 * size + 40;
    char *bytes = memory_zeroed(room + 1, 1);
    memcpy(bytes, text, size + 1);
    size = LLVMFuzzerMutate((uint8_t *)bytes, roll(3) && size ? size : roll(2), room);
    bytes[size] = '\0';
    char *valid = memory_zeroed(room + 1, 1);
    text_store(valid, room + 1, bytes);
    free(bytes);
    return valid;
}

static json *text_vary(const char *text) {
    char *varied = text_mutate(text);
    struct buffer repeats = {0};
    for (size_t count = roll(8) ? 1 : 1 + roll(100); count--;)
        buffer_append_text(&repeats, varied);
    json *value = cJSON_CreateString(repeats.data);
    buffer_free(&repeats);
    free(varied);
    return value;
}

static json *value_vary(const json *value, const json *other) {
    if (cJSON_IsString(value) && roll(3))
        return text_vary(value->valuestring);
    if (cJSON_IsNumber(value) && !roll(3))
        return cJSON_CreateNumber(roll(2) ? (double)roll(1100) : value->valuedouble + 1);
    return roll(3) ? cJSON_Parse(ODD_VALUES[roll(COUNT_OF(ODD_VALUES))]) : json_copy(other);
}

static void document_mutate(json *document) {
    struct spot spot = {0}, other = {0};
    spot_choose(document, &spot);
    spot_choose(document, &other);
    if (!spot.value)
        return;
    size_t kind = roll(8);
    if (kind == 0) {
        json_free(cJSON_DetachItemViaPointer(spot.parent, spot.value));
    } else if (spot.value->string) {
        char *key = kind == 1 ? text_mutate("") : text_copy(spot.value->string);
        json_set(spot.parent, key, value_vary(spot.value, other.value));
        free(key);
    } else if (kind < 4) {
        json_append(spot.parent, json_copy(spot.value));
    } else {
        cJSON_ReplaceItemViaPointer(spot.parent, spot.value, value_vary(spot.value, other.value));
    }
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed) {
    chance = seed;
    size_t start = roll(size + 1), end = start;
    while (start > 0 && bytes[start - 1] != '\n')
        start--;
    while (end < size && bytes[end] != '\n')
        end++;
    json *document = roll(6) ? json_parse((const char *)bytes + start, end - start, NULL) : NULL;
    if (!document || !document->child) {
        json_free(document);
        return LLVMFuzzerMutate(bytes, size, max_size);
    }
    document_mutate(document);
    char *line = json_print(document);
    size_t line_size = strlen(line), tail = size - end;
    if (start + line_size + tail <= max_size) {
        memmove(bytes + start + line_size, bytes + end, tail);
        memcpy(bytes + start, line, line_size); // NOLINT(bugprone-not-null-terminated-result)
        size = start + line_size + tail;
    }
    free(line);
    json_free(document);
    return size;
}
