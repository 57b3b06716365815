#include "workbench/reload/edit.h"

#include "workbench/reload/pairing.h"

#include <lctype.h>

enum { CLEARLY_ALIKE = 60, CLEAR_LEAD = 10, MOST_RIVALS = 64, PAIR_SLOTS = 1024 };

typedef struct {
    Scratch *scratch;
    const Renames *renames;
    Version *old, *new;
} Matcher;

/* ---- Locals ---- */

static void match_locals(const Matcher *matcher) {
    Local *olds = matcher->old->locals.items, *news = matcher->new->locals.items;
    Pairing pairing = pairing_begin(matcher->scratch, (int)matcher->old->locals.count,
                                    (int)matcher->new->locals.count);
    for (int i = 0; i < pairing.b.count; i++)
        pairing.b.keys[i] = name_hash(string_bytes(news[i].name));
    for (int renamed = 0; renamed <= 1; renamed++) {
        for (int i = 0; i < pairing.a.count; i++) {
            Bytes name = string_bytes(olds[i].name);
            pairing.a.keys[i] = name_hash(renamed ? renames_apply(matcher->renames, name) : name);
        }
        pairing_by_keys(&pairing);
    }
    for (int i = 0; i < pairing.a.count; i++) olds[i].partner = pairing.a.partners[i];
    for (int i = 0; i < pairing.b.count; i++) news[i].partner = pairing.b.partners[i];
    pairing_end(&pairing);
}

/* ---- Functions ---- */

static const Function *function_of(const Version *version, int index) {
    return &version->outline->functions.items[index];
}

static void hash_functions(Version *version, const Version *later) {
    for (int i = version_count(version) - 1; i >= 0; i--) {
        Written *self = &version->functions[i];
        self->whole_code = self->own_code = version_hash(version, i, later);
        for (int child = i + 1; child < function_of(version, i)->after;
             child = function_of(version, child)->after) {
            self->whole_code = mix(self->whole_code, version->functions[child].whole_code);
        }
    }
}

/* Of a function's name, such as a.b, with any renames applied to each word of it. */
static uint64_t hash_function_name(const char *name, const Renames *renames) {
    uint64_t hash = 1;
    for (size_t size; *name; name += size) {
        for (size = 1; lislalnum((uint8_t)name[0]) && lislalnum((uint8_t)name[size]);) size++;
        Bytes word = {(const uint8_t *)name, size};
        hash = mix(hash, name_hash(renames ? renames_apply(renames, word) : word));
    }
    return hash;
}

/* Adds `step` to the count of each pair of neighbouring letters. Returns how many there are. */
static int count_letter_pairs(int *counts, const Version *version, int index, int step) {
    const Function *function = function_of(version, index);
    int total = 0;
    for (int at = function->body, last = 0; at < function->end; at++) {
        Bytes token = outline_token(version->outline, at);
        for (size_t i = 0; i < token.size; last = token.data[i++], total++) {
            counts[(last * 61 + token.data[i]) % PAIR_SLOTS] += step;
        }
    }
    return total;
}

/* In thousandths. */
static int text_likeness(const Matcher *matcher, int old, int new) {
    int counts[PAIR_SLOTS] = {0}, different = 0;
    int total = count_letter_pairs(counts, matcher->old, old, 1) +
                count_letter_pairs(counts, matcher->new, new, -1);
    for (int i = 0; i < PAIR_SLOTS; i++) different += counts[i] < 0 ? -counts[i] : counts[i];
    return (int)(1000 * (int64_t)(total - different) / total);
}

typedef LIST(int) Indices;

/* Functions of one name, or of none, inside the same function. */
typedef struct {
    const Matcher *matcher;
    Indices olds, news;
    Pairing pairing;
} Group;

static int likeness_at(const Group *group, int a, int b) {
    return text_likeness(group->matcher, group->olds.items[a], group->news.items[b]);
}

static int any_likeness(void *group, int a, int b) {
    return int_max(likeness_at(group, a, b) / 10, 1);
}

/* 0 unless the two are clearly more alike than either is to any other that is still single. */
static int clear_likeness(void *user, int a, int b) {
    const Group *group = user;
    const Pairing *pairing = &group->pairing;
    int likeness = likeness_at(group, a, b) / 10, bar = (likeness - CLEAR_LEAD) * 10;
    if (likeness < CLEARLY_ALIKE) return 0;
    for (int i = 0; i < pairing->a.count; i++) {
        if (i != a && pairing->a.partners[i] == SINGLE && likeness_at(group, i, b) > bar) return 0;
    }
    for (int i = 0; i < pairing->b.count; i++) {
        if (i != b && pairing->b.partners[i] == SINGLE && likeness_at(group, a, i) > bar) return 0;
    }
    return likeness;
}

/* Whether every function has a partner, and each that was both edited and moved is more like its
 * partner than like the function that is now in its place. */
static bool moves_are_certain(const Group *group) {
    const Version *old = group->matcher->old, *new = group->matcher->new;
    for (int a = 0; a < group->pairing.a.count; a++) {
        int b = group->pairing.a.partners[a];
        if (b == SINGLE) return false;
        bool edited = old->functions[group->olds.items[a]].whole_code !=
                      new->functions[group->news.items[b]].whole_code;
        if (a != b && edited && likeness_at(group, a, b) <= likeness_at(group, a, a)) return false;
    }
    return true;
}

static void join(const Matcher *matcher, int old, int new) {
    matcher->old->functions[old].partner = new;
    matcher->old->functions[old].ambiguous = false;
    matcher->new->functions[new].partner = old;
}

static void match_group(Group *group) {
    const Matcher *matcher = group->matcher;
    Written *olds = matcher->old->functions, *news = matcher->new->functions;
    Pairing *pairing = &group->pairing;
    *pairing = pairing_begin(matcher->scratch, (int)group->olds.count, (int)group->news.count);
    for (int a = 0; a < pairing->a.count; a++)
        pairing->a.keys[a] = olds[group->olds.items[a]].whole_code;
    for (int b = 0; b < pairing->b.count; b++)
        pairing->b.keys[b] = news[group->news.items[b]].whole_code;
    pairing_by_keys(pairing);

    bool as_many = pairing->a.count == pairing->b.count;
    bool few = int_max(pairing->a.count, pairing->b.count) - pairing->pairs <= MOST_RIVALS;
    if (few) pairing_by_likeness(pairing, as_many ? any_likeness : clear_likeness, group);
    bool by_order = as_many && !moves_are_certain(group);
    for (int a = 0; a < pairing->a.count; a++) {
        int b = pairing->a.partners[a];
        Written *old = &olds[group->olds.items[a]];
        old->doubtful = by_order && b != a && b != SINGLE;
        old->ambiguous = pairing->pairs < pairing->b.count;
        if (by_order) b = a;
        if (b != SINGLE) join(matcher, group->olds.items[a], group->news.items[b]);
    }
    pairing_end(pairing);
}

typedef enum { BY_NAME, BY_NEW_NAME, BY_CODE } Pass;

static uint64_t key_of(const Version *version, int index, Pass pass, const Renames *renames) {
    if (pass == BY_CODE) return version->functions[index].whole_code;
    return hash_function_name(function_of(version, index)->name,
                              pass == BY_NEW_NAME ? renames : NULL);
}

static Indices single_children(Scratch *scratch, const Version *version, int parent) {
    Indices found = {0};
    for (int child = parent + 1; child < function_of(version, parent)->after;
         child = function_of(version, child)->after) {
        if (version->functions[child].partner == NONE) *LIST_ADD(scratch, found) = child;
    }
    return found;
}

/* Moves those with `key` into `group`, leaving 0 as their keys. */
static void take_group(Scratch *scratch, Indices *group, Indices all, uint64_t *keys,
                       uint64_t key) {
    group->count = 0;
    for (size_t i = 0; i < all.count; i++) {
        if (keys[i] != key) continue;
        *LIST_ADD(scratch, *group) = all.items[i];
        keys[i] = 0;
    }
}

static void match_children(const Matcher *matcher, int old_parent, int new_parent, Pass pass) {
    Scratch *scratch = matcher->scratch;
    Indices olds = single_children(scratch, matcher->old, old_parent);
    Indices news = single_children(scratch, matcher->new, new_parent);
    uint64_t *old_keys = scratch_alloc(scratch, olds.count + news.count, sizeof(uint64_t));
    uint64_t *new_keys = old_keys + olds.count;
    for (size_t i = 0; i < olds.count; i++)
        old_keys[i] = key_of(matcher->old, olds.items[i], pass, matcher->renames);
    for (size_t i = 0; i < news.count; i++)
        new_keys[i] = key_of(matcher->new, news.items[i], pass, NULL);
    Group group = {matcher};
    for (size_t i = 0; i < olds.count; i++) {
        uint64_t key = old_keys[i];
        if (key == 0) continue;
        take_group(scratch, &group.olds, olds, old_keys, key);
        take_group(scratch, &group.news, news, new_keys, key);
        if (group.news.count > 0) match_group(&group);
    }
    void *used[] = {olds.items, news.items, old_keys, group.olds.items, group.news.items};
    for (size_t i = 0; i < COUNT_OF(used); i++) scratch_release(scratch, used[i]);
}

Edit edit_match(Scratch *scratch, Renames *renames, Version old, Version new) {
    Edit edit = {old, new};
    const Token *olds = old.outline->tokens.items, *news = new.outline->tokens.items;
    int old_count = (int)old.outline->tokens.count, new_count = (int)new.outline->tokens.count;
    int most = int_min(old_count, new_count), before = 0, after = 0;
    while (before < most && olds[before].hash == news[before].hash) before++;
    while (before + after < most &&
           olds[old_count - 1 - after].hash == news[new_count - 1 - after].hash)
        after++;
    edit.same_before = before;
    edit.same_after = after;
    renames_find(renames, scratch, (Stretch){old.outline, before, old_count - after},
                 (Stretch){new.outline, before, new_count - after});

    Matcher matcher = {scratch, renames, &edit.old, &edit.new};
    match_locals(&matcher);
    hash_functions(&edit.old, &edit.new);
    hash_functions(&edit.new, NULL);
    join(&matcher, 0, 0);
    for (int parent = 0; parent < version_count(&old); parent++) {
        int partner = old.functions[parent].partner;
        if (partner == NONE || function_of(&old, parent)->after == parent + 1) continue;
        for (Pass pass = BY_NAME; pass <= BY_CODE; pass++)
            match_children(&matcher, parent, partner, pass);
    }
    return edit;
}

/* ---- Lines ---- */

static int token_count(const Version *version) {
    return (int)version->outline->tokens.count;
}

static int line_of(const Version *version, int token) {
    int count = token_count(version);
    return count ? version->outline->tokens.items[int_min(token, count - 1)].line : 1;
}

bool edit_changes_tokens(const Edit *edit) {
    return edit->same_before < int_max(token_count(&edit->old), token_count(&edit->new));
}

int edit_first_line(const Edit *edit) {
    return line_of(&edit->new, edit->same_before);
}

int edit_line_with(const Edit *edit, Bytes name) {
    uint64_t hash = name_hash(name);
    int count = token_count(&edit->new), from = edit->same_before;
    while (from > 0 && line_of(&edit->new, from - 1) == edit_first_line(edit)) from--;
    for (int i = 0; i < count; i++) {
        const Token *token = &edit->new.outline->tokens.items[(from + i) % count];
        if (token->hash == hash) return token->line;
    }
    return 0;
}

int edit_move_line(const Edit *edit, int line) {
    enum { RUN = 4 }; /* tokens that must agree, for a line among those that changed */
    const Token *olds = edit->old.outline->tokens.items, *news = edit->new.outline->tokens.items;
    int at = 0, old_count = token_count(&edit->old), new_count = token_count(&edit->new);
    while (at < old_count && olds[at].line < line) at++;
    if (at < edit->same_before) return line_of(&edit->new, at);
    if (at >= old_count - edit->same_after) return line_of(&edit->new, at + new_count - old_count);
    for (int to = edit->same_before; at + RUN <= old_count && to + RUN <= new_count; to++) {
        int same = 0;
        while (same < RUN && olds[at + same].hash == news[to + same].hash) same++;
        if (same == RUN) return news[to].line;
    }
    return edit_first_line(edit);
}
