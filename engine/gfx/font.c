/* Text is stencilled straight onto the target. With an effect on, it goes to a scratch tile first,
 * so that the effect meets each pixel once even where outline, shadow and letters overlap. */
#include "gfx/font.h"

#include "base/text.h"
#include "gfx/paint.h"

enum { TILE_WIDTH = 128, TILE_HEIGHT = 64 };

static const Glyph *search_glyph(const Font *font, uint32_t character) {
    int low = 0, high = font->glyph_count;
    while (low < high) {
        int middle = (low + high) / 2;
        if (font->glyphs[middle].character == character) return &font->glyphs[middle];
        if (font->glyphs[middle].character < character) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return &font->glyphs[font->missing];
}

/* Takes a character off the front of `text`, which must not be empty. */
static inline const Glyph *next_glyph(const Font *font, Bytes *text) {
    if (UNLIKELY(text->data[0] >= FONT_ASCII)) {
        Bytes rest = *text; /* so that the caller's can stay in registers */
        const Glyph *glyph = search_glyph(font, utf8_next(&rest));
        *text = rest;
        return glyph;
    }
    text->size--;
    return &font->glyphs[font->ascii[*text->data++]];
}

uint32_t font_first_missing(const Font *font, Bytes text) {
    while (text.size > 0) {
        if (text.size >= WORD && !(word_load(text.data) & word_of(FONT_ASCII))) {
            text = bytes_after(text, WORD);
        } else if (text.data[0] < FONT_ASCII) {
            text = bytes_after(text, 1);
        } else {
            uint32_t character = utf8_next(&text);
            if (search_glyph(font, character) == &font->glyphs[font->missing]) return character;
        }
    }
    return 0;
}

bool font_has(const Font *font, Bytes text) {
    while (text.size > 0) {
        bool blank = text.data[0] == ' ' || text.data[0] == '\n';
        if (next_glyph(font, &text) == &font->glyphs[font->missing] && !blank) return false;
    }
    return true;
}

static Coord line_width(const TextStyle *style, Bytes line) {
    Coord width = 0;
    while (line.size > 0) width += next_glyph(style->font, &line)->advance;
    return width * style->scale;
}

static int line_height(const TextStyle *style) {
    return style->line_height ? style->line_height : style->font->height * style->scale;
}

/* How many bytes of `text` go on a line. The gap after the last letter may overhang. */
static size_t bytes_that_fit(const TextStyle *style, Bytes text) {
    size_t word_end = 0;
    Coord x = 0;
    for (Bytes rest = text; rest.size > 0;) {
        size_t at = text.size - rest.size;
        if (text.data[at] == '\n') return at;
        bool space = text.data[at] == ' ';
        if (space && at > 0 && text.data[at - 1] != ' ') word_end = at;
        const Glyph *glyph = next_glyph(style->font, &rest);
        bool overflows = (x + glyph->width) * style->scale > style->wrap_width;
        if (overflows && !space && at > 0) return word_end ? word_end : at;
        x += glyph->advance;
    }
    return text.size;
}

bool font_next_line(const TextStyle *style, Bytes *text, Bytes *line) {
    size_t end;
    if (style->wrap_width > 0) {
        end = bytes_that_fit(style, *text);
    } else {
        const uint8_t *newline = text->size ? memchr(text->data, '\n', text->size) : NULL;
        end = newline ? (size_t)(newline - text->data) : text->size;
    }
    *line = (Bytes){text->data, end};
    if (end == text->size) {
        text->size = 0;
        return false;
    }
    if (text->data[end] == '\n') {
        end++;
    } else {
        while (end < text->size && text->data[end] == ' ') end++;
    }
    *text = (Bytes){text->data + end, text->size - end};
    return true;
}

TextSize font_measure(const TextStyle *style, Bytes text) {
    TextSize size = {0, 0};
    for (bool more = true; more; size.height += line_height(style)) {
        Bytes line;
        more = font_next_line(style, &text, &line);
        Coord width = line_width(style, line);
        if (width > size.width) size.width = width;
    }
    return size;
}

/* Where text is stencilled, with no effects. */
typedef struct {
    const Kernels *kernels;
    Image image;
    Box clip;
    Countdown *countdown;
} Canvas;

/* `color` is TRANSPARENT for the glyph's own colours. */
static void draw_glyph(const Canvas *canvas, Image glyphs, Box part, Coord x, Coord y, int scale,
                       uint8_t color) {
    Box box = box_cut(canvas->clip, x, y, (part.right - part.left) * scale,
                      (part.bottom - part.top) * scale);
    if (box_is_empty(box)) return;
    countdown_spend(canvas->countdown, (box.right - box.left) * (box.bottom - box.top));
    if (scale == 1) {
        uint8_t *to = image_at(canvas->image, box.left, box.top);
        const uint8_t *from =
            image_at(glyphs, part.left + (int)(box.left - x), part.top + (int)(box.top - y));
        int width = box.right - box.left, height = box.bottom - box.top;
        if (color == TRANSPARENT) {
            canvas->kernels->copy(to, canvas->image.width, from, glyphs.width, width, height);
        } else {
            canvas->kernels->stencil(to, canvas->image.width, from, glyphs.width, width, height,
                                     color);
        }
        return;
    }
    uint8_t row[MAX_IMAGE_SIDE + TEXT_MAX_SCALE + IMAGE_SLACK];
    for (int top = box.top; top < box.bottom;) {
        int down = (int)(top - y), across = (int)(box.left - x), width = box.right - box.left;
        int rows = int_min(scale - down % scale, box.bottom - top);
        const uint8_t *from = image_at(glyphs, part.left + across / scale, part.top + down / scale);
        for (int filled = 0; filled < across % scale + width; filled += scale, from++) {
            uint8_t pixel = *from == TRANSPARENT || color == TRANSPARENT ? *from : color;
            for (int i = 0; i < scale; i += WORD) word_store(row + filled + i, word_of(pixel));
        }
        canvas->kernels->copy(image_at(canvas->image, box.left, top), canvas->image.width,
                              row + across % scale, 0, width, rows);
        top += rows;
    }
}

enum { STRIP_WIDTH = 128, STRIP_PITCH = STRIP_WIDTH + WORD, STRIP_HEIGHT = 32 };

/* Copies a word from each of a glyph's rows to a strip. All but the first `width` pixels of each
 * become TRANSPARENT. */
ALWAYS_INLINE void lay_columns(uint8_t *to, const uint8_t *from, int pitch, int width, int height) {
    uint64_t beyond = word_load(bytes_beyond(width));
#pragma GCC unroll FONT_MONO_HEIGHT
    for (int row = 0; row < height; row++, from += pitch)
        word_store(to + row * STRIP_PITCH, word_load(from) | beyond);
}

/* The common case: takes off `line` the glyphs that lie wholly between `x` and the clip's right
 * edge and overlap no other, and returns the place after them. They are laid side by side in a
 * buffer, and stencilled as one block. With `narrow` it also stops at one wider than a word. */
ALWAYS_INLINE int draw_strip(const Canvas *canvas, const Font *font, Bytes *line, int x, int y,
                             int height, bool narrow, uint8_t color) {
    uint8_t strip[STRIP_PITCH * STRIP_HEIGHT + IMAGE_SLACK];
    const Image glyphs = *font->image;
    int width = 0, room = int_min(canvas->clip.right - x, STRIP_WIDTH);
    Bytes rest = *line;
    while (rest.size > 0) {
        Bytes after = rest;
        const Glyph *glyph = next_glyph(font, &after);
        int advance = glyph->advance;
        if (glyph->width > advance || (narrow && advance > WORD) || width + advance > room) break;
        const uint8_t *from = image_at(glyphs, glyph->x, glyph->y);
        if (LIKELY(advance <= WORD)) {
            lay_columns(strip + width, from, glyphs.width, glyph->width, height);
        } else {
            for (int across = 0; across < advance; across += WORD) {
                int done = int_min(across, glyph->width); /* the gap after it is not in the image */
                lay_columns(strip + width + across, from + done, glyphs.width,
                            int_min(glyph->width - done, WORD), height);
            }
        }
        width += advance;
        rest = after;
    }
    *line = rest;
    if (width == 0) return x;
    canvas->kernels->stencil(image_at(canvas->image, x, y), canvas->image.width, strip, STRIP_PITCH,
                             width, height, color);
    return x + width;
}

/* Not inlined, so that the default font's loop has the registers to itself. */
static __attribute__((noinline)) int draw_any_strip(const Canvas *canvas, const Font *font,
                                                    Bytes *line, int x, int y, uint8_t color) {
    if (font->height == FONT_MONO_HEIGHT)
        return draw_strip(canvas, font, line, x, y, FONT_MONO_HEIGHT, false, color);
    if (font->height > STRIP_HEIGHT) return x;
    return draw_strip(canvas, font, line, x, y, font->height, false, color);
}

static int draw_whole_glyphs(const Canvas *canvas, const Font *font, Bytes *line, int x, int y,
                             uint8_t color) {
    if (font->height == WORD) {
        x = draw_strip(canvas, font, line, x, y, WORD, true, color);
        if (line->size == 0) return x;
    }
    Bytes rest = *line; /* so that the caller's can stay in registers */
    x = draw_any_strip(canvas, font, &rest, x, y, color);
    *line = rest;
    return x;
}

/* Returns the line's width. */
static Coord draw_line(const Canvas *canvas, const TextStyle *style, Bytes line, Coord x, Coord y,
                       uint8_t color) {
    const Font *font = style->font;
    Box clip = canvas->clip;
    int height = font->height, scale = style->scale;
    if (y >= clip.bottom || y + height * scale <= clip.top) return line_width(style, line);
    bool simple = scale == 1 && color != TRANSPARENT && y >= clip.top && y + height <= clip.bottom;
    Coord start = x;
    while (line.size > 0 && x < clip.right) {
        if (simple && x >= clip.left) {
            x = draw_whole_glyphs(canvas, font, &line, (int)x, (int)y, color);
            if (line.size == 0) break;
        }
        const Glyph *glyph = next_glyph(font, &line);
        Box part = {glyph->x, glyph->y, glyph->x + glyph->width, glyph->y + height};
        draw_glyph(canvas, *font->image, part, x, y, scale, color);
        x += glyph->advance * scale;
    }
    return x - start + line_width(style, line);
}

/* From a line's left to its anchor. The gap after the last letter does not count. */
static Coord anchor_offset(const TextStyle *style, Bytes line) {
    if (style->align == ALIGN_LEFT || line.size == 0) return 0;
    Coord width = line_width(style, line) - style->font->gap * style->scale;
    return style->align == ALIGN_CENTER ? width / 2 : width;
}

static TextSize draw_lines(const Canvas *canvas, const TextStyle *style, Bytes text, Coord x,
                           Coord y, uint8_t color) {
    TextSize size = {0, 0};
    countdown_spend(canvas->countdown, (int64_t)text.size);
    for (bool more = true; more; size.height += line_height(style)) {
        Bytes line;
        more = font_next_line(style, &text, &line);
        Coord left = x - anchor_offset(style, line);
        Coord width = draw_line(canvas, style, line, left, y + size.height, color);
        if (width > size.width) size.width = width;
    }
    return size;
}

/* The outline is a pixel thick. The shadow falls one of the font's pixels down and right. */
static TextSize draw_layers(const Canvas *canvas, const TextStyle *style, Bytes text, Coord x,
                            Coord y) {
    int reach = style->outline != TRANSPARENT;
    const struct {
        uint8_t color;
        int offset;
    } layers[] = {{style->shadow, style->scale}, {style->outline, 0}};
    for (size_t i = 0; i < COUNT_OF(layers); i++) {
        if (layers[i].color == TRANSPARENT) continue;
        for (int dy = -reach; dy <= reach; dy++) {
            for (int dx = -reach; dx <= reach; dx++) {
                draw_lines(canvas, style, text, x + layers[i].offset + dx,
                           y + layers[i].offset + dy, layers[i].color);
            }
        }
    }
    if (style->font->colored) return draw_lines(canvas, style, text, x, y, TRANSPARENT);
    if (style->color == TRANSPARENT) return font_measure(style, text);
    return draw_lines(canvas, style, text, x, y, style->color);
}

static TextSize draw_through_tiles(Gfx *gfx, const TextStyle *style, Bytes text, Coord x, Coord y) {
    TextSize size = font_measure(style, text);
    Coord width = size.width - int_min(style->font->gap, 0) * style->scale;
    Coord before = style->align == ALIGN_LEFT ? 1 : width + 1;
    Coord margin = style->scale + 2; /* for the outline and shadow */
    Coord height = size.height - line_height(style) + style->font->height * style->scale;
    Box box = box_cut(gfx->clip, x - before, y - 1, before + width + margin, height + margin);
    uint8_t pixels[TILE_WIDTH * TILE_HEIGHT + IMAGE_SLACK];
    for (int top = box.top; top < box.bottom; top += TILE_HEIGHT) {
        for (int left = box.left; left < box.right; left += TILE_WIDTH) {
            Box place = box_cut(box, left, top, TILE_WIDTH, TILE_HEIGHT);
            Image tile = {TILE_WIDTH, place.bottom - top, pixels};
            memset(pixels, TRANSPARENT, image_bytes(tile.width, tile.height));
            Canvas canvas = {
                gfx->kernels, tile, {0, 0, place.right - left, tile.height}, gfx->countdown};
            draw_layers(&canvas, style, text, x - left, y - top);
            paint_block(gfx, place, (Source){pixels, TILE_WIDTH, false});
        }
    }
    return size;
}

TextSize gfx_text(Gfx *gfx, const TextStyle *style, Bytes text, Coord x, Coord y) {
    x -= gfx->camera_x;
    y -= gfx->camera_y;
    if (!gfx->plain || style->font->image->pixels == gfx->target.pixels) {
        return draw_through_tiles(gfx, style, text, x, y);
    }
    return draw_layers(&(Canvas){gfx->kernels, gfx->target, gfx->clip, gfx->countdown}, style, text,
                       x, y);
}
