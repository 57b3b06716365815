#include "gfx/tiles.h"

#include "gfx/paint.h"

enum { TURNED_SIDE = 32 };

/* A piece that is flipped diagonally is copied the right way round, a square at a time. */
static void draw_turned(Gfx *gfx, const Piece *piece, Box box) {
    uint8_t pixels[TURNED_SIDE * TURNED_SIDE + IMAGE_SLACK];
    ptrdiff_t across = piece->flip & FLIP_X ? -piece->image->width : piece->image->width;
    ptrdiff_t down = piece->flip & FLIP_Y ? -1 : 1;
    for (int top = box.top; top < box.bottom; top += TURNED_SIDE) {
        for (int left = box.left; left < box.right; left += TURNED_SIDE) {
            Box square = box_cut(box, left, top, TURNED_SIDE, TURNED_SIDE);
            const uint8_t *from = piece->image->pixels + piece_source(piece, left, top);
            for (int y = 0; y < square.bottom - top; y++) {
                for (int x = 0; x < square.right - left; x++)
                    pixels[y * TURNED_SIDE + x] = from[y * down + x * across];
            }
            paint_source(gfx, square, (Source){pixels, TURNED_SIDE, false}, false);
        }
    }
}

static Box box_of(const Gfx *gfx, const Piece *piece) {
    return box_cut(gfx->clip, piece->x, piece->y, piece_width(piece), piece_height(piece));
}

void gfx_piece(Gfx *gfx, const Piece *piece) {
    Box box = box_of(gfx, piece);
    if (box_is_empty(box)) return;
    countdown_spend(gfx->countdown, (box.right - box.left) * (box.bottom - box.top) / WORD);
    if (piece->flip & FLIP_DIAGONAL) {
        draw_turned(gfx, piece, box);
        return;
    }
    const Image *image = piece->image;
    Source source = {image->pixels + piece_source(piece, box.left, box.top),
                     piece->flip & FLIP_Y ? -image->width : image->width, piece->flip & FLIP_X};
    paint_source(gfx, box, source, image->pixels == gfx->target.pixels);
}

void gfx_piece_blended(Gfx *gfx, const Piece *piece, const Rgba *colors, int opacity, Blend mode) {
    Box box = box_of(gfx, piece);
    for (int y = box.top; y < box.bottom; y++) {
        countdown_spend(gfx->countdown, 4 * (box.right - box.left));
        for (int x = box.left; x < box.right; x++) {
            ptrdiff_t at = piece_source(piece, x, y);
            if (colors[at].a == 0) continue;
            paint_mixed(gfx, x, y, piece->image->pixels[at], colors[at], opacity, mode);
        }
    }
}

/* False if the cell shows nothing. */
static bool find_piece(Sheet sheet, int32_t tile, Coord x, Coord y, Piece *piece) {
    *piece = (Piece){sheet.image, .flip = tile_flips(tile), .x = x, .y = y};
    return sheet_cell(sheet, tile_number(tile), &piece->part);
}

static void draw_cell(Gfx *gfx, Sheet sheet, int32_t tile, int x, int y) {
    Piece piece;
    if (find_piece(sheet, tile, x, y, &piece)) gfx_piece(gfx, &piece);
}

/* Tiles of the usual size are drawn in strips, laid side by side in a buffer as one block. */
enum { STRIP_TILES = 32, STRIP_PITCH = STRIP_TILES * TILE_SIZE };

static void draw_strip(Gfx *gfx, const Image *sheet, const int32_t *tiles, int count, int x,
                       int y) {
    uint8_t pixels[STRIP_PITCH * TILE_SIZE + IMAGE_SLACK];
    const Image cells = *sheet; /* a copy, which writing pixels cannot change */
    int first = count, end = 0; /* the tiles that are not empty lie between these */
    for (int i = 0; i < count; i++) {
        uint8_t *to = pixels + i * TILE_SIZE;
        Box cell;
        if (!sheet_cell((Sheet){&cells, TILE_SIZE}, tiles[i], &cell)) {
            for (int row = 0; row < TILE_SIZE; row++)
                word_store(to + row * STRIP_PITCH, UINT64_MAX);
            if (UNLIKELY(tiles[i] < TILE_NONE))
                draw_cell(gfx, (Sheet){sheet, TILE_SIZE}, tiles[i], x + i * TILE_SIZE, y);
            continue;
        }
        const uint8_t *from = image_at(cells, cell.left, cell.top);
#pragma GCC unroll 8
        for (int row = 0; row < TILE_SIZE; row++) {
            word_store(to + row * STRIP_PITCH, word_load(from + (ptrdiff_t)row * cells.width));
        }
        first = int_min(first, i);
        end = i + 1;
    }
    Box box = box_cut(gfx->clip, x + first * TILE_SIZE, y, (end - first) * TILE_SIZE, TILE_SIZE);
    if (box_is_empty(box)) return;
    Source source = {pixels + (box.top - y) * STRIP_PITCH + (box.left - x), STRIP_PITCH, false};
    paint_source(gfx, box, source, false);
}

void gfx_map(Gfx *gfx, Sheet sheet, const TileMap *map, Coord x, Coord y) {
    x -= gfx->camera_x;
    y -= gfx->camera_y;
    int side = sheet.tile_size, step = side == TILE_SIZE ? STRIP_TILES : 1;
    Box box = box_cut(gfx->clip, x, y, map->cols * side, map->rows * side);
    if (box_is_empty(box)) return;
    int left = (int)x, top = (int)y, end_col = (box.right - 1 - left) / side + 1;
    for (int row = (box.top - top) / side; top + row * side < box.bottom; row++) {
        for (int col = (box.left - left) / side; col < end_col; col += step) {
            const int32_t *tiles = map->tiles + row * map->cols + col;
            if (side == TILE_SIZE) {
                draw_strip(gfx, sheet.image, tiles, int_min(end_col - col, step), left + col * side,
                           top + row * side);
            } else {
                draw_cell(gfx, sheet, *tiles, left + col * side, top + row * side);
            }
        }
    }
}

uint8_t tilemap_pixel(const TileMap *map, Sheet sheet, int x, int y) {
    int side = sheet.tile_size, col = x / side, row = y / side;
    Piece piece;
    if (!find_piece(sheet, map->tiles[row * map->cols + col], col * side, row * side, &piece))
        return TRANSPARENT;
    return sheet.image->pixels[piece_source(&piece, x, y)];
}
