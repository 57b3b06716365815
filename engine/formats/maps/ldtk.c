/* An LDtk project and its levels. The editor saves the tiles that its rules have placed, so the
 * rules are never read. */
#include "formats/maps/ldtk.h"

#include "base/text.h"

#include <math.h>

static double pair_item(Reader *reader, Node *node, const char *name, int index) {
    Node *item = cJSON_GetArrayItem(json_field(node, name), index);
    double number = item ? node_value(reader, item, name) : 0;
    reader_check_limit(reader, fabs(number) > MAX_MAP_PLACE ? INT32_MAX : 0, MAX_MAP_PLACE,
                       "pixels");
    return number;
}

static Property *read_fields(Reader *reader, Node *owner) {
    Properties list = {0};
    EACH_ITEM(field, reader, owner, "fieldInstances") {
        const char *name = node_text(reader, field, "__identifier", "");
        const char *type = node_text(reader, field, "__type", "");
        Node *value = json_field(field, "__value");
        if (value && (!strcmp(type, "Int") || !strcmp(type, "Float"))) {
            properties_add_number(reader, &list, name, node_value(reader, value, name));
        } else {
            properties_add_node(reader, &list, name, value, 1);
        }
        Property *property = list.last;
        if (strcmp(type, "Float") != 0 && strcmp(type, "Array<Float>") != 0) continue;
        Property *first = property->kind == PROPERTY_LIST ? property->members : property;
        for (Property *each = first; each; each = each->next) {
            if (each->kind == PROPERTY_INTEGER) each->kind = PROPERTY_NUMBER;
        }
    }
    return list.first;
}

static Entity read_entity(Reader *reader, Node *node) {
    const char *name = reader_text(reader, node_text(reader, node, "__identifier", ""));
    Entity object = {NULL, name, name, "rectangle", .tile = TILE_NONE, .visible = true};
    object.width = node_number(reader, node, "width", 0);
    object.height = node_number(reader, node, "height", 0);
    object.x =
        pair_item(reader, node, "px", 0) - pair_item(reader, node, "__pivot", 0) * object.width;
    object.y =
        pair_item(reader, node, "px", 1) - pair_item(reader, node, "__pivot", 1) * object.height;
    object.properties[2] = read_fields(reader, node);
    Properties details = {0};
    properties_add_text(reader, &details, "id", node_text(reader, node, "iid", NULL));
    properties_add_node(reader, &details, "tags", json_field(node, "__tags"), 0);
    object.details = details.first;
    return object;
}

static void read_values(Reader *reader, Node *node, TileMap cells) {
    size_t count = 0;
    EACH_ITEM(item, reader, node, "intGridCsv") {
        double value = node_value(reader, item, "an IntGrid value");
        if (value < 0 || value > INT32_MAX)
            reader_fail(reader, "%g is not an IntGrid value", value);
        if (count < tilemap_area(cells) && value >= 1) cells.tiles[count] = (int32_t)value;
        count++;
    }
    if (count != tilemap_area(cells))
        reader_fail(reader, "it has %zu values, not %d x %d", count, cells.cols, cells.rows);
}

static Stamp read_stamp(Reader *reader, Node *node, const MapLayer *layer,
                        const Definition *tileset) {
    Stamp stamp = {(int32_t)pair_item(reader, node, "px", 0),
                   (int32_t)pair_item(reader, node, "px", 1)};
    int number = ldtk_tile_at(tileset, (int)pair_item(reader, node, "src", 0),
                              (int)pair_item(reader, node, "src", 1));
    if (number < 0) reader_fail(reader, "it has a tile that is not in its tileset");
    stamp.tile = tile_flipped(number, (Flip)(node_int(reader, node, "f", 0) & (FLIP_X | FLIP_Y)));
    stamp.opacity =
        (uint8_t)(fmin(fmax(node_number(reader, node, "a", 1), 0), 1) * ALPHA_FULL + 0.5);
    /* It goes with the cell that most of its top left lies in. */
    int side = layer->tile_width, inset = int_min(side, tileset->side) / 2;
    int x = stamp.x + inset, y = stamp.y + inset;
    bool inside = x >= 0 && y >= 0 && x / side < layer->cells.cols && y / side < layer->cells.rows;
    stamp.cell = inside ? y / side * layer->cells.cols + x / side : -1;
    return stamp;
}

static bool stamp_is_plain(const MapSet *set, const MapLayer *layer, const Stamp *stamp) {
    int side = layer->stamps.side;
    Box part = mapset_tile(set, layer->stamps.tiles, tile_number(stamp->tile))->part;
    return stamp->cell >= 0 && stamp->opacity == ALPHA_FULL && side == layer->tile_width &&
           stamp->x % side == 0 && stamp->y % side == 0 && part.right - part.left == side &&
           part.bottom - part.top == side;
}

/* Gives the number of planes, or 0 if the stamps cannot be held so. */
static int make_planes(Reader *reader, MapLayer *layer) {
    Stamps *stamps = &layer->stamps;
    const Stamp *end = stamps->items + stamps->count;
    for (const Stamp *stamp = stamps->items; stamp < end; stamp++) {
        if (!stamp_is_plain(reader->set, layer, stamp)) return 0;
    }
    int count = 0;
    for (const Stamp *stamp = stamps->items; stamp < end; stamp++) {
        int plane = 0;
        while (plane < count && stamps->planes[plane][stamp->cell] != TILE_NONE) plane++;
        if (plane == MAX_PLANES) return 0;
        if (plane == count)
            stamps->planes[count++] =
                reader_cells(reader, layer->cells.cols, layer->cells.rows).tiles;
        stamps->planes[plane][stamp->cell] = stamp->tile;
    }
    return count;
}

/* A cell of a layer of tiles holds the topmost of its stack. */
static void read_stamps(Ldtk *ldtk, Node *node, MapLayer *layer) {
    static const char *const LISTS[] = {"autoLayerTiles", "gridTiles"};
    Reader *reader = ldtk->reader;
    int count = cJSON_GetArraySize(json_field(node, LISTS[0])) +
                cJSON_GetArraySize(json_field(node, LISTS[1]));
    const Definition *tileset = ldtk_tileset(ldtk, node, count > 0);
    if (!tileset) return;
    Stamps *stamps = &layer->stamps;
    *stamps = (Stamps){reader_alloc(reader, (size_t)count, sizeof(Stamp)), 0, tileset->tiles,
                       tileset->side};
    for (size_t i = 0; i < COUNT_OF(LISTS); i++) {
        EACH_ITEM(item, reader, node, LISTS[i]) {
            Stamp stamp = stamps->items[stamps->count++] = read_stamp(reader, item, layer, tileset);
            if (layer->kind == LAYER_TILES && stamp.cell >= 0)
                layer->cells.tiles[stamp.cell] = stamp.tile;
        }
    }
    stamps->plane_count = make_planes(reader, layer);
    if (layer->kind != LAYER_TILES) return;
    layer->tiles = tileset->tiles;
    if (stamps->plane_count == 1)
        stamps->count = stamps->plane_count = 0; /* the cells say it all */
}

static void read_layer(Ldtk *ldtk, Node *node, MapLayer *layer) {
    Reader *reader = ldtk->reader;
    reader->layer = reader_text(reader, node_text(reader, node, "__identifier", ""));
    const char *type = node_text(reader, node, "__type", "");
    LayerKind kind = !strcmp(type, "Entities")  ? LAYER_OBJECTS
                     : !strcmp(type, "IntGrid") ? LAYER_VALUES
                                                : LAYER_TILES;
    *layer = (MapLayer){reader->layer, kind, NO_LAYER, .own = PLAIN_LOOK, .picture = NO_PICTURE};
    layer->tile_width = layer->tile_height = node_side(reader, node, "__gridSize");
    layer->own.visible = node_flag(reader, node, "visible", true);
    layer->own.opacity = fmin(fmax(node_number(reader, node, "__opacity", 1), 0), 1);
    layer->own.offset_x = node_number(reader, node, "__pxTotalOffsetX", 0);
    layer->own.offset_y = node_number(reader, node, "__pxTotalOffsetY", 0);
    const Definition *definition = ldtk_layer(ldtk, node);
    if (definition) {
        layer->own.parallax_x = definition->parallax_x;
        layer->own.parallax_y = definition->parallax_y;
    }
    Entity **end = &layer->objects;
    EACH_ITEM(entity, reader, node, "entityInstances") {
        *end = reader_alloc(reader, 1, sizeof **end);
        **end = read_entity(reader, entity);
        end = &(*end)->next;
    }
    if (kind == LAYER_OBJECTS) return;
    layer->cells = reader_cells(reader, node_int(reader, node, "__cWid", 0),
                                node_int(reader, node, "__cHei", 0));
    if (kind == LAYER_VALUES) read_values(reader, node, layer->cells);
    if (kind == LAYER_VALUES && definition) layer->tiles = definition->tiles;
    read_stamps(ldtk, node, layer);
}

/* A level's background picture becomes its bottom layer. */
static void read_background(Reader *reader, Node *node, Level *level) {
    const char *path = node_text(reader, node, "bgRelPath", NULL);
    Node *place = json_field(node, "__bgPos");
    if (!path || !place) return;
    MapPicture picture = reader_picture(reader, path);
    double crop[4];
    for (int i = 0; i < 4; i++) crop[i] = pair_item(reader, place, "cropRect", i);
    picture.crop = box_cut(picture.crop, llround(crop[0]), llround(crop[1]), llround(crop[2]),
                           llround(crop[3]));
    double width = crop[2] * pair_item(reader, place, "scale", 0),
           height = crop[3] * pair_item(reader, place, "scale", 1);
    if (box_is_empty(picture.crop) || width < 1 || height < 1) return;
    reader_check_limit(reader, llround(fmax(width, height)), MAX_IMAGE_SIDE,
                       "pixels for a background");
    picture.width = (int)llround(width);
    picture.height = (int)llround(height);
    MapLayer *layer = &level->layers[level->layer_count++];
    *layer = (MapLayer){"(background)", LAYER_IMAGE,
                        NO_LAYER,       1,
                        PLAIN_LOOK,     .picture = reader_add_picture(reader, picture)};
    layer->own.offset_x = pair_item(reader, place, "topLeftPx", 0);
    layer->own.offset_y = pair_item(reader, place, "topLeftPx", 1);
    layer->repeats_x = layer->repeats_y = !strcmp(node_text(reader, node, "bgPos", ""), "Repeat");
}

/* The file lists them from the top. */
static void read_layers(Ldtk *ldtk, Node *node, Level *level) {
    Reader *reader = ldtk->reader;
    int count = cJSON_GetArraySize(json_field(node, "layerInstances"));
    reader_check_limit(reader, count + level->layer_count, MAX_MAP_LAYERS, "layers");
    int index = level->layer_count += count;
    EACH_ITEM(item, reader, node, "layerInstances") {
        MapLayer *layer = &level->layers[--index];
        read_layer(ldtk, item, layer);
        layer->end = index + 1;
    }
    reader->layer = NULL;
}

/* A level's grid is that of its lowest IntGrid layer, or else of its lowest layer of tiles. */
static void choose_grid(Level *level, int usual) {
    const MapLayer *best = NULL;
    for (const MapLayer *layer = level->layers; layer < level->layers + level->layer_count;
         layer++) {
        if (!layer->cells.tiles) continue;
        if (!best || (layer->kind == LAYER_VALUES && best->kind != LAYER_VALUES)) best = layer;
    }
    int side = level->tile_width = level->tile_height = best ? best->tile_width : usual;
    level->cols = (level->width + side - 1) / side;
    level->rows = (level->height + side - 1) / side;
    for (MapLayer *layer = level->layers; layer < level->layers + level->layer_count; layer++) {
        if (layer->kind == LAYER_IMAGE) layer->tile_width = layer->tile_height = side;
    }
}

/* `entry` is the level as the project lists it, with or without its layers. */
static void read_level(Ldtk *ldtk, Node *entry, Level *level) {
    Reader *reader = ldtk->reader;
    const char *outer = reader->file, *path = node_text(reader, entry, "externalRelPath", NULL);
    bool apart = path && !json_field(entry, "layerInstances");
    Node *node = apart ? reader_open(reader, reader_find(reader, path)) : entry;
    if (!json_field(node, "layerInstances")) reader_fail(reader, "it is not an LDtk level");
    level->width = int_max(node_int(reader, node, "pxWid", 0), 0);
    level->height = int_max(node_int(reader, node, "pxHei", 0), 0);
    level->properties = read_fields(reader, node);
    int count = int_min(cJSON_GetArraySize(json_field(node, "layerInstances")), MAX_MAP_LAYERS);
    level->layers = reader_alloc(reader, (size_t)count + 1, sizeof *level->layers);
    /* The paths in a level's own file lead from the project's. */
    const char *own = reader->file;
    reader->file = outer;
    read_background(reader, node, level);
    reader->file = own;
    read_layers(ldtk, node, level);
    choose_grid(level, int_clamp(node_int(reader, ldtk->project, "defaultGridSize", TILE_SIZE), 1,
                                 MAX_IMAGE_SIDE));
    if (apart) reader_close(reader, node, outer);
}

static const Level *level_of(const Ldtk *ldtk, const char *iid) {
    for (int i = 0; i < mapset_level_count(ldtk->reader->set); i++) {
        if (strcmp(ldtk->iids[i], iid) == 0) return mapset_level(ldtk->reader->set, i);
    }
    return NULL;
}

static void read_details(Ldtk *ldtk, Node *entry, Level *level) {
    Reader *reader = ldtk->reader;
    Properties details = {0}, neighbors = {0};
    EACH_ITEM(node, reader, entry, "__neighbours") {
        const Level *other = level_of(ldtk, node_text(reader, node, "levelIid", "?"));
        if (!other) continue;
        Properties fields = {0};
        properties_add_text(reader, &fields, "name", other->name);
        properties_add_text(reader, &fields, "direction", node_text(reader, node, "dir", ""));
        properties_add(reader, &neighbors, NULL, PROPERTY_TABLE)->members = fields.first;
    }
    properties_add(reader, &details, "neighbors", PROPERTY_LIST)->members = neighbors.first;
    properties_add_text(reader, &details, "id", node_text(reader, entry, "iid", NULL));
    properties_add_text(reader, &details, "background",
                        node_text(reader, entry, "__bgColor", NULL));
    properties_add_number(reader, &details, "depth", node_int(reader, entry, "worldDepth", 0));
    level->details = details.first;
}

/* Levels of two worlds may share a name. The later one then has its world's before it. */
static const char *level_name(Reader *reader, Node *world, Node *entry) {
    const char *name = node_text(reader, entry, "identifier", "");
    for (int i = 0; i < mapset_level_count(reader->set); i++) {
        if (strcmp(mapset_level(reader->set, i)->name, name) != 0) continue;
        buffer_truncate(&reader->packed, 0);
        buffer_format(&reader->packed, "%s/%s", node_text(reader, world, "identifier", ""), name);
        return reader_text(reader, buffer_text(&reader->packed));
    }
    return reader_text(reader, name);
}

/* In a linear world the file gives no places, so the levels are laid end to end. */
static void read_world(Ldtk *ldtk, Node *world) {
    Reader *reader = ldtk->reader;
    const char *layout = node_text(reader, world, "worldLayout", "");
    bool across = !strcmp(layout, "LinearHorizontal"), down = !strcmp(layout, "LinearVertical");
    int first = mapset_level_count(reader->set), count = first, along = 0;
    EACH_ITEM(entry, reader, world, "levels") {
        reader_check_limit(reader, count + 1, MAX_LEVELS, "levels");
        Level level = {level_name(reader, world, entry)};
        read_level(ldtk, entry, &level);
        level.x = across ? along : down ? 0 : node_int(reader, entry, "worldX", 0);
        level.y = down ? along : across ? 0 : node_int(reader, entry, "worldY", 0);
        along += across ? level.width : down ? level.height : 0;
        reader_check_limit(reader, along, MAX_MAP_PLACE, "pixels");
        ldtk->iids[count++] = node_text(reader, entry, "iid", "");
        buffer_append(&reader->set->levels, &level, sizeof level);
    }
    EACH_ITEM(entry, reader, world, "levels")
    read_details(ldtk, entry, mapset_level(reader->set, first++));
}

void ldtk_read(Reader *reader, Node *project) {
    if (!json_field(project, "defs")) reader_fail(reader, "it is not an LDtk project");
    Ldtk ldtk = {reader, project, reader_alloc(reader, MAX_LEVELS, sizeof(const char *))};
    ldtk_read_definitions(&ldtk);
    read_world(&ldtk, project);
    EACH_ITEM(world, reader, project, "worlds") read_world(&ldtk, world);
    if (mapset_level_count(reader->set) == 0) reader_fail(reader, "the project has no levels");
}
