/* Output on its way to a console. */
#pragma once

#include <stdbool.h>
#include <stdio.h>

/* Call once, before anything is written. */
void screen_attach(void);
/* Whether stdout or stderr leads to a console rather than to a file or a program. */
bool screen_shows(FILE *stream);
