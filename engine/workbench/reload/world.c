#include "workbench/reload/world.h"

#include "api/api.h"
#include "console/frame.h"
#include "script/values.h"

#include <ldebug.h>

enum { MOST_LENT_DEPTH = 100 };

/* ---- Modules first required after the top level may read globals that the game had set by then,
 * so they are lent copies of those. ---- */

/* A deep copy of plain data. Anything else, such as a function, gives nil. */
static void push_copy(lua_State *L, Table *lent, const TValue *value, int depth) {
    luaL_checkstack(L, 4, NULL);
    TValue copy = ttistable(value) ? table_get(lent, value) : *value;
    if (!ttistable(value) || !ttisnil(&copy) || depth == MOST_LENT_DEPTH) {
        bool is_data = ttistable(value) || !(value_is_object(value) || ttislcf(value));
        if (!is_data) copy = value_nil();
        value_push(L, &copy);
        return;
    }
    lua_newtable(L);
    copy = value_on_top(L);
    luaH_set(L, lent, value, &copy);
    for (Field field = {hvalue(value)}; field_next(&field);) {
        if (value_is_object(&field.key)) continue;
        value_push(L, &field.key);
        push_copy(L, lent, &field.value, depth + 1);
        lua_rawset(L, -3);
    }
}

/* The __index of the globals. Its upvalues are the live globals and the world's `lent`. */
static int lend(lua_State *L) {
    lua_settop(L, 2);
    TValue name = value_on_top(L);
    TValue value = table_get(lua_touserdata(L, lua_upvalueindex(1)), &name);
    script_of(L)->compiling = true; /* the game made no such copies, so they are not counted */
    push_copy(L, lua_touserdata(L, lua_upvalueindex(2)), &value, 0);
    script_of(L)->compiling = false;
    return 1;
}

static void run_late_modules(Reload *reload, World *world) {
    lua_State *L = reload->L;
    int top = lua_gettop(L);
    lua_pushglobaltable(L);
    if (!lua_getmetatable(L, -1)) lua_pushnil(L);
    lua_createtable(L, 0, 1);
    lua_pushlightuserdata(L, world_globals(&reload->live));
    lua_pushlightuserdata(L, world->lent);
    lua_pushcclosure(L, lend, 2);
    lua_setfield(L, -2, "__index");
    lua_setmetatable(L, top + 1);

    Table *order = world_table(reload, &reload->live, MODULES_ORDER);
    for (lua_Integer i = 1; i <= (lua_Integer)luaH_getn(order); i++) {
        TValue name = *luaH_getint(order, i);
        if (ttisnil(luaH_get(world_table(reload, &reload->live, MODULES_LOADED), &name))) continue;
        script_of(L)->random = random_seeded((uint64_t)reload->start->seed);
        value_push(
            L, luaH_getstr(world_table(reload, world, MODULES_BUILTINS), luaS_new(L, "require")));
        value_push(L, &name);
        if (lua_pcall(L, 1, 0, 0) == LUA_OK) continue;
        TValue why = value_on_top(L);
        luaH_set(L, world->failures, &name, &why);
        lua_pop(L, 1);
    }
    lua_setmetatable(L, top + 1);
    lua_settop(L, top);
}

/* ---- Running ---- */

static uint64_t hash_effects(lua_State *L) {
    const Machine *machine = machine_of(L);
    const Gfx *gfx = &machine->gfx;
    const Music *music = &machine->synth.music;
    const int64_t numbers[] = {gfx->camera_x,     gfx->camera_y,
                               gfx->dither,       gfx->tint.brightness,
                               gfx->tint.opacity, machine->mono_font,
                               music->playing,    music->playhead.score,
                               gfx->wants_erase,  machine->input.cursor_hidden};
    uint64_t hash = hash_bytes(image_hash(machine->screen), numbers, sizeof numbers);
    hash =
        hash_bytes(hash_bytes(hash, &gfx->wanted_clip, sizeof(Box)), gfx->swap, sizeof gfx->swap);
    hash = live_palette_hash(&machine->live_palette, hash);
    lua_getfield(L, LUA_REGISTRYINDEX, CURRENT_FONT);
    hash = mix(hash, api_fingerprint(L, -1));
    lua_pop(L, 1);
    return hash;
}

/* Every world shares the metatables of the engine's objects, so that those can move between them.
 */
static void begin_registry(Reload *reload, World *world) {
    lua_State *L = reload->L;
    world->registry = table_push_new(L);
    lua_pushthread(L);
    lua_rawseti(L, -2, LUA_RIDX_MAINTHREAD);
    lua_newtable(L);
    lua_rawseti(L, -2, LUA_RIDX_GLOBALS);
    lua_getfield(L, LUA_REGISTRYINDEX, API_TYPES);
    lua_setfield(L, -2, API_TYPES);
    G(L)->l_registry = value_of(world->registry);
}

static void end_registry(Reload *reload, World *world) {
    lua_State *L = reload->L;
    lua_pushnil(L);
    lua_setfield(L, LUA_REGISTRYINDEX, API_TYPES);
    TValue strings = value_of(world->strings = G(L)->mt[LUA_TSTRING]);
    value_push(L, &strings);
    G(L)->mt[LUA_TSTRING] = reload->live.strings;
    G(L)->l_registry = value_of(reload->live.registry);
}

void world_run(Reload *reload, World *world) {
    lua_State *L = reload->L;
    Machine *machine = machine_of(L),
            *saved = scratch_resize(&reload->scratch, NULL, 1, sizeof *saved);
    Script *script = &machine->script;
    *saved = *machine;
    /* It has the whole of a cart's memory to itself. */
    script->excused = arena_used(script->arena);
    script->collect_above = script->excused + script->memory_limit;
    script->cart = world->cart;
    script->top_level_uses_art = false;
    world->failures = table_push_new(L);
    world->lent = table_push_new(L);
    begin_registry(reload, world);

    frame_power_on(L, reload->start, saved->screen.width, saved->screen.height);
    frame_run_top_level(L);
    world->main_births = script->births;
    world->effects = hash_effects(L);
    run_late_modules(reload, world);
    world->births = script->births;
    world->uses_art = script->top_level_uses_art;

    end_registry(reload, world);
    arena_free(script->arena, machine->save);
    live_palette_free(&machine->live_palette, script->arena);
    saved->script.largest = script->largest;
    *machine = *saved;
    script->collect_above = SIZE_MAX;
    scratch_release(&reload->scratch, saved);
}

void world_walk(Reload *reload, World *world) {
    void *const roots[] = {world->registry, world->strings};
    heap_walk(&world->heap, &reload->scratch, reload->L, roots, COUNT_OF(roots));
    for (Field field = {world->lent}; field_next(&field);) {
        Thing *copy = heap_thing(&world->heap, &field.value);
        if (copy) copy->live = heap_thing(&reload->live.heap, &field.key);
    }
}

/* ---- Where things were made ---- */

void world_note_birth(Reload *reload, uint32_t birth) {
    enum { MOST_CALLS = 16 };
    const CallInfo *call = reload->L->ci;
    Birthplace place = {birth, .called = true};
    for (int depth = 0; call && depth < MOST_CALLS && !place.file; call = call->previous, depth++) {
        const Proto *proto = isLua(call) ? clLvalue(s2v(call->func.p))->p : NULL;
        if (!proto || arena_tag(reload->live.heap.arena, proto) != TAG_MAIN) continue;
        place = (Birthplace){birth, proto, pcRel(call->u.l.savedpc, proto), depth > 0};
    }
    if (reload->birthplaces.count > 0) {
        const Birthplace *last = &reload->birthplaces.items[reload->birthplaces.count - 1];
        if (!place.file || (last->file == place.file && last->instruction == place.instruction))
            return;
    }
    *LIST_ADD(&reload->scratch, reload->birthplaces) = place;
}

const Birthplace *world_birthplace(const Reload *reload, const Thing *thing) {
    size_t low = 0, high = reload->birthplaces.count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (reload->birthplaces.items[middle].birth <= thing->birth) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low > 0 && reload->birthplaces.items[low - 1].file ? &reload->birthplaces.items[low - 1]
                                                              : NULL;
}

CodePlace world_place_of(const Reload *reload, const Thing *thing) {
    const Birthplace *place = thing ? world_birthplace(reload, thing) : NULL;
    if (place) {
        /* Lua gives the instruction that makes a table the line of whatever comes before its
         * brace, so the next instruction's line is taken. */
        int instruction = int_max(place->instruction, 0) + !place->called;
        return (CodePlace){getstr(place->file->source) + 1,
                           luaG_getfuncline(place->file, instruction)};
    }
    EACH(const Edit, edit, reload->edits) {
        if (edit_changes_tokens(edit)) return (CodePlace){edit->new.file, edit_first_line(edit)};
    }
    return (CodePlace){reload->new.cart->main};
}
