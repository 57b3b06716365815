/* What debugger.c, which follows the game, shares with moves.c, which moves through its run. */
#pragma once

#include "workbench/debugger/debugger.h"

/* Whether it stands at a line, and not between frames or at an error that has none. */
static inline bool debugger_is_in_call(const Debugger *debugger) {
    return debugger->has_place && debugger->place.call_count > 0;
}

/* The last frame whose input is known. */
int debugger_last_frame(const Debugger *debugger);

/* Takes up whatever has happened to the game. False if it is in no state to be looked at. */
bool debugger_follow(Debugger *debugger);

/* Pauses the game before that moment's frame, and stands there. `note` may be NULL. */
void debugger_arrive(Debugger *debugger, Moment at, StopReason reason, const char *note);

/* Stands at the error that the game has failed with. */
void debugger_arrive_at_fault(Debugger *debugger);

/* Stands nowhere, and gives the game its own picture back. */
void debugger_leave(Debugger *debugger);

/* Looks from the place where it stands, or else from the end of the frame on show. */
bool debugger_glance(Debugger *debugger, Glance glance, void *user, Error *error);

/* Begins a move that ends with `goal`, unless a breakpoint comes first. */
void moves_search(Debugger *debugger, Search search, StopReason goal);

/* Does a slice of the move under way. */
void moves_carry_on(Debugger *debugger, uint64_t until);

/* Goes on with `search` in the frame that the game is about to play. Returns whether it stopped. */
bool moves_look_ahead(Debugger *debugger, Moment from);

/* Ends the move under way, wherever it has got to. */
void moves_drop(Debugger *debugger);
