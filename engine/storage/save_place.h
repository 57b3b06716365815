/* Which save file is a cart's. One with an id always has that id's. One without goes by its name,
 * so its save follows it when it is moved or packed; but while another cart of that name, in
 * another place, owns that file, it gets one of its own.
 *
 * In a page, where any link can bring a stranger's cart with any id, a save goes by place alone. */
#pragma once

#include "storage/cart_source.h"

/* NULL if there is no home folder; else release with free(). */
char *save_place_find(const CartSource *source, const char *id, bool has_id);

/* Call after first writing to a path that was found for a cart with no id. */
void save_place_claim(const CartSource *source, const char *path);
