#include "script/describe.h"

#include "base/text.h"
#include "script/values.h"

#include <string.h>

enum { SHOWN_CHARACTERS = 40, SHOWN_FIELDS = 6 };

static void describe_text(Bytes text, Note *note) {
    for (int shown = 0; text.size > 0 && shown < SHOWN_CHARACTERS; shown++) {
        const uint8_t *start = text.data;
        if (utf8_take_printable(&text)) {
            note_append(note, start, (size_t)(text.data - start));
        } else if (*start == '\n') {
            note_format(note, "\\n");
        } else {
            for (; start < text.data; start++) note_format(note, "\\%d", *start);
        }
    }
    if (text.size > 0) note_format(note, "...");
}

static void describe_flat(lua_State *L, int index, Note *note) {
    size_t start = note->size;
    switch (lua_type(L, index)) {
    case LUA_TBOOLEAN: note_format(note, lua_toboolean(L, index) ? "true" : "false"); break;
    case LUA_TNUMBER:
        if (lua_isinteger(L, index)) {
            note_format(note, "%lld", (long long)lua_tointeger(L, index));
        } else {
            double number = lua_tonumber(L, index);
            note_format(note, number == number ? "%.14g" : "nan", number);
            if (!strpbrk(note->text + start, ".ein")) note_format(note, ".0");
        }
        break;
    case LUA_TSTRING:
        note_format(note, "\"");
        describe_text(to_bytes(L, index), note);
        note_format(note, "\"");
        break;
    case LUA_TTABLE: note_format(note, "{...}"); break;
    default: note_format(note, "%s", lua_typename(L, lua_type(L, index)));
    }
}

/* With a key and its value on top of the stack. */
static void describe_field(lua_State *L, int position, Note *note) {
    if (lua_type(L, -2) == LUA_TSTRING) {
        describe_text(to_bytes(L, -2), note);
        note_format(note, "=");
    } else if (!lua_isinteger(L, -2) || lua_tointeger(L, -2) != position) {
        note_format(note, "[");
        describe_flat(L, -2, note);
        note_format(note, "]=");
    }
    describe_flat(L, -1, note);
}

void describe_value(lua_State *L, int index, Note *note) {
    if (!lua_istable(L, index) || !lua_checkstack(L, 2)) {
        describe_flat(L, index, note);
        return;
    }
    index = lua_absindex(L, index);
    note_format(note, "{");
    lua_pushnil(L);
    for (int position = 1; lua_next(L, index); position++) {
        if (position > 1) note_format(note, ", ");
        if (position > SHOWN_FIELDS) {
            note_format(note, "...");
            lua_pop(L, 2);
            break;
        }
        describe_field(L, position, note);
        lua_pop(L, 1);
    }
    note_format(note, "}");
}
