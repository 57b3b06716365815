/* Counting the colours of pictures, and choosing a palette for them. It is all in integers, so the
 * palette is the same on every system. */
#pragma once

#include "formats/picture.h"

enum { CENSUS_MAX_COLORS = 1 << 16, CENSUS_MAX_PIXELS = 1 << 28 };

/* Starts as {0}. */
typedef struct {
    Buffer tallies;   /* in order of first use */
    uint32_t *slots;  /* a hash table of their places, from 1 */
    int dropped_bits; /* from each channel, to keep within CENSUS_MAX_COLORS */
    int64_t pixels;
} Census;

/* Whether it has seen more pixels than any cart can hold, so that counting can stop. */
static inline bool census_is_full(const Census *census) {
    return census->pixels > CENSUS_MAX_PIXELS;
}

/* Leaves out the pixels that are under half opaque. */
void census_add(Census *census, const Picture *picture);
void census_free(Census *census);

/* How many different colours there are, up to CENSUS_MAX_COLORS. */
int census_count(const Census *census);

/* The colours in order of first use. If they are too many, like ones are merged where that is least
 * seen. */
Palette census_palette(const Census *census);
