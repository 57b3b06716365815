/* Drawing a layer and reading its pixels are one walk over the pieces that reach into a box. */
#include "maps/view.h"

#include "base/memory.h"
#include "gfx/tiles.h"

typedef struct {
    const LayerView *view;
    Box box;
    Coord x, y; /* of the layer's corner, in the same pixels as the box */
    Countdown *countdown;
    Gfx *gfx; /* to draw on; or NULL, to find the colour of the box's one pixel */
    Blend blend;
    uint8_t color; /* so far */
} Walk;

static void look_at(Walk *walk, const MapArt *art, const Piece *piece, int opacity) {
    Box box = box_cut(walk->box, piece->x, piece->y, piece_width(piece), piece_height(piece));
    if (box_is_empty(box) || opacity < ALPHA_HALF) return;
    ptrdiff_t at = piece_source(piece, box.left, box.top);
    bool shows = art->colors ? art->colors[at].a * opacity >= ALPHA_HALF * ALPHA_FULL
                             : art->image.pixels[at] != TRANSPARENT;
    if (shows) walk->color = art->image.pixels[at];
}

static bool is_soft(const MapArt *art, Box part) {
    int across = soft_squares(art->image.width), first = part.left / SOFT_SQUARE;
    for (int y = part.top / SOFT_SQUARE; y < soft_squares(part.bottom); y++) {
        if (memchr(art->soft + y * across + first, true,
                   (size_t)(soft_squares(part.right) - first)))
            return true;
    }
    return false;
}

int32_t *mapset_corners(const MapSet *set, const MapArt *const *art) {
    TileRange all = mapset_all_tiles(set);
    int32_t *corners = memory_alloc((size_t)all.count + 1, sizeof *corners);
    for (int i = 0; i < all.count; i++) {
        const Tile *tile = mapset_tile(set, all, i);
        corners[i] = NO_CORNER;
        if (tile->picture == NO_PICTURE || tile->picture >= MAX_CORNER_IMAGES) continue;
        const MapArt *own = art[tile->picture];
        if (tile->frame_count > 0 || box_is_empty(tile->part) ||
            (own->soft && is_soft(own, tile->part)))
            continue;
        corners[i] =
            (tile->picture << CORNER_SHIFT) + tile->part.top * own->image.width + tile->part.left;
    }
    return corners;
}

ALWAYS_INLINE void meet(Walk *walk, const MapArt *art, const Piece *piece, int opacity) {
    Blend blend = walk->blend;
    if (!walk->gfx) {
        look_at(walk, art, piece, opacity);
    } else if (LIKELY(opacity == ALPHA_FULL && blend == BLEND_NORMAL &&
                      !(art->soft && is_soft(art, piece->part)))) {
        gfx_piece(walk->gfx, piece);
    } else {
        gfx_piece_blended(walk->gfx, piece, art->colors, opacity, blend);
    }
}

static const Tile *frame_due(const LayerView *view, const Tile *tile) {
    int64_t time = view->time_ms % tile->frames[tile->frame_count - 1].end_ms;
    int low = 0, high = tile->frame_count - 1;
    while (low < high) {
        int middle = (low + high) / 2;
        if (tile->frames[middle].end_ms <= time) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return mapset_tile(view->set, mapset_all_tiles(view->set), tile->frames[low].tile);
}

/* The tile that a cell shows now, or NULL. */
ALWAYS_INLINE const Tile *tile_shown(const LayerView *view, TileRange tiles, int32_t cell) {
    const Tile *tile = mapset_tile(view->set, tiles, tile_number(cell));
    if (tile && UNLIKELY(tile->frame_count > 0)) tile = frame_due(view, tile);
    return tile && tile->picture != NO_PICTURE ? tile : NULL;
}

ALWAYS_INLINE void meet_corner(Walk *walk, TileRange tiles, int32_t cell, Coord x, Coord y,
                               int opacity) {
    const Tile *tile = tile_shown(walk->view, tiles, cell);
    if (!tile) return;
    const MapArt *art = walk->view->art[tile->picture];
    meet(walk, art, &(Piece){&art->image, tile->part, tile_flips(cell), x, y}, opacity);
}

/* A tile stands on the bottom left corner of its cell. */
ALWAYS_INLINE void meet_cell(Walk *walk, int32_t cell, int col, int row) {
    const MapLayer *layer = walk->view->layer;
    const Tile *tile = tile_shown(walk->view, layer_tiles_drawn(layer), cell);
    if (!tile) return;
    const MapArt *art = walk->view->art[tile->picture];
    Piece piece = {&art->image, tile->part, tile_flips(cell)};
    piece.x = walk->x + (Coord)col * layer->tile_width + tile->tileset->offset_x;
    piece.y = walk->y + (Coord)(row + 1) * layer->tile_height - piece_height(&piece) +
              tile->tileset->offset_y;
    meet(walk, art, &piece, layer->opacity);
}

static bool is_edited(const LayerView *view) {
    return view->cells != view->layer->cells.tiles;
}

static bool cell_is_edited(const LayerView *view, int32_t index) {
    return index >= 0 && view->cells[index] != view->layer->cells.tiles[index];
}

static Coord floor_divide(Coord a, int b) {
    return a / b - (a % b < 0);
}

/* A cart may have put any of the set's tiles in a layer that it has changed. */
static bool cells_fit(const LayerView *view) {
    const MapLayer *layer = view->layer;
    int side = view->set->tile_side;
    return is_edited(view) ? layer->tile_width == side && layer->tile_height == side : layer->fits;
}

int layer_grids(const LayerView *view, TileLayer grids[MAX_PLANES]) {
    const MapLayer *layer = view->layer;
    const Stamps *stamps = &layer->stamps;
    int picture = layer->main_picture;
    int count = stamps->count > 0 ? stamps->plane_count * !is_edited(view)
                                  : layer->kind == LAYER_TILES && cells_fit(view);
    if (count == 0 || (unsigned)picture >= MAX_CORNER_IMAGES ||
        layer->tile_width != layer->tile_height)
        return 0;
    TileRange tiles = layer_tiles_drawn(layer);
    TileBank bank = {&view->art[picture]->image, tiles.count, view->corners + tiles.first,
                     picture << CORNER_SHIFT};
    for (int i = 0; i < count; i++)
        grids[i] = (TileLayer){stamps->count > 0 ? stamps->planes[i] : view->cells, bank};
    return count;
}

/* The cells whose tiles may reach into the box. */
static Box cells_near(const Walk *walk, bool fit) {
    const MapLayer *layer = walk->view->layer;
    int width = layer->tile_width, height = layer->tile_height;
    Box reach = fit ? (Box){0, -height, width, 0} : walk->view->set->tile_bounds;
    Coord left = floor_divide(walk->box.left - walk->x - reach.right, width) + 1;
    Coord right = floor_divide(walk->box.right - 1 - walk->x - reach.left, width) + 1;
    Coord top = floor_divide(walk->box.top - walk->y - reach.bottom, height);
    Coord bottom = floor_divide(walk->box.bottom - 1 - walk->y - reach.top, height);
    Box all = {0, 0, layer->cells.cols, layer->cells.rows};
    return box_cut(all, left, top, right - left, bottom - top);
}

/* Tiles of the usual size that are only copied are drawn in strips. */
static void walk_grid(Walk *walk, const TileLayer *grid, Box near) {
    const MapLayer *layer = walk->view->layer;
    bool in_strips = walk->gfx && layer->tile_width == TILE_SIZE && layer->opacity == ALPHA_FULL &&
                     walk->blend == BLEND_NORMAL;
    for (int row = near.top; row < near.bottom; row++) {
        countdown_spend(walk->countdown, (near.right - near.left) * WORD);
        for (int col = near.left; col < near.right; col += STRIP_TILES) {
            const int32_t *cells = grid->cells + row * layer->cells.cols + col;
            int count = int_min(near.right - col, STRIP_TILES);
            uint32_t rest = UINT32_MAX >> (32 - count);
            if (in_strips) {
                rest =
                    gfx_strip(walk->gfx, &grid->bank, cells, count,
                              (int)(walk->x + col * TILE_SIZE), (int)(walk->y + row * TILE_SIZE));
            }
            for (; rest; rest &= rest - 1)
                meet_cell(walk, cells[__builtin_ctz(rest)], col + __builtin_ctz(rest), row);
        }
    }
}

static void walk_cells(Walk *walk) {
    const LayerView *view = walk->view;
    const Level *level = view->level;
    bool only_edited = view->layer->stamps.count > 0;
    Box near = cells_near(walk, cells_fit(view));
    int cols = near.right - near.left, rows = near.bottom - near.top;
    for (int j = 0; j < rows; j++) {
        countdown_spend(walk->countdown, cols);
        int row = level->from_bottom ? near.bottom - 1 - j : near.top + j;
        for (int i = 0; i < cols; i++) {
            int col = level->from_right ? near.right - 1 - i : near.left + i;
            int index = row * view->layer->cells.cols + col;
            if (view->cells[index] == TILE_NONE) continue;
            if (!only_edited || cell_is_edited(view, index))
                meet_cell(walk, view->cells[index], col, row);
        }
    }
}

typedef bool StampVisitor(void *user, const Stamp *stamp);

static bool boxes_meet(Box a, Box b) {
    return a.left < b.right && a.right > b.left && a.top < b.bottom && a.bottom > b.top;
}

/* Visits, in order, the stamps under one of the bounds that reach into the box, until one gives
 * true. */
static bool visit_stamps(const Stamps *stamps, int depth, int index, Box box, StampVisitor *visit,
                         void *user) {
    int count = stamps->count, side = stamps->side;
    for (int i = 0; i < depth; i++) count = (count + STAMP_FAN - 1) / STAMP_FAN;
    int first = index * STAMP_FAN, end = int_min(first + STAMP_FAN, count);
    for (int i = first; depth > 0 && i < end; i++) {
        if (boxes_meet(stamps->bounds[depth - 1][i], box) &&
            visit_stamps(stamps, depth - 1, i, box, visit, user))
            return true;
    }
    for (const Stamp *stamp = stamps->items + first; depth == 0 && stamp < stamps->items + end;
         stamp++) {
        if (boxes_meet((Box){stamp->x, stamp->y, stamp->x + side, stamp->y + side}, box) &&
            visit(user, stamp))
            return true;
    }
    return false;
}

/* A stamp goes when the cart changes its cell. */
static bool meet_stamp(void *user, const Stamp *stamp) {
    Walk *walk = user;
    const MapLayer *layer = walk->view->layer;
    countdown_spend(walk->countdown, 1);
    if (cell_is_edited(walk->view, stamp->cell)) return false;
    meet_corner(walk, layer->stamps.tiles, stamp->tile, walk->x + stamp->x, walk->y + stamp->y,
                blend_scale(stamp->opacity, layer->opacity));
    return false;
}

static void walk_stamps(Walk *walk) {
    const Stamps *stamps = &walk->view->layer->stamps;
    Box box = walk->box;
    box = box_cut(stamps->bounds[stamps->depth - 1][0], box.left - walk->x, box.top - walk->y,
                  box.right - box.left, box.bottom - box.top);
    if (!box_is_empty(box)) visit_stamps(stamps, stamps->depth - 1, 0, box, meet_stamp, walk);
}

static void walk_image(Walk *walk) {
    const MapLayer *layer = walk->view->layer;
    const MapArt *art = walk->view->art[layer->picture];
    int width = art->image.width, height = art->image.height;
    Coord left = walk->x, top = walk->y, right = left + 1, bottom = top + 1;
    if (layer->repeats_x) {
        left += floor_divide(walk->box.left - left, width) * width;
        right = walk->box.right;
    }
    if (layer->repeats_y) {
        top += floor_divide(walk->box.top - top, height) * height;
        bottom = walk->box.bottom;
    }
    for (Coord y = top; y < bottom; y += height) {
        for (Coord x = left; x < right; x += width) {
            countdown_spend(walk->countdown, WORD);
            meet(walk, art, &(Piece){&art->image, image_box(art->image), FLIP_NONE, x, y},
                 layer->opacity);
        }
    }
}

static void walk_layer(Walk *walk) {
    const MapLayer *layer = walk->view->layer;
    if (layer->opacity == 0 || box_is_empty(walk->box)) return;
    TileLayer grids[MAX_PLANES];
    int count = layer_grids(walk->view, grids);
    for (int i = 0; i < count; i++) walk_grid(walk, &grids[i], cells_near(walk, true));
    if (count > 0) return;
    if (layer->kind == LAYER_IMAGE && layer->picture != NO_PICTURE) walk_image(walk);
    if (layer->stamps.count > 0) walk_stamps(walk);
    if (layer->kind == LAYER_TILES && (layer->stamps.count == 0 || is_edited(walk->view)))
        walk_cells(walk);
}

/* How far the camera has moved a layer. */
static Coord scrolled(Coord camera, double parallax) {
    Coord moved = camera;
    if (parallax != 1) coord_from((double)camera * parallax, &moved);
    return moved;
}

void layer_draw(Gfx *gfx, const LayerView *view, Coord x, Coord y) {
    const MapLayer *layer = view->layer;
    walk_layer(&(Walk){view, gfx->clip,
                       x + layer->x - scrolled(gfx->camera_x, layer->look.parallax_x),
                       y + layer->y - scrolled(gfx->camera_y, layer->look.parallax_y),
                       gfx->countdown, gfx, layer->look.blend});
}

uint8_t layer_pixel(const LayerView *view, int x, int y, Countdown *countdown) {
    Walk walk = {view,      {x, y, x + 1, y + 1}, view->layer->x, view->layer->y,
                 countdown, .color = TRANSPARENT};
    walk_layer(&walk);
    return walk.color;
}

void layer_draw_tile(Gfx *gfx, const LayerView *view, int32_t cell, Coord x, Coord y) {
    const MapLayer *layer = view->layer;
    Walk walk = {view, gfx->clip, .gfx = gfx, .blend = BLEND_NORMAL};
    meet_corner(&walk, layer_tiles_drawn(layer), cell, x - gfx->camera_x, y - gfx->camera_y,
                ALPHA_FULL);
}

typedef struct {
    const LayerView *view;
    int cell;
    const char *flag;
} FlagSearch;

static bool stamp_has_flag(void *user, const Stamp *stamp) {
    const FlagSearch *search = user;
    const LayerView *view = search->view;
    return stamp->cell == search->cell &&
           tile_has_flag(
               mapset_tile(view->set, view->layer->stamps.tiles, tile_number(stamp->tile)),
               search->flag);
}

bool layer_has_flag(const LayerView *view, int col, int row, const char *flag) {
    const MapLayer *layer = view->layer;
    int index = row * layer->cells.cols + col;
    if (tile_has_flag(mapset_tile(view->set, layer->tiles, tile_number(view->cells[index])), flag))
        return true;
    if (!layer->stamps.flagged || cell_is_edited(view, index)) return false;
    int x = col * layer->tile_width, y = row * layer->tile_height;
    return visit_stamps(&layer->stamps, layer->stamps.depth - 1, 0,
                        (Box){x, y, x + layer->tile_width, y + layer->tile_height}, stamp_has_flag,
                        &(FlagSearch){view, index, flag});
}
