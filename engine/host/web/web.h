/* The host in a page's Worker, and its border with worker/core.js.
 *
 * One instance of a module runs one App. The page calls an EXPORTED function web_NAME by sending
 * the event [NAME, ...arguments], in which a string becomes one argument, and an array of bytes an
 * address and a size; both last only for the call. Each page has a C file of its own, with a
 * function that opens the first session and calls web_open. */
#pragma once

#include "app/app.h"

#include <emscripten.h>

#define EXPORTED EMSCRIPTEN_KEEPALIVE
#define IMPORTED(name) __attribute__((import_module("page"), import_name(name)))

/* ---- For each page's own C ---- */

/* Starts the App, and adds the clipboard and the keys' labels to `hooks`. */
App *web_open(Session *first, Guide guide, ShellHooks hooks, Settings settings);
App *web_app(void);

/* Has the page call its listener of that name, with a copy of `data`. */
void web_tell(const char *name, Bytes data);

/* The same, unless `now` equals `last`. It takes over `now`, as the next call's `last`. */
void web_tell_if_changed(const char *name, Buffer *last, Buffer now);

/* Ends the Worker, and has the page show why. */
_Noreturn void web_give_up(const Error *error);

/* ---- What the Worker calls ---- */

/* Room for an argument, with a zero after it. */
EXPORTED void *web_alloc(size_t size);
EXPORTED void web_free(void *argument);

/* Each runs ticks, and gives their sound to page_sound: those that are due at the time of a
 * monitor's refresh, or so many whatever the time. */
EXPORTED void web_catch_up(double milliseconds);
EXPORTED void web_hurry(int ticks);

/* Calls page_scene and page_layer if the picture has changed, and then page_status. It gives up if
 * the first session has failed to start, as when a relay refuses a room. */
EXPORTED void web_show(void);

EXPORTED void web_notify(const char *text, bool trouble);

/* Devices. Places and sizes are in the canvas's pixels; a pad's button is its number in the
 * Gamepad API's standard mapping, and its stick goes from -1 to 1. */
EXPORTED void web_key(Key key, uint32_t symbol, int modifiers, bool down, bool repeat);
EXPORTED void web_key_label(Key key, uint32_t character);
EXPORTED void web_text(uint32_t character);
EXPORTED void web_clipboard(const char *text); /* before the keys that paste it */
EXPORTED void web_pointer_move(int x, int y, int modifiers);
EXPORTED void web_pointer_button(int x, int y, PointerButton button, int modifiers, bool down);
EXPORTED void web_pointer_gone(void);
EXPORTED void web_wheel(int right, int away, int modifiers);
EXPORTED void web_pad_button(int pad, int number, bool down);
EXPORTED void web_pad_stick(int pad, StickSide side, double x, double y);
EXPORTED void web_touch_button(const char *name, bool down);
EXPORTED void web_pad_removed(int pad);
EXPORTED void web_resize(int width, int height);
EXPORTED void web_focus_lost(void);
EXPORTED void web_pause(bool paused); /* as in a hidden window */
EXPORTED void web_fullscreen(bool on);
EXPORTED void web_toggle_menu(void);

/* ---- What the core calls, besides what os/ does ---- */

IMPORTED("tell") void page_tell(const char *name, const uint8_t *data, size_t size);
IMPORTED("flush") void page_flush(void); /* sends the news so far, in the middle of long work */
IMPORTED("giveUp") _Noreturn void page_give_up(const char *reason);
IMPORTED("sound") void page_sound(const int16_t *samples, size_t count);
IMPORTED("scene") void page_scene(int red, int green, int blue);
IMPORTED("layer")
void page_layer(int width, int height, int x, int y, int scaled_width, int scaled_height);
IMPORTED("changed") void page_changed(int x, int y, int width, int height); /* in that layer */
IMPORTED("rows") void page_rows(const uint8_t *rgba, int y, int count);     /* of that, in whole */
IMPORTED("status") void page_status(const char *name, int value); /* messages.js has the names */

/* ---- Between web.c, picture.c and devices.c ---- */

void picture_show(const Scene *scene);

void devices_serve(ShellHooks *hooks);

/* Tells the page the names of the buttons that the cart uses, if they have changed. */
void devices_tell_buttons(const Keymap *keymap);
