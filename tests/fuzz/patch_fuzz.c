/* The editors save a map or an image over the file that it came from. Whatever that file held, the
 * result reads as what was edited. The input's first bytes choose the edit. */
#include "fuzz.h"

#include "base/memory.h"
#include "editors/image_patch.h"
#include "editors/map_patch.h"
#include "formats/map_file.h"
#include "formats/png.h"

#include <string.h>

enum { QUICK_SIDE = 128, SAME_SIZE = 2 };

typedef struct {
    uint8_t width, height, at, value;
} Edit;

/* A copy, grown or shrunk a little, with one cell changed. */
static Raster edited(const Raster *old, Edit edit) {
    Raster changed = {int_clamp(old->width + (int)(edit.width % 5) - SAME_SIZE, 1, MAX_MAP_SIDE),
                      int_clamp(old->height + (int)(edit.height % 5) - SAME_SIZE, 1, MAX_MAP_SIDE),
                      NULL};
    changed.cells = memory_alloc(raster_area(&changed), sizeof *changed.cells);
    for (size_t i = 0; i < raster_area(&changed); i++) changed.cells[i] = CELL_EMPTY;
    raster_paste(&changed, old, 0, 0, false);
    changed.cells[edit.at % raster_area(&changed)] = (int32_t)(edit.value % 12) - 1;
    return changed;
}

static void try_map(Bytes text, Edit edit) {
    TileMap map, again;
    Error error;
    if (!map_file_parse("map.csv", text, &map, &error)) return;
    Raster old = {map.cols, map.rows, map.tiles}, changed = edited(&old, edit);
    Buffer saved = {0};
    map_patch(&changed, &old, text, &saved);
    check(map_file_parse("map.csv", buffer_bytes(&saved), &again, &error));
    check(again.cols == changed.width && again.rows == changed.height);
    check(memcmp(again.tiles, changed.cells, raster_area(&changed) * sizeof *changed.cells) == 0);
    buffer_free(&saved);
    free(map.tiles);
    free(again.tiles);
    free(changed.cells);
}

/* No cells unless it is a small PNG. */
static Raster read_image(Bytes file, const Palette *palette) {
    Picture picture;
    Error error;
    Raster raster = {0};
    if (png_decode(file, &picture, &error) &&
        int_max(picture.width, picture.height) <= QUICK_SIDE) {
        Image image = picture_to_image(&picture, palette, &(Misfits){0});
        raster = (Raster){image.width, image.height, NULL};
        raster.cells = memory_alloc(raster_area(&raster), sizeof *raster.cells);
        for (size_t i = 0; i < raster_area(&raster); i++) {
            raster.cells[i] = image.pixels[i] == TRANSPARENT ? CELL_EMPTY : image.pixels[i];
        }
        free(image.pixels);
    }
    free(picture.pixels);
    return raster;
}

static void try_image(Bytes file, Edit edit) {
    Palette palette = palette_default();
    Raster old = read_image(file, &palette);
    if (old.cells && int_max(old.width, old.height) <= QUICK_SIDE / 2) {
        Raster changed = edited(&old, edit);
        Buffer saved = {0};
        image_patch(&changed, &palette, (ImageOriginal){file, &palette}, &saved);
        Raster again = read_image(buffer_bytes(&saved), &palette);
        check(again.width == changed.width && again.height == changed.height);
        check(memcmp(again.cells, changed.cells, raster_area(&changed) * sizeof *changed.cells) ==
              0);
        buffer_free(&saved);
        free(again.cells);
        free(changed.cells);
    }
    free(old.cells);
}

void fuzz_one(Bytes input) {
    Edit edit;
    if (input.size < sizeof edit) return;
    memcpy(&edit, input.data, sizeof edit);
    Buffer file = fuzz_mended_png((Bytes){input.data + sizeof edit, input.size - sizeof edit});
    try_map(buffer_bytes(&file), edit);
    try_image(buffer_bytes(&file), edit);
    buffer_free(&file);
}
