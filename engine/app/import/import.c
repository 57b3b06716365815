#include "app/import/import.h"

#include "audio/bank.h"
#include "base/embedded.h"
#include "base/memory.h"
#include "formats/pico8/scores.h"
#include "formats/pico8/spans.h"
#include "formats/png.h"
#include "formats/tile_flags.h"

#include <stdio.h>
#include <stdlib.h>

extern const EmbeddedFile IMPORT_FILES[];

enum { PIXELS = PICO8_SIDE * PICO8_SIDE, SHARED_BYTES = sizeof((Pico8Memory *)0)->map };

/* Each appends the contents of a file, or nothing if the cart needs none. */
typedef void Writer(Pico8Cart *cart, Buffer *out);

static void write_palette(Pico8Cart *cart, Buffer *out) {
    (void)cart;
    for (const Rgb *c = PICO8_PALETTE.colors; c < PICO8_PALETTE.colors + PICO8_COLORS; c++)
        buffer_format(out, "%02x%02x%02x\n", c->r, c->g, c->b);
}

static void write_sheet(Pico8Cart *cart, Buffer *out) {
    enum { CLEAR = PICO8_COLORS };
    uint8_t pixels[PIXELS];
    for (int at = 0; at < PIXELS; at++) {
        int color = cart->memory.sheet[at / 2] >> at % 2 * 4 & 15;
        pixels[at] = (uint8_t)(color == 0 ? CLEAR : color);
    }
    Picture sheet = {PICO8_SIDE, PICO8_SIDE, CLEAR + 1, .pixels = pixels};
    picture_take_colors(&sheet, &PICO8_PALETTE);
    sheet.colors[CLEAR] = (Rgba){0};
    png_encode_picture(&sheet, out);
}

static void write_label(Pico8Cart *cart, Buffer *out) {
    Picture label = {PICO8_SIDE, PICO8_SIDE, PICO8_PALETTE.count, .pixels = cart->label};
    picture_take_colors(&label, &PICO8_PALETTE);
    if (cart->has_label) png_encode_picture(&label, out);
}

static void write_map(Pico8Cart *cart, Buffer *out) {
    for (int at = 0; at < 2 * SHARED_BYTES; at++) {
        int cell = at < SHARED_BYTES ? cart->memory.map[at] : cart->memory.sheet[at];
        buffer_format(out, "%d%c", cell == 0 ? -1 : cell, (at + 1) % PICO8_SIDE ? ',' : '\n');
        if (cell == 0 || at < SHARED_BYTES) continue;
        pico8_remark(cart, "Sprites 128 to 255 and the map's rows 32 to 63 are the same bytes in "
                           "PICO-8. Both are written: erase the one that is noise.");
    }
}

static void write_flags(Pico8Cart *cart, Buffer *out) {
    for (int flag = 0; flag < TILE_FLAG_COUNT; flag++) {
        bool any = false;
        for (int sprite = 0; sprite < PICO8_SPRITES; sprite++) {
            if (!(cart->memory.flags[sprite] >> flag & 1)) continue;
            if (!any) buffer_format(out, "%d:", flag);
            buffer_format(out, " %d", sprite);
            any = true;
        }
        if (any) buffer_format(out, "\n");
    }
}

static void write_code(Pico8Cart *cart, Buffer *out) {
    if (cart->code.size == 0) return;
    buffer_append(out, cart->code.data, cart->code.size);
    pico8_remark(cart, "The code is not translated. It is in " IMPORTED_CODE_FILE
                       ", and 'cairn api NAME' says what to write for each PICO-8 call.");
    if (bytes_find(buffer_bytes(&cart->code), "#include"))
        pico8_remark(cart, "The files that the code names with #include are not copied.");
}

static const struct {
    const char *name;
    Writer *write;
} PLAIN_FILES[] = {
    {IMPORTED_CODE_FILE, write_code}, {"palette.hex", write_palette}, {"sprites.png", write_sheet},
    {"label.png", write_label},       {"map.csv", write_map},         {"flags.txt", write_flags},
};

typedef struct {
    Pico8Cart *cart;
    CartFiles *files;
    SoundBank *bank; /* finds a score that passes one of Cairn's limits */
    Buffer text;     /* of the next file */
    Buffer list;     /* of the scores, as Lua */
} Import;

static void add_score(Import *import, bool is_song, int number) {
    buffer_truncate(&import->text, 0);
    if (!(is_song ? pico8_write_song : pico8_write_sound)(import->cart, number, &import->text))
        return;
    char *name = memory_format(is_song ? "music/song%d.music" : "sounds/sfx%d.sound", number);
    Bytes text = buffer_bytes(&import->text);
    Error why;
    if (sound_bank_add(import->bank, name, text, &why) &&
        cart_files_add(import->files, name, text, &why)) {
        bool loops = !is_song && pico8_loops(&import->cart->memory.sounds[number]);
        buffer_format(&import->list, "    { name = \"%s%d\"%s },\n", is_song ? "song" : "sfx",
                      number, loops ? ", loop = true" : "");
    } else {
        pico8_remark(import->cart, "Left out: %s", why.message);
    }
    free(name);
}

static void add_scores(Import *import) {
    buffer_format(&import->list,
                  "-- The sounds and tunes that main.lua offers.\nreturn {\n  sounds = {\n");
    for (int i = 0; i < PICO8_SOUNDS; i++) add_score(import, false, i);
    buffer_format(&import->list, "  },\n  music = {\n");
    for (int i = 0; i < PICO8_PATTERNS; i++) {
        if (pico8_starts_song(&import->cart->memory, i)) add_score(import, true, i);
    }
    buffer_format(&import->list, "  },\n}\n");
}

static bool add_files(Import *import, Error *error) {
    for (size_t i = 0; i < COUNT_OF(PLAIN_FILES); i++) {
        buffer_truncate(&import->text, 0);
        PLAIN_FILES[i].write(import->cart, &import->text);
        Bytes data = buffer_bytes(&import->text);
        if (data.size > 0 && !cart_files_add(import->files, PLAIN_FILES[i].name, data, error))
            return false;
    }
    if (!cart_files_add(import->files, CART_MAIN_FILE, IMPORT_FILES->data, error)) return false;
    add_scores(import);
    return cart_files_add(import->files, "assets.lua", buffer_bytes(&import->list), error);
}

bool import_pico8(const char *name, Bytes file, CartFiles *files, Buffer *remarks, Error *error) {
    Import import = {memory_alloc(1, sizeof(Pico8Cart)), files, sound_bank_create()};
    bool ok = pico8_read(name, file, import.cart, error) && add_files(&import, error);
    buffer_format(remarks, "%s", buffer_text(&import.cart->remarks));
    buffer_free(&import.text);
    buffer_free(&import.list);
    sound_bank_destroy(import.bank);
    pico8_free(import.cart);
    free(import.cart);
    return ok;
}
