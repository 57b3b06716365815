/* What the two parts of the reader of LDtk's files share. */
#pragma once

#include "formats/maps/internal.h"

/* Of a tileset or a layer. */
typedef struct {
    int uid;
    Node *node;
    TileRange tiles; /* a tileset's once it has been used, or an IntGrid layer's values */
    bool used;
    int side, cols, rows, padding, spacing;
    double parallax_x, parallax_y;
} Definition;

typedef struct {
    Definition *items;
    int count;
} Definitions;

typedef struct {
    Reader *reader;
    Node *project;
    const char **iids; /* of the levels so far */
    Definitions tilesets, layers;
} Ldtk;

void ldtk_read_definitions(Ldtk *ldtk);

/* Each takes a level's layer, and gives NULL if it has no such definition. A project often lists
 * pictures that only the editor shows, so a tileset is read when a layer first has it, and a
 * missing one matters only if it is `needed`. */
const Definition *ldtk_layer(Ldtk *ldtk, Node *layer);
const Definition *ldtk_tileset(Ldtk *ldtk, Node *layer, bool needed);

/* The number of the tile at that place in the tileset's picture, or -1. */
int ldtk_tile_at(const Definition *tileset, int x, int y);
