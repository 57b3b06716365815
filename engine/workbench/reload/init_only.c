/* Follows the names that functions mention: first from init, then from every function that this did
 * not reach. A function `A.f` counts as mentioned by `A.f`, and by `f` after any owner that is not
 * known to have an `f` of its own. */
#include "workbench/reload/init_only.h"

#include "workbench/reload/value.h"

typedef enum { UNUSED = 0, BY_INIT = 1, IN_PLAY = 2 } Use;

typedef struct {
    uint64_t hash;
    int uses;
    bool browsed;
    int definitions; /* 1 more than the index of its latest, or 0 */
} Name;

typedef struct {
    const Outline *outline;
    int function;
    int earlier; /* as `definitions` */
} Definition;

struct InitOnly {
    Scratch *scratch;
    Name *slots;
    size_t mask, count;
    LIST(Definition) definitions;
    LIST(int) pending; /* as `definitions` */
};

static Name *slot_of(const InitOnly *found, uint64_t hash) {
    size_t slot = hash & found->mask;
    while (found->slots[slot].hash && found->slots[slot].hash != hash)
        slot = (slot + 1) & found->mask;
    return &found->slots[slot];
}

/* Adds it if need be, which may move the others. */
static Name *name_of(InitOnly *found, uint64_t hash) {
    if (2 * found->count > found->mask) {
        Name *old = found->slots, *end = old + found->mask + 1;
        found->mask = found->mask * 4 + 3;
        found->slots = scratch_alloc(found->scratch, found->mask + 1, sizeof(Name));
        for (; old < end; old++) {
            if (old->hash) *slot_of(found, old->hash) = *old;
        }
    }
    Name *name = slot_of(found, hash);
    found->count += !name->hash;
    name->hash = hash;
    return name;
}

/* The hashes of a function's last name, and of that with its owner's. Returns the owner's, or 0. */
static uint64_t names_of(const Function *function, uint64_t hashes[2]) {
    uint64_t owner = 0, last = 0;
    for (const char *at = function->name; *at; at += *at == '.') {
        size_t size = strcspn(at, ".");
        owner = last;
        last = name_hash((Bytes){(const uint8_t *)at, size});
        at += size;
    }
    hashes[0] = last;
    hashes[1] = owner ? mix(owner, last) : last;
    return owner;
}

static int uses_of(const InitOnly *found, const Function *function) {
    uint64_t hashes[2];
    names_of(function, hashes);
    return slot_of(found, hashes[0])->uses | slot_of(found, hashes[1])->uses;
}

static void define(InitOnly *found, const Outline *outline, int function) {
    uint64_t hashes[2];
    names_of(&outline->functions.items[function], hashes);
    for (int i = 0; hashes[0] && i < 1 + (hashes[1] != hashes[0]); i++) {
        Name *name = name_of(found, hashes[i]);
        *LIST_ADD(found->scratch, found->definitions) =
            (Definition){outline, function, name->definitions};
        name->definitions = (int)found->definitions.count;
    }
}

static void use(InitOnly *found, Name *name, Use how) {
    if ((name->uses & how) == how) return;
    name->uses |= how;
    if (name->definitions) *LIST_ADD(found->scratch, found->pending) = name->definitions;
}

static char first_letter(const Outline *outline, int at) {
    bool exists = (size_t)at < outline->tokens.count;
    return exists ? (char)outline->text.data[outline->tokens.items[at].start] : ' ';
}

/* A function that is mentioned without being called may be kept for later, so it is in play whoever
 * mentions it. Any other name is used as `how` says, which may be not at all. */
static void use_mentions(InitOnly *found, const Outline *outline, int function, Use how) {
    for (OwnTokens own = own_tokens(outline, function); own_tokens_next(&own);) {
        const Token *token = &outline->tokens.items[own.at];
        if (!token->is_name) continue;
        uint64_t hash = token->hash;
        char before = first_letter(outline, own.at - 1), after = first_letter(outline, own.at + 1);
        if ((before == '.' || before == ':') && own.at >= 2) {
            uint64_t whole = mix(token[-2].hash, hash);
            if (slot_of(found, whole)->definitions) hash = whole;
        }
        Name *name = name_of(found, hash);
        if (!name->definitions || after == '(' || after == '{' || after == '"' || after == '\'') {
            use(found, name, how);
            name->browsed |= how == IN_PLAY && (after == '[' || after == ')' || after == ',');
        } else if (how != BY_INIT && after != '=') {
            use(found, name, IN_PLAY);
        }
    }
}

static void follow(InitOnly *found, Use how) {
    while (found->pending.count > 0) {
        int next = found->pending.items[--found->pending.count];
        while (next > 0 && found->definitions.items) {
            Definition definition = found->definitions.items[next - 1];
            use_mentions(found, definition.outline, definition.function, how);
            next = definition.earlier;
        }
    }
}

InitOnly *init_only_find(Scratch *scratch, const Outline *const outlines[], size_t count) {
    InitOnly *found = scratch_alloc(scratch, 1, sizeof *found);
    *found = (InitOnly){scratch, .mask = 1023};
    found->slots = scratch_alloc(scratch, found->mask + 1, sizeof(Name));
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 1; j < outlines[i]->functions.count; j++)
            define(found, outlines[i], (int)j);
    }
    use(found, name_of(found, name_hash(bytes_of("init"))), BY_INIT);
    follow(found, BY_INIT);

    static const char *const CALLBACKS[] = {"update", "draw", "drawFor"};
    for (size_t i = 0; i < COUNT_OF(CALLBACKS); i++)
        use(found, name_of(found, name_hash(bytes_of(CALLBACKS[i]))), IN_PLAY);
    follow(found, IN_PLAY);
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < outlines[i]->functions.count; j++) {
            /* The top level runs again in a reload, so what it calls is neither. */
            int uses = j > 0 ? uses_of(found, &outlines[i]->functions.items[j]) : BY_INIT;
            if (!(uses & IN_PLAY))
                use_mentions(found, outlines[i], (int)j, uses ? UNUSED : IN_PLAY);
        }
    }
    follow(found, IN_PLAY);
    return found;
}

bool init_only_uses(const InitOnly *found, Bytes name) {
    return found && slot_of(found, name_hash(name))->uses == BY_INIT;
}

bool init_only_calls(const InitOnly *found, const Function *function) {
    uint64_t hashes[2], owner = names_of(function, hashes);
    return found && uses_of(found, function) == BY_INIT && !slot_of(found, owner)->browsed;
}

bool init_only_browsed(const InitOnly *found, Bytes name) {
    return found && slot_of(found, name_hash(name))->browsed;
}
