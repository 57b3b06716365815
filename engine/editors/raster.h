/* A rectangle of numbers that the editors paint on: an image's colours or a map's sprites. */
#pragma once

#include "formats/picture.h"
#include "gfx/gfx.h"

enum { CELL_EMPTY = -1 };

typedef struct {
    int width, height;
    int32_t *cells; /* in rows from the top; not owned */
} Raster;

/* The remainder from 0 to size - 1, for a negative value too. */
static inline int wrap(int value, int size) {
    return (value % size + size) % size;
}

static inline int32_t *raster_at(const Raster *raster, int x, int y) {
    return raster->cells + (ptrdiff_t)y * raster->width + x;
}

static inline size_t raster_area(const Raster *raster) {
    return (size_t)raster->width * (size_t)raster->height;
}

static inline Box raster_box(const Raster *raster) {
    return (Box){0, 0, raster->width, raster->height};
}

/* A pattern repeated without end, with a top left corner at (x, y). */
typedef struct {
    const Raster *pattern;
    int x, y;
} Brush;

/* What falls outside `to` is dropped. With `skip_empty`, empty cells are not copied. */
void raster_paste(Raster *to, const Raster *from, int x, int y, bool skip_empty);

/* Puts a picture's opaque pixels at (x, y), in the palette's colours. It must fit there. */
void raster_put_picture(Raster *to, const Picture *picture, const Palette *palette, int x, int y);

/* `box` lies inside the raster. */
void raster_fill(Raster *raster, Box box, Brush brush);

/* Paints the equal cells that are joined to (x, y) within `bounds`, which lies inside the raster.
 * Returns the box around them. */
Box raster_flood(Raster *raster, Box bounds, int x, int y, Brush brush);

typedef enum { TURN_FLIP_X, TURN_FLIP_Y, TURN_CLOCKWISE } Turn;

/* `to` has the size of the result. */
void raster_turn(Raster *to, const Raster *from, Turn turn);

/* Fills `box` of `to` with every `step`th cell of a part of `from`, which repeats without end. The
 * box's corner gets the cell that is (x, y) from the part's. Both lie inside their rasters. */
void raster_sample(Raster *to, Box box, const Raster *from, Box part, int x, int y, int step);

enum { FULL_DENSITY = 4 };

/* What a brush does to an image's colours. */
typedef struct {
    const uint8_t *colors; /* what each of 256 becomes; TRANSPARENT stands for an empty cell */
    int density;           /* how many cells of each square of four it takes */
    int roundness;         /* the diameter of the shape's corners */
} Ink;

/* Paints the part of `shape` that is in `clip`. Each cell gets the ink's colour for the one that
 * `from` has there. `clip` lies inside both rasters. */
void raster_ink(Raster *to, const Raster *from, Box clip, Box shape, Ink ink);
