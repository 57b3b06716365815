#include "shell/scene.h"

#include "base/util.h"

#include <assert.h>
#include <string.h>

void scene_add(Scene *scene, Layer layer) {
    assert(scene->count < SCENE_MAX_LAYERS);
    scene->layers[scene->count++] = layer;
}

/* Once anything differs, the rest of the memory is gone, so all that follows differs too. */
static bool remember(Buffer *memory, size_t *at, const void *data, size_t size) {
    bool same = *at + size <= memory->size && memcmp(memory->data + *at, data, size) == 0;
    if (!same) {
        buffer_truncate(memory, *at);
        buffer_append(memory, data, size);
    }
    *at += size;
    return !same;
}

static bool remember_look(Buffer *memory, size_t *at, const Layer *layer) {
    Image image = layer->image;
    Gradients gradients = layer->gradients;
    int shape[] = {image.width, image.height, layer->opacity != NULL, gradients.count};
    bool changed = remember(memory, at, shape, sizeof shape);
    changed |= remember(memory, at, layer->palette->colors, sizeof layer->palette->colors);
    if (layer->opacity) changed |= remember(memory, at, layer->opacity, 256);
    if (gradients.count)
        changed |= remember(memory, at, gradients.items, gradients.count * sizeof(Gradient));
    changed |= remember(memory, at, image.pixels, image_area(image));
    return changed;
}

bool scene_remember(const Scene *scene, Buffer *memory) {
    size_t at = 0;
    bool changed = remember(memory, &at, &scene->count, sizeof scene->count);
    changed |= remember(memory, &at, &scene->backdrop, sizeof scene->backdrop);
    for (const Layer *layer = scene->layers; layer < scene->layers + scene->count; layer++) {
        changed |= remember(memory, &at, &layer->place, sizeof layer->place);
        changed |= remember_look(memory, &at, layer);
    }
    return changed;
}

bool layer_remember(const Layer *layer, Buffer *memory) {
    return remember_look(memory, &(size_t){0}, layer);
}

void layer_to_rgba(const Layer *layer, uint8_t *out, size_t pitch) {
    const Rgb *palette = layer->palette->colors;
    uint8_t colors[256][4];
    for (int i = 0; i < 256; i++) {
        memcpy(colors[i], &palette[i], sizeof(Rgb));
        colors[i][3] = layer->opacity ? layer->opacity[i] : UINT8_MAX;
    }
    const uint8_t *pixel = layer->image.pixels;
    size_t width = (size_t)layer->image.width;
    Gradients gradients = layer->gradients;
    for (int y = 0; y < layer->image.height; y++, out += pitch) {
        for (int i = 0; i < gradients.count; i++) {
            int index = gradients.items[i].index;
            const Recolor *row = &gradients.items[i].rows[y];
            memcpy(colors[index], row->set ? &row->color : &palette[index], sizeof(Rgb));
        }
#pragma GCC unroll 8
        for (size_t x = 0; x < width; x++) memcpy(out + 4 * x, colors[*pixel++], 4);
    }
}

Rect rect_fit(Rect room, int width, int height) {
    int scale = int_max(1, int_min(room.width / width, room.height / height));
    return rect_centered(room, width * scale, height * scale);
}

Rect rect_fill(Rect room, int width, int height) {
    int filled_height = int_min(room.height, room.width * height / width);
    if (filled_height < height) return rect_fit(room, width, height);
    int filled_width = filled_height < room.height ? room.width : filled_height * width / height;
    return rect_centered(room, filled_width, filled_height);
}

int place_to_pixel(int at, int start, int length, int size) {
    int64_t scaled = (int64_t)(at - start) * size;
    return (int)(scaled / length - (scaled % length < 0));
}
