#include "shell/legend.h"

#include "base/util.h"

enum {
    READING_TICKS = 8 * FRAME_RATE,
    SIGN_WIDTH = 10, /* with the gap after it */
    CAP_PAD = 5,
    ROW = 15,
    COLUMN_WIDTH = 40, /* room for a key such as Enter */
};

static const char *const SIGNS[BUTTON_COUNT] = {
    [BUTTON_A] = "Ⓐ", [BUTTON_B] = "Ⓑ", [BUTTON_X] = "Ⓧ", [BUTTON_Y] = "Ⓨ"};

static unsigned buttons_named(const Cart *cart) {
    unsigned named = 0;
    for (size_t i = 0; i < cart->files.count; i++) {
        const CartFile *file = &cart->files.items[i];
        if (cart_role(file->name) != ROLE_CODE) continue;
        for (Button button = BUTTON_A; button <= BUTTON_Y; button++) {
            bool known = named & 1u << button;
            if (!known && bytes_find(cart_file_text(file), SIGNS[button])) named |= 1u << button;
        }
    }
    return named;
}

bool legend_tick(Legend *legend, const Game *game, const Controls *controls) {
    Legend before = *legend;
    if (game->cart && game->cart->hash != legend->cart_hash) {
        legend->cart_hash = game->cart->hash;
        legend->named = buttons_named(game->cart);
    }
    if (!legend->learned) legend->learned = ++legend->ticks >= READING_TICKS;
    for (Button button = BUTTON_A; button <= BUTTON_Y; button++) {
        legend->learned |= controls->buttons[0][button].reported;
    }
    return legend->named != before.named || (legend->named && legend->learned != before.learned);
}

static const char *key_for(const LegendContext *context, int player, Button button) {
    const Key *keys = context->bindings->keys[player][button];
    Key key = keys[0] != KEY_NONE ? keys[0] : keys[1];
    return key == KEY_NONE ? "–" : key_shown_name(context->key_label, key);
}

static bool has_pad(const Controls *controls, int player) {
    for (const Pad *pad = controls->pads; pad < controls->pads + MAX_PADS; pad++) {
        if (pad->present && (pad->seat == player + 1 || pad->id == PAD_ON_SCREEN)) return true;
    }
    return false;
}

const char *legend_name(const Controls *controls, const Bindings *bindings, KeyLabel key_label,
                        Button button) {
    LegendContext context = {.bindings = bindings, .key_label = key_label};
    return has_pad(controls, 0) ? SIGNS[button] : key_for(&context, 0, button);
}

static int pair_width(const char *key) {
    return SIGN_WIDTH + ui_text_width(key) + CAP_PAD;
}

static void draw_pair(Ui *ui, int x, int y, Button button, const char *key) {
    ui_hint(ui, x + SIGN_WIDTH, y, key, "");
    TextStyle style = text_style(&FONT_DEFAULT, UI_MUTED);
    gfx_text(&ui->gfx, &style, bytes_of(SIGNS[button]), x, y);
}

static int draw_word(Ui *ui, int middle, int y, const char *word) {
    ui_text(ui, middle - ui_text_width(word) / 2, y, UI_FAINT, "%s", word);
    return y + UI_LINE + 1;
}

static int draw_cap(Ui *ui, int middle, int y, const char *key) {
    ui_hint(ui, middle - (ui_text_width(key) + CAP_PAD) / 2, y, key, "");
    return y + ROW;
}

/* Up to ten rows, centred in `margin`. */
static void draw_column(const Legend *legend, const LegendContext *context, Ui *ui, int player,
                        Rect margin) {
    int middle = margin.x + margin.width / 2, y = margin.y + margin.height / 2 - 5 * ROW;
    y = draw_word(ui, middle, y, player == 0 ? "Keys" : "P2") + UI_PAD;
    if (context->bindings->keys[player][BUTTON_LEFT][0] == KEY_LEFT) {
        y = draw_cap(ui, middle, y, "←↑↓→");
    } else {
        y = draw_cap(ui, middle, y, key_for(context, player, BUTTON_UP));
        const Button row[] = {BUTTON_LEFT, BUTTON_DOWN, BUTTON_RIGHT};
        for (int i = 0; i < 3; i++) {
            const char *key = key_for(context, player, row[i]);
            bool fits = ui_text_width(key) <= UI_CHAR;
            draw_cap(ui, middle + (i - 1) * (UI_CHAR + CAP_PAD + 1), y - 2, fits ? key : "…");
        }
        y += ROW;
    }
    for (Button button = BUTTON_A; button <= BUTTON_Y; button++) {
        if (!(legend->named & 1u << button)) continue;
        const char *key = key_for(context, player, button);
        draw_pair(ui, middle - pair_width(key) / 2, y, button, key);
        y += ROW;
    }
    y = draw_word(ui, middle, y + UI_PAD, "Start");
    y = draw_cap(ui, middle, y, key_for(context, player, BUTTON_START));
    if (player == 0) draw_cap(ui, middle, draw_word(ui, middle, y + UI_PAD, "Menu"), "Esc");
}

static void draw_strip(const Legend *legend, const LegendContext *context, Ui *ui, Rect place) {
    int width = UI_PAD;
    for (Button button = BUTTON_A; button <= BUTTON_Y; button++) {
        if (legend->named & 1u << button) width += pair_width(key_for(context, 0, button)) + UI_PAD;
    }
    Rect panel = {place.x + (place.width - width) / 2, place.y + 2, width, ROW + 3};
    ui_panel(ui, panel, UI_PANEL, UI_EDGE);
    int x = panel.x + UI_PAD;
    for (Button button = BUTTON_A; button <= BUTTON_Y; button++) {
        if (!(legend->named & 1u << button)) continue;
        const char *key = key_for(context, 0, button);
        draw_pair(ui, x, panel.y + CAP_PAD, button, key);
        x += pair_width(key) + UI_PAD;
    }
}

/* A cart that leaves `players` at its default has not said that it takes a second. */
static bool takes_second(const Game *game) {
    return game->options.player_count == 0 && game->info.players > 1 &&
           game->info.players < MAX_PLAYERS;
}

void legend_draw(const Legend *legend, const LegendContext *context, Ui *ui) {
    if (!legend->named || context->game->state == GAME_FAILED) return;
    Rect place = ui_from_window(ui, context->place);
    int spare = place.x - ui_from_window(ui, context->room).x;
    bool by_keys = !has_pad(context->controls, 0);
    if (spare < COLUMN_WIDTH) {
        if (by_keys && !legend->learned) draw_strip(legend, context, ui, place);
        return;
    }
    int width = int_min(spare, 2 * COLUMN_WIDTH);
    if (by_keys) {
        draw_column(legend, context, ui, 0, (Rect){place.x - width, place.y, width, place.height});
    }
    if (takes_second(context->game) && !has_pad(context->controls, 1)) {
        draw_column(legend, context, ui, 1,
                    (Rect){place.x + place.width, place.y, width, place.height});
    }
}
