/* A decoded image file, in its own colours, and how it becomes an image in a cart's palette. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "gfx/image.h"
#include "gfx/palette.h"

enum { PICTURE_COLORS_MAX = 256 };

typedef struct {
    int width, height; /* from 1 to MAX_IMAGE_SIDE */
    int color_count;   /* 0 unless the file is indexed */
    Rgba colors[PICTURE_COLORS_MAX];
    uint8_t *pixels; /* an index each if the file is indexed, else an Rgba; release with free() */
} Picture;

/* The pixels that had no equal colour in the palette. */
typedef struct {
    size_t count;
    int x, y; /* of the first */
    Rgb color;
} Misfits;

Rgba picture_pixel(const Picture *picture, int x, int y);

/* An indexed picture's colours, as far as a palette can hold them. */
Palette picture_palette(const Picture *picture);

/* Gives an indexed picture the palette's colours, all opaque. */
void picture_take_colors(Picture *picture, const Palette *palette);

/* Alpha under half is transparent. An indexed pixel keeps its index if the palette has its colour
 * there; any other takes the first equal colour, else the nearest. The caller frees the pixels. */
Image picture_to_image(const Picture *picture, const Palette *palette, Misfits *misfits);
