#include "formats/cart_files.h"

#include "audio/bank.h"
#include "base/limits.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const IMAGE_ENDINGS[] = {".png", ".aseprite", ".ase", NULL};
const char *const MAP_ENDINGS[] = {".csv", ".tmx", ".tmj", ".ldtk", NULL};
const char *const SOUND_ENDINGS[] = {".sound", ".music", ".wav", ".ogg", NULL};

static const char *const MAP_PART_ENDINGS[] = {".tsx", ".tsj", ".tx", ".tj", ".ldtkl", NULL};

/* With its dot; empty if there is none. */
static Bytes ending_of(const char *name) {
    const char *dot = strrchr(name, '.');
    return bytes_of(dot ? dot : "");
}

/* The place of the name's ending in the list, or -1. */
static int ending_rank(const char *name, const char *const endings[]) {
    Bytes ending = ending_of(name);
    for (int i = 0; endings[i]; i++) {
        if (text_is_word(ending, endings[i])) return i;
    }
    return -1;
}

bool cart_is_data(const char *name) {
    return text_starts_with(name, CART_DATA_FOLDER);
}

CartRole cart_role(const char *name) {
    if (text_starts_with(name, "tests/")) return ROLE_TEST;
    Bytes ending = ending_of(name);
    if (text_is_word(ending, ".lua")) return ROLE_CODE;
    if (text_is_word(ending, ".png")) return ROLE_IMAGE;
    if (text_is_word(ending, ".csv")) return ROLE_MAP;
    if (sound_bank_takes(name)) return ROLE_SOUND;
    if (text_is_word(bytes_of(name), "palette.hex") || text_is_word(bytes_of(name), "palette.gpl"))
        return ROLE_PALETTE;
    if (text_is_word(bytes_of(name), "flags.txt")) return ROLE_FLAGS;
    if (ending_rank(name, IMAGE_ENDINGS) >= 0) return ROLE_ANIMATION;
    if (ending_rank(name, MAP_ENDINGS) >= 0) return ROLE_MAP_SET;
    if (ending_rank(name, MAP_PART_ENDINGS) >= 0) return ROLE_MAP_PART;
    if (sound_bank_takes_sample(name)) return ROLE_SAMPLE;
    if (cart_is_data(name)) return ROLE_DATA;
    return bytes_is(ending, FRAMES_ENDING) ? ROLE_FRAMES : ROLE_NONE;
}

/* The index of the first file whose name is not before `name`. */
static size_t place_of(const CartFiles *files, const char *name) {
    size_t low = 0, high = files->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (strcmp(files->items[middle].name, name) < 0) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

const CartFile *cart_files_find(const CartFiles *files, const char *name) {
    size_t at = place_of(files, name);
    return at < files->count && !strcmp(files->items[at].name, name) ? &files->items[at] : NULL;
}

bool cart_name_means(Bytes name, const char *file, const char *const endings[]) {
    if (strncmp(file, (const char *)name.data, name.size) != 0 || strlen(file) < name.size)
        return false;
    return (!file[name.size] || file + name.size == strrchr(file, '.')) &&
           ending_rank(file, endings) >= 0;
}

const CartFile *cart_files_winner(const CartFiles *files, const CartFile *file) {
    static const char *const *const KINDS[] = {IMAGE_ENDINGS, MAP_ENDINGS, SOUND_ENDINGS};
    const char *dot = strrchr(file->name, '.');
    if (!dot) return file;
    char start[MAX_CART_PATH + 1];
    size_t stem = (size_t)(dot - file->name);
    snprintf(start, sizeof start, "%.*s.", (int)stem, file->name);
    const CartFile *winner = file, *end = files->items + files->count;
    for (const CartFile *other = files->items + place_of(files, start);
         other < end && text_starts_with(other->name, start); other++) {
        if (strrchr(other->name, '.') != other->name + stem) continue;
        for (size_t i = 0; i < COUNT_OF(KINDS); i++) {
            int rank = ending_rank(other->name, KINDS[i]);
            if (rank >= 0 && rank < ending_rank(winner->name, KINDS[i])) winner = other;
        }
    }
    return winner;
}

const CartFile *cart_files_picture_of(const CartFiles *files, const CartFile *frames) {
    char name[MAX_CART_PATH + 1];
    int stem = (int)(strlen(frames->name) - strlen(FRAMES_ENDING));
    snprintf(name, sizeof name, "%.*s.png", stem, frames->name);
    return cart_files_find(files, name);
}

void cart_files_note_problem(CartFiles *files, const char *name, const Error *why) {
    buffer_append(&files->problems, name, strlen(name) + 1);
    buffer_append(&files->problems, why->message, strlen(why->message) + 1);
}

bool cart_files_next_problem(Bytes *problems, const char **name, const char **why) {
    if (problems->size == 0) return false;
    *name = (const char *)problems->data;
    *why = *name + strlen(*name) + 1;
    *problems = bytes_after(*problems, strlen(*name) + strlen(*why) + 2);
    return true;
}

const char *cart_files_problem_of(const CartFiles *files, const char *file) {
    Bytes rest = buffer_bytes(&files->problems);
    for (const char *name, *why; cart_files_next_problem(&rest, &name, &why);) {
        if (strcmp(name, file) == 0) return why;
    }
    return NULL;
}

const char *cart_files_asset_problem(const CartFiles *files, Bytes name,
                                     const char *const endings[]) {
    Bytes rest = buffer_bytes(&files->problems);
    for (const char *file, *why; cart_files_next_problem(&rest, &file, &why);) {
        if (cart_name_means(name, file, endings)) return why;
    }
    return NULL;
}

/* Names become paths when a cart is unpacked. No part may start with a dot, which rules out ".."
 * and also the likes of ".git/hooks". */
bool cart_name_check(const char *name, Error *error) {
    for (const char *at = name; *at; at++) {
        if ((uint8_t)*at < ' ' || *at == '\x7f' || *at == '\\') {
            return error_set(error, "%.*s...: a name cannot hold a control character or '\\'",
                             (int)(at - name), name);
        }
    }
    if (strlen(name) > MAX_CART_PATH) {
        return error_set(error, "%.60s...: the name is over the limit of %d bytes", name,
                         MAX_CART_PATH);
    }
    for (const char *part = name; part; part = strchr(part, '/'), part = part ? part + 1 : NULL) {
        if (*part == '.' || *part == '/' || *part == '\0') {
            return error_set(error, "the name \"%s\" is hidden or leads out of the cart", name);
        }
    }
    return true;
}

/* Whether the name is taken, or would make one name both a file and a folder. */
static bool clashes(const CartFiles *files, const char *name) {
    char path[MAX_CART_PATH + 2];
    snprintf(path, sizeof path, "%s/", name);
    size_t at = place_of(files, path);
    if (at < files->count && text_starts_with(files->items[at].name, path)) return true;
    for (char *slash; (slash = strrchr(path, '/'));) {
        *slash = '\0';
        if (cart_files_find(files, path)) return true;
    }
    return false;
}

bool cart_files_have_room(const CartFiles *files, const char *name, uint64_t size, Error *error) {
    bool optional = cart_role_is_optional(cart_role(name));
    size_t count = optional ? files->optional_count : files->count - files->optional_count;
    size_t bytes = optional ? files->optional_bytes : files->bytes - files->optional_bytes;
    const char *advice = optional ? " (list those that the game does not use in .cairnignore)" : "";
    if (count >= MAX_CART_FILES) {
        return error_set(error, "%s: the cart is over the limit of %d files%s", name,
                         MAX_CART_FILES, advice);
    }
    if (size > MAX_CART_BYTES - bytes) {
        return error_set(error, "%s: the cart's files are over the limit of %zu MiB%s", name,
                         MAX_CART_BYTES / MIB, advice);
    }
    return true;
}

static void insert(CartFiles *files, const char *name, Bytes data) {
    size_t at = place_of(files, name);
    files->items = memory_resize(files->items, files->count + 1, sizeof(CartFile));
    CartFile *file = &files->items[at];
    memmove(file + 1, file, (files->count - at) * sizeof *file);
    *file = (CartFile){.name = memory_copy_text(name)};
    buffer_append(&file->data, data.data, data.size);
    text_to_utf8(data, &file->converted);
    files->count++;
    files->bytes += data.size;
    if (!cart_role_is_optional(cart_role(name))) return;
    files->optional_count++;
    files->optional_bytes += data.size;
}

bool cart_files_add(CartFiles *files, const char *name, Bytes data, Error *error) {
    return cart_name_check(name, error) && cart_files_add_hidden(files, name, data, error);
}

bool cart_files_add_hidden(CartFiles *files, const char *name, Bytes data, Error *error) {
    if (!cart_files_have_room(files, name, data.size, error)) return false;
    if (clashes(files, name)) return error_set(error, "%s: the name is used twice", name);
    insert(files, name, data);
    return true;
}

void cart_files_remove(CartFiles *files, size_t index) {
    CartFile *file = &files->items[index];
    files->bytes -= file->data.size;
    if (cart_role_is_optional(cart_role(file->name))) {
        files->optional_count--;
        files->optional_bytes -= file->data.size;
    }
    free(file->name);
    buffer_free(&file->data);
    buffer_free(&file->converted);
    memmove(file, file + 1, (--files->count - index) * sizeof *file);
}

void cart_files_free(CartFiles *files) {
    while (files->count > 0) cart_files_remove(files, files->count - 1);
    free(files->items);
    buffer_free(&files->problems);
    buffer_free(&files->passed_over);
    *files = (CartFiles){0};
}

CartFiles cart_files_copy(const CartFiles *files) {
    CartFiles copy = {.problems = buffer_copy(&files->problems),
                      .passed_over = buffer_copy(&files->passed_over)};
    for (size_t i = 0; i < files->count; i++) {
        insert(&copy, files->items[i].name, buffer_bytes(&files->items[i].data));
    }
    return copy;
}

bool cart_files_equal(const CartFiles *a, const CartFiles *b) {
    if (a->count != b->count) return false;
    for (size_t i = 0; i < a->count; i++) {
        const CartFile *one = &a->items[i], *other = &b->items[i];
        if (strcmp(one->name, other->name) != 0 ||
            !bytes_equal(buffer_bytes(&one->data), buffer_bytes(&other->data))) {
            return false;
        }
    }
    return true;
}

Bytes cart_file_text(const CartFile *file) {
    Bytes stored = buffer_bytes(&file->data);
    if (bytes_is(stored, "\xff\xfe") || bytes_is(stored, "\xfe\xff")) return bytes_of("");
    return text_without_bom(file->converted.data ? buffer_bytes(&file->converted) : stored);
}
