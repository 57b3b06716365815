/* The border between the core and worker/core.js, which has the same two lists.
 *
 * One instance of the module plays one game. Bytes come in through the inbox: the Worker asks for
 * room, fills it, and calls a function that reads it. */
#pragma once

#include "app/app.h"

#include <emscripten.h>

#define EXPORTED EMSCRIPTEN_KEEPALIVE
#define IMPORTED(name) __attribute__((import_module("page"), import_name(name)))

/* ---- What the Worker calls ---- */

EXPORTED uint8_t *web_inbox(size_t size);

/* Each reads the inbox, before web_start. One that fails says why through page_warn. */
EXPORTED bool web_load_cart(void);
EXPORTED bool web_load_save(void);
EXPORTED bool web_load_replay(void); /* the game then ends with it, and stores nothing */
EXPORTED void web_load_settings(void);

EXPORTED bool web_start(int seed);

/* Each runs ticks, and gives their sound to page_sound: those that are due at the time of a
 * monitor's refresh, or so many whatever the time. */
EXPORTED void web_catch_up(double milliseconds);
EXPORTED void web_hurry(int ticks);

/* Calls page_scene and page_layer if the picture has changed, and then page_status. */
EXPORTED void web_show(void);

EXPORTED void web_save_taken(void);
EXPORTED void web_storage_failed(void);

/* Devices. Places and sizes are in the canvas's pixels; a pad's button is its number in the
 * Gamepad API's standard mapping, and its stick goes from -1 to 1. */
EXPORTED void web_key(Key key, uint32_t symbol, int modifiers, bool down, bool repeat);
EXPORTED void web_key_label(Key key, uint32_t character);
EXPORTED void web_text(uint32_t character);
EXPORTED void web_pointer_move(int x, int y);
EXPORTED void web_pointer_button(int x, int y, bool down);
EXPORTED void web_pad_button(int pad, int number, bool down);
EXPORTED void web_pad_stick(int pad, double x, double y);
EXPORTED void web_pad_removed(int pad);
EXPORTED void web_resize(int width, int height);
EXPORTED void web_focus_lost(void);
EXPORTED void web_fullscreen(bool on);
EXPORTED void web_toggle_menu(void);

/* ---- What the core calls, besides the clock of os/web.c ---- */

IMPORTED("print") void page_print(const uint8_t *text, size_t size);
IMPORTED("warn") void page_warn(const uint8_t *text, size_t size);
IMPORTED("storeSave") void page_store_save(const uint8_t *save, size_t size);
IMPORTED("storeSettings") void page_store_settings(const uint8_t *text, size_t size);
IMPORTED("sound") void page_sound(const int16_t *samples, size_t count);
IMPORTED("showLicences") void page_show_licences(void);
IMPORTED("setFullscreen") void page_set_fullscreen(bool on);
IMPORTED("scene") void page_scene(int red, int green, int blue);
IMPORTED("layer") /* `rgba` is NULL if the layer at this depth has not changed */
void page_layer(const uint8_t *rgba, int width, int height, int x, int y, int scaled_width,
                int scaled_height);
IMPORTED("status")
void page_status(int frame, bool failed, bool ended, bool typing, bool hide_pointer);

/* ---- Between web.c and devices.c ---- */

App *web_app(void);
const char *devices_key_label(Key key);
