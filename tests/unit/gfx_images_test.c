/* Sprites, images, maps and text against the model, and the built-in fonts. */
#include "gfx_rig.h"
#include "unit.h"

#include "base/text.h"
#include "gfx/font_sheet.h"
#include "gfx/tiles.h"

#include <math.h>
#include <stdlib.h>

static uint8_t region_pixel(Image image, Region region, Flip flip, Coord u, Coord v) {
    if (u < 0 || v < 0 || u >= region.width || v >= region.height) return TRANSPARENT;
    Coord x = region.x + (flip & FLIP_X ? region.width - 1 - u : u);
    Coord y = region.y + (flip & FLIP_Y ? region.height - 1 - v : v);
    if (x < 0 || y < 0 || x >= image.width || y >= image.height) return TRANSPARENT;
    return *image_at(image, (int)x, (int)y);
}

static void model_blit(Trial *trial, Image image, Region region, Coord x, Coord y, Flip flip) {
    for (Coord v = 0; v < region.height; v++) {
        for (Coord u = 0; u < region.width; u++) {
            model_plot(trial, x + u, y + v, region_pixel(image, region, flip, u, v));
        }
    }
}

static void model_sprites(Trial *trial, Image sheet, int sprite, Coord x, Coord y, int cols,
                          int rows, Flip flip) {
    int across = sheet.width / 8;
    if (sprite < 0 || sprite >= across * (sheet.height / 8)) return;
    Region region = {sprite % across * 8, sprite / across * 8, cols * 8, rows * 8};
    model_blit(trial, sheet, region, x, y, flip);
}

static Image pick_sheet(Trial *trial) {
    int width = pick(trial, 5, 44);
    return pick_image(trial, width, pick(trial, 5, 36));
}

static Region pick_region(Trial *trial, Image image) {
    if (pick(trial, 0, 1)) return (Region){0, 0, image.width, image.height};
    int x = pick(trial, -5, image.width / 2), y = pick(trial, -5, image.height / 2);
    int width = pick(trial, -1, image.width + 9), height = pick(trial, -1, image.height + 9);
    return (Region){x, y, width, height};
}

TRIALS(sprites) {
    Image sheet = pick_sheet(trial);
    for (int i = 0; i < 12; i++) {
        int sprite = pick(trial, -1, 9), cols = pick(trial, -1, 3), rows = pick(trial, -1, 3);
        Coord x = pick_x(trial) - 4, y = pick_y(trial) - 4;
        Flip flip = pick(trial, 0, 1) ? FLIP_NONE : (Flip)pick(trial, 0, 3);
        if (i < 2) {
            gfx_sprite_block(trial->gfx, (Sheet){&sheet, TILE_SIZE}, sprite, x, y, cols, rows,
                             flip);
            model_sprites(trial, sheet, sprite, x, y, cols, rows, flip);
        } else {
            gfx_sprite(trial->gfx, &sheet, sprite, x, y, flip);
            model_sprites(trial, sheet, sprite, x, y, 1, 1, flip);
        }
    }
    free(sheet.pixels);
}

TRIALS(images) {
    int width = pick(trial, 1, trial->expected.width + 20);
    Image image = pick_image(trial, width, pick(trial, 1, 70));
    Region region = pick_region(trial, image);
    Coord x = pick_x(trial) - region.width / 2, y = pick_y(trial) - region.height / 2;
    Flip flip = (Flip)pick(trial, 0, 3);
    gfx_blit(trial->gfx, image, region, x, y, flip);
    model_blit(trial, image, region, x, y, flip);
    free(image.pixels);
}

static double pick_scale(Trial *trial) {
    static const double SCALES[] = {1, 1, 1, 2, 3, 0.5, 1.5, 0.25, -1, -2, 40};
    return SCALES[pick(trial, 0, COUNT_OF(SCALES) - 1)];
}

TRIALS(scaled_and_turned_images) {
    Image image = pick_sheet(trial);
    Region region = pick_region(trial, image);
    Transform how = {.flip = (Flip)pick(trial, 0, 3)};
    how.scale_x = pick_scale(trial);
    how.scale_y = pick(trial, 0, 1) ? how.scale_x : pick_scale(trial);
    how.angle = pick(trial, 0, 1) * pick(trial, -12, 12) * (pick(trial, 0, 1) ? M_PI / 2 : 0.37);
    how.origin_x = pick(trial, -4, 40) / 2.0;
    how.origin_y = pick(trial, -4, 40) / 2.0;
    how.offset_x = pick(trial, 0, 3) / 2.0;
    Coord left = pick_x(trial), top = pick_y(trial);
    gfx_transform(trial->gfx, image, region, left, top, &how);

    const double boundary = 0x1p-18; /* a centre on a boundary takes the pixel after it */
    double c = cos(how.angle), s = sin(how.angle);
    EACH_PIXEL(trial) {
        double dx = (double)(x - left) + 0.5 - how.offset_x, dy = (double)(y - top) + 0.5;
        Coord u = (Coord)floor(how.origin_x + (dx * c + dy * s) / how.scale_x + boundary);
        Coord v = (Coord)floor(how.origin_y + (dy * c - dx * s) / how.scale_y + boundary);
        model_plot(trial, x, y, region_pixel(image, region, how.flip, u, v));
    }
    free(image.pixels);
}

TRIALS(maps) {
    enum { MAX_COLS = 80, MAX_ROWS = 6 };
    int32_t tiles[MAX_COLS * MAX_ROWS];
    Image sheet = pick_sheet(trial);
    TileMap map = {.cols = pick(trial, 0, int_min(trial->expected.width / 6 + 3, MAX_COLS))};
    map.rows = pick(trial, 0, MAX_ROWS);
    map.tiles = tiles;
    Coord x = pick_x(trial) - map.cols * 4, y = pick_y(trial) - map.rows * 4;
    for (int i = 0; i < map.cols * map.rows; i++) {
        tiles[i] = int_max(pick(trial, -4, 12), TILE_NONE);
        model_sprites(trial, sheet, tiles[i], x + i % map.cols * 8, y + i / map.cols * 8, 1, 1, 0);
    }
    gfx_map(trial->gfx, (Sheet){&sheet, TILE_SIZE}, &map, x, y);
    free(sheet.pixels);
}

static const Glyph *model_glyph(const Font *font, uint32_t character) {
    for (int i = 0; i < font->glyph_count; i++) {
        if (font->glyphs[i].character == character) return &font->glyphs[i];
    }
    return &font->glyphs[font->missing];
}

/* Writes one line on `layer`, which lies over the target. `color` is -1 for the font's own. */
static void model_line(Image layer, const TextStyle *style, Bytes line, Coord x, Coord y,
                       int color) {
    const Font *font = style->font;
    Coord width = -font->gap;
    for (Bytes rest = line; rest.size;) width += model_glyph(font, utf8_next(&rest))->advance;
    x -= width * style->scale * style->align / 2;
    while (line.size) {
        const Glyph *glyph = model_glyph(font, utf8_next(&line));
        for (int v = 0; v < font->height * style->scale; v++) {
            for (int u = 0; u < glyph->width * style->scale; u++) {
                uint8_t pixel = *image_at(*font->image, glyph->x + u / style->scale,
                                          glyph->y + v / style->scale);
                Box place = box_cut(image_box(layer), x + u, y + v, 1, 1);
                if (pixel == TRANSPARENT || box_is_empty(place) || color == TRANSPARENT) continue;
                *image_at(layer, place.left, place.top) = color < 0 ? pixel : (uint8_t)color;
            }
        }
        x += glyph->advance * style->scale;
    }
}

static void model_lines(Image layer, const TextStyle *style, Bytes text, Coord x, Coord y,
                        int color, int reach) {
    for (bool more = true; more;) {
        Bytes line;
        more = font_next_line(style, &text, &line);
        for (int dy = -reach; dy <= reach; dy++) {
            for (int dx = -reach; dx <= reach; dx++) {
                model_line(layer, style, line, x + dx, y + dy, color);
            }
        }
        y += style->line_height ? style->line_height : style->font->height * style->scale;
    }
}

static TextStyle pick_style(Trial *trial, const Font *own) {
    const Font *fonts[] = {&FONT_DEFAULT, &FONT_MONO, own, own};
    const Font *font = fonts[pick(trial, 0, 3)];
    TextStyle style = text_style(font, pick_color(trial));
    style.align = (Align)pick(trial, ALIGN_LEFT, ALIGN_RIGHT);
    if (!pick(trial, 0, 3)) style.outline = pick_color(trial);
    if (!pick(trial, 0, 3)) style.shadow = pick_color(trial);
    if (!pick(trial, 0, 3)) style.scale = pick(trial, 2, 3);
    if (!pick(trial, 0, 3)) style.wrap_width = pick(trial, 1, 60);
    if (!pick(trial, 0, 3)) style.line_height = pick(trial, 1, 12);
    return style;
}

TRIALS(text) {
    bool large = pick(trial, 0, 1);
    Image image = large ? pick_image(trial, 80, 70) : pick_sheet(trial);
    FontSheet sheet = {.image = &image, .characters = bytes_of("jé1 QgW")};
    sheet.cell_width = pick(trial, 1, large ? 20 : 11);
    sheet.cell_height =
        large ? pick(trial, 0, 1) ? pick(trial, 7, 10) : pick(trial, 11, 34) : pick(trial, 1, 5);
    sheet.gap = pick(trial, -1, large ? 12 : 2);
    sheet.colored = pick(trial, 0, 1);
    sheet.proportional = pick(trial, 0, 1);
    Glyph glyphs[16];
    Font own;
    font_from_sheet(&own, glyphs, &sheet);

    TextStyle style = pick_style(trial, &own);
    Bytes text = bytes_of(pick(trial, 0, 1) ? "Qé jg1Ⓐ\n\nW\xff 1" : "Wig 1");
    Coord x = pick_x(trial) - trial->camera_x - 8, y = pick_y(trial) - trial->camera_y - 4;
    TextSize size = gfx_text(trial->gfx, &style, text, x + trial->camera_x, y + trial->camera_y);
    assert_int_equal(size.width, font_measure(&style, text).width);
    assert_int_equal(size.height, font_measure(&style, text).height);

    Image layer = pick_image(trial, trial->expected.width, trial->expected.height);
    memset(layer.pixels, TRANSPARENT, image_bytes(layer.width, layer.height));
    int reach = style.outline != TRANSPARENT;
    model_lines(layer, &style, text, x + style.scale, y + style.scale, style.shadow, reach);
    model_lines(layer, &style, text, x, y, style.outline, reach);
    model_lines(layer, &style, text, x, y, style.font->colored ? -1 : style.color, 0);
    model_blit(trial, layer, (Region){0, 0, layer.width, layer.height}, trial->camera_x,
               trial->camera_y, FLIP_NONE);
    free(layer.pixels);
    free(image.pixels);
}

static bool glyphs_look_alike(const Font *font, const Glyph *a, const Glyph *b) {
    return memcmp(image_at(*font->image, 0, a->y), image_at(*font->image, 0, b->y),
                  (size_t)font->image->width * (size_t)font->height) == 0;
}

TEST(built_in_fonts_have_latin_1_and_tell_ascii_apart) {
    const Font *fonts[] = {&FONT_DEFAULT, &FONT_MONO};
    for (size_t i = 0; i < COUNT_OF(fonts); i++) {
        for (uint32_t code = ' '; code <= 0xff; code = code == '~' ? 0xa0 : code + 1) {
            const Glyph *glyph = model_glyph(fonts[i], code);
            assert_int_equal(glyph->character, code);
            if (fonts[i] == &FONT_MONO) assert_int_equal(glyph->advance, FONT_MONO_WIDTH);
            for (uint32_t other = ' '; other < code && other <= '~'; other++) {
                bool alias = code == 0xa0 || code == 0xad;
                if (!alias && glyphs_look_alike(fonts[i], glyph, model_glyph(fonts[i], other))) {
                    fail_msg("U+%X looks like '%c'", code, other);
                }
            }
        }
    }
    assert_int_equal(FONT_MONO.height, FONT_MONO_HEIGHT);
}

/* Within an alphabet, no two letters may look alike. */
TEST(built_in_fonts_have_the_alphabets_of_europe) {
    static const char *const ALPHABETS[] = {
        "АБВГДЕЁЖЗИЙКЛМНОПРСТУФХЦЧШЩЪЫЬЭЮЯҐЄІЇЎЂЃЅЈЉЊЋЌЏ",
        "абвгдеёжзийклмнопрстуфхцчшщъыьэюяґєіїўђѓѕјљњћќџ", "ΑΒΓΔΕΖΗΘΙΚΛΜΝΞΟΠΡΣΤΥΦΧΨΩΆΈΉΊΌΎΏΪΫ",
        "αβγδεζηθικλμνξοπρσςτυφχψωάέήίόύώϊϋΐΰ", "SsTtȘșȚțẞƏəẀẁẂẃẄẅỲỳ„‚‹›№"};
    const Font *fonts[] = {&FONT_DEFAULT, &FONT_MONO};
    for (const Font *const *font = fonts; font < fonts + COUNT_OF(fonts); font++) {
        for (uint32_t code = 0x100; code < 0x180; code++) {
            assert_int_equal(model_glyph(*font, code)->character, code);
        }
        for (size_t i = 0; i < COUNT_OF(ALPHABETS); i++) {
            assert_int_equal(font_first_missing(*font, bytes_of(ALPHABETS[i])), 0);
            for (Bytes rest = bytes_of(ALPHABETS[i]); rest.size > 0;) {
                const Glyph *glyph = model_glyph(*font, utf8_next(&rest));
                if (*font == &FONT_MONO) assert_int_equal(glyph->advance, FONT_MONO_WIDTH);
                for (Bytes later = rest; later.size > 0;) {
                    const Glyph *other = model_glyph(*font, utf8_next(&later));
                    if (glyphs_look_alike(*font, glyph, other)) {
                        fail_msg("U+%X looks like U+%X", glyph->character, other->character);
                    }
                }
            }
        }
        assert_int_equal(font_first_missing(*font, bytes_of("eight or more, é, 日本")), 0x65e5);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites),
        cmocka_unit_test(images),
        cmocka_unit_test(scaled_and_turned_images),
        cmocka_unit_test(maps),
        cmocka_unit_test(text),
        cmocka_unit_test(built_in_fonts_have_latin_1_and_tell_ascii_apart),
        cmocka_unit_test(built_in_fonts_have_the_alphabets_of_europe),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
