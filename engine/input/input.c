#include "input/input.h"

#include "base/text.h"

#include <string.h>

static const char *const BUTTON_NAMES[BUTTON_COUNT] = {"left", "right", "up", "down", "a",
                                                       "b",    "x",     "y",  "start"};

const char *button_name(Button button) {
    return BUTTON_NAMES[button];
}

Button button_named(Bytes name) {
    Button button = 0;
    while (button < BUTTON_COUNT && !bytes_is(name, BUTTON_NAMES[button])) button++;
    return button;
}

Button button_named_loosely(Bytes name) {
    Button button = 0;
    while (button < BUTTON_COUNT && !text_is_word(name, BUTTON_NAMES[button])) button++;
    return button;
}

void input_advance(Input *input, const FrameInput *next) {
    for (int player = 0; player < MAX_PLAYERS; player++) {
        input->buttons_before[player] = input->now.players[player].held.buttons;
        for (Button button = 0; button < BUTTON_COUNT; button++) {
            uint32_t *frames = &input->held_frames[player][button];
            *frames = next->players[player].held.buttons >> button & 1 ? *frames + 1 : 0;
        }
    }
    input->now = *next;
    input->overheard = false;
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
    return (input->buttons_before[player] >> button & 1) && !input_button(input, player, button);
}

bool input_repeated(const Input *input, int player, Button button) {
    uint32_t frames = input->held_frames[player][button];
    return frames == 1 ||
           (frames > REPEAT_DELAY && (frames - 1 - REPEAT_DELAY) % REPEAT_INTERVAL == 0);
}
