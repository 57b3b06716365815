/* A PICO-8 cart's sounds and music, written as Cairn's (docs/sound.md). */
#pragma once

#include "formats/pico8/pico8.h"

/* Each appends the text of a file, and remarks on what it changes. False, with nothing appended, if
 * it would be silent. */
bool pico8_write_sound(Pico8Cart *cart, int index, Buffer *out);
bool pico8_write_song(Pico8Cart *cart, int first_pattern, Buffer *out);

/* Whether a pattern is one that the pattern before does not lead to. */
bool pico8_starts_song(const Pico8Memory *memory, int pattern);
