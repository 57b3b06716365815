#include "workbench/inspector/path.h"

#include "base/text.h"
#include "workbench/debugger/expression.h"
#include "workbench/inspector/raw.h"

#include <ctype.h>

typedef struct {
    const TopNames *names;
    Bytes rest;
    PathOutcome failure;
    Error *error;
    Table *indexed; /* the last that a key in brackets was for */
} Reader;

static bool take(Reader *reader, const char *sign) {
    reader->rest = text_trim(reader->rest);
    bool found = bytes_start_with(reader->rest, sign);
    if (found) reader->rest = bytes_after(reader->rest, strlen(sign));
    return found;
}

/* Letters, digits and the signs of `others`. */
static Bytes take_word(Reader *reader, const char *others) {
    reader->rest = text_trim(reader->rest);
    Bytes word = {reader->rest.data, 0};
    for (; word.size < reader->rest.size; word.size++) {
        int letter = word.data[word.size];
        if (!letter || letter > 'z' || !(isalnum(letter) || strchr(others, letter))) break;
    }
    reader->rest = bytes_after(reader->rest, word.size);
    return word;
}

/* With the escapes that variables.c writes. */
static bool take_string(Reader *reader, Buffer *text) {
    if (!take(reader, "\"") && !take(reader, "'")) return false;
    const uint8_t *at = reader->rest.data, *end = at + reader->rest.size, quote = at[-1];
    for (; at < end && *at != quote; at++) {
        int64_t byte = *at;
        if (byte == '\\' && end - at > 3 && isdigit(at[1])) {
            if (!text_to_integer((Bytes){at + 1, 3}, &byte) || byte > UINT8_MAX) return false;
            at += 3;
        } else if (byte == '\\') {
            if (++at == end || !strchr("n\\\"'", *at)) return false;
            byte = *at == 'n' ? '\n' : *at;
        }
        buffer_append(text, &(uint8_t){(uint8_t)byte}, 1);
    }
    if (at < end) reader->rest = (Bytes){at + 1, (size_t)(end - at - 1)};
    return at < end;
}

static bool take_path(Reader *reader, Slot *slot);

static void use_local(const Reader *reader, const TopName *local, Slot *slot) {
    *slot = (Slot){.local = local};
    if (local) slot->field.value = top_names_value(reader->names, local);
}

static bool take_local(Reader *reader, Slot *slot) {
    Buffer file = {0}, name = {0};
    bool taken = take_string(reader, &file) && take(reader, ",") && take_string(reader, &name);
    use_local(reader, top_names_find(reader->names, buffer_bytes(&name), buffer_text(&file)), slot);
    buffer_free(&file);
    buffer_free(&name);
    return taken;
}

/* Objects hash by their serial numbers, so this is far quicker than object_find. */
static GCObject *object_among_keys(lua_State *L, Table *table, ObjectId id) {
    unsigned serial = (uint32_t)id, places = (unsigned)(sizenode(table) - 1) | 1;
    for (const Node *node = gnode(table, serial % places);; node += gnext(node)) {
        TValue key = {keyval(node), keytt(node)};
        if (!isempty(gval(node)) && value_is_object(&key) && object_id(L, gcvalue(&key)) == id)
            return gcvalue(&key);
        if (gnext(node) == 0) return NULL;
    }
}

static bool take_start(Reader *reader, Slot *slot) {
    lua_State *L = top_names_state(reader->names);
    TValue *value = &slot->field.value;
    *slot = (Slot){0};
    if (take(reader, "(")) return take_path(reader, slot) && take(reader, ")");
    if (take(reader, "__local(")) return take_local(reader, slot) && take(reader, ")");
    if (take(reader, "__metatable(")) {
        if (!take_path(reader, slot)) return false;
        *slot = (Slot){.field.value = value_of(raw_metatable(L, value))};
        return take(reader, ")");
    }
    int64_t integer;
    double number;
    if (take(reader, "__object(")) {
        if (!text_to_integer(take_word(reader, ""), &integer)) return false;
        GCObject *key =
            reader->indexed ? object_among_keys(L, reader->indexed, (ObjectId)integer) : NULL;
        *value = value_of(key ? key : object_find(L, (ObjectId)integer));
        return take(reader, ")");
    }
    bool is_number = reader->rest.size > 0 && strchr("-0123456789", reader->rest.data[0]);
    Bytes word = take_word(reader, is_number ? "+-." : "_");
    if (is_number && text_to_integer(word, &integer)) {
        *value = value_of_integer(integer);
    } else if (is_number && text_to_number(word, &number)) {
        setfltvalue(value, number);
    } else if (bytes_is(word, "true") || bytes_is(word, "false")) {
        value->tt_ = bytes_is(word, "true") ? LUA_VTRUE : LUA_VFALSE;
    } else if (expression_is_name(word)) {
        use_local(reader, top_names_find(reader->names, word, NULL), slot);
        if (!slot->local) raw_named(raw_globals(L), word, &slot->field);
    } else {
        return false;
    }
    return true;
}

/* By `key`, or if that is NULL by `name`. `so_far` is the path up to here. */
static bool go_into(Reader *reader, Slot *slot, const TValue *key, Bytes name, Bytes so_far) {
    lua_State *L = top_names_state(reader->names);
    TValue holder = slot->field.value;
    *slot = (Slot){0};
    for (int heirs = 0; heirs < MAX_HEIRS; heirs++) {
        Table *table = ttistable(&holder) ? hvalue(&holder) : NULL;
        Field field;
        if (key ? raw_field(table, key, &field) : raw_named(table, name, &field)) {
            slot->field = heirs == 0 ? field : (Field){.value = field.value};
            return true;
        }
        bool inherits = raw_named(raw_metatable(L, &holder), bytes_of("__index"), &field);
        if (table && (!inherits || table == raw_globals(L))) return true;
        if (!inherits) {
            reader->failure = PATH_BROKEN;
            return error_set(reader->error, "%.*s is %s%s", BYTES_ARGS(so_far),
                             ttisnil(&holder) ? "" : "a ", lua_typename(L, ttype(&holder)));
        }
        if (!ttistable(&field.value)) break;
        holder = field.value;
    }
    return false;
}

static bool take_key(Reader *reader, Slot *slot, Bytes so_far) {
    Buffer text = {0};
    Slot key;
    reader->indexed = ttistable(&slot->field.value) ? hvalue(&slot->field.value) : NULL;
    bool is_string = reader->rest.size > 0 && strchr("\"'", reader->rest.data[0]);
    bool taken =
        (is_string ? take_string(reader, &text) : take_path(reader, &key)) && take(reader, "]") &&
        go_into(reader, slot, is_string ? NULL : &key.field.value, buffer_bytes(&text), so_far);
    buffer_free(&text);
    return taken;
}

static bool take_length(Reader *reader, Slot *slot) {
    if (!take_path(reader, slot)) return false;
    TValue value = slot->field.value;
    Field method;
    if (!ttistable(&value) || raw_named(hvalue(&value)->metatable, bytes_of("__len"), &method))
        return false;
    *slot = (Slot){.field.value = value_of_integer(raw_length(hvalue(&value)))};
    return true;
}

static bool take_path(Reader *reader, Slot *slot) {
    if (take(reader, "#")) return take_length(reader, slot);
    const uint8_t *start = reader->rest.data;
    for (bool going = take_start(reader, slot); going;) {
        Bytes so_far = text_trim((Bytes){start, (size_t)(reader->rest.data - start)});
        if (take(reader, "[")) {
            going = take_key(reader, slot, so_far);
        } else if (take(reader, ".")) {
            Bytes name = take_word(reader, "_");
            going = expression_is_name(name) && go_into(reader, slot, NULL, name, so_far);
        } else {
            return true;
        }
    }
    return false;
}

PathOutcome path_follow(const TopNames *names, Bytes path, Slot *slot, Error *error) {
    Reader reader = {names, path, PATH_UNPLAIN, error};
    if (path.size > MAX_EXPRESSION || !take_path(&reader, slot)) return reader.failure;
    return text_trim(reader.rest).size == 0 ? PATH_FOLLOWED : PATH_UNPLAIN;
}
