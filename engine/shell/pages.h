/* The shell's pages that cover the game: the pause menu, the controls and the list of keys. */
#pragma once

#include "shell/shell.h"

/* For keys, the pointer and the wheel, while a page is open. */
void pages_event(Shell *shell, const HostEvent *event);

/* Offers a pad's event to the Controls page. Returns whether that took it. */
bool pages_take_pad(Shell *shell, const HostEvent *event);

/* Follows the pads, while a page is open. */
void pages_tick(Shell *shell);

/* What a key means to a page or a dialog, and what the pads have done in this tick. */
Move pages_key_move(const Shell *shell, Key key);
Move pages_pad_move(Shell *shell);

void pages_draw(Shell *shell);
void pages_toggle_fullscreen(Shell *shell);
