/* What the players do. One FrameInput drives a frame, whether it comes from devices, a replay,
 * a test or the network. */
#pragma once

#include "base/buffer.h"
#include "base/limits.h"

typedef enum {
    BUTTON_LEFT,
    BUTTON_RIGHT,
    BUTTON_UP,
    BUTTON_DOWN,
    BUTTON_A,
    BUTTON_B,
    BUTTON_X,
    BUTTON_Y,
    BUTTON_START,
    BUTTON_COUNT,
} Button;

#define BUTTON_NAME_LIST "left right up down a b x y start"

enum {
    TYPED_MAX = 24, /* bytes a player can type in one frame; a host holds the rest for the next */
    REPEAT_DELAY = 10,
    REPEAT_INTERVAL = 2,
};

/* The state of a player's devices, which lasts until it is changed. A new device is a field here,
 * and its words and bytes in encoding.c. */
typedef struct {
    uint16_t buttons; /* bit 1 << Button is set while it is held */
    int16_t pointer_x, pointer_y;
    bool pointer_down;
} Held;

typedef struct {
    Held held;
    char typed[TYPED_MAX + 1]; /* in this frame: UTF-8 with '\b' and '\n', ended by a NUL */
} PlayerInput;

/* Players count from 0 in C, and from 1 in Lua and in files. */
typedef struct {
    PlayerInput players[MAX_PLAYERS];
} FrameInput;

/* This frame's input, and what the machine remembers of earlier frames. */
typedef struct {
    FrameInput now;
    uint16_t buttons_before[MAX_PLAYERS];
    uint32_t held_frames[MAX_PLAYERS][BUTTON_COUNT];
    bool text_mode[MAX_PLAYERS]; /* the cart asks that letter keys not act as buttons */
    bool overheard;              /* in this frame it has read typed text without asking that */
} Input;

const char *button_name(Button button);

/* BUTTON_COUNT if `name` is no button's. */
Button button_named(Bytes name);
/* The same in any letter case, for files that people write. */
Button button_named_loosely(Bytes name);

void input_advance(Input *input, const FrameInput *next);
void input_set_text_mode(Input *input, int player, bool on);
const char *input_read_typed(Input *input, int player);
bool input_button(const Input *input, int player, Button button);
bool input_pressed(const Input *input, int player, Button button);
bool input_released(const Input *input, int player, Button button);
bool input_repeated(const Input *input, int player, Button button);
