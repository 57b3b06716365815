#include "workbench/reload/renames.h"

#include "workbench/reload/value.h"

enum {
    NEIGHBORS = 2,    /* tokens on each side */
    MOST_TRIED = 256, /* an edit that loses more names is a rewrite */
};

typedef struct {
    uint64_t hash;
    Bytes text;
    int gained;         /* uses in the new version, less those in the old */
    uint64_t neighbors; /* likewise, as a sum of hashes */
} Name;

typedef struct {
    Name *slots;
    size_t mask;
} Names;

static Name *name_at(const Names *names, const Outline *outline, int at) {
    const Token *token = &outline->tokens.items[at];
    if (!token->is_name) return NULL;
    size_t slot = token->hash & names->mask;
    while (names->slots[slot].hash && names->slots[slot].hash != token->hash)
        slot = (slot + 1) & names->mask;
    Name *name = &names->slots[slot];
    name->hash = token->hash;
    name->text = outline_token(outline, at);
    return name;
}

static void count_uses(const Names *names, Stretch stretch, int sign) {
    for (int at = stretch.first; at < stretch.end; at++) {
        Name *name = name_at(names, stretch.outline, at);
        if (name) name->gained += sign;
    }
}

/* A neighbour that may have been renamed too counts as any name. */
static void sum_neighbors(const Names *names, Stretch stretch, int sign) {
    const Outline *outline = stretch.outline;
    for (int at = stretch.first; at < stretch.end; at++) {
        Name *name = name_at(names, outline, at);
        if (!name || name->gained == 0) continue;
        uint64_t hash = 0;
        int last = int_min(at + NEIGHBORS, (int)outline->tokens.count - 1);
        for (int near = int_max(at - NEIGHBORS, 0); near <= last; near++) {
            const Name *other = name_at(names, outline, near);
            hash = mix(hash, other && other->gained ? 0 : outline->tokens.items[near].hash);
        }
        name->neighbors += hash * (uint64_t)sign;
    }
}

static Name *find_replacement(const Names *names, Stretch new, const Name *lost) {
    for (int at = new.first; at < new.end; at++) {
        Name *name = name_at(names, new.outline, at);
        if (name && name->gained == -lost->gained && name->neighbors == -lost->neighbors)
            return name;
    }
    return NULL;
}

void renames_find(Renames *renames, Scratch *scratch, Stretch old, Stretch new) {
    Names names = {.mask = 63};
    size_t most = (size_t)(old.end - old.first + new.end - new.first);
    while (names.mask < 2 * most) names.mask = names.mask * 2 + 1;
    names.slots = scratch_alloc(scratch, names.mask + 1, sizeof(Name));
    count_uses(&names, old, -1);
    count_uses(&names, new, 1);
    sum_neighbors(&names, old, -1);
    sum_neighbors(&names, new, 1);
    for (int at = old.first, tried = 0; at < old.end && tried < MOST_TRIED; at++) {
        Name *name = name_at(&names, old.outline, at);
        if (!name || name->gained >= 0) continue;
        Name *replacement = find_replacement(&names, new, name);
        if (replacement) {
            *LIST_ADD(scratch, *renames) = (Rename){name->text, replacement->text};
            replacement->gained = 0;
        }
        name->gained = 0;
        tried++;
    }
    scratch_release(scratch, names.slots);
}

Bytes renames_apply(const Renames *renames, Bytes name) {
    EACH(const Rename, rename, *renames) {
        if (bytes_equal(rename->from, name)) return rename->to;
    }
    return name;
}
