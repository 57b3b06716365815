#include "maps/mapset.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

enum { BLOCK_BYTES = 16384, FARTHEST = 1 << 28 };

/* A set's many small parts are cut from blocks, which are freed together. */
typedef struct MapBlock {
    struct MapBlock *next;
    size_t used, size;
    _Alignas(double) uint8_t bytes[];
} MapBlock;

MapSet *mapset_create(const char *file) {
    MapSet *set = memory_alloc(1, sizeof *set);
    set->references = 1;
    set->file = mapset_text(set, file);
    return set;
}

MapSet *mapset_retain(MapSet *set) {
    set->references++;
    return set;
}

void mapset_release(MapSet *set) {
    if (!set || --set->references > 0) return;
    for (MapBlock *block = set->blocks, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    Buffer *arrays[] = {&set->levels, &set->tiles, &set->pictures,
                        &set->tints,  &set->flags, &set->sources};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) buffer_free(arrays[i]);
    free(set);
}

size_t mapset_bytes(const MapSet *set) {
    return set->bytes + set->tiles.size + set->levels.size;
}

void *mapset_alloc(MapSet *set, size_t count, size_t size) {
    size_t bytes = (count * size + sizeof(double) - 1) & -sizeof(double);
    set->bytes += bytes;
    MapBlock *block = set->blocks;
    if (!block || bytes > block->size - block->used) {
        bool large = bytes > BLOCK_BYTES / 4;
        MapBlock **place = large && block ? &block->next : &set->blocks;
        block = memory_alloc(1, sizeof *block + (large ? bytes : BLOCK_BYTES));
        *block = (MapBlock){*place, 0, large ? bytes : BLOCK_BYTES};
        *place = block;
    }
    block->used += bytes;
    return block->bytes + block->used - bytes;
}

const char *mapset_text(MapSet *set, const char *text) {
    size_t size = strlen(text);
    return size ? memcpy(mapset_alloc(set, size + 1, 1), text, size + 1) : "";
}

bool map_pictures_equal(const MapPicture *a, const MapPicture *b) {
    return strcmp(a->file, b->file) == 0 && a->width == b->width && a->height == b->height &&
           memcmp(&a->crop, &b->crop, sizeof a->crop) == 0 && a->keyed == b->keyed &&
           memcmp(&a->key, &b->key, sizeof a->key) == 0;
}

const char *mapset_flag(const MapSet *set, const char *name) {
    for (int i = 0; i < ITEM_COUNT(set->flags, const char *); i++) {
        const char *flag = ITEMS_OF(set->flags, const char *)[i];
        if (strcmp(flag, name) == 0) return flag;
    }
    return NULL;
}

bool tile_has_flag(const Tile *tile, const char *flag) {
    for (const Property *each = tile ? tile->properties : NULL; each; each = each->next) {
        if (each->name == flag) return each->number != 0;
    }
    return false;
}

/* ---- Finishing ---- */

static void measure_tiles(MapSet *set) {
    TileRange all = mapset_all_tiles(set);
    bool alike = true;
    for (int i = 0; i < all.count; i++) {
        const Tile *tile = mapset_tile(set, all, i);
        if (tile->picture == NO_PICTURE) continue;
        int width = tile->part.right - tile->part.left, height = tile->part.bottom - tile->part.top;
        int side = int_max(width, height), x = tile->tileset->offset_x, y = tile->tileset->offset_y;
        set->tile_bounds = box_union(set->tile_bounds, (Box){x, y - side, x + side, y});
        alike &= width == height && x == 0 && y == 0 && (!set->tile_side || set->tile_side == side);
        set->tile_side = side;
    }
    if (!alike) set->tile_side = 0;
}

static bool fills_cell(const Tile *tile, const MapLayer *layer) {
    return tile->part.right - tile->part.left == layer->tile_width &&
           tile->part.bottom - tile->part.top == layer->tile_height &&
           tile->tileset->offset_x == 0 && tile->tileset->offset_y == 0;
}

/* Whether all the tiles that a layer could have are squares of one picture that fill its cells. */
static bool is_uniform(const MapSet *set, const MapLayer *layer) {
    if (layer->kind != LAYER_TILES || layer->stamps.count > 0 ||
        tilemap_area(layer->cells) < (size_t)layer->tiles.count)
        return false;
    const Tile *first = mapset_tile(set, layer->tiles, 0);
    for (int i = 0; i < layer->tiles.count; i++) {
        if (first[i].picture != first->picture || first[i].picture == NO_PICTURE ||
            first[i].tileset->collection)
            return false;
    }
    return layer->tile_width == set->tile_side && layer->tile_height == set->tile_side;
}

/* The frames of an animation differ in size only if each tile is a picture of its own. The main
 * picture is found as by a vote, in which each other one cancels a cell of the leader's. */
static void survey_cells(const MapSet *set, MapLayer *layer) {
    layer->fits = true;
    layer->main_picture = NO_PICTURE;
    int lead = 0;
    bool uniform = is_uniform(set, layer); /* then no cell can tell anything more */
    for (size_t i = 0; !uniform && i < tilemap_area(layer->cells); i++) {
        int32_t cell = layer->cells.tiles[i];
        const Tile *tile = mapset_tile(set, layer->tiles, tile_number(cell));
        if (!tile || (tile->picture == NO_PICTURE && !tile->frame_count)) continue;
        bool sideways = tile_flips(cell) & FLIP_DIAGONAL && layer->tile_width != layer->tile_height;
        if (sideways || !fills_cell(tile, layer) ||
            (tile->frame_count && tile->tileset->collection))
            layer->fits = false;
        if (lead == 0) layer->main_picture = tile->picture;
        lead += tile->picture == layer->main_picture ? 1 : -1;
    }
    const Tile *first = mapset_tile(set, layer_tiles_drawn(layer), 0);
    if (layer->main_picture == NO_PICTURE && first) layer->main_picture = first->picture;
}

static void bound_stamps(MapSet *set, Stamps *stamps) {
    int side = stamps->side;
    for (int count = stamps->count; count > (stamps->depth > 0); stamps->depth++) {
        Box *boxes = mapset_alloc(set, (size_t)count / STAMP_FAN + 1, sizeof *boxes);
        for (int i = 0; i < count; i++) {
            const Stamp *stamp = &stamps->items[i];
            const Tile *tile = mapset_tile(set, stamps->tiles, tile_number(stamp->tile));
            stamps->flagged |= tile && tile->properties;
            Box box = stamps->depth > 0
                          ? stamps->bounds[stamps->depth - 1][i]
                          : (Box){stamp->x, stamp->y, stamp->x + side, stamp->y + side};
            boxes[i / STAMP_FAN] = i % STAMP_FAN ? box_union(boxes[i / STAMP_FAN], box) : box;
            set->translucent |= stamp->opacity < ALPHA_FULL;
        }
        stamps->bounds[stamps->depth] = boxes;
        count = (count + STAMP_FAN - 1) / STAMP_FAN;
    }
}

static LayerLook look_within(LayerLook own, LayerLook group) {
    return (LayerLook){
        own.visible && group.visible,
        own.opacity * group.opacity,
        own.offset_x + group.offset_x,
        own.offset_y + group.offset_y,
        own.parallax_x * group.parallax_x,
        own.parallax_y * group.parallax_y,
        {(uint8_t)blend_scale(own.tint.r, group.tint.r),
         (uint8_t)blend_scale(own.tint.g, group.tint.g),
         (uint8_t)blend_scale(own.tint.b, group.tint.b)},
        own.blend != BLEND_NORMAL ? own.blend : group.blend,
    };
}

static int tint_index(MapSet *set, Rgb tint) {
    int count = ITEM_COUNT(set->tints, Rgb), index = 0;
    while (index < count && memcmp(ITEMS_OF(set->tints, Rgb) + index, &tint, sizeof tint) != 0)
        index++;
    if (index == count) buffer_append(&set->tints, &tint, sizeof tint);
    return index;
}

static const char *keep(MapSet *set, char *text) {
    const char *copy = mapset_text(set, text);
    free(text);
    return copy;
}

static bool name_is_taken(const Level *level, const MapLayer *layer, const char *name) {
    for (const MapLayer *other = level->layers; other < layer; other++) {
        if (strcmp(other->name, name) == 0) return true;
    }
    return false;
}

static int whole_offset(double offset) {
    return (int)floor(fmin(fmax(offset, -FARTHEST), FARTHEST) + 0.5);
}

static void finish_layer(MapSet *set, const Level *level, MapLayer *layer) {
    layer->name = layer->own_name;
    if (name_is_taken(level, layer, layer->name)) {
        int namesakes = 1;
        for (const MapLayer *other = level->layers; other < layer; other++)
            namesakes += strcmp(other->own_name, layer->own_name) == 0;
        layer->name = keep(set, memory_format("%s#%d", layer->own_name, namesakes));
    }
    layer->key = keep(set, memory_format("%s:%s:%s", set->file, level->name, layer->name));
    LayerLook group = layer->parent == NO_LAYER ? PLAIN_LOOK : level->layers[layer->parent].look;
    LayerLook look = layer->look = look_within(layer->own, group);
    layer->x = whole_offset(look.offset_x);
    layer->y = whole_offset(look.offset_y);
    layer->opacity = (int)(look.opacity * ALPHA_FULL + 0.5);
    if (layer->kind == LAYER_GROUP || layer->kind == LAYER_OBJECTS) return;
    set->translucent |= layer->opacity < ALPHA_FULL || look.blend != BLEND_NORMAL;
    layer->tint = tint_index(set, look.tint);
    layer->hash = tilemap_hash(layer->cells);
    survey_cells(set, layer);
    bound_stamps(set, &layer->stamps);
}

void mapset_finish(MapSet *set) {
    measure_tiles(set);
    tint_index(set, PLAIN_LOOK.tint);
    for (int i = 0; i < mapset_level_count(set); i++) {
        const Level *level = mapset_level(set, i);
        for (int j = 0; j < level->layer_count; j++) finish_layer(set, level, &level->layers[j]);
    }
}
