/* The machine's fixed sizes and limits. docs/carts.md lists them for cart authors. */
#pragma once

#include <stddef.h>

#define KIB ((size_t)1024)
#define MIB (KIB * KIB)

enum {
    SCREEN_WIDTH = 128,
    SCREEN_HEIGHT_DEFAULT = 128,
    SCREEN_HEIGHT_MIN = 64,
    SCREEN_HEIGHT_MAX = 256,
    FRAME_RATE = 60,
    MAX_PLAYERS = 4,

    MAX_CART_FILES = 4096,
    MAX_IMAGE_SIDE = 4096,
    MAX_MAP_SIDE = 1024,
    MAX_LAYER_SIDE = 4096, /* a layer from Tiled or LDtk may be longer, with no more cells */
    MAX_LAYER_CELLS = MAX_MAP_SIDE * MAX_MAP_SIDE,
    MAX_MAP_LAYERS = 256,
    MAX_TILE_SIZE = 256,
    MAX_SAVE_DEPTH = 64,

    FRAME_LIMIT_MS = 2000,
    BOOT_LIMIT_MS = 10000,
    TEST_LIMIT_MS = 60000,

    /* What the limits on memory and on a frame's time can be raised from, and to. */
    MEMORY_MIB_MIN = 64,
    MEMORY_MIB_MAX = 512,
    FRAME_SECONDS_MIN = FRAME_LIMIT_MS / 1000,
    FRAME_SECONDS_MAX = 60,
};

#define MEMORY_LIMIT (MEMORY_MIB_MIN * MIB)
#define MAX_CART_BYTES (32 * MIB)
#define MAX_ASSET_BYTES (64 * MIB)   /* images at a byte a pixel, and maps at four a tile */
#define MAX_SAMPLE_BYTES (128 * MIB) /* sounds decoded, and music as it is compressed */
#define MAX_SAVE_BYTES (1 * MIB)
#define MAX_PRINT_BYTES (16 * MIB) /* in one frame */
