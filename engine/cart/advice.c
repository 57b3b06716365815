/* Advice on files that the cart is plainly meant to read, but that have the wrong name or format.
 */
#include "cart/internal.h"

#include "base/file_name.h"
#include "base/memory.h"
#include "base/text.h"

#include <stdlib.h>

/* Goes through the names of the cart's files, and then of those that its folder holds besides. */
typedef struct {
    const CartFiles *files;
    size_t index, offset;
} AllNames;

static const char *next_name(AllNames *all) {
    if (all->index < all->files->count) return all->files->items[all->index++].name;
    if (all->offset >= all->files->passed_over.size) return NULL;
    const char *name = buffer_text(&all->files->passed_over) + all->offset;
    all->offset += strlen(name) + 1;
    return name;
}

static Bytes stem_of(const char *name) {
    const char *leaf = path_leaf(name);
    return (Bytes){(const uint8_t *)leaf, strcspn(leaf, ".")};
}

static bool ends_with_any(const char *name, const char *const endings[]) {
    while (*endings && !text_ends_with(name, *endings)) endings++;
    return *endings != NULL;
}

static bool is_of_kind(const char *name, const char *const endings[]) {
    static const char *const PICTURES[] = {".gif", ".jpg", ".jpeg", ".bmp", ".webp", ".tga",
                                           ".psd", ".xcf", ".kra",  ".pxo", NULL};
    static const char *const MAPS[] = {".json", ".xml", ".txt", ".tsv", ".xlsx", ".ods", NULL};
    return !text_starts_with(name, "tests/") &&
           (ends_with_any(name, endings) ||
            ends_with_any(name, endings == IMAGE_ENDINGS ? PICTURES : MAPS));
}

const char *cart_likely_file(const Cart *cart, const char *name, const char *const endings[]) {
    AllNames all = {&cart->files};
    for (const char *other; (other = next_name(&all));) {
        if (file_name_compare(stem_of(other), stem_of(name)) == 0 && is_of_kind(other, endings))
            return other;
    }
    return NULL;
}

/* A picture that starts as a sheet's name does, and that the code has no other use for. */
static const char *likely_sheet(const Cart *cart) {
    const char *found = cart_likely_file(cart, CART_SHEET, IMAGE_ENDINGS);
    AllNames all = {&cart->files};
    for (const char *name; !found && (name = next_name(&all));) {
        Bytes stem = stem_of(name);
        bool sounds_right = text_opens_with(stem, "sprite") || text_opens_with(stem, "sheet") ||
                            text_opens_with(stem, "tile");
        if (!sounds_right || !is_of_kind(name, IMAGE_ENDINGS)) continue;
        char *quoted = memory_format("%.*s\"", BYTES_ARGS(stem));
        if (!cart_code_holds(cart, quoted)) found = name;
        free(quoted);
    }
    return found;
}

/* What the file should be called to be read, if that is plain; else NULL. Release with free(). */
static char *intended_name(const Cart *cart, const char *name, bool has_palette) {
    static const char *const PALETTES[] = {".hex", ".gpl", NULL};
    const char *leaf = path_leaf(name);
    if (cart_role(name) == ROLE_CODE) {
        bool is_info =
            text_is_word(bytes_of(name), CART_INFO_FILE) && strcmp(name, cart->main) != 0;
        return is_info ? memory_copy_text(CART_INFO_FILE) : NULL;
    }
    if (cart_role(name) != ROLE_NONE) return NULL;
    if (ends_with_any(name, PALETTES) && !has_palette)
        return memory_format("palette%s", strrchr(name, '.'));
    if (text_ends_with(name, ".sound")) return memory_format("sounds/%s", leaf);
    if (text_ends_with(name, ".music")) return memory_format("music/%s", leaf);
    if (text_is_word(bytes_of(leaf), "flags.txt") || text_is_word(bytes_of(name), "flags"))
        return memory_copy_text("flags.txt");
    /* Notepad adds an ending of its own. */
    char *shorter = text_ends_with(name, ".txt") ? name_without_ending(name) : NULL;
    if (shorter && cart_role(shorter) != ROLE_NONE && cart_role(shorter) != ROLE_FRAMES)
        return shorter;
    free(shorter);
    return NULL;
}

void give_advice(Cart *cart) {
    enum { MOST_WARNINGS = 5 };
    bool has_palette = cart->style.palette_from_images;
    for (size_t i = 0; i < cart->files.count; i++)
        has_palette |= cart_role(cart->files.items[i].name) == ROLE_PALETTE;
    AllNames all = {&cart->files};
    int warnings = 0;
    for (const char *name; warnings < MOST_WARNINGS && (name = next_name(&all));) {
        char *intended = intended_name(cart, name, has_palette);
        if (intended && !cart_file(cart, intended)) {
            buffer_format(&cart->warnings,
                          "%s: is not read: rename it to %s, or list it in .cairnignore\n", name,
                          intended);
            warnings++;
        }
        free(intended);
    }
    const CartImage *sheet = cart_image(cart, CART_SHEET);
    cart->sheet_problem =
        sheet ? NULL : cart_files_asset_problem(&cart->files, bytes_of(CART_SHEET), IMAGE_ENDINGS);
    cart->likely_sheet = sheet ? NULL : likely_sheet(cart);
    if (sheet && sheet->warning) buffer_format(&cart->warnings, "%s\n", sheet->warning);
    cart->plain_sheet = cart->tile_size == TILE_SIZE && !cart->sheet_problem && !cart->likely_sheet;
}
