/* Reading a function's arguments. Types are strict: a string is never a number, nor a number a
 * flag. A wrong one raises an error that names the function and the argument, whose name comes
 * from the function's ApiEntry, so bindings pass only the position. */
#pragma once

#include "base/buffer.h"
#include "base/note.h"

#include <lua.h>

/* "sprite: argument 2 (x) <complaint>" */
_Noreturn void arg_error(lua_State *L, int index, const char *format, ...) PRINTF_LIKE(3, 4);

/* "sprite: argument 2 (x) must be <expected>, not a string" */
_Noreturn void arg_type_error(lua_State *L, int index, const char *expected);

/* "playSound: <complaint>" */
_Noreturn void api_error(lua_State *L, const char *format, ...) PRINTF_LIKE(2, 3);

/* For an error that lists what a file has: adds the name at `index`, in quotes, unless there have
 * been enough. */
void note_listed_name(Note *list, int index, Bytes name);

double arg_number(lua_State *L, int index);
double arg_number_or(lua_State *L, int index, double fallback);

/* A number, floored, which must then lie in [low, high]. */
int arg_int(lua_State *L, int index, int low, int high);
int arg_int_or(lua_State *L, int index, int low, int high, int fallback);

/* The first two arguments, as the size of something new. Past `most` the frame ends as at any
 * limit, with a message made of `what` and `unit`: "an image" and "pixels". */
void arg_new_size(lua_State *L, int most, const char *what, const char *unit, int sides[2]);

/* A boolean, or nil for false. */
bool arg_flag(lua_State *L, int index);

/* A string; its bytes are followed by a NUL. */
Bytes arg_string(lua_State *L, int index);

/* The same, for one that is used only up to that NUL. */
const char *arg_c_string(lua_State *L, int index);
/* An object made by api_new_object. */
void *arg_object(lua_State *L, int index, const char *type);

/* Checks that the argument is nil or a table whose keys are all among `names`, which NULL ends.
 * The option_ functions then read its fields, giving the fallback for a missing table or field.
 * Returns bit i set if names[i] is there, so that a busy function can skip looking for the rest. */
uint32_t arg_options(lua_State *L, int index, const char *const names[]);
double option_number(lua_State *L, int index, const char *name, double fallback);
int option_int(lua_State *L, int index, const char *name, int low, int high, int fallback);
bool option_flag(lua_State *L, int index, const char *name, bool fallback);
const char *option_string(lua_State *L, int index, const char *name, const char *fallback);
