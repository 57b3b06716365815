/* A layer's cells, in each of the ways that Tiled stores them. */
#include "formats/maps/tiled.h"

#include "base/text.h"
#include "formats/compress.h"
#include "formats/fields.h"

#include <zstd.h>

enum {
    GID_BITS = (1 << TILE_FLIP_SHIFT) - 1,
    MAX_CELLS_UNPACKED = 32 * MAX_LAYER_CELLS, /* an infinite map's are unpacked twice */
};

static int32_t cell_of(uint32_t gid) {
    return tile_flipped((int32_t)(gid & GID_BITS) - 1, flips_from_tiled(gid));
}

int32_t tiled_cell(Reader *reader, double gid) {
    if (!(gid >= 0 && gid <= UINT32_MAX) || gid != (uint32_t)gid)
        reader_fail(reader, "%g is not the number of a tile", gid);
    return cell_of((uint32_t)gid);
}

static size_t read_array(Reader *reader, Node *data, TileMap cells) {
    size_t count = 0;
    for (Node *item = data->child; item; item = item->next, count++) {
        int32_t cell = tiled_cell(reader, node_value(reader, item, "a tile"));
        if (count < tilemap_area(cells)) cells.tiles[count] = cell;
    }
    return count;
}

static bool is_between(char letter) {
    return letter == ',' || letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
}

static int32_t take_cell(Reader *reader, const char **text) {
    Bytes word = {(const uint8_t *)*text};
    while (word.data[word.size] && !is_between((char)word.data[word.size])) word.size++;
    int64_t gid;
    if (!text_to_integer(word, &gid))
        reader_fail(reader, "%s is not the number of a tile", field_quote(word).text);
    *text += word.size;
    return tiled_cell(reader, (double)gid);
}

/* A layer may have a million cells, and nearly all are a few digits and a comma. */
static size_t read_csv(Reader *reader, const char *text, TileMap cells) {
    enum { SHORT_NUMBER = 8 };
    size_t count = 0, area = tilemap_area(cells);
    while (*text) {
        uint32_t gid = 0, size = 0;
        for (uint32_t digit; (digit = (uint32_t)(text[size] - '0')) < 10; size++)
            gid = gid * 10 + digit;
        int32_t cell = (int32_t)(gid - 1);
        if (LIKELY(text[size] == ',' && size - 1 < SHORT_NUMBER)) {
            text += size + 1;
        } else if (is_between(*text)) {
            text++;
            continue;
        } else {
            cell = take_cell(reader, &text);
        }
        if (count < area) cells.tiles[count] = cell;
        count++;
    }
    return count;
}

static void decode_base64(Reader *reader, const char *text, Buffer *out) {
    static const char DIGITS[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    buffer_truncate(out, 0);
    uint8_t *to = buffer_extend(out, strlen(text) + 1);
    uint32_t bits = 0;
    for (int held = 0; *text; text++) {
        if ((uint8_t)*text <= ' ' || *text == '=') continue;
        const char *digit = strchr(DIGITS, *text);
        if (!digit) reader_fail(reader, "its tiles are not in base64");
        bits = bits << 6 | (uint32_t)(digit - DIGITS);
        if ((held += 6) >= 8) *to++ = (uint8_t)(bits >> (held -= 8));
    }
    buffer_truncate(out, (size_t)(to - out->data));
}

static void read_base64(Reader *reader, Node *layer, const char *text, TileMap cells) {
    static const char *const COMPRESSIONS[] = {"", "zlib", "gzip", "zstd", NULL};
    const char *compression =
        COMPRESSIONS[tiled_choice(reader, layer, "compression", COMPRESSIONS)];
    decode_base64(reader, text, &reader->packed);
    Bytes packed = buffer_bytes(&reader->packed);
    size_t size = tilemap_area(cells) * sizeof *cells.tiles;
    bool whole = !*compression ? packed.size == size
                 : !strcmp(compression, "zstd")
                     ? ZSTD_decompress(cells.tiles, size, packed.data, packed.size) == size
                     : inflate_exactly(packed, cells.tiles, size);
    if (!whole)
        reader_fail(reader, "its tiles are damaged, or are not %d x %d", cells.cols, cells.rows);
    if (!*compression) memcpy(cells.tiles, packed.data, size);
    for (size_t i = 0; i < tilemap_area(cells); i++)
        cells.tiles[i] = cell_of((uint32_t)cells.tiles[i]);
}

TileMap tiled_unpack(Reader *reader, Node *layer, Node *chunk) {
    static const char *const ENCODINGS[] = {"csv", "base64", NULL};
    TileMap cells = {node_int(reader, chunk, "width", 0), node_int(reader, chunk, "height", 0)};
    reader_check_size(reader, cells.cols, cells.rows);
    size_t area = tilemap_area(cells);
    reader->cells_unpacked += area;
    reader_check_limit(reader, (int64_t)reader->cells_unpacked, MAX_CELLS_UNPACKED, "cells");
    buffer_truncate(&reader->unpacked, 0);
    cells.tiles = (int32_t *)buffer_extend(&reader->unpacked, (area + 1) * sizeof *cells.tiles);

    Node *data = json_field(chunk, "data");
    const char *text = cJSON_IsArray(data) ? NULL : node_text(reader, chunk, "data", "");
    if (text && tiled_choice(reader, layer, "encoding", ENCODINGS)) {
        read_base64(reader, layer, text, cells);
        return cells;
    }
    size_t count = text ? read_csv(reader, text, cells) : read_array(reader, data, cells);
    if (count != area)
        reader_fail(reader, "it has %zu tiles, not %d x %d", count, cells.cols, cells.rows);
    return cells;
}
