#include "editors/map_scene.h"

#include "base/maths.h"
#include "base/memory.h"
#include "gfx/tiles.h"

#include <stdlib.h>

bool map_scene_open(MapScene *scene, const char *name, CartFiles *files, Error *error) {
    Cart *cart = cart_create(files, name, CART_MAIN_FILE);
    bool ok = cart_decode(cart, (CartStyle){0}, scene->cart, error);
    if (ok && cart->map_set_count != 1) {
        const char *problem = cart_files_problem_of(&cart->files, name);
        ok = error_set(error, "%s", problem ? problem : "it is not a map");
    }
    if (ok) cart_hold(&scene->cart, cart);
    cart_release(cart);
    return ok;
}

void map_scene_free(MapScene *scene) {
    cart_release(scene->cart);
    for (size_t i = 0; i < COUNT_OF(scene->planes); i++) free(scene->planes[i].pixels);
    free(scene->row.pixels);
    free(scene->gfx);
}

static void make_blank(Image *image, int width, int height) {
    if (!image->pixels || width != image->width || height != image->height) {
        free(image->pixels);
        *image = (Image){width, height, memory_alloc(1, image_bytes(width, height))};
    }
    memset(image->pixels, TRANSPARENT, image_area(*image));
}

/* ---- A map that is shrunk. Each pixel is the map's in the middle of those that it stands for.
 * ---- */

static int middle_of(int pixel, int step) {
    return pixel * step + step / 2;
}

/* Of a tile that is flipped, animated or of another picture. */
static uint8_t odd_pixel(const LayerView *view, int32_t cell, int x, int y) {
    const Tile *tile = mapset_tile(view->set, layer_tiles_drawn(view->layer), tile_number(cell));
    if (!tile || tile->picture == NO_PICTURE) return TRANSPARENT;
    const Image *image = &view->art[tile->picture]->image;
    return image->pixels[piece_source(&(Piece){image, tile->part, tile_flips(cell)}, x, y)];
}

/* A view of a large map may hold a hundred thousand cells of each layer, in no order that the
 * processor could guess. So an empty cell costs no branch. */
static void shrink_grid(Image plane, const MapShot *shot, const LayerView *view, TileLayer grid) {
    const MapLayer *layer = view->layer;
    int side = layer->tile_width, first = 0, end = 0;
    struct {
        int cell, pixel;
    } columns[MAX_IMAGE_SIDE];
    for (int x = 0; x < plane.width; x++) {
        int at = middle_of(shot->x + x, shot->step) - layer->x;
        first += at < 0;
        end += at < layer->cells.cols * side;
        columns[x].cell = at / side, columns[x].pixel = at % side;
    }
    const TileBank bank = grid.bank;
    for (int y = 0; y < plane.height; y++) {
        int at = middle_of(shot->y + y, shot->step) - layer->y;
        if (at < 0 || at >= layer->cells.rows * side) continue;
        const int32_t *cells = grid.cells + at / side * layer->cells.cols;
        const uint8_t *line = image_at(*bank.image, 0, at % side);
        uint8_t *out = image_at(plane, 0, y);
        for (int x = first; x < end; x++) {
            int32_t cell = cells[columns[x].cell];
            uint32_t empty = -(uint32_t)(cell == TILE_NONE), number = (uint32_t)cell & ~empty;
            uint32_t corner = LIKELY(number < (uint32_t)bank.count)
                                  ? (uint32_t)(bank.corners[number] - bank.base) & ~empty
                                  : UINT32_MAX;
            uint8_t color = UNLIKELY(corner >> CORNER_SHIFT)
                                ? odd_pixel(view, cell, columns[x].pixel, at % side)
                                : line[corner + (uint32_t)columns[x].pixel] | (uint8_t)empty;
            out[x] ^= (out[x] ^ color) & -(color != TRANSPARENT);
        }
    }
}

/* Any other layer is drawn at its full size, but only the rows that are needed. */
static void shrink_by_rows(MapScene *scene, Image plane, const MapShot *shot,
                           const LayerView *view) {
    int step = shot->step, run = MAX_IMAGE_SIDE / step;
    make_blank(&scene->row, MAX_IMAGE_SIDE, 1);
    gfx_set_target(scene->gfx, scene->row);
    for (int y = 0; y < plane.height; y++) {
        for (int x = 0; x < plane.width; x += run) {
            int count = int_min(run, plane.width - x);
            uint8_t *out = image_at(plane, x, y);
            for (int i = 0; i < count; i++) scene->row.pixels[middle_of(i, step)] = out[i];
            gfx_clip(scene->gfx, 0, 0, count * step, 1);
            layer_draw(scene->gfx, view, -(shot->x + x) * step, -middle_of(shot->y + y, step));
            for (int i = 0; i < count; i++) out[i] = scene->row.pixels[middle_of(i, step)];
        }
    }
    gfx_reset_clip(scene->gfx);
}

static void compose_layer(MapScene *scene, const MapShot *shot, ShotLayer wanted) {
    const CartMapSet *asset = scene->cart->map_sets;
    const Level *level = mapset_level(asset->set, shot->level);
    MapLayer layer = level->layers[wanted.index];
    if (layer.kind == LAYER_GROUP || layer.kind == LAYER_OBJECTS) return;
    if (wanted.cells) layer.cells = (TileMap){wanted.cells->width, wanted.cells->height};
    LayerView view = {
        asset->set,     level,
        &layer,         asset->layer_art + layer.tint * mapset_picture_count(asset->set),
        asset->corners, wanted.cells ? wanted.cells->cells : layer.cells.tiles,
        shot->time_ms};
    Image plane = scene->planes[!wanted.faded];
    if (shot->step == 1) {
        gfx_set_target(scene->gfx, plane);
        layer_draw(scene->gfx, &view, -shot->x, -shot->y);
        return;
    }
    TileLayer grids[MAX_PLANES];
    bool copied = layer.opacity == ALPHA_FULL && layer.look.blend == BLEND_NORMAL;
    int count = copied ? layer_grids(&view, grids) : 0;
    for (int i = 0; i < count; i++) shrink_grid(plane, shot, &view, grids[i]);
    if (count == 0) shrink_by_rows(scene, plane, shot, &view);
}

void map_scene_compose(MapScene *scene, const MapShot *shot, const ShotLayer *layers, int count) {
    bool any_faded = false;
    for (int i = 0; i < count; i++) any_faded |= layers[i].faded;
    make_blank(&scene->planes[0], shot->width, any_faded ? shot->height : 0);
    make_blank(&scene->planes[1], shot->width, shot->height);
    if (!scene->gfx) scene->gfx = memory_alloc(1, sizeof *scene->gfx);
    if (memcmp(&scene->gfx->palette, &scene->cart->palette, sizeof(Palette)) != 0)
        gfx_init(scene->gfx, scene->planes[1], &scene->cart->palette);
    for (int i = 0; i < count; i++) compose_layer(scene, shot, layers[i]);
}

void map_scene_draw_tile(const MapScene *scene, Surface *surface, Box clip, int32_t cell,
                         TilePlace place) {
    const MapSet *set = map_scene_set(scene);
    const Tile *tile = mapset_tile(set, mapset_all_tiles(set), tile_number(cell));
    if (!tile || tile->picture == NO_PICTURE || !(place.width > 0 && place.height > 0)) return;
    Piece piece = {&scene->cart->map_sets->layer_art[tile->picture]->image, tile->part,
                   tile_flips(cell)};
    double cos = 1, sin = 0, before = 0, right = place.width, below = place.height;
    if (place.angle != 0) {
        cos = maths_cos(place.angle), sin = maths_sin(place.angle);
        before = right = below = place.width + place.height;
    }
    Box box = box_cut(clip, (Coord)(place.x - before), (Coord)(place.y - before),
                      (Coord)(before + right + 1), (Coord)(before + below + 1));
    double width = piece_width(&piece), height = piece_height(&piece);
    double across = width / place.width, down = height / place.height;
    for (int y = box.top; y < box.bottom; y++) {
        double dx = box.left + 0.5 - place.x, dy = y + 0.5 - place.y;
        double u = (dx * cos + dy * sin) * across, v = (dy * cos - dx * sin) * down;
        uint8_t colors[MAX_IMAGE_SIDE];
        for (int i = 0; i < box.right - box.left; i++, u += cos * across, v -= sin * down) {
            bool inside = u >= 0 && v >= 0 && u < width && v < height;
            colors[i] =
                inside ? piece.image->pixels[piece_source(&piece, (int)u, (int)v)] : TRANSPARENT;
        }
        surface_row(surface, box.left, y, box.right - box.left, colors);
    }
}
