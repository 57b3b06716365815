/* The cartridge is pixel art, drawn with the console's own routines and then enlarged. The label
 * goes in afterwards, so it keeps its own colours and may be finer. The shell takes the plastic
 * that is closest in hue to the label. */
#include "formats/cartridge.h"

#include "base/memory.h"
#include "base/text.h"
#include "formats/png.h"
#include "gfx/font.h"
#include "gfx/shapes.h"

#include <stdlib.h>
#include <string.h>

enum {
    ZOOM = 3,
    WIDTH = CARTRIDGE_WIDTH / ZOOM,
    HEIGHT = CARTRIDGE_HEIGHT / ZOOM,
    MIDDLE = WIDTH / 2,
    SHELL_BOTTOM = 213,
    BEVEL = 13, /* the cut corner */
    LABEL_LEFT = MIDDLE - CARTRIDGE_LABEL_SIDE / 2,
    LABEL_TOP = 31,
    LABEL_BOTTOM = LABEL_TOP + CARTRIDGE_LABEL_SIDE,
    STICKER_MARGIN = 4,
    STICKER_BOTTOM = 198,
    WINDOW_SIDE = CARTRIDGE_LABEL_SIDE * ZOOM,
};

/* The first SHADES colours are the plastic's. */
enum { DEEP, DARK, BODY, LIGHT, SHADES, INK = SHADES, FADED, CREASE, PAPER, BOARD, BRASS, GOLD };

enum { SLATE, BRICK, OCHRE, MOSS, LAGOON, RIVER, HEATHER, PLASTIC_COUNT };

static const Rgb PLASTICS[PLASTIC_COUNT][SHADES] = {
    [SLATE] = {{0x33, 0x36, 0x4d}, {0x4f, 0x54, 0x70}, {0x6c, 0x73, 0x90}, {0x9a, 0xa2, 0xba}},
    [BRICK] = {{0x5a, 0x1f, 0x2e}, {0x93, 0x32, 0x39}, {0xc2, 0x4b, 0x45}, {0xe8, 0x82, 0x6e}},
    [OCHRE] = {{0x6b, 0x3a, 0x22}, {0xb0, 0x6a, 0x26}, {0xdc, 0x96, 0x38}, {0xf7, 0xc8, 0x6e}},
    [MOSS] = {{0x17, 0x3f, 0x38}, {0x2a, 0x68, 0x48}, {0x44, 0x8f, 0x58}, {0x84, 0xc2, 0x78}},
    [LAGOON] = {{0x12, 0x3c, 0x4e}, {0x1c, 0x66, 0x76}, {0x2c, 0x8f, 0x98}, {0x70, 0xc6, 0xc0}},
    [RIVER] = {{0x1d, 0x2b, 0x5e}, {0x2b, 0x4a, 0x8f}, {0x3e, 0x6b, 0xb8}, {0x78, 0xa4, 0xe0}},
    [HEATHER] = {{0x38, 0x20, 0x55}, {0x5c, 0x36, 0x84}, {0x80, 0x52, 0xa8}, {0xb2, 0x88, 0xd2}},
};

static const Palette COLORS = {
    GOLD + 1,
    {
        [INK] = {0x0d, 0x0b, 0x1a},
        [FADED] = {0x75, 0x6c, 0x68},
        [CREASE] = {0xd9, 0xcd, 0xb4},
        [PAPER] = {0xf8, 0xf1, 0xde},
        [BOARD] = {0x15, 0x3f, 0x3b},
        [BRASS] = {0xb9, 0x7c, 0x2a},
        [GOLD] = {0xff, 0xd4, 0x5e},
    },
};

/* In degrees, from red through green and blue. `chroma` is the highest channel less the lowest. */
static int hue_of(Rgba c, int high, int chroma) {
    if (high == c.r) return (360 + 60 * (c.g - c.b) / chroma) % 360;
    return high == c.g ? 120 + 60 * (c.b - c.r) / chroma : 240 + 60 * (c.r - c.g) / chroma;
}

/* The pixels vote by how colourful they are. Slate wins if hardly any is. */
static const Rgb *plastic_for(const Picture *label) {
    enum { DULL = 48, SLATE_VOTE = 4 };
    static const int HUE_ENDS[] = {
        [BRICK] = 18, [OCHRE] = 70, [MOSS] = 160, [LAGOON] = 195, [RIVER] = 255, [HEATHER] = 325};
    int64_t votes[PLASTIC_COUNT] = {[SLATE] = (int64_t)label->width * label->height * SLATE_VOTE};
    for (int y = 0; y < label->height; y++) {
        for (int x = 0; x < label->width; x++) {
            Rgba c = picture_pixel(label, x, y);
            int high = int_max(c.r, int_max(c.g, c.b));
            int chroma = high - int_min(c.r, int_min(c.g, c.b));
            if (c.a == 0 || chroma < DULL) continue;
            int hue = hue_of(c, high, chroma), plastic = BRICK;
            while (plastic < PLASTIC_COUNT && hue >= HUE_ENDS[plastic]) plastic++;
            votes[plastic < PLASTIC_COUNT ? plastic : BRICK] += chroma;
        }
    }
    int best = SLATE;
    for (int i = 0; i < PLASTIC_COUNT; i++) best = votes[i] > votes[best] ? i : best;
    return PLASTICS[best];
}

static void draw_contacts(Gfx *gfx) {
    enum { LEFT = 24, PITCH = 6, PINS = 18, TOP = SHELL_BOTTOM - 4, BOTTOM = HEIGHT - 1 };
    gfx_round_fill(gfx, LEFT, TOP, WIDTH - 2 * LEFT, BOTTOM - TOP, 2, INK);
    gfx_round_fill(gfx, LEFT + 1, TOP, WIDTH - 2 * LEFT - 2, BOTTOM - TOP - 1, 1, BOARD);
    for (int x = LEFT + 3; x < LEFT + 3 + PINS * PITCH; x += PITCH) {
        gfx_rect_fill(gfx, x, TOP, 4, BOTTOM - TOP - 2, BRASS);
        gfx_rect_fill(gfx, x, SHELL_BOTTOM + 2, 3, BOTTOM - SHELL_BOTTOM - 5, GOLD);
    }
}

/* The shell's outline, moved in from each side. */
static void fill_shell(Gfx *gfx, int left, int top, int right, int bottom, uint8_t color) {
    enum { ROUND = 3 };
    int x1 = 1 + left, y1 = 1 + top, x2 = WIDTH - 2 - right, y2 = SHELL_BOTTOM - 1 - bottom;
    const Point corners[] = {
        {x1 + ROUND, y1}, {x2 - BEVEL, y1}, {x2, y1 + BEVEL}, {x2, y2 - ROUND},
        {x2 - ROUND, y2}, {x1 + ROUND, y2}, {x1, y2 - ROUND}, {x1, y1 + ROUND},
    };
    gfx_poly_fill(gfx, corners, COUNT_OF(corners), color);
}

static void draw_groove(Gfx *gfx, int x, int y, int width) {
    gfx_rect_fill(gfx, x, y, width, 1, DEEP);
    gfx_rect_fill(gfx, x, y + 1, width, 1, DARK);
    gfx_rect_fill(gfx, x, y + 2, width, 1, LIGHT);
}

/* Three stones and the console's name. */
static void draw_mark(Gfx *gfx, int y, uint8_t color, uint8_t top_color) {
    gfx_round_fill(gfx, 18, y - 1, 6, 4, 1, top_color);
    gfx_round_fill(gfx, 15, y + 4, 11, 4, 1, color);
    gfx_round_fill(gfx, 12, y + 9, 16, 5, 1, color);
    TextStyle style = text_style(&FONT_DEFAULT, color);
    style.scale = 2;
    gfx_text(gfx, &style, bytes_of("CAIRN"), 32, y + 2);
}

static void draw_shell(Gfx *gfx) {
    fill_shell(gfx, 0, 0, 0, 0, INK);
    fill_shell(gfx, 1, 1, 1, 1, DEEP);
    fill_shell(gfx, 1, 1, 1, 3, DARK);
    fill_shell(gfx, 1, 1, 3, 5, LIGHT);
    fill_shell(gfx, 2, 3, 3, 5, BODY);
    draw_mark(gfx, 8, DEEP, DEEP);
    draw_mark(gfx, 7, PAPER, GOLD);
    for (int row = 0; row < 3; row++) draw_groove(gfx, 90, 9 + 5 * row, 50 + 4 * row);
    for (int y = 150; y < STICKER_BOTTOM - 2; y += 5) {
        draw_groove(gfx, 4, y, 5);
        draw_groove(gfx, WIDTH - 10, y, 5);
    }
    for (int lit = 1; lit >= 0; lit--) { /* an arrow, pressed in */
        int y = STICKER_BOTTOM + 3 + lit;
        gfx_tri_fill(gfx, (Point[]){{MIDDLE - 5, y}, {MIDDLE + 4, y}, {MIDDLE, y + 4}},
                     lit ? LIGHT : DEEP);
    }
}

static void draw_sticker(Gfx *gfx) {
    int left = LABEL_LEFT - STICKER_MARGIN, top = LABEL_TOP - STICKER_MARGIN;
    int width = WIDTH - 2 * left, height = STICKER_BOTTOM - top;
    gfx_round_fill(gfx, left - 1, top, width + 2, height + 2, 4, LIGHT);
    gfx_round_fill(gfx, left - 1, top - 1, width + 2, height + 2, 4, DEEP);
    gfx_round_fill(gfx, left, top, width, height, 3, CREASE);
    gfx_round_fill(gfx, left, top, width, height - 1, 3, PAPER);
    gfx_rect_fill(gfx, LABEL_LEFT - 1, LABEL_TOP - 1, CARTRIDGE_LABEL_SIDE + 2,
                  CARTRIDGE_LABEL_SIDE + 2, INK);
}

/* Draws at most `lines` centred lines, with an ellipsis if there is more, from the middle of the
 * room that they would take. */
static void draw_fitted(Gfx *gfx, TextStyle style, const char *text, int lines, int y) {
    style.align = ALIGN_CENTER;
    style.wrap_width = CARTRIDGE_LABEL_SIDE + 2;
    int room = lines * style.font->height * style.scale;
    Buffer shown = {0};
    buffer_format(&shown, "%s", text);
    for (size_t kept = shown.size; font_measure(&style, buffer_bytes(&shown)).height > room;) {
        while (kept > 0 && utf8_continues(shown.data[--kept])) continue;
        buffer_truncate(&shown, kept);
        buffer_format(&shown, "…");
    }
    y += (room - (int)font_measure(&style, buffer_bytes(&shown)).height) / 2;
    gfx_text(gfx, &style, buffer_bytes(&shown), MIDDLE + style.scale / 2, y);
    buffer_free(&shown);
}

static void draw_names(Gfx *gfx, const char *title, const char *author) {
    TextStyle style = text_style(&FONT_DEFAULT, DEEP);
    TextSize size = font_measure(&style, bytes_of(title));
    bool large = size.height <= style.font->height && 2 * size.width <= CARTRIDGE_LABEL_SIDE + 2;
    style.scale = large ? 2 : 1;
    draw_fitted(gfx, style, title, large ? 1 : 2, LABEL_BOTTOM + (*author ? 7 : 13));
    if (!*author) return;
    char *credit = memory_format("by %s", author);
    draw_fitted(gfx, text_style(&FONT_DEFAULT, FADED), credit, 1, LABEL_BOTTOM + 26);
    free(credit);
}

/* The mean of the label's pixels in a box, over ink. */
static Rgba label_mean(const Picture *label, Box box) {
    Rgb ink = COLORS.colors[INK];
    int width = int_max(box.right - box.left, 1), height = int_max(box.bottom - box.top, 1);
    int r = 0, g = 0, b = 0, weight = width * height * UINT8_MAX;
    for (int y = box.top; y < box.top + height; y++) {
        for (int x = box.left; x < box.left + width; x++) {
            Rgba c = picture_pixel(label, x, y);
            r += c.r * c.a + ink.r * (UINT8_MAX - c.a);
            g += c.g * c.a + ink.g * (UINT8_MAX - c.a);
            b += c.b * c.a + ink.b * (UINT8_MAX - c.a);
        }
    }
    return (Rgba){(uint8_t)(r / weight), (uint8_t)(g / weight), (uint8_t)(b / weight), UINT8_MAX};
}

/* A small label grows by a whole factor, so that its pixels stay even; a large one shrinks. */
static void paste_label(Rgba *canvas, const Picture *label) {
    int side = int_max(label->width, label->height);
    int shown = side > WINDOW_SIDE ? WINDOW_SIDE : WINDOW_SIDE / side * side;
    int width = label->width * shown / side, height = label->height * shown / side;
    int left = LABEL_LEFT * ZOOM + (WINDOW_SIDE - width) / 2;
    int top = LABEL_TOP * ZOOM + (WINDOW_SIDE - height) / 2;
    for (int y = 0; y < height; y++) {
        for (int x = 0; x < width; x++) {
            Box box = {x * side / shown, y * side / shown, (x + 1) * side / shown,
                       (y + 1) * side / shown};
            canvas[(top + y) * CARTRIDGE_WIDTH + left + x] = label_mean(label, box);
        }
    }
}

static Rgba *enlarged(Image art, const Palette *palette) {
    Rgba *canvas = memory_alloc((size_t)CARTRIDGE_WIDTH * CARTRIDGE_HEIGHT, sizeof *canvas);
    for (int y = 0; y < CARTRIDGE_HEIGHT; y++) {
        for (int x = 0; x < CARTRIDGE_WIDTH; x++) {
            uint8_t index = *image_at(art, x / ZOOM, y / ZOOM);
            Rgb c = palette->colors[index];
            canvas[y * CARTRIDGE_WIDTH + x] =
                (Rgba){c.r, c.g, c.b, index == TRANSPARENT ? 0 : UINT8_MAX};
        }
    }
    return canvas;
}

void cartridge_encode(const Picture *label, const char *title, const char *author, Buffer *out) {
    Palette palette = COLORS;
    memcpy(palette.colors, plastic_for(label), sizeof PLASTICS[0]);
    Image art = {WIDTH, HEIGHT, memory_alloc(image_bytes(WIDTH, HEIGHT), 1)};
    memset(art.pixels, TRANSPARENT, image_bytes(WIDTH, HEIGHT));
    Gfx *gfx = memory_alloc(1, sizeof *gfx);
    gfx_init(gfx, art, &palette);
    draw_contacts(gfx);
    draw_shell(gfx);
    draw_sticker(gfx);
    draw_names(gfx, title, author);

    Rgba *canvas = enlarged(art, &palette);
    paste_label(canvas, label);
    png_encode_rgba(canvas, CARTRIDGE_WIDTH, CARTRIDGE_HEIGHT, out);
    free(canvas);
    free(gfx);
    free(art.pixels);
}
