/* Writing clipped pixels through the draw state's effects. For the primitives in this folder:
 * places are in the target's pixels. */
#pragma once

#include "gfx/blend.h"
#include "gfx/gfx.h"

/* Pixels to draw, from the leftmost of the top row as drawn. */
typedef struct {
    const uint8_t *pixels;
    int pitch;
    bool mirrored; /* each row is read backwards, so it ends at `pixels` */
} Source;

/* The box must lie inside the clip and not be empty. Source and target may overlap. */
void paint_box(Gfx *gfx, Box box, uint8_t color);
void paint_block(Gfx *gfx, Box box, Source source);
void paint_pixel(Gfx *gfx, int x, int y, uint8_t color);

/* Mixes a true colour with the pixel, and draws the nearest. `index` stands for it in the swaps. */
void paint_mixed(Gfx *gfx, int x, int y, uint8_t index, Rgba color, int opacity, Blend mode);

/* As paint_block, but quicker when there are no effects. */
static inline void paint_source(Gfx *gfx, Box box, Source source, bool from_target) {
    /* paint_block reads before it writes, so overlaps come out the same with every kernel. */
    if (LIKELY(gfx->plain && !source.mirrored && !from_target)) {
        gfx->kernels->copy(image_at(gfx->target, box.left, box.top), gfx->target.width,
                           source.pixels, source.pitch, box.right - box.left, box.bottom - box.top);
    } else {
        paint_block(gfx, box, source);
    }
}

/* Lines and edges are stepped with 32 binary places. The bias outweighs the error that those
 * gather, so that a place on a boundary rounds one way. */
#define FIXED_ONE ((int64_t)1 << 32)
enum { FIXED_BIAS = 1 << 15 };

/* Sixteen pixels. The compiler uses a vector register for it where there is one. */
typedef uint64_t Wide __attribute__((vector_size(16)));

/* Draws a run of a shape's pixels that are not of one colour. */
typedef struct Shader {
    void (*draw)(struct Shader *shader, Gfx *gfx, Box row);
} Shader;

/* One colour, made ready for a shape's many spans; or else a shader. */
typedef struct {
    Gfx *gfx;
    Image target;
    Box clip;
    uint8_t color;
    bool solid; /* every pixel becomes `ink`, whatever was there */
    Wide ink;
    Shader *shader;
} Pen;

/* While erasing: whether a shape of this colour makes any hole. */
static inline bool color_erases(const Gfx *gfx, uint8_t color) {
    bool hidden = gfx->swap[color] == TRANSPARENT && color != TRANSPARENT;
    return !hidden && gfx->tint.opacity >= TINT_ONE / 2;
}

static inline Pen pen_for(Gfx *gfx, uint8_t color) {
    uint8_t ink = color;
    if (UNLIKELY(!gfx->plain)) {
        if (gfx->erasing) {
            bool solid = gfx->dither == DITHER_SOLID && color_erases(gfx, color);
            return (Pen){gfx, gfx->target, gfx->clip, color, solid, {UINT64_MAX, UINT64_MAX}};
        }
        bool covers = gfx->dither == DITHER_SOLID && gfx->tint.opacity == TINT_ONE;
        ink = covers ? tint_shade(&gfx->tint, gfx->swap[color]) : TRANSPARENT;
    }
    Wide inks = {word_of(ink), word_of(ink)};
    return (Pen){gfx, gfx->target, gfx->clip, color, ink != TRANSPARENT, inks};
}

static inline void wide_fill(uint8_t *to, Wide ink, const uint8_t *keep) {
    Wide under, mask;
    memcpy(&under, to, sizeof under);
    memcpy(&mask, keep, sizeof mask);
    under = ink ^ ((under ^ ink) & mask);
    memcpy(to, &under, sizeof under);
}

/* Short runs are masked in rather than branched on, as their lengths cannot be predicted. */
static inline void fill_run(uint8_t *to, int count, Wide ink) {
    for (; UNLIKELY(count > KERNEL_STEP); count -= KERNEL_STEP, to += KERNEL_STEP) {
        memcpy(to, &ink, sizeof ink);
        memcpy(to + sizeof ink, &ink, sizeof ink);
    }
    wide_fill(to, ink, bytes_beyond(count));
    wide_fill(to + sizeof ink, ink, bytes_beyond(count) + sizeof ink);
}

/* From `left` to `right` inclusive, on a row that is inside the clip. */
static inline void pen_span(const Pen *pen, Coord left, Coord right, int y) {
    if (left < pen->clip.left) left = pen->clip.left;
    if (right >= pen->clip.right) right = pen->clip.right - 1;
    if (left > right) return;
    if (LIKELY(pen->solid)) {
        fill_run(image_at(pen->target, (int)left, y), (int)(right - left) + 1, pen->ink);
        return;
    }
    Box row = {(int)left, y, (int)right + 1, y + 1};
    if (pen->shader) {
        pen->shader->draw(pen->shader, pen->gfx, row);
    } else {
        paint_box(pen->gfx, row, pen->color);
    }
}
