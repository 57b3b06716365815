/* What the editors draw on. Their own colours and the cart's may come to more than one palette
 * holds, so there are two planes: the editors' in front, with holes, and the cart's art behind.
 * Drawing art writes to both; anything drawn later simply covers the hole.
 *
 * A third plane, the lens, shows through one such hole with pixels of another size. That is how
 * code has a text size of its own. */
#pragma once

#include "editors/raster.h"
#include "shell/scene.h"

typedef struct {
    Image front, art, lens;
    Palette front_palette, art_palette;
    uint8_t opacity[256];
    int scale;              /* the window's pixels to one of the front's */
    Rect lens_place;        /* in the window's pixels */
    bool has_art, has_lens; /* since surface_begin */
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

/* Shows the lens in `box`, with two of its pixels to `halves` of the window's. It may reach a
 * little beyond the right and the bottom, where it is hidden. */
void surface_open_lens(Surface *surface, Box box, int halves);

/* Each draws only inside `clip`, and skips empty cells. */
void surface_fill(Surface *surface, Box clip, uint8_t color);
void surface_image(Surface *surface, Box clip, const Enlargement *what, int x, int y);
void surface_picture(Surface *surface, Box clip, Image picture, int x, int y, int zoom, bool faded);

/* The run lies inside the surface. */
void surface_row(Surface *surface, int x, int y, int count, const uint8_t *colors, bool faded);

/* Darkens what is there, or draws a faint line over it, art or not. */
void surface_veil(Surface *surface, Box clip, Veil veil);

/* Puts the planes behind the scene's layers. */
void surface_show(const Surface *surface, Scene *scene);
