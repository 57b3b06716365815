#include "app/ship/web_page.h"

#include "base/text.h"
#include "base/wire.h"
#include "formats/package.h"
#include "storage/atomic.h"
#include "storage/paths.h"

#include <stdlib.h>
#include <string.h>

#define MAX_PLAYER_BYTES (8 * MIB)
#define SLOT_MARK "@@"
#define CART_SLOT "PACKAGE"
#define HOW_TO_BUILD "run tools/build-web in Cairn's source folder"

static const char *const PAGE_FILES[] = {
    [WEB_PLAYER] = "web/player.html",
    [WEB_FULL_PLAYER] = "web/player-full.html",
    [WEB_ONLINE_PLAYER] = "web/player-online.html",
    [WEB_CONSOLE] = "web/cairn.html",
};

/* Of the files whose readers host/web/player/no_readers.c leaves out. */
static const char *const FULL_PLAYER_ENDINGS[] = {".ogg", ".tmx", ".tmj", ".ldtk"};

WebPage web_page_to_play(const CartFiles *files) {
    for (const CartFile *file = files->items; file < files->items + files->count; file++) {
        for (size_t i = 0; i < COUNT_OF(FULL_PLAYER_ENDINGS); i++) {
            if (text_ends_with(file->name, FULL_PLAYER_ENDINGS[i])) return WEB_FULL_PLAYER;
        }
    }
    return WEB_PLAYER;
}

bool web_page_find(WebPage page, Error *error) {
    char *path = path_shared(PAGE_FILES[page]);
    bool found =
        os_exists(path) || error_set(error, "the web player has not been built: " HOW_TO_BUILD
                                            ", or use a package of Cairn, which has it");
    free(path);
    return found;
}

bool web_page_read(WebPage page, Buffer *text, Error *error) {
    char *path = path_shared(PAGE_FILES[page]);
    bool ok = web_page_find(page, error) && file_read(path, MAX_PLAYER_BYTES, text, error);
    free(path);
    return ok;
}

/* As valid UTF-8 that means the same in an element and in a quoted attribute. */
static void put_text(Buffer *out, Bytes text) {
    while (text.size > 0) {
        uint32_t character = utf8_next(&text);
        char encoded[UTF8_MAX_BYTES];
        if (character == '\0') character = UTF8_REPLACEMENT;
        if (character < 0x80 && strchr("<>&\"'", (int)character)) {
            buffer_format(out, "&#%u;", character);
        } else {
            buffer_append(out, encoded, utf8_encode(character, encoded));
        }
    }
}

/* As host/web/unpack/bundle.js describes it. */
static void put_dense(Buffer *out, Bytes data) {
    enum { GROUP_BYTES = 6 };
    uint8_t digits[128], base = 0;
    for (uint8_t code = 1; code < 127; code++) {
        if (!strchr("\t\n\f\r\x1a\x1b &<@", code)) digits[base++] = code;
    }
    while (data.size > 0) {
        size_t count = size_min(data.size, GROUP_BYTES);
        uint64_t number = 0;
        wire_take(&data, count, &number);
        uint8_t *group = buffer_extend(out, count + 1);
        for (size_t i = 0; i <= count; i++, number /= base) group[i] = digits[number % base];
    }
}

static void put_cart(Buffer *out, const Archive *archive) {
    Buffer package = {0};
    package_encode(archive, &package);
    put_dense(out, buffer_bytes(&package));
    buffer_free(&package);
}

/* Many games share one site's storage, and many folders are called "game". So a cart with no id
 * of its own is told apart by all that is known of it. */
static void put_save_name(Buffer *out, const CartInfo *info) {
    const char *parts[] = {info->id, "/", info->title, "/", info->author};
    for (size_t i = 0; i < (info->has_id ? 1 : COUNT_OF(parts)); i++) {
        put_text(out, bytes_of(parts[i]));
    }
}

static void put_notices(Buffer *out, const CartFiles *files) {
    for (const CartFile *file = files->items; file < files->items + files->count; file++) {
        if (!selection_is_notice(file->name)) continue;
        buffer_format(out, "== ");
        put_text(out, bytes_of(file->name));
        buffer_format(out, " ==\n\n");
        put_text(out, cart_file_text(file));
        buffer_format(out, "\n\n");
    }
}

static bool put_slot(Buffer *out, Bytes slot, const Shipment *shipment) {
    if (bytes_is(slot, "TITLE")) {
        put_text(out, bytes_of(shipment->info.title));
    } else if (bytes_is(slot, "AUTHOR")) {
        put_text(out, bytes_of(shipment->info.author));
    } else if (bytes_is(slot, "SAVE")) {
        put_save_name(out, &shipment->info);
    } else if (bytes_is(slot, "NOTICES")) {
        put_notices(out, &shipment->archive.files);
    } else if (bytes_is(slot, CART_SLOT)) {
        if (shipment->cart) put_cart(out, &shipment->archive);
    } else if (bytes_is(slot, "RELAY")) {
        put_text(out, bytes_of(shipment->relay ? shipment->relay : ""));
    } else {
        return false;
    }
    return true;
}

/* Takes all up to the next mark, and the mark. With none left, takes the rest and is false. */
static bool take_to_mark(Bytes *text, Bytes *before) {
    const size_t mark_size = strlen(SLOT_MARK);
    const uint8_t *mark = bytes_find(*text, SLOT_MARK);
    *before = (Bytes){text->data, mark ? (size_t)(mark - text->data) : text->size};
    *text = mark ? (Bytes){mark + mark_size, text->size - before->size - mark_size} : (Bytes){0};
    return mark != NULL;
}

/* In one pass, so that a title is never itself searched for slots. */
bool web_page_fill(Bytes player, const Shipment *shipment, Buffer *out, Error *error) {
    bool has_cart = false, known = true;
    Bytes text, slot;
    while (known && take_to_mark(&player, &text)) {
        buffer_append(out, text.data, text.size);
        known = take_to_mark(&player, &slot) && put_slot(out, slot, shipment);
        has_cart |= bytes_is(slot, CART_SLOT);
    }
    buffer_append(out, text.data, text.size);
    return (known && has_cart && text_ends_with(buffer_text(out), "</html>\n")) ||
           error_set(error, "the web player is damaged or of another version: " HOW_TO_BUILD);
}
