/* The system's screensaver, which knows nothing of pads, and so must be held off during play. */
#pragma once

#include <SDL.h>
#include <stdbool.h>

/* It is held off only as long as the window has the focus, too. */
void screensaver_hold_off(SDL_Window *window, bool held);
