/* A cart being played. It boots a cart, feeds it live or replayed input,
 * records that input, and hands each frame's effects to its hooks. */
#pragma once

#include "console/console.h"
#include "timeline/replay.h"

/* The world outside. Any callback may be NULL. */
typedef struct {
    void *user;
    void (*print)(void *user, Bytes text); /* the cart's own output */
    void (*warn)(void *user, Bytes lines); /* warnings, notices and errors */
    /* `load` fills `save` with a cart's stored data, leaving it empty if there is none. */
    bool (*load)(void *user, const CartInfo *info, Buffer *save, Error *error);
    void (*store)(void *user, Bytes save);
    /* After each frame. `frame_seen` makes drawFor run every time, so give it only to record. */
    void (*frame_seen)(void *user, const Shot *picture);
    void (*frame_heard)(void *user, const SoundFrame *frame);
} GameHooks;

typedef struct {
    ConsoleOptions console;
    int64_t seed;
    bool reseed;          /* each restart takes a new seed */
    int frames;           /* the run is done after this frame; negative for no such frame */
    const Replay *replay; /* borrowed: gives the start, and the input for as long as it lasts */
    bool hold_replay; /* when it runs out, its last input stays held and live input is ignored */
    bool unheard;     /* nobody listens, so no samples are made */
    int player_count; /* online, the number of players; otherwise 0 */
    Limits limits;    /* the run has the highest of these, the cart's and the replay's */
} GameOptions;

typedef enum {
    GAME_RUNNING, /* also before it is started, with a blank screen */
    GAME_FAILED,  /* see `fault` */
    GAME_DONE,    /* the cart quit, or reached the last frame asked for */
} GameState;

/* For others to read; only game.c writes it, but for what a driver writes in `log`, `info` and
 * `held_save`. */
typedef struct {
    GameOptions options;
    GameHooks hooks;
    Console *console;
    Cart *cart; /* the newest; NULL before the first game_start */
    CartInfo info;
    GameState state;
    Fault fault;
    bool booted;           /* init() has finished */
    int frame;             /* the last whole frame */
    int seat;              /* the player (from 0) at this screen */
    Replay log;            /* the run so far, with the frame that failed */
    Buffer save;           /* the newest save data */
    Buffer *held_save;     /* a driver may set it: saves then go there, and no further */
    bool save_is_borrowed; /* it came from the replay, and is never stored */
    int boots;             /* counts them */
    uint64_t boot_ns;      /* how long the last took */
    Shot picture;          /* the last that could be drawn */
    bool picture_stale;
    Error warning;        /* the first line of the latest warnings about the cart */
    int warnings;         /* counts the times that it was set */
    Buffer printed_ahead; /* what the next frame will print first, and is out already */
    int failures;         /* counts them */
    bool failed_to_draw;  /* the last was in drawFor, after a frame that was whole */
    bool guessing;        /* the console's state may rest on predicted input */
    bool guess_failed;    /* drawFor has failed in such a state, which was not reported */
} Game;

Game *game_create(const GameOptions *options, const GameHooks *hooks, Error *error);
void game_destroy(Game *game);

/* Boots `cart`, in place of any other, with its stored save. `state` tells how that went. */
void game_start(Game *game, const Cart *cart);

/* The first half of that: takes up the cart, and reads its cart.lua and its save. False if that
 * fails the game. A guest's never reads or writes this machine's save. */
bool game_prepare(Game *game, const Cart *cart);
bool game_prepare_guest(Game *game, const Cart *cart);

/* What the command line and cart.lua ask for between them. */
Limits game_limits(const Game *game);

/* The second half, online, for the player (from 0) at this screen. It may be done again. */
void game_boot_online(Game *game, const Start *start, int seat);

/* Boots the newest cart again. */
void game_restart(Game *game);

/* Runs the next frame, if the game has booted and is running. With no `live` input it runs again on
 * what the log has for it, and stores no save. */
void game_tick(Game *game, const FrameInput *live);

/* What is on the screen. Never NULL: after an error it is the last
 * picture that was asked for. This is where drawFor runs, so it can set GAME_FAILED. */
const Shot *game_picture(Game *game);

/* The last frame's sound. */
const SoundFrame *game_sound(const Game *game);

/* Whether the cart wants this player's (from 0) letter keys as text only. */
bool game_wants_text(const Game *game, int seat);

/* ---- For a driver: the workbench or online play, which step and restore the console themselves,
 * and write `log` to match. ---- */

typedef enum {
    FOLLOW_CERTAIN,
    FOLLOW_GUESS,  /* the state may yet be undone, so nothing in it ends the game */
    FOLLOW_FAILED, /* the game stays failed, and a drawFor that fails now is not reported */
} Following;

/* Takes up the console's state, after it was stepped or restored from outside. */
void game_follow(Game *game, Following how);

/* What game_tick would run the next frame on: the replay's input while it lasts, else `live`. */
FrameInput game_next_input(const Game *game, const FrameInput *live);

/* Changes `options.replay`, for the frames and the restarts to come. */
void game_use_replay(Game *game, const Replay *replay);

/* Makes this the game's picture, until game_follow. NULL brings its own back. */
void game_show(Game *game, const Shot *picture);

/* Prints the start of the next frame's output before that frame has run, as the debugger does when
 * it stops within it. What has been printed this way is not printed again. */
void game_print_ahead(Game *game, Bytes printed);

/* Does all that follows a console_step that gave `finished`. Saving is left out unless `store`. */
void game_conclude(Game *game, bool finished, bool store);

/* Makes this the newest save, and has it stored. */
void game_store(Game *game, Bytes save);

/* Makes `cart` the one that a restart boots, and notes in the log that the run was edited. */
void game_adopt(Game *game, const Cart *cart);

/* Takes up the part of an edited cart.lua that needs no restart, and tells of its new warnings. */
void game_adopt_info(Game *game, const CartInfo *info);

/* Sets GAME_FAILED, and reports the fault. */
void game_fail(Game *game, const Fault *fault);

void game_warn(Game *game, Bytes lines);

/* The same, for what the cart's author should mend: it also sets `warning`. */
void game_warn_author(Game *game, Bytes lines);
