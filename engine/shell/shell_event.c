/* An event goes to the first that takes it: the console's own keys, an open page, the parts, and
 * last the game. */
#include "base/memory.h"
#include "base/text.h"
#include "shell/pages.h"

#include <stdlib.h>

bool shell_window_event(Shell *shell, const HostEvent *event) {
    switch (event->type) {
    case EVENT_RESIZED:
        shell->width = event->x;
        shell->height = event->y;
        ui_resize(&shell->ui, event->x, event->y);
        return true;
    case EVENT_HIDDEN:
    case EVENT_SHOWN: shell->hidden = event->type == EVENT_HIDDEN; return true;
    default: return false;
    }
}

static bool on_console_key(Shell *shell, const HostEvent *pressed) {
    if (pressed->type != EVENT_KEY || !pressed->down || pressed->repeat) return false;
    const ShellHooks *hooks = &shell->hooks;
    HostEvent event = *pressed;
    /* In play, a modifier that is also someone's button starts no shortcut. */
    if (shell->page == PAGE_GAME) event.modifiers &= ~keymap_bound_modifiers(&shell->keymap);
    bool shifted = event.modifiers & MODIFIER_SHIFT;
    if (event.key == KEY_F1) {
        shell_show(shell, shell->page == PAGE_KEYS ? PAGE_GAME : PAGE_KEYS);
    } else if (event.key == KEY_F10 && !shifted && hooks->save_clip) {
        hooks->save_clip(hooks->user, &shell->clip);
    } else if (event.key == KEY_F11 ||
               (key_is_enter(event.key) && event.modifiers & MODIFIER_ALT)) {
        pages_toggle_fullscreen(shell);
    } else if (event.key == KEY_F12 && hooks->save_screenshot) {
        hooks->save_screenshot(hooks->user, game_picture(shell->game));
    } else if (event_is_shortcut(&event, 'r')) {
        shell_restart(shell);
    } else if (event_is_shortcut(&event, 'q')) {
        shell_event(shell, &(HostEvent){.type = EVENT_CLOSE});
    } else {
        return false;
    }
    return true;
}

static bool on_part(Shell *shell, const HostEvent *event) {
    for (int i = shell->part_count - 1; i >= 0; i--) {
        const ShellPart *part = &shell->parts[i];
        if (part->event && part->event(part->user, event)) return true;
    }
    return false;
}

static void on_pad(Shell *shell, const HostEvent *event) {
    if (pages_take_pad(shell, event)) return;
    /* Menus and dialogs keep the usual buttons, so that no bindings can lock the user out. */
    Bindings bindings = shell_game_in_view(shell) ? shell->keymap.bindings : bindings_default();
    int before = controls_pad_seat(&shell->controls, event->pad);
    controls_event(&shell->controls, &bindings, event);
    int seat = controls_pad_seat(&shell->controls, event->pad);
    if (seat != before && (event->pad != PAD_ON_SCREEN || seat > 1)) {
        if (seat) shell_notify(shell, NOTICE_PLAIN, "This pad is player %d", seat);
        if (before) shell_notify(shell, NOTICE_PLAIN, "Player %d's pad is unplugged", before);
    }
    if (event->type == EVENT_PAD_BUTTON && event->button == PAD_MENU && event->down) {
        shell_show(shell, shell->page == PAGE_GAME ? PAGE_MENU : PAGE_GAME);
    }
}

static void to_game(Shell *shell, HostEvent event) {
    const Image *picture = &shell->game->picture.image;
    Rect place = shell->game_place;
    char *pasted = NULL;
    if (event.type == EVENT_POINTER_MOVE || event.type == EVENT_POINTER_BUTTON) {
        event.x = place_to_pixel(event.x, place.x, place.width, picture->width);
        event.y = place_to_pixel(event.y, place.y, place.height, picture->height);
    } else if (event_is_shortcut(&event, 'v') && shell->controls.text_mode &&
               shell->hooks.clipboard) {
        pasted = shell->hooks.clipboard();
        event = (HostEvent){.type = EVENT_TEXT, .text = pasted};
    }
    controls_event(&shell->controls, &shell->keymap.bindings, &event);
    free(pasted);
}

/* A key may be followed by text that nobody meant to type: when it has just closed a menu, or is a
 * shortcut such as Ctrl+-. AltGr counts as Alt, but it writes something else than the key does. */
static bool is_stray_text(const Shell *shell, const char *text) {
    const HostEvent *key = &shell->last_key;
    Bytes written = bytes_of(text);
    if (!key->down || written.size == 0) return false;
    if (shell->key_for_page) return true;
    if (key->modifiers & MODIFIER_ALT) return utf8_next(&written) == key->symbol;
    /* A page pastes by sending the text after Ctrl+V. */
    return key->modifiers & MODIFIER_CTRL && key_types(key->key) && key->symbol != 'v';
}

static void on_user(Shell *shell, const HostEvent *event) {
    if (event->type == EVENT_KEY) {
        shell->last_key = *event;
        shell->key_for_page = shell->page != PAGE_GAME;
    }
    if (event->type == EVENT_TEXT && is_stray_text(shell, event->text)) return;
    if (event->type == EVENT_POINTER_MOVE) {
        shell->pointer_idle_ticks = 0;
        shell->pointer_x = event->x;
        shell->pointer_y = event->y;
    }

    if (on_console_key(shell, event)) return;
    if (shell->page != PAGE_GAME) {
        pages_event(shell, event);
    } else if (on_part(shell, event)) {
        return;
    } else if (event_is_key(event, KEY_ESCAPE) && !event->repeat) {
        shell_show(shell, PAGE_MENU);
    } else {
        to_game(shell, *event);
    }
}

void shell_event(Shell *shell, const HostEvent *event) {
    if (event->type != EVENT_PAD_STICK) shell->changed = true;
    if (shell_window_event(shell, event)) return;
    shell_follow_cart(shell);
    switch (event->type) {
    case EVENT_DROP:
        free(shell->dropped);
        shell->dropped = memory_copy_text(event->text);
        shell->request = SHELL_OPEN;
        break;
    case EVENT_CLOSE:
        if (!on_part(shell, event)) shell->request = SHELL_QUIT;
        break;
    case EVENT_PAD_BUTTON:
    case EVENT_PAD_STICK:
    case EVENT_PAD_REMOVED: on_pad(shell, event); break;
    default: on_user(shell, event); break;
    }
}
