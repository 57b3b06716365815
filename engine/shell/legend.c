#include "shell/legend.h"

#include "base/util.h"

enum {
    READING_TICKS = 8 * FRAME_RATE,
    SIGN_WIDTH = 10, /* with the gap after it */
    NAME_GAP = 3,
    PAIR_GAP = 8,
    CAP_PAD = 5,
    ROW = 15,
    COLUMN_WIDTH = 40, /* room for a key such as Enter */
};

static const char *const SIGNS[BUTTON_COUNT] = {
    [BUTTON_A] = "Ⓐ", [BUTTON_B] = "Ⓑ", [BUTTON_X] = "Ⓧ", [BUTTON_Y] = "Ⓨ"};

typedef enum { BY_KEYS, BY_PAD, BY_TOUCH } Device;

/* Whom a legend is for. */
typedef struct {
    const Keymap *keymap;
    int player;
    Device device;
} Reader;

static ButtonSet buttons_named(const Cart *cart) {
    ButtonSet named = 0;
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
    for (Button button = BUTTON_A; button < BUTTON_COUNT; button++) {
        legend->learned |= button != BUTTON_START && controls->buttons[0][button].reported;
    }
    bool shows = legend->named || cart_keys_buttons(&game->info.keys);
    return legend->named != before.named || (shows && legend->learned != before.learned);
}

static Device device_of(const Controls *controls, int player) {
    if (controls_by_touch(controls)) return BY_TOUCH;
    for (const Pad *pad = controls->pads; pad < controls->pads + MAX_PADS; pad++) {
        if (pad->present && pad->seat == player + 1) return BY_PAD;
    }
    return BY_KEYS;
}

static Reader reader_of(const Controls *controls, const Keymap *keymap, int player) {
    return (Reader){keymap, player, device_of(controls, player)};
}

static const char *cap_text(Reader reader, Button button) {
    const Key *keys = reader.keymap->bindings.keys[reader.player][button];
    const char *text = reader.device == BY_PAD
                           ? keymap_pad_text(reader.keymap, button)
                           : keymap_key_text(reader.keymap, keys[0] ? keys[0] : keys[1]);
    return text[0] ? text : "–";
}

const char *legend_name(const Controls *controls, const Keymap *keymap, Button button) {
    Reader reader = reader_of(controls, keymap, 0);
    return reader.device == BY_KEYS ? cap_text(reader, button) : SIGNS[button];
}

/* The buttons that need explaining, besides the directions and start. A pad's face explains itself,
 * unless it has been rebound, and the touch pad shows every button's name. */
static ButtonSet buttons_to_explain(const Legend *legend, Reader reader) {
    const Keymap *keymap = reader.keymap;
    ButtonSet buttons = legend->named & ~keymap->cart.unused;
    if (keymap_is_carts_own(keymap)) buttons |= keymap->used & (FACE_BUTTONS | ~0u << BUTTON_OWN);
    for (Button button = BUTTON_A; reader.device == BY_PAD && button <= BUTTON_Y; button++) {
        if (keymap->bindings.pad[button] == button) buttons &= ~(1u << button);
    }
    return reader.device == BY_TOUCH ? 0 : buttons;
}

static int pair_width(Reader reader, Button button) {
    int name = SIGNS[button] ? SIGN_WIDTH
                             : ui_text_width(keymap_button_name(reader.keymap, button)) + NAME_GAP;
    return name + ui_text_width(cap_text(reader, button)) + CAP_PAD;
}

/* The button's sign or name, then its key. */
static void draw_pair(Ui *ui, int x, int y, Reader reader, Button button) {
    const char *cap = cap_text(reader, button);
    ui_hint(ui, x + pair_width(reader, button) - ui_text_width(cap) - CAP_PAD, y, cap, "");
    if (SIGNS[button]) {
        TextStyle style = text_style(&FONT_DEFAULT, UI_MUTED);
        gfx_text(&ui->gfx, &style, bytes_of(SIGNS[button]), x, y);
    } else {
        ui_text(ui, x, y, UI_MUTED, "%s", keymap_button_name(reader.keymap, button));
    }
}

/* Lays pairs out in lines, and returns the room that they take. With no `ui` it only measures. */
static Rect flow_pairs(Ui *ui, Rect area, Reader reader, ButtonSet buttons) {
    Rect taken = {area.x, area.y, 0, buttons ? ROW : 0};
    int x = 0;
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        if (!button_in(buttons, button)) continue;
        int width = pair_width(reader, button);
        if (x > 0 && x + width > area.width) {
            x = 0;
            taken.height += ROW;
        }
        if (ui) draw_pair(ui, area.x + x, area.y + taken.height - ROW, reader, button);
        taken.width = int_max(taken.width, x + width);
        x += width + PAIR_GAP;
    }
    return taken;
}

int legend_draw_all(const Controls *controls, const Keymap *keymap, Ui *ui, Rect area) {
    return flow_pairs(ui, area, reader_of(controls, keymap, 0),
                      keymap->used & ~(ButtonSet)POINTER_BUTTONS)
        .height;
}

/* ---- Beside the game ---- */

/* Each add_ function moves `rest` down past what it draws. With no `ui` it only measures. */

static void add_word(Ui *ui, Rect *rest, const char *word) {
    TextStyle style = text_style(&FONT_MONO, UI_FAINT);
    int width = int_min(ui_text_width(word), rest->width);
    if (ui)
        ui_text_within(ui, &style, bytes_of(word), rest->x + (rest->width - width) / 2, rest->y,
                       rest->width);
    rest->y += UI_LINE + 1;
}

static void draw_cap(Ui *ui, int middle, int y, const char *key) {
    if (ui) ui_hint(ui, middle - (ui_text_width(key) + CAP_PAD) / 2, y, key, "");
}

static void add_cap(Ui *ui, Rect *rest, const char *key) {
    draw_cap(ui, rest->x + rest->width / 2, rest->y, key);
    rest->y += ROW;
}

static void add_named_cap(Ui *ui, Rect *rest, const char *name, const char *key) {
    rest->y += UI_PAD;
    add_word(ui, rest, name);
    add_cap(ui, rest, key);
}

static void add_directions(Ui *ui, Rect *rest, Reader reader) {
    if (reader.keymap->bindings.keys[reader.player][BUTTON_LEFT][0] == KEY_LEFT) {
        add_cap(ui, rest, "←↑↓→");
        return;
    }
    add_cap(ui, rest, cap_text(reader, BUTTON_UP));
    const Button row[] = {BUTTON_LEFT, BUTTON_DOWN, BUTTON_RIGHT};
    for (int i = 0; i < 3; i++) {
        const char *key = cap_text(reader, row[i]);
        int middle = rest->x + rest->width / 2 + (i - 1) * (UI_CHAR + CAP_PAD + 1);
        draw_cap(ui, middle, rest->y - 2, ui_text_width(key) <= UI_CHAR ? key : "…");
    }
    rest->y += ROW;
}

/* Returns its height. `more` says that some buttons are left out for want of room. */
static int add_column(Ui *ui, Rect rest, Reader reader, ButtonSet buttons, bool more) {
    int top = rest.y;
    bool by_keys = reader.device == BY_KEYS;
    add_word(ui, &rest, reader.player > 0 ? "P2" : by_keys ? "Keys" : "Pad");
    rest.y += UI_PAD;
    if (by_keys && reader.keymap->used & DIRECTION_BUTTONS) add_directions(ui, &rest, reader);
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        if (!button_in(buttons, button)) continue;
        if (!SIGNS[button]) {
            add_named_cap(ui, &rest, keymap_button_name(reader.keymap, button),
                          cap_text(reader, button));
            continue;
        }
        if (ui)
            draw_pair(ui, rest.x + (rest.width - pair_width(reader, button)) / 2, rest.y, reader,
                      button);
        rest.y += ROW;
    }
    if (more) add_named_cap(ui, &rest, "More", "F1");
    if (by_keys && button_in(reader.keymap->used, BUTTON_START))
        add_named_cap(ui, &rest, "Start", cap_text(reader, BUTTON_START));
    if (by_keys && reader.player == 0) add_named_cap(ui, &rest, "Menu", "Esc");
    return rest.y - top;
}

static void draw_column(Ui *ui, Rect margin, Reader reader, ButtonSet buttons) {
    if (!buttons && reader.device != BY_KEYS) return;
    ButtonSet fitting = buttons;
    int height;
    for (int last = BUTTON_COUNT - 1;; last--) {
        height = add_column(NULL, margin, reader, fitting, fitting != buttons);
        if (height <= margin.height || last < BUTTON_OWN) break;
        fitting &= ~(1u << last);
    }
    margin.y += (margin.height - height) / 2;
    add_column(ui, margin, reader, fitting, fitting != buttons);
}

static void draw_strip(Ui *ui, Rect place, Reader reader, ButtonSet buttons) {
    Rect pairs = flow_pairs(NULL, (Rect){.width = place.width - 4 * UI_PAD}, reader, buttons);
    pairs.x = place.x + (place.width - pairs.width) / 2;
    pairs.y = place.y + 2 + CAP_PAD;
    ui_panel(ui, (Rect){pairs.x - UI_PAD, place.y + 2, pairs.width + 2 * UI_PAD, pairs.height + 3},
             UI_PANEL, UI_EDGE);
    flow_pairs(ui, pairs, reader, buttons);
}

/* A cart that leaves `players` at its default has not said that it takes a second. */
static bool takes_second(const Game *game) {
    return game->options.player_count == 0 && game->info.players > 1 &&
           game->info.players < MAX_PLAYERS;
}

/* A cart may have given the second player's keys to the first. */
static bool can_play(Reader reader) {
    const Keymap *keymap = reader.keymap;
    for (Button button = 0; reader.device == BY_KEYS && button <= BUTTON_DOWN; button++) {
        const Key *keys = keymap->bindings.keys[reader.player][button];
        if (button_in(keymap->used, button) && !keys[0] && !keys[1]) return false;
    }
    return true;
}

void legend_draw(const Legend *legend, const LegendContext *context, Ui *ui) {
    const Keymap *keymap = context->keymap;
    if ((!legend->named && !keymap_is_carts_own(keymap)) || context->game->state == GAME_FAILED)
        return;
    Rect place = ui_from_window(ui, context->place), room = ui_from_window(ui, context->room);
    Reader first = reader_of(context->controls, keymap, 0),
           second = reader_of(context->controls, keymap, 1);
    ButtonSet buttons = buttons_to_explain(legend, first);
    int width = int_min(place.x - room.x, 2 * COLUMN_WIDTH);
    if (width < COLUMN_WIDTH) {
        if (buttons && !legend->learned) draw_strip(ui, place, first, buttons);
        return;
    }
    draw_column(ui, (Rect){place.x - width, room.y, width, room.height}, first, buttons);
    if (takes_second(context->game) && can_play(second)) {
        draw_column(ui, (Rect){place.x + place.width, room.y, width, room.height}, second,
                    buttons_to_explain(legend, second));
    }
}
