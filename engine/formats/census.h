/* Counting the colours of pictures, and choosing a palette for them. It is all in integers, so the
 * palette is the same on every system. */
#pragma once

#include "formats/picture.h"

/* Starts as {0}. */
typedef struct {
    Buffer tallies;  /* in order of first use */
    uint32_t *slots; /* a hash table of their places, from 1 */
    int dropped_bits; /* in each channel, once there have been too many colours to count them apart */
} Census;

/* Leaves out the pixels that are under half opaque. */
void census_add(Census *census, const Picture *picture);
void census_free(Census *census);

/* How many different colours there are; or, if `dropped_bits`, a number that they are over. */
int census_count(const Census *census);

/* The colours in order of first use. If they are too many, like ones are merged where that is least
 * seen. */
Palette census_palette(const Census *census);
