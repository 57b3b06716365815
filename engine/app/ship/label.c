#include "app/ship/label.h"

#include "base/memory.h"
#include "formats/cartridge.h"

/* How many pixels of a row differ from the one to their left. */
static int row_detail(const Image *screen, int y) {
    const uint8_t *row = &screen->pixels[y * screen->width];
    int detail = 0;
    for (int x = 1; x < screen->width; x++) detail += row[x] != row[x - 1];
    return detail;
}

/* The top of the run of `rows` rows that has the most in it. */
static int busiest_top(const Image *screen, int rows) {
    int best = 0, gain = 0, best_gain = 0;
    for (int top = 1; top + rows <= screen->height; top++) {
        gain += row_detail(screen, top + rows - 1) - row_detail(screen, top - 1);
        if (gain > best_gain) {
            best = top;
            best_gain = gain;
        }
    }
    return best;
}

Picture label_from_screen(const Image *screen, const Palette *palette) {
    int width = screen->width, height = int_min(screen->height, CARTRIDGE_LABEL_SIDE);
    Picture label = {width, height, .color_count = PICTURE_COLORS_MAX};
    picture_take_colors(&label, palette);
    label.pixels = memory_copy(&screen->pixels[busiest_top(screen, height) * width],
                               (size_t)width * (size_t)height);
    return label;
}
