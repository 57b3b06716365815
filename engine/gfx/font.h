/* Bitmap fonts, and laying out and drawing UTF-8 text in them. */
#pragma once

#include "base/buffer.h"
#include "gfx/gfx.h"

enum { FONT_ASCII = 128, TEXT_MAX_SCALE = 64 };

typedef struct {
    uint32_t character;
    uint16_t x, y; /* in the font's image */
    uint16_t width, advance;
} Glyph;

typedef struct {
    const Image *image;
    const Glyph *glyphs; /* in order of character */
    int glyph_count;
    int height;                 /* of a glyph and of a line */
    int gap;                    /* between letters; part of each advance */
    bool colored;               /* glyphs keep the image's colours */
    int missing;                /* the glyph for characters that the font lacks */
    uint16_t ascii[FONT_ASCII]; /* the glyph for each */
} Font;

/* Proportional, in lines of 8 pixels: capitals are 6 high and most letters advance by 5. */
extern const Font FONT_DEFAULT;

/* 5x7 letters in a cell of FONT_MONO_WIDTH x FONT_MONO_HEIGHT. */
extern const Font FONT_MONO;
enum { FONT_MONO_WIDTH = 6, FONT_MONO_HEIGHT = 9 };

typedef enum { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } Align;

typedef struct {
    const Font *font;
    uint8_t color;
    uint8_t outline, shadow; /* TRANSPARENT for none */
    Align align;             /* whether x is each line's left, middle or right */
    int scale;               /* from 1 to TEXT_MAX_SCALE */
    int wrap_width;          /* 0 breaks lines only at '\n' */
    int line_height;         /* 0 is the font's, scaled */
} TextStyle;

typedef struct {
    Coord width, height; /* a line's width includes the gap after its last letter */
} TextSize;

static inline TextStyle text_style(const Font *font, uint8_t color) {
    return (TextStyle){font, color, TRANSPARENT, TRANSPARENT, ALIGN_LEFT, 1, 0, 0};
}

/* Takes the next line off the front of `text`, and returns whether another follows.
 * Lines wrap at spaces, which are dropped, or inside a word that is too long for a line. */
bool font_next_line(const TextStyle *style, Bytes *text, Bytes *line);

TextSize font_measure(const TextStyle *style, Bytes text);

/* The first character of the text that the font has no glyph for, or 0. ASCII does not count. */
uint32_t font_first_missing(const Font *font, Bytes text);

/* Whether the font has a glyph for every character of the text. Spaces and newlines need none. */
bool font_has(const Font *font, Bytes text);

/* y is the top of the first line. Returns what font_measure would. */
TextSize gfx_text(Gfx *gfx, const TextStyle *style, Bytes text, Coord x, Coord y);
