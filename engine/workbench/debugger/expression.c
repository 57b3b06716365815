#include "workbench/debugger/expression.h"

#include "base/text.h"
#include "os/os.h"
#include "script/chunk.h"
#include "script/registry.h"
#include "script/values.h"
#include "workbench/inspector/raw.h"
#include "workbench/prompt/top_locals.h"
#include "workbench/reload/heap.h"

#include <ctype.h>
#include <ldebug.h>
#include <lfunc.h>
#include <lopcodes.h>

#define CHUNK_NAME "=expression"

/* What the debugger makes is numbered far from what the cart is making. */
#define SERIAL_OFFSET 0x80000000u

/* ---- Objects ---- */

static bool has_serial(const GCObject *object) {
    int type = novariant(object->tt);
    return type >= LUA_TTABLE && type <= LUA_TTHREAD;
}

enum { ID_OF_MAIN_THREAD, ID_OF_GLOBALS };

#define BIRTH_BITS ((ObjectId)ARENA_MAX_TAG << 32)

/* An id is the object's type, birth and serial number. A birth is its place among the objects that
 * the top level made, or 0. It is needed because the top level's serial numbers start from 1 again,
 * and so repeat those of the engine's own objects. */
ObjectId object_id(lua_State *L, const GCObject *object) {
    if (object == obj2gco(G(L)->mainthread)) return ID_OF_MAIN_THREAD;
    if (object == obj2gco(raw_globals(L))) return ID_OF_GLOBALS;
    return (ObjectId)(novariant(object->tt) - LUA_TTABLE + 1) << 60 |
           (ObjectId)arena_tag(script_of(L)->arena, block_of(object)) << 32 |
           *luai_serial((GCObject *)object);
}

/* A reload may have given it another birth since. */
GCObject *object_find(lua_State *L, ObjectId id) {
    if (id == ID_OF_MAIN_THREAD) return obj2gco(G(L)->mainthread);
    if (id == ID_OF_GLOBALS) return obj2gco(raw_globals(L));
    GCObject *const lists[] = {G(L)->allgc, G(L)->finobj}, *likely = NULL;
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        for (GCObject *object = lists[i]; object; object = object->next) {
            if (!has_serial(object) || *luai_serial(object) != (uint32_t)id) continue;
            ObjectId own = object_id(L, object);
            if (own == id) return object;
            bool both_born = own & BIRTH_BITS && id & BIRTH_BITS;
            if (!likely && both_born && ((own ^ id) & ~BIRTH_BITS) == 0) likely = object;
        }
    }
    return likely;
}

static int lua_object(lua_State *L) {
    TValue value = value_of(object_find(L, (ObjectId)luaL_checkinteger(L, 1)));
    value_push(L, &value);
    return 1;
}

static int lua_metatable(lua_State *L) {
    luaL_checkany(L, 1);
    return lua_getmetatable(L, 1);
}

/* ---- Names ---- */

const char *call_local(const Call *call, int index, TValue *value) {
    const Proto *code = call_code(call);
    int at = int_max(pcRel(call->info->u.l.savedpc, code), 0);
    const char *name = luaF_getlocalname(code, index, at);
    if (name) *value = *s2v(call->info->func.p + index);
    return name;
}

UpVal *closure_cell(const LClosure *closure, const char *name) {
    for (int i = 0; i < closure->nupvalues; i++) {
        const TString *own = closure->p->upvalues[i].name;
        if (own && strcmp(getstr(own), name) == 0) return closure->upvals[i];
    }
    return NULL;
}

/* Another module can have been loaded only if more objects have been born. */
void expression_push_top_locals(lua_State *L, Trace *trace) {
    lua_Integer births = script_of(L)->births;
    bool known = lua_rawgeti(L, LUA_REGISTRYINDEX, DEBUGGER_TOP_BIRTHS) != LUA_TNIL &&
                 lua_tointeger(L, -1) == births;
    lua_pop(L, 1);
    if (!known) {
        top_locals_push(L, &trace->scratch);
        scratch_free(&trace->scratch);
        lua_rawseti(L, LUA_REGISTRYINDEX, DEBUGGER_TOP_LOCALS);
        lua_pushinteger(L, births);
        lua_rawseti(L, LUA_REGISTRYINDEX, DEBUGGER_TOP_BIRTHS);
    }
    lua_rawgeti(L, LUA_REGISTRYINDEX, DEBUGGER_TOP_LOCALS);
}

static bool find_upvalue(LClosure *closure, const char *name, NameKind kind, Meaning *meaning) {
    const UpVal *cell = closure_cell(closure, name);
    if (cell) *meaning = (Meaning){kind, *cell->v.p, .closure = closure};
    return cell != NULL;
}

/* Looks in the table of one file's locals, which it pops. */
static bool take_top_local(lua_State *L, const char *name, Meaning *meaning) {
    int top = lua_gettop(L) - 1;
    bool found = lua_istable(L, -1) && lua_getfield(L, -1, name) == LUA_TTABLE &&
                 lua_getfield(L, -1, "closure") == LUA_TFUNCTION &&
                 find_upvalue((LClosure *)lua_topointer(L, -1), name, NAME_TOP_LOCAL, meaning);
    lua_settop(L, top);
    return found;
}

bool expression_top_local(lua_State *L, Trace *trace, const char *file, const char *name,
                          Meaning *meaning) {
    expression_push_top_locals(L, trace);
    lua_getfield(L, -1, file);
    lua_remove(L, -2);
    return take_top_local(L, name, meaning);
}

/* A quick test, which saves most globals from a walk of the heap. */
static bool may_declare(const CartFile *file, const char *name) {
    TextLines lines = text_lines(cart_file_text(file));
    for (Bytes line; text_next_line(&lines, &line);) {
        if (!bytes_start_with(line, "local")) continue;
        const uint8_t *end = bytes_find(line, "=");
        if (end) line.size = (size_t)(end - line.data);
        if (bytes_find(line, name)) return true;
    }
    return false;
}

static bool find_in_call(const Call *call, const char *name, Meaning *meaning) {
    bool found = false;
    const char *own;
    TValue value;
    for (int i = 1; (own = call_local(call, i, &value)); i++) {
        if (strcmp(own, name) != 0) continue;
        *meaning = (Meaning){NAME_LOCAL, value, i};
        found = true;
    }
    return found || find_upvalue(ci_func(call->info), name, NAME_UPVALUE, meaning);
}

Meaning expression_meaning(lua_State *L, Trace *trace, const Call *call, const char *name) {
    Meaning meaning;
    if (call && find_in_call(call, name, &meaning)) return meaning;
    const Cart *cart = script_of(L)->cart;
    const CartFile *file = call ? call->file : cart_file(cart, cart->main);
    bool is_global = push_raw_global(L, name) != LUA_TNIL;
    meaning = (Meaning){NAME_GLOBAL, value_on_top(L)};
    lua_pop(L, 1);
    if (is_global && !may_declare(file, name)) return meaning;
    if (expression_top_local(L, trace, file->name, name, &meaning) || is_global) return meaning;
    expression_push_top_locals(L, trace);
    for (int i = 1, count = (int)lua_rawlen(L, -1); i <= count; i++) {
        lua_rawgeti(L, -1, i);
        if (take_top_local(L, name, &meaning)) break;
    }
    lua_pop(L, 1);
    return meaning;
}

/* ---- Compiling ---- */

static const char *without_place(const char *message) {
    const char *end = text_starts_with(message, &CHUNK_NAME[1]) ? strstr(message, ": ") : NULL;
    return end ? end + 2 : message;
}

/* Pushes the function, or else a message. */
static bool compile(lua_State *L, Bytes code) {
    if (code.size > MAX_EXPRESSION) {
        lua_pushfstring(L, "an expression is at most %d bytes", MAX_EXPRESSION);
        return false;
    }
    char text[MAX_EXPRESSION + sizeof "return "];
    Note source = NOTE_IN(text);
    note_format(&source, "return ");
    note_append(&source, code.data, code.size);
    if (text_trim(code).size == 0) {
        lua_pushliteral(L, "the expression is empty");
        return false;
    }
    if (luaL_loadbufferx(L, text, source.size, CHUNK_NAME, "t") == LUA_OK) return true;
    bool is_statement =
        luaL_loadbufferx(L, (const char *)code.data, code.size, CHUNK_NAME, "t") == LUA_OK;
    lua_pop(L, 1);
    if (is_statement)
        lua_pushliteral(L, "only an expression will do: the debugger changes nothing");
    return false;
}

bool expression_check(Bytes code, Error *error) {
    lua_State *L = luaL_newstate();
    bool compiled = !L || compile(L, code);
    if (!compiled && error) error_set(error, "%s", without_place(lua_tostring(L, -1)));
    if (L) lua_close(L);
    return compiled;
}

bool expression_is_name(Bytes text) {
    static const char KEYWORDS[] = " and break do else elseif end false for function goto if in "
                                   "local nil not or repeat return then true until while ";
    for (size_t i = 0; i < text.size; i++) {
        int letter = text.data[i];
        if (letter > 'z' || !(isalpha(letter) || letter == '_' || (i > 0 && isdigit(letter))))
            return false;
    }
    char word[sizeof " function "];
    return text.size > sizeof word - 3 ||
           (text.size > 0 && snprintf(word, sizeof word, " %.*s ", BYTES_ARGS(text)) &&
            !strstr(KEYWORDS, word));
}

bool expression_split(Bytes code, Buffer *table, Buffer *key) {
    code = text_trim(code);
    if (expression_is_name(code)) {
        buffer_set(key, code);
        return true;
    }
    Buffer assignment = {0};
    buffer_format(&assignment, "function() %.*s = nil end", BYTES_ARGS(code));
    bool is_field =
        expression_check(code, NULL) && expression_check(buffer_bytes(&assignment), NULL);
    buffer_free(&assignment);
    for (size_t at = code.size; is_field && at-- > 0;) {
        Bytes before = {code.data, at}, after = text_trim(bytes_after(code, at + 1));
        if (code.data[at] == '.' && expression_is_name(after)) {
            buffer_format(key, "'%.*s'", BYTES_ARGS(after));
        } else if (code.data[at] == '[' && after.size-- > 0 && expression_check(after, NULL) &&
                   expression_check(before, NULL)) {
            buffer_set(key, after);
        } else {
            continue;
        }
        buffer_set(table, before);
        return true;
    }
    return false;
}

/* Adds them to the table on top of the stack. */
static void list_names(lua_State *L, const Proto *code) {
    for (int at = 0; at < code->sizecode; at++) {
        Instruction instruction = code->code[at];
        if (GET_OPCODE(instruction) != OP_GETTABUP) continue;
        if (strcmp(getstr(code->upvalues[GETARG_B(instruction)].name), "_ENV") == 0)
            set_boolean(L, getstr(tsvalue(&code->k[GETARG_C(instruction)])), true);
    }
    for (int i = 0; i < code->sizep; i++) list_names(L, code->p[i]);
}

/* A condition may be asked for thousands of times in a frame, so each is compiled once. */
static void push_chunk(lua_State *L, Bytes code) {
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, DEBUGGER_CHUNKS) == LUA_TNIL) {
        lua_newtable(L);
        lua_copy(L, -1, -2);
        lua_rawseti(L, LUA_REGISTRYINDEX, DEBUGGER_CHUNKS);
    }
    push_bytes(L, code);
    if (lua_rawget(L, -2) == LUA_TNIL) {
        lua_pop(L, 1);
        if (!compile(L, code)) lua_error(L);
        push_bytes(L, code);
        lua_pushvalue(L, -2);
        lua_rawset(L, -4);
    }
    lua_remove(L, -2);
}

void expression_push_names(lua_State *L, Bytes code) {
    push_chunk(L, code);
    lua_newtable(L);
    list_names(L, chunk_of(L, -2));
    lua_remove(L, -2);
}

/* ---- Running ---- */

typedef struct {
    Trace *trace;
    Errand errand;
    void *data;
} Task;

static int do_task(lua_State *L) {
    const Task *task = lua_touserdata(L, 1);
    task->errand(L, task->trace, task->data);
    return 0;
}

/* `L` only lends room on its stack. */
static lua_State *own_thread(lua_State *L) {
    if (!lua_checkstack(L, 2)) script_abort_for_memory(L);
    if (lua_rawgeti(L, LUA_REGISTRYINDEX, DEBUGGER_THREAD) == LUA_TNIL) {
        lua_newthread(L);
        lua_copy(L, -1, -2);
        lua_rawseti(L, LUA_REGISTRYINDEX, DEBUGGER_THREAD);
    }
    lua_State *thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    return thread;
}

static bool call_task(Task *task, Error *error) {
    lua_State *L = own_thread(task->trace->thread);
    lua_sethook(L, NULL, 0, 0);
    lua_pushcfunction(L, do_task);
    lua_pushlightuserdata(L, task);
    bool done = lua_pcall(L, 1, 0, 0) == LUA_OK;
    if (!done) {
        error_set(error, "%s",
                  lua_isstring(L, -1) ? without_place(lua_tostring(L, -1)) : "it raised an error");
    }
    lua_settop(L, 0);
    return done;
}

/* The task has a run of its own, so that a limit ends it and not the frame around it. After that
 * the state is in pieces, which sets `*broke`. */
static bool run_task(Task task, int limit_ms, bool *broke, Error *error) {
    Script *script = &trace_machine(task.trace)->script;
    ScriptOutside *outside = script->outside;
    ScriptRun *outer = outside->run;
    ScriptRun run = {.limit = {limit_ms, "the expression"}};
    if (limit_ms) run.began = os_now(), run.cpu_began = os_cpu_time();
    Note printed = outside->printed;
    unsigned serial = *script_next_serial(script->main);
    int loading = script->loading;

    volatile bool done = false;
    outside->run = &run;
    task.trace->muted = true;
    *script_next_serial(script->main) += SERIAL_OFFSET;
    script->loading = 0; /* or else what it makes would count as births */
    *broke = true;
    if (setjmp(run.escape) == 0) {
        done = call_task(&task, error);
        *broke = false;
    } else {
        error_set(error, "%s", outside->fault.message);
    }
    script->loading = loading;
    *script_next_serial(script->main) = serial;
    task.trace->muted = false;
    outside->printed = printed;
    outside->run = outer;
    return done;
}

bool expression_errand(Trace *trace, Errand errand, void *data, Error *error) {
    bool broke, done = run_task((Task){trace, errand, data}, 0, &broke, error);
    if (broke) trace_abandon(trace);
    return done;
}

typedef struct {
    const Call *call;
    Bytes code;
    Errand use;
    void *data;
    bool may_call;
} Inquiry;

/* Is told of every call while an expression that may make none is run. */
static void refuse_calls(lua_State *L, lua_Debug *event) {
    (void)event;
    const TValue *function = s2v(L->ci->func.p);
    bool is_ours =
        ttislcf(function) && (fvalue(function) == lua_object || fvalue(function) == lua_metatable);
    bool is_the_expression = !isLua(L->ci->previous) && !(L->ci->callstatus & CIST_TAIL);
    if (!is_ours && !is_the_expression) luaL_error(L, "it makes a call");
}

static void answer(lua_State *L, Trace *trace, void *data) {
    Inquiry *inquiry = data;
    push_chunk(L, inquiry->code);
    expression_push_names(L, inquiry->code);
    for (lua_pushnil(L); lua_next(L, -2);) {
        const char *name = lua_tostring(L, -2);
        lua_pop(L, 1);
        if (strcmp(name, "__object") == 0) {
            lua_pushcfunction(L, lua_object);
        } else if (strcmp(name, "__metatable") == 0) {
            lua_pushcfunction(L, lua_metatable);
        } else {
            Meaning meaning = expression_meaning(L, trace, inquiry->call, name);
            value_push(L, &meaning.value);
        }
        lua_setfield(L, -3, name);
    }
    lua_setupvalue(L, -2, 1);
    if (!inquiry->may_call) lua_sethook(L, refuse_calls, LUA_MASKCALL, 0);
    lua_call(L, 0, 1);
    lua_sethook(L, NULL, 0, 0);
    inquiry->use(L, trace, inquiry->data);
}

/* One that fails without calls is tried again too, since a refused call looks like any error. */
bool expression_evaluate(Trace *trace, const Call *call, Bytes code, Errand use, void *data,
                         Error *error) {
    Inquiry inquiry = {call, code, use, data};
    if (expression_errand(trace, answer, &inquiry, error)) return true;
    if (trace->abandoned) return false;
    inquiry.may_call = true;
    console_snapshot(trace_console(trace), &trace->before_expression);
    bool broke,
        done = run_task((Task){trace, answer, &inquiry}, EXPRESSION_LIMIT_MS, &broke, error);
    console_restore(trace_console(trace), &trace->before_expression);
    return done;
}
