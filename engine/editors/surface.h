/* What the editors draw on. Their own colours and the cart's may come to more than one palette
 * holds, so there are two planes: the editors' in front, with holes, and the cart's art behind.
 * Drawing art writes to both; anything drawn later simply covers the hole. */
#pragma once

#include "editors/raster.h"
#include "shell/scene.h"

typedef struct {
    Image front, art;
    Palette front_palette, art_palette;
    uint8_t opacity[256];
    bool has_art; /* since surface_begin */
} Surface;

/* A part of an image, each of its pixels `zoom` across. */
typedef struct {
    const Raster *image;
    Box part;
    int zoom;
} Enlargement;

typedef enum { VEIL_DIM, VEIL_GRID } Veil;

void surface_init(Surface *surface);
void surface_free(Surface *surface);
void surface_begin(Surface *surface, int width, int height);
void surface_set_palette(Surface *surface, const Palette *palette);

/* Each draws only inside `clip`, and skips empty cells. */
void surface_fill(Surface *surface, Box clip, uint8_t color);
void surface_image(Surface *surface, Box clip, const Enlargement *what, int x, int y);
void surface_tiles(Surface *surface, Box clip, const Raster *map, const Raster *sheet, int x, int y,
                   int tile_size);

/* Darkens what is there, or draws a faint line over it, art or not. */
void surface_veil(Surface *surface, Box clip, Veil veil);

/* Puts the planes behind the scene's layers. */
void surface_show(const Surface *surface, int scale, Scene *scene);
