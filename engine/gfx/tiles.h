/* Drawing tiles, which may be flipped and turned, and plain maps of them. */
#pragma once

#include "gfx/blend.h"
#include "gfx/sprites.h"

/* A part of an image, which lies inside it, as it is placed on the target. */
typedef struct {
    const Image *image;
    Box part;
    Flip flip;
    Coord x, y; /* whatever the camera */
} Piece;

static inline int piece_width(const Piece *piece) {
    Box part = piece->part;
    return piece->flip & FLIP_DIAGONAL ? part.bottom - part.top : part.right - part.left;
}

static inline int piece_height(const Piece *piece) {
    Box part = piece->part;
    return piece->flip & FLIP_DIAGONAL ? part.right - part.left : part.bottom - part.top;
}

/* Which of the image's pixels lands on a place that the piece covers. */
static inline ptrdiff_t piece_source(const Piece *piece, Coord x, Coord y) {
    int across = (int)(x - piece->x), down = (int)(y - piece->y);
    if (piece->flip & FLIP_X) across = piece_width(piece) - 1 - across;
    if (piece->flip & FLIP_Y) down = piece_height(piece) - 1 - down;
    bool turned = piece->flip & FLIP_DIAGONAL;
    return (ptrdiff_t)(piece->part.top + (turned ? across : down)) * piece->image->width +
           piece->part.left + (turned ? down : across);
}

void gfx_piece(Gfx *gfx, const Piece *piece);

/* Mixes the piece with what is under it, and draws the nearest colours. `colors` holds the true
 * colour of each of the image's pixels. On a transparent pixel, under half opacity draws nothing.
 */
void gfx_piece_blended(Gfx *gfx, const Piece *piece, const Rgba *colors, int opacity, Blend mode);

void gfx_map(Gfx *gfx, Sheet sheet, const TileMap *map, Coord x, Coord y);

enum { STRIP_TILES = 32 };

/* Draws a row of up to STRIP_TILES cells of TILE_SIZE, with its corner at (x, y) on the target.
 * Bit i of the result is set if cell i was left out, as it is turned or the bank lacks its tile. */
uint32_t gfx_strip(Gfx *gfx, const TileBank *bank, const int32_t *cells, int count, int x, int y);
