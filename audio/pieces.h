/* The audio of a line that comes in pieces. A piece is a whole file, or the next bytes of a raw,
 * WAV or MP3 stream cut anywhere. Each is decoded by the call that brings it, so pieces_add is
 * not for the core. For one thread at a time. */
#pragma once

#include "audio/speech.h"

struct pieces;

/* For a line that someone else plays: writes its mouth to `track`, which it retains. All pieces
 * share one analysis, so a quiet one after a loud one stays quieter. */
struct pieces *pieces_create(struct speech *speech, struct track *track);
/* For a line that the bridge plays. Give `*sound` to speech_add, and speech writes the track and
 * reports as for any line. It pauses when it runs dry, and fails after ten seconds of that. */
struct pieces *pieces_create_played(struct speech *speech, struct sound **sound);
/* No more will come: a played line ends after what it has. Takes NULL. */
void pieces_close(struct pieces *pieces);

struct piece {
    const void *bytes;
    size_t size;
    const char *format; /* of headerless audio, or NULL */
    nanos offset;       /* to follow the last piece exactly, give its `end` */
};

struct span {
    nanos start, end;
};

/* Says where the piece lies. Sound cannot overlap, so a played piece starts no sooner than the
 * last one ended; a gap is played as silence. Fails with `bad_format`, `not_audio`, `too_large` or
 * `queue_full`, after which other pieces may still be added. */
bool pieces_add(struct pieces *pieces, const struct piece *piece, struct span *span,
                struct error *error);
