/* SDL's keyboard, mouse and window events, put into the console's terms. */
#pragma once

#include "host/sdl/display.h"
#include "input/bindings.h"
#include "input/event.h"

/* False if the event means nothing to the console. The text of `out` lies within `event`. */
bool devices_translate(const Display *display, const SDL_Event *event, HostEvent *out);

/* An input method takes every letter key while text is wanted, so want it only when it is needed.
 */
void devices_want_text(bool wanted);

/* An event watch, whose `bindings` are the players' keys. SDL reads all waiting keys at once, so
 * what is typed straight after a key that opens a prompt would be read before text was wanted.
 * This wants it after any such key, until the next devices_want_text. */
int devices_expect_text(void *bindings, SDL_Event *event);

/* For ShellHooks. A label lasts until the next call. */
const char *devices_key_label(Key key);
char *devices_clipboard(void);
void devices_set_clipboard(const char *text);
bool devices_show_folder(const char *path, Error *error);
