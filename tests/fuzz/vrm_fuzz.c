/* A model, as the library and VMC read it. An input that starts with '{' is the JSON alone, and is
 * packed into a file here, so that its size may change. */
#include <math.h>

#include "adapters/vmc/body.h"
#include "adapters/vrm/inspect.h"
#include "avatar/pose.h"
#include "tests/fuzz/support/fuzz.h"

static void word_append(struct buffer *file, size_t word) {
    const uint8_t bytes[] = {word & 255, word >> 8 & 255, word >> 16 & 255, word >> 24 & 255};
    buffer_append(file, bytes, sizeof bytes);
}

static void glb_pack(struct buffer *file, const char *document, size_t size) {
    static const char BINARY[64] = "\x89PNG\r\n\x1a\n\xff\xd8\xff\xe0";
    buffer_append_text(file, "glTF");
    word_append(file, 2);
    word_append(file, 28 + size + sizeof BINARY);
    word_append(file, size);
    buffer_append_text(file, "JSON");
    buffer_append(file, document, size);
    word_append(file, sizeof BINARY);
    buffer_append(file, "BIN", 4);
    buffer_append(file, BINARY, sizeof BINARY);
}

/* OSC carries floats. */
static void require_placeable(const struct vmc_body *body) {
    const struct pose pose = {.yaw = 0.3F, .pitch = -0.2F, .gaze_x = 0.2F, .gaze_y = -0.1F};
    for (enum vmc_bone bone = 0; bone < VMC_BONE_COUNT; bone++) {
        double place[VMC_PLACE_SIZE] = {0};
        if (body->bones[bone].is_present)
            vmc_body_place(body, bone, &pose, place);
        for (int i = 0; i < VMC_PLACE_SIZE; i++)
            REQUIRE(fabs(place[i]) < 1e38);
    }
}

void fuzz(char *input, size_t size) {
    struct buffer file = {0}, thumbnail = {0};
    if (*input == '{')
        glb_pack(&file, input, size);
    else
        buffer_append(&file, input, size);
    const char *path = scratch_write("model.vrm", file.data, file.size);
    struct error error = {0};
    json *facts = vrm_inspect(path, "model.vrm", &error);
    if (facts) {
        require_sendable(facts);
        bool has_thumbnail = vrm_thumbnail(path, "model.vrm", &thumbnail, &error);
        REQUIRE(has_thumbnail == cJSON_IsObject(json_get(facts, "thumbnail")));
        struct vmc_body body;
        if (vmc_body_read(&body, path, &error))
            require_placeable(&body);
    } else {
        require_error(&error);
    }
    json_free(facts);
    buffer_free(&thumbnail);
    buffer_free(&file);
}
