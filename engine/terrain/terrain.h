/* Destructible ground: a bit a pixel, wrapping sideways and endless downwards.
 *
 * The world is cut into panels of rows. Only panels that were dug or filled are stored; any other
 * is solid from `top` down. A terrain never allocates: its owner gives it room for panels. */
#pragma once

#include "terrain/row.h"

#include <stddef.h>

/* Callers keep within these. Every row up to TERRAIN_ROW_MAX is exact as a double. */
#define TERRAIN_ROW_MAX 4e15
#define TERRAIN_RADIUS_MAX 65536.0

enum {
    TERRAIN_AIR = 255, /* the colour of an empty pixel; as a colour of the ground, a hole in it */
    MAX_STRATA = 64,
    MAX_ROUGHNESS = 32,
    MAX_STONES = 64, /* in a panel */
    MAX_STONE_RADIUS = 32,
    MAX_STONE_COLORS = 8,
};

/* A stratum's colours: under air, inside, over air, and scattered through the inside. */
enum { SHADE_SURFACE, SHADE_BODY, SHADE_UNDERSIDE, SHADE_SPECK, SHADE_COUNT };

typedef struct {
    int64_t from; /* the first stratum also covers all rows above */
    uint8_t shades[SHADE_COUNT];
    uint8_t stone_colors[MAX_STONE_COLORS];
    int stone_color_count;
} Stratum;

/* The colours of the ground: strata, lit and shaded edges, specks and stones. No pixel is stored.
 * Each follows from the seed and the place, so the order of visits cannot matter. */
typedef struct {
    uint64_t seed;
    int stone_tries;
    double stone_chance, stone_radius;
    Stratum strata[MAX_STRATA]; /* from the top down */
    int stratum_count;
    /* A stratum begins up to `roughness` rows above or below its `from`. border[i] is the columns
     * in which it has begun by row from - roughness + i. */
    int roughness;
    Row border[2 * MAX_ROUGHNESS];
} Look;

/* y counts from the top of the stone's panel, inside which the whole stone lies. */
typedef struct {
    double x, y, radius;
    uint8_t color;
} Stone;

typedef struct {
    int64_t index;
    Row rows[PANEL_ROWS];
} Panel;

typedef struct {
    int64_t top;
    Look look;
    Panel *panels; /* sorted by index; not owned */
    size_t count, capacity;
} Terrain;

/* circFill's disc: each pixel with dx² + dy² <= radius². A negative radius is empty. */
typedef struct {
    int x;
    int64_t y;
    double radius;
} Disc;

Row terrain_row(const Terrain *terrain, int64_t y);
bool terrain_solid(const Terrain *terrain, int x, int64_t y);

/* The capacity that digging or filling the disc may need. */
size_t terrain_room_for(const Terrain *terrain, Disc disc);

/* Moves the panels to new memory, which must have room for `count` of them. */
void terrain_move_to(Terrain *terrain, Panel *panels, size_t capacity);

/* Each needs terrain_room_for's capacity, and returns the number of pixels that it changed. */
int64_t terrain_dig(Terrain *terrain, Disc disc);
int64_t terrain_fill(Terrain *terrain, Disc disc);

/* Drops the panels that lie wholly above row y. They are air from then on. */
void terrain_forget(Terrain *terrain, int64_t y);

/* The rest are in look.c. */

/* One stratum in colours 0 to 2, with stones in 4 to 6. */
void look_init(Look *look, uint64_t seed);
void look_set_roughness(Look *look, int roughness);

/* Returns how many there are. Where stones overlap, the earlier shows. */
int look_stones(const Look *look, int64_t panel, Stone stones[MAX_STONES]);

uint8_t terrain_color_at(const Terrain *terrain, int x, int64_t y);

/* terrain_color_at for every pixel of `count` rows from y down. */
void terrain_paint(const Terrain *terrain, int64_t y, int count, uint8_t pixels[][TERRAIN_WIDTH]);
