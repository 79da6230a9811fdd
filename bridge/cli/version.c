#include "bridge/cli/version.h"

#include <http_parser.h>
#include <portaudio.h>
#include <sndfile.h>
#include <stdio.h>
#include <string.h>
#include <utf8proc.h>

#include "adapters/adapter.h"
#include "adapters/stage/model_settings.h"
#include "audio/decode/formats.h"
#include "audio/lipsync/engine.h"
#include "base/libcurl.h"
#include "base/memory.h"
#include "base/target.h"
#include "base/text.h"
#include "bridge/config/toml.h"

/* See cmake/versions.cmake. */
extern const unsigned char BUILT_VERSIONS[];
extern const size_t BUILT_VERSIONS_SIZE;

/* `number` holds a byte for each of its three parts. */
static void set_packed_version(json *libraries, const char *name, unsigned long number) {
    char *text = text_format("%lu.%lu.%lu", number >> 16 & 255, number >> 8 & 255, number & 255);
    json_set_text(libraries, name, text);
    free(text);
}

/* A shared library may be newer than at the build, so it is asked where it can be. */
static json *list_libraries(const json *built) {
    json *libraries = cJSON_CreateObject();
    const char *sndfile = sf_version_string();
    json_set_text(libraries, "cjson", cJSON_Version());
    if (libcurl())
        json_set_text(libraries, "curl", libcurl()->version_info(CURLVERSION_NOW)->version);
    set_packed_version(libraries, "http-parser", http_parser_version());
    json_set_text(libraries, "libsndfile", sndfile + strcspn(sndfile, "0123456789"));
    set_packed_version(libraries, "portaudio", (unsigned long)Pa_GetVersion());
    set_packed_version(libraries, "toml++", toml_version());
    json_set_text(libraries, "utf8proc", utf8proc_version());
    JSON_EACH (library, built)
        json_set(libraries, library->string, json_copy(library));
    return libraries;
}

static json *describe_build(void) {
    struct error error;
    json *built = json_parse((const char *)BUILT_VERSIONS, BUILT_VERSIONS_SIZE, &error);
    json *build = cJSON_CreateObject();
    json_set_bool(build, "ok", true);
    json_set_text(build, "version", BRIDGE_VERSION);
    json_set_text(build, "platform", TARGET_SYSTEM " " TARGET_PROCESSOR);
    json *outputs = json_set(build, "outputs", cJSON_CreateArray());
    for (const struct adapter_type *const *type = ADAPTER_TYPES; *type; type++)
        if (!(*type)->is_needed)
            json_append_text(outputs, (*type)->section->name);
    json_set(build, "formats", formats_list());
    json *engines = json_set(build, "lipsync_engines", cJSON_CreateArray());
    for (const char *const *name = ENGINE_NAMES; *name; name++)
        json_append_text(engines, *name);
    json_set(build, "models_3d",
             MODEL_LIBRARIES_SIZE > 0 ? json_copy(json_get(built, "bundle")) : cJSON_CreateNull());
    const char *https = libcurl() ? libcurl()->version_info(CURLVERSION_NOW)->ssl_version : NULL;
    json_set(build, "https", https ? cJSON_CreateString(https) : cJSON_CreateNull());
    json_set(build, "libraries", list_libraries(json_get(built, "libraries")));
    json_free(built);
    return build;
}

/* `value` is a text, null, an array of names, or an object of versions by name. */
static void print_row(const char *heading, const json *value) {
    enum { INDENT = 12, WIDTH = 80 };
    const char *lone = cJSON_IsNull(value) ? "not built in" : cJSON_GetStringValue(value);
    int column = printf("%-*s%s", INDENT - 1, heading, lone ? " " : "");
    if (lone)
        printf("%s", lone);
    JSON_EACH (item, value) {
        const char *name = item->string, *text = cJSON_GetStringValue(item);
        char *words = text_format("%s%s%s%s", name ? name : "", name && text ? " " : "",
                                  text ? text : "", item->next ? "," : "");
        if (column + 1 + (int)strlen(words) > WIDTH)
            column = printf("\n%*s", INDENT - 1, "") - 1;
        column += printf(" %s", words);
        free(words);
    }
    putchar('\n');
}

static void print(const json *build) {
    printf("avatar-bridge %s\n", reply_text(build, "version"));
    print_row("Platform:", json_get(build, "platform"));
    print_row("Outputs:", json_get(build, "outputs"));
    print_row("Audio:", json_get(build, "formats"));
    print_row("Lip sync:", json_get(build, "lipsync_engines"));
    print_row("3D models:", json_get(build, "models_3d"));
    if (libcurl())
        print_row("HTTPS:", json_get(build, "https"));
    else
        puts("HTTPS:      needs libcurl 7.68 or later, which is not installed");
    print_row("Libraries:", json_get(build, "libraries"));
}

enum exit_status version_print(const struct invocation *invocation) {
    return command_report(invocation, describe_build(), NULL, print);
}
