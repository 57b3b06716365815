#include "workbench/debugger/lines.h"

#include "base/hash.h"
#include "base/text.h"
#include "script/chunk.h"

#include <lauxlib.h>
#include <ldebug.h>

enum { ANCHOR_REACH = 200 }; /* lines */

/* ---- Following an edit ---- */

/* Some of a text's lines, each as a hash that leaves out its indentation. */
typedef struct {
    const uint64_t *hashes;
    int from, to; /* counted from 0; `to` is just outside */
} LineRange;

static LineRange range_of(Bytes text, Buffer *storage) {
    TextLines lines = text_lines(text);
    for (Bytes line; text_next_line(&lines, &line);) {
        line = text_trim(line);
        uint64_t hash = hash_bytes(HASH_START, line.data, line.size);
        buffer_append(storage, &hash, sizeof hash);
    }
    return (LineRange){(const uint64_t *)storage->data, 0, (int)(storage->size / sizeof(uint64_t))};
}

/* -1 unless exactly one line has that hash. */
static int only_place(LineRange range, uint64_t hash) {
    int place = -1;
    for (int i = range.from; i < range.to; i++) {
        if (range.hashes[i] == hash && place >= 0) return -1;
        if (range.hashes[i] == hash) place = i;
    }
    return place;
}

/* Finds the line nearest to `line` that both ranges have just once. */
static bool find_anchor(LineRange old, LineRange new, int line, int *in_old, int *in_new) {
    for (int tried = 0; tried < 2 * ANCHOR_REACH; tried++) {
        *in_old = line + (tried % 2 ? -(tried + 1) / 2 : tried / 2);
        if (*in_old < old.from || *in_old >= old.to) continue;
        *in_new = only_place(new, old.hashes[*in_old]);
        if (*in_new >= 0 && only_place(old, old.hashes[*in_old]) >= 0) return true;
    }
    return false;
}

/* Closes in on the line from both sides, by lines that the two texts share. */
static int follow(LineRange old, LineRange new, int line, bool *gone) {
    for (int in_old, in_new;;) {
        while (new.from < new.to && old.hashes[old.from] == new.hashes[new.from]) {
            if (old.from++ == line) return new.from;
            new.from++;
        }
        while (new.from < new.to && old.hashes[old.to - 1] == new.hashes[new.to - 1]) {
            new.to--;
            if (--old.to == line) return new.to;
        }
        if (!find_anchor(old, new, line, &in_old, &in_new)) break;
        if (in_old == line) return in_new;
        if (in_old < line) {
            old.from = in_old + 1, new.from = in_new + 1;
        } else {
            old.to = in_old, new.to = in_new;
        }
    }
    *gone = line - old.from >= new.to - new.from;
    return *gone ? new.to : new.from + line - old.from;
}

int line_after_edit(Bytes before, Bytes after, int line, bool *gone) {
    *gone = false;
    if (bytes_equal(before, after)) return line;
    Buffer old_hashes = {0}, new_hashes = {0};
    LineRange old = range_of(before, &old_hashes), new = range_of(after, &new_hashes);
    line =
        line >= 1 && line <= old.to ? follow(old, new, line - 1, gone) + 1 : line - old.to + new.to;
    buffer_free(&old_hashes);
    buffer_free(&new_hashes);
    return int_max(line, 1);
}

/* ---- Lines with code ---- */

static int lesser_line(int a, int b) {
    return a && b ? int_min(a, b) : int_max(a, b);
}

/* The first instruction of a function with `...` is no step. */
static int first_line_from(const Proto *code, int from) {
    int first = 0;
    for (int at = code->is_vararg; at < code->sizecode; at++) {
        int line = luaG_getfuncline(code, at);
        if (line >= from) first = lesser_line(first, line);
    }
    for (int i = 0; i < code->sizep; i++) {
        if (code->p[i]->lastlinedefined >= from)
            first = lesser_line(first, first_line_from(code->p[i], from));
    }
    return first;
}

static bool opens_long_function(const Proto *code, int line) {
    if (code->linedefined == line && code->lastlinedefined > line) return true;
    for (int i = 0; i < code->sizep; i++) {
        if (opens_long_function(code->p[i], line)) return true;
    }
    return false;
}

static bool is_heading(Bytes text, const Proto *code, int number) {
    TextLines lines = text_lines(text);
    Bytes line = {0};
    while (lines.number < number && text_next_line(&lines, &line)) continue;
    return bytes_start_with(text_trim(line), "function") && opens_long_function(code, number);
}

int line_with_code(Bytes text, int line) {
    if (bytes_start_with(text, "#!")) {
        while (text.size > 0 && text.data[0] != '\n') text = bytes_after(text, 1);
    }
    lua_State *L = luaL_newstate();
    if (!L) return line;
    if (luaL_loadbufferx(L, (const char *)text.data, text.size, "=", "t") == LUA_OK) {
        const Proto *code = chunk_of(L, -1);
        line = first_line_from(code, line);
        if (line && is_heading(text, code, line)) line = first_line_from(code, line + 1);
    }
    lua_close(L);
    return line;
}
