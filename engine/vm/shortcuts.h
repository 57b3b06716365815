/* Short ways through Lua for its commonest cases, which deps/lua.patch tries first. Each gives
 * exactly what Lua's own code would, or else leaves the work to that code. None is taken under a
 * hook that would miss a call by it. docs/lua.md has what each gains. */
#pragma once

#include <assert.h>
#include <ldo.h>
#include <lgc.h>
#include <lopcodes.h>
#include <lstate.h>
#include <ltable.h>
#include <lvm.h>
#include <math.h>

#define SHORTCUT static inline __attribute__((always_inline))

/* ---- Instructions ---- */

/* values + the instruction's eight bits at `position`, with one shift in place of two. */
#define luai_operand(values, instruction, position) \
    ((__typeof__(values))((char *)(values) + ((instruction) >> ((position)-4) & 0xff << 4)))

static_assert(sizeof(TValue) == 1 << 4 && sizeof(StackValue) == 1 << 4, "luai_operand's shift");

/* As OP_MOVE. Always true. */
SHORTCUT int luai_move(StkId base, Instruction instruction) {
    TValue *to = s2v(luai_operand(base, instruction, POS_A));
    const TValue *from = s2v(luai_operand(base, instruction, POS_B));
    to->value_ = from->value_;
    settt_(to, from->tt_);
    return 1;
}

/* ---- Fields ---- */

/* As luaH_getshortstr. */
SHORTCUT const TValue *luai_field(const Table *table, const TString *key) {
    static const TValue ABSENT = {ABSTKEYCONSTANT};
    for (const Node *node = gnode(table, lmod(key->hash, sizenode(table)));; node += gnext(node)) {
        if (luai_likely(keyisshrstr(node) && keystrval(node) == key)) return gval(node);
        if (gnext(node) == 0) return &ABSENT;
    }
}

/* As luaH_get. */
SHORTCUT const TValue *luai_entry(Table *table, const TValue *key) {
    return ttisshrstring(key) ? luai_field(table, tsvalue(key)) : luaH_get(table, key);
}

/* As luaH_getstr, but it also looks in a table that is the __index of this one's metatable. */
SHORTCUT const TValue *luai_method(lua_State *L, Table *object, TString *key) {
    if (luai_unlikely(key->tt != LUA_VSHRSTR)) return luaH_getstr(object, key);
    const TValue *own = luai_field(object, key);
    if (!isempty(own) || !object->metatable) return own;
    const TValue *class = luai_field(object->metatable, G(L)->tmname[TM_INDEX]);
    return ttistable(class) ? luai_field(hvalue(class), key) : own;
}

/* ---- Calls ---- */

/* Whether a call from `caller` has its record ready, and need not poll or tell a hook. */
SHORTCUT int luai_isplaincall(lua_State *L, const CallInfo *caller) {
    return luai_likely(caller->next && !L->hookmask && !luai_countdown(L));
}

SHORTCUT CallInfo *luai_enter(lua_State *L, CallInfo *caller, StkId function, StkId top, int wanted,
                              int status) {
    CallInfo *call = L->ci = caller->next;
    call->func.p = function;
    call->top.p = top;
    call->nresults = (short)wanted;
    call->callstatus = (unsigned short)status;
    return call;
}

SHORTCUT void luai_callC(lua_State *L, CallInfo *caller, StkId function, int wanted) {
    CallInfo *call = luai_enter(L, caller, function, L->top.p + LUA_MINSTACK, wanted, CIST_C);
    int results = fvalue(s2v(function))(L);
    /* The function may have set a hook, moved the stack, or marked `nresults` to close a value. */
    if (luai_likely(!(L->hookmask | call->nresults))) {
        L->top.p = call->func.p;
    } else if (!L->hookmask && call->nresults == 1 && results > 0) {
        setobjs2s(L, call->func.p, L->top.p - results);
        L->top.p = call->func.p + 1;
    } else {
        luaD_poscall(L, call, results);
    }
    L->ci = caller;
}

/* As luaD_precall: NULL once a C function has returned, or the record of a Lua function to run. */
SHORTCUT CallInfo *luai_precall(lua_State *L, CallInfo *caller, StkId function, int wanted) {
    StkId top = L->top.p;
    if (ttislcf(s2v(function))) {
        if (top + LUA_MINSTACK < L->stack_last.p && luai_isplaincall(L, caller)) {
            luai_callC(L, caller, function, wanted);
            return NULL;
        }
    } else if (ttisLclosure(s2v(function))) {
        const Proto *code = clLvalue(s2v(function))->p;
        if (top + code->maxstacksize < L->stack_last.p && luai_isplaincall(L, caller)) {
            CallInfo *call =
                luai_enter(L, caller, function, function + 1 + code->maxstacksize, wanted, 0);
            call->u.l.savedpc = code->code;
            while (L->top.p <= function + code->numparams) setnilvalue(s2v(L->top.p++));
            return call;
        }
    }
    return luaD_precall(L, function, wanted);
}

/* ---- Loops ---- */

/* The registers of a generic `for`. */
enum { FOR_ITERATOR, FOR_TABLE, FOR_LAST_KEY, FOR_KEY = 4, FOR_VALUE };

SHORTCUT int luai_stepipairs(lua_State *L, StkId loop) {
    if (!ttisinteger(s2v(loop + FOR_LAST_KEY))) return 0;
    lua_Integer index = intop(+, ivalue(s2v(loop + FOR_LAST_KEY)), 1);
    const TValue *slot;
    if (luaV_fastgeti(L, s2v(loop + FOR_TABLE), index, slot)) {
        setivalue(s2v(loop + FOR_KEY), index);
        setobj2s(L, loop + FOR_VALUE, slot);
        return 1;
    }
    setnilvalue(s2v(loop + FOR_KEY));
    return !hvalue(s2v(loop + FOR_TABLE))->metatable;
}

/* `next` gets a record, so that an error about its key reads as ever. */
SHORTCUT void luai_stepnext(lua_State *L, CallInfo *caller, StkId loop) {
    L->top.p = loop + FOR_VALUE + 1;
    luai_enter(L, caller, loop + FOR_ITERATOR, L->top.p, 0, CIST_C);
    setobjs2s(L, loop + FOR_KEY, loop + FOR_LAST_KEY);
    if (!luaH_next(L, hvalue(s2v(loop + FOR_TABLE)), loop + FOR_KEY))
        setnilvalue(s2v(loop + FOR_KEY));
    L->ci = caller;
}

/* Takes a step of `ipairs` or `pairs` over a table. False if the iterator is still to be called. */
SHORTCUT int luai_step(lua_State *L, CallInfo *caller, StkId loop, int variables) {
    if (!ttislcf(s2v(loop)) || !ttistable(s2v(loop + FOR_TABLE)) || variables > 2) return 0;
    if (getCcalls(L) + 1 >= LUAI_MAXCCALLS) return 0; /* where the call would be an error */
    lua_CFunction iterator = fvalue(s2v(loop));
    if (iterator == ipairsaux) return luai_isplaincall(L, caller) && luai_stepipairs(L, loop);
    if (iterator != luaB_next || !luai_isplaincall(L, caller)) return 0;
    luai_stepnext(L, caller, loop);
    return 1;
}

/* ---- The libraries. Each of these is true if it has left the function's result on top. ---- */

SHORTCUT int luai_argumentcount(lua_State *L) {
    return (int)(L->top.p - L->ci->func.p) - 1;
}

SHORTCUT TValue *luai_onlyargument(lua_State *L) {
    return luai_argumentcount(L) == 1 ? s2v(L->top.p - 1) : &G(L)->nilvalue;
}

SHORTCUT int luai_floor(lua_State *L) {
    TValue *x = luai_onlyargument(L);
    if (ttisfloat(x) && fabs(fltvalue(x)) < 0x1p52) {
        lua_Integer whole = maths_floor(fltvalue(x));
        setivalue(x, whole);
    }
    return ttisinteger(x);
}

SHORTCUT int luai_sqrt(lua_State *L) {
    TValue *x = luai_onlyargument(L);
    if (!ttisfloat(x)) return 0;
    chgfltvalue(x, sqrt(fltvalue(x)));
    return 1;
}

/* math.max of two numbers if `greater`, else math.min. The second is popped unless it wins, so a
 * tie or a NaN gives the first. */
SHORTCUT int luai_extreme(lua_State *L, int greater) {
    if (luai_argumentcount(L) != 2) return 0;
    const TValue *first = s2v(L->top.p - 2), *second = s2v(L->top.p - 1);
    const TValue *low = greater ? first : second, *high = greater ? second : first;
    if (ttisinteger(low) && ttisinteger(high)) {
        L->top.p -= !(ivalue(low) < ivalue(high));
    } else if (ttisfloat(low) && ttisfloat(high)) {
        L->top.p -= !(fltvalue(low) < fltvalue(high));
    } else if (ttisnumber(low) && ttisnumber(high)) {
        L->top.p -= !luaV_lessthan(L, low, high);
    } else {
        return 0;
    }
    return 1;
}

/* For a table that has no metatable yet, and one that has no __gc. */
SHORTCUT int luai_setmetatable(lua_State *L) {
    const TValue *object = s2v(L->ci->func.p + 1), *class = s2v(L->top.p - 1);
    if (luai_argumentcount(L) != 2 || !ttistable(object) || !ttistable(class)) return 0;
    return !hvalue(object)->metatable && !fasttm(L, hvalue(class), TM_GC) && lua_setmetatable(L, 1);
}

/* table.insert(list, value), which has no result. */
SHORTCUT int luai_append(lua_State *L) {
    TValue *list = s2v(L->ci->func.p + 1), *value = s2v(L->top.p - 1);
    if (luai_argumentcount(L) != 2 || !ttistable(list) || hvalue(list)->metatable) return 0;
    Table *table = hvalue(list);
    luaH_setint(L, table, intop(+, (lua_Integer)luaH_getn(table), 1), value);
    luaC_barrierback(L, obj2gco(table), s2v(L->top.p - 1));
    return 1;
}
