/* Drawing images and parts of them. TRANSPARENT pixels are skipped. */
#pragma once

#include "gfx/gfx.h"
#include "gfx/tilemap.h"

/* A rectangle of an image. Whatever of it lies outside the image is transparent. */
typedef struct {
    Coord x, y, width, height;
} Region;

/* The region is flipped in place, then scaled and turned clockwise about its point `origin`,
 * which lands on (x, y) + `offset`. Each pixel takes the source pixel under its centre. */
typedef struct {
    double scale_x, scale_y, angle;
    double origin_x, origin_y;
    double offset_x, offset_y;
    Flip flip;
} Transform;

/* The source may be the target, but where the two parts overlap the result is not defined. */
void gfx_blit(Gfx *gfx, Image image, Region region, Coord x, Coord y, Flip flip);
void gfx_transform(Gfx *gfx, Image image, Region region, Coord x, Coord y, const Transform *how);

/* An image cut into square cells. The whole ones are its sprites, numbered from 0. */
typedef struct {
    const Image *image;
    int tile_size;
} Sheet;

/* False if the sheet has no such sprite. */
static inline bool sheet_cell(Sheet sheet, Coord sprite, Box *cell) {
    unsigned side = (unsigned)sheet.tile_size;
    unsigned cols = (unsigned)sheet.image->width / side,
             rows = (unsigned)sheet.image->height / side;
    if ((uint64_t)sprite >= cols * rows) return false;
    int x = (int)((unsigned)sprite % cols * side), y = (int)((unsigned)sprite / cols * side);
    *cell = (Box){x, y, x + (int)side, y + (int)side};
    return true;
}

/* A number that is not on the sheet draws nothing. gfx_sprite is for cells of TILE_SIZE. */
void gfx_sprite(Gfx *gfx, const Image *sheet, Coord sprite, Coord x, Coord y, Flip flip);
void gfx_sprite_block(Gfx *gfx, Sheet sheet, Coord sprite, Coord x, Coord y, Coord cols, Coord rows,
                      Flip flip);
