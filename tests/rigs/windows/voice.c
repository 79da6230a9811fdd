/* Stands in for a speech program under wine, where the shell of the tests cannot be started. Its
 * arguments are steps, each a word and a value:
 *   keep FILE    copy standard input there      complain TEXT   write it to standard error
 *   play FILE    copy it to standard output     exit STATUS
 *   start STEPS  run itself again with those    sleep SECONDS
 *   reveal NAME  complain with that variable */
#include <fcntl.h>
#include <io.h>
#include <process.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <windows.h>

static void stream_copy(FILE *from, FILE *to) {
    if (!from || !to)
        ExitProcess(99);
    for (int byte = getc(from); byte != EOF; byte = getc(from))
        (void)putc(byte, to);
    (void)fclose(from);
    (void)fflush(to);
}

int main(int argc, char **argv) {
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    for (int i = 1; i + 1 < argc; i += 2) {
        const char *step = argv[i], *value = argv[i + 1];
        if (strcmp(step, "keep") == 0)
            stream_copy(stdin, fopen(value, "wb"));
        else if (strcmp(step, "play") == 0)
            stream_copy(fopen(value, "rb"), stdout);
        else if (strcmp(step, "complain") == 0)
            (void)fprintf(stderr, "%s\n", value);
        else if (strcmp(step, "reveal") == 0)
            (void)fprintf(stderr, "%s\n", getenv(value) ? getenv(value) : "unset");
        else if (strcmp(step, "start") == 0)
            _spawnl(_P_NOWAIT, "voice.exe", "voice.exe", value, NULL);
        else if (strcmp(step, "sleep") == 0)
            Sleep(1000 * strtoul(value, NULL, 10));
        else
            return (int)strtol(value, NULL, 10);
    }
    return 0;
}
