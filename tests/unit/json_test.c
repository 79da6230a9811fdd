#include "tests/unit/unit.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/json.h"

/* The error's code, or "" when it parses. */
static const char *verdict(const char *text, size_t size, struct error *error) {
    *error = (struct error){0};
    json_free(json_parse(text, size, error));
    return error->code;
}

TEST(what_cjson_would_misread_is_refused) {
    static const char *const WRONG[] = {
        "",          "{} x",          "{\"a\":1,\"a\":2}", "[{\"b\":1,\"c\":2,\"b\":3}]",
        "[1e999]",   "\"a\\u0000b\"", "\"\\uZZZZ\"",       "\"C:\\Users\"",
        "\"\xC3(\"", "\"cut\\",       "{\"a\":",           "\"\\ud800\"",
    };
    struct error error;
    for (size_t i = 0; i < sizeof WRONG / sizeof *WRONG; i++)
        assert_string_equal(verdict(WRONG[i], strlen(WRONG[i]), &error), "bad_json");
    assert_string_equal(verdict("{}\0{}", 5, &error), "bad_json");
    const char *right = " {\"a\":\"[\\\"\\\\\\ud83d\\ude00\",\"A\":[]}\r\n";
    assert_string_equal(verdict(right, strlen(right), &error), "");
}

TEST(the_remedy_fits_the_mistake) {
    static const char *const CASES[][2] = {
        {"{'a':1}", "double quotes"},     {"{\"a\":1,}", "remove the comma"},
        {"[1, ]", "remove the comma"},    {"{\r", "ends too soon"},
        {"{}\r{}", "one whole message"},  {"  \"a\": 1,", "one whole message"},
        {"// a note", "remove comments"}, {"```json", "backticks"},
    };
    for (size_t i = 0; i < sizeof CASES / sizeof *CASES; i++) {
        struct error error;
        verdict(CASES[i][0], strlen(CASES[i][0]), &error);
        if (!strstr(error.message, CASES[i][1]))
            fail_msg("%s: %s", CASES[i][0], error.message);
    }
}

TEST(nesting_stops_at_the_limit) {
    for (size_t depth = JSON_MAX_DEPTH; depth <= JSON_MAX_DEPTH + 1; depth++) {
        char text[2 * JSON_MAX_DEPTH + 2];
        memset(text, '[', depth);
        memset(text + depth, ']', depth);
        struct error error;
        assert_string_equal(verdict(text, 2 * depth, &error),
                            depth > JSON_MAX_DEPTH ? "too_large" : "");
    }
}

TEST(keys_are_case_sensitive_and_floats_print_short) {
    json *object = cJSON_CreateObject();
    json_set_number(object, "a", 5);
    json_set_number(object, "A", NAN);
    json_set_number(object, "a", 0.1F);
    char *text = json_print(object);
    assert_string_equal(text, "{\"a\":0.1,\"A\":0}");
    free(text);
    json_free(object);
}

TEST(equality_ignores_the_order_of_members_at_any_depth) {
    static const char *const DIFFERENT[] = {"{}",
                                            "[]",
                                            "[1]",
                                            "[1,2]",
                                            "[2,1]",
                                            "{\"a\":1}",
                                            "{\"b\":1}",
                                            "{\"a\":1,\"b\":2}",
                                            "{\"b\":1,\"a\":2}",
                                            "{\"a\":[1]}",
                                            "1",
                                            "\"1\"",
                                            "null"};
    const size_t count = sizeof DIFFERENT / sizeof *DIFFERENT;
    for (size_t i = 0; i < count * count; i++) {
        json *a = cJSON_Parse(DIFFERENT[i / count]), *b = cJSON_Parse(DIFFERENT[i % count]);
        assert_int_equal(json_equal(a, b), i / count == i % count);
        json_free(a);
        json_free(b);
    }
    json *a = cJSON_CreateObject(), *b = cJSON_CreateObject(), *in_a = a, *in_b = b;
    for (int depth = 1; depth < JSON_MAX_DEPTH; depth++) {
        json *outer = in_b;
        json_set_bool(in_a, "x", true);
        in_a = json_set(in_a, "next", cJSON_CreateObject());
        in_b = json_set(outer, "next", cJSON_CreateObject());
        json_set_bool(outer, "x", true);
    }
    assert_true(json_equal(a, b));
    json_set_bool(in_b, "x", true);
    assert_false(json_equal(a, b));
    json_free(a);
    json_free(b);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(what_cjson_would_misread_is_refused),
        cmocka_unit_test(the_remedy_fits_the_mistake),
        cmocka_unit_test(nesting_stops_at_the_limit),
        cmocka_unit_test(keys_are_case_sensitive_and_floats_print_short),
        cmocka_unit_test(equality_ignores_the_order_of_members_at_any_depth),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
