/* Painting works on whole rows: each shade's pixels are a Row, found by bit operations on the rows
 * above and below, and are stamped onto the picture sixteen at a time. */
#include "base/maths.h"
#include "base/random.h"
#include "base/util.h"
#include "terrain/terrain.h"

#include <math.h>
#include <string.h>

/* Stones' places and sizes are whole steps, so that distances to them have no rounding. */
#define STONE_STEPS 256.0

enum { BORDER_WAVES = 3, SPECKS_IN_ROW = 2 };

typedef enum { FOR_STONES, FOR_SPECKS, FOR_BORDER, PURPOSE_COUNT } Purpose;

static Random random_for(const Look *look, Purpose purpose, int64_t place) {
    return random_seeded(look->seed + (uint64_t)place * PURPOSE_COUNT + purpose);
}

void look_init(Look *look, uint64_t seed) {
    *look = (Look){
        .seed = random_seeded(seed).state,
        .stone_tries = 10,
        .stone_chance = 0.4,
        .stone_radius = 5,
        .strata = {{.shades = {0, 1, 2, 1}, .stone_colors = {4, 5, 6}, .stone_color_count = 3}},
        .stratum_count = 1,
    };
}

/* The border is a few waves that each fit the world's width, with a ragged fringe. */
void look_set_roughness(Look *look, int roughness) {
    static const double heights[BORDER_WAVES] = {0.35, 0.25, 0.15}, fringe = 0.25;
    static const int cycles[BORDER_WAVES] = {1, 3, 7};
    Random random = random_for(look, FOR_BORDER, 0);
    double phases[BORDER_WAVES];
    for (int i = 0; i < BORDER_WAVES; i++) phases[i] = random_float(&random);

    look->roughness = roughness;
    memset(look->border, 0, sizeof look->border);
    for (int x = 0; roughness && x < TERRAIN_WIDTH; x++) {
        double height = fringe * (2 * random_float(&random) - 1);
        for (int i = 0; i < BORDER_WAVES; i++) {
            double turns = phases[i] + cycles[i] * x / (double)TERRAIN_WIDTH;
            height += heights[i] * maths_sin(2 * MATHS_PI * turns);
        }
        int first = (int)((height + 1) * roughness + 0.5);
        for (int i = first; i < 2 * roughness; i++) row_add(&look->border[i], x);
    }
}

/* The columns of row y in which the stratum has begun. */
static Row begun(const Look *look, int stratum, int64_t y) {
    int64_t into = y - look->strata[stratum].from + look->roughness;
    if (stratum == 0 || into >= 2 * look->roughness) return ROW_FULL;
    return into < 0 ? ROW_EMPTY : look->border[into];
}

/* The last stratum that may have begun by row y. */
static int deepest_stratum(const Look *look, int64_t y) {
    int i = 0;
    while (i + 1 < look->stratum_count && look->strata[i + 1].from - look->roughness <= y) i++;
    return i;
}

static const Stratum *stratum_at(const Look *look, int x, int64_t y) {
    int i = deepest_stratum(look, y);
    while (!row_has(begun(look, i, y), x)) i--;
    return &look->strata[i];
}

/* Short dashes, which read as sediment. Each takes a byte of one random number. */
static Row specks(const Look *look, int64_t y) {
    Random random = random_for(look, FOR_SPECKS, y);
    uint64_t bits = random_next(&random);
    Row row = ROW_EMPTY;
    for (int i = 0; i < SPECKS_IN_ROW; i++, bits >>= 8) {
        row_add(&row, (uint8_t)bits);
        if (bits & TERRAIN_WIDTH) row_add(&row, (uint8_t)bits + 1);
    }
    return row;
}

static double stone_steps(double value) {
    return floor(value * STONE_STEPS) / STONE_STEPS;
}

int look_stones(const Look *look, int64_t panel, Stone stones[MAX_STONES]) {
    Random random = random_for(look, FOR_STONES, panel);
    int count = 0;
    for (int i = 0; i < look->stone_tries; i++) {
        if (random_float(&random) >= look->stone_chance) continue;
        double radius = stone_steps(random_float(&random) * look->stone_radius);
        double x = radius + stone_steps(random_float(&random) * (TERRAIN_WIDTH - 2 * radius));
        double y = radius + stone_steps(random_float(&random) * (PANEL_ROWS - 2 * radius));
        const Stratum *stratum = stratum_at(look, (int)x, panel * PANEL_ROWS + (int)y);
        int color = (int)(random_float(&random) * stratum->stone_color_count);
        stones[count++] = (Stone){x, y, radius, stratum->stone_colors[color]};
    }
    return count;
}

static bool stone_covers(const Stone *stone, int x, int y) {
    double dx = stone->x - x, dy = stone->y - y;
    return dx * dx + dy * dy < stone->radius * stone->radius;
}

uint8_t terrain_color_at(const Terrain *terrain, int x, int64_t y) {
    if (!terrain_solid(terrain, x, y)) return TERRAIN_AIR;
    const Look *look = &terrain->look;
    int column = (int)((unsigned)x % TERRAIN_WIDTH);
    int64_t panel = panel_of(y);

    Stone stones[MAX_STONES];
    int count = look_stones(look, panel, stones);
    for (int i = 0; i < count; i++) {
        if (stone_covers(&stones[i], column, (int)(y - panel * PANEL_ROWS))) return stones[i].color;
    }
    const uint8_t *shades = stratum_at(look, x, y)->shades;
    if (!terrain_solid(terrain, x, y - 1)) return shades[SHADE_SURFACE];
    if (!terrain_solid(terrain, x, y + 1)) return shades[SHADE_UNDERSIDE];
    return shades[row_has(specks(look, y), x) ? SHADE_SPECK : SHADE_BODY];
}

/* The compiler lowers these to SSE2 or NEON, or to plain code where there is neither. */
typedef uint8_t Pixels16 __attribute__((vector_size(16)));
typedef uint64_t Words2 __attribute__((vector_size(16)));

static inline void stamp_word(uint8_t *pixels, uint64_t bits, uint8_t color) {
    const Pixels16 lane_bits = {1, 2, 4, 8, 16, 32, 64, 128, 1, 2, 4, 8, 16, 32, 64, 128};
    const uint64_t every_byte = UINT64_C(0x0101010101010101);
    if (bits == UINT64_MAX) {
        memset(pixels, color, 64);
        return;
    }
    for (; bits; bits >>= 16, pixels += 16) {
        Words2 spread = {(bits & 255) * every_byte, (bits >> 8 & 255) * every_byte};
        Pixels16 keep = (Pixels16)(((Pixels16)spread & lane_bits) == 0), old;
        memcpy(&old, pixels, sizeof old);
        old = (old & keep) | (color & ~keep);
        memcpy(pixels, &old, sizeof old);
    }
}

static inline void stamp(uint8_t *pixels, Row columns, uint8_t color) {
    stamp_word(pixels, columns.words[0], color);
    stamp_word(pixels + 64, columns.words[1], color);
}

/* `ground` is the rows above, at and below y. */
static void paint_row(const Look *look, int64_t y, const Row ground[3], uint8_t *pixels) {
    Row left = ground[1];
    for (int i = deepest_stratum(look, y); !row_is_empty(left); i--) {
        const uint8_t *shades = look->strata[i].shades;
        Row body = row_and(left, begun(look, i, y));
        left = row_without(left, body);
        stamp(pixels, body, shades[SHADE_BODY]);
        if (shades[SHADE_SPECK] != shades[SHADE_BODY]) {
            stamp(pixels, row_and(body, specks(look, y)), shades[SHADE_SPECK]);
        }
        stamp(pixels, row_without(body, ground[2]), shades[SHADE_UNDERSIDE]);
        stamp(pixels, row_without(body, ground[0]), shades[SHADE_SURFACE]);
    }
}

/* The picture's first row is row `first` of the panel, and may lie outside it. */
static void paint_stones(const Terrain *terrain, int64_t panel, int first, int count,
                         uint8_t pixels[][TERRAIN_WIDTH]) {
    Stone stones[MAX_STONES];
    for (int i = look_stones(&terrain->look, panel, stones) - 1; i >= 0; i--) {
        const Stone stone = stones[i];
        int left = (int)(stone.x - stone.radius), right = (int)(stone.x + stone.radius);
        int bottom = int_min((int)(stone.y + stone.radius), first + count - 1);
        for (int y = int_max((int)(stone.y - stone.radius), first); y <= bottom; y++) {
            Row covered = ROW_EMPTY;
            for (int x = left; x <= right; x++) {
                if (stone_covers(&stone, x, y)) row_add(&covered, x);
            }
            Row ground = terrain_row(terrain, panel * PANEL_ROWS + y);
            stamp(pixels[y - first], row_and(covered, ground), stone.color);
        }
    }
}

void terrain_paint(const Terrain *terrain, int64_t y, int count, uint8_t pixels[][TERRAIN_WIDTH]) {
    memset(pixels, TERRAIN_AIR, (size_t)count * TERRAIN_WIDTH);
    Row ground[3] = {ROW_EMPTY, terrain_row(terrain, y - 1), terrain_row(terrain, y)};
    for (int i = 0; i < count; i++) {
        ground[0] = ground[1];
        ground[1] = ground[2];
        ground[2] = terrain_row(terrain, y + i + 1);
        paint_row(&terrain->look, y + i, ground, pixels[i]);
    }
    for (int64_t panel = panel_of(y); panel * PANEL_ROWS < y + count; panel++) {
        paint_stones(terrain, panel, (int)(y - panel * PANEL_ROWS), count, pixels);
    }
}
