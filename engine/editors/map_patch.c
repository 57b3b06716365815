#include "editors/map_patch.h"

#include "formats/fields.h"
#include "formats/map_file.h"

#include <string.h>

/* Right-aligned in `width`. A map has a million cells, which is too many for printf. */
static void write_number(Buffer *out, int32_t cell, size_t width) {
    int64_t number = (int32_t)(flips_to_tiled(tile_flips(cell)) | (uint32_t)tile_number(cell));
    char digits[sizeof "-2147483648"], *end = digits + sizeof digits, *at = end;
    for (int64_t rest = number < 0 ? -number : number; at == end || rest > 0; rest /= 10) {
        *--at = (char)('0' + rest % 10);
    }
    if (number < 0) *--at = '-';
    for (size_t size = (size_t)(end - at); size < width; size++) buffer_append(out, " ", 1);
    buffer_append(out, at, (size_t)(end - at));
}

static bool is_blank(Bytes cell) {
    cell = text_trim(cell);
    if (cell.size >= 2 && cell.data[0] == '"') cell = (Bytes){cell.data + 1, cell.size - 2};
    return text_trim(cell).size == 0;
}

/* `separator` is the file's so far, which a row with none of its own takes. The last cell is
 * always spelt out, since blanks at the end of a row add nothing to the map's width. */
static void write_row(const Raster *map, const Raster *old, int y, Bytes line, char *separator,
                      Buffer *out) {
    const char *separators = map_file_separators(line);
    for (int x = 0; x < map->width; x++) {
        if (x > 0) buffer_append(out, separator, 1);
        Bytes cell = line;
        char found;
        field_take(&line, separators, &found);
        cell.size -= line.size + (found != 0);
        if (found) *separator = found;
        /* In a row with no comma left, tabs that were padding would separate cells. */
        if (map->width == 1) cell = text_trim(cell);
        if (map->width == 1 && bytes_find(cell, "\t")) cell.size = 0; /* they were within quotes */

        int32_t tile = *raster_at(map, x, y);
        bool unedited = x < old->width && y < old->height && *raster_at(old, x, y) == tile;
        if (unedited && cell.size > 0 && !(x == map->width - 1 && is_blank(cell))) {
            buffer_append(out, cell.data, cell.size);
        } else if (!unedited || !found || x == map->width - 1) {
            write_number(out, tile, cell.size > 0 && cell.data[0] == ' ' ? cell.size : 0);
        }
    }
}

static bool row_is_unedited(const Raster *map, const Raster *old, int y) {
    return map->width == old->width && map->height == old->height &&
           !memcmp(raster_at(map, 0, y), raster_at(old, 0, y),
                   (size_t)map->width * sizeof(int32_t));
}

void map_patch(const Raster *map, const Raster *old, Bytes text, Buffer *out) {
    TextLines lines = text_lines(text);
    Bytes ending = bytes_of("\n"), line;
    bool ended = true;
    char separator = ',';
    int y = 0;
    while (y < map->height && text_next_line(&lines, &line)) {
        bool is_row = map_file_is_row(line, &lines, y);
        if (is_row && !row_is_unedited(map, old, y)) {
            write_row(map, old, y, line, &separator, out);
        } else {
            buffer_append(out, line.data, line.size);
        }
        y += is_row;
        Bytes after = {line.data + line.size, (size_t)(lines.rest.data - line.data) - line.size};
        buffer_append(out, after.data, after.size);
        ended = after.size > 0;
        if (ended) ending = after;
    }
    if (map->height == old->height) buffer_append(out, lines.rest.data, lines.rest.size);
    if (y < map->height && !ended) buffer_append(out, ending.data, ending.size);
    for (; y < map->height; y++) {
        write_row(map, old, y, bytes_of(""), &separator, out);
        buffer_append(out, ending.data, ending.size);
    }
}
