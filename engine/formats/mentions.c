#include "formats/mentions.h"

#include "base/file_name.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

/* Words are kept as a bit for each hash. Two that share one only make the test more generous. */
enum { HASH_BITS = 22, SHORTEST_START = 3 };

static bool is_small_letter(uint8_t byte) {
    return (byte >= 'a' && byte <= 'z') || byte >= 0x80;
}

static bool is_letter(uint8_t byte) {
    return is_small_letter(byte) || (byte >= 'A' && byte <= 'Z');
}

/* Takes a letter and the small letters after it, so "heroRun_2" holds two words. */
static Bytes take_word(Bytes *text) {
    size_t start = 0;
    /* A large map is megabytes of digits and commas, in which neither top bit is set. */
    for (uint64_t eight; start + sizeof eight <= text->size; start += sizeof eight) {
        memcpy(&eight, text->data + start, sizeof eight);
        if (eight & UINT64_C(0xc0c0c0c0c0c0c0c0)) break;
    }
    while (start < text->size && !is_letter(text->data[start])) start++;
    size_t end = start + (start < text->size);
    while (end < text->size && is_small_letter(text->data[end])) end++;
    Bytes word = bytes_after((Bytes){text->data, end}, start);
    *text = bytes_after(*text, end);
    return word;
}

/* The same in either letter case. */
static uint32_t word_bit(Bytes word) {
    uint32_t hash = 0;
    for (size_t i = 0; i < word.size; i++) hash = (hash + (word.data[i] | 0x20)) * 0x9e3779b1u;
    return hash >> (32 - HASH_BITS);
}

static void add_words(uint8_t *words, Bytes text) {
    for (Bytes word; (word = take_word(&text)).size > 0;) {
        uint32_t bit = word_bit(word);
        words[bit / 8] |= 1 << bit % 8;
    }
}

static bool has_word(const uint8_t *words, Bytes word) {
    uint32_t bit = word_bit(word);
    return words[bit / 8] >> bit % 8 & 1;
}

/* True also for a text with no letters, such as "12". */
static bool has_first_word(const uint8_t *words, Bytes text) {
    Bytes word = take_word(&text);
    for (; word.size > SHORTEST_START && !has_word(words, word); word.size--) continue;
    return word.size == 0 || has_word(words, word);
}

/* An instrument takes a recording even if that gives way to a sound, so the endings count too. */
static void add_sample_names(uint8_t *words, Bytes score) {
    for (Bytes word; (word = take_word(&score)).size > 0;) {
        Bytes rest = {word.data, word.size + score.size};
        if (!text_opens_with(rest, "sample ") && !text_opens_with(rest, "sample\t")) continue;
        rest = bytes_after(rest, strlen("sample"));
        add_words(words, take_word(&rest));
        add_words(words, bytes_of("wav ogg"));
    }
}

/* Whether there are files under data/, and code that may read them. */
static bool may_read_data(const CartFiles *files) {
    bool has_data = false, reads = false;
    const CartFile *end = files->items + files->count;
    for (const CartFile *file = files->items; file < end; file++)
        has_data |= cart_is_data(file->name);
    for (const CartFile *file = files->items; file < end && has_data && !reads; file++) {
        reads = cart_role(file->name) == ROLE_CODE && bytes_find(cart_file_text(file), "readFile");
    }
    return reads;
}

static bool asks_for_frames(const CartFiles *files) {
    static const char *const CALLS[] = {"drawAnimation", "imageFrames", "imageTags", "imageSlices"};
    for (const CartFile *file = files->items; file < files->items + files->count; file++) {
        for (size_t i = 0; cart_role(file->name) == ROLE_CODE && i < COUNT_OF(CALLS); i++) {
            if (bytes_find(cart_file_text(file), CALLS[i])) return true;
        }
    }
    return false;
}

static uint8_t *gather_words(const CartFiles *files, bool reads_data) {
    uint8_t *words = memory_alloc((1 << HASH_BITS) / 8, 1);
    add_words(words, bytes_of("sprites map")); /* which a cart uses without naming them */
    for (const CartFile *file = files->items; file < files->items + files->count; file++) {
        CartRole role = cart_role(file->name);
        if (role == ROLE_CODE || role == ROLE_MAP_SET || role == ROLE_MAP_PART ||
            (reads_data && cart_is_data(file->name)))
            add_words(words, cart_file_text(file));
        if (role == ROLE_SOUND) add_sample_names(words, cart_file_text(file));
    }
    return words;
}

bool *cart_files_mentioned(const CartFiles *files) {
    bool *mentioned = memset(memory_alloc(files->count + 1, 1), true, files->count);
    if (files->optional_count == 0) return mentioned;
    bool reads_data = may_read_data(files), animates = asks_for_frames(files);
    uint8_t *words = gather_words(files, reads_data);
    /* With palette = "images", every picture has a say in the palette. */
    const CartFile *info = cart_files_find(files, CART_INFO_FILE);
    bool all = info && bytes_find(cart_file_text(info), "images");
    for (size_t i = 0; i < files->count; i++) {
        const CartFile *file = &files->items[i];
        if (!cart_role_is_optional(cart_role(file->name))) continue;
        if (reads_data && cart_is_data(file->name)) continue;
        bool idle = cart_role(file->name) == ROLE_FRAMES &&
                    !(animates && cart_files_picture_of(files, file));
        if (idle || cart_role(file->name) == ROLE_DATA) {
            mentioned[i] = false;
            continue;
        }
        const char *leaf = path_leaf(file->name);
        const char *ending = leaf + strcspn(leaf, ".");
        bool named = has_first_word(words, (Bytes){(const uint8_t *)leaf, (size_t)(ending - leaf)});
        bool gives_way = cart_files_winner(files, file) != file;
        mentioned[i] =
            gives_way ? named && has_first_word(words, bytes_of(strrchr(leaf, '.'))) : named || all;
    }
    free(words);
    return mentioned;
}
