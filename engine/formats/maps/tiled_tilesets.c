#include "formats/maps/tiled.h"

/* As Tiled does, this goes by the picture's real size and not by the one that the file gives. */
static void cut_picture(Reader *reader, Node *node, Tileset *tileset, int picture, int first,
                        int end) {
    int width = node_side(reader, node, "tilewidth"),
        height = node_side(reader, node, "tileheight");
    int margin = node_int(reader, node, "margin", 0),
        spacing = node_int(reader, node, "spacing", 0);
    if (margin < 0 || spacing < 0) reader_fail(reader, "margin and spacing cannot be negative");
    const MapPicture *whole = mapset_picture(reader->set, picture);
    int cols = int_max(whole->width - margin + spacing, 0) / (width + spacing);
    int rows = int_max(whole->height - margin + spacing, 0) / (height + spacing);
    reader_add_tiles(reader, tileset, first, int_min(cols * rows, end - first));
    for (int i = 0; cols > 0 && i < tileset->tiles.count; i++) {
        int x = margin + i % cols * (width + spacing), y = margin + i / cols * (height + spacing);
        *mapset_tile(reader->set, tileset->tiles, i) =
            (Tile){tileset, picture, .part = {x, y, x + width, y + height}};
    }
}

static void read_own_picture(Reader *reader, Node *node, Tile *tile) {
    int picture = tiled_picture(reader, node);
    if (picture == NO_PICTURE) return;
    Box whole = mapset_picture(reader->set, picture)->crop;
    tile->picture = picture;
    tile->part = box_cut(whole, node_int(reader, node, "x", 0), node_int(reader, node, "y", 0),
                         int_max(node_int(reader, node, "width", whole.right), 0),
                         int_max(node_int(reader, node, "height", whole.bottom), 0));
}

static void read_animation(Reader *reader, Node *node, Tile *tile) {
    int count = cJSON_GetArraySize(json_field(node, "animation")), used = 0;
    TileFrame *frames = reader_alloc(reader, (size_t)count, sizeof *frames);
    TileRange tiles = tile->tileset->tiles;
    int64_t time = 0;
    EACH_ITEM(frame, reader, node, "animation") {
        int id = node_int(reader, frame, "tileid", 0);
        if (!mapset_tile(reader->set, tiles, id))
            reader_fail(reader, "an animation shows tile %d, which its tileset does not have", id);
        time += int_max(node_int(reader, frame, "duration", 0), 0);
        frames[used++] = (TileFrame){tiles.first + id, time};
    }
    tile->frames = frames;
    tile->frame_count = time > 0 ? used : 0;
}

static void read_placing(Reader *reader, Node *node, Tileset *tileset) {
    static const char *const ANCHORS[] = {"unspecified", "topleft",     "top",   "topright",
                                          "left",        "center",      "right", "bottomleft",
                                          "bottom",      "bottomright", NULL};
    static const char *const SIZES[] = {"tile", "grid", NULL};
    enum { BOTTOM_LEFT = 7 };
    int anchor = tiled_choice(reader, node, "objectalignment", ANCHORS);
    int place = (anchor ? anchor : BOTTOM_LEFT) - 1, across = place % 3, down = place / 3;
    tileset->anchor_x = across / 2.0;
    tileset->anchor_y = down / 2.0;
    tileset->offset_x = node_int(reader, json_field(node, "tileoffset"), "x", 0);
    tileset->offset_y = node_int(reader, json_field(node, "tileoffset"), "y", 0);
    tileset->stretched = tiled_choice(reader, node, "tilerendersize", SIZES);
}

static void read_tileset(Reader *reader, Node *node, Tileset *tileset, int first, int end) {
    tileset->name = reader_text(reader, node_text(reader, node, "name", ""));
    tileset->properties = tiled_properties(reader, node);
    read_placing(reader, node, tileset);
    int picture = tiled_picture(reader, node);
    tileset->collection = picture == NO_PICTURE;
    if (tileset->collection) {
        int count = 0;
        EACH_ITEM(each, reader, node, "tiles") {
            count = int_max(count, node_int(reader, each, "id", 0) + 1);
        }
        reader_add_tiles(reader, tileset, first, int_min(count, end - first));
    } else {
        cut_picture(reader, node, tileset, picture, first, end);
    }
    EACH_ITEM(each, reader, node, "tiles") {
        Tile *tile = mapset_tile(reader->set, tileset->tiles, node_int(reader, each, "id", 0));
        if (!tile) continue; /* Tiled keeps what it knew of tiles that a picture has lost */
        if (tileset->collection) read_own_picture(reader, each, tile);
        tile->type = tiled_class(reader, each);
        reader_give_properties(reader, tile, tiled_properties(reader, each));
        read_animation(reader, each, tile);
    }
}

const Tileset *tiled_add_tileset(Tiled *tiled, Node *entry, int first, int end) {
    Reader *reader = tiled->reader;
    reader_check_limit(reader, tiled->tileset_count + 1, MAX_TILESETS, "tilesets");
    Tileset *tileset = reader_alloc(reader, 1, sizeof *tileset);
    tiled->tilesets[tiled->tileset_count++] = tileset;
    const char *source = node_text(reader, entry, "source", NULL), *outer = reader->file;
    if (!source) {
        read_tileset(reader, entry, tileset, first, end);
        return tileset;
    }
    Node *tree = reader_open(reader, reader_find(reader, source));
    tiled_expect(reader, tree, "tileset");
    tileset->file = reader_text(reader, reader->file);
    read_tileset(reader, tree, tileset, first, end);
    reader_close(reader, tree, outer);
    return tileset;
}
