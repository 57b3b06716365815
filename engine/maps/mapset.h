/* Layered maps in memory, whichever tool made them.
 *
 * A MapSet is all that one file gives: a Tiled map is a set of one level, and an LDtk project a set
 * of many. A level has layers, whose cells hold the numbers of the set's tiles, and a tile is a
 * part of one of the set's pictures. A set names its pictures and holds no pixels, so it is the
 * same in any palette. Once finished it never changes, so carts share it by counting its
 * references. */
#pragma once

#include "base/buffer.h"
#include "gfx/blend.h"
#include "gfx/gfx.h"
#include "gfx/tilemap.h"

enum { NO_PICTURE = -1, NO_LAYER = -1 };

typedef enum {
    PROPERTY_NONE, /* a field that has been left empty */
    PROPERTY_BOOLEAN,
    PROPERTY_INTEGER,
    PROPERTY_NUMBER,
    PROPERTY_TEXT,
    PROPERTY_LIST,
    PROPERTY_TABLE,
} PropertyKind;

/* Properties come in linked lists, in which a later one overrides an earlier one of its name. */
typedef struct Property {
    struct Property *next;
    const char *name; /* NULL for an item of a list */
    PropertyKind kind;
    union {
        double number; /* also a boolean, as 0 or 1 */
        const char *text;
        struct Property *members;
    };
} Property;

typedef struct {
    const char *file;
    int width, height; /* as it is drawn */
    Box crop;          /* the part of the file that is stretched to that size */
    bool keyed;
    Rgb key; /* if `keyed`, the colour that is transparent */
} MapPicture;

/* A run of the set's tiles. */
typedef struct {
    int first, count;
} TileRange;

typedef struct {
    const char *name;
    const char *file; /* NULL if it is kept inside the map */
    TileRange tiles;
    int offset_x, offset_y;    /* by which its tiles are drawn out of their cells */
    double anchor_x, anchor_y; /* the point by which a tile object is placed, from 0 to 1 */
    bool stretched;            /* Tiled would scale its tiles to the size of a cell */
    bool collection;           /* each of its tiles is a picture of its own, of any size */
    const Property *properties;
} Tileset;

typedef struct {
    int tile;
    int64_t end_ms; /* from the start of the animation */
} TileFrame;

typedef struct {
    const Tileset *tileset; /* NULL for a number that no tileset has */
    int picture;            /* or NO_PICTURE */
    int frame_count;        /* 0 unless it is animated */
    Box part;               /* of the picture */
    const TileFrame *frames;
    const char *type; /* or NULL */
    /* The name of each boolean among these is one of the set's `flags`, and the same pointer. */
    const Property *properties;
} Tile;

/* A tile at a place of its own. LDtk stacks them, and moves them off the grid. */
typedef struct {
    int32_t x, y; /* of its top left corner, in its layer */
    int32_t tile; /* as a cell holds it */
    int32_t cell; /* the index of the one that it goes with, or -1 */
    uint8_t opacity;
} Stamp;

enum { STAMP_FAN = 16, MAX_STAMP_DEPTH = 8, MAX_PLANES = 8 };

/* In the order of drawing. A tree of boxes finds those that are in view: each box of bounds[0]
 * holds STAMP_FAN stamps, and each of bounds[d] holds STAMP_FAN boxes of bounds[d - 1]. */
typedef struct {
    Stamp *items;
    int count;
    TileRange tiles;
    int side; /* of each of those tiles */
    /* If each is opaque and just fills its cell, the same again as grids of cells, which are
     * quicker to draw: the lowest of each stack, then the next. */
    int32_t *planes[MAX_PLANES];
    int plane_count;

    /* mapset_finish works these out. */
    bool flagged; /* some stamp's tile has properties */
    const Box *bounds[MAX_STAMP_DEPTH];
    int depth; /* the number of arrays in `bounds`, of which the last has one box */
} Stamps;

typedef struct Entity {
    struct Entity *next;
    const char *name, *type, *shape;
    double x, y, width, height; /* in its layer; it is turned about that corner */
    double degrees;
    int32_t tile; /* as a cell holds it */
    bool visible;
    const Property *details;       /* what only some objects have, such as points or text */
    const Property *properties[3]; /* from its tile, from its template, and its own */
} Entity;

typedef struct {
    bool visible;
    double opacity;
    double offset_x, offset_y;
    double parallax_x, parallax_y; /* 1 moves with the camera, and 0 stays on the screen */
    Rgb tint;
    Blend blend;
} LayerLook;

#define PLAIN_LOOK ((LayerLook){true, 1, 0, 0, 1, 1, {255, 255, 255}, BLEND_NORMAL})

typedef enum {
    LAYER_TILES,
    LAYER_VALUES, /* its cells are not drawn: LDtk's IntGrid */
    LAYER_IMAGE,
    LAYER_OBJECTS,
    LAYER_GROUP,
} LayerKind;

typedef struct {
    const char *own_name;
    LayerKind kind;
    int parent; /* the group that it is in, or NO_LAYER */
    int end;    /* the index after its own and those of all that it holds */
    LayerLook own;
    const Property *properties;

    int tile_width, tile_height;
    TileMap cells; /* has no tiles unless it is a layer of tiles or values */
    TileRange tiles;
    Stamps stamps; /* if there are any, they are drawn in place of the cells */
    int picture;
    bool repeats_x, repeats_y;
    Entity *objects;

    /* mapset_finish works these out. */
    const char *name; /* its own, with "#2" after it if it is the second of that name */
    const char *key;  /* unique in the cart */
    LayerLook look;   /* its own, under those of its groups */
    int x, y;         /* its offset in whole pixels */
    int opacity;      /* from 0 to 255 */
    int tint;         /* an index of the set's `tints` */
    uint64_t hash;    /* of its cells */
    bool fits;        /* each of its tiles fills just its cell */
    int main_picture; /* that of most of its cells, or NO_PICTURE */
} MapLayer;

typedef struct {
    const char *name; /* "" in a Tiled map */
    int cols, rows, tile_width, tile_height;
    int width, height;            /* in pixels */
    int x, y;                     /* of its top left corner, in the tool */
    bool from_right, from_bottom; /* the order in which its cells are drawn */
    MapLayer *layers;             /* from the bottom; a group comes before what it holds */
    int layer_count;
    const Property *details, *properties;
} Level;

typedef struct MapSet {
    int references;
    const char *file;
    const char *warning; /* for whoever first uses it; or NULL */
    /* Each of these is an array, which the functions below read. */
    Buffer levels, tiles, pictures, tints;
    Buffer flags;     /* the names of its tiles' booleans */
    Buffer sources;   /* the names of all the files that it was made from */
    Box tile_bounds;  /* holds any tile, placed by its bottom left corner at (0, 0) */
    int tile_side;    /* if all its tiles are squares of one size with no offset; else 0 */
    bool translucent; /* something in it is faded, or has a blend mode */
    struct MapBlock *blocks;
    size_t bytes; /* in the blocks */
} MapSet;

static inline Level *mapset_level(const MapSet *set, int index) {
    return ITEMS_OF(set->levels, Level) + index;
}

static inline int mapset_level_count(const MapSet *set) {
    return ITEM_COUNT(set->levels, Level);
}

static inline MapPicture *mapset_picture(const MapSet *set, int index) {
    return ITEMS_OF(set->pictures, MapPicture) + index;
}

static inline int mapset_picture_count(const MapSet *set) {
    return ITEM_COUNT(set->pictures, MapPicture);
}

static inline TileRange mapset_all_tiles(const MapSet *set) {
    return (TileRange){0, ITEM_COUNT(set->tiles, Tile)};
}

/* NULL if the range has no tile of that number. */
static inline Tile *mapset_tile(const MapSet *set, TileRange range, int32_t number) {
    if ((uint32_t)number >= (uint32_t)range.count) return NULL;
    return ITEMS_OF(set->tiles, Tile) + range.first + number;
}

/* The tiles that a layer draws, which in a layer of values are not those of its cells. */
static inline TileRange layer_tiles_drawn(const MapLayer *layer) {
    return layer->kind == LAYER_VALUES ? layer->stamps.tiles : layer->tiles;
}

bool map_pictures_equal(const MapPicture *a, const MapPicture *b);

/* The set's own copy of the name, or NULL if it has no such flag. */
const char *mapset_flag(const MapSet *set, const char *name);

/* `flag` is from mapset_flag, and the tile may be NULL. */
bool tile_has_flag(const Tile *tile, const char *flag);

MapSet *mapset_create(const char *file);
MapSet *mapset_retain(MapSet *set);
void mapset_release(MapSet *set);

/* The memory that it takes. */
size_t mapset_bytes(const MapSet *set);

/* For the readers. The memory is zeroed, and lasts as long as the set. */
void *mapset_alloc(MapSet *set, size_t count, size_t size);
const char *mapset_text(MapSet *set, const char *text);

/* Works out all that follows from what was read. */
void mapset_finish(MapSet *set);
