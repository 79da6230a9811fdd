/* What posix/ and windows/ give the portable files of base/. Not for use outside base/. */
#pragma once

#include <pthread.h>
#include <time.h>

#include "base/clock.h"
#include "base/file.h"

/* The characters that separate the parts of a path, the usual one first. */
extern const char PATH_SEPARATORS[];
char *platform_home_folder(void);
/* The absolute form of a path that names a root or a drive; NULL for one that starts at `folder`.
 */
char *platform_anchor_path(const char *folder, const char *path);
struct tm platform_local_time(void);

/* On standard error, in one piece, so that threads do not interleave. */
void platform_write_log(const char *line);
/* What starts this program in the user's shell; NULL if its name does, or no person is reading. */
char *platform_program_as_typed(void);

/* For the calling thread: names it, and leaves signals to the main thread. */
void platform_prepare_thread(const char *name);
void platform_init_condition(pthread_cond_t *condition);
/* Ends by the deadline, whatever is done to the wall clock. */
void platform_wait_until(pthread_cond_t *condition, pthread_mutex_t *mutex, nanos deadline);

/* These set errno when they fail, to EBUSY if another program keeps the file to itself. */
FILE *platform_open_to_read(const char *path);
/* Fails if the file exists. */
FILE *platform_create(const char *path, enum file_access access);
bool platform_flush_to_disk(FILE *file);
bool platform_rename_over(const char *from, const char *to);
/* Fails if `to` exists. */
bool platform_rename(const char *from, const char *to);
bool platform_make_folder(const char *path);
bool platform_list_folder(const char *path, json *names);
/* Where a link leads; otherwise a copy of the path. */
char *platform_follow_link(const char *path);
