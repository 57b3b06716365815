/* What the parts of the reader of Tiled's files share. */
#pragma once

#include "formats/maps/internal.h"

/* An object as its file has it, before it is placed. A template is one of these. */
typedef struct {
    Entity object;
    double corner_x, corner_y; /* from its place to the top left of its points */
    double points_width, points_height;
    Property *outline; /* its points, or its text */
} ObjectDraft;

typedef struct Template {
    struct Template *next;
    const CartFile *file;
    ObjectDraft draft;
} Template;

typedef struct {
    Reader *reader;
    Level *level;
    bool infinite;
    Tileset **tilesets; /* has room for MAX_TILESETS */
    int tileset_count;
    int plain_tiles; /* those numbered below this are in a tileset, and are not stretched */
    Template *templates;
} Tiled;

enum { MAX_TILESETS = 1024 };

/* ---- tiled_values.c ---- */

/* Checks that a file is what it should be: "map", "tileset" or "template". */
void tiled_expect(Reader *reader, Node *tree, const char *type);

/* The node's "properties". */
Property *tiled_properties(Reader *reader, Node *node);

/* Its "class", which was once called "type"; or NULL. */
const char *tiled_class(Reader *reader, Node *node);

/* False if the field is missing. */
bool tiled_color(Reader *reader, Node *node, const char *name, Rgba *color);

/* The index of the node's picture in the set, or NO_PICTURE. */
int tiled_picture(Reader *reader, Node *node);

/* The position of the field among `choices`, which NULL ends, or 0 if it is missing. */
int tiled_choice(Reader *reader, Node *node, const char *name, const char *const choices[]);

/* ---- tiled_cells.c ---- */

/* Tiled numbers all of a map's tiles from 1, with 0 for none, and keeps the flips on top. */
int32_t tiled_cell(Reader *reader, double gid);

/* The cells of a layer, or of one of its chunks. They last until the next call. */
TileMap tiled_unpack(Reader *reader, Node *layer, Node *chunk);

/* ---- tiled_tilesets.c ---- */

/* `entry` is a tileset, or names the file of one. Its tiles are numbered from `first`, and those
 * from `end` on are another's. */
const Tileset *tiled_add_tileset(Tiled *tiled, Node *entry, int first, int end);

/* ---- tiled_objects.c ---- */

Entity *tiled_objects(Tiled *tiled, Node *layer);
