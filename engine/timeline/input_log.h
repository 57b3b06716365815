/* What each player of an online game is known to have done. Every player's input is known from
 * frame 1 up to some frame of their own, and never changes once it is. */
#pragma once

#include "timeline/replay.h"

/* Starts as {.seats = N}. */
typedef struct {
    int seats;
    int known[MAX_PLAYERS]; /* the last frame of each */
    ReplayTrack tracks[MAX_PLAYERS];
} InputLog;

void input_log_free(InputLog *log);

/* Gives a player's input for the frames after `known`, up to `last`. Text is typed only once. */
void input_log_extend(InputLog *log, int seat, int last, const PlayerInput *input);

/* The last frame for which everyone's input is known. */
int input_log_complete(const InputLog *log);

/* The last frame in which anyone is known to have done something new; 0 if there is none. */
int input_log_last_change(const InputLog *log);

/* Where a player's input is not known, the guess is that they hold what they last held. */
FrameInput input_log_frame(const InputLog *log, int frame);
