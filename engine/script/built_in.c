#include "script/built_in.h"

#include <assert.h>
#include <lauxlib.h>

void built_in_push(lua_State *L, const EmbeddedFile *files, const char *name, int globals) {
    globals = lua_absindex(L, globals);
    const char *source = lua_pushfstring(L, "=%s.lua", name);
    const EmbeddedFile *file = embedded_find(files, source + 1);
    assert(file);
    if (luaL_loadbuffer(L, (const char *)file->data.data, file->data.size, source)) lua_error(L);
    lua_remove(L, -2);
    lua_pushvalue(L, globals);
    lua_setupvalue(L, -2, 1);
}
