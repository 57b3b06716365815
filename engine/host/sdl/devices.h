/* SDL's keyboard, mouse and window events, put into the console's terms. */
#pragma once

#include "host/sdl/display.h"
#include "input/event.h"

/* False if the event means nothing to the console. The text of `out` lies within `event`. */
bool devices_translate(const Display *display, const SDL_Event *event, HostEvent *out);

/* For ShellHooks. A label lasts until the next call. */
const char *devices_key_label(Key key);
char *devices_clipboard(void);
void devices_set_clipboard(const char *text);
bool devices_show_folder(const char *path, Error *error);
