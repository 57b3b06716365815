/* Works out which item of one sequence is which of another. Each call pairs some of the items that
 * are still single, so the surest way is tried first. Items with the key 0 equal nothing. */
#pragma once

#include "workbench/reload/scratch.h"

#include <stdbool.h>
#include <stdint.h>

enum { SINGLE = -1 };

typedef struct {
    int count;
    uint64_t *keys; /* for the caller to fill in */
    int *partners;  /* indices on the other side */
} Side;

typedef struct {
    Scratch *scratch;
    Side a, b;
    int pairs;
} Pairing;

Pairing pairing_begin(Scratch *scratch, int a_count, int b_count);
void pairing_end(Pairing *pairing);

void pairing_join(Pairing *pairing, int a, int b);

static inline bool pairing_is_full(const Pairing *pairing) {
    return pairing->pairs == pairing->a.count || pairing->pairs == pairing->b.count;
}

/* Pairs equal keys: from both ends for as long as they agree, and then anywhere, in order. */
void pairing_by_keys(Pairing *pairing);

/* For sequences of one length: pairs each item with the one in its place, whatever was found
 * before. */
void pairing_by_index(Pairing *pairing);

/* Where an item of `a` would be in `b` if it had stayed after its neighbour. SINGLE unless that
 * place has an item which is single too. */
int pairing_place_of(const Pairing *pairing, int a);

/* How alike two items are, up to 100; or 0 if they cannot be the same. */
typedef int (*Likeness)(void *user, int a, int b);

/* Pairs the most alike first, and among equals those that keep their order. */
void pairing_by_likeness(Pairing *pairing, Likeness likeness, void *user);
