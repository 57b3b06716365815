/* A run as data: how it started and what each player did. Only changes of input are kept. */
#pragma once

#include "base/error.h"
#include "input/input.h"
#include "input/start.h"

enum { REPLAY_VERSION = 2, MAX_REPLAY_FRAME = 2000000000 };
#define MAX_REPLAY_BYTES (256 * MIB)

typedef struct {
    int32_t frame;
    uint32_t typed; /* 0, or 1 + where this frame's text starts in its track's `typed` */
    Held held;
    int8_t wheel;
    uint8_t menu_item;
} ReplayChange;

typedef struct {
    Buffer changes; /* of ReplayChange, in order of frame */
    Buffer typed;   /* texts, each ended by a NUL */
} ReplayTrack;

/* Starts as {0}. A file written by hand may leave out whatever has a `has_` flag. */
typedef struct {
    bool has_seed, has_save, has_cart_hash;
    int64_t seed;
    Buffer save;
    uint64_t cart_hash;
    int player_count; /* 0 stands for 1 */
    bool online;
    Limits limits;
    Card cards[MAX_PLAYERS];
    bool edited; /* the cart changed during the run, so the replay may not reproduce it */
    bool report; /* a player saved it, and it opens in the debugger at its end */
    int end;     /* the last frame */
    ReplayTrack tracks[MAX_PLAYERS];
    OwnButtons own;  /* what the tracks' buttons from BUTTON_OWN on are called */
    Buffer mentions; /* if it was read from text, where each of those was first named, as lines of
                        "FILE:LINE" */
} Replay;

/* Empties it, to record a run that starts so. */
void replay_begin(Replay *replay, const Start *start, uint64_t cart_hash);
void replay_free(Replay *replay);
Replay replay_copy(const Replay *replay);

/* The Start borrows the replay's save data. */
Start replay_start(const Replay *replay);

/* Makes `frame` the last, with this input. What was recorded from that frame on is forgotten. */
void replay_record(Replay *replay, int frame, const FrameInput *input);

/* Forgets the frames after `end`. */
void replay_truncate(Replay *replay, int end);

/* Past the end, players go on holding what they held. */
FrameInput replay_input(const Replay *replay, int frame);

/* False if the text that it was read from names a button that is not among a cart's `own`. */
bool replay_check_buttons(const Replay *replay, const OwnButtons *own, Error *error);

/* As replay_input, with the buttons numbered as that cart has them. */
FrameInput replay_input_for(const Replay *replay, int frame, const OwnButtons *own);

/* As replay_record and replay_input, for one player, leaving the replay's end alone. */
void replay_track_record(ReplayTrack *track, int frame, const PlayerInput *input);
PlayerInput replay_track_input(const ReplayTrack *track, int frame);
/* The first frame after `frame` in which the player does something new; or INT32_MAX. */
int replay_track_next_change(const ReplayTrack *track, int frame);
/* The last such frame; or 0. */
int replay_track_last_change(const ReplayTrack *track);

void replay_track_free(ReplayTrack *track);

/* The text format, which docs/commands.md describes. `name` is for errors. */
bool replay_parse(Replay *replay, const char *name, Bytes text, Error *error);
void replay_format(const Replay *replay, Buffer *out);
