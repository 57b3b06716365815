/* One cart being played from the command line: a Game tied to stdout, its save file, and the
 * recordings that were asked for. `run`, `edit`, `host`, `join` and exports all play through it. */
#pragma once

#include "app/stats.h"
#include "cli/session_options.h"
#include "storage/recording.h"
#include "storage/saver.h"
#include "timeline/game.h"

/* Stays in one place while it is open. */
typedef struct {
    SessionOptions options;
    CartSource source;
    Game *game;
    Replay replay;
    Saver saver;
    Recording *gif, *wav;
    Stats stats;
    bool prints_to_terminal;
    bool output_failed; /* stdout is lost, so there is no point in going on */
    Buffer *echo;       /* may be set: what the cart prints is also added here */
} Session;

/* Reads the replay and checks the outputs. Next comes game_start(game->player, cart). */
bool session_open(Session *session, const SessionOptions *options, const CartSource *source,
                  Error *error);

/* Writes the recordings and frees everything. The status covers the whole run. */
ExitStatus session_close(Session *session);

/* Frees everything, and writes nothing. */
void session_abandon(Session *session);

/* Plays with no window, as fast as it can, until the game is done or fails. */
void session_play_headless(Session *session);
