/* Runs a target on each file in a folder, in a build without libFuzzer. */
#include <stdio.h>

#include "base/file.h"
#include "base/path.h"
#include "tests/fuzz/support/fuzz.h"

int main(int argc, char **argv) {
    json *names = argc == 2 ? folder_list(argv[1], NULL) : NULL;
    REQUIRE(json_first(names));
    JSON_EACH (name, names) {
        char *path = path_join(argv[1], name->valuestring);
        struct buffer input = {0};
        fprintf(stderr, "%s\n", path);
        REQUIRE(file_read(path, 1 << 20, &input, NULL));
        LLVMFuzzerTestOneInput((const uint8_t *)input.data, input.size);
        buffer_free(&input);
        free(path);
    }
    json_free(names);
    return 0;
}
