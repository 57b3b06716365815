#include "formats/screenshot.h"

#include "base/memory.h"
#include "formats/png.h"
#include "formats/png_chunks.h"

#include <stdlib.h>

/* The body of a tEXt chunk. */
static const uint8_t SCREENSHOT_MARK[] = "Source\0Cairn screenshot";
#define SCREENSHOT_MARK_BYTES ((Bytes){SCREENSHOT_MARK, sizeof SCREENSHOT_MARK - 1})

/* It has the palette's colours, and black up to the highest index in use. */
static Picture indexed(const Image *screen, const Palette *palette, int scale) {
    Picture picture = {screen->width * scale, screen->height * scale,
                       .color_count = int_max(palette->count, 1)};
    uint8_t *to = picture.pixels = memory_alloc((size_t)picture.width, (size_t)picture.height);
    for (int y = 0; y < picture.height; y++) {
        const uint8_t *from = &screen->pixels[y / scale * screen->width];
        for (int x = 0; x < picture.width; x++) *to++ = from[x / scale];
    }
    for (size_t i = 0; i < image_area(*screen); i++) {
        picture.color_count = int_max(picture.color_count, screen->pixels[i] + 1);
    }
    picture_take_colors(&picture, palette);
    return picture;
}

static Picture in_full_color(const Shot *shot, int scale) {
    Picture picture = {shot->image.width * scale, shot->image.height * scale};
    Rgba *to = memory_alloc((size_t)picture.width * (size_t)picture.height, sizeof *to);
    picture.pixels = (uint8_t *)to;
    for (int y = 0; y < picture.height; y++) {
        for (int x = 0; x < shot->image.width; x++) {
            Rgb color = shot_color(shot, x, y / scale);
            for (int i = 0; i < scale; i++) *to++ = (Rgba){color.r, color.g, color.b, UINT8_MAX};
        }
    }
    return picture;
}

Picture screenshot_picture(const Shot *shot, int scale) {
    if (shot->gradients.count > 0) return in_full_color(shot, scale);
    return indexed(&shot->image, &shot->palette, scale);
}

void screenshot_encode(const Shot *shot, int scale, Buffer *file) {
    Picture picture = screenshot_picture(shot, scale);
    png_encode_picture(&picture, file);
    free(picture.pixels);
    png_add_chunk(file, "tEXt", SCREENSHOT_MARK_BYTES);
}

bool screenshot_is_marked(Bytes file) {
    Bytes body;
    return png_find_chunk(file, "tEXt", &body) && bytes_equal(body, SCREENSHOT_MARK_BYTES);
}
