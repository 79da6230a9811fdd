#include "base/log.h"

#include <fcntl.h>
#include <unistd.h>

#include "base/thread.h"
#include "tests/unit/unit.h"

enum { LINES = 5000 }; /* several times what a pipe holds */

static void write_lines(void *saved_stderr) {
    for (int i = 0; i < LINES; i++)
        log_info("%04d is a line of about the usual length", i);
    dup2(*(int *)saved_stderr, STDERR_FILENO);
}

/* Another program on the same terminal or pipe can make it so, as Node does. */
TEST(no_line_is_lost_when_standard_error_does_not_block) {
    int ends[2], saved_stderr = dup(STDERR_FILENO);
    assert_int_equal(pipe(ends), 0);
    fcntl(ends[1], F_SETFL, O_NONBLOCK);
    dup2(ends[1], STDERR_FILENO);
    close(ends[1]);
    struct thread *writer = thread_start("writer", write_lines, &saved_stderr);
    bool has_outrun_reader = thread_join_until(writer, clock_now() + MILLISECONDS(300));

    int lines = 0;
    for (char byte; read(ends[0], &byte, 1) == 1;)
        lines += byte == '\n';
    if (!has_outrun_reader)
        thread_join(writer);
    assert_int_equal(lines, LINES);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_line_is_lost_when_standard_error_does_not_block),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
