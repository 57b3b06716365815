#include "storage/selection.h"

#include "base/memory.h"
#include "base/text.h"
#include "base/wildcard.h"
#include "formats/mentions.h"
#include "formats/package.h"
#include "formats/screenshot.h"
#include "storage/paths.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char *const LITTER[] = {
    ".*",       "*~",           "#*#",    "*.swp",       "*.swo",     "*.bak",
    "*.tmp",    "*.orig",       "*.rej",  "*.old",       "thumbs.db", "desktop.ini",
    "__macosx", "node_modules", "icon\r", "__pycache__",
};

/* What `cairn run` and `cairn export` write, and a cart cannot read. */
static const char *const OUTPUT_ENDINGS[] = {".gif", ".wav", ".replay", ".html", ".zip"};

static const char *const NOTICES[] = {"licen[cs]e*", "copying*", "notice*", "credits*"};

/* Whether the file's own name, in any letter case, matches one of the lower-case patterns. */
static bool is_among(const char *name, const char *const patterns[], size_t count) {
    char *leaf = memory_copy_text(path_leaf(name));
    for (char *at = leaf; *at; at++) *at = (char)tolower((unsigned char)*at);
    while (count > 0 && !wildcard_matches(patterns[count - 1], leaf)) count--;
    free(leaf);
    return count > 0;
}

/* As in .gitignore: a '/' at the end matches only folders, and one elsewhere ties the pattern to
 * the top of the cart. */
static bool pattern_matches(Bytes line, const char *name, bool is_folder) {
    if (line.size == 0 || line.data[0] == '#') return false;
    bool only_folders = line.data[line.size - 1] == '/';
    if (only_folders && !is_folder) return false;
    char *pattern = memory_copy(line.data, line.size - only_folders);
    const char *subject = strchr(pattern, '/') ? name : path_leaf(name);
    bool matches = wildcard_matches(pattern + (*pattern == '/'), subject);
    free(pattern);
    return matches;
}

bool selection_ignores(const char *name, bool is_folder, Bytes ignore) {
    if (is_among(name, LITTER, COUNT_OF(LITTER))) return true;
    TextLines lines = text_lines(ignore);
    for (Bytes line; text_next_line(&lines, &line);) {
        if (pattern_matches(text_trim(line), name, is_folder)) return true;
    }
    return false;
}

bool selection_is_notice(const char *name) {
    CartRole role = cart_role(name);
    return (role == ROLE_NONE || role == ROLE_DATA || role == ROLE_FRAMES) &&
           is_among(name, NOTICES, COUNT_OF(NOTICES));
}

bool selection_wants(Selection selection, const char *name) {
    CartRole role = cart_role(name);
    if (role == ROLE_TEST) return selection != SELECT_TO_EXPORT;
    if (role != ROLE_NONE) return true;
    for (size_t i = 0; i < COUNT_OF(OUTPUT_ENDINGS); i++) {
        if (text_ends_with(name, OUTPUT_ENDINGS[i])) return false;
    }
    return selection == SELECT_TO_PACK ||
           (selection == SELECT_TO_EXPORT && selection_is_notice(name));
}

bool selection_is_output(const char *name, Bytes data) {
    return cart_role(name) != ROLE_TEST && package_is_in(data);
}

static bool quotes(Bytes code, char mark, Bytes start) {
    for (const uint8_t *at; code.size > start.size && (at = memchr(code.data, mark, code.size));) {
        code = (Bytes){at + 1, code.size - (size_t)(at + 1 - code.data)};
        if (code.size < start.size || *code.data != *start.data) continue;
        if (memcmp(code.data, start.data, start.size) == 0) return true;
    }
    return false;
}

/* Whether a string in the code starts with the image's name, less any number that ends it. */
static bool code_names(const CartFiles *files, const char *image) {
    size_t size = (size_t)(strrchr(image, '.') - image);
    while (size > 1 && isdigit((unsigned char)image[size - 1])) size--;
    Bytes stem = {(const uint8_t *)image, size};
    for (size_t i = 0; i < files->count; i++) {
        if (cart_role(files->items[i].name) != ROLE_CODE) continue;
        Bytes code = cart_file_text(&files->items[i]);
        if (quotes(code, '"', stem) || quotes(code, '\'', stem)) return true;
    }
    return false;
}

static bool keeps(Selection selection, const CartFiles *files, const CartFile *file) {
    if (!selection_wants(selection, file->name)) return false;
    CartRole role = cart_role(file->name);
    bool is_label = role == ROLE_ANIMATION
                        ? cart_name_means(bytes_of("label"), file->name, IMAGE_ENDINGS)
                        : !strcmp(file->name, "label.png");
    if (is_label) return selection == SELECT_TO_PACK || code_names(files, file->name);
    if (role != ROLE_IMAGE || !strcmp(file->name, "sprites.png")) return true;
    return !screenshot_is_marked(buffer_bytes(&file->data)) || code_names(files, file->name);
}

void selection_apply(Selection selection, CartFiles *files) {
    bool *mentioned = selection == SELECT_TO_EXPORT ? cart_files_mentioned(files) : NULL;
    for (size_t i = files->count; i-- > 0;) {
        bool unused = mentioned && !mentioned[i] && !selection_is_notice(files->items[i].name);
        if (unused || !keeps(selection, files, &files->items[i])) cart_files_remove(files, i);
    }
    free(mentioned);
}
