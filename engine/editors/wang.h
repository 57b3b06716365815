/* Automatic edges for terrain, by Tiled's Wang sets. Such a set gives some tiles a colour at each
 * edge and corner, clockwise from the top edge, with 0 for none. Each colour is a terrain. */
#pragma once

#include "base/random.h"
#include "editors/raster.h"

enum { WANG_PLACES = 8, WANG_PAINTED = INT32_MAX };

/* As terrain.lua packs it. */
typedef struct {
    int32_t number, weight;
    uint8_t colors[WANG_PLACES];
} WangTile;

typedef struct {
    const WangTile *tiles; /* those that have colours, in order of number */
    size_t tile_count;
    unsigned flips;  /* bit f is set if a tile may be given the Flip f */
    unsigned places; /* bit p is set if the set uses that place */
    /* Whether a painted cell joins up with those of its terrain, as a wall or a road does. If not,
     * it is filled, and its neighbours take the edges. */
    bool joins;
    int color;
    int32_t lone; /* the tile for a cell that joins nothing, or CELL_EMPTY */
    bool erases;
} WangBrush;

/* Gives tiles to the cells in `box` that are WANG_PAINTED, and suits their neighbours within
 * `reach` to them. `before` has what those cells held. Returns the box around all that. */
Box wang_settle(Raster *cells, const Raster *before, Box box, Box reach, const WangBrush *brush,
                Random *random);
