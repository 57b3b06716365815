#include "workbench/reload/pairing.h"

#include "base/util.h"

#include <stdlib.h>

enum {
    MOST_COMPARISONS = 1 << 18, /* with more, an item is compared only with those near its place */
    MOST_NEAR = 32,
};

static Side new_side(Scratch *scratch, int count) {
    Side side = {count, scratch_alloc(scratch, count, sizeof(uint64_t) + sizeof(int))};
    side.partners = (int *)(side.keys + count);
    for (int i = 0; i < count; i++) side.partners[i] = SINGLE;
    return side;
}

Pairing pairing_begin(Scratch *scratch, int a_count, int b_count) {
    return (Pairing){scratch, new_side(scratch, a_count), new_side(scratch, b_count)};
}

void pairing_end(Pairing *pairing) {
    scratch_release(pairing->scratch, pairing->a.keys);
    scratch_release(pairing->scratch, pairing->b.keys);
}

void pairing_join(Pairing *pairing, int a, int b) {
    pairing->a.partners[a] = b;
    pairing->b.partners[b] = a;
    pairing->pairs++;
}

typedef struct {
    uint64_t key;
    int a, b;
} Entry;

static int compare_entries(const void *first, const void *second) {
    const Entry *x = first, *y = second;
    if (x->key != y->key) return x->key < y->key ? -1 : 1;
    return x->a != y->a ? x->a - y->a : x->b - y->b;
}

/* The single items in order, each with its index as `a`. The caller releases them. */
static Entry *singles(Pairing *pairing, const Side *side, int *count) {
    Entry *entries = scratch_alloc(pairing->scratch, side->count - pairing->pairs, sizeof(Entry));
    *count = 0;
    for (int i = 0; i < side->count; i++) {
        if (side->partners[i] == SINGLE) entries[(*count)++] = (Entry){side->keys[i], i};
    }
    return entries;
}

static bool join_if_equal(Pairing *pairing, int a, int b) {
    if (pairing->a.partners[a] != SINGLE || pairing->b.partners[b] != SINGLE) {
        return pairing->a.partners[a] == b;
    }
    bool equal = pairing->a.keys[a] && pairing->a.keys[a] == pairing->b.keys[b];
    if (equal) pairing_join(pairing, a, b);
    return equal;
}

void pairing_by_keys(Pairing *pairing) {
    int first = 0, a = pairing->a.count, b = pairing->b.count;
    while (first < a && first < b && join_if_equal(pairing, first, first)) first++;
    while (first < a && first < b && join_if_equal(pairing, a - 1, b - 1)) a--, b--;
    /* In a stretch that kept its length, an item that equals several is the one in its place. */
    for (int i = first; a == b && i < a; i++) join_if_equal(pairing, i, i);
    if (pairing_is_full(pairing)) return;

    Entry *as = singles(pairing, &pairing->a, &a), *bs = singles(pairing, &pairing->b, &b);
    qsort(as, a, sizeof *as, compare_entries);
    qsort(bs, b, sizeof *bs, compare_entries);
    for (int i = 0, j = 0; i < a && j < b;) {
        uint64_t x = as[i].key, y = bs[j].key;
        if (x == y) join_if_equal(pairing, as[i].a, bs[j].a);
        i += x <= y;
        j += y <= x;
    }
    scratch_release(pairing->scratch, as);
    scratch_release(pairing->scratch, bs);
}

void pairing_by_index(Pairing *pairing) {
    for (int i = 0; i < pairing->a.count; i++) pairing->a.partners[i] = pairing->b.partners[i] = i;
    pairing->pairs = pairing->a.count;
}

int pairing_place_of(const Pairing *pairing, int a) {
    if (a > 0 && pairing->a.partners[a - 1] == SINGLE) return SINGLE;
    int b = a == 0 ? 0 : pairing->a.partners[a - 1] + 1;
    return b < pairing->b.count && pairing->b.partners[b] == SINGLE ? b : SINGLE;
}

void pairing_by_likeness(Pairing *pairing, Likeness likeness, void *user) {
    if (pairing_is_full(pairing)) return;
    int a, b;
    Entry *as = singles(pairing, &pairing->a, &a), *bs = singles(pairing, &pairing->b, &b);
    bool few = (int64_t)a * b <= MOST_COMPARISONS;
    int behind = few ? a : int_clamp(a - b, 0, MOST_NEAR);
    int ahead = few ? b : int_clamp(b - a, 0, MOST_NEAR);
    LIST(Entry) offers = {0};
    for (int i = 0; i < a; i++) {
        for (int j = int_max(i - behind, 0); j < b && j <= i + ahead; j++) {
            uint64_t score = (uint64_t)likeness(user, as[i].a, bs[j].a);
            if (score == 0) continue;
            uint64_t rank = (100 - score) << 32 | (uint32_t)abs(i - j);
            *LIST_ADD(pairing->scratch, offers) = (Entry){rank, as[i].a, bs[j].a};
        }
    }
    if (offers.count > 0) qsort(offers.items, offers.count, sizeof(Entry), compare_entries);
    EACH(Entry, offer, offers) {
        if (pairing->a.partners[offer->a] == SINGLE && pairing->b.partners[offer->b] == SINGLE)
            pairing_join(pairing, offer->a, offer->b);
    }
    scratch_release(pairing->scratch, offers.items);
    scratch_release(pairing->scratch, as);
    scratch_release(pairing->scratch, bs);
}
