#include "shell/ui.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "gfx/shapes.h"
#include "gfx/sprites.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MIN_SIDE = 256, /* in which the console's own pages still fit */
    CORNER = 3,
    SHADE_OPACITY = 165,
    GLASS_OPACITY = 238,
    LINE_MAX_BYTES = 512,
};

/* clang-format off */
#define O TRANSPARENT
static const uint8_t LOGO[UI_LOGO_SIZE * UI_LOGO_SIZE + IMAGE_SLACK] = {
    O, O, O, O, O,19,18, O, O, O, O, O,
    O, O, O, O,18,18,18,17, O, O, O, O,
    O, O, O, O,17,17,17,16, O, O, O, O,
    O, O, O, O, O, O, O, O, O, O, O, O,
    O, O, O, 7, 7, 7, 6, 6, 6, O, O, O,
    O, O, 6, 6, 6, 6, 6, 6, 5, 5, O, O,
    O, O, O, 5, 5, 5, 5, 5, 4, O, O, O,
    O, O, O, O, O, O, O, O, O, O, O, O,
    O, O, 6, 6, 6, 6, 5, 5, 5, 5, O, O,
    5, 6, 5, 5, 5, 5, 5, 5, 5, 5, 4, 4,
    5, 5, 5, 5, 5, 5, 5, 5, 4, 4, 4, 3,
    O, 4, 4, 4, 4, 4, 4, 4, 4, 3, 3, O,
};
#undef O
/* clang-format on */

void ui_init(Ui *ui) {
    Palette palette = palette_default();
    palette.colors[UI_SHADE] = palette.colors[UI_GLASS] = palette.colors[UI_INK];
    gfx_init(&ui->gfx, (Image){1, 1, memory_alloc(1, image_bytes(1, 1))}, &palette);
    memset(ui->opacity, UINT8_MAX, sizeof ui->opacity);
    ui->opacity[UI_SHADE] = SHADE_OPACITY;
    ui->opacity[UI_GLASS] = GLASS_OPACITY;
    ui->opacity[TRANSPARENT] = 0;
    ui_want_room(ui, UI_ROOMY_WIDTH, UI_ROOMY_HEIGHT);
    ui_resize(ui, 1, 1);
}

void ui_free(Ui *ui) {
    free(ui->gfx.target.pixels);
}

void ui_want_room(Ui *ui, int width, int height) {
    ui->roomy_width = width;
    ui->roomy_height = height;
}

void ui_resize(Ui *ui, int window_width, int window_height) {
    int scale =
        int_max(1, int_min(window_width / ui->roomy_width, window_height / ui->roomy_height));
    /* Text of single pixels is hard to read, so the usual sheet gives up some room to avoid it. */
    if (ui->roomy_width == UI_ROOMY_WIDTH && int_min(window_width, window_height) >= 2 * MIN_SIDE) {
        scale = int_max(scale, 2);
    }
    int width = int_clamp((window_width + scale - 1) / scale, 1, MAX_IMAGE_SIDE);
    int height = int_clamp((window_height + scale - 1) / scale, 1, MAX_IMAGE_SIDE);
    ui_free(ui);
    gfx_set_target(&ui->gfx, (Image){width, height, memory_alloc(1, image_bytes(width, height))});
    ui->scale = scale;
    ui->whole =
        (Rect){0, 0, int_min(window_width / scale, width), int_min(window_height / scale, height)};
    ui->used = true;
}

void ui_begin(Ui *ui) {
    if (ui->used) gfx_clear(&ui->gfx, TRANSPARENT);
    ui->used = false;
}

Rect ui_from_window(const Ui *ui, Rect rect) {
    return (Rect){rect.x / ui->scale, rect.y / ui->scale, rect.width / ui->scale,
                  rect.height / ui->scale};
}

Layer ui_layer(const Ui *ui) {
    Image sheet = ui->gfx.target;
    Rect place = {0, 0, sheet.width * ui->scale, sheet.height * ui->scale};
    return (Layer){sheet, &ui->gfx.palette, ui->opacity, place};
}

/* What reaches the last whole pixel also takes the partial one beyond, to leave no sliver. */
void ui_fill(Ui *ui, Rect rect, uint8_t color) {
    rect.width += rect.x + rect.width == ui->whole.width;
    rect.height += rect.y + rect.height == ui->whole.height;
    gfx_rect_fill(&ui->gfx, rect.x, rect.y, rect.width, rect.height, color);
    ui->used = true;
}

static uint8_t under_shade(int level, int ink) {
    return (uint8_t)(level + (ink - level) * SHADE_OPACITY / UINT8_MAX);
}

void ui_shade(Ui *ui) {
    const Palette *palette = &ui->gfx.palette;
    Rgb ink = palette->colors[UI_INK];
    uint8_t shaded[256] = {[UI_SHADE] = UI_SHADE, [UI_GLASS] = UI_GLASS, [TRANSPARENT] = UI_SHADE};
    for (int i = 0; i < palette->count; i++) {
        Rgb color = palette->colors[i];
        shaded[i] =
            palette_nearest(palette, (Rgb){under_shade(color.r, ink.r), under_shade(color.g, ink.g),
                                           under_shade(color.b, ink.b)});
    }
    Image sheet = ui->gfx.target;
    for (int i = 0; i < sheet.width * sheet.height; i++) sheet.pixels[i] = shaded[sheet.pixels[i]];
    ui->used = true;
}

void ui_round(Ui *ui, Rect rect, uint8_t color) {
    int corner = int_min(rect.height, rect.width) > 4 * CORNER ? CORNER - 1 : 1;
    for (int inset = corner; inset >= 0; inset--) {
        gfx_rect_fill(&ui->gfx, rect.x + inset, rect.y + corner - inset, rect.width - 2 * inset,
                      rect.height - 2 * (corner - inset), color);
    }
    ui->used = true;
}

void ui_panel(Ui *ui, Rect rect, uint8_t color, uint8_t edge) {
    ui_round(ui, (Rect){rect.x, rect.y + 2, rect.width, rect.height}, UI_INK);
    ui_round(ui, rect, edge);
    ui_round(ui, rect_inset(rect, 1), color);
}

int ui_text(Ui *ui, int x, int y, uint8_t color, const char *format, ...) {
    char line[LINE_MAX_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    TextStyle style = text_style(&FONT_MONO, color);
    ui->used = true;
    return x + (int)gfx_text(&ui->gfx, &style, bytes_of(line), x, y).width;
}

void ui_text_within(Ui *ui, const TextStyle *style, Bytes text, int x, int y, int width) {
    const Bytes ellipsis = bytes_of("…");
    Bytes line = {text.data, 0};
    Coord room = width - font_measure(style, ellipsis).width;
    size_t cut = 0;
    for (Bytes rest = text; rest.size > 0 && rest.data[0] != '\n';) {
        utf8_next(&rest);
        line.size = text.size - rest.size;
        Coord taken = font_measure(style, line).width;
        if (taken > width) break;
        if (taken <= room) cut = line.size;
    }
    bool whole = line.size == text.size && font_measure(style, line).width <= width;
    if (!whole) line.size = cut;
    x += (int)gfx_text(&ui->gfx, style, line, x, y).width;
    if (!whole) gfx_text(&ui->gfx, style, ellipsis, x, y);
    ui->used = true;
}

int ui_paragraph(Ui *ui, Rect area, uint8_t color, Bytes text) {
    TextStyle style = text_style(&FONT_MONO, color);
    style.wrap_width = int_max(area.width, UI_CHAR);
    int height = 0;
    for (bool more = text.size > 0; more && height + UI_LINE <= area.height; height += UI_LINE) {
        Bytes line;
        more = font_next_line(&style, &text, &line) && text.size > 0;
        if (ui) ui_text(ui, area.x, area.y + height, color, "%.*s", BYTES_ARGS(line));
    }
    return height;
}

int ui_hint(Ui *ui, int x, int y, const char *key, const char *meaning) {
    Rect cap = {x, y - 2, ui_text_width(key) + 5, FONT_MONO_HEIGHT + 3};
    ui_round(ui, cap, UI_EDGE);
    ui_text(ui, x + 3, y, UI_BRIGHT, "%s", key);
    return ui_text(ui, x + cap.width + 4, y, UI_MUTED, "%s", meaning) + UI_CHAR + 2;
}

Image ui_logo_image(void) {
    return (Image){UI_LOGO_SIZE, UI_LOGO_SIZE, (uint8_t *)LOGO};
}

void ui_logo(Ui *ui, int x, int y, int scale) {
    Region all = {0, 0, UI_LOGO_SIZE, UI_LOGO_SIZE};
    Transform enlarged = {.scale_x = scale, .scale_y = scale};
    gfx_transform(&ui->gfx, ui_logo_image(), all, x, y, &enlarged);
    ui->used = true;
}

int ui_text_width(const char *text) {
    TextStyle style = text_style(&FONT_MONO, 0);
    return (int)font_measure(&style, bytes_of(text)).width;
}
