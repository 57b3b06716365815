#include "console/frame.h"

#include "api/api.h"
#include "api/menu_items.h"
#include "console/survey.h"
#include "script/hints.h"
#include "script/modules.h"
#include "script/sandbox.h"
#include "script/values.h"

#include <string.h>

#define SERIAL_STRIDE 0x9e3779b1u     /* keeps each frame's numbers far from its neighbours' */
#define SCREEN_PIXELS "screen pixels" /* in the registry */

static void set_save(lua_State *L, Bytes save) {
    Machine *machine = machine_of(L);
    if (save.size == 0) return;
    machine->save = arena_alloc(machine->script.arena, save.size);
    if (!machine->save) script_abort(L, "out of memory for the save data");
    memcpy(machine->save, save.data, save.size);
    machine->save_size = save.size;
}

void frame_power_on(lua_State *L, const Start *start, int width, int height) {
    Machine *machine = machine_of(L);
    *machine = (Machine){machine->script, .own_buttons = machine->own_buttons,
                         .extension = machine->extension, .user = machine->user};
    machine->script.random = random_seeded((uint64_t)start->seed);
    machine->player_count = int_max(start->player_count, 1);
    machine->online = start->online;
    memcpy(machine->cards, start->cards, sizeof machine->cards);
    set_save(L, start->save);

    size_t size = image_bytes(width, height);
    machine->screen = (Image){width, height, memset(lua_newuserdatauv(L, size, 0), 0, size)};
    lua_setfield(L, LUA_REGISTRYINDEX, SCREEN_PIXELS);
    gfx_init(&machine->gfx, machine->screen, &machine->script.cart->palette);
    machine->gfx.countdown = &machine->script.countdown;
    synth_init(&machine->synth);

    lua_pushboolean(L, true);
    lua_setfield(L, LUA_REGISTRYINDEX, "drawFor"); /* so that asking never makes this string */
    sandbox_open(L);
    api_open(L);
    modules_open(L);
    hints_open(L);
}

void frame_run_top_level(lua_State *L) {
    *script_next_serial(L) = 1;
    script_of(L)->births = 0;
    modules_run_main(L);
}

bool frame_has_draw_for(lua_State *L) {
    bool has = push_raw_global(L, "drawFor") != LUA_TNIL;
    lua_pop(L, 1);
    return has;
}

void frame_call(lua_State *L, const char *name, int count) {
    int type = push_raw_global(L, name);
    if (type == LUA_TNIL) {
        lua_pop(L, count + 1);
        return;
    }
    if (type != LUA_TFUNCTION) {
        if (luaL_getmetafield(L, -1, "__call") == LUA_TNIL) {
            luaL_error(L, "%s: the global '%s' must be a function, not a %s",
                       script_of(L)->cart->main, name, lua_typename(L, type));
        }
        lua_pop(L, 1);
    }
    lua_insert(L, -count - 1);
    lua_call(L, count, 0);
}

void frame_begin(lua_State *L, const FrameInput *input) {
    Machine *machine = machine_of(L);
    machine->frame++;
    /* Whatever made objects since the last frame, such as a test or a reload, leaves no trace. */
    *script_next_serial(L) = (unsigned)machine->frame * SERIAL_STRIDE;
    input_advance(&machine->input, input);
    menu_items_follow_input(L);
}

/* The ring is in the arena, and so in every snapshot. It is only as long as the cart's longest echo
 * needs, which an edit can change. */
static void fit_echo_ring(lua_State *L) {
    Machine *machine = machine_of(L);
    int size = machine->script.cart->sounds->echo_ticks;
    if (size == machine->synth.echoes.size) return;
    Arena *arena = machine->script.arena;
    if (machine->synth.echoes.ring) arena_free(arena, machine->synth.echoes.ring);
    EchoTick *ring = size > 0 ? arena_alloc(arena, (size_t)size * sizeof *ring) : NULL;
    if (size > 0 && !ring) script_abort(L, "out of memory for the echoes");
    synth_set_echo_ring(&machine->synth, ring, size);
}

void frame_end(lua_State *L, SoundFrame *sound) {
    Machine *machine = machine_of(L);
    fit_echo_ring(L);
    synth_render(&machine->synth, machine->script.cart->sounds, sound);
    survey_new_code(L);
    if (machine->frame % COLLECT_INTERVAL == 0) script_collect(L);
}
