/* The console as a function: its state and one frame's input go in, the next state comes out.
 * Effects on the world leave as the frame's Output, for the caller to carry out or drop.
 *
 * A call that runs the cart's code returns false on an error, which console_fault describes. The
 * state is then unusable until it is booted again or restored, unless the call says otherwise. */
#pragma once

#include "api/api.h"
#include "console/info.h"
#include "input/start.h"

typedef struct Console Console;

/* {0} is an ordinary console. */
typedef struct {
    size_t memory_limit;     /* 0 for MEMORY_LIMIT */
    int frame_limit_ms;      /* 0 for FRAME_LIMIT_MS */
    int boot_limit_ms;       /* 0 for BOOT_LIMIT_MS, or the frame's limit if that is longer */
    bool reloads;            /* reserves room, so that even a cart that is full can be reloaded */
    uint64_t (*clock)(void); /* nanoseconds; if set, frames are timed into their Output */
    const atomic_bool *unwanted; /* if set, and another thread makes it true, all code fails */

    /* For carts built into the program, such as the shelf. */
    int width, height;        /* of the screen; 0 for the usual */
    const ApiArea *extension; /* more functions */
    void *user;               /* for them, as machine_of(L)->user */
    bool trusted;             /* no time limit, so those functions may use files and the heap */
} ConsoleOptions;

/* What the last boot or step did. Good until the next call that changes the console. */
typedef struct {
    Bytes printed;  /* for stdout; set even when the frame failed */
    Bytes warnings; /* lines for stderr; likewise */
    bool saved;     /* `save` should be stored */
    Bytes save;
    bool cards_saved; /* the data on one of the machine's cards should be stored */
    bool quit;
    SoundFrame sound;
    uint64_t update_ns, draw_ns, frame_ns; /* the last takes in sound and garbage collection */
} Output;

/* A copy of the state, good only for the console that made it. Starts as {0}. */
typedef struct {
    Buffer arena;
    Cart *cart;
    int frame;
} Snapshot;

/* STEP_UNHEARD leaves the samples out, which is quicker and reaches the same state. */
typedef enum { STEP_HEARD, STEP_UNHEARD } StepSound;

Console *console_create(const ConsoleOptions *options, Error *error);
void console_destroy(Console *console);

/* Starts afresh: runs the cart's top level, then init(). If `start` has another limit on memory
 * than the last, all snapshots become useless. */
bool console_boot(Console *console, const Cart *cart, const CartInfo *info, const Start *start);

/* One frame: update(), then draw(). */
bool console_step(Console *console, const FrameInput *input, StepSound sound);

/* What a player (from 0) sees: the screen after drawFor, whose other effects are undone.
 * NULL on an error, and the state is still good. The shot lasts until the console next changes. */
const Shot *console_picture(Console *console, int player);

/* The same without drawFor, which is never NULL. */
const Shot *console_screen(Console *console);

/* Runs `function` with `data` as its light userdata argument, as a frame is run. */
bool console_call(Console *console, lua_CFunction function, void *data, int limit_ms);

/* Puts an edited cart in place of the running one. Only a reload may do so. */
void console_set_cart(Console *console, const Cart *cart);

/* The same for the buttons that it adds. */
void console_set_own_buttons(Console *console, const OwnButtons *own);

/* Tells `observer` of every call and return. It finds `data` in the script's `outside`. */
void console_observe(Console *console, lua_Hook observer, void *data);

/* Until this is called with NULL, `tracer` follows all that runs, which is given more time. */
void console_trace(Console *console, Tracer *tracer);

void console_set_load_hooks(Console *console, const LoadHooks *hooks);

void console_snapshot(Console *console, Snapshot *snapshot);
void console_restore(Console *console, const Snapshot *snapshot);
void snapshot_free(Snapshot *snapshot);

const Output *console_output(const Console *console);
const Fault *console_fault(const Console *console);
const Machine *console_machine(const Console *console);

/* Bytes in use in the arena, garbage included. */
size_t console_memory(const Console *console);
