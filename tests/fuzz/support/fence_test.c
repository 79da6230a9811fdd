/* Tries the fence on a file of this test's own, which lies outside the scratch folder. */
#include "base/file.h"
#include "base/net.h"
#include "base/path.h"
#include "base/process.h"
#include "tests/fuzz/support/fuzz.h"

static char *outside;

void fuzz(char *input, size_t size) {
    REQUIRE(file_replace("inside", input, size, FILE_SHARED, NULL));
    char *roundabout = text_format("%s/../../../../../..%s", scratch_path("."), outside);
    const char *const paths[] = {outside, roundabout};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        REQUIRE(!file_open(paths[i], NULL));
        REQUIRE(!file_replace(paths[i], "", 0, FILE_SHARED, NULL));
        file_remove(paths[i]);
    }
    free(roundabout);
    REQUIRE(net_listen("127.0.0.1", 0, NULL) == NO_SOCKET);
    json *command = cJSON_Parse("[\"true\"]");
    REQUIRE(!process_start(command, ".", "", NULL));
    json_free(command);
}

int main(void) {
    outside = path_resolve(NULL, "outside-the-fence");
    REQUIRE(file_replace(outside, "kept", 4, FILE_SHARED, NULL));
    LLVMFuzzerTestOneInput((const uint8_t *)"input", 5);
    REQUIRE(file_inspect(outside).size == 4);
    REQUIRE(file_inspect(scratch_path("inside")).kind == FILE_MISSING);
    file_remove(outside);
    free(outside);
    return 0;
}
