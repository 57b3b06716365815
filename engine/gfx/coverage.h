/* Which pixels a line or a triangle covers, for primitives in this folder that colour them in their
 * own way. */
#pragma once

#include "gfx/paint.h"
#include "gfx/shapes.h"

/* A line in the target's pixels, by its longer axis, `along`, and the other, `across`. */
typedef struct {
    bool steep;                  /* `along` is y */
    Coord along, across;         /* the end that is first on the longer axis */
    Coord length, rise;          /* from there to the other end */
    int first, last;             /* the steps to draw */
    int across_low, across_high; /* the clip; `across_high` is just outside */
    bool backwards;              /* that end is the line's `to` */
} Walk;

/* False if nothing of it is inside the clip. */
bool walk_plan(Walk *walk, const Gfx *gfx, Point from, Point to, bool with_end);

/* Draws `count` of its steps, from `first`, as gfx_row would draw these pixels. */
void walk_paint(const Walk *walk, Gfx *gfx, int first, int count, const uint8_t *pixels);

/* Has the shader draw each run of the pixels that gfx_tri_fill would. */
void shade_triangle(Gfx *gfx, const Point corners[3], Shader *shader);
