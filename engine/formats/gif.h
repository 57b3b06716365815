/* An animated GIF of a run, encoded as it goes. */
#pragma once

#include "base/buffer.h"
#include "gfx/shot.h"

typedef struct GifWriter GifWriter;

/* It appends the file's bytes to `out`, which the caller may empty between calls. */
GifWriter *gif_create(int scale, Buffer *out);
void gif_destroy(GifWriter *gif);

/* Adds a sixtieth of a second: call it for every frame. The first sets the GIF's size.
 * A GIF's picture has one palette, so the shot is flattened. */
void gif_add(GifWriter *gif, const Shot *shot);

/* False if it has no frames, or could not be encoded. */
bool gif_finish(GifWriter *gif);
