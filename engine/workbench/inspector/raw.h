/* Reading tables with no trace at all. Lua's own lookups may make a string, or move a list's guess
 * at its length, which decides what `#` gives when it has holes. */
#pragma once

#include "workbench/reload/value.h"

/* Each fills in `found`, or gives false. The table may be NULL. */
bool raw_field(Table *table, const TValue *key, Field *found);
bool raw_named(Table *table, Bytes name, Field *found);

/* What `#` gives, with no metamethod. */
lua_Integer raw_length(const Table *table);

/* NULL unless that field is a table. */
Table *raw_table(Table *table, const char *name);

Table *raw_globals(lua_State *L);
Table *raw_metatable(lua_State *L, const TValue *value);

/* Whether a global is as the engine made it. */
bool raw_is_built_in(lua_State *L, const Field *global);
