/* The desktop host: a shell in an SDL window. One window can play many games in turn. */
#pragma once

#include "shell/shell.h"

typedef struct Window Window;

typedef struct {
    int scale; /* 0 suits the desktop */
    bool fullscreen, mute;
    /* If given, the window is this times the scale, or else most of the desktop, not the game's
     * shape. */
    int width, height;
} WindowOptions;

/* NULL if there is no display. Nothing appears until window_run. */
Window *window_create(const WindowOptions *options, Error *error);
void window_destroy(Window *window);

/* Give this shell a game with shell_play. */
Shell *window_shell(Window *window);

/* Plays until the shell has a request. The first call sizes the window for its game. */
bool window_run(Window *window, Error *error);
