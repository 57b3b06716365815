/* The page's devices, as the shell's events. */
#include "base/memory.h"
#include "base/text.h"
#include "host/web/web.h"

/* By their numbers in the Gamepad API's standard mapping. */
static const PadButton PAD_BUTTONS[] = {
    [0] = PAD_A,
    [1] = PAD_B,
    [2] = PAD_X,
    [3] = PAD_Y,
    [4] = PAD_LEFT_BUMPER,
    [5] = PAD_RIGHT_BUMPER,
    [6] = PAD_LEFT_TRIGGER,
    [7] = PAD_RIGHT_TRIGGER,
    [8] = PAD_MENU,
    [9] = PAD_START,
    [10] = PAD_LEFT_STICK,
    [11] = PAD_RIGHT_STICK,
    [12] = PAD_UP,
    [13] = PAD_DOWN,
    [14] = PAD_LEFT,
    [15] = PAD_RIGHT,
    [16] = PAD_MENU,
};

static char key_labels[KEY_COUNT][UTF8_MAX_BYTES + 1];
static Buffer buttons_told;
static Buffer clipboard; /* what was last pasted or copied, since a page may not look unasked */

static void send(HostEvent event) {
    app_event(web_app(), &event);
}

void web_key(Key key, uint32_t symbol, int modifiers, bool down, bool repeat) {
    send((HostEvent){EVENT_KEY, .key = key, .symbol = symbol, .modifiers = modifiers, .down = down,
                     .repeat = repeat});
}

void web_key_label(Key key, uint32_t character) {
    if (key_types(key)) key_labels[key][utf8_encode(character, key_labels[key])] = '\0';
}

static const char *key_label(Key key) {
    return key_types(key) && key_labels[key][0] ? key_labels[key] : NULL;
}

void web_text(uint32_t character) {
    char text[UTF8_MAX_BYTES + 1] = {0};
    utf8_encode(character, text);
    send((HostEvent){.type = EVENT_TEXT, .text = text});
}

void web_clipboard(const char *text) {
    buffer_set(&clipboard, bytes_of(text));
}

static char *read_clipboard(void) {
    return memory_copy_text(buffer_text(&clipboard));
}

static void write_clipboard(const char *text) {
    web_clipboard(text);
    web_tell("copy", bytes_of(text));
}

void devices_serve(ShellHooks *hooks) {
    hooks->key_label = key_label;
    hooks->clipboard = read_clipboard;
    hooks->set_clipboard = write_clipboard;
}

void web_pointer_move(int x, int y, int modifiers) {
    send((HostEvent){EVENT_POINTER_MOVE, .x = x, .y = y, .modifiers = modifiers});
}

void web_pointer_button(int x, int y, PointerButton button, int modifiers, bool down) {
    send((HostEvent){EVENT_POINTER_BUTTON, .x = x, .y = y, .button = (int)button,
                     .modifiers = modifiers, .down = down});
}

void web_pointer_gone(void) {
    send((HostEvent){.type = EVENT_POINTER_GONE});
}

void web_wheel(int right, int away, int modifiers) {
    send((HostEvent){EVENT_WHEEL, .x = right, .y = away, .modifiers = modifiers});
}

void web_pad_button(int pad, int number, bool down) {
    if ((size_t)number >= COUNT_OF(PAD_BUTTONS)) return;
    send((HostEvent){EVENT_PAD_BUTTON, .pad = pad, .button = PAD_BUTTONS[number], .down = down});
}

void web_touch_button(const char *name, bool down) {
    Button button = button_named(&web_app()->shell->keymap.bindings.own, bytes_of(name));
    send((HostEvent){EVENT_PAD_BUTTON, .pad = PAD_ON_SCREEN, .button = (int)button, .down = down});
}

/* A finger on the game is the pointer's main button already. */
void devices_tell_buttons(const Keymap *keymap) {
    Buffer names = {0};
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        if (button == BUTTON_CLICK || !button_in(keymap->used, button)) continue;
        buffer_format(&names, "%s%s", names.size > 0 ? " " : "",
                      keymap_button_name(keymap, button));
    }
    web_tell_if_changed("buttons", &buttons_told, names);
}

void web_pad_stick(int pad, StickSide side, double x, double y) {
    send((HostEvent){EVENT_PAD_STICK, .pad = pad, .button = (int)side, .x = (int)(x * STICK_RANGE),
                     .y = (int)(y * STICK_RANGE)});
}

void web_pad_removed(int pad) {
    send((HostEvent){.type = EVENT_PAD_REMOVED, .pad = pad});
}

void web_resize(int width, int height) {
    send((HostEvent){.type = EVENT_RESIZED, .x = width, .y = height});
}

void web_focus_lost(void) {
    send((HostEvent){.type = EVENT_FOCUS_LOST});
}

void web_pause(bool paused) {
    send((HostEvent){.type = paused ? EVENT_HIDDEN : EVENT_SHOWN});
}

void web_toggle_menu(void) {
    if (web_app()->phase != APP_PLAYING) return;
    Shell *shell = web_app()->shell;
    shell_show(shell, shell->page == PAGE_GAME ? PAGE_MENU : PAGE_GAME);
}
