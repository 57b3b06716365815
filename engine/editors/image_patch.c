#include "editors/image_patch.h"

#include "base/memory.h"
#include "formats/png.h"
#include "formats/png_chunks.h"

#include <stdlib.h>
#include <string.h>

enum { NO_ENTRY = -1 };

typedef struct {
    const Raster *image;
    const Palette *palette;
    Picture old;
    bool *kept; /* for each of the image's pixels, whether the old picture's will do */
} Patch;

static uint8_t index_of(int32_t cell) {
    return cell == CELL_EMPTY ? TRANSPARENT : (uint8_t)cell;
}

static Rgba color_of(const Palette *palette, int index) {
    Rgb color = palette->colors[index];
    return index == TRANSPARENT ? (Rgba){0} : (Rgba){color.r, color.g, color.b, UINT8_MAX};
}

static bool same(Rgba a, Rgba b) {
    return memcmp(&a, &b, sizeof a) == 0;
}

static bool is_exact(const Patch *patch, int x, int y, int index) {
    Rgba old = picture_pixel(&patch->old, x, y);
    old.a = UINT8_MAX;
    return index == TRANSPARENT || same(old, color_of(patch->palette, index));
}

/* Marks the pixels that can stay as the old picture has them, and returns how many. Such a pixel
 * reads as the image's index in both palettes, and that colour is the same in both. */
static size_t find_kept(Patch *patch, const Palette *old_palette) {
    const Raster *image = patch->image;
    if (!patch->old.pixels) return 0;
    Misfits ignored;
    Image then =
        picture_to_image(&patch->old, old_palette ? old_palette : patch->palette, &ignored);
    Image now = picture_to_image(&patch->old, patch->palette, &ignored);
    size_t count = 0;
    for (int y = 0; y < int_min(image->height, then.height); y++) {
        for (int x = 0; x < int_min(image->width, then.width); x++) {
            uint8_t index = index_of(*raster_at(image, x, y));
            count += patch->kept[y * image->width + x] =
                *image_at(then, x, y) == index && *image_at(now, x, y) == index &&
                (old_palette ? same(color_of(old_palette, index), color_of(patch->palette, index))
                             : is_exact(patch, x, y, index));
        }
    }
    free(then.pixels);
    free(now.pixels);
    return count;
}

/* The entry of the picture's table that reads as `index`, made if need be. `taken` entries are
 * those that pixels use. */
static int find_entry(Picture *picture, bool taken[], const Palette *palette, int index) {
    Rgba color = color_of(palette, index);
    int count = picture->color_count;
    if (index < count && index != TRANSPARENT && same(picture->colors[index], color)) return index;
    bool in_place = index < count && picture->colors[index].a == UINT8_MAX && !taken[index];
    for (int i = 0; i < count && index == TRANSPARENT; i++) {
        if (picture->colors[i].a == 0) return i;
    }
    for (int i = 0; i < count && index != TRANSPARENT; i++) {
        if (same(picture->colors[i], color)) return i;
    }
    int entry = in_place ? index : count;
    while (entry >= 0 && (entry == PICTURE_COLORS_MAX || taken[entry])) entry--;
    if (entry == NO_ENTRY) return NO_ENTRY;
    picture->color_count = int_max(count, entry + 1);
    picture->colors[entry] = color;
    return entry;
}

/* False if the table has no room for the image's colours. */
static bool write_indexed(const Patch *patch, Picture *picture) {
    const Raster *image = patch->image;
    bool taken[PICTURE_COLORS_MAX] = {0}, wanted[PICTURE_COLORS_MAX] = {0};
    for (int y = 0, at = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, at++) {
            if (patch->kept[at]) {
                taken[picture->pixels[at] = patch->old.pixels[y * patch->old.width + x]] = true;
            } else {
                wanted[index_of(image->cells[at])] = true;
            }
        }
    }
    int entries[PICTURE_COLORS_MAX];
    for (int index = 0; index < PICTURE_COLORS_MAX; index++) {
        if (!wanted[index]) continue;
        entries[index] = find_entry(picture, taken, patch->palette, index);
        if (entries[index] == NO_ENTRY) return false;
        taken[entries[index]] = true;
    }
    for (size_t at = 0; at < raster_area(image); at++) {
        if (!patch->kept[at]) picture->pixels[at] = (uint8_t)entries[index_of(image->cells[at])];
    }
    return true;
}

static void write_rgba(const Patch *patch, Picture *picture) {
    const Raster *image = patch->image;
    picture->color_count = 0;
    for (int y = 0, at = 0; y < image->height; y++) {
        for (int x = 0; x < image->width; x++, at++) {
            ((Rgba *)picture->pixels)[at] =
                patch->kept[at] ? picture_pixel(&patch->old, x, y)
                                : color_of(patch->palette, index_of(image->cells[at]));
        }
    }
}

void image_patch(const Raster *image, const Palette *palette, ImageOriginal original, Buffer *out) {
    size_t count = raster_area(image);
    Patch patch = {image, palette, .kept = memory_alloc(count, sizeof(bool))};
    Error ignored; /* with no old picture, no pixel is kept */
    png_decode(original.file, &patch.old, &ignored);
    if (find_kept(&patch, original.palette) == count && image->width == patch.old.width &&
        image->height == patch.old.height) {
        buffer_append(out, original.file.data, original.file.size);
    } else {
        Picture picture = patch.old;
        picture.width = image->width;
        picture.height = image->height;
        picture.pixels = memory_alloc(count, sizeof(Rgba));
        if (picture.color_count == 0 || !write_indexed(&patch, &picture)) {
            write_rgba(&patch, &picture);
        }
        Buffer bare = {0};
        png_encode_picture(&picture, &bare);
        png_keep_notes(buffer_bytes(&bare), original.file, out);
        buffer_free(&bare);
        free(picture.pixels);
    }
    free(patch.old.pixels);
    free(patch.kept);
}
