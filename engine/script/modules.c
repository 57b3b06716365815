#include "script/modules.h"

#include "base/text.h"
#include "libraries/libraries.h"
#include "script/chunk.h"
#include "script/hints.h"
#include "script/script.h"
#include "script/values.h"

#include <string.h>

enum {
    MAX_MODULE_NAME = 240,
    MAX_PRECOMPILED_BYTES = 256 * 1024, /* a larger file is compiled under the cart's limits */
};

/* Loading code makes one object, as far as the cart can tell: its main function. Otherwise the
 * numbers of all later objects would depend on whether the code was compiled already. */
static unsigned begin_compiling(lua_State *L) {
    script_of(L)->compiling = true;
    return *script_next_serial(L);
}

static void end_compiling(lua_State *L, unsigned serial) {
    script_of(L)->compiling = false;
    if (lua_isfunction(L, -1)) *script_serial_of(L, -1) = serial;
    *script_next_serial(L) = serial + 1;
}

static Bytes source_of(const CartFile *file) {
    Bytes text = cart_file_text(file);
    if (bytes_start_with(text, "#!")) {
        for (; text.size > 0 && text.data[0] != '\n'; text.size--) text.data++;
    }
    return text;
}

static int append_code(lua_State *L, const void *bytes, size_t size, void *out) {
    (void)L;
    buffer_append(out, bytes, size);
    return 0;
}

void modules_precompile(Memo *memo, const CartFile *file) {
    Bytes text = source_of(file);
    if (text.size > MAX_PRECOMPILED_BYTES) return;
    lua_State *L = memo_has_room(memo, text.size) ? luaL_newstate() : NULL;
    if (!L) return;
    Buffer code = {0};
    const char *source = lua_pushfstring(L, "@%s", file->name);
    if (luaL_loadbufferx(L, (const char *)text.data, text.size, source, "t") == LUA_OK) {
        lua_dump(L, append_code, &code, false);
        memo_add(memo, memo_key(file), buffer_bytes(&code));
    }
    buffer_free(&code);
    lua_close(L);
}

/* Pushes the file's main function, or else an error. */
static bool compile(lua_State *L, const CartFile *file) {
    const LoadHooks *hooks = &script_of(L)->outside->load_hooks;
    if (hooks->recall && hooks->recall(hooks->user, L, file)) return true;
    Bytes text = source_of(file);
    if (text.size > 0 && text.data[0] == LUA_SIGNATURE[0]) {
        lua_pushfstring(L, "%s:1: a cart is Lua source, and this is a binary chunk", file->name);
        return false;
    }
    const char *source = lua_pushfstring(L, "@%s", file->name);
    const Memo *memo = script_of(L)->cart->memo;
    Bytes code = memo ? memo_find(memo, memo_key(file)) : (Bytes){0};
    if (code.data) text = code;
    if (luaL_loadbuffer(L, (const char *)text.data, text.size, source) != LUA_OK) {
        hints_explain_syntax(L, file);
        return false;
    }
    lua_remove(L, -2);
    if (hooks->compiled) hooks->compiled(hooks->user, L, file);
    return true;
}

void modules_compile(lua_State *L, const CartFile *file) {
    unsigned serial = begin_compiling(L);
    bool compiled = compile(L, file);
    end_compiling(L, serial);
    if (!compiled) lua_error(L);
    script_of(L)->unsurveyed += chunk_number(script_of(L)->arena, chunk_of(L, -1), 1) - 1;
    if (cart_role(file->name) != ROLE_TEST) return;
    if (lua_getfield(L, LUA_REGISTRYINDEX, MODULES_TEST_GLOBALS) == LUA_TTABLE) {
        lua_setupvalue(L, -2, 1);
    } else {
        lua_pop(L, 1);
    }
}

static bool push_library(lua_State *L, const char *path) {
    const EmbeddedFile *library = embedded_find(LIBRARY_CODE, path);
    if (!library) return false;
    const char *source = lua_pushfstring(L, "@%s", path);
    unsigned serial = begin_compiling(L);
    int status = luaL_loadbuffer(L, (const char *)library->data.data, library->data.size, source);
    end_compiling(L, serial);
    if (status != LUA_OK) lua_error(L);
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_BUILTINS);
    lua_setupvalue(L, -2, 1);
    return true;
}

const CartFile *modules_find(lua_State *L, const Cart *cart, const char *name) {
    if (strcmp(name, "main") == 0) return cart_file(cart, cart->main);
    int top = lua_gettop(L);
    const char *stem = luaL_gsub(L, name, ".", "/");
    const CartFile *file = cart_file(cart, lua_pushfstring(L, "%s.lua", stem));
    if (!file) file = cart_file(cart, lua_pushfstring(L, "%s/init.lua", stem));
    lua_settop(L, top);
    return file;
}

/* Leaves the module's code on top of the stack. The cart's own files come first, so that a new
 * library can never take a name from a cart. */
static void push_code(lua_State *L, const char *name) {
    const Cart *cart = script_of(L)->cart;
    const char *path = lua_pushfstring(L, "%s.lua", luaL_gsub(L, name, ".", "/"));
    const CartFile *file = modules_find(L, cart, name);
    if (file) {
        modules_compile(L, file);
        hints_check_assignments(L, file->name);
    } else if (!push_library(L, path)) {
        bool library = text_starts_with(name, "cairn.");
        const char *advice =
            library ? ", and no library has that name" : hints_push_other_case(L, path, ".lua");
        if (cart->files.count == 1 && strcmp(cart->main, CART_MAIN_FILE) != 0) {
            advice = " (for modules, put the cart in a folder as main.lua)";
        }
        if (embedded_find(LIBRARY_CODE, lua_pushfstring(L, "cairn/%s", path))) {
            advice = lua_pushfstring(L, " (for Cairn's library, write require \"cairn.%s\")", name);
        }
        if (text_ends_with(name, ".lua")) advice = " (leave out the .lua)";
        luaL_error(L, "require: the cart has no file %s%s", path, advice);
    }
}

static void set_loading(lua_State *L, int name_index, bool loading) {
    script_of(L)->loading += loading ? 1 : -1;
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_LOADING);
    lua_pushvalue(L, name_index);
    lua_pushboolean(L, loading);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

/* A to-be-closed mark ends the loading even on an error, without unwinding its traceback early. */
static int end_loading(lua_State *L) {
    lua_rawgeti(L, 1, 1);
    set_loading(L, lua_gettop(L), false);
    return 0;
}

static void begin_loading(lua_State *L, int name_index) {
    set_loading(L, name_index, true);
    lua_createtable(L, 1, 1);
    lua_pushvalue(L, name_index);
    lua_rawseti(L, -2, 1);
    lua_pushcfunction(L, end_loading);
    lua_setfield(L, -2, "__close");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);

    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_ORDER);
    lua_pushvalue(L, name_index);
    append_item(L);
    lua_pop(L, 1);
}

static int require(lua_State *L) {
    enum { WRITTEN = 1, NAME, LOADED };
    size_t size;
    const char *written = luaL_checklstring(L, WRITTEN, &size);
    lua_settop(L, WRITTEN);
    const char *name = luaL_gsub(L, written, "/", ".");
    if (size == 0 || size > MAX_MODULE_NAME || strlen(name) != size || name[0] == '.' ||
        strstr(name, "..") || strchr(name, '\\')) {
        return luaL_error(L,
                          "require: '%s' is refused: a module is named like 'a.b', for the "
                          "file a/b.lua inside the cart",
                          written);
    }
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_LOADED);
    lua_pushvalue(L, NAME);
    if (lua_rawget(L, LOADED) != LUA_TNIL) return 1;
    lua_getfield(L, LUA_REGISTRYINDEX, MODULES_LOADING);
    lua_pushvalue(L, NAME);
    lua_rawget(L, -2);
    if (lua_toboolean(L, -1)) {
        return luaL_error(L, "require: '%s' is still loading: modules require each other", name);
    }

    if (!modules_find(L, script_of(L)->cart, name)) {
        lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE); /* the standard libraries */
        if (lua_getfield(L, -1, name) != LUA_TNIL) return 1;
    }

    push_code(L, name);
    begin_loading(L, NAME);
    lua_pushvalue(L, NAME);
    lua_pushvalue(L, -3);
    lua_pushvalue(L, NAME);
    lua_call(L, 1, 1);
    if (lua_isnil(L, -1)) {
        lua_pop(L, 1);
        lua_pushboolean(L, true);
    }
    lua_rawset(L, LOADED);
    lua_pushvalue(L, NAME);
    lua_rawget(L, LOADED);
    return 1;
}

void modules_open(lua_State *L) {
    lua_register(L, "require", require);
    const char *const tables[] = {MODULES_LOADED, MODULES_ORDER, MODULES_LOADING};
    for (size_t i = 0; i < COUNT_OF(tables); i++) {
        lua_newtable(L);
        lua_setfield(L, LUA_REGISTRYINDEX, tables[i]);
    }
    lua_newtable(L);
    lua_pushglobaltable(L);
    for (lua_pushnil(L); lua_next(L, -2);) {
        lua_pushvalue(L, -2);
        lua_insert(L, -2);
        lua_rawset(L, -5);
    }
    lua_pop(L, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, MODULES_BUILTINS);
}

void modules_run_main(lua_State *L) {
    lua_pushcfunction(L, require);
    lua_pushliteral(L, "main");
    lua_call(L, 1, 0);
}
