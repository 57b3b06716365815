#include "workbench/unapplied.h"

#include "base/text.h"

static void note_setting(Buffer *out, const Cart *cart, const char *name) {
    const CartFile *file = cart_file(cart, CART_INFO_FILE);
    TextLines lines = text_lines(file ? cart_file_text(file) : (Bytes){0});
    for (Bytes line; text_next_line(&lines, &line) && !bytes_find(line, name);) continue;
    buffer_format(out, CART_INFO_FILE ":%d: the new %s takes a restart\n", int_max(lines.number, 1),
                  name);
}

static void note_sheet(Buffer *out, const CartImage *before, const CartImage *after, int side) {
    if (!before || !after || before->image.height <= side) return;
    int old = before->image.width / side, new = after->image.width / side;
    if (old == new) return;
    buffer_format(out,
                  "%s: it is %d sprites wide now, not %d, so those below the first row "
                  "have new numbers\n",
                  after->file->name, new, old);
}

#define INIT_USES_MAP "%s: the new tiles are there, but init uses the map and does not run again\n"

static void note_maps(Buffer *out, const Cart *first, const Cart *cart) {
    for (size_t i = 0; i < cart->map_count; i++) {
        const CartMap *after = &cart->maps[i], *before = cart_map(first, after->name);
        if (before && before->hash != after->hash)
            buffer_format(out, INIT_USES_MAP, after->file->name);
    }
    for (size_t i = 0; i < cart->map_set_count; i++) {
        const char *rest;
        const CartMapSet *after = &cart->map_sets[i],
                         *before = cart_map_set(first, after->name, &rest);
        if (before && before->hash != after->hash)
            buffer_format(out, INIT_USES_MAP, after->set->file);
    }
}

void unapplied_list(const Game *game, const Cart *first, const Cart *cart, const CartInfo *info,
                    Buffer *out) {
    if (info->height != game->info.height) note_setting(out, cart, "height");
    if (strcmp(info->title, game->info.title) != 0) note_setting(out, cart, "title");
    if (strcmp(info->id, game->info.id) != 0) note_setting(out, cart, "id");
    if (info->limits.memory_mib != game->info.limits.memory_mib) note_setting(out, cart, "memory");
    if (info->limits.frame_seconds != game->info.limits.frame_seconds)
        note_setting(out, cart, "frameLimit");
    note_sheet(out, cart_image(first, CART_SHEET), cart_image(cart, CART_SHEET), cart->tile_size);
    if (console_machine(game->console)->script.init_uses_map) note_maps(out, first, cart);
}
