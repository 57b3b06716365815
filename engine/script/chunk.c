#include "script/chunk.h"

#include <lauxlib.h>
#include <ldebug.h>
#include <lopcodes.h>

uint32_t chunk_number(Arena *arena, const Proto *proto, uint32_t first) {
    arena_set_tag(arena, proto, first++);
    for (int i = 0; i < proto->sizep; i++) first = chunk_number(arena, proto->p[i], first);
    return first;
}

int chunk_birthplace(const Proto *proto, int child, int from) {
    while (GET_OPCODE(proto->code[from]) != OP_CLOSURE || GETARG_Bx(proto->code[from]) != child)
        from++;
    return from;
}

static bool is_globals(const Proto *proto, int upvalue) {
    const TString *name = proto->upvalues[upvalue].name;
    return name && strcmp(getstr(name), "_ENV") == 0;
}

/* The text of a constant; NULL if it is no string. */
static const char *string_at(const Proto *proto, int index) {
    return ttisstring(&proto->k[index]) ? getstr(tsvalue(&proto->k[index])) : NULL;
}

/* Past a function's first 256 constants, Lua loads _ENV and the name, and then reads or assigns. */
static const char *assigned_global(const Proto *proto, int at) {
    const Instruction *code = &proto->code[at];
    if (GET_OPCODE(code[0]) == OP_SETTABUP && is_globals(proto, GETARG_A(code[0])))
        return string_at(proto, GETARG_B(code[0]));
    bool loads = GET_OPCODE(code[0]) == OP_GETUPVAL && is_globals(proto, GETARG_B(code[0])) &&
                 GET_OPCODE(code[1]) == OP_LOADK && GETARG_A(code[1]) == GETARG_A(code[0]) + 1;
    bool reads =
        loads && GET_OPCODE(code[2]) == OP_GETTABLE && GETARG_B(code[2]) == GETARG_A(code[0]);
    bool passes = loads && GET_OPCODE(code[2]) == OP_CALL && GETARG_A(code[2]) < GETARG_A(code[0]);
    return loads && !reads && !passes && GETARG_Bx(code[1]) > MAXARG_B
               ? string_at(proto, GETARG_Bx(code[1]))
               : NULL;
}

void chunk_visit_assignments(lua_State *L, const Proto *proto, ChunkVisitor visit, void *data) {
    for (int at = 0; at < proto->sizecode; at++) {
        const char *name = assigned_global(proto, at);
        if (name) visit(L, name, luaG_getfuncline(proto, at), data);
    }
    for (int i = 0; i < proto->sizep; i++) chunk_visit_assignments(L, proto->p[i], visit, data);
}

/* The name of the global that an OP_GETTABUP fetches, if it is to be called; or NULL. */
static const char *called_global(const Proto *proto, int at, int *count) {
    enum { MOST_INSTRUCTIONS = 200 }; /* for the arguments */
    Instruction first = proto->code[at];
    if (!is_globals(proto, GETARG_B(first))) return NULL;
    for (int later = at + 1; later < int_min(proto->sizecode, at + MOST_INSTRUCTIONS); later++) {
        Instruction instruction = proto->code[later];
        OpCode code = GET_OPCODE(instruction);
        bool calls = code == OP_CALL || code == OP_TAILCALL;
        if (calls && GETARG_A(instruction) == GETARG_A(first)) {
            *count = GETARG_B(instruction) - 1;
            return *count >= 0 ? string_at(proto, GETARG_C(first)) : NULL;
        }
        bool tests = code == OP_TEST && GETARG_A(instruction) == GETARG_A(first);
        if (tests || (testAMode(code) && GETARG_A(instruction) == GETARG_A(first))) break;
    }
    return NULL;
}

void chunk_visit_uses(lua_State *L, const Proto *proto, const ChunkUses *visit) {
    for (int at = 0, count; at < proto->sizecode; at++) {
        Instruction instruction = proto->code[at];
        OpCode code = GET_OPCODE(instruction);
        if (code == OP_GETTABUP) {
            const char *name = called_global(proto, at, &count);
            if (name) visit->call(L, proto, at, name, count);
        } else if (code == OP_LOADK || (code == OP_SETFIELD && GETARG_k(instruction))) {
            int index = code == OP_LOADK ? GETARG_Bx(instruction) : GETARG_C(instruction);
            const char *text = string_at(proto, index);
            if (text) visit->literal(L, bytes_of(text));
        }
    }
}

bool chunk_caller_only_tests(lua_State *L) {
    const CallInfo *caller = L->ci->previous;
    if (!isLua(caller)) return false;
    OpCode next = GET_OPCODE(*caller->u.l.savedpc);
    return next == OP_TEST || next == OP_TESTSET || next == OP_NOT || next == OP_EQK;
}
