/* The process and its surroundings. Every `char *` returned is the caller's to free. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

struct waker;

/* Call first. Makes the arguments and the console UTF-8, the standard streams binary and
 * sockets usable, and keeps a closed pipe from ending the program. */
void system_init(int *argc, char ***argv);

/* NULL when unset or empty. */
char *system_variable(const char *name);
char *system_working_folder(void);
/* NULL where the system does not tell. */
char *system_program_path(void);
void system_random(void *bytes, size_t size);
/* Gives freed memory back, where the allocator would keep it. */
void system_return_memory(void);
/* Blocks until standard input has something. 0 at its end. `size` is at least 16. */
size_t system_read_input(void *bytes, size_t size);

/* From now on INT, TERM and HUP, or their Windows equivalents, only wake `waker`, which must
 * stay alive until this is called again with NULL. */
void system_catch_signals(struct waker *waker);
bool system_should_quit(void);
/* True once for each HUP. */
bool system_take_hangup(void);
