/* PNG files, as a cart's images. */
#include "fuzz.h"

#include "formats/png.h"
#include "formats/screenshot.h"

enum { QUICK_PIXELS = 1 << 16 };

void fuzz_one(Bytes input) {
    Buffer file = fuzz_mended_png(input);
    Picture picture;
    Error error;
    screenshot_is_marked(input);
    if (png_decode(buffer_bytes(&file), &picture, &error)) {
        check(picture.width <= MAX_IMAGE_SIDE && picture.height <= MAX_IMAGE_SIDE);
        Palette palette = picture.color_count > 0 ? picture_palette(&picture) : palette_default();
        if (picture.width * picture.height <= QUICK_PIXELS) {
            free(picture_to_image(&picture, &palette, &(Misfits){0}).pixels);
        }
        free(picture.pixels);
    }
    buffer_free(&file);
}
