/* A GIF counts time in hundredths of a second, and browsers slow down any delay under two. So a
 * picture stays for at least two frames, and its delay is the difference between the rounded times
 * of its start and end, which keeps the whole true to 60 frames a second. A picture is held back
 * until its end is known; then only the rectangle that differs from the one before is written. */
#include "formats/gif.h"

#include "base/limits.h"
#include "base/memory.h"
#include "gfx/gfx.h"

#include <gif_lib.h>
#include <stdlib.h>
#include <string.h>

enum {
    TICKS_PER_SECOND = 100,
    MIN_FRAMES = 2,
    MAX_FRAMES = 600 * FRAME_RATE, /* a delay has 16 bits */
    COLOR_RESOLUTION = 8,
};

typedef struct {
    uint8_t *pixels;
    Palette palette;
} Still;

struct GifWriter {
    Buffer *out;
    GifFileType *encoder;
    bool failed;
    int scale, width, height;
    Palette global_palette;
    Shot flat;
    Still written, held, newest;
    int64_t frames, held_since;
    uint8_t *row;
};

static int on_write(GifFileType *encoder, const GifByteType *data, int size) {
    GifWriter *gif = encoder->UserData;
    buffer_append(gif->out, data, (size_t)size);
    return size;
}

static void check(GifWriter *gif, int status) {
    gif->failed |= status != GIF_OK;
}

static size_t pixel_count(const GifWriter *gif) {
    return (size_t)gif->width * (size_t)gif->height;
}

static bool same_palette(const Palette *a, const Palette *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

static bool same_still(const GifWriter *gif, const Still *a, const Still *b) {
    return same_palette(&a->palette, &b->palette) &&
           memcmp(a->pixels, b->pixels, pixel_count(gif)) == 0;
}

static void copy_still(const GifWriter *gif, Still *to, const Still *from) {
    memcpy(to->pixels, from->pixels, pixel_count(gif));
    to->palette = from->palette;
}

/* One entry past the palette's own is black, and stands for every index beyond it. */
static ColorMapObject color_map(const Palette *palette, GifColorType colors[256]) {
    int bits = GifBitSize(palette->count + 1);
    for (int i = 0; i < 1 << bits; i++) {
        colors[i] =
            (GifColorType){palette->colors[i].r, palette->colors[i].g, palette->colors[i].b};
    }
    return (ColorMapObject){.ColorCount = 1 << bits, .BitsPerPixel = bits, .Colors = colors};
}

static void begin(GifWriter *gif, const Image *screen, const Palette *palette) {
    gif->width = screen->width;
    gif->height = screen->height;
    gif->global_palette = *palette;
    gif->written.pixels = memory_alloc(pixel_count(gif), 1);
    gif->held.pixels = memory_alloc(pixel_count(gif), 1);
    gif->newest.pixels = memory_alloc(pixel_count(gif), 1);
    gif->row = memory_alloc((size_t)gif->width, (size_t)gif->scale);

    GifColorType colors[256];
    ColorMapObject map = color_map(palette, colors);
    static const char LOOP_NAME[] = "NETSCAPE2.0";
    static const uint8_t LOOP_FOREVER[] = {1, 0, 0};
    GifFileType *encoder = gif->encoder;
    EGifSetGifVersion(encoder, true);
    check(gif, EGifPutScreenDesc(encoder, gif->width * gif->scale, gif->height * gif->scale,
                                 COLOR_RESOLUTION, 0, &map));
    check(gif, EGifPutExtensionLeader(encoder, APPLICATION_EXT_FUNC_CODE));
    check(gif, EGifPutExtensionBlock(encoder, sizeof LOOP_NAME - 1, LOOP_NAME));
    check(gif, EGifPutExtensionBlock(encoder, sizeof LOOP_FOREVER, LOOP_FOREVER));
    check(gif, EGifPutExtensionTrailer(encoder));
}

/* Never empty, since a delay needs a picture to belong to. */
static Box changed_area(const GifWriter *gif) {
    if (gif->held_since == 0 || !same_palette(&gif->held.palette, &gif->written.palette)) {
        return (Box){0, 0, gif->width, gif->height};
    }
    Box area = {gif->width, gif->height, 0, 0};
    for (int y = 0, at = 0; y < gif->height; y++) {
        for (int x = 0; x < gif->width; x++, at++) {
            if (gif->held.pixels[at] == gif->written.pixels[at]) continue;
            area = (Box){int_min(area.left, x), int_min(area.top, y), int_max(area.right, x + 1),
                         y + 1};
        }
    }
    return area.right > 0 ? area : (Box){0, 0, 1, 1};
}

static int64_t ticks_at(int64_t frame) {
    return (frame * TICKS_PER_SECOND + FRAME_RATE / 2) / FRAME_RATE;
}

static void write_delay(GifWriter *gif) {
    GraphicsControlBlock control = {
        .DisposalMode = DISPOSE_DO_NOT,
        .DelayTime = (int)(ticks_at(gif->frames) - ticks_at(gif->held_since)),
        .TransparentColor = NO_TRANSPARENT_COLOR,
    };
    GifByteType extension[4];
    int size = (int)EGifGCBToExtension(&control, extension);
    check(gif, EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, size, extension));
}

/* Writes the held picture, as lasting until now. */
static void write_held(GifWriter *gif) {
    write_delay(gif);
    const Palette *palette = &gif->held.palette;
    GifColorType colors[256];
    ColorMapObject map = color_map(palette, colors);
    Box area = changed_area(gif);
    int scale = gif->scale, width = (area.right - area.left) * scale;
    check(gif, EGifPutImageDesc(gif->encoder, area.left * scale, area.top * scale, width,
                                (area.bottom - area.top) * scale, false,
                                same_palette(palette, &gif->global_palette) ? NULL : &map));
    for (int y = area.top; y < area.bottom && !gif->failed; y++) {
        const uint8_t *pixels = &gif->held.pixels[y * gif->width + area.left];
        for (int x = 0; x < width; x++) {
            gif->row[x] = (uint8_t)int_min(pixels[x / scale], palette->count);
        }
        for (int i = 0; i < scale; i++) check(gif, EGifPutLine(gif->encoder, gif->row, width));
    }
    /* giflib would go on using a local colour map for the pictures that follow. */
    GifFreeMapObject(gif->encoder->Image.ColorMap);
    gif->encoder->Image.ColorMap = NULL;
    copy_still(gif, &gif->written, &gif->held);
    gif->held_since = gif->frames;
}

GifWriter *gif_create(int scale, Buffer *out) {
    GifWriter *gif = memory_alloc(1, sizeof *gif);
    *gif = (GifWriter){.out = out, .scale = scale, .encoder = EGifOpen(gif, on_write, &(int){0})};
    if (!gif->encoder) abort(); /* only a lack of memory can make it fail */
    return gif;
}

/* A screen of another size than the first is cropped, or padded with colour 0. */
static void take_screen(GifWriter *gif, const Image *screen, const Palette *palette) {
    memset(gif->newest.pixels, 0, pixel_count(gif));
    for (int y = 0; y < int_min(gif->height, screen->height); y++) {
        memcpy(&gif->newest.pixels[y * gif->width], &screen->pixels[y * screen->width],
               (size_t)int_min(gif->width, screen->width));
    }
    gif->newest.palette = *palette;
}

void gif_add(GifWriter *gif, const Shot *shot) {
    shot_flatten(&gif->flat, shot);
    if (gif->frames == 0) begin(gif, &gif->flat.image, &gif->flat.palette);
    take_screen(gif, &gif->flat.image, &gif->flat.palette);
    int64_t held_for = gif->frames - gif->held_since;
    bool due = held_for >= MAX_FRAMES ||
               (held_for >= MIN_FRAMES && !same_still(gif, &gif->newest, &gif->held));
    if (due) write_held(gif);
    if (due || gif->frames == 0) copy_still(gif, &gif->held, &gif->newest);
    gif->frames++;
}

static void close_encoder(GifWriter *gif) {
    if (gif->encoder) check(gif, EGifCloseFile(gif->encoder, &(int){0}));
    gif->encoder = NULL;
}

/* The GIF ends on the run's last frame, and gives even that one time to be seen. */
bool gif_finish(GifWriter *gif) {
    if (gif->frames == 0) return false;
    copy_still(gif, &gif->held, &gif->newest);
    if (ticks_at(gif->frames) - ticks_at(gif->held_since) < 2) gif->frames++;
    write_held(gif);
    close_encoder(gif);
    return !gif->failed;
}

void gif_destroy(GifWriter *gif) {
    if (!gif) return;
    close_encoder(gif);
    free(gif->written.pixels);
    free(gif->held.pixels);
    free(gif->newest.pixels);
    free(gif->row);
    shot_free(&gif->flat);
    free(gif);
}
