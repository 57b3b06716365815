#include "editors/wang.h"

#include "base/buffer.h"
#include "base/memory.h"
#include "gfx/tilemap.h"

#include <limits.h>
#include <stdlib.h>

static const int DX[WANG_PLACES] = {0, 1, 1, 1, 0, -1, -1, -1};
static const int DY[WANG_PLACES] = {-1, -1, 0, 1, 1, 1, 0, -1};
static const int PLACE_AT[3][3] = {{7, 0, 1}, {6, 0, 2}, {5, 4, 3}};

enum { FLIPS = 8, EDGE_WEIGHT = 4 };

typedef uint64_t WangId; /* a byte for each place */

typedef struct {
    WangId id;
    bool painted, member;
} Spot;

typedef struct {
    int32_t cell, weight;
} Choice;

/* The tiles that best suit an id. They are kept, since the next cell mostly wants the same. */
typedef struct {
    WangId wanted;
    Buffer choices;
    int64_t weight;
} Choices;

static int color_at(WangId id, int place) {
    return id >> 8 * place & UINT8_MAX;
}

static bool has_color(WangId id, int color) {
    for (; id; id >>= 8) {
        if ((int)(id & UINT8_MAX) == color) return true;
    }
    return false;
}

static WangId tile_id(const WangTile *tile, Flip flips) {
    WangId id = 0;
    for (int place = 0; place < WANG_PLACES; place++) {
        int x = flips & FLIP_X ? -DX[place] : DX[place],
            y = flips & FLIP_Y ? -DY[place] : DY[place];
        int source = flips & FLIP_DIAGONAL ? PLACE_AT[x + 1][y + 1] : PLACE_AT[y + 1][x + 1];
        id |= (WangId)tile->colors[source] << 8 * place;
    }
    return id;
}

static int compare_numbers(const void *number, const void *tile) {
    return *(const int32_t *)number - ((const WangTile *)tile)->number;
}

static WangId id_of(const WangBrush *brush, int32_t cell) {
    int32_t number = tile_number(cell);
    const WangTile *tile =
        bsearch(&number, brush->tiles, brush->tile_count, sizeof *tile, compare_numbers);
    return tile ? tile_id(tile, tile_flips(cell)) : 0;
}

/* How badly a tile suits. A wrong edge costs more than a wrong corner, and lacking the brush's
 * colour costs more than having it where it is not wanted. */
static int misfit(const WangBrush *brush, WangId wanted, WangId id) {
    int sum = 0;
    for (int place = 0; place < WANG_PLACES; place++) {
        int want = color_at(wanted, place), has = color_at(id, place);
        if (want == has || !(brush->places >> place & 1)) continue;
        sum += (want == brush->color  ? 3
                : has == brush->color ? 2
                                      : 1) *
               (place % 2 ? 1 : EDGE_WEIGHT);
    }
    return sum;
}

/* Finds the id that fits best, and lists its tiles. They all have the first flips that give it, so
 * a tile is flipped only where no plain one will do. */
static void find_choices(const WangBrush *brush, WangId wanted, Choices *found) {
    int least = INT_MAX;
    WangId best = 0;
    for (unsigned flips = 0; flips < FLIPS; flips++) {
        bool settled = least < INT_MAX;
        for (size_t i = 0; brush->flips >> flips & 1 && i < brush->tile_count; i++) {
            const WangTile *tile = &brush->tiles[i];
            Choice choice = {tile_flipped(tile->number, (Flip)flips), tile->weight};
            WangId id = choice.weight > 0 ? tile_id(tile, (Flip)flips) : 0;
            if (id == 0 || (brush->joins && !has_color(id, brush->color))) continue;
            int cost = misfit(brush, wanted, id);
            if (cost < least) {
                least = cost, best = id, settled = false, found->weight = 0;
                buffer_truncate(&found->choices, 0);
            }
            if (id != best || settled) continue;
            buffer_append(&found->choices, &choice, sizeof choice);
            found->weight += choice.weight;
        }
    }
    found->wanted = wanted;
}

static int32_t choose(const WangBrush *brush, WangId wanted, Choices *last, Random *random) {
    if (wanted == 0 && (!brush->joins || brush->lone != CELL_EMPTY))
        return brush->joins ? brush->lone : CELL_EMPTY;
    if (last->weight == 0 || wanted != last->wanted) find_choices(brush, wanted, last);
    if (last->weight == 0) return CELL_EMPTY;
    const Choice *choice = ITEMS_OF(last->choices, Choice);
    for (int64_t left = random_between(random, 0, last->weight - 1); left >= choice->weight;
         choice++)
        left -= choice->weight;
    return choice->cell;
}

/* `members` and `painted` have a bit for the neighbour at each place. */
static WangId wanted_id(const WangBrush *brush, const Spot *spot, unsigned members,
                        unsigned painted) {
    WangId wanted = 0;
    for (int place = 0; place < WANG_PLACES; place++) {
        unsigned sharing = place % 2 ? 7u << (place - 1) : 1u << place;
        sharing = (sharing | sharing >> WANG_PLACES) & UINT8_MAX;
        int color = color_at(spot->id, place);
        if (brush->joins) {
            color = (members & sharing) == sharing ? brush->color
                    : color == brush->color        ? 0
                                                   : color;
        } else if (spot->painted || painted & sharing) {
            color = brush->erases ? 0 : brush->color;
        }
        if (brush->places >> place & 1) wanted |= (WangId)color << 8 * place;
    }
    return wanted;
}

/* A terrain goes on beyond the map's sides. */
static Spot spot_at(const Raster *cells, const Raster *before, int x, int y,
                    const WangBrush *brush) {
    if (box_is_empty(box_cut(raster_box(cells), x, y, 1, 1))) return (Spot){.member = true};
    int32_t cell = *raster_at(cells, x, y);
    if (cell == WANG_PAINTED)
        return (Spot){id_of(brush, *raster_at(before, x, y)), true, !brush->erases};
    WangId id = id_of(brush, cell);
    return (Spot){id, false,
                  has_color(id, brush->color) || (cell != CELL_EMPTY && cell == brush->lone)};
}

Box wang_settle(Raster *cells, const Raster *before, Box box, Box reach, const WangBrush *brush,
                Random *random) {
    box = box_cut(reach, box.left - 1, box.top - 1, box.right - box.left + 2,
                  box.bottom - box.top + 2);
    if (box_is_empty(box)) return box;
    int pitch = box.right - box.left + 2, rows = box.bottom - box.top + 2;
    Spot *spots = memory_alloc((size_t)pitch * (size_t)rows, sizeof *spots);
    for (int i = 0; i < pitch * rows; i++)
        spots[i] = spot_at(cells, before, box.left - 1 + i % pitch, box.top - 1 + i / pitch, brush);
    Choices last = {0};
    for (int y = box.top; y < box.bottom; y++) {
        const Spot *spot = spots + (y - box.top + 1) * pitch + 1;
        for (int x = box.left; x < box.right; x++, spot++) {
            unsigned members = 0, painted = 0;
            for (int place = 0; place < WANG_PLACES; place++) {
                const Spot *other = spot + DY[place] * pitch + DX[place];
                members |= (unsigned)other->member << place;
                painted |= (unsigned)other->painted << place;
            }
            if (spot->painted && brush->erases) *raster_at(cells, x, y) = CELL_EMPTY;
            if (!(painted || spot->painted) || (brush->joins && !spot->member)) continue;
            WangId wanted = wanted_id(brush, spot, members, painted);
            if (spot->painted || wanted != spot->id)
                *raster_at(cells, x, y) = choose(brush, wanted, &last, random);
        }
    }
    buffer_free(&last.choices);
    free(spots);
    return box;
}
