/* For LD_AUDIT, which sees Pa_OpenStream however PortAudio is loaded. For each capture callback,
 * it adds two 64-bit numbers to the file `callbacks`: the wall clock as it began, in microseconds,
 * and the peak of its first channel, in millionths. */
#include <fcntl.h>
#include <link.h>
#include <portaudio.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

static __typeof__(Pa_OpenStream) *real_open;
static PaStreamCallback *real_callback;
static unsigned long channels;
static int record_file;

static int timed_callback(const void *in, void *out, unsigned long count,
                          const PaStreamCallbackTimeInfo *times, PaStreamCallbackFlags flags,
                          void *context) {
    struct timespec now;
    clock_gettime(CLOCK_REALTIME, &now);
    float peak = 0;
    for (unsigned long i = 0; i < count; i++) {
        float level = __builtin_fabsf(((const float *)in)[i * channels]);
        peak = level > peak ? level : peak;
    }
    int64_t record[] = {now.tv_sec * 1000000 + now.tv_nsec / 1000, (int64_t)(peak * 1e6F)};
    if (write(record_file, record, sizeof record) != sizeof record)
        return paAbort;
    return real_callback(in, out, count, times, flags, context);
}

static PaError timed_open(PaStream **stream, const PaStreamParameters *in,
                          const PaStreamParameters *out, double rate, unsigned long count,
                          PaStreamFlags flags, PaStreamCallback *callback, void *context) {
    if (in) {
        channels = (unsigned long)in->channelCount;
        real_callback = callback;
        record_file = open("callbacks", O_WRONLY | O_CREAT | O_APPEND, 0600);
    }
    return real_open(stream, in, out, rate, count, flags, in ? timed_callback : callback, context);
}

/* NOLINTBEGIN: the loader fixes these signatures. */
unsigned la_version(unsigned version) {
    return version;
}

unsigned la_objopen(struct link_map *map, Lmid_t space, uintptr_t *cookie) {
    (void)map, (void)space, (void)cookie;
    return LA_FLG_BINDTO | LA_FLG_BINDFROM;
}

uintptr_t la_symbind64(Elf64_Sym *symbol, unsigned index, uintptr_t *from, uintptr_t *to,
                       unsigned *flags, const char *name) {
    (void)index, (void)from, (void)to, (void)flags;
    if (strcmp(name, "Pa_OpenStream") != 0)
        return symbol->st_value;
    real_open = (__typeof__(real_open))symbol->st_value;
    return (uintptr_t)timed_open;
}
/* NOLINTEND */
