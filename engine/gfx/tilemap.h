/* A grid of sprite numbers. */
#pragma once

#include "base/hash.h"

#include <stddef.h>
#include <stdint.h>

enum { TILE_NONE = -1, TILE_SIZE = 8 };

typedef struct {
    int cols, rows;
    int32_t *tiles; /* in rows from the top; not owned */
} TileMap;

static inline size_t tilemap_area(TileMap map) {
    return (size_t)map.cols * (size_t)map.rows;
}

static inline uint64_t tilemap_hash(TileMap map) {
    uint64_t hash = hash_number(HASH_START, (uint64_t)map.cols);
    for (size_t i = 0; i < tilemap_area(map); i++) hash = hash_number(hash, (uint64_t)map.tiles[i]);
    return hash;
}
