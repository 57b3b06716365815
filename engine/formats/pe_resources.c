#include "formats/pe_resources.h"

#include "base/text.h"
#include "base/wire.h"
#include "formats/icon.h"
#include "formats/pe.h"
#include "formats/png.h"

#include <stdlib.h>

enum { TYPE_ICON = 3, TYPE_ICON_GROUP = 14, TYPE_VERSION = 16, TYPE_MANIFEST = 24 };

enum { BITS_A_PIXEL = 32, BITMAP_HEADER_BYTES = 40, PNG_SIDE = 256, MAX_TEXT_CHARACTERS = 200 };

static const int SIDES[] = {16, 24, 32, 48, 64, PNG_SIDE};

/* ---- The icon ---- */

/* Rows of colours from the bottom up, and then as many rows of a mask that alpha makes needless. */
static void put_bitmap(Buffer *out, const Rgba *pixels, int side) {
    size_t width = (size_t)side;
    wire_put(out, BITMAP_HEADER_BYTES, 4);
    wire_put(out, width, 4);
    wire_put(out, 2 * width, 4);
    wire_put(out, 1, 2); /* planes */
    wire_put(out, BITS_A_PIXEL, 2);
    wire_put_zeros(out, BITMAP_HEADER_BYTES - out->size);
    for (size_t y = width; y-- > 0;) {
        for (const Rgba *at = &pixels[y * width]; at < &pixels[(y + 1) * width]; at++) {
            buffer_append(out, (uint8_t[]){at->b, at->g, at->r, at->a}, 4);
        }
    }
    wire_put_zeros(out, (width + 31) / 32 * 4 * width);
}

static Buffer icon_image(const Picture *picture, int side) {
    Buffer out = {0};
    Rgba *pixels = icon_render(picture, side);
    if (side == PNG_SIDE) {
        png_encode_rgba(pixels, side, side, &out);
    } else {
        put_bitmap(&out, pixels, side);
    }
    free(pixels);
    return out;
}

/* The list from which Windows picks a size. */
static Buffer icon_group(const PeResource *images) {
    Buffer out = {0};
    wire_put(&out, 0, 2);
    wire_put(&out, 1, 2); /* icons, not cursors */
    wire_put(&out, COUNT_OF(SIDES), 2);
    for (size_t i = 0; i < COUNT_OF(SIDES); i++) {
        wire_put(&out, (uint8_t)SIDES[i], 1); /* 256 is written as 0 */
        wire_put(&out, (uint8_t)SIDES[i], 1);
        wire_put(&out, 0, 2); /* no palette */
        wire_put(&out, 1, 2); /* planes */
        wire_put(&out, BITS_A_PIXEL, 2);
        wire_put(&out, images[i].data.size, 4);
        wire_put(&out, images[i].id, 2);
    }
    return out;
}

/* ---- The properties: a tree of blocks, each with a key, a value and its children ---- */

static void put_utf16(Buffer *out, const char *text) {
    Bytes whole = bytes_of(text), rest = utf8_take(&whole, MAX_TEXT_CHARACTERS);
    while (rest.size > 0) {
        uint32_t character = utf8_next(&rest);
        if (character > 0xffff) wire_put(out, 0xd800 | (character - 0x10000) >> 10, 2);
        wire_put(out, character > 0xffff ? 0xdc00 | (character & 0x3ff) : character, 2);
    }
    wire_put(out, 0, 2);
}

static void align(Buffer *out) {
    wire_put_zeros(out, -out->size % 4);
}

/* Returns where it starts, for close_block. The size of a text counts its 16-bit units. */
static size_t open_block(Buffer *out, const char *key, bool is_text, size_t value_size) {
    align(out);
    size_t start = out->size;
    wire_put(out, 0, 2);
    wire_put(out, value_size, 2);
    wire_put(out, is_text, 2);
    put_utf16(out, key);
    align(out);
    return start;
}

static void close_block(Buffer *out, size_t start) {
    wire_set(out, start, out->size - start, 2);
}

static void put_property(Buffer *out, const char *key, const char *text) {
    Buffer value = {0};
    put_utf16(&value, text);
    size_t block = open_block(out, key, true, value.size / 2);
    buffer_append(out, value.data, value.size);
    close_block(out, block);
    buffer_free(&value);
}

static Buffer properties(const ProgramFacts *facts) {
    /* A signature and this record's version; the file's and the product's, 1.0; no flags; an
     * application for Windows NT; no date. */
    static const uint32_t FIXED[] = {0xfeef04bd, 1 << 16, 1 << 16, 0, 1 << 16, 0, 0,
                                     0,          0x40004, 1,       0, 0,       0};
    Buffer out = {0};
    size_t root = open_block(&out, "VS_VERSION_INFO", false, sizeof FIXED);
    for (size_t i = 0; i < COUNT_OF(FIXED); i++) wire_put(&out, FIXED[i], 4);

    size_t strings = open_block(&out, "StringFileInfo", true, 0);
    size_t table = open_block(&out, "040904b0", true, 0); /* US English, in UTF-16 */
    put_property(&out, "CompanyName", facts->author);
    put_property(&out, "FileDescription", facts->title);
    put_property(&out, "ProductName", facts->title);
    close_block(&out, table);
    close_block(&out, strings);

    size_t variables = open_block(&out, "VarFileInfo", true, 0);
    size_t languages = open_block(&out, "Translation", false, 4);
    wire_put(&out, 0x0409, 2);
    wire_put(&out, 0x04b0, 2);
    close_block(&out, languages);
    close_block(&out, variables);
    close_block(&out, root);
    return out;
}

bool pe_describe(Buffer *program, const ProgramFacts *facts, Error *error) {
    PeResource resources[COUNT_OF(SIDES) + 3];
    size_t count = 0;
    for (; count < COUNT_OF(SIDES); count++) {
        Buffer image = icon_image(facts->icon, SIDES[count]);
        resources[count] = (PeResource){TYPE_ICON, (uint16_t)(count + 1), image};
    }
    Buffer group = icon_group(resources), manifest = {0};
    buffer_set(&manifest, facts->manifest);
    resources[count++] = (PeResource){TYPE_ICON_GROUP, 1, group};
    resources[count++] = (PeResource){TYPE_VERSION, 1, properties(facts)};
    resources[count++] = (PeResource){TYPE_MANIFEST, 1, manifest};
    bool added = pe_add_resources(program, resources, count, error);
    while (count > 0) buffer_free(&resources[--count].data);
    return added;
}
