#include "shell/rebinder.h"

enum {
    CELL_WIDTH = 62,
    HEADER = 42,
    ROW_HEIGHT = 17,
    FOOTER = 28,
    NAME_WIDTH_MIN = 44,
    NAME_WIDTH_MAX = 92,
    GAP = 3,
};

typedef struct {
    Rect panel;
    int name_width;
    int shown; /* rows of buttons */
} Layout;

void rebinder_init(Rebinder *rebinder, ButtonSet buttons, int players) {
    *rebinder = (Rebinder){.players = players};
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        if (button_in(buttons & ~(ButtonSet)POINTER_BUTTONS, button))
            rebinder->buttons[rebinder->count++] = button;
    }
}

static int pad_column(const Rebinder *rebinder) {
    return rebinder->players * KEYS_PER_BUTTON;
}

static int column_count(const Rebinder *rebinder, int row) {
    return row == rebinder->count ? 2 : pad_column(rebinder) + 1;
}

static Binding binding_at(const Rebinder *rebinder, int row, int column) {
    return (Binding){column / KEYS_PER_BUTTON, rebinder->buttons[row], column % KEYS_PER_BUTTON};
}

static Layout lay_out(const Rebinder *rebinder, const Keymap *keymap, const Ui *ui) {
    Layout layout = {.name_width = NAME_WIDTH_MIN};
    for (int row = 0; row < rebinder->count; row++) {
        int width = ui_text_width(keymap_button_name(keymap, rebinder->buttons[row])) + 2 * UI_PAD;
        layout.name_width = int_clamp(width, layout.name_width, NAME_WIDTH_MAX);
    }
    int room = (ui->whole.height - HEADER - FOOTER) / ROW_HEIGHT - 1;
    layout.shown = int_min(rebinder->count, int_max(room, 1));
    int width = layout.name_width + (pad_column(rebinder) + 1) * CELL_WIDTH + 2 * UI_PAD;
    layout.panel = rect_centered(ui->whole, int_min(width, ui->whole.width),
                                 HEADER + (layout.shown + 1) * ROW_HEIGHT + FOOTER);
    return layout;
}

static bool is_shown(const Rebinder *rebinder, Layout layout, int row) {
    return row == rebinder->count || (row >= rebinder->top && row < rebinder->top + layout.shown);
}

static Rect cell_place(const Rebinder *rebinder, Layout layout, int row, int column) {
    bool last = row == rebinder->count;
    int room = layout.panel.width - layout.name_width - UI_PAD - rebinder->players * GAP;
    int width = room / column_count(rebinder, row);
    int group = last ? column * rebinder->players : column / KEYS_PER_BUTTON;
    int y = last ? layout.shown * ROW_HEIGHT + 2 * GAP : (row - rebinder->top) * ROW_HEIGHT;
    return (Rect){layout.panel.x + layout.name_width + column * width + group * GAP,
                  layout.panel.y + HEADER + y, width - GAP, ROW_HEIGHT - GAP};
}

static RebinderResult accept(Rebinder *rebinder, Keymap *keymap) {
    if (rebinder->row != rebinder->count) {
        rebinder->listening = true;
        rebinder->shifting = false;
        return REBINDER_STAYS;
    }
    if (rebinder->column > 0) return REBINDER_DONE;
    keymap->bindings = keymap->defaults;
    return REBINDER_CHANGED;
}

static void select_row(Rebinder *rebinder, int row) {
    row = (row + rebinder->count + 1) % (rebinder->count + 1);
    rebinder->column =
        rebinder->column * column_count(rebinder, row) / column_count(rebinder, rebinder->row);
    rebinder->row = row;
}

/* Gives the selected place whichever of the two it takes. */
static RebinderResult bind(Rebinder *rebinder, Keymap *keymap, Key key, PadButton pad) {
    Binding place = binding_at(rebinder, rebinder->row, rebinder->column);
    if (rebinder->column == pad_column(rebinder)) {
        bindings_set_pad(&keymap->bindings, place.button, pad);
    } else {
        bindings_set(&keymap->bindings, place, key);
    }
    rebinder->listening = false;
    return REBINDER_CHANGED;
}

bool rebinder_wants_pad(const Rebinder *rebinder) {
    return rebinder->listening && rebinder->column == pad_column(rebinder);
}

RebinderResult rebinder_press(Rebinder *rebinder, Keymap *keymap, Key key, Move move) {
    if (rebinder->listening) {
        if (bindings_allow(key) && !rebinder_wants_pad(rebinder))
            return bind(rebinder, keymap, key, PAD_NONE);
        rebinder->listening = move != MOVE_BACK;
        return REBINDER_STAYS;
    }
    if ((key == KEY_DELETE || key == KEY_BACKSPACE) && rebinder->row != rebinder->count) {
        return bind(rebinder, keymap, KEY_NONE, PAD_NONE);
    }
    int columns = column_count(rebinder, rebinder->row);
    switch (move) {
    case MOVE_LEFT: rebinder->column = (rebinder->column + columns - 1) % columns; break;
    case MOVE_RIGHT: rebinder->column = (rebinder->column + 1) % columns; break;
    case MOVE_UP: select_row(rebinder, rebinder->row - 1); break;
    case MOVE_DOWN: select_row(rebinder, rebinder->row + 1); break;
    case MOVE_ACCEPT: return accept(rebinder, keymap);
    case MOVE_BACK: return REBINDER_DONE;
    case MOVE_NONE: break;
    }
    return REBINDER_STAYS;
}

/* The left trigger may be about to shift another, so by itself it counts when it is let go. */
RebinderResult rebinder_pad(Rebinder *rebinder, Keymap *keymap, const HostEvent *event) {
    if (event->button == PAD_LEFT_TRIGGER) {
        if (!event->down && rebinder->shifting)
            return bind(rebinder, keymap, KEY_NONE, PAD_LEFT_TRIGGER);
        rebinder->shifting = event->down;
    } else if (event->down && (event->button == PAD_MENU || event->pad == PAD_ON_SCREEN)) {
        rebinder->listening = false;
    } else if (event->down) {
        return bind(rebinder, keymap, KEY_NONE,
                    event->button + (rebinder->shifting ? PAD_SHIFTED : 0));
    }
    return REBINDER_STAYS;
}

RebinderResult rebinder_point(Rebinder *rebinder, Keymap *keymap, const Ui *ui,
                              const HostEvent *event) {
    Layout layout = lay_out(rebinder, keymap, ui);
    if (event->type == EVENT_WHEEL) {
        if (!rebinder->listening)
            select_row(rebinder, int_clamp(rebinder->row - event->y, 0, rebinder->count));
        return REBINDER_STAYS;
    }
    /* A mouse's button is a key only to a cart with keys of its own, so that the shelf keeps it. */
    if (rebinder->listening && event->type == EVENT_POINTER_BUTTON && event->down) {
        Rect cell = cell_place(rebinder, layout, rebinder->row, rebinder->column);
        if (keymap_is_carts_own(keymap) && !rebinder_wants_pad(rebinder) &&
            rect_has(cell, event->x, event->y))
            return bind(rebinder, keymap, (Key)(KEY_CLICK + event->button), PAD_NONE);
        rebinder->listening = false;
    }
    for (int row = 0; row <= rebinder->count && !rebinder->listening; row++) {
        for (int column = 0;
             is_shown(rebinder, layout, row) && column < column_count(rebinder, row); column++) {
            if (!rect_has(cell_place(rebinder, layout, row, column), event->x, event->y)) continue;
            rebinder->row = row;
            rebinder->column = column;
            return event_is_click(event) ? accept(rebinder, keymap) : REBINDER_STAYS;
        }
    }
    return REBINDER_STAYS;
}

static const char *cell_text(const Rebinder *rebinder, const Keymap *keymap, int row, int column) {
    if (row == rebinder->count) return column == 0 ? "Defaults" : "Done";
    Binding place = binding_at(rebinder, row, column);
    if (column == pad_column(rebinder)) return keymap_pad_text(keymap, place.button);
    return keymap_key_text(keymap, keymap->bindings.keys[place.player][place.button][place.slot]);
}

static void draw_cell(Ui *ui, Rect cell, const char *text, uint8_t color, uint8_t ink) {
    TextStyle style = text_style(&FONT_MONO, ink);
    int width = int_min(ui_text_width(text), cell.width);
    Rect middle = rect_centered(cell, width - 1, FONT_MONO_HEIGHT - 2);
    ui_round(ui, cell, color);
    ui_text_within(ui, &style, bytes_of(text), middle.x, middle.y, cell.width);
}

static void draw_row(const Rebinder *rebinder, const Keymap *keymap, Ui *ui, Layout layout,
                     int row) {
    for (int column = 0; column < column_count(rebinder, row); column++) {
        Rect cell = cell_place(rebinder, layout, row, column);
        const char *text = cell_text(rebinder, keymap, row, column);
        if (row != rebinder->row || column != rebinder->column) {
            draw_cell(ui, cell, text, text[0] ? UI_RAISED : UI_INK, UI_TEXT);
        } else if (rebinder->listening) {
            draw_cell(ui, cell, "…", UI_ERROR, UI_BRIGHT);
        } else {
            draw_cell(ui, cell, text, UI_ACCENT, UI_INK);
        }
    }
    if (row == rebinder->count) return;
    TextStyle style = text_style(&FONT_MONO, UI_MUTED);
    int y = rect_centered(cell_place(rebinder, layout, row, 0), 0, FONT_MONO_HEIGHT - 2).y;
    ui_text_within(ui, &style, bytes_of(keymap_button_name(keymap, rebinder->buttons[row])),
                   layout.panel.x + UI_PAD + 2, y, layout.name_width - UI_PAD - GAP);
}

static void draw_headings(const Rebinder *rebinder, const Keymap *keymap, Ui *ui, Layout layout) {
    static const char *const HEADINGS[][2] = {{"Keys"}, {"Player 1", "Player 2"}};
    Rect panel = layout.panel;
    TextStyle style = text_style(&FONT_DEFAULT, UI_BRIGHT);
    style.scale = 2;
    int left = panel.x + UI_PAD + 2, y = panel.y + HEADER - UI_LINE - 1;
    gfx_text(&ui->gfx, &style, bytes_of("Controls"), left, panel.y + UI_PAD + 3);
    const char *scope = keymap_is_carts_own(keymap) ? "for this game" : "for all games";
    ui_text(ui, panel.x + panel.width - UI_PAD - 2 - ui_text_width(scope), panel.y + UI_PAD + 8,
            UI_FAINT, "%s", scope);
    if (rebinder->count == 0) ui_text(ui, left, y, UI_MUTED, "This game uses no buttons.");
    for (int group = 0; rebinder->count > 0 && group <= rebinder->players; group++) {
        int x = cell_place(rebinder, layout, 0, group * KEYS_PER_BUTTON).x + 1;
        if (group == rebinder->players) {
            ui_text(ui, x, y, UI_ACCENT, "Pad");
        } else {
            ui_text(ui, x, y, group ? UI_GOOD_LIGHT : UI_COOL_LIGHT, "%s",
                    HEADINGS[rebinder->players - 1][group]);
        }
    }
    y = panel.y + panel.height - UI_LINE - UI_PAD + 1;
    if (ui->by_touch) {
        ui_text(ui, left, y, UI_MUTED, "%s",
                rebinder->listening ? "Press it, or tap to cancel" : "Tap one to change it");
    } else if (rebinder->listening) {
        const char *what = rebinder_wants_pad(rebinder) ? "pad's button" : "new key";
        ui_hint(ui, ui_text(ui, left, y, UI_ACCENT, "Press the %s.  ", what), y, "Esc", "cancel");
    } else {
        int x = ui_hint(ui, left, y, "Enter", "change");
        ui_hint(ui, ui_hint(ui, x, y, "Del", "clear"), y, "Esc", "back");
    }
}

static void draw_scroll_bar(const Rebinder *rebinder, Ui *ui, Layout layout) {
    Rect bar = {layout.panel.x + layout.panel.width - UI_PAD, layout.panel.y + HEADER, 2,
                layout.shown * ROW_HEIGHT - GAP};
    ui_fill(ui, bar, UI_INK);
    bar.y += bar.height * rebinder->top / rebinder->count;
    bar.height = bar.height * layout.shown / rebinder->count;
    ui_fill(ui, bar, UI_MUTED);
}

void rebinder_draw(Rebinder *rebinder, const Keymap *keymap, Ui *ui) {
    Layout layout = lay_out(rebinder, keymap, ui);
    if (rebinder->row < rebinder->count) {
        rebinder->top = int_clamp(rebinder->top, rebinder->row - layout.shown + 1, rebinder->row);
    }
    rebinder->top = int_clamp(rebinder->top, 0, rebinder->count - layout.shown);
    ui_panel(ui, layout.panel, UI_PANEL, UI_EDGE);
    draw_headings(rebinder, keymap, ui, layout);
    for (int row = 0; row <= rebinder->count; row++) {
        if (is_shown(rebinder, layout, row)) draw_row(rebinder, keymap, ui, layout, row);
    }
    if (layout.shown < rebinder->count) draw_scroll_bar(rebinder, ui, layout);
}
