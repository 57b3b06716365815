#include "shell/rebinder.h"

enum {
    COLUMNS = KEYBOARD_PLAYERS * KEYS_PER_BUTTON,
    LAST_ROW = BUTTON_CLICK,
    ROWS = LAST_ROW + 1,
    WIDTH = 300,
    HEADER = 42,
    ROW_HEIGHT = 17,
    FOOTER = 28,
    NAME_WIDTH = 44,
    GAP = 3,
};

const char *key_shown_name(KeyLabel label, Key key) {
    const char *printed = label ? label(key) : NULL;
    return printed ? printed : key_name(key);
}

static Rect panel_place(const Ui *ui) {
    return rect_centered(ui->whole, int_min(WIDTH, ui->whole.width),
                         int_min(HEADER + ROWS * ROW_HEIGHT + FOOTER, ui->whole.height));
}

static int column_count(int row) {
    return row == LAST_ROW ? 2 : COLUMNS;
}

static Rect cell_place(Rect panel, int row, int column) {
    int width = (panel.width - NAME_WIDTH - 2 * UI_PAD) / column_count(row);
    int height = (panel.height - HEADER - FOOTER) / ROWS;
    bool second_half = column >= column_count(row) / 2;
    return (Rect){panel.x + NAME_WIDTH + column * width + (second_half ? 2 * GAP : 0),
                  panel.y + HEADER + row * height + (row == LAST_ROW ? 2 * GAP : 0), width - GAP,
                  height - GAP};
}

static Binding binding_at(int row, int column) {
    return (Binding){column / KEYS_PER_BUTTON, row, column % KEYS_PER_BUTTON};
}

static RebinderResult accept(Rebinder *rebinder, Bindings *bindings) {
    if (rebinder->row != LAST_ROW) {
        rebinder->listening = true;
        return REBINDER_STAYS;
    }
    if (rebinder->column > 0) return REBINDER_DONE;
    *bindings = bindings_default();
    return REBINDER_CHANGED;
}

static void select_row(Rebinder *rebinder, int row) {
    row = (row + ROWS) % ROWS;
    rebinder->column = rebinder->column * column_count(row) / column_count(rebinder->row);
    rebinder->row = row;
}

RebinderResult rebinder_press(Rebinder *rebinder, Bindings *bindings, Key key, Move move) {
    Binding place = binding_at(rebinder->row, rebinder->column);
    if (rebinder->listening) {
        if (bindings_allow(key)) {
            bindings_set(bindings, place, key);
            rebinder->listening = false;
            return REBINDER_CHANGED;
        }
        rebinder->listening = move != MOVE_BACK;
        return REBINDER_STAYS;
    }
    if ((key == KEY_DELETE || key == KEY_BACKSPACE) && rebinder->row != LAST_ROW) {
        bindings_set(bindings, place, KEY_NONE);
        return REBINDER_CHANGED;
    }
    int columns = column_count(rebinder->row);
    switch (move) {
    case MOVE_LEFT: rebinder->column = (rebinder->column + columns - 1) % columns; break;
    case MOVE_RIGHT: rebinder->column = (rebinder->column + 1) % columns; break;
    case MOVE_UP: select_row(rebinder, rebinder->row - 1); break;
    case MOVE_DOWN: select_row(rebinder, rebinder->row + 1); break;
    case MOVE_ACCEPT: return accept(rebinder, bindings);
    case MOVE_BACK: return REBINDER_DONE;
    case MOVE_NONE: break;
    }
    return REBINDER_STAYS;
}

RebinderResult rebinder_point(Rebinder *rebinder, Bindings *bindings, const Ui *ui,
                              const HostEvent *event) {
    if (event_is_click(event)) rebinder->listening = false;
    for (int row = 0; row < ROWS && !rebinder->listening; row++) {
        for (int column = 0; column < column_count(row); column++) {
            if (!rect_has(cell_place(panel_place(ui), row, column), event->x, event->y)) continue;
            *rebinder = (Rebinder){.row = row, .column = column};
            return event_is_click(event) ? accept(rebinder, bindings) : REBINDER_STAYS;
        }
    }
    return REBINDER_STAYS;
}

static const char *cell_text(const Bindings *bindings, KeyLabel label, int row, int column) {
    if (row == LAST_ROW) return column == 0 ? "Defaults" : "Done";
    Binding place = binding_at(row, column);
    Key key = bindings->keys[place.player][place.button][place.slot];
    return key == KEY_NONE ? "" : key_shown_name(label, key);
}

static void draw_cell(Ui *ui, Rect cell, const char *text, uint8_t color, uint8_t ink) {
    TextStyle style = text_style(&FONT_MONO, ink);
    int width = int_min(ui_text_width(text), cell.width);
    Rect middle = rect_centered(cell, width - 1, FONT_MONO_HEIGHT - 2);
    ui_round(ui, cell, color);
    ui_text_within(ui, &style, bytes_of(text), middle.x, middle.y, cell.width);
}

static void draw_headings(const Rebinder *rebinder, Ui *ui, Rect panel) {
    TextStyle style = text_style(&FONT_DEFAULT, UI_BRIGHT);
    style.scale = 2;
    int left = panel.x + UI_PAD + 2;
    gfx_text(&ui->gfx, &style, bytes_of("Controls"), left, panel.y + UI_PAD + 3);
    for (int player = 0; player < KEYBOARD_PLAYERS; player++) {
        Rect cell = cell_place(panel, 0, player * KEYS_PER_BUTTON);
        ui_text(ui, cell.x + 1, cell.y - UI_LINE - 1, player ? UI_GOOD_LIGHT : UI_COOL_LIGHT,
                "Player %d", player + 1);
    }
    for (Button button = 0; button < BUTTON_CLICK; button++) {
        Rect cell = rect_centered(cell_place(panel, (int)button, 0), 0, FONT_MONO_HEIGHT - 2);
        ui_text(ui, left, cell.y, UI_MUTED, "%s", button_name(NULL, button));
    }
    int y = panel.y + panel.height - UI_LINE - UI_PAD + 1;
    if (rebinder->listening) {
        ui_hint(ui, ui_text(ui, left, y, UI_ACCENT, "Press the new key.  "), y, "Esc", "cancel");
    } else {
        int x = ui_hint(ui, left, y, "Enter", "change");
        ui_hint(ui, ui_hint(ui, x, y, "Del", "clear"), y, "Esc", "back");
    }
}

void rebinder_draw(const Rebinder *rebinder, const Bindings *bindings, KeyLabel label, Ui *ui) {
    Rect panel = panel_place(ui);
    ui_panel(ui, panel, UI_PANEL, UI_EDGE);
    draw_headings(rebinder, ui, panel);
    for (int row = 0; row < ROWS; row++) {
        for (int column = 0; column < column_count(row); column++) {
            Rect cell = cell_place(panel, row, column);
            const char *text = cell_text(bindings, label, row, column);
            if (row != rebinder->row || column != rebinder->column) {
                draw_cell(ui, cell, text, text[0] ? UI_RAISED : UI_INK, UI_TEXT);
            } else if (rebinder->listening) {
                draw_cell(ui, cell, "…", UI_ERROR, UI_BRIGHT);
            } else {
                draw_cell(ui, cell, text, UI_ACCENT, UI_INK);
            }
        }
    }
}
