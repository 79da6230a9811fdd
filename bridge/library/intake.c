#include "bridge/library/intake.h"

#include <stdlib.h>

#include "adapters/vrm/glb.h"
#include "adapters/vrm/inspect.h"
#include "base/draft.h"
#include "base/file_digest.h"
#include "base/text.h"
#include "bridge/library/library.h"
#include "bridge/setup/uploads.h"

enum { MAX_TEXT_MOTION = 32 << 20 };

static bool draft_receive(struct draft *draft, const char *name, struct upload *upload,
                          struct error *error) {
    while (!upload->has_ended) {
        if (upload_announced_size(upload) > LIBRARY_MAX_SIZE)
            break;
        if (!upload_read_promptly(upload, error) ||
            !draft_append(draft, upload->bytes.data, upload->bytes.size, error))
            return false;
        if (draft_size(draft) > LIBRARY_MAX_SIZE)
            break;
    }
    if (upload->has_ended && draft_size(draft) <= LIBRARY_MAX_SIZE)
        return draft_finish(draft, error);
    return error_set(error, "too_large",
                     "\"%s\" is over the limit of %d MB; export it with smaller textures", name,
                     LIBRARY_MAX_MIB);
}

static bool document_is_motion(const json *document) {
    return cJSON_IsObject(json_get(json_get(document, "extensions"), "VRMC_vrm_animation")) &&
           json_first(json_get(document, "animations"));
}

static bool file_is_binary_motion(const char *path) {
    struct glb glb;
    struct error unused;
    bool is_motion = glb_open(&glb, path, &unused) && document_is_motion(glb.document);
    glb_close(&glb);
    return is_motion;
}

static bool file_is_text_motion(const char *path) {
    struct buffer text = {0};
    json *document = file_read(path, MAX_TEXT_MOTION, &text, NULL)
                         ? json_parse(text.data, text.size, NULL)
                         : NULL;
    bool is_motion = document_is_motion(document);
    json_free(document);
    buffer_free(&text);
    return is_motion;
}

static bool contents_check(const char *path, const char *name, struct error *error) {
    if (library_kind(name) == LIBRARY_MOTION)
        return file_is_binary_motion(path) || file_is_text_motion(path) ||
               error_set(error, "bad_motion",
                         "\"%s\" is damaged, or not a VRM animation; download or export it again",
                         name);
    json *facts = vrm_inspect(path, name, error);
    bool is_model = facts != NULL;
    json_free(facts);
    return is_model;
}

static bool file_equals_draft(const char *path, const struct draft *draft) {
    if (file_inspect(path).size != draft_size(draft))
        return false;
    struct file_digest held = file_sha256(path), arrived = file_sha256(draft_path(draft));
    return *held.digits && text_equal(held.digits, arrived.digits);
}

static char *draft_place(struct draft *draft, const char *folder, const char *name,
                         struct error *error) {
    for (int number = 1;; number++) {
        char *path = uploads_numbered_path(folder, name, number);
        if (file_equals_draft(path, draft) || draft_publish(draft, path, error))
            return path;
        free(path);
        if (!text_equal(error->code, "already_exists"))
            return NULL;
    }
}

char *intake_store(const char *folder, const char *name, struct upload *upload,
                   struct error *error) {
    struct draft *draft = library_check_name(name, error) ? draft_open(folder, error) : NULL;
    bool is_valid = draft && draft_receive(draft, name, upload, error) &&
                    contents_check(draft_path(draft), name, error);
    char *path = is_valid ? draft_place(draft, folder, name, error) : NULL;
    draft_destroy(draft);
    return path;
}
