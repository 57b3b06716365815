#include "workbench/reload/natives.h"

#include "console/frame.h"
#include "script/chunk.h"
#include "script/modules.h"
#include "script/registry.h"
#include "script/sandbox.h"
#include "script/values.h"

#include <string.h>

static const ReloaderContext *context_of(lua_State *L) {
    return lua_touserdata(L, lua_upvalueindex(1));
}

static const Cart *arg_edition(lua_State *L) {
    return strcmp(luaL_checkstring(L, 1), "old") == 0 ? context_of(L)->old : context_of(L)->new;
}

/* ---- Code ---- */

static int native_file_of(lua_State *L) {
    const CartFile *file = modules_find(L, arg_edition(L), luaL_checkstring(L, 2));
    lua_pushstring(L, file ? file->name : NULL);
    return 1;
}

static int native_source(lua_State *L) {
    const CartFile *file = cart_file(arg_edition(L), luaL_checkstring(L, 2));
    lua_pushnil(L);
    if (file) push_bytes(L, cart_file_text(file));
    return 1;
}

static void append_named(lua_State *L, int index, const TString *name) {
    set_string(L, "name", getstr(name));
    lua_rawseti(L, -2, index + 1);
}

static void push_prototype(lua_State *L, const Proto *proto) {
    luaL_checkstack(L, 4, "functions nested too deeply");
    lua_newtable(L);
    chunk_push_dump(L, proto);
    lua_setfield(L, -2, "body");
    set_integer(L, "line", proto->linedefined);

    lua_newtable(L);
    for (int i = 0; i < proto->sizeupvalues; i++) {
        lua_newtable(L);
        set_integer(L, "index", proto->upvalues[i].idx);
        set_boolean(L, "inParent", proto->upvalues[i].instack);
        append_named(L, i, proto->upvalues[i].name);
    }
    lua_setfield(L, -2, "upvalues");

    lua_newtable(L);
    for (int i = 0, birthplace = 0; i < proto->sizep; i++) {
        push_prototype(L, proto->p[i]);
        birthplace = chunk_birthplace(proto, i, birthplace);
        set_integer(L, "birthplace", birthplace);
        lua_rawseti(L, -2, i + 1);
    }
    lua_setfield(L, -2, "children");
}

static int native_compile(lua_State *L) {
    Script *script = script_of(L);
    const Cart *running = script->cart;
    script->cart = arg_edition(L); /* so that a syntax error shows its line */
    modules_compile(L, cart_file(script->cart, luaL_checkstring(L, 2)));
    script->cart = running;

    const Proto *main = chunk_of(L, -1);
    push_prototype(L, main);
    set_integer(L, "size", main->sizecode);
    lua_newtable(L);
    for (int i = 0; i < main->sizelocvars; i++) {
        lua_newtable(L);
        set_integer(L, "start", main->locvars[i].startpc);
        set_integer(L, "stop", main->locvars[i].endpc);
        append_named(L, i, main->locvars[i].varname);
    }
    lua_setfield(L, -2, "locals");
    return 1;
}

static int native_origin(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushnil(L);
    if (lua_iscfunction(L, 1)) return 1;
    lua_Debug function;
    lua_pushvalue(L, 1);
    lua_getinfo(L, ">S", &function);
    lua_pushlstring(L, function.source, function.srclen);
    lua_pushinteger(L, function.linedefined);
    lua_pushinteger(L, function.lastlinedefined);
    return 3;
}

static int native_body(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushliteral(L, "");
    if (!lua_iscfunction(L, 1)) chunk_push_dump(L, chunk_of(L, 1));
    return 1;
}

static int native_load(lua_State *L) {
    Bytes body = to_bytes(L, 1);
    return luaL_loadbuffer(L, (const char *)body.data, body.size, NULL) ? lua_error(L) : 1;
}

/* ---- Objects ---- */

/* A table or a Lua closure is a block of the arena. */
static const void *block_of(lua_State *L) {
    bool is_block = lua_istable(L, 1) || (lua_isfunction(L, 1) && !lua_iscfunction(L, 1));
    return is_block ? lua_topointer(L, 1) : NULL;
}

static int native_birth(lua_State *L) {
    lua_pushinteger(L, block_of(L) ? arena_tag(script_of(L)->arena, block_of(L)) : 0);
    return 1;
}

static int native_set_birth(lua_State *L) {
    uint32_t birth = (uint32_t)luaL_checkinteger(L, 2);
    if (block_of(L)) arena_set_tag(script_of(L)->arena, block_of(L), birth);
    return 0;
}

static int native_set_metatable(lua_State *L) {
    lua_settop(L, 2);
    luaL_checktype(L, 1, LUA_TTABLE);
    sandbox_set_metatable(L);
    return 0;
}

static int native_thread_body(lua_State *L) {
    lua_State *thread = lua_tothread(L, 1);
    if (!lua_checkstack(thread, 1)) return luaL_error(L, "not enough memory");
    if (lua_gettop(L) == 2) {
        lua_xmove(L, thread, 1);
        lua_replace(thread, 1);
    }
    lua_pushvalue(thread, 1);
    lua_xmove(thread, L, 1);
    return 1;
}

/* ---- The machine ---- */

static int native_save_machine(lua_State *L) {
    Machine *saved = lua_newuserdatauv(L, sizeof *saved, 0);
    memcpy(saved, machine_of(L), sizeof *saved);
    return 1;
}

static int native_restore_machine(lua_State *L) {
    const Machine *saved = lua_touserdata(L, 1);
    Machine *machine = machine_of(L);
    arena_free(machine->script.arena, machine->save);
    Script script = machine->script;
    *machine = *saved;
    machine->script = script;
    machine->script.random = saved->script.random;
    machine->script.cart = saved->script.cart;
    return 0;
}

static int native_run_top_level(lua_State *L) {
    Image screen = machine_of(L)->screen;
    script_of(L)->cart = arg_edition(L);
    frame_power_on(L, context_of(L)->start, screen.width, screen.height);
    frame_run_top_level(L);
    return 0;
}

static int native_reseed(lua_State *L) {
    script_of(L)->random = random_seeded((uint64_t)context_of(L)->start->seed);
    return 0;
}

void reloader_push_natives(lua_State *L, ReloaderContext *context) {
    static const luaL_Reg NATIVES[] = {
        {"fileOf", native_file_of},
        {"source", native_source},
        {"compile", native_compile},
        {"origin", native_origin},
        {"body", native_body},
        {"load", native_load},
        {"birth", native_birth},
        {"setBirth", native_set_birth},
        {"setMetatable", native_set_metatable},
        {"threadBody", native_thread_body},
        {"saveMachine", native_save_machine},
        {"restoreMachine", native_restore_machine},
        {"runTopLevel", native_run_top_level},
        {"reseed", native_reseed},
        {0},
    };
    lua_newtable(L);
    lua_pushlightuserdata(L, context);
    luaL_setfuncs(L, NATIVES, 1);
    set_integer(L, "GLOBALS", LUA_RIDX_GLOBALS);
    set_string(L, "MODULES", MODULES_LOADED);
    set_string(L, "ORDER", MODULES_ORDER);
    set_string(L, "BUILTINS", MODULES_BUILTINS);
    set_string(L, "ASSIGNED", ASSIGNED_GLOBALS);
    set_string(L, "TYPES", API_TYPES);
    set_string(L, "IMAGES", NAMED_IMAGES);
}
