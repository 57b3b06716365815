#include "api/args.h"

#include "api/api.h"
#include "api/stack.h"
#include "base/spelling.h"
#include "script/values.h"

#include <math.h>
#include <string.h>

enum { MESSAGE_MAX = 768, MOST_LISTED = 12 };

/* Messages are built in a Note, since they use printf's formats and not Lua's. */
_Noreturn static void raise_note(lua_State *L, const Note *note) {
    luaL_where(L, 1);
    push_bytes(L, note_bytes(note));
    lua_concat(L, 2);
    lua_error(L);
    __builtin_unreachable();
}

/* The name of a parameter, counted from 1, in an entry's list. Empty if there is none. */
static Bytes parameter_name(const char *parameters, int position) {
    Bytes list = bytes_of(parameters), item = list;
    for (; position > 0; position--) api_next_item(&list, &item);
    return (Bytes){item.data, item.size ? strcspn((const char *)item.data, "?:,. ") : 0};
}

static void name_argument(lua_State *L, int index, Note *note) {
    const ApiEntry *entry = api_running_entry(L);
    if (entry) note_format(note, "%s: ", entry->name);
    int position = lua_absindex(L, index) - (entry && strchr(entry->name, ':'));
    if (position == 0) {
        note_format(note, "the object before the colon ");
        return;
    }
    note_format(note, "argument %d ", position);
    Bytes name = parameter_name(entry ? entry->parameters : "", position);
    if (name.size > 0) note_format(note, "(%.*s) ", BYTES_ARGS(name));
}

void arg_error(lua_State *L, int index, const char *format, ...) {
    char message[MESSAGE_MAX];
    Note note = NOTE_IN(message);
    name_argument(L, index, &note);
    va_list arguments;
    va_start(arguments, format);
    note_vformat(&note, format, arguments);
    va_end(arguments);
    raise_note(L, &note);
}

void api_error(lua_State *L, const char *format, ...) {
    char message[MESSAGE_MAX];
    Note note = NOTE_IN(message);
    const ApiEntry *entry = api_running_entry(L);
    if (entry) note_format(&note, "%s: ", entry->name);
    va_list arguments;
    va_start(arguments, format);
    note_vformat(&note, format, arguments);
    va_end(arguments);
    raise_note(L, &note);
}

void note_listed_name(Note *list, int index, Bytes name) {
    if (index < MOST_LISTED) note_format(list, "%s\"%.*s\"", index ? ", " : "", BYTES_ARGS(name));
    if (index == MOST_LISTED) note_format(list, " and more");
}

static const char *with_article(lua_State *L, const char *noun) {
    return lua_pushfstring(L, "%s %s", noun[0] && strchr("AEIOaeio", noun[0]) ? "an" : "a", noun);
}

/* "nil", "a string", "an Image". May push values. */
static const char *kind_of(lua_State *L, int index) {
    if (lua_isnoneornil(L, index)) return "nil";
    bool named = lua_isuserdata(L, index) && luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    return with_article(L, named ? lua_tostring(L, -1) : luaL_typename(L, index));
}

void arg_type_error(lua_State *L, int index, const char *expected) {
    index = lua_absindex(L, index);
    arg_error(L, index, "must be %s, not %s", expected, kind_of(L, index));
}

double arg_number(lua_State *L, int index) {
    const TValue *slot = stack_argument(L, index);
    if (slot && ttisinteger(slot)) return (double)ivalue(slot);
    if (slot && ttisfloat(slot)) return fltvalue(slot);
    if (lua_type(L, index) != LUA_TNUMBER) arg_type_error(L, index, "a number");
    return lua_tonumber(L, index);
}

double arg_number_or(lua_State *L, int index, double fallback) {
    return lua_isnoneornil(L, index) ? fallback : arg_number(L, index);
}

static bool floors_into(double number, int low, int high) {
    return number >= low && number < high + 1.0;
}

int arg_int(lua_State *L, int index, int low, int high) {
    const TValue *slot = stack_argument(L, index);
    if (slot && ttisinteger(slot) && ivalue(slot) >= low && ivalue(slot) <= high) {
        return (int)ivalue(slot);
    }
    double number = arg_number(L, index);
    if (!floors_into(number, low, high)) {
        arg_error(L, index, "must be from %d to %d, not %.14g", low, high,
                  isnan(number) ? NAN : number);
    }
    return (int)floor(number);
}

int arg_int_or(lua_State *L, int index, int low, int high, int fallback) {
    return lua_isnoneornil(L, index) ? fallback : arg_int(L, index, low, high);
}

void arg_new_size(lua_State *L, int most, const char *what, const char *unit, int sides[2]) {
    for (int i = 0; i < 2; i++) {
        if (arg_number(L, i + 1) >= most + 1) {
            script_abort(L, "%s: the limit for %s is %d x %d %s", api_running_entry(L)->name, what,
                         most, most, unit);
        }
        sides[i] = arg_int(L, i + 1, 1, most);
    }
}

bool arg_flag(lua_State *L, int index) {
    if (lua_type(L, index) > LUA_TBOOLEAN) arg_type_error(L, index, "a boolean or nil");
    return lua_toboolean(L, index);
}

Bytes arg_string(lua_State *L, int index) {
    if (lua_type(L, index) != LUA_TSTRING) arg_type_error(L, index, "a string");
    return to_bytes(L, index);
}

const char *arg_c_string(lua_State *L, int index) {
    return (const char *)arg_string(L, index).data;
}

void *arg_object(lua_State *L, int index, const char *type) {
    void *object = api_to_object(L, index, type);
    if (object) return object;
    index = lua_absindex(L, index);
    const char *found = kind_of(L, index);
    arg_error(L, index, "must be %s, not %s", with_article(L, type), found);
}

_Noreturn static void unknown_option(lua_State *L, int index, const char *const names[]) {
    char known[MESSAGE_MAX / 2];
    Note note = NOTE_IN(known);
    const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : NULL;
    for (size_t i = 0; names[i]; i++) {
        if (key && spelling_is_close(key, names[i])) {
            arg_error(L, index, "has no option '%s': did you mean %s?", key, names[i]);
        }
        note_format(&note, "%s%s", i ? ", " : "", names[i]);
    }
    if (!key) arg_error(L, index, "takes options by name: %s", known);
    arg_error(L, index, "has no option '%.40s': the options are %s", key, known);
}

uint32_t arg_options(lua_State *L, int index, const char *const names[]) {
    int type = lua_type(L, index);
    if (type <= LUA_TNIL) return 0;
    if (type != LUA_TTABLE) arg_type_error(L, index, "a table of options");
    uint32_t given = 0;
    index = lua_absindex(L, index);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1)) {
        const char *key = lua_type(L, -2) == LUA_TSTRING ? lua_tostring(L, -2) : "";
        size_t i = 0;
        while (names[i] && (names[i][0] != key[0] || strcmp(names[i], key) != 0)) i++;
        if (!names[i]) unknown_option(L, index, names);
        given |= UINT32_C(1) << i;
    }
    return given;
}

/* Pushes an option that is there and has the right type; otherwise pushes nothing. */
static bool push_option(lua_State *L, int index, const char *name, int type) {
    if (!lua_istable(L, index)) return false;
    index = lua_absindex(L, index);
    int found = push_raw_field(L, index, name);
    if (found == type) return true;
    if (found != LUA_TNIL) {
        arg_error(L, index, "option '%s' must be a %s, not %s", name, lua_typename(L, type),
                  kind_of(L, lua_gettop(L)));
    }
    lua_pop(L, 1);
    return false;
}

double option_number(lua_State *L, int index, const char *name, double fallback) {
    if (!push_option(L, index, name, LUA_TNUMBER)) return fallback;
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    return number;
}

int option_int(lua_State *L, int index, const char *name, int low, int high, int fallback) {
    if (!push_option(L, index, name, LUA_TNUMBER)) return fallback;
    double number = lua_tonumber(L, -1);
    lua_pop(L, 1);
    if (!floors_into(number, low, high)) {
        arg_error(L, index, "option '%s' must be from %d to %d, not %.14g", name, low, high,
                  isnan(number) ? NAN : number);
    }
    return (int)floor(number);
}

bool option_flag(lua_State *L, int index, const char *name, bool fallback) {
    if (!push_option(L, index, name, LUA_TBOOLEAN)) return fallback;
    bool flag = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return flag;
}

const char *option_string(lua_State *L, int index, const char *name, const char *fallback) {
    if (!push_option(L, index, name, LUA_TSTRING)) return fallback;
    const char *text = lua_tostring(L, -1); /* the table keeps it alive */
    lua_pop(L, 1);
    return text;
}
