/* Lines and triangles whose pixels come from an image or a map. They cover the same pixels as the
 * plain shapes, follow the whole draw state, and cost no more for being huge or far away. */
#pragma once

#include "gfx/sampling.h"
#include "gfx/shapes.h"

/* An image, or else a map. A map's tiling may hold only its top layers, and may lack some tiles.
 * Where that leaves a pixel transparent, `pixel` is asked. */
typedef struct {
    int width, height; /* in pixels; at least 1 */
    const Image *image;
    Tiling tiling;
    bool has_more_layers;
    uint8_t (*pixel)(const void *user, int x, int y);
    const void *user;
} Texture;

/* A pixel, and the place in the texture that it shows, which is floored and wraps. */
typedef struct {
    Point at;
    double u, v;
} Vertex;

/* u and v must be finite. */
void gfx_texture_line(Gfx *gfx, const Texture *texture, const Vertex ends[2]);

/* `depths` is NULL for no perspective. Nothing is drawn unless all are on one side of 0. */
void gfx_texture_tri(Gfx *gfx, const Texture *texture, const Vertex corners[3],
                     const double *depths);
