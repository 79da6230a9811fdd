#pragma once

#include "base/error.h"

/* One line each on standard error, from any thread. Control characters become spaces, so
 * users' text cannot forge a line. */
void log_info(const char *format, ...) PRINTF_LIKE(1);
void log_warning(const char *format, ...) PRINTF_LIKE(1);

/* From now on a thread does the writing, so a log that no one reads loses lines and holds nothing
 * up. Call it before any other thread logs. */
void log_start_queue(void);
/* Gives the waiting lines a tenth of a second to be written. Call it before the program ends. */
void log_flush(void);
