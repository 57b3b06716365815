#include "editors/map_patch.h"

#include "formats/compress.h"
#include "formats/fields.h"
#include "formats/map_file.h"

#include <string.h>

/* Right-aligned in `width`. A map has a million cells, which is too many for printf. */
static void write_number(Buffer *out, int64_t number, size_t width) {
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
            int32_t number =
                (int32_t)(flips_to_tiled(tile_flips(tile)) | (uint32_t)tile_number(tile));
            write_number(out, number, cell.size > 0 && cell.data[0] == ' ' ? cell.size : 0);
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

/* ---- Tiled's layers ---- */

enum { HEXAGONAL_TURN = 1 << TILE_FLIP_SHIFT }; /* a flag of Tiled's that means nothing here */

static uint32_t gid_of(int32_t cell) {
    return flips_to_tiled(tile_flips(cell)) | ((uint32_t)tile_number(cell) + 1);
}

static void write_csv(const Raster *cells, const char *newline, Buffer *out) {
    for (size_t i = 0; i < raster_area(cells); i++) {
        if (i > 0) buffer_append(out, ",", 1);
        if (i % (size_t)cells->width == 0) buffer_append(out, newline, strlen(newline));
        write_number(out, gid_of(cells->cells[i]), 0);
    }
    buffer_append(out, newline, strlen(newline));
}

static void patch_csv(const Raster *cells, Bytes old, Buffer *out) {
    const uint8_t *at = old.data, *end = at + old.size, *kept = at;
    for (size_t i = 0; i < raster_area(cells); i++) {
        while (at < end && (*at == ',' || *at <= ' ')) at++;
        const uint8_t *start = at;
        uint32_t gid = 0, wanted = gid_of(cells->cells[i]);
        for (; at < end && *at != ',' && *at > ' '; at++) gid = gid * 10 + (*at - '0');
        if ((gid & ~(uint32_t)HEXAGONAL_TURN) == wanted) continue;
        buffer_append(out, kept, (size_t)(start - kept));
        write_number(out, wanted, 0);
        kept = at;
    }
    buffer_append(out, kept, (size_t)(end - kept));
}

static void write_base64(Bytes data, Buffer *out) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    uint8_t *to = buffer_extend(out, (data.size + 2) / 3 * 4);
    for (size_t at = 0; at < data.size; at += 3) {
        size_t count = size_min(data.size - at, 3);
        uint32_t bits = 0;
        for (size_t i = 0; i < count; i++) bits |= (uint32_t)data.data[at + i] << (16 - 8 * i);
        for (size_t i = 0; i < 4; i++) *to++ = i <= count ? DIGITS[bits >> (18 - 6 * i) & 63] : '=';
    }
}

void layer_patch(const Raster *cells, LayerForm form, Bytes old, const char *newline, Buffer *out) {
    if (form == LAYER_CSV) {
        old.size > 0 ? patch_csv(cells, old, out) : write_csv(cells, newline, out);
        return;
    }
    Buffer gids = {0}, packed = {0};
    uint32_t *gid = (uint32_t *)buffer_extend(&gids, raster_area(cells) * sizeof *gid);
    for (size_t i = 0; i < raster_area(cells); i++) gid[i] = gid_of(cells->cells[i]);
    if (form == LAYER_ZLIB) compress_append_quickly(buffer_bytes(&gids), &packed);
    size_t start = 0, end = old.size;
    while (start < end && old.data[start] <= ' ') start++;
    while (end > start && old.data[end - 1] <= ' ') end--;
    buffer_append(out, old.data, start);
    write_base64(buffer_bytes(form == LAYER_ZLIB ? &packed : &gids), out);
    buffer_append(out, old.data + end, old.size - end);
    buffer_free(&gids);
    buffer_free(&packed);
}
