/* Tiled's objects, and the templates that they take their fields from. */
#include "formats/maps/tiled.h"

#include "base/maths.h"
#include "base/text.h"
#include "formats/fields.h"

#include <math.h>

/* In XML the points are text, as in "0,0 8,4", and in JSON a list. */
static Property *read_points(Reader *reader, Node *shape) {
    Properties list = {0};
    for (Node *point = cJSON_IsArray(shape) ? shape->child : NULL; point; point = point->next) {
        properties_add_number(reader, &list, NULL, node_number(reader, point, "x", 0));
        properties_add_number(reader, &list, NULL, node_number(reader, point, "y", 0));
    }
    Bytes text = bytes_of(node_text(reader, shape, "points", ""));
    for (Bytes word; text_next_word(&text, &word);) {
        Bytes rest = word;
        double x, y;
        if (!text_to_number(field_take(&rest, ",", NULL), &x) || !text_to_number(rest, &y) ||
            !(fabs(x) <= MAX_MAP_PLACE && fabs(y) <= MAX_MAP_PLACE)) {
            reader_fail(reader, "%s is not a point", field_quote(word).text);
        }
        properties_add_number(reader, &list, NULL, x);
        properties_add_number(reader, &list, NULL, y);
    }
    return list.first;
}

/* The object becomes the box around its points, and they are measured from that box's corner. */
static void read_outline(Reader *reader, Node *shape, ObjectDraft *draft) {
    Property *points = read_points(reader, shape);
    double low[2] = {INFINITY, INFINITY}, high[2] = {-INFINITY, -INFINITY};
    int axis = 0;
    for (const Property *each = points; each; each = each->next, axis = !axis) {
        low[axis] = fmin(low[axis], each->number);
        high[axis] = fmax(high[axis], each->number);
    }
    for (Property *each = points; each; each = each->next, axis = !axis) {
        each->number -= low[axis];
        each->kind = each->number == floor(each->number) ? PROPERTY_INTEGER : PROPERTY_NUMBER;
    }
    draft->outline = properties_add(reader, &(Properties){0}, "points", PROPERTY_LIST);
    draft->outline->members = points;
    if (!points) return;
    draft->corner_x = low[0];
    draft->corner_y = low[1];
    draft->points_width = high[0] - low[0];
    draft->points_height = high[1] - low[1];
}

static void read_shape(Reader *reader, Node *node, ObjectDraft *draft) {
    static const char *const SHAPES[] = {"ellipse", "capsule",  "point",
                                         "polygon", "polyline", "text"};
    for (size_t i = 0; i < COUNT_OF(SHAPES); i++) {
        Node *shape = json_field(node, SHAPES[i]);
        if (!shape || cJSON_IsFalse(shape)) continue;
        *draft = (ObjectDraft){draft->object};
        draft->object.shape = SHAPES[i];
        if (text_starts_with(SHAPES[i], "poly")) read_outline(reader, shape, draft);
        if (strcmp(SHAPES[i], "text") != 0) continue;
        Properties text = {0};
        properties_add_text(reader, &text, "text", node_text(reader, shape, "text", ""));
        draft->outline = text.first;
    }
}

/* Changes only the fields that the node has. */
static void read_draft(Reader *reader, Node *node, ObjectDraft *draft) {
    Entity *object = &draft->object;
    const char *name = node_text(reader, node, "name", ""), *type = tiled_class(reader, node);
    if (*name) object->name = reader_text(reader, name);
    if (type) object->type = type;
    object->width = node_number(reader, node, "width", object->width);
    object->height = node_number(reader, node, "height", object->height);
    object->degrees = node_number(reader, node, "rotation", object->degrees);
    object->visible = node_flag(reader, node, "visible", object->visible);
    Node *gid = json_field(node, "gid");
    if (gid) object->tile = tiled_cell(reader, node_value(reader, gid, "gid"));
    read_shape(reader, node, draft);
}

static ObjectDraft plain_draft(void) {
    return (ObjectDraft){{.name = "", .shape = "rectangle", .tile = TILE_NONE, .visible = true}};
}

/* A template numbers the tiles of its one tileset in its own way. */
static int32_t tile_in_map(Tiled *tiled, Node *entry, int32_t cell) {
    Reader *reader = tiled->reader;
    const char *file = reader_find(reader, node_text(reader, entry, "source", ""))->name;
    const Tileset *tileset = NULL;
    for (int i = 0; i < tiled->tileset_count; i++) {
        const Tileset *each = tiled->tilesets[i];
        if (each->file && strcmp(each->file, file) == 0) tileset = each;
    }
    if (!tileset)
        tileset = tiled_add_tileset(tiled, entry, mapset_all_tiles(reader->set).count, INT32_MAX);
    int number = tile_number(cell) + 1 - node_int(reader, entry, "firstgid", 1);
    if (!mapset_tile(reader->set, tileset->tiles, number))
        reader_fail(reader, "its object is a tile that %s does not have", file);
    return tile_flipped(tileset->tiles.first + number, tile_flips(cell));
}

static ObjectDraft read_template(Tiled *tiled, const char *path) {
    Reader *reader = tiled->reader;
    const CartFile *file = reader_find(reader, path);
    for (const Template *known = tiled->templates; known; known = known->next) {
        if (known->file == file) return known->draft;
    }
    const char *outer = reader->file, *layer = reader->layer;
    reader->layer = NULL;
    Node *tree = reader_open(reader, file), *node = json_field(tree, "object");
    tiled_expect(reader, tree, "template");
    Template *template = reader_alloc(reader, 1, sizeof *template);
    *template = (Template){tiled->templates, file, plain_draft()};
    Entity *object = &template->draft.object;
    read_draft(reader, node, &template->draft);
    object->properties[1] = tiled_properties(reader, node);
    if (object->tile != TILE_NONE)
        object->tile = tile_in_map(tiled, json_field(tree, "tileset"), object->tile);
    reader_close(reader, tree, outer);
    reader->layer = layer;
    tiled->templates = template;
    return template->draft;
}

/* A tile object takes what it lacks from its tile, and is placed by its tileset's anchor. */
static void follow_tile(const MapSet *set, ObjectDraft *draft) {
    Entity *object = &draft->object;
    const Tile *tile = mapset_tile(set, mapset_all_tiles(set), tile_number(object->tile));
    if (object->tile != TILE_NONE) object->shape = "tile";
    if (!tile || !tile->tileset) return;
    if (!object->type) object->type = tile->type;
    object->properties[0] = tile->properties;
    int width = tile->part.right - tile->part.left, height = tile->part.bottom - tile->part.top;
    if (object->width == 0) object->width = width;
    if (object->height == 0) object->height = height;
    const Tileset *tileset = tile->tileset;
    draft->corner_x =
        object->width * tileset->offset_x / int_max(width, 1) - object->width * tileset->anchor_x;
    draft->corner_y = object->height * tileset->offset_y / int_max(height, 1) -
                      object->height * tileset->anchor_y;
}

/* Exact for quarter turns, so that whole places stay whole. */
static double cosine(double degrees) {
    double value = maths_cos(degrees * (MATHS_PI / 180));
    return degrees / 90 == floor(degrees / 90) ? floor(value + 0.5) : value;
}

static Entity read_object(Tiled *tiled, Node *node) {
    Reader *reader = tiled->reader;
    const char *template = node_text(reader, node, "template", NULL);
    ObjectDraft draft = template ? read_template(tiled, template) : plain_draft();
    read_draft(reader, node, &draft);
    follow_tile(reader->set, &draft);
    Entity object = draft.object;
    if (!object.type) object.type = "";
    if (text_starts_with(object.shape, "poly")) {
        object.width = draft.points_width;
        object.height = draft.points_height;
    }
    double cos = cosine(object.degrees), sin = cosine(object.degrees - 90);
    object.x = node_number(reader, node, "x", 0) - tiled->level->x + draft.corner_x * cos -
               draft.corner_y * sin;
    object.y = node_number(reader, node, "y", 0) - tiled->level->y + draft.corner_x * sin +
               draft.corner_y * cos;
    object.properties[2] = tiled_properties(reader, node);
    Properties details = {0};
    properties_add_number(reader, &details, "id", node_int(reader, node, "id", 0));
    details.last->next = draft.outline;
    object.details = details.first;
    return object;
}

Entity *tiled_objects(Tiled *tiled, Node *layer) {
    Entity *first = NULL, **end = &first;
    EACH_ITEM(node, tiled->reader, layer, "objects") {
        *end = reader_alloc(tiled->reader, 1, sizeof **end);
        **end = read_object(tiled, node);
        end = &(*end)->next;
    }
    return first;
}
