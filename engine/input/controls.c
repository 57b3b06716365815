#include "input/controls.h"

#include "base/text.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
    MAX_UNREPORTED_PRESSES = 8,
    /* A stick must go further to press a direction than to keep it, so that it cannot flutter. */
    STICK_PRESS = STICK_RANGE * 45 / 100,
    STICK_KEEP = STICK_RANGE * 30 / 100,
    STICK_REST = STICK_RANGE * 20 / 100, /* a worn one leans this far when it is let go */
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

static ButtonSet buttons_of_pad(const Pad *pad, const Bindings *bindings) {
    if (pad->id == PAD_ON_SCREEN) return pad->pressed | pad->leaning;
    ButtonSet held = pad->leaning;
    for (Button button = 0; button < BUTTON_COUNT; button++) {
        held |= (pad->pressed >> bindings->pad[button] & 1) << button;
    }
    return held;
}

/* From 0. */
static int player_at(const Controls *controls, int seat) {
    return controls->one_player ? 0 : seat - 1;
}

static void latch_buttons(Controls *controls, const ButtonSet held[MAX_PLAYERS]) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            latch_set(&controls->buttons[player][button], button_in(held[player], button));
        }
    }
}

/* A button is held while any of its player's keys or pads holds it. */
static void update_buttons(Controls *controls, const Bindings *bindings) {
    ButtonSet held[MAX_PLAYERS] = {0};
    for (const Pad *pad = controls->pads; pad < controls->pads + MAX_PADS; pad++) {
        if (pad->seat) held[player_at(controls, pad->seat)] |= buttons_of_pad(pad, bindings);
    }
    for (int player = 0; player < KEYBOARD_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            if (controls->keys[player][button])
                held[player_at(controls, player + 1)] |= 1u << button;
        }
    }
    latch_buttons(controls, held);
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

static void press_key(Controls *controls, const Bindings *bindings, Key key, bool down) {
    Binding binding;
    if (!bindings_find(bindings, key, &binding)) return;
    uint8_t *slots = &controls->keys[binding.player][binding.button];
    *slots &= ~(1u << binding.slot);
    if (down && !(controls->text_mode && key_types(key))) *slots |= 1u << binding.slot;
}

static void on_key(Controls *controls, const Bindings *bindings, const HostEvent *event) {
    if (event->down && event->key == KEY_BACKSPACE) type(controls, "\b");
    if (event->down && !event->repeat && key_is_enter(event->key)) type(controls, "\n");
    if (!event->repeat) press_key(controls, bindings, event->key, event->down);
}

static void on_pointer(Controls *controls, const Bindings *bindings, const HostEvent *event) {
    controls->pointer_x = int_clamp(event->x, INT16_MIN, INT16_MAX);
    controls->pointer_y = int_clamp(event->y, INT16_MIN, INT16_MAX);
    if (event->type != EVENT_POINTER_BUTTON || (unsigned)event->button >= POINTER_BUTTON_COUNT)
        return;
    if (event->down) {
        controls->click_x = controls->pointer_x;
        controls->click_y = controls->pointer_y;
    }
    latch_set(&controls->clicks[event->button], event->down);
    press_key(controls, bindings, (Key)(KEY_CLICK + event->button), event->down);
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

/* It grows from nothing at the edge of the resting zone, and keeps its direction. */
static Tilt tilt_of(int x, int y) {
    double length = sqrt((double)x * x + (double)y * y);
    if (length <= STICK_REST) return (Tilt){0};
    double scale = TILT_MAX * fmin((length - STICK_REST) / (STICK_RANGE - STICK_REST), 1) / length;
    return (Tilt){(int8_t)lround(x * scale), (int8_t)lround(y * scale)};
}

static void on_stick(Pad *pad, const HostEvent *event) {
    pad->sticks[event->button == STICK_RIGHT] = tilt_of(event->x, event->y);
    if (event->button == STICK_RIGHT) return;
    pad->leaning = stick_axis(event->x, BUTTON_LEFT, BUTTON_RIGHT, pad->leaning) |
                   stick_axis(event->y, BUTTON_UP, BUTTON_DOWN, pad->leaning);
}

/* A button stays what it was when it went down, whatever the left trigger does meanwhile. */
static void on_pad_button(Pad *pad, const Bindings *bindings, int button, bool down) {
    bool on_screen = pad->id == PAD_ON_SCREEN;
    if (button < 0 || button >= (on_screen ? (int)BUTTON_COUNT : PAD_SHIFTED)) return;
    bool can_shift = !on_screen && button != PAD_LEFT_TRIGGER;
    uint32_t plain = 1u << button, shifted = can_shift ? plain << PAD_SHIFTED : 0;
    if (!down) {
        pad->pressed &= ~(plain | shifted);
    } else if (!(pad->pressed & (plain | shifted))) {
        bool shifts = can_shift && pad->pressed >> PAD_LEFT_TRIGGER & 1 &&
                      bindings_find_pad(bindings, PAD_SHIFTED + button) < BUTTON_COUNT;
        pad->pressed |= shifts ? shifted : plain;
    }
}

static void on_pad(Controls *controls, const Bindings *bindings, const HostEvent *event) {
    Pad *pad = find_or_add_pad(controls, event->pad);
    if (!pad) return;
    if (event->type == EVENT_PAD_REMOVED) {
        *pad = (Pad){0};
    } else if (event->type == EVENT_PAD_STICK) {
        on_stick(pad, event);
    } else {
        on_pad_button(pad, bindings, event->button, event->down);
    }
    if (!pad->seat && (pad->pressed || pad->leaning)) pad->seat = free_seat(controls);
}

void controls_event(Controls *controls, const Bindings *bindings, const HostEvent *event) {
    switch (event->type) {
    case EVENT_KEY: on_key(controls, bindings, event); break;
    case EVENT_TEXT: type(controls, event->text); break;
    case EVENT_POINTER_MOVE:
    case EVENT_POINTER_BUTTON: on_pointer(controls, bindings, event); break;
    case EVENT_WHEEL: controls->wheel -= int_clamp(event->y, -WHEEL_MAX, WHEEL_MAX); break;
    case EVENT_PAD_BUTTON:
    case EVENT_PAD_STICK:
    case EVENT_PAD_REMOVED: on_pad(controls, bindings, event); break;
    case EVENT_FOCUS_LOST: controls_release_all(controls); break;
    default: break;
    }
    update_buttons(controls, bindings);
}

void controls_set_one_player(Controls *controls, bool on) {
    controls->one_player = on;
}

void controls_set_text_mode(Controls *controls, const bool text_mode[MAX_PLAYERS]) {
    controls->text_mode = false;
    controls->typist = 0;
    for (int player = 0; player < MAX_PLAYERS && !controls->text_mode; player++) {
        controls->text_mode = text_mode[player];
        if (text_mode[player]) controls->typist = player;
    }
}

/* A click counts where it was made, even if the pointer has since moved on. */
static void take_pointer(Controls *controls, PlayerInput *input) {
    Held *held = &input->held;
    bool clicked = false;
    for (PointerButton button = 0; button < POINTER_BUTTON_COUNT; button++) {
        bool was_down = controls->clicks[button].reported;
        if (!latch_next_frame(&controls->clicks[button])) continue;
        clicked |= !was_down;
        if (button == POINTER_MAIN) held->pointer_down = true;
        if (button != POINTER_MAIN) held->buttons |= 1u << (BUTTON_CLICK + button);
    }
    held->pointer_x = (int16_t)(clicked ? controls->click_x : controls->pointer_x);
    held->pointer_y = (int16_t)(clicked ? controls->click_y : controls->pointer_y);
    input->wheel = (int8_t)int_clamp(controls->wheel, -WHEEL_MAX, WHEEL_MAX);
    controls->wheel -= input->wheel;
}

static void take_sticks(const Controls *controls, FrameInput *input) {
    for (const Pad *pad = controls->pads; pad < controls->pads + MAX_PADS; pad++) {
        for (StickSide side = 0; pad->seat && side < STICK_COUNT; side++) {
            Tilt tilt = pad->sticks[side];
            if (tilt.x || tilt.y)
                input->players[player_at(controls, pad->seat)].held.sticks[side] = tilt;
        }
    }
}

FrameInput controls_next_frame(Controls *controls) {
    FrameInput input = {0};
    for (int player = 0; player < MAX_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            bool held = latch_next_frame(&controls->buttons[player][button]);
            input.players[player].held.buttons |= (unsigned)held << button;
        }
    }
    take_pointer(controls, &input.players[0]);
    take_sticks(controls, &input);
    take_typed(controls, input.players[controls->typist].typed);
    return input;
}

void controls_drop_pending(Controls *controls) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            controls->buttons[player][button].unreported_presses = 0;
        }
    }
    for (int i = 0; i < POINTER_BUTTON_COUNT; i++) controls->clicks[i].unreported_presses = 0;
    controls->wheel = 0;
    controls->typed_size = 0;
}

void controls_release_all(Controls *controls) {
    memset(controls->keys, 0, sizeof controls->keys);
    for (Pad *pad = controls->pads; pad < controls->pads + MAX_PADS; pad++) {
        *pad = (Pad){pad->present, pad->id, pad->seat};
    }
    for (int i = 0; i < POINTER_BUTTON_COUNT; i++) latch_set(&controls->clicks[i], false);
    latch_buttons(controls, (ButtonSet[MAX_PLAYERS]){0});
}

bool controls_by_touch(const Controls *controls) {
    for (const Pad *pad = controls->pads; pad < controls->pads + MAX_PADS; pad++) {
        if (pad->present && pad->id == PAD_ON_SCREEN) return true;
    }
    return false;
}

int controls_pad_seat(const Controls *controls, int pad) {
    for (int i = 0; i < MAX_PADS; i++) {
        if (controls->pads[i].present && controls->pads[i].id == pad) return controls->pads[i].seat;
    }
    return 0;
}
