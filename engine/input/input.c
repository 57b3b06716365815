#include "input/input.h"

static const double DIAGONAL = 0.70710678118654752; /* so that it is as long as a straight push */

void input_advance(Input *input, const FrameInput *next) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        Held *held = &input->now.players[player].held;
        ButtonSet before = input->buttons_before[player] = held->buttons;
        input->now.players[player] = next->players[player];
        held->buttons |= (ButtonSet)held->pointer_down << BUTTON_CLICK;
        held->pointer_down = button_in(held->buttons, BUTTON_CLICK);
        for (Button button = 0; (before | held->buttons) >> button; button++) {
            uint32_t *frames = &input->held_frames[player][button];
            *frames = button_in(held->buttons, button) ? *frames + 1 : 0;
        }
    }
    input->overheard = false;
}

void input_set_cursor(Input *input, bool visible) {
    input->cursor_hidden = !visible;
}

void input_set_text_mode(Input *input, int player, bool on) {
    input->text_mode[player] = on;
}

const char *input_read_typed(Input *input, int player) {
    input->overheard |= !input->text_mode[player];
    return input->now.players[player].typed;
}

bool input_button(const Input *input, int player, Button button) {
    return input->held_frames[player][button] > 0;
}

bool input_pressed(const Input *input, int player, Button button) {
    return input->held_frames[player][button] == 1;
}

bool input_released(const Input *input, int player, Button button) {
    return button_in(input->buttons_before[player], button) && !input_button(input, player, button);
}

bool input_repeated(const Input *input, int player, Button button) {
    uint32_t frames = input->held_frames[player][button];
    return frames == 1 ||
           (frames > REPEAT_DELAY && (frames - 1 - REPEAT_DELAY) % REPEAT_INTERVAL == 0);
}

void input_stick(const Input *input, int player, StickSide side, double *x, double *y) {
    Tilt tilt = input->now.players[player].held.sticks[side];
    *x = (double)tilt.x / TILT_MAX;
    *y = (double)tilt.y / TILT_MAX;
    if (side != STICK_LEFT || tilt.x || tilt.y) return;
    int across =
        input_button(input, player, BUTTON_RIGHT) - input_button(input, player, BUTTON_LEFT);
    int down = input_button(input, player, BUTTON_DOWN) - input_button(input, player, BUTTON_UP);
    *x = across * (down ? DIAGONAL : 1);
    *y = down * (across ? DIAGONAL : 1);
}
