/* The registry holds them as userdata. Its user value is a table with weak keys, from each subject
 * to the index of its notice. */
#include "workbench/reload/notices.h"

#include "script/registry.h"
#include "script/script.h"
#include "script/values.h"

#include <stdio.h>

/* Those that the game keeps, and that a reload may gather before it knows which are in force. */
enum { MAX_NOTICES = 40, MAX_GATHERED = 4 * MAX_NOTICES };

typedef struct {
    const Notice *all;
    size_t count;
    Table *subjects;
} Stored;

static Stored find_stored(lua_State *L) {
    const TValue *value = luaH_getint(hvalue(&G(L)->l_registry), RELOAD_NOTICES);
    if (!ttisfulluserdata(value)) return (Stored){0};
    Udata *block = uvalue(value);
    return (Stored){(const Notice *)getudatamem(block), block->len / sizeof(Notice),
                    hvalue(&block->uv[0].uv)};
}

static bool is_stale(const Arena *arena, GCObject *subject) {
    if (subject->tt != LUA_VTHREAD) return true;
    EACH_CALL(call, gco2th(subject)) {
        if (isLua(call) && arena_tag(arena, clLvalue(s2v(call->func.p))->p) & TAG_OUTDATED)
            return true;
    }
    return false;
}

/* Unless `out` has that line already. */
static void format_notice(const Notice *notice, Buffer *out) {
    char line[sizeof *notice], number[16] = "";
    if (notice->line) snprintf(number, sizeof number, ":%d", notice->line);
    snprintf(line, sizeof line, "%s%s: %s\n", notice->file, number, notice->text);
    const char *text = buffer_text(out);
    for (const char *at = text; (at = strstr(at, line)); at++) {
        if (at == text || at[-1] == '\n') return;
    }
    buffer_format(out, "%s", line);
}

void notices_format(lua_State *L, Buffer *out) {
    Stored stored = find_stored(L);
    bool in_force[MAX_NOTICES] = {0};
    for (Field field = {stored.subjects}; field_next(&field);) {
        bool *flag = &in_force[ivalue(&field.value)];
        *flag = *flag || is_stale(script_of(L)->arena, gcvalue(&field.key));
    }
    for (size_t i = 0; i < stored.count; i++) {
        if (in_force[i] || !stored.all[i].has_subjects) format_notice(&stored.all[i], out);
    }
}

Notices notices_load(Scratch *scratch, lua_State *L, const Heap *live) {
    Notices notices = {scratch};
    Stored stored = find_stored(L);
    for (size_t i = 0; i < stored.count; i++) *LIST_ADD(scratch, notices.all) = stored.all[i];
    for (Field field = {stored.subjects}; field_next(&field);) {
        if (!heap_thing(live, &field.key)) continue;
        *LIST_ADD(scratch, notices.subjects) = (Subject){gcvalue(&field.key), ivalue(&field.value)};
    }
    return notices;
}

void notices_follow_edit(Notices *notices, const Edit *edit) {
    EACH(Notice, notice, notices->all) {
        if (notice->line && strcmp(notice->file, edit->new.file) == 0)
            notice->line = edit_move_line(edit, notice->line);
    }
}

PRINTF_LIKE(2, 0)
static Notice write_notice(CodePlace place, const char *format, va_list arguments) {
    Notice notice = {.line = place.line, .fresh = true};
    Note file = NOTE_IN(notice.file), text = NOTE_IN(notice.text);
    note_format(&file, "%s", place.file);
    note_vformat(&text, format, arguments);
    return notice;
}

static bool reads_the_same(const Notice *a, const Notice *b) {
    return a->line == b->line && strcmp(a->file, b->file) == 0 && strcmp(a->text, b->text) == 0;
}

void notices_add(Notices *notices, CodePlace place, Change change, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    Notice notice = write_notice(place, format, arguments);
    va_end(arguments);
    EACH(Notice, earlier, notices->all) {
        if (earlier->has_subjects || earlier->fresh || earlier->change.to != change.from) continue;
        notice.change = (Change){earlier->change.from, change.to};
        *earlier = notice;
        return;
    }
    notice.change = change;
    if (notices->all.count < MAX_GATHERED) *LIST_ADD(notices->scratch, notices->all) = notice;
}

void notices_add_about(Notices *notices, CodePlace place, GCObject *subject, const char *format,
                       ...) {
    va_list arguments;
    va_start(arguments, format);
    Notice notice = write_notice(place, format, arguments);
    va_end(arguments);
    notice.has_subjects = true;
    size_t index = 0;
    while (index < notices->all.count && !reads_the_same(&notices->all.items[index], &notice))
        index++;
    if (index == MAX_GATHERED) return;
    if (index == notices->all.count) (void)LIST_ADD(notices->scratch, notices->all);
    notices->all.items[index] = notice;
    *LIST_ADD(notices->scratch, notices->subjects) = (Subject){subject, index};
}

/* Pushes the table of subjects, in which a later notice about one takes the place of an earlier. */
static Table *push_subjects(const Notices *notices, lua_State *L, const Heap *held) {
    Table *subjects = table_push_new(L);
    lua_createtable(L, 0, 1);
    set_string(L, "__mode", "k");
    lua_setmetatable(L, -2);
    EACH(const Subject, subject, notices->subjects) {
        if (!heap_find(held, subject->object) || !is_stale(held->arena, subject->object)) continue;
        TValue key = value_of(subject->object);
        value_push(L, &key);
        lua_pushinteger(L, (lua_Integer)subject->notice);
        lua_rawset(L, -3);
    }
    return subjects;
}

void notices_store(Notices *notices, lua_State *L, const Heap *held, Buffer *fresh) {
    if (notices->all.count == 0) return;
    Table *subjects = push_subjects(notices, L, held);
    Notice *all = notices->all.items;
    /* At first whether each notice has a subject, and then its index among those that stay. */
    int *places = scratch_alloc(notices->scratch, notices->all.count, sizeof(int));
    for (Field field = {subjects}; field_next(&field);) places[ivalue(&field.value)] = true;
    int count = 0;
    for (size_t i = 0; i < notices->all.count; i++) {
        bool in_force = all[i].has_subjects ? places[i] : all[i].change.from != all[i].change.to;
        if (in_force && all[i].fresh) format_notice(&all[i], fresh);
        all[i].fresh = false;
        places[i] = in_force && count < MAX_NOTICES ? count : NONE;
        if (places[i] != NONE) all[count++] = all[i];
    }
    for (Field field = {subjects}; field_next(&field);) {
        int place = places[ivalue(&field.value)];
        TValue value = place == NONE ? value_nil() : value_of_integer(place);
        luaH_set(L, subjects, &field.key, &value);
    }
    memcpy(lua_newuserdatauv(L, count * sizeof(Notice), 1), all, count * sizeof(Notice));
    lua_insert(L, -2);
    lua_setiuservalue(L, -2, 1);
    lua_rawseti(L, LUA_REGISTRYINDEX, RELOAD_NOTICES);
}
