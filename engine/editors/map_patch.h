/* Writes an edited map over the text that it came from. Cells that were not edited keep their
 * spelling, and rows their separators and line endings. */
#pragma once

#include "base/buffer.h"
#include "editors/raster.h"

/* `old` is what `text` reads as. Appends text that reads as `map`. */
void map_patch(const Raster *map, const Raster *old, Bytes text, Buffer *out);

typedef enum { LAYER_CSV, LAYER_BASE64, LAYER_ZLIB } LayerForm;

/* Appends the text of a Tiled layer's <data>. `old` is its text before the edit, in the same form
 * and for the same size, or else empty. Of that, CSV keeps all but the edited numbers, and base64
 * keeps the space around it. */
void layer_patch(const Raster *cells, LayerForm form, Bytes old, const char *newline, Buffer *out);
