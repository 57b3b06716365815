/* Aseprite's files, as its docs/ase-file-specs.md describes them. Opening one reads its structure,
 * and a frame's pixels are unpacked and flattened when they are asked for. */
#pragma once

#include "formats/picture.h"
#include "gfx/animation.h"
#include "gfx/blend.h"

enum {
    MAX_ASEPRITE_LAYERS = 1024,
    MAX_ASEPRITE_NESTING = 32,
    MAX_ASEPRITE_WORK = 128 << 20, /* pixels in all the frames and all their cels */
};

typedef struct {
    int level; /* how many groups it is in */
    bool is_group, is_background;
    bool shows; /* it is visible, as are its groups, and is no reference layer */
    Blend blend;
    int opacity;
    uint32_t tileset;
} AsepriteLayer;

typedef struct {
    uint32_t id;
    int count, width, height;
    Bytes packed; /* its tiles, one under another; empty if they are in another file */
} AsepriteTileset;

typedef struct {
    int layer, x, y, opacity, z;
    int width, height; /* in pixels, or in tiles */
    bool packed;
    int tileset;            /* the index of the one whose tiles it holds, or -1 */
    uint32_t tile_masks[4]; /* of a tile's number, and of its x, y and diagonal flips */
    Bytes data;
} AsepriteCel;

typedef struct {
    int first_cel, end_cel;
    int palette;
} AsepriteFrame;

typedef struct {
    int count;
    Rgba colors[PICTURE_COLORS_MAX];
} AsepritePalette;

/* It points into the file's bytes, which must outlast it. */
typedef struct {
    int width, height;
    int pixel_bytes; /* 4 for RGBA, 2 for grey and 1 for indexed */
    uint8_t transparent_index;
    bool groups_apart; /* each group is flattened by itself, and has an opacity and a blend mode */
    Animation animation;
    Buffer layers, tilesets, cels, frames, palettes; /* arrays of the types above */
} Aseprite;

/* Close it after a failure too. The errors of these two do not name the file. */
bool aseprite_open(Bytes file, Aseprite *art, Error *error);
void aseprite_close(Aseprite *art);

/* The visible layers of a frame, from 0. The picture is indexed if the file is, unless layers have
 * mixed into new colours. */
bool aseprite_frame(const Aseprite *art, int frame, Picture *picture, Error *error);

/* Opens a file for its first frame alone. */
bool aseprite_decode(Bytes file, Picture *picture, Error *error);

/* That of its first frame. It has no colours if the file has none. */
Palette aseprite_palette(const Aseprite *art);
