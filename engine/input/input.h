/* What the players do. One FrameInput drives a frame, whether it comes from devices, a replay,
 * a test or the network. */
#pragma once

#include "base/limits.h"
#include "input/buttons.h"

enum {
    TYPED_MAX = 24,  /* bytes a player can type in one frame; a host holds the rest for the next */
    WHEEL_MAX = 100, /* steps, likewise */
    TILT_MAX = 100,
    MAX_MENU_ITEMS = 5, /* that a cart can add to the pause menu */
    REPEAT_DELAY = 10,
    REPEAT_INTERVAL = 2,
};

typedef enum { STICK_LEFT, STICK_RIGHT, STICK_COUNT } StickSide;

/* How far a stick leans to the right and down, within TILT_MAX either way. */
typedef struct {
    int8_t x, y;
} Tilt;

/* The state of a player's devices, which lasts until it is changed. A new device is a field here,
 * and its words and bytes in encoding.c. */
typedef struct {
    ButtonSet buttons;
    int16_t pointer_x, pointer_y;
    bool pointer_down; /* a cart sees this and BUTTON_CLICK as one */
    Tilt sticks[STICK_COUNT];
} Held;

/* All but `held` is what happened in this one frame. */
typedef struct {
    Held held;
    char typed[TYPED_MAX + 1]; /* UTF-8 with '\b' and '\n', ended by a NUL */
    int8_t wheel;              /* steps towards the user */
    uint8_t menu_item;         /* the cart's item that was chosen, from 1; or 0 */
} PlayerInput;

/* Players count from 0 in C, and from 1 in Lua and in files. */
typedef struct {
    PlayerInput players[MAX_PLAYERS];
} FrameInput;

/* This frame's input, and what the machine remembers of earlier frames. */
typedef struct {
    FrameInput now;
    ButtonSet buttons_before[MAX_PLAYERS];
    uint32_t held_frames[MAX_PLAYERS][BUTTON_COUNT];
    bool text_mode[MAX_PLAYERS]; /* the cart asks that letter keys not act as buttons */
    bool overheard;              /* it has read `typed` in this frame, outside text mode */
    bool cursor_hidden;
    ButtonSet used; /* those that the cart's code names, or that it has asked about */
} Input;

void input_advance(Input *input, const FrameInput *next);
static inline void input_note_use(Input *input, ButtonSet buttons) {
    input->used |= buttons;
}
void input_set_cursor(Input *input, bool visible);
void input_set_text_mode(Input *input, int player, bool on);
const char *input_read_typed(Input *input, int player);
bool input_button(const Input *input, int player, Button button);
bool input_pressed(const Input *input, int player, Button button);
bool input_released(const Input *input, int player, Button button);
bool input_repeated(const Input *input, int player, Button button);

/* From -1 to 1. While the left stick is at rest, the direction buttons stand in for it. */
void input_stick(const Input *input, int player, StickSide side, double *x, double *y);
