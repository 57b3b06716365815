#include "workbench/reload/version.h"

#include "script/chunk.h"

#include <assert.h>
#include <ldebug.h>
#include <stdio.h>

typedef struct {
    Version *version;
    Scratch *scratch;
    LIST(int) starts; /* the instruction at which each top-level local comes into scope */
    int next;
} Reader;

/* The top-level locals take the main function's registers in order. A local function's own scope
 * starts just after the instruction that makes it. */
static int local_in_register(const Reader *reader, int index, int at) {
    return (size_t)index < reader->starts.count && reader->starts.items[index] <= at + 1 ? index
                                                                                         : NONE;
}

static void read_function(Reader *reader, Proto *proto, const Written *parent, int made_at) {
    assert(reader->next < version_count(reader->version));
    Written *self = &reader->version->functions[reader->next++];
    *self =
        (Written){proto, scratch_alloc(reader->scratch, proto->sizeupvalues, sizeof(int)), NONE};
    for (int i = 0; i < proto->sizeupvalues; i++) {
        const Upvaldesc *upvalue = &proto->upvalues[i];
        self->locals[i] = NONE;
        if (parent && !upvalue->instack) {
            self->locals[i] = parent->locals[upvalue->idx];
        } else if (parent == reader->version->functions) {
            self->locals[i] = local_in_register(reader, upvalue->idx, made_at);
        }
    }
    for (int i = 0, at = 0; i < proto->sizep; i++) {
        at = chunk_birthplace(proto, i, at);
        read_function(reader, proto->p[i], self, at);
    }
}

Version version_read(Scratch *scratch, const char *file, const Outline *outline, Proto *main) {
    Version version = {file, outline,
                       scratch_alloc(scratch, outline->functions.count, sizeof(Written))};
    Reader reader = {&version, scratch};
    for (int i = 0; i < main->sizelocvars; i++) {
        const LocVar *local = &main->locvars[i];
        if (local->endpc != main->sizecode) continue;
        int line = luaG_getfuncline(main, int_max(local->startpc - 1, 0));
        *LIST_ADD(scratch, version.locals) = (Local){local->varname, line, NONE};
        *LIST_ADD(scratch, reader.starts) = local->startpc;
    }
    read_function(&reader, main, NULL, 0);
    return version;
}

int version_index_of(const Version *version, const Arena *arena, const Proto *proto) {
    uint32_t tag = arena_tag(arena, proto);
    int index = (int)(tag & TAG_NUMBER) - 1;
    bool known = !(tag & TAG_ORPHAN) && index < version_count(version);
    return known && proto_is_from(proto, version->file) ? index : NONE;
}

static int upvalue_named(const Proto *proto, const TString *name) {
    for (int i = 0; i < proto->sizeupvalues; i++) {
        if (strings_equal(proto->upvalues[i].name, name)) return i;
    }
    return NONE;
}

int closure_upvalue(const LClosure *closure, const TString *name) {
    return upvalue_named(closure->p, name);
}

/* The top-level local that a function means by a name, or NONE. */
static int local_named(const Version *version, int function, const TString *name) {
    int upvalue = upvalue_named(version->functions[function].proto, name);
    return upvalue == NONE ? NONE : version->functions[function].locals[upvalue];
}

void version_find_locals(Version *version, const Heap *heap, LocalFound found, void *user) {
    EACH(Thing, thing, heap->things) {
        if (!thing_is(thing, LUA_VLCL)) continue;
        const Proto *proto = thing_closure(thing)->p;
        int function = version_index_of(version, heap->arena, proto);
        for (int i = 0; function != NONE && i < proto->sizeupvalues; i++) {
            int local = local_named(version, function, proto->upvalues[i].name);
            if (local != NONE) found(user, &version->locals.items[local], thing, i);
        }
    }
}

static uint64_t hash_instructions(const Proto *proto) {
    uint64_t hash = mix(proto->numparams, proto->is_vararg);
    for (int i = 0; i < proto->sizecode; i++) hash = mix(hash, proto->code[i]);
    for (int i = 0; i < proto->sizek; i++) hash = mix(hash, value_hash(&proto->k[i]));
    return hash;
}

static uint64_t mix_name(uint64_t hash, const TString *name) {
    TValue value = value_of(name);
    return mix(hash, value_hash(&value));
}

uint64_t version_hash(const Version *version, int function, const Version *later) {
    const Written *self = &version->functions[function];
    uint64_t hash = hash_instructions(self->proto);
    for (int i = 0; i < self->proto->sizeupvalues; i++) {
        int local = later ? self->locals[i] : NONE;
        int partner = local == NONE ? NONE : version->locals.items[local].partner;
        hash = mix_name(hash, partner == NONE ? self->proto->upvalues[i].name
                                              : later->locals.items[partner].name);
    }
    return hash;
}

uint64_t proto_hash(const Proto *proto) {
    uint64_t hash = hash_instructions(proto);
    for (int i = 0; i < proto->sizeupvalues; i++) hash = mix_name(hash, proto->upvalues[i].name);
    for (int i = 0; i < proto->sizep; i++) hash = mix(hash, proto_hash(proto->p[i]));
    return hash;
}

void version_describe(const Version *version, int function, char out[2 * MAX_FUNCTION_NAME]) {
    const Function *functions = version->outline->functions.items;
    int named = function;
    while (named > 0 && !functions[named].name[0]) named = functions[named].parent;
    const char *start = named == 0 ? "a function" : named == function ? "" : "a function in ";
    snprintf(out, 2 * MAX_FUNCTION_NAME, "%s%s", start, functions[named].name);
}
