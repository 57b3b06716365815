/* Sends scenes to the page. Most of one is like the last, so only what has changed goes. */
#include "base/util.h"
#include "gfx/kernels.h"
#include "host/web/web.h"

#include <string.h>

/* A layer as the page last had it. */
typedef struct {
    Buffer look; /* all but its pixels */
    Buffer pixels;
} SentLayer;

static SentLayer sent_layers[SCENE_MAX_LAYERS];
static Buffer rgba;

/* Emscripten's memcmp goes a byte at a time unless both sides are aligned. */
static int first_difference(const uint8_t *a, const uint8_t *b, int count) {
    int at = 0;
    while (at + WORD <= count && word_load(a + at) == word_load(b + at)) at += WORD;
    while (at < count && a[at] == b[at]) at++;
    return at;
}

/* The smallest rectangle that holds every pixel that differs. It brings `old` up to date. */
static Rect take_differences(Image image, uint8_t *old) {
    int left = image.width, right = 0, top = -1, bottom = 0;
    for (int y = 0; y < image.height; y++, old += image.width) {
        const uint8_t *row = image_at(image, 0, y);
        int first = first_difference(row, old, image.width), end = image.width;
        if (first == end) continue;
        while (end > right && row[end - 1] == old[end - 1]) end--;
        left = int_min(left, first), right = end, bottom = y + 1;
        if (top < 0) top = y;
        memcpy(old, row, (size_t)image.width);
    }
    return top < 0 ? (Rect){0} : (Rect){left, top, right - left, bottom - top};
}

static Rect take_changes(const Layer *layer, SentLayer *sent) {
    Image image = layer->image;
    Layer look = *layer;
    look.image.height = 0;
    bool restyled = layer_remember(&look, &sent->look) || sent->pixels.size != image_area(image);
    if (!restyled) {
        Rect changed = take_differences(image, sent->pixels.data);
        /* A gradient's colours go by the row, which layer_to_rgba counts from the top. */
        if (changed.height == 0 || layer->gradients.count == 0) return changed;
    }
    buffer_set(&sent->pixels, (Bytes){image.pixels, image_area(image)});
    return (Rect){0, 0, image.width, image.height};
}

/* In bands, which stay in the processor's cache. A gradient's rows count from the top. */
static void send_rows(const Layer *layer, Rect changed) {
    enum { BAND_PIXELS = 16384 };
    int band = layer->gradients.count > 0 ? changed.height : BAND_PIXELS / layer->image.width + 1;
    size_t pitch = (size_t)layer->image.width * sizeof(Rgba);
    buffer_truncate(&rgba, 0);
    uint8_t *out = buffer_extend(&rgba, (size_t)band * pitch);
    page_changed(changed.x, changed.y, changed.width, changed.height);
    for (int y = changed.y, end = y + changed.height; y < end; y += band) {
        Layer rows = *layer;
        rows.image.pixels = image_at(layer->image, 0, y);
        rows.image.height = int_min(band, end - y);
        layer_to_rgba(&rows, out, pitch);
        page_rows(out, y, rows.image.height);
    }
}

void picture_show(const Scene *scene) {
    page_scene(scene->backdrop.r, scene->backdrop.g, scene->backdrop.b);
    for (int i = 0; i < scene->count; i++) {
        const Layer *layer = &scene->layers[i];
        Rect place = layer->place, changed = take_changes(layer, &sent_layers[i]);
        page_layer(layer->image.width, layer->image.height, place.x, place.y, place.width,
                   place.height);
        if (changed.height > 0) send_rows(layer, changed);
    }
}
