#include "shell/pages.h"

#include "api/menu_items.h"

#include <assert.h>

/* A pad's direction repeats this many times slower in a menu than `repeated` does. */
enum { REPEAT_SLOWDOWN = 3 };
enum { KEYS_WIDTH = 256, KEYS_HEADER = 28, KEYS_ROW = 14, KEYS_COLUMN = 66, MAX_KEY_ROWS = 32 };

static_assert((int)VOLUME_MAX == (int)MENU_LEVEL_MAX, "the slider has a notch for each volume");

static const Move BUTTON_MOVES[BUTTON_COUNT] = {
    [BUTTON_LEFT] = MOVE_LEFT,    [BUTTON_RIGHT] = MOVE_RIGHT, [BUTTON_UP] = MOVE_UP,
    [BUTTON_DOWN] = MOVE_DOWN,    [BUTTON_A] = MOVE_ACCEPT,    [BUTTON_B] = MOVE_BACK,
    [BUTTON_START] = MOVE_ACCEPT,
};

static void store_settings(Shell *shell) {
    if (shell->hooks.store_settings)
        shell->hooks.store_settings(shell->hooks.user, &shell->stored_settings, &shell->settings);
    shell->stored_settings = shell->settings;
}

void pages_toggle_fullscreen(Shell *shell) {
    shell->settings.fullscreen = shell->fullscreen = !shell->fullscreen;
    store_settings(shell);
}

static void choose_resume(void *shell) {
    shell_show(shell, PAGE_GAME);
}

static void choose_restart(void *shell) {
    shell_restart(shell);
}

static void choose_fullscreen(void *shell) {
    pages_toggle_fullscreen(shell);
}

static void choose_fill(void *user) {
    Shell *shell = user;
    shell->settings.fill = !shell->settings.fill;
    store_settings(shell);
}

static void choose_controls(void *user) {
    Shell *shell = user;
    const Game *game = shell->game;
    /* The shelf's page is for whatever is played next. */
    bool all = shell->role == SHELL_IS_SHELF || !game->booted;
    rebinder_init(&shell->rebinder, shell->keymap.used | (all ? STANDARD_BUTTONS : 0),
                  int_clamp(game->info.players, 1, KEYBOARD_PLAYERS));
    shell_show(shell, PAGE_CONTROLS);
}

static void choose_cart_item(void *user) {
    const CartItem *item = user;
    item->shell->chosen_item = (int)(item - item->shell->cart_items) + 1;
    shell_show(item->shell, PAGE_GAME);
}

static void add_cart_items(Shell *shell) {
    const Game *game = shell->game;
    if (!game->booted || game->state != GAME_RUNNING) return;
    for (int slot = 1; slot <= MAX_MENU_ITEMS; slot++) {
        Bytes label = menu_item_label(console_machine(game->console)->script.main, slot);
        if (label.size == 0) continue;
        CartItem *item = &shell->cart_items[slot - 1];
        item->shell = shell;
        utf8_to_line(label, MENU_LABEL_MAX, item->label);
        menu_add(&shell->menu, (MenuItem){item->label, item, choose_cart_item});
    }
}

static void choose_shelf(void *shell) {
    shell_request(shell, SHELL_LEAVE);
}

static void choose_quit(void *shell) {
    shell_request(shell, SHELL_QUIT);
}

static void set_volume(void *user, int volume) {
    Shell *shell = user;
    shell->settings.volume = volume;
    speaker_blip(&shell->speaker);
    store_settings(shell);
}

static void add_button(Shell *shell, const char *label, void (*choose)(void *)) {
    menu_add(&shell->menu, (MenuItem){.label = label, .user = shell, .choose = choose});
}

/* It is filled in when it is first used after being opened. */
static Menu *menu_of(Shell *shell) {
    Menu *menu = &shell->menu;
    if (menu->count > 0) return menu;
    *menu = (Menu){.title = shell_title(shell), .subtitle = shell->game->info.author};
    add_button(shell, "Resume", choose_resume);
    add_cart_items(shell);
    if (shell->role != SHELL_IS_SHELF && shell_can_restart(shell)) {
        add_button(shell, "Restart", choose_restart);
    }
    menu_add(menu, (MenuItem){"Volume", shell, .level = &shell->settings.volume,
                              .set_level = set_volume});
    menu_add(menu, (MenuItem){"Fullscreen", shell, choose_fullscreen, .on = &shell->fullscreen});
    menu_add(menu, (MenuItem){"Fill the window", shell, choose_fill, .on = &shell->settings.fill});
    add_button(shell, "Controls", choose_controls);
    for (const ShellPart *part = shell->parts; part < shell->parts + shell->part_count; part++) {
        if (part->add_to_menu) part->add_to_menu(part->user, menu);
    }
    if (shell->role == SHELL_FROM_SHELF) add_button(shell, "Back to the shelf", choose_shelf);
    if (!shell->hooks.cannot_quit) add_button(shell, "Quit", choose_quit);
    return menu;
}

/* The usual keys always work, so that no set of bindings can lock the user out. */
Move pages_key_move(const Shell *shell, Key key) {
    switch (key) {
    case KEY_LEFT: return MOVE_LEFT;
    case KEY_RIGHT: return MOVE_RIGHT;
    case KEY_UP: return MOVE_UP;
    case KEY_DOWN: return MOVE_DOWN;
    case KEY_ENTER:
    case KEY_NUM_ENTER:
    case KEY_SPACE: return MOVE_ACCEPT;
    case KEY_ESCAPE: return MOVE_BACK;
    default: break;
    }
    Binding binding;
    bool bound = bindings_find(&shell->keymap.bindings, key, &binding);
    return bound ? BUTTON_MOVES[binding.button] : MOVE_NONE;
}

static void store_bindings(Shell *shell) {
    if (!keymap_is_carts_own(&shell->keymap)) {
        shell->settings.bindings = shell->keymap.bindings;
        store_settings(shell);
    } else if (shell->hooks.store_controls) {
        shell->hooks.store_controls(shell->hooks.user, &shell->keymap);
    }
}

static void follow_rebinder(Shell *shell, RebinderResult result) {
    if (result == REBINDER_CHANGED) store_bindings(shell);
    if (result == REBINDER_DONE) shell_show(shell, PAGE_MENU);
}

static void press(Shell *shell, Key key, Move move) {
    shell->changed = true;
    if (shell->page == PAGE_CONTROLS) {
        follow_rebinder(shell, rebinder_press(&shell->rebinder, &shell->keymap, key, move));
    } else if (move == MOVE_BACK || (shell->page == PAGE_KEYS && move == MOVE_ACCEPT)) {
        shell_show(shell, PAGE_GAME);
    } else if (shell->page == PAGE_MENU) {
        menu_move(menu_of(shell), move);
    }
}

static void point(Shell *shell, HostEvent event) {
    event.x /= shell->ui.scale;
    event.y /= shell->ui.scale;
    if (shell->page == PAGE_CONTROLS) {
        follow_rebinder(shell,
                        rebinder_point(&shell->rebinder, &shell->keymap, &shell->ui, &event));
    } else if (shell->page == PAGE_MENU) {
        menu_point(menu_of(shell), &shell->ui, &event);
    } else if (event_is_click(&event)) {
        shell_show(shell, PAGE_GAME);
    }
}

void pages_event(Shell *shell, const HostEvent *event) {
    if (event->type == EVENT_POINTER_MOVE || event->type == EVENT_POINTER_BUTTON) {
        point(shell, *event);
    } else if (event->type == EVENT_WHEEL && shell->page == PAGE_CONTROLS) {
        rebinder_point(&shell->rebinder, &shell->keymap, &shell->ui, event);
    } else if (event->type == EVENT_KEY && event->down) {
        Move move = pages_key_move(shell, event->key);
        bool repeats = move >= MOVE_LEFT && move <= MOVE_DOWN && !shell->rebinder.listening;
        if (!event->repeat || repeats) press(shell, event->key, move);
    }
}

bool pages_take_pad(Shell *shell, const HostEvent *event) {
    if (event->type != EVENT_PAD_BUTTON || shell->page != PAGE_CONTROLS ||
        !rebinder_wants_pad(&shell->rebinder))
        return false;
    follow_rebinder(shell, rebinder_pad(&shell->rebinder, &shell->keymap, event));
    controls_release_all(&shell->controls);
    return true;
}

Move pages_pad_move(Shell *shell) {
    FrameInput pads = controls_next_frame(&shell->controls);
    input_advance(&shell->menu_input, &pads);
    Move move = MOVE_NONE;
    for (int player = 0; player < MAX_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            uint32_t held = shell->menu_input.held_frames[player][button];
            bool repeats = button <= BUTTON_DOWN && held > 2 * REPEAT_DELAY &&
                           held % (REPEAT_INTERVAL * REPEAT_SLOWDOWN) == 0;
            if (BUTTON_MOVES[button] && (held == 1 || (repeats && !move)))
                move = BUTTON_MOVES[button];
        }
    }
    return move;
}

void pages_tick(Shell *shell) {
    Move move = pages_pad_move(shell);
    if (move != MOVE_NONE) press(shell, KEY_NONE, move);
}

static int list_keys(const Shell *shell, KeyHelp rows[MAX_KEY_ROWS]) {
    int count = 0;
    rows[count++] = (KeyHelp){"Esc", "Menu"};
    rows[count++] = (KeyHelp){"F1", "This list"};
    for (const ShellPart *part = shell->parts; part < shell->parts + shell->part_count; part++) {
        for (const KeyHelp *help = part->keys; help && help->keys; help++) {
            assert(count < MAX_KEY_ROWS - 5);
            rows[count++] = *help;
        }
    }
    if (shell->hooks.save_clip) rows[count++] = (KeyHelp){"F10", "Save the last 10 s as a GIF"};
    rows[count++] = (KeyHelp){"F11", "Fullscreen"};
    if (shell->hooks.save_screenshot) rows[count++] = (KeyHelp){"F12", "Save a screenshot"};
    if (shell_can_restart(shell)) rows[count++] = (KeyHelp){"Ctrl+R", "Restart"};
    if (!shell->hooks.cannot_quit) rows[count++] = (KeyHelp){"Ctrl+Q", "Quit"};
    return count;
}

static void draw_keys(Shell *shell) {
    Ui *ui = &shell->ui;
    KeyHelp rows[MAX_KEY_ROWS];
    int count = list_keys(shell, rows);
    int width = int_min(KEYS_WIDTH, ui->whole.width);
    Rect buttons = {.width = width - 2 * (UI_PAD + 2)};
    buttons.height = legend_draw_all(&shell->controls, &shell->keymap, NULL, buttons);
    int header = KEYS_HEADER + (buttons.height > 0 ? buttons.height + UI_PAD : 0);
    int step = int_clamp((ui->whole.height - header - UI_PAD) / count, UI_LINE, KEYS_ROW);
    Rect panel = rect_centered(ui->whole, width, header + count * step + UI_PAD);
    ui_panel(ui, panel, UI_PANEL, UI_EDGE);
    TextStyle style = text_style(&FONT_DEFAULT, UI_BRIGHT);
    style.scale = 2;
    int x = panel.x + UI_PAD + 2;
    gfx_text(&ui->gfx, &style, bytes_of("Keys"), x, panel.y + UI_PAD + 2);
    buttons.x = x;
    buttons.y = panel.y + KEYS_HEADER + 2;
    legend_draw_all(&shell->controls, &shell->keymap, ui, buttons);
    for (int i = 0; i < count; i++) {
        int y = panel.y + header + i * step + 2;
        ui_text(ui, x, y, UI_ACCENT, "%s", rows[i].keys);
        ui_text(ui, x + KEYS_COLUMN, y, UI_TEXT, "%s", rows[i].meaning);
    }
}

void pages_draw(Shell *shell) {
    Ui *ui = &shell->ui;
    ui_shade(ui);
    if (shell->page == PAGE_MENU) menu_draw(menu_of(shell), ui);
    if (shell->page == PAGE_KEYS) draw_keys(shell);
    if (shell->page == PAGE_CONTROLS) {
        rebinder_draw(&shell->rebinder, &shell->keymap, ui);
    }
}
