#include "input/controls.h"

#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_UNREPORTED_PRESSES = 8,
    /* A stick must go further to press a direction than to keep it, so that it cannot flutter. */
    STICK_PRESS = STICK_RANGE * 45 / 100,
    STICK_KEEP = STICK_RANGE * 30 / 100,
};

static void latch_set(Latch *latch, bool held) {
    if (held && !latch->held && latch->unreported_presses < MAX_UNREPORTED_PRESSES) {
        latch->unreported_presses++;
    }
    latch->held = held;
}

static bool latch_next_frame(Latch *latch) {
    if (latch->unreported_presses == 0) {
        latch->reported = latch->held;
    } else {
        latch->reported = !latch->reported;
        latch->unreported_presses -= latch->reported;
    }
    return latch->reported;
}

/* A button is held while any of its player's keys or pads holds it. */
static void update_buttons(Controls *controls) {
    unsigned from_pads[MAX_PLAYERS + 1] = {0};
    for (const Pad *pad = controls->pads; pad < controls->pads + MAX_PADS; pad++) {
        from_pads[pad->seat] |= pad->buttons | pad->stick;
    }
    for (int player = 0; player < MAX_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_CLICK; button++) {
            bool by_key = player < KEYBOARD_PLAYERS && controls->keys[player][button];
            bool by_pad = from_pads[player + 1] >> button & 1;
            latch_set(&controls->buttons[player][button], by_key || by_pad);
        }
    }
}

/* Queues whole characters, as many as fit. Of the control characters only \b and \n pass. */
static void type(Controls *controls, const char *text) {
    for (Bytes rest = bytes_of(text); rest.size > 0;) {
        uint32_t character = utf8_next(&rest);
        if ((character < ' ' && character != '\b' && character != '\n') || character == 0x7f) {
            continue;
        }
        if (controls->typed_size + UTF8_MAX_BYTES > TYPED_QUEUE_MAX) return;
        controls->typed_size += utf8_encode(character, controls->typed + controls->typed_size);
    }
}

static void take_typed(Controls *controls, char typed[TYPED_MAX + 1]) {
    Bytes rest = {(const uint8_t *)controls->typed, controls->typed_size};
    size_t size = 0;
    while (rest.size > 0) {
        utf8_next(&rest);
        if (controls->typed_size - rest.size > TYPED_MAX) break;
        size = controls->typed_size - rest.size;
    }
    memcpy(typed, controls->typed, size);
    typed[size] = '\0';
    controls->typed_size -= size;
    memmove(controls->typed, controls->typed + size, controls->typed_size);
}

static void on_key(Controls *controls, const Bindings *bindings, const HostEvent *event) {
    if (event->down && event->key == KEY_BACKSPACE) type(controls, "\b");
    if (event->down && !event->repeat && key_is_enter(event->key)) type(controls, "\n");

    Binding binding;
    if (event->repeat || !bindings_find(bindings, event->key, &binding)) return;
    uint8_t *slots = &controls->keys[binding.player][binding.button];
    *slots &= ~(1u << binding.slot);
    if (event->down && !(controls->text_mode && key_types(event->key))) {
        *slots |= 1u << binding.slot;
    }
}

static void on_pointer(Controls *controls, const HostEvent *event) {
    controls->pointer_x = int_clamp(event->x, INT16_MIN, INT16_MAX);
    controls->pointer_y = int_clamp(event->y, INT16_MIN, INT16_MAX);
    if (event->type != EVENT_POINTER_BUTTON || event->button != POINTER_MAIN) return;
    if (event->down) {
        controls->click_x = controls->pointer_x;
        controls->click_y = controls->pointer_y;
    }
    latch_set(&controls->click, event->down);
}

/* NULL if it is new and there is no room. */
static Pad *find_or_add_pad(Controls *controls, int id) {
    Pad *vacant = NULL;
    for (Pad *pad = controls->pads; pad < controls->pads + MAX_PADS; pad++) {
        if (pad->present && pad->id == id) return pad;
        if (!pad->present) vacant = pad;
    }
    if (vacant) *vacant = (Pad){.present = true, .id = id};
    return vacant;
}

/* The lowest player without a pad, or 0. */
static int free_seat(const Controls *controls) {
    bool taken[MAX_PLAYERS + 1] = {0};
    for (int i = 0; i < MAX_PADS; i++) taken[controls->pads[i].seat] = true;
    for (int seat = 1; seat <= MAX_PLAYERS; seat++) {
        if (!taken[seat]) return seat;
    }
    return 0;
}

static unsigned stick_axis(int value, Button negative, Button positive, unsigned before) {
    unsigned direction = 1u << (value < 0 ? negative : positive);
    return abs(value) >= (before & direction ? STICK_KEEP : STICK_PRESS) ? direction : 0;
}

static void on_pad(Controls *controls, const HostEvent *event) {
    Pad *pad = find_or_add_pad(controls, event->pad);
    if (!pad) return;
    if (event->type == EVENT_PAD_REMOVED) {
        *pad = (Pad){0};
    } else if (event->type == EVENT_PAD_STICK) {
        pad->stick = stick_axis(event->x, BUTTON_LEFT, BUTTON_RIGHT, pad->stick) |
                     stick_axis(event->y, BUTTON_UP, BUTTON_DOWN, pad->stick);
    } else if (event->button >= 0 && event->button < BUTTON_CLICK) {
        pad->buttons &= ~(1u << event->button);
        pad->buttons |= (unsigned)event->down << event->button;
    }
    if (!pad->seat && (pad->buttons || pad->stick)) pad->seat = free_seat(controls);
}

void controls_event(Controls *controls, const Bindings *bindings, const HostEvent *event) {
    switch (event->type) {
    case EVENT_KEY: on_key(controls, bindings, event); break;
    case EVENT_TEXT: type(controls, event->text); break;
    case EVENT_POINTER_MOVE:
    case EVENT_POINTER_BUTTON: on_pointer(controls, event); break;
    case EVENT_PAD_BUTTON:
    case EVENT_PAD_STICK:
    case EVENT_PAD_REMOVED: on_pad(controls, event); break;
    case EVENT_FOCUS_LOST: controls_release_all(controls); break;
    default: break;
    }
    update_buttons(controls);
}

void controls_set_text_mode(Controls *controls, const bool text_mode[MAX_PLAYERS]) {
    controls->text_mode = false;
    controls->typist = 0;
    for (int player = 0; player < MAX_PLAYERS && !controls->text_mode; player++) {
        controls->text_mode = text_mode[player];
        if (text_mode[player]) controls->typist = player;
    }
}

FrameInput controls_next_frame(Controls *controls) {
    FrameInput input = {0};
    for (int player = 0; player < MAX_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_CLICK; button++) {
            bool held = latch_next_frame(&controls->buttons[player][button]);
            input.players[player].held.buttons |= (unsigned)held << button;
        }
    }
    /* A click counts where it was made, even if the pointer has since moved on. */
    PlayerInput *first = &input.players[0];
    bool was_down = controls->click.reported;
    first->held.pointer_down = latch_next_frame(&controls->click);
    bool clicked = first->held.pointer_down && !was_down;
    first->held.pointer_x = (int16_t)(clicked ? controls->click_x : controls->pointer_x);
    first->held.pointer_y = (int16_t)(clicked ? controls->click_y : controls->pointer_y);
    take_typed(controls, input.players[controls->typist].typed);
    return input;
}

void controls_drop_pending(Controls *controls) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_CLICK; button++) {
            controls->buttons[player][button].unreported_presses = 0;
        }
    }
    controls->click.unreported_presses = 0;
    controls->typed_size = 0;
}

void controls_release_all(Controls *controls) {
    memset(controls->keys, 0, sizeof controls->keys);
    for (int i = 0; i < MAX_PADS; i++) controls->pads[i].buttons = controls->pads[i].stick = 0;
    latch_set(&controls->click, false);
    update_buttons(controls);
}

int controls_pad_seat(const Controls *controls, int pad) {
    for (int i = 0; i < MAX_PADS; i++) {
        if (controls->pads[i].present && controls->pads[i].id == pad) return controls->pads[i].seat;
    }
    return 0;
}
