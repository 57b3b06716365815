/* Turns device events, which come at any time, into one FrameInput a frame.
 *
 * No press is lost: a tap that begins and ends between two frames is held for one, and taps that
 * come faster than frames are played out with a frame's gap between them. Starts as {0}. */
#pragma once

#include "input/bindings.h"
#include "input/event.h"

enum { MAX_PADS = 16, TYPED_QUEUE_MAX = 4096 };

/* One button, between its devices and the frames. */
typedef struct {
    bool held, reported;
    uint8_t unreported_presses;
} Latch;

typedef struct {
    bool present;
    int id;
    int seat;          /* the player, counted from 1; 0 until it is first pressed */
    uint32_t pressed;  /* a bit for each `button` of its events that is down */
    ButtonSet leaning; /* the directions that its left stick holds */
    Tilt sticks[STICK_COUNT];
} Pad;

typedef struct {
    uint8_t keys[KEYBOARD_PLAYERS][BUTTON_COUNT]; /* a bit for each of its keys that is down */
    Pad pads[MAX_PADS];
    Latch buttons[MAX_PLAYERS][BUTTON_COUNT];
    Latch clicks[POINTER_BUTTON_COUNT];
    int pointer_x, pointer_y, click_x, click_y;
    int wheel;
    bool one_player; /* every key and pad is the first player's */
    bool text_mode;
    int typist;
    char typed[TYPED_QUEUE_MAX];
    size_t typed_size;
} Controls;

/* The pointer's place must already be in the game's pixels. */
void controls_event(Controls *controls, const Bindings *bindings, const HostEvent *event);

/* While a player is in text mode, keys that type are not buttons, and the text is that player's.
 * Otherwise it is the first player's. */
void controls_set_text_mode(Controls *controls, const bool text_mode[MAX_PLAYERS]);

/* Online there is one player at each machine, who may use any of its keys and pads. */
void controls_set_one_player(Controls *controls, bool on);

FrameInput controls_next_frame(Controls *controls);

/* Drops the presses, text and turns of the wheel that no frame has seen yet. What is held stays
 * held. */
void controls_drop_pending(Controls *controls);

/* As if everything had been let go. Pads keep their players. */
void controls_release_all(Controls *controls);

/* The pad's player, counted from 1; 0 if it has none. */
int controls_pad_seat(const Controls *controls, int pad);

/* Whether a page has its touch controls out, in place of a keyboard. */
bool controls_by_touch(const Controls *controls);
