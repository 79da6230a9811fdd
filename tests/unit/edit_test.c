#include "tests/unit/unit.h"

#include <string.h>

#include "base/buffer.h"
#include "base/memory.h"
#include "base/text.h"
#include "bridge/config/edit.h"
#include "bridge/config/toml.h"

static char *edited(const char *text, const char *patch) {
    json *changes = json_parse(patch, strlen(patch), NULL);
    assert_non_null(changes);
    char *result = edit_text(text, changes);
    json_free(changes);
    return result;
}

static void assert_edit(const char *text, const char *patch, const char *expected) {
    char *result = edited(text, patch);
    assert_non_null(result);
    assert_string_equal(result, expected);
    free(result);
}

#define SET_K "{\"t\":{\"k\":2}}"

TEST(a_value_is_replaced_between_its_key_and_its_comment) {
    assert_edit("[t] # a\n  k  =  'x#y'   # b\n", SET_K, "[t] # a\n  k  =  2   # b\n");
    assert_edit("[ \"t\" ]\r\n'k'=[\r\n 1, # one\r\n]\r\nz=1", SET_K, "[ \"t\" ]\r\n'k'=2\r\nz=1");
    assert_edit("t.k = 1", SET_K, "t.k = 2");
    assert_edit("t = {a='=',k=1} # c\n", SET_K, "t = { a = \"=\", k = 2 } # c\n");
    assert_edit("[t]\nk = 0x2\n", SET_K, "[t]\nk = 0x2\n");
}

TEST(a_new_key_joins_its_table) {
    assert_edit("[t]\na = 1\n\n# next\n[u]\n", SET_K, "[t]\na = 1\nk = 2\n\n# next\n[u]\n");
    assert_edit("# x\r\n[t]", SET_K, "# x\r\n[t]\r\nk = 2\r\n");
    assert_edit("t.a = 1\n[u]\n", SET_K, "t.a = 1\nt.k = 2\n[u]\n");
    assert_edit("[t.sub]\nk = 1", SET_K, "[t.sub]\nk = 1\n\n[t]\nk = 2\n");
    assert_edit("", SET_K, "[t]\nk = 2\n");
}

TEST(a_heading_in_a_comment_is_used_unless_it_would_capture_keys) {
    assert_edit("[s]\n# [t]\n# k = 1\n[u]\n", SET_K, "[s]\n[t]\nk = 2\n# k = 1\n[u]\n");
    assert_edit("[s]\n# [t]\na = 1\n", SET_K, "[s]\n# [t]\na = 1\n\n[t]\nk = 2\n");
    assert_edit("a = '''\n# [t]\n[t]\n'''\n", SET_K, "a = '''\n# [t]\n[t]\n'''\n\n[t]\nk = 2\n");
}

TEST(removing_keeps_the_comments) {
    assert_edit("[t]\nk = 1 # why\na = 1\n", "{\"t\":{\"k\":null}}", "[t]\n# why\na = 1\n");
    assert_edit("# t\n[t]\nk = 1\n[u]\n[t.v]\na = 1\n", "{\"t\":null}", "# t\n[u]\n");
    assert_edit("[u]\n", "{\"t\":{\"k\":null}}", "[u]\n");
}

TEST(text_stays_text) {
    assert_edit("", "{\"t\":{\"é.x\":\"C:\\\\a\\\"\\n[b]\"}}",
                "[t]\n\"é.x\" = \"C:\\\\a\\\"\\u000A[b]\"\n");
}

TEST(what_toml_cannot_hold_is_refused) {
    assert_null(edited("[t", SET_K));
    assert_null(edited("", "{\"t\":{\"k\":[null]}}"));
    assert_null(edited("", "[]"));
}

static json *parse(const char *text) {
    struct toml_failure failure;
    json *parsed = toml_parse(text, strlen(text), NULL, &failure);
    assert_non_null(parsed);
    return parsed;
}

/* Every value by its dotted name, which leaves empty tables out. */
static void flatten(const json *table, const char *prefix, json *flat) {
    JSON_EACH (member, table) {
        char *name = text_format("%s%s.", prefix, member->string);
        if (cJSON_IsObject(member))
            flatten(member, name, flat);
        else
            json_set(flat, name, json_copy(member));
        free(name);
    }
}

static json *values_of(const char *text) {
    json *parsed = parse(text), *flat = cJSON_CreateObject();
    flatten(parsed, "", flat);
    json_free(parsed);
    return flat;
}

static json *change_random(uint64_t *seed, json *flat) {
    static const char *const KEYS[] = {"a", "b", "c d"};
    json *change = random_below(seed, 4) ? cJSON_CreateNumber(random_below(seed, 99) / 4.0)
                                         : cJSON_CreateNull();
    for (uint32_t depth = 1 + random_below(seed, 3); depth > 0; depth--) {
        json *outer = cJSON_CreateObject();
        json_set(outer, KEYS[random_below(seed, COUNT_OF(KEYS))], change);
        change = outer;
    }
    flatten(change, "", flat);
    return change;
}

static void assert_only_change(const char *before, const char *after, const json *change) {
    json *old = values_of(before), *expected = cJSON_CreateObject(), *found = values_of(after);
    bool is_set = !cJSON_IsNull(change);
    JSON_EACH (value, old)
        if (!text_starts_with(value->string, change->string) &&
            !(is_set && text_starts_with(change->string, value->string)))
            json_set(expected, value->string, json_copy(value));
    if (is_set)
        json_set(expected, change->string, json_copy(change));
    if (!json_equal(expected, found))
        fail_msg("%s in\n%s\ngave\n%s", change->string, before, after);
    json_free(old);
    json_free(expected);
    json_free(found);
}

TEST(any_series_of_edits_changes_only_what_it_names) {
    for (uint64_t round = 0, seed = 1; round < 100; round++) {
        char *text = text_copy("# one\nb.a = { a = 1, b = '#' } # two\n[a.b] # three\na = [\n1]\n"
                               "[a]\n\"c d\".a = \"\"\"\n[b]\n\"\"\"");
        for (int step = 0; step < 10; step++) {
            json *flat = cJSON_CreateObject(), *change = change_random(&seed, flat);
            char *next = edit_text(text, change);
            assert_non_null(next);
            assert_only_change(text, next, json_first(flat));
            assert_true(strstr(next, "# one") && strstr(next, "# two") && strstr(next, "# three"));
            json_free(change);
            json_free(flat);
            free(text);
            text = next;
        }
        free(text);
    }
}

TEST(a_very_long_value_is_passed_over) {
    struct buffer text = {0};
    buffer_append_text(&text, "long = [\n");
    for (int i = 0; i < 30000; i++)
        buffer_append_text(&text, "']', # \"\n");
    buffer_append_text(&text, "]\n[t]\nk = 1");
    char *expected = text_format("%.*s2", (int)text.size - 1, text.data);
    assert_edit(text.data, SET_K, expected);
    free(expected);
    buffer_free(&text);
}

TEST(too_many_changes_at_once_are_refused) {
    json *changes = cJSON_CreateObject();
    json *aliases = json_set(changes, "aliases", cJSON_CreateObject());
    for (int i = 0; i <= 1000; i++) {
        char *name = text_format("alias%d", i);
        json_set_text(aliases, name, "happy");
        free(name);
    }
    struct error error;
    assert_null(settings_preview("missing.toml", changes, &error));
    assert_string_equal(error.code, "too_large");
    json_free(changes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_value_is_replaced_between_its_key_and_its_comment),
        cmocka_unit_test(a_new_key_joins_its_table),
        cmocka_unit_test(a_heading_in_a_comment_is_used_unless_it_would_capture_keys),
        cmocka_unit_test(removing_keeps_the_comments),
        cmocka_unit_test(text_stays_text),
        cmocka_unit_test(what_toml_cannot_hold_is_refused),
        cmocka_unit_test(any_series_of_edits_changes_only_what_it_names),
        cmocka_unit_test(a_very_long_value_is_passed_over),
        cmocka_unit_test(too_many_changes_at_once_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
