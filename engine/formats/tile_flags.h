/* flags.txt, which gives sprites up to eight flags. A line lists the sprites that have a flag:
 *
 *     solid: 1-4 9      # a name takes the lowest number not yet used
 *     5: 12, 13
 *     6 water: 20-23
 */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

enum { TILE_FLAG_COUNT = 8, TILE_FLAG_NAME_MAX = 31 };

typedef struct {
    uint8_t *bits; /* a byte for each of the first `count` sprites; release with free() */
    size_t count;
    char names[TILE_FLAG_COUNT][TILE_FLAG_NAME_MAX + 1]; /* empty for a flag with no name */
} TileFlags;

bool tile_flags_parse(const char *name, Bytes text, TileFlags *flags, Error *error);

/* The flag's number, or -1 if none has that name. */
int tile_flags_named(const TileFlags *flags, Bytes name);
