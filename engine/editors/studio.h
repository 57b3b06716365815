/* The editors, which are a Lua program (engine/editors) in a trusted console of their own.
 * A studio knows no window, and reaches its game only through the debugger. It takes events, draws
 * a surface, and leaves its Requests. */
#pragma once

#include "api/args.h"
#include "console/console.h"
#include "editors/audition.h"
#include "editors/disk.h"
#include "editors/map_scene.h"
#include "editors/surface.h"
#include "editors/symbols/symbols.h"
#include "input/event.h"
#include "workbench/debugger/breakpoints.h"
#include "workbench/trial.h"

typedef struct {
    char *(*read)(void); /* its text, to be freed */
    void (*write)(const char *text);
} Clipboard;

/* What the editors want of the program around them (editors.c). That clears the fields before
 * `quit` once it has acted on them; the others stay as they were last set. */
typedef struct {
    Cart *cart; /* to be played; editors.c takes over the reference */
    EditKind kind;
    bool keep_draft, pause, restart, menu, quit;
    bool keys_to_game;
    bool hush; /* the game is not to be heard */
    Rect game_room;
    bool shows_fault; /* the editors show the error, so the game's room does not */
} Requests;

/* What that program tells the editors about the game. */
typedef struct {
    const Fault *fault; /* why the game stopped or refused an edit, or NULL */
    bool stopped;       /* the fault has stopped the game */
    bool done;          /* the game called quit() */
    bool restarted;     /* by the user, since the editors last asked */
    int height;         /* of its screen */
    Rect place;         /* of its screen, in the window */
    double reload_ms;   /* that the last edit took to reach it */
    Buffer printed;     /* since the editors last asked */
} GameNews;

typedef struct {
    Console *console;
    ApiArea api;
    Cart *last_built;
    Disk disk;
    Surface surface;
    MapScene map;
    Audition audition;
    Symbols symbols;
    Clipboard clipboard;
    Requests requests;
    GameNews news;
    Breakpoints breakpoints;
    struct Debugger *debugger; /* borrowed; NULL until there is a game */
    struct OsTask *tests;      /* while they run */
    bool stale;                /* the surface is out of date */
    bool broken;               /* the editors cannot go on; they have said why on stderr */
} Studio;

/* What the editors' Lua can call beyond the API of carts. Each list has a bind_*.c file. */
extern const ApiEntry AUDITION_ENTRIES[], DEBUGGER_ENTRIES[], DISK_ENTRIES[], FORMAT_ENTRIES[],
    FRAME_ENTRIES[], STUDIO_ENTRIES[], RASTER_ENTRIES[], SURFACE_ENTRIES[], SYMBOL_ENTRIES[],
    MAP_ENTRIES[], WORKBENCH_ENTRIES[], XML_ENTRIES[];

static inline Studio *studio_of(lua_State *L) {
    return machine_of(L)->user;
}

/* The first Requests hold the cart, unless its files do not make one. */
Studio *studio_create(const CartSource *source, Clipboard clipboard, Error *error);
void studio_destroy(Studio *studio);

/* The pointer's place is in the window's pixels. EVENT_CLOSE asks to quit. Returns whether the
 * editors took the event. */
bool studio_event(Studio *studio, const HostEvent *event);

/* Call it 60 times a second. */
void studio_tick(Studio *studio);

/* Brings the surface up to date, at this size, with `scale` of the window's pixels to one of its
 * own. */
void studio_draw(Studio *studio, int width, int height, int scale);

/* Runs a function among the editors' own, with `data` as its light userdata argument. */
bool studio_call(Studio *studio, lua_CFunction function, void *data);
