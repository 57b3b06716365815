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
    free(scene->gfx);
}

static void make_plane(Image *image, int width, int height) {
    free(image->pixels);
    *image = (Image){width, height, memory_alloc(1, image_bytes(width, height))};
}

/* ---- A map that is zoomed out: each pixel shows the middle one of those it stands for ---- */

enum { MAX_SHRUNK_COLORS = 16384 };

static int middle_of(int pixel, int step) {
    return pixel * step + step / 2;
}

static uint8_t tile_pixel(const LayerView *view, int32_t cell, int x, int y) {
    const Tile *tile = mapset_tile(view->set, layer_tiles_drawn(view->layer), tile_number(cell));
    if (!tile || tile->picture == NO_PICTURE) return TRANSPARENT;
    const Image *image = &view->art[tile->picture]->image;
    return image->pixels[piece_source(&(Piece){image, tile->part, tile_flips(cell)}, x, y)];
}

/* A view may hold a hundred thousand cells of each layer, but its pixels fall on only a few places
 * of a tile, `period` of them each way. So the colours of every tile at those places are looked up
 * first, into a table whose first entry is for an empty cell. False if they do not fit in it. */
static bool shrink_grid(Gfx *gfx, const MapShot *shot, const LayerView *view, TileLayer grid) {
    Box box = gfx->clip;
    const MapLayer *layer = view->layer;
    int side = layer->tile_width, step = shot->step, period = side / int_min(side & -side, step);
    int left = middle_of(shot->x, step) - layer->x, top = middle_of(shot->y, step) - layer->y;
    uint32_t count = (uint32_t)grid.bank.count + 1;
    uint8_t colors[MAX_SHRUNK_COLORS];
    if ((uint64_t)count * (uint64_t)(period * period) > sizeof colors) return false;
    for (int i = 0; i < period * period; i++) {
        int x = wrap(left + i % period * step, side), y = wrap(top + i / period * step, side);
        for (uint32_t n = 0; n < count; n++)
            colors[(uint32_t)i * count + n] = tile_pixel(view, (int32_t)n - 1, x, y);
    }
    struct {
        int cell, colors;
    } columns[MAX_IMAGE_SIDE];
    int first = box.left, end = box.left;
    for (int x = box.left; x < box.right; x++) {
        int at = left + x * step;
        first += at < 0;
        end += at < layer->cells.cols * side;
        columns[x].cell = at / side, columns[x].colors = x % period * (int)count;
    }
    for (int y = box.top; y < box.bottom; y++) {
        int at = top + y * step;
        if (at < 0 || at >= layer->cells.rows * side) continue;
        const int32_t *cells = grid.cells + at / side * layer->cells.cols;
        const uint8_t *known = colors + y % period * period * (int)count;
        uint8_t row[MAX_IMAGE_SIDE + IMAGE_SLACK];
        for (int x = first; x < end; x++) {
            uint32_t n = (uint32_t)cells[columns[x].cell] + 1;
            row[x] = LIKELY(n < count)
                         ? known[(uint32_t)columns[x].colors + n]
                         : tile_pixel(view, (int32_t)(n - 1), (left + x * step) % side, at % side);
        }
        if (first < end) gfx_row(gfx, first, y, end - first, row + first);
    }
    return true;
}

/* Any other layer is drawn at its full size, but only the rows that are needed. */
static void shrink_by_rows(Gfx *gfx, const MapShot *shot, const LayerView *view) {
    Image plane = gfx->target;
    Box box = gfx->clip;
    int step = shot->step, run = MAX_IMAGE_SIDE / step;
    uint8_t row[MAX_IMAGE_SIDE + IMAGE_SLACK] = {0};
    gfx_set_target(gfx, (Image){MAX_IMAGE_SIDE, 1, row});
    for (int y = box.top; y < box.bottom; y++) {
        for (int x = box.left; x < box.right; x += run) {
            int count = int_min(run, box.right - x);
            uint8_t *out = image_at(plane, x, y);
            for (int i = 0; i < count; i++) row[middle_of(i, step)] = out[i];
            gfx_clip(gfx, 0, 0, count * step, 1);
            layer_draw(gfx, view, -(shot->x + x) * step, -middle_of(shot->y + y, step));
            for (int i = 0; i < count; i++) out[i] = row[middle_of(i, step)];
        }
    }
    gfx_set_target(gfx, plane);
}

static void compose_layer(MapScene *scene, const MapShot *shot, ShotLayer wanted, Box box) {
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
    gfx_set_target(scene->gfx, scene->planes[!wanted.faded]);
    gfx_clip(scene->gfx, box.left, box.top, box.right - box.left, box.bottom - box.top);
    if (shot->step == 1) {
        layer_draw(scene->gfx, &view, -shot->x, -shot->y);
        return;
    }
    TileLayer grids[MAX_PLANES];
    bool copied = layer.opacity == ALPHA_FULL && layer.look.blend == BLEND_NORMAL;
    int count = copied ? layer_grids(&view, grids) : 0;
    int done = 0;
    while (done < count && shrink_grid(scene->gfx, shot, &view, grids[done])) done++;
    if (done == 0) shrink_by_rows(scene->gfx, shot, &view);
}

static void compose_box(MapScene *scene, const MapShot *shot, Box box) {
    if (box_is_empty(box)) return;
    for (int i = 0; i < 2; i++) {
        for (int y = box.top; y < int_min(box.bottom, scene->planes[i].height); y++)
            memset(image_at(scene->planes[i], box.left, y), TRANSPARENT,
                   (size_t)(box.right - box.left));
    }
    for (int i = 0; i < shot->layer_count; i++) compose_layer(scene, shot, shot->layers[i], box);
}

void map_scene_compose(MapScene *scene, const MapShot *shot, Box changed) {
    bool any_faded = false;
    for (int i = 0; i < shot->layer_count; i++) any_faded |= shot->layers[i].faded;
    Box all = {0, 0, shot->width, shot->height};
    int dx = scene->x - shot->x, dy = scene->y - shot->y;
    Box kept = box_cut(all, dx, dy, shot->width, shot->height);
    changed = box_cut(all, (Coord)changed.left - shot->x, (Coord)changed.top - shot->y,
                      (Coord)changed.right - changed.left, (Coord)changed.bottom - changed.top);
    for (int i = 0; i < 2; i++) {
        Image *plane = &scene->planes[i];
        int height = i == 1 || any_faded ? shot->height : 0;
        if (!plane->pixels || plane->width != shot->width || plane->height != height) {
            make_plane(plane, shot->width, height);
            changed = all;
        } else if (height > 0 && !box_is_empty(kept)) {
            uint8_t *to = image_at(*plane, kept.left, kept.top);
            memmove(to, image_at(*plane, kept.left - dx, kept.top - dy),
                    (size_t)(image_at(*plane, kept.right, kept.bottom - 1) - to));
        }
    }
    scene->x = shot->x, scene->y = shot->y;
    if (!scene->gfx) scene->gfx = memory_alloc(1, sizeof *scene->gfx);
    if (memcmp(&scene->gfx->palette, &scene->cart->palette, sizeof(Palette)) != 0)
        gfx_init(scene->gfx, scene->planes[1], &scene->cart->palette);
    compose_box(scene, shot, changed);
    if (memcmp(&changed, &all, sizeof all) == 0) return;
    compose_box(scene, shot, (Box){0, 0, all.right, kept.top});
    compose_box(scene, shot, (Box){0, kept.bottom, all.right, all.bottom});
    compose_box(scene, shot, (Box){0, kept.top, kept.left, kept.bottom});
    compose_box(scene, shot, (Box){kept.right, kept.top, all.right, kept.bottom});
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
    ptrdiff_t corner = piece_source(&piece, 0, 0);
    ptrdiff_t along = piece_source(&piece, 1, 0) - corner,
              pitch = piece_source(&piece, 0, 1) - corner;
    const uint8_t *pixels = piece.image->pixels + corner;
    for (int y = box.top; y < box.bottom; y++) {
        double dx = box.left + 0.5 - place.x, dy = y + 0.5 - place.y;
        double u = (dx * cos + dy * sin) * across, v = (dy * cos - dx * sin) * down;
        uint8_t colors[MAX_IMAGE_SIDE];
        for (int i = 0; i < box.right - box.left; i++, u += cos * across, v -= sin * down) {
            bool inside = u >= 0 && v >= 0 && u < width && v < height;
            colors[i] = inside ? pixels[(int)u * along + (int)v * pitch] : TRANSPARENT;
        }
        surface_row(surface, box.left, y, box.right - box.left, colors, false);
    }
}
