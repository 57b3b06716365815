#include "app/ship/label.h"

#include "base/util.h"
#include "formats/cartridge.h"

#include <string.h>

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

Picture label_from_screen(const Shot *screen) {
    Picture label = screenshot_picture(screen, 1);
    label.height = int_min(label.height, CARTRIDGE_LABEL_SIDE);
    size_t pitch = (size_t)label.width * (label.color_count > 0 ? 1 : sizeof(Rgba));
    size_t top = (size_t)busiest_top(&screen->image, label.height);
    memmove(label.pixels, label.pixels + top * pitch, (size_t)label.height * pitch);
    return label;
}
