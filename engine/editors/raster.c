#include "editors/raster.h"

#include "base/buffer.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

void raster_paste(Raster *to, const Raster *from, int x, int y, bool skip_empty) {
    Box box = box_cut(raster_box(to), x, y, from->width, from->height);
    if (box_is_empty(box)) return;
    int count = box.right - box.left;
    for (int row = box.top; row < box.bottom; row++) {
        const int32_t *source = raster_at(from, box.left - x, row - y);
        int32_t *target = raster_at(to, box.left, row);
        if (!skip_empty) memmove(target, source, (size_t)count * sizeof *target);
        for (int i = 0; skip_empty && i < count; i++) {
            if (source[i] != CELL_EMPTY) target[i] = source[i];
        }
    }
}

void raster_put_picture(Raster *to, const Picture *picture, const Palette *palette, int x, int y) {
    Image image = picture_to_image(picture, palette, &(Misfits){0});
    for (int row = 0; row < image.height; row++) {
        for (int col = 0; col < image.width; col++) {
            uint8_t color = *image_at(image, col, row);
            if (color != TRANSPARENT) *raster_at(to, x + col, y + row) = color;
        }
    }
    free(image.pixels);
}

void raster_fill(Raster *raster, Box box, Brush brush) {
    const Raster *pattern = brush.pattern;
    for (int y = box.top; y < box.bottom; y++) {
        const int32_t *source = raster_at(pattern, 0, wrap(y - brush.y, pattern->height));
        int32_t *target = raster_at(raster, 0, y);
        for (int x = box.left, at = wrap(x - brush.x, pattern->width); x < box.right; x++) {
            target[x] = source[at];
            if (++at == pattern->width) at = 0;
        }
    }
}

/* A flood goes by runs along rows. Painted cells are marked, since a brush may hold the very
 * number that it replaces. */
typedef struct {
    Raster *raster;
    int32_t replaced;
    bool *painted;
    Buffer seeds;
} Flood;

typedef struct {
    int x, y;
} Seed;

static bool is_open(const Flood *flood, int x, int y) {
    ptrdiff_t at = (ptrdiff_t)y * flood->raster->width + x;
    return flood->raster->cells[at] == flood->replaced && !flood->painted[at];
}

static void seed_runs(Flood *flood, int left, int right, int y) {
    bool in_run = false;
    for (int x = left; x < right; x++) {
        bool open = is_open(flood, x, y);
        if (open && !in_run) buffer_append(&flood->seeds, &(Seed){x, y}, sizeof(Seed));
        in_run = open;
    }
}

Box raster_flood(Raster *raster, Box bounds, int x, int y, Brush brush) {
    if (box_is_empty(box_cut(bounds, x, y, 1, 1))) return (Box){0};
    Flood flood = {raster, *raster_at(raster, x, y), memory_alloc(raster_area(raster), 1), {0}};
    Box all = {x, y, x + 1, y + 1};
    seed_runs(&flood, x, x + 1, y);
    while (flood.seeds.size > 0) {
        Seed seed = ((Seed *)(flood.seeds.data + flood.seeds.size))[-1];
        buffer_truncate(&flood.seeds, flood.seeds.size - sizeof seed);
        if (!is_open(&flood, seed.x, seed.y)) continue;
        Box run = {seed.x, seed.y, seed.x + 1, seed.y + 1};
        while (run.left > bounds.left && is_open(&flood, run.left - 1, seed.y)) run.left--;
        while (run.right < bounds.right && is_open(&flood, run.right, seed.y)) run.right++;
        raster_fill(raster, run, brush);
        memset(flood.painted + (ptrdiff_t)seed.y * raster->width + run.left, true,
               (size_t)(run.right - run.left));
        if (run.top > bounds.top) seed_runs(&flood, run.left, run.right, seed.y - 1);
        if (run.bottom < bounds.bottom) seed_runs(&flood, run.left, run.right, seed.y + 1);
        all = (Box){int_min(all.left, run.left), int_min(all.top, run.top),
                    int_max(all.right, run.right), int_max(all.bottom, run.bottom)};
    }
    free(flood.painted);
    buffer_free(&flood.seeds);
    return all;
}

void raster_turn(Raster *to, const Raster *from, Turn turn) {
    for (int y = 0; y < to->height; y++) {
        for (int x = 0; x < to->width; x++) {
            int mirror_x = to->width - 1 - x, mirror_y = to->height - 1 - y;
            *raster_at(to, x, y) = turn == TURN_FLIP_X   ? *raster_at(from, mirror_x, y)
                                   : turn == TURN_FLIP_Y ? *raster_at(from, x, mirror_y)
                                                         : *raster_at(from, y, mirror_x);
        }
    }
}

void raster_sample(Raster *to, Box box, const Raster *from, Box part, int x, int y, int step) {
    int width = part.right - part.left, height = part.bottom - part.top;
    for (int row = box.top; row < box.bottom; row++, y += step) {
        const int32_t *source = raster_at(from, part.left, part.top + wrap(y, height));
        int32_t *target = raster_at(to, 0, row);
        for (int col = box.left, at = wrap(x, width); col < box.right; col++) {
            target[col] = source[at];
            if ((at += step) >= width) at %= width;
        }
    }
}

/* The cells that round corners take off each end of a row that is `depth` from the nearer edge. */
static int corner_margin(int diameter, int depth) {
    int dy = int_max(diameter - 1 - 2 * depth, 0), margin = 0;
    for (int dx = diameter - 1; dx > 1 && dx * dx + dy * dy > diameter * (diameter - 1); dx -= 2)
        margin++;
    return margin;
}

void raster_ink(Raster *to, const Raster *from, Box clip, Box shape, Ink ink) {
    static const int RANKS[2][2] = {{0, 2}, {3, 1}};
    for (int y = int_max(shape.top, clip.top); y < int_min(shape.bottom, clip.bottom); y++) {
        int margin = corner_margin(ink.roundness, int_min(y - shape.top, shape.bottom - 1 - y));
        int right = int_min(shape.right - margin, clip.right);
        const int32_t *source = raster_at(from, 0, y);
        int32_t *target = raster_at(to, 0, y);
        const bool takes[] = {RANKS[y & 1][0] < ink.density, RANKS[y & 1][1] < ink.density};
        for (int x = int_max(shape.left + margin, clip.left); x < right; x++) {
            uint8_t color = ink.colors[(uint8_t)source[x]];
            if (takes[x & 1]) target[x] = color == TRANSPARENT ? CELL_EMPTY : color;
        }
    }
}
