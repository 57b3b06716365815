#include "formats/map_file.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"
#include "formats/fields.h"

/* Tiled keeps a tile's flips and turns in the top four bits of its number. */
#define MAX_SPRITE_NUMBER ((INT64_C(1) << 28) - 1)
#define HEXAGON_TURN (UINT32_C(1) << 28) /* the lowest of those, which only hexagonal maps have */

/* Tabs separate cells only in a line that has nothing better; elsewhere they are padding. */
const char *map_file_separators(Bytes line) {
    char found;
    field_take(&line, ",;", &found);
    return found ? ",;" : "\t";
}

static Bytes unquoted(Bytes cell) {
    bool quoted = cell.size >= 2 && cell.data[0] == '"' && cell.data[cell.size - 1] == '"';
    return quoted ? text_trim((Bytes){cell.data + 1, cell.size - 2}) : cell;
}

/* The line that tells Excel which separator follows. */
static bool is_separator_hint(Bytes line) {
    return text_is_word(field_take(&line, "=", NULL), "sep");
}

/* The empty line within CR CR LF, which CSV writers on Windows often end their rows with. */
static bool is_doubled_ending(Bytes line, const TextLines *lines) {
    return line.size == 0 && lines->number > 1 && line.data[-1] == '\r' &&
           lines->rest.data == line.data + 2;
}

bool map_file_is_row(Bytes line, const TextLines *lines, int row) {
    return !is_doubled_ending(line, lines) && !(row == 0 && is_separator_hint(line));
}

/* Also "3.0" and "3e0", which is how numerical tools write whole numbers. */
static bool parse_whole(Bytes cell, int64_t *number) {
    double value;
    if (text_to_integer(cell, number)) return true;
    if (!text_to_number(cell, &value) || value < INT32_MIN || value > UINT32_MAX) return false;
    *number = (int64_t)value;
    return (double)*number == value;
}

static bool parse_cell(Bytes cell, int32_t *tile, Error *error) {
    int64_t number;
    if (!parse_whole(cell, &number)) {
        return error_set(error,
                         "%s is not a sprite number (a .csv file is a map, unless it is under "
                         "data/ or .cairnignore lists it)",
                         field_quote(cell).text);
    }
    if (number >= TILE_NONE && number <= MAX_SPRITE_NUMBER) {
        *tile = (int32_t)number;
        return true;
    }
    /* Tiled writes a flipped tile's number with a sign or without, by its version. */
    uint32_t bits = (uint32_t)number;
    int32_t sprite = (int32_t)(bits & MAX_SPRITE_NUMBER);
    if (number < INT32_MIN || number > UINT32_MAX || bits & HEXAGON_TURN) {
        return error_set(error, "%s is not a sprite number, or -1 for none",
                         field_quote(cell).text);
    }
    *tile = tile_flipped(int_min(sprite, MAX_FLIPPED_TILE), flips_from_tiled(bits));
    return true;
}

/* Grows the map's size to take in the row's cells, and stores them if it has tiles. */
static bool parse_row(Bytes line, int row, TileMap *map, Error *error) {
    const char *separators = map_file_separators(line);
    for (int col = 0; line.size > 0; col++) {
        Bytes cell = unquoted(field_take(&line, separators, NULL));
        if (cell.size == 0) continue;
        if (col >= MAX_MAP_SIDE || row >= MAX_MAP_SIDE) {
            return error_set(error, "the map is over the limit of %d x %d tiles", MAX_MAP_SIDE,
                             MAX_MAP_SIDE);
        }
        int32_t tile = TILE_NONE;
        if (!parse_cell(cell, &tile, error)) {
            return error_set(error, "column %d: %s", col + 1, error->message);
        }
        map->cols = int_max(map->cols, col + 1);
        map->rows = int_max(map->rows, row + 1);
        if (map->tiles) map->tiles[row * map->cols + col] = tile;
    }
    return true;
}

static bool parse_rows(const char *name, Bytes text, TileMap *map, Error *error) {
    TextLines lines = text_lines(text);
    int row = 0;
    for (Bytes line; text_next_line(&lines, &line);) {
        if (!map_file_is_row(line, &lines, row)) continue;
        if (!parse_row(line, row++, map, error)) {
            return error_set(error, "%s:%d: %s", name, lines.number, error->message);
        }
        if (row <= MAX_MAP_SIDE && text_trim(line).size > 0) map->rows = int_max(map->rows, row);
    }
    return true;
}

bool map_file_parse(const char *name, Bytes text, TileMap *map, Error *error) {
    *map = (TileMap){0};
    if (!parse_rows(name, text, map, error)) return false; /* the first pass only measures */
    size_t count = tilemap_area(*map);
    map->tiles = memory_alloc(count + 1, sizeof *map->tiles);
    for (size_t i = 0; i < count; i++) map->tiles[i] = TILE_NONE;
    return parse_rows(name, text, map, error);
}
