#include "adapters/colour.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "base/text.h"

static const char *const NAMES[] = {
    "transparent", "black",  "white",   "gray",  "grey",  "silver", "red",
    "orange",      "yellow", "gold",    "green", "lime",  "cyan",   "blue",
    "navy",        "purple", "magenta", "pink",  "brown",
};

static bool tint_read_hex(const char *text, double *numbers) {
    size_t digits = text[0] == '#' ? strspn(text + 1, "0123456789abcdefABCDEF") : 0;
    if ((digits != 3 && digits != 4 && digits != 6 && digits != 8) || text[1 + digits])
        return false;
    size_t width = digits < 6 ? 1 : 2;
    for (size_t i = 0; i < digits / width; i++) {
        const char *first = text + 1 + i * width;
        numbers[i] = (double)strtol((char[]){first[0], first[width - 1], 0}, NULL, 16);
    }
    return true;
}

static bool tint_read_list(const json *list, double *numbers) {
    size_t count = 0;
    JSON_EACH (item, cJSON_IsArray(list) ? list : NULL) {
        if (count == TINT_NUMBERS || !cJSON_IsNumber(item) || item->valuedouble < 0 ||
            item->valuedouble > TINT_MAX)
            return false;
        numbers[count++] = item->valuedouble;
    }
    return count >= TINT_NUMBERS - 1;
}

json *tint_load(const json *written, const char *folder, struct error *error) {
    (void)folder;
    double numbers[TINT_NUMBERS] = {0, 0, 0, TINT_MAX};
    if (cJSON_IsString(written) ? tint_read_hex(written->valuestring, numbers)
                                : tint_read_list(written, numbers))
        return cJSON_CreateDoubleArray(numbers, TINT_NUMBERS);
    error_set(error, "bad_settings",
              "must be a colour, such as \"#ff8080\" or [255, 128, 128]; a fourth part is opacity");
    return NULL;
}

bool colour_check(const char *colour, struct error *error) {
    for (size_t i = 0; i < COUNT_OF(NAMES); i++)
        if (text_equal_folded(colour, NAMES[i]))
            return true;
    return tint_read_hex(colour, (double[TINT_NUMBERS]){0}) ||
           error_set(error, "bad_settings",
                     "\"%.100s\" is not a colour; write one like \"#ffd700\", \"#00000080\" (half "
                     "see-through), \"white\" or \"transparent\"",
                     colour);
}
