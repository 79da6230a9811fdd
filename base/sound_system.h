/* What the system's sound libraries need before PortAudio may start. */
#pragma once

#include "base/error.h"

/* Keeps them from printing to standard error. Fails with `no_device` where starting PortAudio
 * would end the program. */
bool sound_system_prepare(struct error *error);
/* Call once PortAudio has started, so that starting it again and again leaks nothing. */
void sound_system_settle(void);
/* Undoes sound_system_prepare, once PortAudio has stopped or would not start. */
void sound_system_release(void);

/* True once after the user has chosen another default device since sound_system_prepare, where
 * open streams do not move to it by themselves. For any thread. */
bool sound_system_take_new_default(void);
