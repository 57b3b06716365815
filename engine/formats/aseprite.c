/* Reading the structure of an Aseprite file. aseprite_frame.c makes its pictures. */
#include "formats/aseprite.h"

#include "base/limits.h"
#include "base/memory.h"
#include "base/wire.h"

#include <stdlib.h>

enum {
    FILE_MAGIC = 0xa5e0,
    FRAME_MAGIC = 0xf1fa,
    HEADER_BYTES = 128,
    CHUNK_HEAD_BYTES = 6,
    MAX_NAMED = 4096, /* tags, keys of slices, or tilesets */
};

enum { HAS_LAYER_OPACITY = 1, HAS_GROUPS_APART = 2 };
enum { LAYER_VISIBLE = 1, LAYER_BACKGROUND = 8, LAYER_REFERENCE = 64 };
enum { TYPE_GROUP = 1, TYPE_TILEMAP = 2 };
enum { CEL_RAW, CEL_LINKED, CEL_PACKED, CEL_TILES };
enum { TILESET_LINKED = 1, TILESET_INSIDE = 2 };
enum { SLICE_CENTER = 1, SLICE_PIVOT = 2 };
enum {
    CHUNK_OLD_PALETTE = 0x0004,
    CHUNK_OLDEST_PALETTE = 0x0011,
    CHUNK_LAYER = 0x2004,
    CHUNK_CEL = 0x2005,
    CHUNK_TAGS = 0x2018,
    CHUNK_PALETTE = 0x2019,
    CHUNK_SLICE = 0x2022,
    CHUNK_TILESET = 0x2023,
};

/* Reading past the end gives zeros, and is noted. */
typedef struct {
    Bytes rest;
    bool ran_out;
} Cursor;

static Bytes take_bytes(Cursor *in, uint64_t size) {
    Bytes bytes = {0};
    in->ran_out |= !wire_take_bytes(&in->rest, size, &bytes);
    return bytes;
}

static uint32_t take(Cursor *in, size_t size) {
    uint64_t number = 0;
    in->ran_out |= !wire_take(&in->rest, size, &number);
    return (uint32_t)number;
}

static int take_byte(Cursor *in) {
    return (int)take(in, 1);
}

static int take_word(Cursor *in) {
    return (int)take(in, 2);
}

static Bytes take_string(Cursor *in) {
    return take_bytes(in, (uint64_t)take_word(in));
}

typedef struct {
    Aseprite *art;
    Error *error;
    uint32_t flags;
    int speed_ms;
    bool has_palette_chunk;
    AsepritePalette palette;
    bool palette_changed;
    bool shows[MAX_ASEPRITE_NESTING + 1]; /* of the last layer at each level */
    int deepest_next;                     /* the level that the next layer may have, at most */
    int groups, slices;
    int64_t work;
} Parser;

static bool damaged(Parser *parser, const char *why) {
    return error_set(parser->error, "the Aseprite file is damaged: %s", why);
}

static bool within(Parser *parser, int64_t count, int limit, const char *what) {
    return count <= limit || error_set(parser->error, "it is over the limit of %d %s", limit, what);
}

static bool add_work(Parser *parser, int64_t pixels) {
    return within(parser, pixels, MAX_IMAGE_SIDE * MAX_IMAGE_SIDE, "pixels in a cel") &&
           within(parser, parser->work += pixels, MAX_ASEPRITE_WORK, "pixels in all its cels");
}

static bool read_old_palette(Parser *parser, Cursor *in, bool six_bits) {
    if (parser->has_palette_chunk) return true;
    AsepritePalette *palette = &parser->palette;
    for (int packets = take_word(in), at = 0; packets > 0 && !in->ran_out; packets--) {
        at += take_byte(in);
        int count = take_byte(in);
        for (int end = at + (count ? count : PICTURE_COLORS_MAX); at < end; at++) {
            uint8_t parts[3];
            for (int i = 0; i < 3; i++) {
                int part = take_byte(in);
                parts[i] = (uint8_t)(six_bits ? part << 2 | part >> 4 : part);
            }
            if (at >= PICTURE_COLORS_MAX) continue;
            palette->colors[at] = (Rgba){parts[0], parts[1], parts[2], ALPHA_FULL};
            palette->count = int_max(palette->count, at + 1);
        }
    }
    return parser->palette_changed = true;
}

static bool read_palette(Parser *parser, Cursor *in) {
    uint32_t count = take(in, 4), first = take(in, 4), last = take(in, 4);
    take_bytes(in, 8);
    parser->palette.count = count < PICTURE_COLORS_MAX ? (int)count : PICTURE_COLORS_MAX;
    for (uint32_t i = first; i <= last && i < PICTURE_COLORS_MAX; i++) {
        bool named = take_word(in) & 1;
        uint32_t color = take(in, 4);
        memcpy(&parser->palette.colors[i], &color, sizeof color);
        if (named) take_string(in);
    }
    return parser->palette_changed = parser->has_palette_chunk = true;
}

static bool read_layer(Parser *parser, Cursor *in) {
    Aseprite *art = parser->art;
    int flags = take_word(in), type = take_word(in), level = take_word(in);
    take_bytes(in, 4);
    int blend = take_word(in), opacity = take_byte(in);
    take_bytes(in, 3);
    take_string(in);
    AsepriteLayer layer = {level, type == TYPE_GROUP, flags & LAYER_BACKGROUND};
    if (type == TYPE_TILEMAP) layer.tileset = take(in, 4);
    if (level > parser->deepest_next) return damaged(parser, "a layer is in no group");
    if (type > TYPE_TILEMAP || blend >= BLEND_COUNT)
        return error_set(parser->error,
                         "a layer is of a kind or blend mode that Cairn does not know");
    if (!within(parser, level, MAX_ASEPRITE_NESTING, "groups inside one another")) return false;
    layer.shows = flags & LAYER_VISIBLE && !(flags & LAYER_REFERENCE) &&
                  (level == 0 || parser->shows[level - 1]);
    layer.blend = (Blend)blend;
    layer.opacity =
        parser->flags & HAS_LAYER_OPACITY && !layer.is_background ? opacity : ALPHA_FULL;
    parser->shows[level] = layer.shows;
    parser->deepest_next = level + layer.is_group;
    buffer_append(&art->layers, &layer, sizeof layer);
    if (art->groups_apart && layer.is_group && layer.shows) {
        parser->groups++;
        int64_t held = (int64_t)(level + 1) * art->width * art->height;
        if (!within(parser, held, MAX_IMAGE_SIDE * MAX_IMAGE_SIDE, "pixels in nested groups"))
            return false;
    }
    return within(parser, ITEM_COUNT(art->layers, AsepriteLayer), MAX_ASEPRITE_LAYERS, "layers");
}

static bool read_tileset(Parser *parser, Cursor *in) {
    uint32_t id = take(in, 4), flags = take(in, 4), count = take(in, 4);
    int width = take_word(in), height = take_word(in);
    take_bytes(in, 16);
    take_string(in);
    if (flags & TILESET_LINKED) take_bytes(in, 8);
    AsepriteTileset tileset = {id, (int)(count & INT32_MAX), width, height};
    if (flags & TILESET_INSIDE) tileset.packed = take_bytes(in, take(in, 4));
    if (width == 0 || height == 0) return damaged(parser, "a tileset's tiles have no size");
    Buffer *tilesets = &parser->art->tilesets;
    buffer_append(tilesets, &tileset, sizeof tileset);
    return within(parser, (int64_t)tileset.count * width * height, MAX_IMAGE_SIDE * MAX_IMAGE_SIDE,
                  "pixels in a tileset") &&
           within(parser, ITEM_COUNT(*tilesets, AsepriteTileset), MAX_NAMED, "tilesets");
}

static bool follow_link(Parser *parser, int frame, AsepriteCel *cel) {
    const Aseprite *art = parser->art;
    if (frame >= ITEM_COUNT(art->frames, AsepriteFrame))
        return damaged(parser, "a cel is linked to a later frame");
    const AsepriteFrame *other = ITEMS_OF(art->frames, AsepriteFrame) + frame;
    for (int i = other->first_cel; i < other->end_cel; i++) {
        AsepriteCel linked = ITEMS_OF(art->cels, AsepriteCel)[i];
        if (linked.layer != cel->layer) continue;
        linked.x = cel->x, linked.y = cel->y, linked.opacity = cel->opacity, linked.z = cel->z;
        *cel = linked;
        return true;
    }
    return damaged(parser, "a cel is linked to none");
}

static bool read_tiles(Parser *parser, Cursor *in, const AsepriteLayer *layer, AsepriteCel *cel) {
    if (take_word(in) != 32) return damaged(parser, "a tile is not of 32 bits");
    for (size_t i = 0; i < COUNT_OF(cel->tile_masks); i++) cel->tile_masks[i] = take(in, 4);
    take_bytes(in, 10);
    const AsepriteTileset *tilesets = ITEMS_OF(parser->art->tilesets, AsepriteTileset);
    for (int i = 0; i < ITEM_COUNT(parser->art->tilesets, AsepriteTileset); i++) {
        if (tilesets[i].id == layer->tileset && tilesets[i].packed.size > 0) cel->tileset = i;
    }
    return cel->tileset >= 0 || error_set(parser->error, "a tilemap's tileset is not in the file");
}

static bool count_cel(Parser *parser, const AsepriteCel *cel) {
    int64_t area = (int64_t)cel->width * cel->height;
    if (!add_work(parser, area)) return false;
    if (cel->tileset < 0) return true;
    const AsepriteTileset *tileset =
        ITEMS_OF(parser->art->tilesets, AsepriteTileset) + cel->tileset;
    return add_work(parser, (int64_t)tileset->count * tileset->width * tileset->height) &&
           add_work(parser, (int64_t)parser->art->width * parser->art->height);
}

/* Only the cels that show are kept. */
static bool read_cel(Parser *parser, Cursor *in) {
    Aseprite *art = parser->art;
    AsepriteCel cel = {.layer = take_word(in), .tileset = -1};
    cel.x = (int16_t)take_word(in);
    cel.y = (int16_t)take_word(in);
    cel.opacity = take_byte(in);
    int type = take_word(in);
    cel.z = (int16_t)take_word(in);
    take_bytes(in, 5);
    if (cel.layer >= ITEM_COUNT(art->layers, AsepriteLayer))
        return damaged(parser, "a cel has no layer");
    const AsepriteLayer *layer = ITEMS_OF(art->layers, AsepriteLayer) + cel.layer;
    if (!layer->shows || layer->is_group) return true;
    if (type > CEL_TILES)
        return error_set(parser->error, "a cel is of a kind that Cairn does not know");
    if (type == CEL_LINKED) {
        if (!follow_link(parser, take_word(in), &cel)) return false;
    } else {
        cel.width = take_word(in);
        cel.height = take_word(in);
        cel.packed = type != CEL_RAW;
        if (type == CEL_TILES && !read_tiles(parser, in, layer, &cel)) return false;
        cel.data = in->rest;
    }
    buffer_append(&art->cels, &cel, sizeof cel);
    return count_cel(parser, &cel);
}

static bool read_tags(Parser *parser, Cursor *in) {
    Animation *animation = &parser->art->animation;
    int count = take_word(in), last = animation->frame_count - 1;
    take_bytes(in, 8);
    for (; count > 0 && !in->ran_out; count--) {
        AnimationTag tag = {.first = int_min(take_word(in), last)};
        tag.last = int_clamp(take_word(in), tag.first, last);
        int direction = take_byte(in);
        tag.backwards = direction & 1;
        tag.bounces = direction & 2;
        tag.passes = take_word(in);
        take_bytes(in, 10);
        tag.name = take_string(in);
        buffer_append(&animation->tags, &tag, sizeof tag);
    }
    return within(parser, ITEM_COUNT(animation->tags, AnimationTag), MAX_NAMED, "tags");
}

static void take_numbers(Cursor *in, int32_t *numbers, int count) {
    for (int i = 0; i < count; i++) numbers[i] = (int32_t)take(in, 4);
}

static bool read_slice(Parser *parser, Cursor *in) {
    Buffer *keys = &parser->art->animation.slice_keys;
    uint32_t count = take(in, 4), flags = take(in, 4);
    take_bytes(in, 4);
    SliceKey key = {take_string(in), parser->slices++, .has_center = flags & SLICE_CENTER,
                    .has_pivot = flags & SLICE_PIVOT};
    if (!within(parser, (int64_t)ITEM_COUNT(*keys, SliceKey) + count, MAX_NAMED, "slices"))
        return false;
    for (; count > 0; count--) {
        key.frame = take(in, 4);
        take_numbers(in, key.box, 4);
        take_numbers(in, key.center, key.has_center ? 4 : 0);
        take_numbers(in, key.pivot, key.has_pivot ? 2 : 0);
        buffer_append(keys, &key, sizeof key);
    }
    return true;
}

static bool read_chunk(Parser *parser, int type, Cursor *in) {
    switch (type) {
    case CHUNK_OLD_PALETTE: return read_old_palette(parser, in, false);
    case CHUNK_OLDEST_PALETTE: return read_old_palette(parser, in, true);
    case CHUNK_PALETTE: return read_palette(parser, in);
    case CHUNK_LAYER: return read_layer(parser, in);
    case CHUNK_TILESET: return read_tileset(parser, in);
    case CHUNK_CEL: return read_cel(parser, in);
    case CHUNK_TAGS: return read_tags(parser, in);
    case CHUNK_SLICE: return read_slice(parser, in);
    default: return true;
    }
}

static bool read_frame(Parser *parser, Cursor *file, int index) {
    Aseprite *art = parser->art;
    Cursor in = {take_bytes(file, (uint64_t)take(file, 4) - 4)};
    if (file->ran_out) return damaged(parser, "it is cut short");
    if (take_word(&in) != FRAME_MAGIC) return damaged(parser, "a frame is not where it should be");
    uint32_t few_chunks = take(&in, 2);
    int ms = take_word(&in);
    take_bytes(&in, 2);
    uint32_t chunks = take(&in, 4);
    art->animation.durations[index] = animation_duration(ms ? ms : parser->speed_ms);
    AsepriteFrame frame = {ITEM_COUNT(art->cels, AsepriteCel)};
    for (chunks = chunks ? chunks : few_chunks; chunks > 0; chunks--) {
        uint32_t size = take(&in, 4);
        int type = take_word(&in);
        Cursor chunk = {take_bytes(&in, (uint64_t)size - CHUNK_HEAD_BYTES)};
        if (!in.ran_out && !read_chunk(parser, type, &chunk)) return false;
        if (in.ran_out || chunk.ran_out) return damaged(parser, "a part of it is cut short");
        frame.end_cel = ITEM_COUNT(art->cels, AsepriteCel);
        if (frame.end_cel - frame.first_cel > ITEM_COUNT(art->layers, AsepriteLayer))
            return damaged(parser, "a frame has more cels than layers");
    }
    if (parser->palette_changed || index == 0)
        buffer_append(&art->palettes, &parser->palette, sizeof parser->palette);
    parser->palette_changed = false;
    frame.end_cel = ITEM_COUNT(art->cels, AsepriteCel);
    frame.palette = ITEM_COUNT(art->palettes, AsepritePalette) - 1;
    buffer_append(&art->frames, &frame, sizeof frame);
    return true;
}

static bool read_header(Parser *parser, Cursor *file) {
    Aseprite *art = parser->art;
    Cursor in = {{file->rest.data, size_min(file->rest.size, HEADER_BYTES)}};
    if (file->rest.size == 0) return error_set(parser->error, "the file is empty");
    take_bytes(file, HEADER_BYTES);
    take_bytes(&in, 4);
    if (take_word(&in) != FILE_MAGIC) return error_set(parser->error, "not an Aseprite file");
    if (file->ran_out) return damaged(parser, "it is cut short");
    int frames = take_word(&in);
    art->width = take_word(&in);
    art->height = take_word(&in);
    int depth = take_word(&in);
    parser->flags = take(&in, 4);
    parser->speed_ms = take_word(&in);
    take_bytes(&in, 8);
    art->transparent_index = (uint8_t)take_byte(&in);
    art->pixel_bytes = depth / 8;
    art->groups_apart = parser->flags & HAS_GROUPS_APART;
    if ((depth != 8 && depth != 16 && depth != 32) || !frames || !art->width || !art->height)
        return damaged(parser, "it has no size, frames or colour mode");
    if (!within(parser, int_max(art->width, art->height), MAX_IMAGE_SIDE, "pixels each way") ||
        !within(parser, frames, MAX_ANIMATION_PARTS, "frames")) {
        return false;
    }
    art->animation = (Animation){frames, memory_alloc((size_t)frames, sizeof(int))};
    return true;
}

bool aseprite_open(Bytes file, Aseprite *art, Error *error) {
    *art = (Aseprite){0};
    Parser parser = {art, error};
    Cursor in = {file};
    if (!read_header(&parser, &in)) return false;
    int frames = art->animation.frame_count;
    for (int i = 0; i < frames; i++) {
        if (!read_frame(&parser, &in, i)) return false;
    }
    int64_t canvases = (int64_t)frames * (1 + parser.groups) * art->width * art->height;
    return within(&parser, parser.work + canvases, MAX_ASEPRITE_WORK,
                  "pixels in all its frames and cels");
}

void aseprite_close(Aseprite *art) {
    Buffer *arrays[] = {&art->layers, &art->tilesets, &art->cels, &art->frames, &art->palettes};
    for (size_t i = 0; i < COUNT_OF(arrays); i++) buffer_free(arrays[i]);
    animation_free(&art->animation);
    *art = (Aseprite){0};
}

Palette aseprite_palette(const Aseprite *art) {
    const AsepritePalette *own = ITEMS_OF(art->palettes, AsepritePalette);
    Picture picture = {.color_count = own->count};
    memcpy(picture.colors, own->colors, sizeof picture.colors);
    return picture_palette(&picture);
}
