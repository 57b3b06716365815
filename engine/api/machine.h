/* Everything that a frame can change. It lives in the arena, so a snapshot holds it. */
#pragma once

#include "audio/synth.h"
#include "gfx/gfx.h"
#include "gfx/shot.h"
#include "gfx/tilemap.h"
#include "input/card.h"
#include "input/input.h"
#include "script/script.h"

/* What the last name of a map stood for, since a cart often gives the same one many times over. */
typedef struct {
    char name[64];
    bool known;
    TileMap *plain; /* if it is NULL, the rest are indices in the cart */
    int set, level, layer;
    bool changed; /* the cart may have set tiles in it */
} LastMap;

typedef struct {
    Script script; /* first, so that a lua_State leads straight here */
    Gfx gfx;
    Image screen;
    LivePalette live_palette;
    const Image *sheet;
    TileMap *default_map; /* NULL until it is first used */
    LastMap last_map;
    struct FontObject *cart_font; /* NULL while the font is a built-in one */
    bool mono_font;
    Synth synth;
    Input input;
    int frame;
    int player_count;
    bool online;
    bool quit;
    uint8_t *save; /* encoded save data, in the arena; NULL if there is none */
    size_t save_size;
    bool saved; /* saveData was called in this frame */
    Card cards[MAX_PLAYERS];
    bool cards_saved; /* likewise savePlayerData */

    /* These outlast frame_power_on. */
    OwnButtons own_buttons;
    const struct ApiArea *extension; /* more functions, for a cart built into the program */
    void *user;                      /* for those functions */
} Machine;

/* It borrows the machine's memory. */
static inline Shot machine_screen(const Machine *machine) {
    const LivePalette *live = &machine->live_palette;
    return (Shot){machine->screen, live_palette_apply(live, &machine->gfx.palette),
                  live->gradients};
}

static inline Machine *machine_of(lua_State *L) {
    return (Machine *)script_of(L);
}
