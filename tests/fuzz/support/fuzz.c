#include "tests/fuzz/support/fuzz.h"

#include <math.h>
#include <stdio.h>

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    char *input = memory_zeroed(size + 1, 1);
    if (size)
        memcpy(input, bytes, size);
    clock_set(SECONDS(1000));
    fence_raise();
    fuzz(input, size);
    fence_lower();
    free(input);
    return 0;
}

void fuzz_fail(const char *what, const char *file, int line) {
    fprintf(stderr, "%s:%d: this does not hold: %s\n", file, line, what);
    abort();
}

static bool is_readable(const char *text) {
    return text && text_is_utf8(text, strlen(text));
}

void require_error(const struct error *error) {
    REQUIRE(*error->code && !error->code[strspn(error->code, "abcdefghijklmnopqrstuvwxyz_")]);
    REQUIRE(*error->message && is_readable(error->message));
}

void require_sendable(const json *value) {
    REQUIRE(!cJSON_IsString(value) || is_readable(value->valuestring));
    REQUIRE(!cJSON_IsNumber(value) || isfinite(value->valuedouble));
    JSON_EACH (item, value) {
        REQUIRE(!cJSON_IsObject(value) || is_readable(item->string));
        require_sendable(item);
    }
}

void require_reply(json *reply) {
    require_sendable(reply);
    const json *error = json_get(reply, "error");
    const char *code = json_text(error, "code"), *message = json_text(error, "message");
    REQUIRE(json_bool(reply, "ok", false) || (code && *code && message && *message));
    json_free(reply);
}

char *line_take(char **rest) {
    char *line = *rest, *end = line + strcspn(line, "\n");
    if (!*line)
        return NULL;
    *rest = *end ? end + 1 : end;
    *end = '\0';
    return line;
}
