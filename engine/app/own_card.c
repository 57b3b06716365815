#include "app/own_card.h"

#include "base/memory.h"
#include "os/terminal.h"
#include "storage/atomic.h"
#include "storage/paths.h"
#include "storage/save_file.h"

#include <stdlib.h>

#define NAME_FILE "name.txt"

enum { MAX_NAME_FILE_BYTES = 4096 };

static Name make_up_name(void) {
    static const char *const COLORS[] = {"Amber", "Ashen", "Azure", "Coral", "Dusky", "Flint",
                                         "Hazel", "Ivory", "Jade",  "Lilac", "Misty", "Mossy",
                                         "Olive", "Rusty", "Sandy", "Slate"};
    static const char *const CREATURES[] = {"Adder", "Badger", "Crow",  "Finch", "Fox",   "Hare",
                                            "Heron", "Lynx",   "Moth",  "Newt",  "Otter", "Owl",
                                            "Pike",  "Stoat",  "Trout", "Wren"};
    uint8_t picks[2] = {0};
    os_entropy(picks, sizeof picks);
    Name name;
    snprintf(name.text, sizeof name.text, "%s %s", COLORS[picks[0] % COUNT_OF(COLORS)],
             CREATURES[picks[1] % COUNT_OF(CREATURES)]);
    return name;
}

Name own_name_load(void) {
    char *path = path_config(NAME_FILE);
    Buffer file = {0}, converted = {0};
    Error error;
    bool unreadable =
        path && os_exists(path) && !file_read(path, MAX_NAME_FILE_BYTES, &file, &error);
    if (unreadable) terminal_report(&error);
    TextLines lines = text_lines(text_to_utf8(buffer_bytes(&file), &converted));
    Name name = {""};
    for (Bytes line; !name.text[0] && text_next_line(&lines, &line);) name = name_from(line);
    if (!name.text[0]) {
        name = make_up_name();
        if (!unreadable) own_name_store(&name);
    }
    buffer_free(&converted);
    buffer_free(&file);
    free(path);
    return name;
}

void own_name_store(const Name *name) {
    char *path = path_config(NAME_FILE), *line = memory_format("%s\n", name->text);
    Error error;
    if (path && !file_write_with_folders(path, bytes_of(line), &error)) terminal_report(&error);
    free(line);
    free(path);
}

static char *card_path(const CartInfo *info) {
    char *id = memory_format("online player of %s", info->id), *path = save_file_path(id);
    free(id);
    return path;
}

/* A file that cannot be used is not written over either. */
static bool read_card(const char *path, Card *card) {
    Buffer data = {0}, warnings = {0};
    Error error;
    bool read = save_file_read(path, &data, &warnings, &error) &&
                (card_set_data(card, buffer_bytes(&data)) ||
                 error_set(&error, "%s: a player's data is at most %d bytes", path, MAX_CARD_DATA));
    terminal_warn(NULL, buffer_bytes(&warnings));
    if (!read) terminal_report(&error);
    buffer_free(&warnings);
    buffer_free(&data);
    return read;
}

void own_card_load(void *unused, const CartInfo *info, Card *card) {
    (void)unused;
    char *path = card_path(info);
    if (path) read_card(path, card);
    free(path);
}

void own_card_store(void *unused, const CartInfo *info, Bytes data) {
    (void)unused;
    char *path = card_path(info);
    Error error;
    if (path && read_card(path, &(Card){0}) && !save_file_write(path, data, &error))
        terminal_report(&error);
    free(path);
}
