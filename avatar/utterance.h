/* One line, from its order to its end, and what drives its clock. */
#pragma once

#include "avatar/piece.h"
#include "avatar/script.h"
#include "avatar/supply.h"
#include "avatar/voice.h"
#include "avatar/words.h"

struct utterance {
    line_serial serial;
    char *id;
    struct script script;
    char *mood; /* may be NULL */
    struct track *track;
    struct playhead playhead;
    struct supply supply;
    nanos length;   /* NEVER until it is known */
    bool is_played; /* the sound card drives it; otherwise the timer does */
    bool is_ready;  /* to run on the timer */
    bool has_started;
};

struct utterance *utterance_create(line_serial serial, const struct line_order *order,
                                   const struct vocabulary *vocabulary);
void utterance_destroy(struct utterance *line);

/* The first one makes it a line of pieces. */
void utterance_add_piece(struct utterance *line, nanos now, const struct piece_order *piece,
                         nanos offset, const struct vocabulary *vocabulary);
void utterance_close(struct utterance *line, nanos now, const struct vocabulary *vocabulary);
/* Whether it is a bot's and has yet to start. Such a line is in no one's way. */
bool utterance_awaits_bot(const struct utterance *line);

/* Takes any news but LINE_BROKEN. */
void utterance_report(struct utterance *line, nanos now, const struct line_report *report);
/* When it starts, if its turn has come. NEVER while that is not known. */
nanos utterance_start_time(const struct utterance *line, nanos now);
void utterance_start(struct utterance *line, nanos now);
/* NEVER while that is not known. */
nanos utterance_end_time(const struct utterance *line);
/* How far its sound goes, or NEVER if that is up to whoever decodes it. */
nanos utterance_reach(const struct utterance *line);
/* Whether all of it has been heard, though its bot has not said so. */
bool utterance_has_run_out(const struct utterance *line, nanos now);

nanos utterance_played(const struct utterance *line, nanos now);
/* The text of the first `played` of it, for the caller to free. */
char *utterance_heard(const struct utterance *line, nanos played);
/* When its next tag is heard. NEVER while that is not known. */
nanos utterance_tag_time(const struct utterance *line);
/* What is known to be heard of it from now on. The track is borrowed. */
struct stretch utterance_stretch(const struct utterance *line, nanos now);
/* Brings the text of `words`, and their future, up to date. Returns as script_foretell does. */
nanos utterance_foretell_words(const struct utterance *line, nanos now, struct words *words);
