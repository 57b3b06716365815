/* What the steps of one reload share. reload.c tells the steps. */
#pragma once

#include "api/machine.h"
#include "input/start.h"
#include "script/registry.h"
#include "workbench/reload/init_only.h"
#include "workbench/reload/notices.h"
#include "workbench/reload/sources.h"

#include <lstring.h>

/* A cart's globals, modules and assets. The live one is the running game; the old and the new one
 * are what the top level makes before and after the edit. */
typedef struct {
    const Cart *cart;
    Table *registry;
    Table *strings; /* their metatable */
    Heap heap;
    uint32_t main_births, births; /* after the main file, and after the modules required later */
    uint64_t effects;             /* a hash of what the top level did to the screen and the sound */
    bool uses_art;                /* the top level read or changed an image or a map */
    Table *failures;              /* module's name -> why it could not run again */
    Table *lent;                  /* live table -> the copy of it that a late module read */
} World;

/* Where the new world made its objects from `birth` on, up to the next Birthplace's. */
typedef struct {
    uint32_t birth;
    const Proto *file; /* the main function of the module */
    int instruction;
    bool called; /* by a function that this instruction called */
} Birthplace;

/* A variable that gained or lost the word `local`. */
typedef struct {
    TValue name, old, new, live;
    Thing *cell; /* the new world's; NULL if it is now a global */
} Move;

/* A table or a cell that the edit changed, and a live one that the change is for. */
typedef struct {
    Thing *old, *live;
} Difference;

/* A field that the new world gives a table which the game had made for itself. */
typedef struct {
    Table *live;
    TValue key, new;
} Filling;

/* State whose variable or field an edit removed, kept in case a later one brings that back. */
typedef struct {
    TValue owner; /* a live table, or the name of a file */
    TValue key, value;
    uint32_t look; /* of its first value, which must be the same then */
} Retired;

typedef struct {
    lua_State *L;
    Scratch scratch;
    Sources *sources;
    const Start *start;
    World old, new, live;
    LIST(Edit) edits;
    Renames renames;
    InitOnly *init_only;
    LIST(Birthplace) birthplaces;
    LIST(Move) moves;
    LIST(Difference) differences;
    LIST(Filling) fillings;
    LIST(Retired) retired;
    LIST(Thing *) adopted;
    bool replaces;       /* some live Thing has a replacement */
    bool changes_assets; /* the edit is of more than code */
    bool clashed;
    Notices notices;
    Table *kept; /* all that must outlast the old and the new world: see aside.h */
    lua_Integer kept_count;
    Table *code; /* file -> its main function, which both worlds share where it is unchanged */
} Reload;

/* A table in a world's registry; NULL if there is none. */
static inline Table *world_table(const Reload *reload, const World *world, const char *key) {
    const TValue *value = luaH_getstr(world->registry, luaS_new(reload->L, key));
    return ttistable(value) ? hvalue(value) : NULL;
}

static inline Table *world_globals(const World *world) {
    return hvalue(luaH_getint(world->registry, LUA_RIDX_GLOBALS));
}

/* Whether any of the world's code assigns to the global of that name. */
static inline bool world_assigns(const Reload *reload, const World *world, const TValue *name) {
    return !ttisnil(luaH_get(world_table(reload, world, ASSIGNED_GLOBALS), name));
}

static inline TValue reload_string(const Reload *reload, Bytes text) {
    return value_of(luaS_newlstr(reload->L, (const char *)text.data, text.size));
}

/* Lets the time limit end a long loop. */
static inline void reload_spend(const Reload *reload, int64_t work) {
    countdown_spend(&script_of(reload->L)->countdown, work);
}

/* The edit of the file that a function is from, or NULL. */
static inline Edit *reload_edit_of(const Reload *reload, const Proto *proto) {
    EACH(Edit, edit, reload->edits) {
        if (proto_is_from(proto, edit->new.file))
            return arena_tag(reload->live.heap.arena, proto) ? edit : NULL;
    }
    return NULL;
}
