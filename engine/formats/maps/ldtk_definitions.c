/* What an LDtk project defines for all its levels: tilesets, and the values of IntGrid layers. */
#include "formats/maps/ldtk.h"

enum { MAX_DEFINITIONS = 1024 };

static Definitions list_definitions(Reader *reader, Node *all, const char *name) {
    int count = cJSON_GetArraySize(json_field(all, name));
    reader_check_limit(reader, count, MAX_DEFINITIONS, name);
    Definitions list = {reader_alloc(reader, (size_t)count, sizeof(Definition))};
    EACH_ITEM(node, reader, all, name) {
        list.items[list.count++] = (Definition){node_int(reader, node, "uid", -1), node};
    }
    return list;
}

static Definition *find(Definitions list, int uid) {
    for (int i = 0; i < list.count; i++) {
        if (list.items[i].uid == uid) return &list.items[i];
    }
    return NULL;
}

static Tileset *add_tileset(Reader *reader, Definition *definition, int64_t count) {
    Tileset *tileset = reader_alloc(reader, 1, sizeof *tileset);
    tileset->name = reader_text(reader, node_text(reader, definition->node, "identifier", ""));
    reader_add_tiles(reader, tileset, mapset_all_tiles(reader->set).count, count);
    definition->tiles = tileset->tiles;
    return tileset;
}

static void give_flag(Reader *reader, Tile *tile, const char *name) {
    if (!tile || !name) return;
    Properties list = {0};
    properties_add(reader, &list, name, PROPERTY_BOOLEAN)->number = true;
    reader_give_properties(reader, tile, list.first);
}

/* Each value becomes a tile with no picture, whose flags are its name and its group's. */
static void read_values(Reader *reader, Definition *layer) {
    int count = 0;
    EACH_ITEM(node, reader, layer->node, "intGridValues") {
        count = int_max(count, node_int(reader, node, "value", 0) + 1);
    }
    add_tileset(reader, layer, count);
    Definitions groups = list_definitions(reader, layer->node, "intGridValuesGroups");
    EACH_ITEM(node, reader, layer->node, "intGridValues") {
        Tile *tile = mapset_tile(reader->set, layer->tiles, node_int(reader, node, "value", 0));
        const char *name = node_text(reader, node, "identifier", NULL);
        const Definition *group = find(groups, node_int(reader, node, "groupUid", 0));
        if (tile && name) tile->type = reader_text(reader, name);
        give_flag(reader, tile, name);
        if (group) give_flag(reader, tile, node_text(reader, group->node, "identifier", NULL));
    }
}

void ldtk_read_definitions(Ldtk *ldtk) {
    Reader *reader = ldtk->reader;
    Node *all = json_field(ldtk->project, "defs");
    ldtk->tilesets = list_definitions(reader, all, "tilesets");
    ldtk->layers = list_definitions(reader, all, "layers");
    for (int i = 0; i < ldtk->layers.count; i++) {
        Definition *layer = &ldtk->layers.items[i];
        layer->parallax_x = 1 - node_number(reader, layer->node, "parallaxFactorX", 0);
        layer->parallax_y = 1 - node_number(reader, layer->node, "parallaxFactorY", 0);
        read_values(reader, layer);
    }
}

const Definition *ldtk_layer(Ldtk *ldtk, Node *layer) {
    return find(ldtk->layers, node_int(ldtk->reader, layer, "layerDefUid", -1));
}

/* A tile's enum tags are its flags, and its custom data is its property "data". */
static void read_tile_data(Reader *reader, const Definition *tileset) {
    EACH_ITEM(tag, reader, tileset->node, "enumTags") {
        const char *name = node_text(reader, tag, "enumValueId", NULL);
        EACH_ITEM(id, reader, tag, "tileIds") {
            give_flag(reader, mapset_tile(reader->set, tileset->tiles, id->valueint), name);
        }
    }
    EACH_ITEM(node, reader, tileset->node, "customData") {
        Tile *tile = mapset_tile(reader->set, tileset->tiles, node_int(reader, node, "tileId", -1));
        Properties list = {0};
        properties_add_text(reader, &list, "data", node_text(reader, node, "data", ""));
        if (tile) reader_give_properties(reader, tile, list.first);
    }
}

static void read_tileset(Reader *reader, Definition *definition, const char *path) {
    Node *node = definition->node;
    int picture = reader_add_picture(reader, reader_picture(reader, path));
    int side = definition->side = node_side(reader, node, "tileGridSize");
    int padding = definition->padding = int_max(node_int(reader, node, "padding", 0), 0);
    int step = side + (definition->spacing = int_max(node_int(reader, node, "spacing", 0), 0));
    int cols = definition->cols = int_max(node_int(reader, node, "__cWid", 0), 0);
    definition->rows = int_max(node_int(reader, node, "__cHei", 0), 0);
    add_tileset(reader, definition, (int64_t)cols * definition->rows);
    Box whole = mapset_picture(reader->set, picture)->crop;
    for (int row = 0; cols > 0 && row < definition->rows; row++) {
        for (int col = 0; col < cols; col++) {
            Tile *tile = mapset_tile(reader->set, definition->tiles, row * cols + col);
            tile->part = box_cut(whole, padding + (Coord)col * step, padding + (Coord)row * step,
                                 side, side);
            if (!box_is_empty(tile->part)) tile->picture = picture;
        }
    }
    read_tile_data(reader, definition);
    definition->used = true;
}

const Definition *ldtk_tileset(Ldtk *ldtk, Node *layer, bool needed) {
    Reader *reader = ldtk->reader;
    Definition *tileset = find(ldtk->tilesets, node_int(reader, layer, "__tilesetDefUid", -1));
    if (tileset && tileset->used) return tileset;
    const char *path = tileset ? node_text(reader, tileset->node, "relPath", NULL) : NULL;
    if (!path && needed)
        reader_fail(reader,
                    "its tiles are from no picture file, and Cairn does not have LDtk's own icons");
    if (!path) return NULL;
    const char *own = reader->file;
    reader->file = reader->set->file; /* from which the path leads */
    read_tileset(reader, tileset, path);
    reader->file = own;
    return tileset;
}

int ldtk_tile_at(const Definition *tileset, int x, int y) {
    int step = tileset->side + tileset->spacing;
    int col = (x - tileset->padding) / step, row = (y - tileset->padding) / step;
    bool inside = col >= 0 && row >= 0 && col < tileset->cols && row < tileset->rows;
    return inside ? row * tileset->cols + col : -1;
}
