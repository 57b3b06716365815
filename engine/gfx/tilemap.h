/* A grid of sprite numbers. */
#pragma once

#include "base/hash.h"
#include "gfx/image.h"

#include <stddef.h>
#include <stdint.h>

enum { TILE_NONE = -1, TILE_SIZE = 8 /* unless cart.lua gives another */ };

/* The diagonal flip, which swaps x and y, comes first. With one of the others it is a quarter turn.
 * Only tiles have it. */
typedef enum { FLIP_NONE = 0, FLIP_X = 1, FLIP_Y = 2, FLIP_DIAGONAL = 4 } Flip;

/* A cell holds TILE_NONE, or any number from 0 up, or a flipped tile. That is below TILE_NONE, with
 * its flips in the three bits under the sign and its number in the rest. */
enum { TILE_FLIP_SHIFT = 28, MAX_FLIPPED_TILE = (1 << TILE_FLIP_SHIFT) - 2 };

static inline int32_t tile_number(int32_t cell) {
    return cell >= TILE_NONE ? cell : cell & ((1 << TILE_FLIP_SHIFT) - 1);
}

static inline Flip tile_flips(int32_t cell) {
    return cell >= TILE_NONE ? FLIP_NONE : (Flip)(cell >> TILE_FLIP_SHIFT & 7);
}

/* If it is flipped, the number must be at most MAX_FLIPPED_TILE. */
static inline int32_t tile_flipped(int32_t number, Flip flips) {
    return flips && number >= 0 ? INT32_MIN | (int32_t)flips << TILE_FLIP_SHIFT | number : number;
}

/* Tiled keeps the flips in the top three bits of a tile's number, x highest. */
static inline Flip flips_from_tiled(uint32_t bits) {
    return (Flip)((bits >> 31) | (bits >> 29 & FLIP_Y) | (bits >> 27 & FLIP_DIAGONAL));
}

static inline uint32_t flips_to_tiled(Flip flips) {
    return (uint32_t)(flips & FLIP_X) << 31 | (uint32_t)(flips & FLIP_Y) << 29 |
           (uint32_t)(flips & FLIP_DIAGONAL) << 27;
}

typedef struct {
    int cols, rows;
    int32_t *tiles; /* in rows from the top; not owned */
} TileMap;

static inline size_t tilemap_area(TileMap map) {
    return (size_t)map.cols * (size_t)map.rows;
}

static inline uint64_t tilemap_hash(TileMap map) {
    uint64_t hash = hash_number(HASH_START, (uint64_t)map.cols);
    return hash_quickly(hash, map.tiles, tilemap_area(map) * sizeof *map.tiles);
}

/* The quick loops for maps take their tiles from a bank: tiles of one size, in one image. A table
 * says where each tile's top left pixel is, as the number of its image shifted left by
 * CORNER_SHIFT, plus its index there. A tile that needs more care than a copy has NO_CORNER. */
enum { CORNER_SHIFT = 24, MAX_CORNER_IMAGES = 128, NO_CORNER = -1 };

typedef struct {
    const Image *image;
    int32_t count;          /* of its tiles; higher numbers show nothing */
    const int32_t *corners; /* NULL if the tiles are the image's cells, numbered along its rows */
    int32_t base;           /* the corner of the image's first pixel */
} TileBank;

typedef struct {
    const int32_t *cells;
    TileBank bank;
} TileLayer;

static inline TileBank bank_of_cells(const Image *image, int side) {
    return (TileBank){image, (image->width / side) * (image->height / side)};
}

/* NULL if the tile, which must be below the bank's count, is not to be had from its image. */
static inline const uint8_t *bank_tile(const TileBank *bank, uint32_t number, uint32_t side) {
    uint32_t width = (uint32_t)bank->image->width, cols = width / side;
    if (!bank->corners) return bank->image->pixels + (number / cols * width + number % cols) * side;
    uint32_t index = (uint32_t)bank->corners[number] - (uint32_t)bank->base;
    return index >> CORNER_SHIFT ? NULL : bank->image->pixels + index;
}
