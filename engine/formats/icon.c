#include "formats/icon.h"

#include "base/memory.h"

/* The mean of the pixels from (left, top) to before (right, bottom), and of one at least. Clear
 * pixels lend no colour. */
static Rgba mean_of(const Picture *picture, int left, int top, int right, int bottom) {
    uint64_t red = 0, green = 0, blue = 0, alpha = 0, count = 0;
    for (int y = top; y == top || y < bottom; y++) {
        for (int x = left; x == left || x < right; x++, count++) {
            Rgba pixel = picture_pixel(picture, x, y);
            red += (uint64_t)pixel.r * pixel.a;
            green += (uint64_t)pixel.g * pixel.a;
            blue += (uint64_t)pixel.b * pixel.a;
            alpha += pixel.a;
        }
    }
    if (alpha == 0) return (Rgba){0};
    return (Rgba){(uint8_t)(red / alpha), (uint8_t)(green / alpha), (uint8_t)(blue / alpha),
                  (uint8_t)(alpha / count)};
}

Rgba *icon_render(const Picture *picture, int side) {
    int longer = int_max(picture->width, picture->height), sharp = side / longer * longer;
    int span = sharp * 4 >= side * 3 ? sharp : side;
    int width = int_max(picture->width * span / longer, 1);
    int height = int_max(picture->height * span / longer, 1);
    Rgba *pixels = memory_alloc((size_t)side * (size_t)side, sizeof *pixels);
    Rgba *corner = &pixels[(side - height) / 2 * side + (side - width) / 2];
    for (int y = 0; y < height; y++) {
        int top = y * picture->height / height, bottom = (y + 1) * picture->height / height;
        for (int x = 0; x < width; x++) {
            int left = x * picture->width / width, right = (x + 1) * picture->width / width;
            corner[y * side + x] = mean_of(picture, left, top, right, bottom);
        }
    }
    return pixels;
}
