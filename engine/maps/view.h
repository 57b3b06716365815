/* A layer of a map as a running cart has it: with pixels for its pictures, and the cells that the
 * cart has changed. A view is made for one call, and kept no longer. */
#pragma once

#include "maps/mapset.h"

/* One of a set's pictures, in one tint and in the cart's palette. */
typedef struct {
    Image image;
    Rgba *colors; /* each pixel's true colour; NULL if it is never mixed with what is under it */
    /* For each square of pixels, in rows: whether any is neither opaque nor transparent. NULL if
     * none is. Tiles that lie clear of those are drawn the quick way. */
    bool *soft;
} MapArt;

enum { SOFT_SQUARE = 8 };

static inline int soft_squares(int pixels) {
    return (pixels + SOFT_SQUARE - 1) / SOFT_SQUARE;
}

typedef struct {
    const MapSet *set;
    const Level *level;
    const MapLayer *layer;
    const MapArt *const *art; /* for each of the set's pictures, in the layer's tint */
    const int32_t *corners;   /* from mapset_corners */
    const int32_t *cells;     /* the layer's own, unless the cart has changed any */
    int64_t time_ms;          /* for animated tiles */
} LayerView;

/* For each of the set's tiles, where its top left pixel is in the untinted `art`, as a TileBank
 * needs it. A tile that cannot simply be copied has NO_CORNER. Release with free(). */
int32_t *mapset_corners(const MapSet *set, const MapArt *const *art);

/* The layer as grids of square tiles that fill their cells, from the bottom. Gives how many, which
 * is 0 if it is anything else. */
int layer_grids(const LayerView *view, TileLayer grids[MAX_PLANES]);

/* (x, y) is the level's top left corner. Draws a hidden layer too. */
void layer_draw(Gfx *gfx, const LayerView *view, Coord x, Coord y);

/* The topmost colour at a place in the level, of those at least half opaque. */
uint8_t layer_pixel(const LayerView *view, int x, int y, Countdown *countdown);

/* Whether the cell's tile has the flag, or any that is stacked with it. */
bool layer_has_flag(const LayerView *view, int col, int row, const char *flag);

/* Draws one tile, as a cell holds it, with its top left corner at (x, y). */
void layer_draw_tile(Gfx *gfx, const LayerView *view, int32_t cell, Coord x, Coord y);
