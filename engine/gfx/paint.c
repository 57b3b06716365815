/* With an effect on, a block is drawn a piece at a time: the piece is packed into a small buffer,
 * each effect makes one pass over the buffer, and a masked copy puts it on the target. */
#include "gfx/paint.h"

enum {
    PIECE_WIDTH = 256,
    PIECE_PIXELS = 2048,
    MANY_PIXELS = 4096, /* a fade of so many works out all of its colour's blends at once */
    FEW_PIXELS = 4,     /* a box of so few is drawn a pixel at a time */
};

/* The dither's four bits for a row, the leftmost highest. */
static unsigned dither_row(const Gfx *gfx, int y) {
    return gfx->dither >> (12 - 4 * (y & 3)) & 0xf;
}

void paint_pixel(Gfx *gfx, int x, int y, uint8_t color) {
    Tint *tint = &gfx->tint;
    uint8_t *place = image_at(gfx->target, x, y);
    if (!(dither_row(gfx, y) & 8 >> (x & 3)) || tint->opacity == 0) return;
    if (UNLIKELY(gfx->erasing)) {
        if (color_erases(gfx, color)) *place = TRANSPARENT;
        return;
    }
    color = gfx->swap[color];
    color = tint->opacity == TINT_ONE ? tint_shade(tint, color) : tint_blend(tint, color, *place);
    if (color != TRANSPARENT) *place = color;
}

void paint_mixed(Gfx *gfx, int x, int y, uint8_t index, Rgba color, int opacity, Blend mode) {
    Tint *tint = &gfx->tint;
    uint8_t *place = image_at(gfx->target, x, y), swapped = gfx->swap[index];
    if (!(dither_row(gfx, y) & 8 >> (x & 3)) || swapped == TRANSPARENT) return;
    int alpha = (blend_scale(color.a, opacity) * tint->opacity + TINT_ONE / 2) / TINT_ONE;
    bool covers = alpha == ALPHA_FULL && mode == BLEND_NORMAL;
    if (covers || *place == TRANSPARENT || gfx->erasing) {
        if (alpha >= ALPHA_HALF) *place = gfx->erasing ? TRANSPARENT : tint_shade(tint, swapped);
    } else if (alpha > 0) {
        Rgb own =
            swapped == index ? (Rgb){color.r, color.g, color.b} : gfx->palette.colors[swapped];
        Rgb over = tint_brighten(tint, own), under = gfx->palette.colors[*place];
        Rgba mixed = blend_over((Rgba){under.r, under.g, under.b, ALPHA_FULL},
                                (Rgba){over.r, over.g, over.b, ALPHA_FULL}, alpha, mode);
        *place = tint_nearest(tint, (Rgb){mixed.r, mixed.g, mixed.b});
    }
}

/* Packs rows into whole words, padded with TRANSPARENT. Returns the bytes written. */
static inline int pack(uint8_t *out, Source source, int width, int height) {
    int last = (width - 1) & -WORD, rest = width - last, pitch = last + WORD;
    uint64_t padding = word_load(bytes_beyond(rest));
    for (int x = 0; x < pitch; x += WORD) {
        uint64_t pad = x == last ? padding : 0;
        if (source.mirrored) {
            const uint8_t *from = source.pixels - int_min(x + WORD, width) + 1;
            int shift = x == last ? 8 * (WORD - rest) : 0;
            for (int y = 0; y < height; y++) {
                uint64_t word = __builtin_bswap64(word_load(from + y * source.pitch));
                word_store(out + y * pitch + x, word >> shift | pad);
            }
        } else {
            for (int y = 0; y < height; y++) {
                uint64_t word = word_load(source.pixels + y * source.pitch + x);
                word_store(out + y * pitch + x, word | pad);
            }
        }
    }
    return pitch * height;
}

/* Four pixels from (x, y) rightwards: 255 where the dither skips one, else 0. */
static uint32_t dither_holes(const Gfx *gfx, int x, int y) {
    uint32_t skipped = (~dither_row(gfx, y) & 0xf) * 0x11 >> (4 - (x & 3)) & 0xf;
    /* The product holds the four bits four times, so that each byte's top bit is a different one.
     */
    return (skipped * 0x80402010 >> 7 & 0x01010101) * 0xff;
}

static void apply_dither(const Gfx *gfx, Box box, uint8_t *pixels, int pitch) {
    for (int y = box.top; y < box.bottom; y++, pixels += pitch) {
        uint64_t holes = dither_holes(gfx, box.left, y) * UINT64_C(0x100000001);
        for (int x = 0; x < pitch; x += WORD) word_store(pixels + x, word_load(pixels + x) | holes);
    }
}

/* Each of the three loops below lets a kernel run until it meets a colour that the tint has not
 * worked out, does one step's pixels by hand, which works them out, and goes on. */
static void apply_shade(Gfx *gfx, uint8_t *pixels, int count) {
    for (int i = 0; i < count;) {
        i += gfx->kernels->remap_known(pixels + i, count - i, gfx->tint.shades);
        for (int end = int_min(i + KERNEL_STEP, count); i < end; i++) {
            pixels[i] = tint_shade(&gfx->tint, pixels[i]);
        }
    }
}

static void apply_blend(Gfx *gfx, uint8_t *pixels, const uint8_t *under, int count) {
    const uint8_t *table = (const uint8_t *)gfx->tint.blends;
    for (int i = 0; i < count;) {
        i += gfx->kernels->blend_known(pixels + i, under + i, count - i, table);
        for (int end = int_min(i + KERNEL_STEP, count); i < end; i++) {
            uint8_t known = gfx->tint.blends[pixels[i]][under[i]];
            pixels[i] = known != TINT_UNKNOWN ? known : tint_blend(&gfx->tint, pixels[i], under[i]);
        }
    }
}

static void fade_run(Gfx *gfx, uint8_t *pixels, int count, uint8_t color) {
    const uint8_t *table = tint_blend_row(&gfx->tint, color);
    if (count >= MANY_PIXELS) tint_blend_all(&gfx->tint, color);
    for (int i = 0; i < count;) {
        i += gfx->kernels->remap_known(pixels + i, count - i, table);
        for (int end = int_min(i + KERNEL_STEP, count); i < end; i++) {
            uint8_t known = table[pixels[i]];
            pixels[i] = known != TINT_UNKNOWN ? known : tint_blend(&gfx->tint, color, pixels[i]);
        }
    }
}

ALWAYS_INLINE void paint_piece(Gfx *gfx, Box box, int width, int height, Source source) {
    _Alignas(KERNEL_STEP) uint8_t pixels[PIECE_PIXELS + IMAGE_SLACK], under[PIECE_PIXELS];
    uint8_t *to = image_at(gfx->target, box.left, box.top);
    int count = pack(pixels, source, width, height), pitch = (width + WORD - 1) & -WORD;
    if (gfx->dither != DITHER_SOLID) apply_dither(gfx, box, pixels, pitch);
    if (gfx->swapped) gfx->kernels->remap(pixels, count, gfx->swap);
    if (UNLIKELY(gfx->erasing)) {
        gfx->kernels->stencil(to, gfx->target.width, pixels, pitch, width, height, TRANSPARENT);
        return;
    }
    if (gfx->tint.opacity != TINT_ONE) {
        pack(under, (Source){to, gfx->target.width, false}, width, height);
        apply_blend(gfx, pixels, under, count);
    } else if (gfx->tint.brightness != TINT_ONE) {
        apply_shade(gfx, pixels, count);
    }
    gfx->kernels->copy(to, gfx->target.width, pixels, pitch, width, height);
}

static __attribute__((noinline)) void paint_in_pieces(Gfx *gfx, Box box, Source source) {
    for (int left = box.left; left < box.right; left += PIECE_WIDTH) {
        int width = int_min(box.right - left, PIECE_WIDTH), across = left - box.left;
        int rows = PIECE_PIXELS / ((width + WORD - 1) & -WORD);
        for (int top = box.top; top < box.bottom; top += rows) {
            int height = int_min(box.bottom - top, rows);
            Source piece = source;
            piece.pixels += (top - box.top) * source.pitch + (source.mirrored ? -across : across);
            paint_piece(gfx, (Box){left, top, left + width, top + height}, width, height, piece);
        }
    }
}

static inline bool paint_cell(Gfx *gfx, Box box, Source source) {
    const Tint *tint = &gfx->tint;
    Effects effects = {.mirrored = source.mirrored, .swap = gfx->swapped ? gfx->swap : NULL};
    if (gfx->dither != DITHER_SOLID) {
        for (int y = 0; y < 4; y++) effects.holes[y] = dither_holes(gfx, box.left, box.top + y);
    }
    if (tint->opacity != TINT_ONE) {
        effects.blends = (const uint8_t *)tint->blends;
        effects.blended_colors = tint->used_rows;
        effects.blended_count = tint->used_row_count;
    } else if (tint->brightness != TINT_ONE) {
        effects.shades = tint->shades;
    }
    int width = box.right - box.left;
    return gfx->kernels->paint_cell(image_at(gfx->target, box.left, box.top), gfx->target.width,
                                    source.pixels - (source.mirrored ? width - 1 : 0), source.pitch,
                                    width, &effects);
}

void paint_block(Gfx *gfx, Box box, Source source) {
    if (gfx->tint.opacity < (gfx->erasing ? TINT_ONE / 2 : 1)) return;
    bool cell = box.right - box.left <= WORD && box.bottom - box.top == WORD && !gfx->erasing;
    if (cell && gfx->kernels->paint_cell && paint_cell(gfx, box, source)) return;
    paint_in_pieces(gfx, box, source);
}

static void fill_rows(Image target, Box box, Wide ink) {
    int width = box.right - box.left, height = box.bottom - box.top;
    uint8_t *row = image_at(target, box.left, box.top);
    if (width < (int)sizeof ink) {
        for (; height > 0; height--, row += target.width) wide_fill(row, ink, bytes_beyond(width));
    } else if (width <= 2 * (int)sizeof ink) {
#pragma GCC unroll 4
        for (; height > 0; height--, row += target.width) {
            memcpy(row, &ink, sizeof ink);
            memcpy(row + width - sizeof ink, &ink, sizeof ink);
        }
    } else {
        for (; height > 0; height--, row += target.width) memset(row, (uint8_t)ink[0], width);
    }
}

static void paint_box_with_effects(Gfx *gfx, Box box, uint8_t color) {
    int width = box.right - box.left, height = box.bottom - box.top;
    if (gfx->swap[color] == TRANSPARENT || gfx->tint.opacity == 0) return;
    if (width * height <= FEW_PIXELS) {
        for (int y = box.top; y < box.bottom; y++) {
            for (int x = box.left; x < box.right; x++) paint_pixel(gfx, x, y, color);
        }
    } else if (gfx->dither != DITHER_SOLID) {
        uint8_t row[MAX_IMAGE_SIDE + WORD];
        memset(row, color, (size_t)width + WORD);
        paint_block(gfx, box, (Source){row, 0, false});
    } else if (width == gfx->target.width) {
        fade_run(gfx, image_at(gfx->target, 0, box.top), width * height, gfx->swap[color]);
    } else {
        for (int y = box.top; y < box.bottom; y++) {
            fade_run(gfx, image_at(gfx->target, box.left, y), width, gfx->swap[color]);
        }
    }
}

static void erase_dithered(const Gfx *gfx, Box box) {
    for (int y = box.top; y < box.bottom; y++) {
        uint64_t skipped = dither_holes(gfx, box.left, y) * UINT64_C(0x100000001);
        for (int x = box.left; x < box.right; x += WORD) {
            uint8_t *place = image_at(gfx->target, x, y);
            uint64_t beyond = word_load(bytes_beyond(int_min(box.right - x, WORD)));
            word_store(place, word_load(place) | ~(skipped | beyond));
        }
    }
}

void paint_box(Gfx *gfx, Box box, uint8_t color) {
    Pen pen = pen_for(gfx, color);
    if (LIKELY(pen.solid)) {
        fill_rows(gfx->target, box, pen.ink);
    } else if (!gfx->erasing) {
        paint_box_with_effects(gfx, box, color);
    } else if (color_erases(gfx, color)) {
        erase_dithered(gfx, box);
    }
}

void gfx_span(Gfx *gfx, int x, int y, int count, uint8_t color) {
    if (count > 0) paint_box(gfx, (Box){x, y, x + count, y + 1}, color);
}

void gfx_row(Gfx *gfx, int x, int y, int count, const uint8_t *pixels) {
    if (count <= 0) return;
    if (gfx->plain) {
        gfx->kernels->copy(image_at(gfx->target, x, y), 0, pixels, 0, count, 1);
    } else {
        paint_block(gfx, (Box){x, y, x + count, y + 1}, (Source){pixels, 0, false});
    }
}
