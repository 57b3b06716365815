/* A map as CSV: sprite numbers, with -1 or a blank for none, as Tiled and spreadsheets save it. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"
#include "base/text.h"
#include "gfx/tilemap.h"

/* Short rows are filled with TILE_NONE. Empty lines at the end, and blanks that end a row, add
 * nothing to the map's size. The caller frees the tiles. */
bool map_file_parse(const char *name, Bytes text, TileMap *map, Error *error);

/* For rewriting a file: the characters that separate a line's cells, and whether the line just
 * taken from `lines` is row `row` at all. */
const char *map_file_separators(Bytes line);
bool map_file_is_row(Bytes line, const TextLines *lines, int row);
