/* What the readers of maps share. Each file becomes a tree of cJSON nodes, XML too, and the tree is
 * then read into the set. A fault jumps straight back to mapset_read, so whatever must be freed
 * belongs to the Reader. */
#pragma once

#include "base/limits.h"
#include "formats/json.h"
#include "formats/maps/read.h"

#include <setjmp.h>

enum {
    MAX_FIELDS = 1024, /* in one object, as finding each takes time for all before it */
    MAX_NESTING = 32,  /* of groups, and of properties */
    MAX_LEVELS = 4096,
    MAX_MAP_TILES = 1 << 18,
    MAX_MAP_PICTURES = 4096,
    MAX_MAP_FLAGS = 1024,
    MAX_MAP_PLACE = 1 << 26,
};

typedef const cJSON Node;

typedef struct {
    MapSet *set;
    const MapSetHooks *hooks;
    const char *file;  /* being read, for messages and for the paths in it */
    const char *layer; /* being read, for messages; or NULL */
    Error *error;
    jmp_buf escape;
    cJSON *trees; /* an array of those that are open */
    Buffer packed, unpacked;
    size_t cells_unpacked;
} Reader;

_Noreturn void reader_fail(Reader *reader, const char *format, ...) PRINTF_LIKE(2, 3);
void reader_check_limit(Reader *reader, int64_t count, int limit, const char *what);

/* As mapset_alloc and mapset_text, within the set's room. */
void *reader_alloc(Reader *reader, size_t count, size_t size);
const char *reader_text(Reader *reader, const char *text);

/* The file that a path in the present one leads to. */
const CartFile *reader_find(Reader *reader, const char *path);

/* Parses a file, and makes it the present one until reader_close, which frees the tree. */
Node *reader_open(Reader *reader, const CartFile *file);
void reader_close(Reader *reader, Node *tree, const char *outer_file);

/* A picture of the whole file. reader_add_picture gives its index in the set. */
MapPicture reader_picture(Reader *reader, const char *path);
int reader_add_picture(Reader *reader, MapPicture picture);

/* Makes these of the set's tiles exist and belong to the tileset. Moves the set's other tiles. */
void reader_add_tiles(Reader *reader, Tileset *tileset, int64_t first, int64_t count);

/* The tile takes the list over, and its booleans become flags. */
void reader_give_properties(Reader *reader, Tile *tile, Property *properties);

static inline bool layer_size_fits(int64_t cols, int64_t rows) {
    return cols <= MAX_LAYER_SIDE && rows <= MAX_LAYER_SIDE && cols * rows <= MAX_LAYER_CELLS;
}

void reader_check_size(Reader *reader, int cols, int rows);

/* Empty cells. */
TileMap reader_cells(Reader *reader, int cols, int rows);

/* ---- tree.c: the fields of a node, which may be NULL. One that is null counts as missing. XML has
 * only strings, so a string may stand for a number or a boolean. ---- */

Node *node_first(Reader *reader, Node *node, const char *name); /* of the items of an array */
const char *node_text(Reader *reader, Node *node, const char *name, const char *fallback);
bool node_flag(Reader *reader, Node *node, const char *name, bool fallback);

/* These two are held within MAX_MAP_PLACE of 0. */
double node_number(Reader *reader, Node *node, const char *name, double fallback);
int node_int(Reader *reader, Node *node, const char *name, int fallback);

/* A number that must be there, from 1 to MAX_IMAGE_SIDE. */
int node_side(Reader *reader, Node *node, const char *name);

/* The node itself, as any finite number. */
double node_value(Reader *reader, Node *node, const char *what);

#define EACH_ITEM(item, reader, node, name) \
    for (Node *item = node_first(reader, node, name); item; item = item->next)

/* A list of properties that is being made. Starts as {0}. */
typedef struct {
    Property *first, *last;
} Properties;

/* Each adds to the end. The name, which may be NULL, is copied. */
Property *properties_add(Reader *reader, Properties *list, const char *name, PropertyKind kind);
void properties_add_number(Reader *reader, Properties *list, const char *name, double number);
void properties_add_text(Reader *reader, Properties *list, const char *name, const char *text);
/* JSON as it is. */
Property *properties_add_node(Reader *reader, Properties *list, const char *name, Node *node,
                              int depth);

/* ---- tiled_xml.c ---- */

/* A tree of the shape that Tiled's JSON has. NULL on failure. */
cJSON *tiled_xml_parse(const CartFile *file, Error *error);

/* ---- The formats ---- */

void tiled_read(Reader *reader, Node *map);
void ldtk_read(Reader *reader, Node *project);
