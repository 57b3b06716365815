/* A game being worked on: a Game with reloading, recovery from errors, and a history to move
 * through. It has no keys or pictures of its own. Exports leave it out. */
#pragma once

#include "timeline/history.h"
#include "workbench/inspector/top_names.h"
#include "workbench/profile.h"
#include "workbench/reload/reload.h"
#include "workbench/trial.h"

enum { MAX_LINES_BACK = 4 }; /* each keeps a copy of the game's memory */

/* Looks for a saved edit, quickly. Returns false if there is none. Otherwise it either hands over
 * a reference to the edited cart, or leaves `*cart` NULL and says in `error` why not. */
typedef bool (*EditPoll)(void *user, Cart **cart, Error *error);

/* For the debugger. Either may be NULL. */
typedef struct {
    void *user;
    /* Is asked before each frame that is played, and may change its input if that is `live`. If it
     * gives false, the frame does not run. */
    bool (*may_run)(void *user, FrameInput *input, bool live);
    void (*branched)(void *user, int frame); /* all that follows it is becoming different */
} WorkbenchHooks;

typedef enum {
    REJECTED_FAULTY, /* the last save has an error */
    REJECTED_CLASH,  /* it is sound, but could not be merged into this run */
    REJECTED_RERUN,  /* restarting and replaying it failed */
} Rejected;

typedef enum {
    RERUN_NONE,
    RERUN_SINCE_EDIT, /* the game has gone back to before an edit, and is catching up */
    RERUN_FROM_START, /* see workbench_rerun */
} RerunKind;

/* Recorded input being run again at full speed. Meanwhile the game shows what it showed before. */
typedef struct {
    RerunKind kind;
    int first, frame, last;
    /* From the start: what it is run with, and what giving up goes back to. */
    Cart *cart;
    CartInfo info;
    Buffer save;
    History *history;
    Snapshot before;
} Rerun;

/* For others to read; only the workbench writes it. The frame on show is `game->frame`, which
 * lies between history_first(history) and workbench_end(). After an error `game->state` is
 * GAME_FAILED until a fix, a seek or a restart, and the console is at the last good frame. */
typedef struct {
    Game *game;
    History *history;
    EditPoll poll;
    void *poll_user;
    WorkbenchHooks hooks;
    bool quiet; /* a reload that goes well is not announced */
    bool paused;
    bool looping; /* the recorded input plays from `mark` to the end, over and over */
    int mark;
    bool rejected; /* the last save was not taken, because of `rejection`: the old code runs */
    Fault rejection;
    Rejected why;
    int rejected_for; /* frames until `rejected` clears by itself; 0 if it does not */
    Cart *refused;    /* the rejected save, if its files could be read */
    int boots;        /* the game's count of them when the history began */
    Cart *boot_cart;  /* the one that the run began with */
    Buffer unapplied; /* lines about what differs from that and takes a restart */
    Buffer notices;   /* those, and lines about all else that edits have not reached */
    int reloads;      /* counts the edits that were taken up */
    int branches;     /* counts the times that recorded frames were changed or forgotten */
    int noticed;      /* counts the reloads that gave a notice */
    Buffer printed;   /* for each frame, a hash of what it printed when it last ran */
    Reloader *reloader;
    Snapshot spare; /* its memory is used again by each reload */
    Trial trial;
    Rerun rerun;
    bool has_state; /* workbench_save_state was used */
    struct SavedState *state;
    Buffer reproduction;            /* after an error, the text of a replay that leads to it */
    FrameInput failed_input;        /* of the last frame that failed as it was played */
    Snapshot lines[MAX_LINES_BACK]; /* from before the prompt's last changes, oldest first */
    int line_count;
    TopNames names;
    int changes;      /* counts the inspector's changes to values */
    Profile *profile; /* of the frames that are played, while that is wanted */
} Workbench;

/* Borrows `game`, which may have started or failed to; if it has not yet, the first reload is
 * quicker. `poll` may be NULL. */
Workbench *workbench_create(Game *game, EditPoll poll, void *poll_user);
void workbench_destroy(Workbench *workbench);

void workbench_set_hooks(Workbench *workbench, WorkbenchHooks hooks);

void workbench_profile(Workbench *workbench, bool on);

/* For when edits come many times a second. */
void workbench_set_quiet(Workbench *workbench, bool quiet);

/* Takes up a saved edit, if there is one. Call it 60 times a second, paused or not. */
void workbench_poll(Workbench *workbench);

/* Reloads, or boots if the cart has not run a frame yet. A fix resumes after an error, and an edit
 * made while looking at the past starts a loop from there. False if it was rejected. */
bool workbench_reload(Workbench *workbench, const Cart *cart, EditKind kind);

/* The line of the last draft is finished, so that is now an edit like any other. */
void workbench_keep_draft(Workbench *workbench);

/* Whether there is an edit to go back to before. */
bool workbench_can_go_back(const Workbench *workbench);

/* Pauses just before the last edit, under the code of that time. The next edit starts from there,
 * and catches up with the recorded input. */
void workbench_go_back(Workbench *workbench);

/* Boots the newest cart as this run was booted, and runs the recorded input up to the frame on
 * show. If that fails or is cancelled, the game is as it was. */
void workbench_rerun(Workbench *workbench);

/* Ends a rerun of either kind. One since an edit pauses where it has got to. */
void workbench_cancel_rerun(Workbench *workbench);

/* In place of game_tick. Returns whether a frame ran: none does while paused or failed, or during a
 * rerun, which this carries on for a few milliseconds. Playing on from the past forgets the frames
 * after it, and applies the newest code. */
bool workbench_tick(Workbench *workbench, const FrameInput *live);

/* Unpausing after an error tries the frame again. */
void workbench_pause(Workbench *workbench, bool paused);

/* The last frame recorded. */
int workbench_end(const Workbench *workbench);

/* Pauses at a frame, clamped to the history. */
void workbench_seek(Workbench *workbench, int frame);

/* Pauses a frame later: on the recorded input, or at the end on `live`. */
void workbench_step(Workbench *workbench, const FrameInput *live);

/* Marks the frame on show. Until then the mark is the start of the history. */
void workbench_set_mark(Workbench *workbench);

/* Starts looping from the mark, or stops and pauses. */
void workbench_loop(Workbench *workbench, bool looping);

/* One slot, in memory. Loading applies the newest code; false if nothing was saved. */
void workbench_save_state(Workbench *workbench);
bool workbench_load_state(Workbench *workbench);

/* Boots the newest cart afresh, with no history. */
void workbench_restart(Workbench *workbench);

/* Runs an expression or statements in the game, where the top-level locals are in scope, and
 * appends what it printed and returned to `result`. On an error it appends that instead, leaves
 * the game as it was, and returns false. */
bool workbench_evaluate(Workbench *workbench, const char *code, Buffer *result);

/* Pauses just before the last such line that can have changed anything. False if there is none. */
bool workbench_take_back_line(Workbench *workbench);

/* For looking at the game until it next changes. NULL if it is in no state for that. */
const TopNames *workbench_names(Workbench *workbench, Error *error);

/* As in inspector/change.h. The first returns the change's number, or 0. */
int workbench_change(Workbench *workbench, const char *path, const char *code, Error *error);
bool workbench_undo_change(Workbench *workbench, int number, const char *path, bool undone,
                           Error *error);
