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

void chunk_visit_assignments(lua_State *L, const Proto *proto, ChunkVisitor visit, void *data) {
    for (int at = 0; at < proto->sizecode; at++) {
        Instruction instruction = proto->code[at];
        if (GET_OPCODE(instruction) != OP_SETTABUP) continue;
        if (strcmp(getstr(proto->upvalues[GETARG_A(instruction)].name), "_ENV") != 0) continue;
        visit(L, getstr(tsvalue(&proto->k[GETARG_B(instruction)])), luaG_getfuncline(proto, at),
              data);
    }
    for (int i = 0; i < proto->sizep; i++) chunk_visit_assignments(L, proto->p[i], visit, data);
}

bool chunk_caller_only_tests(lua_State *L) {
    const CallInfo *caller = L->ci->previous;
    if (!isLua(caller)) return false;
    OpCode next = GET_OPCODE(*caller->u.l.savedpc);
    return next == OP_TEST || next == OP_TESTSET || next == OP_NOT || next == OP_EQK;
}
