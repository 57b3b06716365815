/* What ties a session's game to the terminal and the disk: its printing, its save file, the replay
 * that it plays, and the recordings that were asked for. */
#pragma once

#include "app/session.h"
#include "app/stats.h"
#include "formats/picture.h"
#include "storage/recording.h"
#include "storage/saver.h"
#include "workbench/profile.h"

/* The options of every command that plays. */
typedef struct {
    bool headless, fullscreen, mute, stereo, stats, profile;
    bool has_seed;
    int64_t seed;
    Limits limits;
    int frames;                                                  /* -1 if not given */
    int scale;                                                   /* 0 if not given */
    const char *save, *record, *replay, *screenshot, *gif, *wav; /* NULL if not given */
    const Picture *icon; /* of the window; NULL for Cairn's own */
    /* If given, it hears what the cart prints and the warnings, in place of the terminal. */
    struct {
        void *user;
        void (*hear)(void *user, Bytes text, bool is_warning);
    } listener;
} SessionOptions;

/* Those that hold for the sessions after a program's first, which alone is recorded or replayed. */
SessionOptions session_options_later(const SessionOptions *first);

/* Stays in one place while it is open. */
typedef struct {
    Session *session;
    SessionOptions options;
    CartSource source;
    Replay replay;
    Saver saver;
    SaverState save_state_told; /* to the player */
    int reminder_ticks;
    Recording *gif, *wav;
    Stats stats;
    Profile *profile;
    bool prints_to_terminal;
    bool stdout_lost;
    Buffer *echo; /* may be set: what the cart prints is also added here */
} Outputs;

/* Reads the replay, checks that the recordings can be written, and creates the session's game. */
bool outputs_open(Outputs *outputs, Session *session, const SessionOptions *options,
                  const CartSource *source, Error *error);

/* Writes the run so far. */
bool outputs_write_replay(const Outputs *outputs, const char *path, Error *error);

/* Writes the recordings, and frees everything with the game. False if any of the run went wrong. */
bool outputs_close(Outputs *outputs);

/* Frees everything, and writes nothing. */
void outputs_abandon(Outputs *outputs);
