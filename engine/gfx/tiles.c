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

static void draw_cell(Gfx *gfx, Sheet sheet, int32_t cell, int x, int y) {
    Piece piece = {sheet.image, .flip = tile_flips(cell), .x = x, .y = y};
    if (sheet_cell(sheet, tile_number(cell), &piece.part)) gfx_piece(gfx, &piece);
}

/* A strip's tiles are laid side by side in a buffer, and drawn as one block. */
enum { STRIP_PITCH = STRIP_TILES * TILE_SIZE };
static_assert(STRIP_TILES == 32, "a uint32_t has a bit for each");

static inline void lay_tile(uint8_t *to, const uint8_t *from, ptrdiff_t pitch, bool mirrored) {
#pragma GCC unroll 8
    for (int row = 0; row < TILE_SIZE; row++) {
        uint64_t word = word_load(from + row * pitch);
        word_store(to + row * STRIP_PITCH, mirrored ? __builtin_bswap64(word) : word);
    }
}

ALWAYS_INLINE uint32_t draw_strip(Gfx *gfx, TileBank bank, const int32_t *cells, int count, int x,
                                  int y) {
    uint8_t pixels[STRIP_PITCH * TILE_SIZE + IMAGE_SLACK];
    const Image image = *bank.image; /* a copy, which writing pixels cannot change */
    bank.image = &image;
    uint32_t left_out = 0, laid = UINT32_MAX >> (STRIP_TILES - count);
    for (int i = 0; i < count; i++) {
        uint8_t *to = pixels + i * TILE_SIZE;
        uint32_t number = (uint32_t)cells[i];
        Flip flips = FLIP_NONE;
        if (UNLIKELY(cells[i] < TILE_NONE))
            number = (uint32_t)tile_number(cells[i]), flips = tile_flips(cells[i]);
        bool shows = number < (uint32_t)bank.count;
        const uint8_t *from =
            shows && !(flips & FLIP_DIAGONAL) ? bank_tile(&bank, number, TILE_SIZE) : NULL;
        if (!from) {
            for (int row = 0; row < TILE_SIZE; row++)
                word_store(to + row * STRIP_PITCH, UINT64_MAX);
            left_out |= (uint32_t)shows << i;
            laid &= ~(UINT32_C(1) << i);
            continue;
        }
        if (LIKELY(flips == FLIP_NONE)) {
            lay_tile(to, from, image.width, false);
        } else if (flips & FLIP_Y) {
            lay_tile(to, from + (TILE_SIZE - 1) * image.width, -image.width, flips & FLIP_X);
        } else {
            lay_tile(to, from, image.width, true);
        }
    }
    if (!laid) return left_out;
    int first = __builtin_ctz(laid), end = STRIP_TILES - __builtin_clz(laid);
    Box box = box_cut(gfx->clip, x + first * TILE_SIZE, y, (end - first) * TILE_SIZE, TILE_SIZE);
    if (box_is_empty(box)) return left_out;
    Source source = {pixels + (box.top - y) * STRIP_PITCH + (box.left - x), STRIP_PITCH, false};
    paint_source(gfx, box, source, false);
    return left_out;
}

uint32_t gfx_strip(Gfx *gfx, const TileBank *bank, const int32_t *cells, int count, int x, int y) {
    /* Each kind of bank gets a loop of its own. */
    if (bank->corners) return draw_strip(gfx, *bank, cells, count, x, y);
    return draw_strip(gfx, (TileBank){bank->image, bank->count}, cells, count, x, y);
}

void gfx_map(Gfx *gfx, Sheet sheet, const TileMap *map, Coord x, Coord y) {
    x -= gfx->camera_x;
    y -= gfx->camera_y;
    int side = sheet.tile_size, step = side == TILE_SIZE ? STRIP_TILES : 1;
    Box box = box_cut(gfx->clip, x, y, map->cols * side, map->rows * side);
    if (box_is_empty(box)) return;
    int left = (int)x, top = (int)y, end_col = (box.right - 1 - left) / side + 1;
    TileBank bank = bank_of_cells(sheet.image, side);
    for (int row = (box.top - top) / side; top + row * side < box.bottom; row++) {
        for (int col = (box.left - left) / side; col < end_col; col += step) {
            const int32_t *cells = map->tiles + row * map->cols + col;
            int at_x = left + col * side, at_y = top + row * side;
            uint32_t rest = side != TILE_SIZE ? 1
                                              : gfx_strip(gfx, &bank, cells,
                                                          int_min(end_col - col, step), at_x, at_y);
            for (; rest; rest &= rest - 1) {
                int i = __builtin_ctz(rest);
                draw_cell(gfx, sheet, cells[i], at_x + i * side, at_y);
            }
        }
    }
}
