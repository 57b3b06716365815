/* The user's preferences, and their text. docs/controls.md describes the format. */
#pragma once

#include "input/bindings.h"

enum { SETTINGS_VERSION = 2, VOLUME_MAX = 10 };

typedef struct {
    int volume;
    bool fullscreen;
    bool fill; /* the picture fills the window, at a scale that need not be whole */
    Bindings bindings;
} Settings;

Settings settings_default(void);

/* Always gives usable settings: a line that cannot be used adds a "NAME:LINE: cause" line to
 * `warnings` and leaves its default. */
Settings settings_parse(Bytes text, const char *name, Buffer *warnings);

/* What `stored` says, with each setting that differs between `before` and `after` as it is now. So
 * two running copies keep each other's changes. */
Settings settings_merge(Bytes stored, const Settings *before, const Settings *after);

/* Appends the file's new text to `out`. Comments and unusable lines of `old` stay as they are. */
void settings_format(const Settings *settings, Bytes old, Buffer *out);

/* A cart that has `keys` has a file of its own, of the lines for keys and pads alone. It holds only
 * what differs from the cart's `defaults`. */
Bindings cart_controls_parse(const Bindings *defaults, Bytes text, const char *name,
                             Buffer *warnings);
void cart_controls_format(const Bindings *defaults, const Bindings *bindings, Bytes old,
                          Buffer *out);
