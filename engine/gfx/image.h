/* A picture: one palette index a pixel, in rows from the top with no gaps between them. */
#pragma once

#include "base/hash.h"

#include <stddef.h>
#include <stdint.h>

enum {
    TRANSPARENT = 255,
    /* Vector code may read, and write back unchanged, this many bytes past the last pixel. */
    IMAGE_SLACK = 32,
};

typedef struct {
    int width, height;
    uint8_t *pixels; /* image_bytes(width, height) of them; not owned */
} Image;

static inline size_t image_bytes(int width, int height) {
    return (size_t)width * (size_t)height + IMAGE_SLACK;
}

/* The number of its pixels. */
static inline size_t image_area(Image image) {
    return (size_t)image.width * (size_t)image.height;
}

static inline uint64_t image_hash(Image image) {
    return hash_bytes(hash_number(HASH_START, (uint64_t)image.width), image.pixels,
                      image_area(image));
}
