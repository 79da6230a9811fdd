/* Turns what happens into the events that subscribers get. Any thread may call these, and none
 * waits. */
#pragma once

#include "avatar/director.h"
#include "bridge/control/server.h"

struct events;

/* `server` may be NULL. */
struct events *events_create(struct server *server);
/* The server is about to close; later events go nowhere. */
void events_detach(struct events *events);
void events_destroy(struct events *events);

void events_tell_line(struct events *events, const struct line_event *line);
/* Only when the mood or the state has changed. For the core. */
void events_tell_face(struct events *events, const struct snapshot *snapshot);
void events_tell_look(struct events *events, const struct dresser *dresser);
void events_tell_link(struct events *events, const char *name, const char *link,
                      const char *detail);
/* `error` is NULL when the settings were applied. */
void events_tell_reload(struct events *events, const struct error *error);
