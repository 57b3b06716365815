/* A shell around a cart of one file, with a pretend host, for tests to work by hand. */
#pragma once

#include "cart_rig.h"
#include "unit.h"

#include "shell/shell.h"

#include <string.h>

enum { RIG_WINDOW_SIDE = 640 };

typedef struct {
    Game *game;
    Shell *shell;
    Buffer printed, replay;
    int settings_stored, clip_frames;
} Rig;

static inline void rig_print(void *rig, Bytes text) {
    buffer_append(&((Rig *)rig)->printed, text.data, text.size);
}

static inline void rig_store_settings(void *rig, const Settings *before, const Settings *settings) {
    (void)before;
    (void)settings;
    ((Rig *)rig)->settings_stored++;
}

static inline void rig_save_clip(void *rig, const Clip *clip) {
    ((Rig *)rig)->clip_frames = clip->count;
}

static inline void rig_save_replay(void *rig, Bytes text) {
    buffer_set(&((Rig *)rig)->replay, text);
}

static inline void rig_start_game(Rig *rig, const char *code) {
    Error error;
    *rig = (Rig){0};
    rig->game = game_create(&(GameOptions){.seed = 1, .frames = -1},
                            &(GameHooks){.user = rig, .print = rig_print}, &error);
    Cart *cart = cart_of_source(code);
    game_start(rig->game, cart);
    cart_release(cart);
}

static inline void rig_send(Rig *rig, HostEvent event) {
    shell_event(rig->shell, &event);
}

static inline void rig_open(Rig *rig, const char *code, ShellRole role) {
    rig_start_game(rig, code);
    Settings settings = settings_default();
    ShellHooks hooks = {.user = rig,
                        .store_settings = rig_store_settings,
                        .save_clip = rig_save_clip,
                        .save_replay = rig_save_replay};
    rig->shell = shell_create(&hooks, &settings);
    shell_play(rig->shell, rig->game, role);
    rig_send(rig, (HostEvent){.type = EVENT_RESIZED, .x = RIG_WINDOW_SIDE, .y = RIG_WINDOW_SIDE});
    shell_scene(rig->shell);
}

static inline void rig_close(Rig *rig) {
    if (rig->shell) shell_destroy(rig->shell);
    game_destroy(rig->game);
    buffer_free(&rig->printed);
    buffer_free(&rig->replay);
}

/* Ticks, then shows the result as a host would. */
static inline void rig_run(Rig *rig, int ticks) {
    while (ticks-- > 0) shell_tick(rig->shell);
    if (rig->shell->changed) shell_scene(rig->shell);
}

static inline void rig_press_with(Rig *rig, Key key, int modifiers) {
    uint32_t symbol = key >= KEY_A && key <= KEY_Z ? (uint32_t)('a' + key - KEY_A) : 0;
    HostEvent event = {
        .type = EVENT_KEY, .key = key, .symbol = symbol, .modifiers = modifiers, .down = true};
    rig_send(rig, event);
    event.down = false;
    rig_send(rig, event);
}

static inline void rig_press(Rig *rig, Key key) {
    rig_press_with(rig, key, 0);
}

/* Each change of a pad's button is followed by a tick. */
static inline void rig_pad(Rig *rig, int button, bool down) {
    rig_send(rig, (HostEvent){.type = EVENT_PAD_BUTTON, .pad = 3, .button = button, .down = down});
    rig_run(rig, 1);
}

static inline void rig_pad_tap(Rig *rig, int button) {
    rig_pad(rig, button, true);
    rig_pad(rig, button, false);
}

static inline void rig_mouse(Rig *rig, int x, int y, bool down) {
    rig_send(rig, (HostEvent){.type = EVENT_POINTER_BUTTON, .x = x, .y = y, .down = down});
}

static inline void rig_click(Rig *rig, int x, int y) {
    rig_mouse(rig, x, y, true);
    rig_mouse(rig, x, y, false);
}

/* An event of any kind that a user can make, for tests that try everything. */
static inline HostEvent rig_random_event(Random *random, const Shell *shell) {
    static const Key FAVOURITES[] = {KEY_ESCAPE, KEY_ENTER, KEY_UP,
                                     KEY_DOWN,   KEY_LEFT,  KEY_BACKSPACE};
    static const char *const TEXTS[] = {"x", "é", "\xff", "%s", "1 + ", "\n\t"};
    int64_t favourite = random_between(random, 0, COUNT_OF(FAVOURITES) - 1);
    HostEvent event = {.type = (EventType)random_between(random, -6, EVENT_FOCUS_LOST)};
    if ((int)event.type < 0) event.type = EVENT_KEY;
    event.key = (Key)random_between(random, 0, KEY_COUNT - 1);
    if (event.key % 3 == 0) event.key = FAVOURITES[favourite];
    if (event.key % 3 == 1) event.key = (Key)random_between(random, KEY_F1, KEY_F10);
    event.down = random_between(random, 0, 3) > 0;
    event.modifiers = (int)random_between(random, 0, MODIFIER_SHIFT);
    event.text = TEXTS[favourite];
    event.button = event.type == EVENT_PAD_BUTTON
                       ? (int)random_between(random, PAD_MENU, PAD_LEFT_TRIGGER)
                       : 0;
    event.x = (int)random_between(random, -20, shell->width + 20);
    event.y = (int)random_between(random, -20, shell->height + 20);
    if (event.type == EVENT_WHEEL) event.x = 0, event.y = event.y % 5 - 2;
    if (event.type == EVENT_RESIZED) {
        event.x = (int)random_between(random, 1, 900);
        event.y = (int)random_between(random, 1, 700);
    }
    return event;
}
