/* Reading Tiled maps and LDtk projects, with the tilesets, templates and levels that they refer to.
 * This one function is all that needs expat and zstd, so a page can do without them. */
#pragma once

#include "formats/cart_files.h"
#include "maps/mapset.h"

typedef struct {
    const CartFiles *files;
    size_t room; /* the most bytes that the set may take */
    /* Gives the size of a PNG or Aseprite file. */
    bool (*measure)(void *user, const CartFile *file, int *width, int *height, Error *error);
    void *user;
} MapSetHooks;

/* `name` is one of the files, and its ending tells the format. NULL on failure. */
MapSet *mapset_read(const char *name, const MapSetHooks *hooks, Error *error);
