/* A Tiled map and its layers. */
#include "formats/maps/tiled.h"

#include "formats/fields.h"

#include <math.h>
#include <stdlib.h>

/* Tiled grows an infinite map by squares of this many cells. */
enum { GROWTH = 16 };

/* What must be known of the layers before any is read. */
typedef struct {
    int count; /* of layers, groups included */
    Box cells; /* around the tiles of all chunks */
} Survey;

static void survey_chunk(Reader *reader, Node *layer, Node *chunk, Survey *survey) {
    TileMap cells = tiled_unpack(reader, layer, chunk);
    int left = node_int(reader, chunk, "x", 0), top = node_int(reader, chunk, "y", 0);
    for (int i = 0; i < cells.cols * cells.rows; i++) {
        if (cells.tiles[i] == TILE_NONE) continue;
        int x = (left + i % cells.cols) & -GROWTH, y = (top + i / cells.cols) & -GROWTH;
        Box square = {x, y, x + GROWTH, y + GROWTH};
        survey->cells = box_is_empty(survey->cells) ? square : box_union(survey->cells, square);
    }
}

static void survey_layers(Reader *reader, Node *parent, int depth, Survey *survey) {
    EACH_ITEM(layer, reader, parent, "layers") {
        reader->layer = NULL;
        reader_check_limit(reader, depth, MAX_NESTING, "groups inside one another");
        reader_check_limit(reader, ++survey->count, MAX_MAP_LAYERS, "layers");
        reader->layer = node_text(reader, layer, "name", "");
        EACH_ITEM(chunk, reader, layer, "chunks") survey_chunk(reader, layer, chunk, survey);
        survey_layers(reader, layer, depth + 1, survey);
    }
    reader->layer = NULL;
}

/* An infinite map starts at Tiled's (0, 0), unless it has tiles before that or is too far off. */
static Box infinite_bounds(Box tiles) {
    Box box = box_union(tiles, (Box){0, 0, GROWTH, GROWTH});
    int64_t cols = box.right - box.left, rows = box.bottom - box.top;
    return layer_size_fits(cols, rows) ? box : tiles;
}

static LayerLook read_look(Reader *reader, Node *node) {
    static const char *const MODES[] = {"normal",     "multiply",   "screen",      "overlay",
                                        "darken",     "lighten",    "color-dodge", "color-burn",
                                        "hard-light", "soft-light", "difference",  "exclusion",
                                        "add",        NULL};
    int mode = tiled_choice(reader, node, "mode", MODES);
    Rgba tint = {255, 255, 255, ALPHA_FULL};
    /* Tiled ignores a tint that has no "#". */
    if (*node_text(reader, node, "tintcolor", "") == '#')
        tiled_color(reader, node, "tintcolor", &tint);
    double opacity = fmin(fmax(node_number(reader, node, "opacity", 1), 0), 1);
    return (LayerLook){
        node_flag(reader, node, "visible", true),
        opacity * tint.a / ALPHA_FULL,
        node_number(reader, node, "offsetx", 0),
        node_number(reader, node, "offsety", 0),
        node_number(reader, node, "parallaxx", 1),
        node_number(reader, node, "parallaxy", 1),
        {tint.r, tint.g, tint.b},
        mode > BLEND_EXCLUSION ? BLEND_ADD : (Blend)mode,
    };
}

static void check_cell(Reader *reader, const MapLayer *layer, int32_t cell) {
    MapSet *set = reader->set;
    const Tile *tile = mapset_tile(set, layer->tiles, tile_number(cell));
    if (!tile || !tile->tileset) {
        if (set->warning) return;
        Error warning;
        error_set(&warning, "%s: layer %s has tile %d, which is in no tileset and is not drawn",
                  set->file, field_quote(bytes_of(layer->own_name)).text, tile_number(cell));
        set->warning = reader_text(reader, warning.message);
    } else if (tile->tileset->stretched &&
               (tile->part.right - tile->part.left != layer->tile_width ||
                tile->part.bottom - tile->part.top != layer->tile_height)) {
        reader_fail(reader,
                    "Cairn does not stretch tiles: set the Tile Render Size of %s to Tile Size",
                    field_quote(bytes_of(tile->tileset->name)).text);
    }
}

/* (left, top) is where its first cell goes. */
static void place_cells(Tiled *tiled, MapLayer *layer, TileMap cells, int left, int top) {
    Reader *reader = tiled->reader;
    uint32_t plain = (uint32_t)tiled->plain_tiles;
    Box box = box_cut((Box){0, 0, layer->cells.cols, layer->cells.rows}, left, top, cells.cols,
                      cells.rows);
    for (int row = box.top; row < box.bottom; row++) {
        const int32_t *from = cells.tiles + (row - top) * cells.cols;
        int32_t *to = layer->cells.tiles + row * layer->cells.cols;
        for (int col = box.left; col < box.right; col++) {
            int32_t cell = from[col - left];
            if (UNLIKELY((uint32_t)cell + 1 > plain)) check_cell(reader, layer, cell);
            to[col] = cell == TILE_NONE ? to[col] : cell;
        }
    }
}

static void read_cells(Tiled *tiled, Node *node, MapLayer *layer) {
    Reader *reader = tiled->reader;
    const Level *level = tiled->level;
    layer->cells = reader_cells(reader, level->cols, level->rows);
    if (!tiled->infinite) place_cells(tiled, layer, tiled_unpack(reader, node, node), 0, 0);
    EACH_ITEM(chunk, reader, node, "chunks") {
        place_cells(tiled, layer, tiled_unpack(reader, node, chunk),
                    node_int(reader, chunk, "x", 0) - level->x / level->tile_width,
                    node_int(reader, chunk, "y", 0) - level->y / level->tile_height);
    }
}

static void read_image_layer(Tiled *tiled, Node *node, MapLayer *layer) {
    layer->picture = tiled_picture(tiled->reader, node);
    layer->repeats_x = node_flag(tiled->reader, node, "repeatx", false);
    layer->repeats_y = node_flag(tiled->reader, node, "repeaty", false);
    layer->own.offset_x -= tiled->level->x;
    layer->own.offset_y -= tiled->level->y;
}

static void read_layers(Tiled *tiled, Node *parent, int group) {
    static const char *const TYPES[] = {"tilelayer", "imagelayer", "objectgroup", "group", NULL};
    static const LayerKind KINDS[] = {LAYER_TILES, LAYER_IMAGE, LAYER_OBJECTS, LAYER_GROUP};
    Reader *reader = tiled->reader;
    Level *level = tiled->level;
    EACH_ITEM(node, reader, parent, "layers") {
        int index = level->layer_count++;
        MapLayer *layer = &level->layers[index];
        reader->layer = reader_text(reader, node_text(reader, node, "name", ""));
        *layer = (MapLayer){reader->layer,
                            KINDS[tiled_choice(reader, node, "type", TYPES)],
                            group,
                            .tile_width = level->tile_width,
                            .tile_height = level->tile_height,
                            .tiles = mapset_all_tiles(reader->set),
                            .picture = NO_PICTURE};
        layer->own = read_look(reader, node);
        layer->properties = tiled_properties(reader, node);
        if (layer->kind == LAYER_TILES) read_cells(tiled, node, layer);
        if (layer->kind == LAYER_IMAGE) read_image_layer(tiled, node, layer);
        if (layer->kind == LAYER_OBJECTS) layer->objects = tiled_objects(tiled, node);
        if (layer->kind == LAYER_GROUP) read_layers(tiled, node, index);
        layer->end = level->layer_count;
    }
    reader->layer = NULL;
}

static void read_tilesets(Tiled *tiled, Node *map) {
    Reader *reader = tiled->reader;
    tiled->tilesets = reader_alloc(reader, MAX_TILESETS, sizeof(Tileset *));
    EACH_ITEM(entry, reader, map, "tilesets") {
        int first = node_int(reader, entry, "firstgid", 1) - 1;
        int end = entry->next ? node_int(reader, entry->next, "firstgid", 1) - 1 : INT32_MAX;
        if (first < 0 || end < first)
            reader_fail(reader, "each tileset's firstgid must be above the last one's, from 1");
        const Tileset *tileset = tiled_add_tileset(tiled, entry, first, end);
        if (first == tiled->plain_tiles && !tileset->stretched)
            tiled->plain_tiles += tileset->tiles.count;
    }
}

static void read_grid(Tiled *tiled, Node *map, Box tiles) {
    static const char *const ORDERS[] = {"right-down", "left-down", "right-up", "left-up", NULL};
    Reader *reader = tiled->reader;
    Level *level = tiled->level;
    Box box = {0, 0, node_int(reader, map, "width", 0), node_int(reader, map, "height", 0)};
    if (tiled->infinite) box = infinite_bounds(tiles);
    level->cols = box.right - box.left;
    level->rows = box.bottom - box.top;
    reader_check_size(reader, level->cols, level->rows);
    level->tile_width = node_side(reader, map, "tilewidth");
    level->tile_height = node_side(reader, map, "tileheight");
    level->width = level->cols * level->tile_width;
    level->height = level->rows * level->tile_height;
    int64_t x = (int64_t)box.left * level->tile_width, y = (int64_t)box.top * level->tile_height;
    reader_check_limit(reader, llabs(x) + llabs(y), MAX_MAP_PLACE, "pixels from its origin");
    level->x = (int)x;
    level->y = (int)y;
    int order = tiled_choice(reader, map, "renderorder", ORDERS);
    level->from_right = order & 1;
    level->from_bottom = order & 2;
}

void tiled_read(Reader *reader, Node *map) {
    tiled_expect(reader, map, "map");
    const char *orientation = node_text(reader, map, "orientation", "orthogonal");
    if (strcmp(orientation, "orthogonal") != 0) {
        reader_fail(reader, "the map is %s, and Cairn draws only orthogonal maps",
                    field_quote(bytes_of(orientation)).text);
    }
    buffer_append(&reader->set->levels, &(Level){""}, sizeof(Level));
    Level *level = mapset_level(reader->set, 0);
    Tiled tiled = {reader, level, node_flag(reader, map, "infinite", false)};
    Survey survey = {0};
    survey_layers(reader, map, 0, &survey);
    read_grid(&tiled, map, survey.cells);
    read_tilesets(&tiled, map);
    level->layers = reader_alloc(reader, (size_t)survey.count, sizeof *level->layers);
    read_layers(&tiled, map, NO_LAYER);
    /* A template may have brought a tileset of its own. */
    for (int i = 0; i < level->layer_count; i++)
        level->layers[i].tiles = mapset_all_tiles(reader->set);
    level->properties = tiled_properties(reader, map);
    Properties details = {0};
    properties_add_text(reader, &details, "background",
                        node_text(reader, map, "backgroundcolor", NULL));
    level->details = details.first;
}
