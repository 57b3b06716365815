/* The desktop host: the App in a window. sdl/ is the real one, and none.c stands in for it in a
 * build without SDL. */
#pragma once

#include "app/app.h"
#include "formats/picture.h"

typedef struct {
    int scale; /* 0 suits the desktop */
    bool fullscreen, mute;
    const Picture *icon; /* not indexed; NULL for Cairn's own */
} WindowOptions;

/* False if there is no display. Nothing appears yet. */
bool window_connect(Error *error);

/* Takes over `first`, and plays until the App is over. False if anything went wrong, which has been
 * told on stderr. */
bool window_run(Session *first, Guide guide, const WindowOptions *options);
