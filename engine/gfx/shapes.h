/* Lines and shapes. Each follows the whole draw state, draws no pixel twice (so a see-through
 * shape is even), and costs no more for being huge or far away. */
#pragma once

#include "gfx/gfx.h"

enum { MAX_POLYGON_POINTS = 1024 };

typedef struct {
    Coord x, y;
} Point;

/* Has both ends, and is the same from either. */
void gfx_line(Gfx *gfx, Coord x1, Coord y1, Coord x2, Coord y2, uint8_t color);

/* A stroke is the pixels of the filled shape that have a side open. */
void gfx_rect_fill(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, uint8_t color);
void gfx_rect_stroke(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, uint8_t color);

/* The corners are quarters of gfx_circ_fill's disc, whose radius is cut to fit. */
void gfx_round_fill(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, Coord radius,
                    uint8_t color);
void gfx_round_stroke(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, Coord radius,
                      uint8_t color);

/* The pixels with dx^2 + dy^2 <= radius^2. */
void gfx_circ_fill(Gfx *gfx, Coord x, Coord y, double radius, uint8_t color);
void gfx_circ_stroke(Gfx *gfx, Coord x, Coord y, double radius, uint8_t color);

/* The pixels whose centres lie in the ellipse that fits the rectangle, and those of its middle rows
 * and columns, so that it touches all four sides. */
void gfx_oval_fill(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, uint8_t color);
void gfx_oval_stroke(Gfx *gfx, Coord x, Coord y, Coord width, Coord height, uint8_t color);

/* The pixels inside (by the even-odd rule) or exactly on an edge. */
void gfx_tri_fill(Gfx *gfx, const Point corners[3], uint8_t color);
void gfx_poly_fill(Gfx *gfx, const Point *points, int count, uint8_t color);

/* Lines from each point to the next, and back to the first. Where they overlap, other than at
 * their shared ends, pixels are drawn twice. */
void gfx_poly_stroke(Gfx *gfx, const Point *points, int count, uint8_t color);
