/* Makes the lines and the speaker match the director's cue. For one thread. */
#pragma once

#include "audio/play/speaker.h"
#include "audio/rendition.h"

struct playlist {
    struct speaker *speaker;
    const struct engine *engine;
    struct rendition *lines;
    struct cue cue;
    bool is_cue_stale; /* one of its lines has ended, and the others may be about to */
    struct errands errands;
};

/* Takes `line`. */
void playlist_add(struct playlist *playlist, struct rendition *line);
void playlist_drop(struct playlist *playlist, line_serial serial);
void playlist_clear(struct playlist *playlist);
/* Does what is due, and returns when to call again, or NEVER. */
nanos playlist_advance(struct playlist *playlist, nanos now);
