#include "audio/decode/formats.h"

#include <sndfile.h>

#include "base/memory.h"

/* Those that codec.c hands to libsndfile, which may have been built without some. */
static const struct {
    const char *name;
    int code;
} SNDFILE_FORMATS[] = {
    {"vorbis", SF_FORMAT_VORBIS}, {"opus", SF_FORMAT_OPUS}, {"flac", SF_FORMAT_FLAC},
    {"aiff", SF_FORMAT_AIFF},     {"au", SF_FORMAT_AU},     {"caf", SF_FORMAT_CAF},
    {"w64", SF_FORMAT_W64},       {"nist", SF_FORMAT_NIST},
};

json *formats_list(void) {
    json *names = cJSON_CreateArray();
    json_append_text(names, "pcm");
    json_append_text(names, "wav");
    json_append_text(names, "mp3");
    for (size_t i = 0; i < COUNT_OF(SNDFILE_FORMATS); i++) {
        SF_FORMAT_INFO info = {.format = SNDFILE_FORMATS[i].code};
        if (sf_command(NULL, SFC_GET_FORMAT_INFO, &info, sizeof info) == 0)
            json_append_text(names, SNDFILE_FORMATS[i].name);
    }
    return names;
}
