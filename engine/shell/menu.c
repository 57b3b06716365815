#include "shell/menu.h"

#include <assert.h>

/* Sizes in the menu's own unit, which is two of the sheet's pixels if there is room, else one. */
enum {
    WIDTH = 112,
    MARGIN = 4,
    HEADER = 21,
    ROW = 12,
    TIGHT_ROW = 11, /* in a long menu, so that it can still be drawn large */
    NOTCH = 4,      /* of a slider, with its gap */
    SWITCH_WIDTH = 13,
    SWITCH_HEIGHT = 6,
};

typedef struct {
    int unit, row;
    Rect panel;
} Layout;

static Layout lay_out(const Menu *menu, const Ui *ui) {
    int row = int_clamp((ui->whole.height / 2 - HEADER - 2 * MARGIN) / int_max(menu->count, 1),
                        TIGHT_ROW, ROW);
    int height = HEADER + menu->count * row + 2 * MARGIN;
    int unit = ui->whole.width >= 2 * WIDTH && ui->whole.height >= 2 * height ? 2 : 1;
    return (Layout){unit, row, rect_centered(ui->whole, WIDTH * unit, height * unit)};
}

static Rect row_place(Layout layout, int index) {
    int unit = layout.unit;
    return (Rect){layout.panel.x + MARGIN * unit,
                  layout.panel.y + (HEADER + MARGIN + index * layout.row) * unit,
                  (WIDTH - 2 * MARGIN) * unit, layout.row * unit};
}

static Rect slider_place(Layout layout, int index) {
    Rect row = row_place(layout, index);
    int width = MENU_LEVEL_MAX * NOTCH * layout.unit;
    return (Rect){row.x + row.width - width - (MARGIN - 1) * layout.unit, row.y, width, row.height};
}

void menu_add(Menu *menu, MenuItem item) {
    assert(menu->count < MENU_MAX_ITEMS);
    menu->items[menu->count++] = item;
}

static void set_level(const MenuItem *item, int level) {
    level = int_clamp(level, 0, MENU_LEVEL_MAX);
    if (level != *item->level) item->set_level(item->user, level);
}

void menu_move(Menu *menu, Move move) {
    const MenuItem *item = &menu->items[menu->selected];
    bool sideways = move == MOVE_LEFT || move == MOVE_RIGHT;
    menu->sliding = false;
    if (move == MOVE_UP || move == MOVE_DOWN) {
        menu->selected = (menu->selected + menu->count + (move == MOVE_UP ? -1 : 1)) % menu->count;
    } else if (item->level && sideways) {
        set_level(item, *item->level + (move == MOVE_LEFT ? -1 : 1));
    } else if (item->choose && (move == MOVE_ACCEPT || (item->on && sideways))) {
        item->choose(item->user);
    }
}

void menu_point(Menu *menu, const Ui *ui, const HostEvent *event) {
    Layout layout = lay_out(menu, ui);
    if (event->type == EVENT_POINTER_BUTTON) menu->sliding = false;
    for (int i = 0; i < menu->count && !menu->sliding; i++) {
        if (!rect_has(row_place(layout, i), event->x, event->y)) continue;
        menu->selected = i;
        if (!event_is_click(event)) return;
        if (!menu->items[i].level) {
            menu_move(menu, MOVE_ACCEPT);
            return;
        }
        menu->sliding = event->x >= slider_place(layout, i).x - NOTCH * layout.unit;
    }
    if (menu->sliding) {
        Rect slider = slider_place(layout, menu->selected);
        int notch = place_to_pixel(event->x, slider.x, slider.width, MENU_LEVEL_MAX);
        set_level(&menu->items[menu->selected], notch + 1);
    }
}

static void draw_slider(Ui *ui, Rect slider, int unit, int level, bool selected) {
    for (int i = 0; i < MENU_LEVEL_MAX; i++) {
        int height = 2 * unit + (ROW - 6) * unit * i / (MENU_LEVEL_MAX - 1);
        Rect notch = {slider.x + i * NOTCH * unit, slider.y + (ROW - 2) * unit - height,
                      (NOTCH - 1) * unit, height};
        uint8_t lit = selected ? UI_INK : UI_ACCENT, unlit = selected ? UI_WARM : UI_RAISED;
        ui_fill(ui, notch, i < level ? lit : unlit);
    }
}

static void draw_switch(Ui *ui, Rect row, int unit, bool on, bool selected) {
    Rect track = {row.x + row.width - (SWITCH_WIDTH + MARGIN) * unit,
                  row.y + (ROW - SWITCH_HEIGHT) / 2 * unit, SWITCH_WIDTH * unit,
                  SWITCH_HEIGHT * unit};
    Rect knob = {track.x, track.y, track.height, track.height};
    if (on) knob.x += track.width - knob.width;
    ui_round(ui, track, on ? UI_GOOD : selected ? UI_WARM : UI_RAISED);
    ui_round(ui, rect_inset(knob, 1), on ? UI_BRIGHT : selected ? UI_INK : UI_FAINT);
}

static void draw_header(const Menu *menu, Ui *ui, Layout layout) {
    int unit = layout.unit;
    Rect panel = layout.panel;
    int x = panel.x + (MARGIN + 2) * unit, y = panel.y + (MARGIN + 1) * unit;
    ui_logo(ui, x, y, unit);
    x += (UI_LOGO_SIZE + MARGIN) * unit;

    int width = panel.x + panel.width - MARGIN * unit - x;
    bool two_lines = unit > 1 && menu->subtitle[0];
    TextStyle style = text_style(&FONT_DEFAULT, UI_BRIGHT);
    style.scale = unit;
    ui_text_within(ui, &style, bytes_of(menu->title), x, two_lines ? y : y + 3 * unit, width);
    if (two_lines) {
        style = text_style(&FONT_MONO, UI_FAINT);
        ui_text_within(ui, &style, bytes_of(menu->subtitle), x, y + 8 * unit + 1, width);
    }
    ui_fill(ui, (Rect){panel.x + 1, panel.y + HEADER * unit, panel.width - 2, 1}, UI_RAISED);
}

void menu_draw(const Menu *menu, Ui *ui) {
    Layout layout = lay_out(menu, ui);
    int unit = layout.unit;
    ui_panel(ui, layout.panel, UI_PANEL, UI_EDGE);
    draw_header(menu, ui, layout);
    int below = layout.panel.y + layout.panel.height + UI_PAD + 2;
    int left = layout.panel.x + MARGIN * unit;
    bool has_room = below + UI_LINE <= ui->whole.height;
    if (has_room && ui->by_touch) ui_text(ui, left, below, UI_MUTED, "Tap to choose");
    if (has_room && !ui->by_touch) ui_hint(ui, left, below, "F1", "all keys");
    for (int i = 0; i < menu->count; i++) {
        const MenuItem *item = &menu->items[i];
        Rect row = row_place(layout, i);
        bool selected = i == menu->selected;
        if (selected) ui_round(ui, row, UI_ACCENT);
        TextStyle style = text_style(&FONT_DEFAULT, selected ? UI_INK : UI_TEXT);
        style.scale = unit;
        ui_text_within(ui, &style, bytes_of(item->label), row.x + MARGIN * unit, row.y + 3 * unit,
                       row.width - MARGIN * unit);
        if (item->level) draw_slider(ui, slider_place(layout, i), unit, *item->level, selected);
        if (item->on) draw_switch(ui, row, unit, *item->on, selected);
    }
}
