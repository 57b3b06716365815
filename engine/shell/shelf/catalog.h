/* The carts on the shelf: the bundled ones, the user's own, then those in the current folder.
 * Finding them is quick; each is read only when it is about to be seen. */
#pragma once

#include "base/text.h"
#include "console/console.h"
#include "storage/cart_source.h"

enum { CATALOG_MAX = 500, LABEL_SIDE = 42, SUMMARY_MAX = 40 /* characters */ };

typedef struct {
    char *argument; /* as `cairn run` takes it */
    char *name;
    char *place; /* where the user is told that it is; NULL for a bundled one */
    CartSource source;

    bool examined; /* what follows is filled in */
    CartInfo info;
    char summary[SUMMARY_MAX * UTF8_MAX_BYTES + 1]; /* of the player's progress, from its save */
    char *problem;                                  /* why it does not start, or NULL */
    Image label; /* LABEL_SIDE each way; no pixels if there is none */
    Palette palette;
} CatalogEntry;

typedef struct {
    CatalogEntry *entries;
    int count;
    bool has_more; /* than CATALOG_MAX, which are left out */
} Catalog;

Catalog catalog_find(void);
void catalog_free(Catalog *catalog);

/* The index of the cart whose source has this path, or -1. */
int catalog_index_of(const Catalog *catalog, const char *path);

/* A console for looking at carts, with short limits so that none can hold up the shelf. */
Console *catalog_console(Error *error);

/* Fills in the rest of the entry. Its label is its label.png, or else one of its early frames. */
void catalog_examine(CatalogEntry *entry, Console *console);

/* Boots the cart with no save, for showing. */
bool catalog_boot(const CatalogEntry *entry, Console *console);
