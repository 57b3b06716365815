#include "editors/surface.h"

#include "base/memory.h"
#include "shell/ui.h"

#include <stdlib.h>
#include <string.h>

/* In the front plane: the editors' colours, then each of them dimmed, then the holes. */
enum { DIMMED = 64, HOLE_FADED = 250, HOLE_FADED_GRID, HOLE_GRID, HOLE_DIM, HOLE };
enum { DIM_OPACITY = 170, GRID_OPACITY = 60, FADED_OPACITY = 125 };

static uint8_t toward(uint8_t from, uint8_t to) {
    return (uint8_t)(from + (to - from) * DIM_OPACITY / UINT8_MAX);
}

void surface_init(Surface *surface) {
    *surface =
        (Surface){.scale = 1, .front_palette = palette_default(), .art_palette = palette_default()};
    Rgb *colors = surface->front_palette.colors, ink = colors[UI_INK];
    for (int i = 0; i < DIMMED; i++) {
        colors[DIMMED + i] = (Rgb){toward(colors[i].r, ink.r), toward(colors[i].g, ink.g),
                                   toward(colors[i].b, ink.b)};
    }
    colors[HOLE_DIM] = colors[HOLE_FADED] = ink;
    colors[HOLE_FADED_GRID] = colors[UI_RAISED];
    colors[HOLE_GRID] = colors[UI_FAINT];
    memset(surface->opacity, UINT8_MAX, sizeof surface->opacity);
    surface->opacity[HOLE] = 0;
    surface->opacity[HOLE_DIM] = DIM_OPACITY;
    surface->opacity[HOLE_FADED] = FADED_OPACITY;
    surface->opacity[HOLE_FADED_GRID] = DIM_OPACITY;
    surface->opacity[HOLE_GRID] = GRID_OPACITY;
    surface_begin(surface, 1, 1);
}

void surface_free(Surface *surface) {
    free(surface->front.pixels);
    free(surface->art.pixels);
    free(surface->lens.pixels);
}

static void size_plane(Image *plane, int width, int height) {
    if (width == plane->width && height == plane->height) return;
    free(plane->pixels);
    *plane = (Image){width, height, memory_alloc(1, image_bytes(width, height))};
}

void surface_begin(Surface *surface, int width, int height) {
    surface->has_art = surface->has_lens = false;
    size_plane(&surface->front, width, height);
    size_plane(&surface->art, width, height);
}

/* An even number, so that it comes to whole pixels of the window. */
static int lens_side(int window_pixels, int halves) {
    return int_clamp((window_pixels + halves - 1) / halves * 2, 2, MAX_IMAGE_SIDE);
}

void surface_open_lens(Surface *surface, Box box, int halves) {
    int scale = surface->scale;
    int width = lens_side((box.right - box.left) * scale, halves);
    int height = lens_side((box.bottom - box.top) * scale, halves);
    size_plane(&surface->lens, width, height);
    surface->lens_place =
        (Rect){box.left * scale, box.top * scale, width / 2 * halves, height / 2 * halves};
    surface->has_lens = !box_is_empty(box);
    for (int y = box.top; surface->has_lens && y < box.bottom; y++) {
        memset(image_at(surface->front, box.left, y), HOLE, (size_t)(box.right - box.left));
    }
}

void surface_set_palette(Surface *surface, const Palette *palette) {
    surface->art_palette = *palette;
}

void surface_fill(Surface *surface, Box clip, uint8_t color) {
    if (box_is_empty(clip)) return;
    surface->has_art = true;
    for (int y = clip.top; y < clip.bottom; y++) {
        memset(image_at(surface->front, clip.left, y), HOLE, (size_t)(clip.right - clip.left));
        memset(image_at(surface->art, clip.left, y), color, (size_t)(clip.right - clip.left));
    }
}

void surface_row(Surface *surface, int x, int y, int count, const uint8_t *colors, bool faded) {
    uint8_t hole = faded ? HOLE_FADED : HOLE;
    uint8_t *front = image_at(surface->front, x, y), *art = image_at(surface->art, x, y);
    surface->has_art = true;
    const uint64_t ones = UINT64_MAX / UINT8_MAX, lows = 0x7f * ones;
    int i = 0;
    for (; i + WORD <= count; i += WORD) {
        uint64_t word = word_load(colors + i);
        uint64_t shows = ((((~word & lows) + lows) | ~word) >> 7 & ones) * UINT8_MAX;
        word_store(front + i, (word_load(front + i) & ~shows) | (hole * ones & shows));
        word_store(art + i, (word_load(art + i) & ~shows) | (word & shows));
    }
    for (; i < count; i++) {
        if (colors[i] != TRANSPARENT) front[i] = hole, art[i] = colors[i];
    }
}

void surface_picture(Surface *surface, Box clip, Image picture, int x, int y, int zoom,
                     bool faded) {
    Box box = box_cut(clip, x, y, picture.width * zoom, picture.height * zoom);
    int count = box.right - box.left;
    uint8_t enlarged[MAX_IMAGE_SIDE + WORD];
    for (int row = box.top; row < box.bottom && count > 0; row++) {
        const uint8_t *from = image_at(picture, (box.left - x) / zoom, (row - y) / zoom);
        if (zoom > 1 && (row == box.top || (row - y) % zoom == 0)) {
            for (int i = 0, end = zoom - (box.left - x) % zoom; i < count;) {
                word_store(enlarged + i, *from * (UINT64_MAX / UINT8_MAX));
                if ((i += WORD) >= end) i = end, end += zoom, from++;
            }
        }
        surface_row(surface, box.left, row, count, zoom > 1 ? enlarged : from, faded);
    }
}

void surface_image(Surface *surface, Box clip, const Enlargement *what, int x, int y) {
    Box part = what->part;
    int zoom = what->zoom;
    Box box = box_cut(clip, x, y, (part.right - part.left) * zoom, (part.bottom - part.top) * zoom);
    if (box_is_empty(box)) return;
    int hidden = (box.left - x) / zoom, count = (box.right - 1 - x) / zoom + 1 - hidden;
    uint8_t line[MAX_IMAGE_SIDE] = {0};
    for (int row = (box.top - y) / zoom; y + row * zoom < box.bottom; row++) {
        const int32_t *cells = raster_at(what->image, part.left + hidden, part.top + row);
        for (int i = 0; i < count; i++) line[i] = (uint8_t)cells[i]; /* CELL_EMPTY: TRANSPARENT */
        surface_picture(surface, box, (Image){count, 1, line}, x + hidden * zoom, y + row * zoom,
                        zoom, false);
    }
}

static uint8_t veiled(uint8_t pixel, Veil veil) {
    if (pixel >= HOLE_GRID) return veil == VEIL_DIM ? HOLE_DIM : HOLE_GRID;
    if (pixel >= HOLE_FADED) return veil == VEIL_DIM ? HOLE_DIM : HOLE_FADED_GRID;
    if (veil == VEIL_GRID) return pixel == UI_INK ? UI_PANEL : UI_INK;
    return pixel < DIMMED ? pixel + DIMMED : pixel;
}

void surface_veil(Surface *surface, Box clip, Veil veil) {
    for (int y = clip.top; y < clip.bottom; y++) {
        uint8_t *row = image_at(surface->front, 0, y);
        for (int x = clip.left; x < clip.right; x++) row[x] = veiled(row[x], veil);
    }
}

void surface_show(const Surface *surface, Scene *scene) {
    int scale = surface->scale;
    Rect place = {0, 0, surface->front.width * scale, surface->front.height * scale};
    bool has_art = surface->has_art, has_lens = surface->has_lens;
    Scene others = *scene;
    scene->count = 0;
    if (has_art) scene_add(scene, (Layer){surface->art, &surface->art_palette, NULL, place});
    if (has_lens)
        scene_add(scene,
                  (Layer){surface->lens, &surface->front_palette, NULL, surface->lens_place});
    scene_add(scene, (Layer){surface->front, &surface->front_palette,
                             has_art || has_lens ? surface->opacity : NULL, place});
    for (int i = 0; i < others.count; i++) scene_add(scene, others.layers[i]);
}
