/* One version of a Lua file, compiled: the functions written in it, and its top-level locals. */
#pragma once

#include "workbench/reload/heap.h"
#include "workbench/reload/outline.h"

/* A Proto's arena tag says which function it is: its bits of TAG_NUMBER hold 1 more than that
 * function's index in the file as it is now. The bits above are flags. */
enum {
    TAG_OUTDATED = 1 << 25, /* its code is that of an earlier version */
    TAG_ORPHAN = 1 << 24,   /* and the file has no such function any more */
    TAG_VISITED = 1 << 23,  /* only while tags are being changed */
    TAG_NUMBER = TAG_VISITED - 1,
    TAG_MAIN = 1, /* the whole tag of a file's top level */
};

enum { NONE = -1 };

/* A top-level local. */
typedef struct {
    const TString *name;
    int line;
    int partner; /* in the other version, or NONE */
    Thing *cell; /* in its own world. A local that no function uses has none. */
    Thing *live; /* its cell in the running game */
    bool moved;  /* it was a global */
} Local;

/* A function as it is written in the file, of which there may be many closures. */
typedef struct {
    Proto *proto;
    int *locals;                   /* for each upvalue, the top-level local that it is, or NONE */
    int partner;                   /* in the other version, or NONE */
    uint64_t own_code, whole_code; /* hashes, without and with the functions inside it */
    bool ambiguous;                /* it may be any of several, so it has no partner */
    bool doubtful;                 /* its partner is a guess */
} Written;

typedef struct {
    const char *file;
    const Outline *outline;
    Written *functions; /* as in the outline */
    LIST(Local) locals;
} Version;

Version version_read(Scratch *scratch, const char *file, const Outline *outline, Proto *main);

static inline int version_count(const Version *version) {
    return (int)version->outline->functions.count;
}

static inline bool proto_is_from(const Proto *proto, const char *file) {
    const char *source = proto->source ? getstr(proto->source) : "";
    return source[0] == '@' && strcmp(source + 1, file) == 0;
}

/* Which of the version's functions it is, or NONE. */
int version_index_of(const Version *version, const Arena *arena, const Proto *proto);

/* Calls `found` for each upvalue in the heap that is one of the version's top-level locals. */
typedef void (*LocalFound)(void *user, Local *local, Thing *closure, int upvalue);
void version_find_locals(Version *version, const Heap *heap, LocalFound found, void *user);

/* A hash of a function's code, whatever its lines. Top-level locals count by their names, or, if
 * `later` is given, by those of their partners there. */
uint64_t version_hash(const Version *version, int function, const Version *later);
uint64_t proto_hash(const Proto *proto);

/* "jump", "a function in jump" or "a function". */
void version_describe(const Version *version, int function, char out[2 * MAX_FUNCTION_NAME]);

static inline bool strings_equal(const TString *a, const TString *b) {
    return a == b || (a && b && bytes_equal(string_bytes(a), string_bytes(b)));
}

/* The index of a closure's upvalue of that name, or NONE. */
int closure_upvalue(const LClosure *closure, const TString *name);
