/* Flattening a frame of an Aseprite file, as Aseprite shows it. */
#include "formats/aseprite.h"

#include "base/memory.h"
#include "formats/compress.h"
#include "gfx/tiles.h"

#include <stdlib.h>

typedef struct {
    const Aseprite *art;
    const AsepriteFrame *frame;
    const AsepritePalette *palette;
    uint8_t *indices; /* if the file is indexed: the last that was drawn on each pixel */
} Flattening;

/* A cel as it is being drawn. */
typedef struct {
    const Flattening *job;
    const AsepriteLayer *layer;
    int opacity;
    Rgba *canvas;
} Brush;

static size_t area_of(const Aseprite *art) {
    return (size_t)art->width * (size_t)art->height;
}

static void draw_pixel(const Brush *brush, const uint8_t *pixel, int x, int y) {
    const Aseprite *art = brush->job->art;
    size_t at = (size_t)y * (size_t)art->width + (size_t)x;
    Rgba color;
    if (art->pixel_bytes == 1) {
        if (*pixel == art->transparent_index && !brush->layer->is_background) return;
        color = brush->job->palette->colors[*pixel];
        if (color.a > 0 && brush->opacity > 0) brush->job->indices[at] = *pixel;
    } else if (art->pixel_bytes == 2) {
        color = (Rgba){pixel[0], pixel[0], pixel[0], pixel[1]};
    } else {
        memcpy(&color, pixel, sizeof color);
    }
    brush->canvas[at] = blend_over(brush->canvas[at], color, brush->opacity, brush->layer->blend);
}

/* The piece's image has no pixels of its own, and only gives the width of `pixels`. */
static void draw_piece(const Brush *brush, const uint8_t *pixels, const Piece *piece, Box bounds) {
    Box box = box_cut(bounds, piece->x, piece->y, piece_width(piece), piece_height(piece));
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x++)
            draw_pixel(brush, pixels + piece_source(piece, x, y) * brush->job->art->pixel_bytes, x,
                       y);
    }
}

/* NULL if it is damaged. */
static uint8_t *unpack(Bytes data, bool packed, size_t size) {
    uint8_t *out = memory_alloc(size + 1, 1);
    if (packed ? inflate_exactly(data, out, size) : data.size >= size)
        return packed ? out : memcpy(out, data.data, size);
    free(out);
    return NULL;
}

static bool draw_tiles(const Brush *brush, const AsepriteCel *cel, const uint8_t *cells) {
    const Aseprite *art = brush->job->art;
    const AsepriteTileset *tileset = ITEMS_OF(art->tilesets, AsepriteTileset) + cel->tileset;
    int width = tileset->width, height = tileset->height;
    Image strip = {width, height * tileset->count};
    uint8_t *pixels = unpack(tileset->packed, true, image_area(strip) * (size_t)art->pixel_bytes);
    if (!pixels) return false;
    for (int i = 0; i < cel->width * cel->height; i++) {
        uint32_t cell;
        memcpy(&cell, cells + (size_t)i * sizeof cell, sizeof cell);
        uint32_t number = cell & cel->tile_masks[0];
        if (number >= (uint32_t)tileset->count) continue;
        Piece piece = {&strip, {0, (int)number * height, width, (int)(number + 1) * height}};
        for (int bit = 0; bit < 3; bit++) {
            if (cell & cel->tile_masks[1 + bit]) piece.flip |= 1 << bit;
        }
        piece.x = cel->x + (Coord)(i % cel->width) * width;
        piece.y = cel->y + (Coord)(i / cel->width) * height;
        Box canvas = {0, 0, art->width, art->height};
        draw_piece(brush, pixels, &piece, box_cut(canvas, piece.x, piece.y, width, height));
    }
    free(pixels);
    return true;
}

static bool draw_cel(const Flattening *job, const AsepriteCel *cel, Rgba *canvas) {
    const Aseprite *art = job->art;
    const AsepriteLayer *layer = ITEMS_OF(art->layers, AsepriteLayer) + cel->layer;
    Brush brush = {job, layer, blend_scale(cel->opacity, layer->opacity), canvas};
    Image shape = {cel->width, cel->height};
    if (image_area(shape) == 0) return true;
    size_t each = cel->tileset >= 0 ? sizeof(uint32_t) : (size_t)art->pixel_bytes;
    uint8_t *data = unpack(cel->data, cel->packed, image_area(shape) * each);
    bool whole = data && (cel->tileset < 0 || draw_tiles(&brush, cel, data));
    if (whole && cel->tileset < 0) {
        draw_piece(&brush, data, &(Piece){&shape, image_box(shape), FLIP_NONE, cel->x, cel->y},
                   (Box){0, 0, art->width, art->height});
    }
    free(data);
    return whole;
}

/* A cel, or a group that is flattened by itself. */
typedef struct {
    int layer, z;
    const AsepriteCel *cel;
} Turn;

/* A cel's z moves it by that many layers. */
static int by_turn(const void *first, const void *second) {
    const Turn *a = first, *b = second;
    int order = (a->layer + a->z) - (b->layer + b->z);
    return order ? order : a->z != b->z ? a->z - b->z : (a->cel > b->cel) - (a->cel < b->cel);
}

static bool draw_layers(const Flattening *job, int first, int level, Rgba *canvas);

static bool draw_group(const Flattening *job, int index, Rgba *canvas) {
    const AsepriteLayer *group = ITEMS_OF(job->art->layers, AsepriteLayer) + index;
    Rgba *own = memory_alloc(area_of(job->art), sizeof *own);
    bool whole = draw_layers(job, index + 1, group->level + 1, own);
    for (size_t at = 0; at < area_of(job->art); at++)
        canvas[at] = blend_over(canvas[at], own[at], group->opacity, group->blend);
    free(own);
    return whole;
}

/* Draws the layers from `first` on that are at least `level` deep. */
static bool draw_layers(const Flattening *job, int first, int level, Rgba *canvas) {
    const Aseprite *art = job->art;
    const AsepriteLayer *layers = ITEMS_OF(art->layers, AsepriteLayer);
    Buffer list = {0};
    int end = first;
    for (; end < ITEM_COUNT(art->layers, AsepriteLayer) && layers[end].level >= level; end++) {
        if (art->groups_apart && layers[end].is_group && layers[end].shows &&
            layers[end].level == level)
            buffer_append(&list, &(Turn){end}, sizeof(Turn));
    }
    for (int i = job->frame->first_cel; i < job->frame->end_cel; i++) {
        const AsepriteCel *cel = ITEMS_OF(art->cels, AsepriteCel) + i;
        if (cel->layer < first || cel->layer >= end) continue;
        if (!art->groups_apart || layers[cel->layer].level == level)
            buffer_append(&list, &(Turn){cel->layer, cel->z, cel}, sizeof(Turn));
    }
    Turn *turns = ITEMS_OF(list, Turn);
    int count = ITEM_COUNT(list, Turn);
    if (count > 1) qsort(turns, (size_t)count, sizeof *turns, by_turn);
    bool whole = true;
    for (int i = 0; whole && i < count; i++)
        whole = turns[i].cel ? draw_cel(job, turns[i].cel, canvas)
                             : draw_group(job, turns[i].layer, canvas);
    buffer_free(&list);
    return whole;
}

/* Makes the picture an indexed one, if its indices give all its colours. */
static bool keep_indices(const Flattening *job, const Rgba *canvas, Picture *picture) {
    const Aseprite *art = job->art;
    memcpy(picture->colors, job->palette->colors, sizeof picture->colors);
    for (size_t at = 0; at < area_of(art); at++) {
        if (canvas[at].a == 0) picture->colors[art->transparent_index].a = 0;
    }
    for (size_t at = 0; at < area_of(art); at++) {
        Rgba color = picture->colors[job->indices[at]];
        if (canvas[at].a == 0 ? color.a > 0 : memcmp(&color, &canvas[at], sizeof color) != 0)
            return false;
    }
    picture->color_count = int_max(job->palette->count, 1);
    return true;
}

bool aseprite_frame(const Aseprite *art, int frame, Picture *picture, Error *error) {
    Flattening job = {art, ITEMS_OF(art->frames, AsepriteFrame) + frame};
    job.palette = ITEMS_OF(art->palettes, AsepritePalette) + job.frame->palette;
    if (art->pixel_bytes == 1)
        job.indices = memset(memory_alloc(area_of(art), 1), art->transparent_index, area_of(art));
    Rgba *canvas = memory_alloc(area_of(art), sizeof *canvas);
    *picture = (Picture){art->width, art->height};
    bool whole = draw_layers(&job, 0, 0, canvas);
    if (whole) {
        bool indexed = job.indices && keep_indices(&job, canvas, picture);
        picture->pixels = indexed ? job.indices : (uint8_t *)canvas;
    }
    if (picture->pixels != job.indices) free(job.indices);
    if (picture->pixels != (uint8_t *)canvas) free(canvas);
    return whole ||
           error_set(error, "the Aseprite file is damaged: frame %d cannot be unpacked", frame + 1);
}

bool aseprite_decode(Bytes file, Picture *picture, Error *error) {
    Aseprite art;
    bool decoded = aseprite_open(file, &art, error) && aseprite_frame(&art, 0, picture, error);
    aseprite_close(&art);
    return decoded;
}
