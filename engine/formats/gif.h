/* An animated GIF of a run, written as it goes. */
#pragma once

#include "base/error.h"
#include "gfx/image.h"
#include "gfx/palette.h"

typedef struct GifWriter GifWriter;

/* NULL if the path cannot be written. Nothing appears there until gif_finish. */
GifWriter *gif_start(const char *path, int scale, Error *error);

/* Adds a sixtieth of a second: call it for every frame. The first sets the GIF's size. */
void gif_add(GifWriter *gif, const Image *screen, const Palette *palette);

/* Either one frees the writer. Finishing with no frames is an error. */
bool gif_finish(GifWriter *gif, Error *error);
void gif_abandon(GifWriter *gif);
