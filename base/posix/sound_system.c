/* ALSA and JACK are reached by name, as they are only there if PortAudio was built with them. */
#include "base/sound_system.h"

#include <dlfcn.h>
#include <stddef.h>

typedef void alsa_printer(const char *file, int line, const char *function, int code,
                          const char *format, ...);
typedef void printer(const char *text);

static void alsa_ignore(const char *file, int line, const char *function, int code,
                        const char *format, ...) {
    (void)file, (void)line, (void)function, (void)code, (void)format;
}

static void ignore(const char *text) {
    (void)text;
}

static void libraries_quiet(void *program) {
    static const char *const SETTERS[] = {"jack_set_error_function", "jack_set_info_function",
                                          "PaUtil_SetDebugPrintFunction", NULL};
    for (const char *const *name = SETTERS; *name; name++) {
        void (*set_printer)(printer *) = (void (*)(printer *))dlsym(program, *name);
        if (set_printer)
            set_printer(ignore);
    }
    int (*set_alsa_printer)(alsa_printer *) =
        (int (*)(alsa_printer *))dlsym(program, "snd_lib_error_set_handler");
    if (set_alsa_printer)
        set_alsa_printer(alsa_ignore);
}

/* PortAudio 19.6 fails an assertion unless ALSA's configuration names one of these two. */
static bool alsa_lacks_default(void *program) {
    int (*load)(void **) = (int (*)(void **))dlsym(program, "snd_config_update_ref");
    int (*search)(void *, const char *, void **) =
        (int (*)(void *, const char *, void **))dlsym(program, "snd_config_search");
    void (*release)(void *) = (void (*)(void *))dlsym(program, "snd_config_unref");
    if (!load || !search || !release)
        return false;
    void *configuration = NULL;
    if (load(&configuration) < 0)
        return true;
    void *found = NULL;
    bool is_lacking = search(configuration, "pcm.default", &found) < 0 &&
                      search(configuration, "pcm.dmix", &found) < 0;
    release(configuration);
    return is_lacking;
}

/* ALSA keeps what it has read until the time of its top file changes, so it would never see a
 * repair to ~/.asoundrc, or the rest of a file that it read while that was being saved. */
static void alsa_forget_configuration(void *program) {
    int (*forget)(void) = (int (*)(void))dlsym(program, "snd_config_update_free_global");
    if (forget)
        forget();
}

bool sound_system_prepare(struct error *error) {
    void *program = dlopen(NULL, RTLD_LAZY);
    if (!program)
        return true;
    libraries_quiet(program);
    bool is_lacking = alsa_lacks_default(program);
    if (is_lacking)
        alsa_forget_configuration(program);
    dlclose(program);
    if (is_lacking)
        return error_set(error, "no_device",
                         "there is no sound device, as ALSA's configuration is broken or has no "
                         "pcm.default; check ALSA_CONFIG_PATH and ~/.asoundrc");
    return true;
}

/* ALSA's plug-ins for FFmpeg bring these in, and they leak 12 kB each time they are unloaded. */
void sound_system_settle(void) {
    static const char *const LEAKY[] = {"libpixman-1.so.0", "libgomp.so.1", NULL};
    for (const char *const *name = LEAKY; *name; name++) {
        void *library = dlopen(*name, RTLD_LAZY | RTLD_NOLOAD | RTLD_NODELETE);
        if (library)
            dlclose(library);
    }
}

void sound_system_release(void) {}

/* A sound server moves its streams. */
bool sound_system_take_new_default(void) {
    return false;
}
