#include "gfx/font_sheet.h"

#include "base/text.h"

/* Every font has two more glyphs than its sheet. They sort last, as no character is this high. */
#define NO_WIDTH (UINT32_MAX - 1)
#define BLANK UINT32_MAX

enum { EXTRA_GLYPHS = 2, ASCII_CASE_BIT = 0x20 };
enum { WIDEST_GAP = 29524 }; /* of 1, 4, 13, 40 and so on, which keep a Shell sort within n^1.5 */

int font_sheet_glyphs(const FontSheet *sheet) {
    return utf8_length(sheet->characters) + EXTRA_GLYPHS;
}

static bool column_is_empty(const FontSheet *sheet, int x, int top) {
    for (int y = top; y < top + sheet->cell_height; y++) {
        if (*image_at(*sheet->image, x, y) != TRANSPARENT) return false;
    }
    return true;
}

static uint16_t blank_advance(const FontSheet *sheet) {
    int width = sheet->proportional ? (sheet->cell_width + 2) / 3 : sheet->cell_width;
    return (uint16_t)int_max(width + sheet->gap, 0);
}

static Glyph glyph_in_cell(const FontSheet *sheet, uint32_t character, int col, int row) {
    int left = col * sheet->cell_width, right = left + sheet->cell_width;
    int top = row * sheet->cell_height;
    if (sheet->proportional) {
        while (left < right && column_is_empty(sheet, right - 1, top)) right--;
        while (left < right && column_is_empty(sheet, left, top)) left++;
    }
    int advance = left < right ? int_max(right - left + sheet->gap, 0) : blank_advance(sheet);
    return (Glyph){character, (uint16_t)left, (uint16_t)top, (uint16_t)(right - left),
                   (uint16_t)advance};
}

/* By character, and then by cell. */
static uint64_t rank(Glyph glyph) {
    return (uint64_t)glyph.character << 32 | (uint32_t)glyph.y << 16 | glyph.x;
}

/* A Shell sort, since qsort may allocate. */
static void sort_glyphs(Glyph *glyphs, int count) {
    for (int gap = WIDEST_GAP; gap > 0; gap /= 3) {
        for (int i = gap; i < count; i++) {
            Glyph glyph = glyphs[i];
            int at = i;
            for (; at >= gap && rank(glyphs[at - gap]) > rank(glyph); at -= gap)
                glyphs[at] = glyphs[at - gap];
            glyphs[at] = glyph;
        }
    }
}

/* Keeps the last glyph of each character, and returns how many those are. */
static int drop_repeats(Glyph *glyphs, int count) {
    int kept = 0;
    for (int i = 0; i < count; i++) {
        if (i + 1 == count || glyphs[i].character != glyphs[i + 1].character)
            glyphs[kept++] = glyphs[i];
    }
    return kept;
}

static void index_ascii(Font *font, int no_width) {
    for (int code = 0; code < FONT_ASCII; code++) font->ascii[code] = (uint16_t)font->missing;
    font->ascii['\r'] = (uint16_t)no_width;
    for (int i = 0; font->glyphs[i].character < FONT_ASCII; i++) {
        font->ascii[font->glyphs[i].character] = (uint16_t)i;
    }
    for (int capital = 'A'; capital <= 'Z'; capital++) {
        uint16_t *upper = &font->ascii[capital], *lower = &font->ascii[capital | ASCII_CASE_BIT];
        if (*upper == font->missing) *upper = *lower;
        if (*lower == font->missing) *lower = *upper;
    }
}

void font_from_sheet(Font *font, Glyph *glyphs, const FontSheet *sheet) {
    int cols = sheet->image->width / sheet->cell_width;
    int cells = cols * (sheet->image->height / sheet->cell_height), count = 0;
    Bytes rest = sheet->characters;
    for (; count < cells && rest.size > 0; count++)
        glyphs[count] = glyph_in_cell(sheet, utf8_next(&rest), count % cols, count / cols);
    sort_glyphs(glyphs, count);
    count = drop_repeats(glyphs, count);
    glyphs[count] = (Glyph){.character = NO_WIDTH};
    glyphs[count + 1] = (Glyph){.character = BLANK, .advance = blank_advance(sheet)};
    *font = (Font){.image = sheet->image,
                   .glyphs = glyphs,
                   .glyph_count = count + EXTRA_GLYPHS,
                   .height = int_min(sheet->cell_height, sheet->image->height),
                   .gap = sheet->gap,
                   .colored = sheet->colored,
                   .missing = count + 1};
    index_ascii(font, count);
}
