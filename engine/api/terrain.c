/* Destructible ground. A terrain's panels are a userdata in the object's user value. */
#include "api/api.h"
#include "api/args.h"
#include "api/terrain_options.h"
#include "base/hash.h"
#include "script/values.h"
#include "terrain/collide.h"

#include <assert.h>
#include <math.h>

enum {
    PANELS_SLOT = 1,
    MIN_PANELS = 4,
    BAND_ROWS = 64, /* painted at a time */
};

static_assert((int)TERRAIN_AIR == (int)TRANSPARENT, "air is drawn as transparent pixels");

/* What NaN or an infinity names is nowhere: it is not solid, and nothing can be dug there. */
typedef struct {
    bool exists;
    double x, y;
} TerrainPlace;

static Terrain *arg_terrain(lua_State *L) {
    return arg_object(L, 1, "Terrain");
}

static TerrainPlace arg_place(lua_State *L) {
    double x = arg_number(L, 2), y = arg_number(L, 3);
    if (!isfinite(x) || !isfinite(y)) return (TerrainPlace){0};
    if (fabs(y) > TERRAIN_ROW_MAX) arg_error(L, 3, "must be within %g of 0", TERRAIN_ROW_MAX);
    return (TerrainPlace){true, fabs(x) < TERRAIN_WIDTH ? x : fmod(x, TERRAIN_WIDTH), y};
}

/* Negative for an empty disc. */
static double arg_radius(lua_State *L) {
    double radius = arg_number(L, 4);
    if (radius > TERRAIN_RADIUS_MAX) arg_error(L, 4, "must be at most %g", TERRAIN_RADIUS_MAX);
    return radius >= 0 ? radius : -1;
}

static Disc arg_disc(lua_State *L) {
    TerrainPlace place = arg_place(L);
    double radius = arg_radius(L);
    return (Disc){(int)floor(place.x), (int64_t)floor(place.y), place.exists ? radius : -1};
}

/* Gives the terrain at index 1 room for `count` panels and some to spare. */
static void make_room(lua_State *L, Terrain *terrain, size_t count) {
    size_t capacity = count + count / 4 + MIN_PANELS;
    terrain_move_to(terrain, lua_newuserdatauv(L, capacity * sizeof(Panel), 0), capacity);
    lua_setiuservalue(L, 1, PANELS_SLOT);
}

static int carve(lua_State *L, int64_t (*change)(Terrain *, Disc)) {
    Terrain *terrain = arg_terrain(L);
    Disc disc = arg_disc(L);
    size_t needed = terrain_room_for(terrain, disc);
    if (needed > terrain->capacity) make_room(L, terrain, needed);
    lua_pushinteger(L, change(terrain, disc));
    return 1;
}

static int api_terrain_new(lua_State *L) {
    lua_settop(L, 1);
    Terrain *terrain = api_new_object(L, "Terrain", sizeof *terrain, PANELS_SLOT);
    arg_terrain_options(L, 1, terrain);
    return 1;
}

static int api_terrain_solid(lua_State *L) {
    Terrain *terrain = arg_terrain(L);
    TerrainPlace at = arg_place(L);
    lua_pushboolean(L, at.exists && terrain_solid(terrain, (int)floor(at.x), (int64_t)floor(at.y)));
    return 1;
}

static int api_terrain_dig(lua_State *L) {
    return carve(L, terrain_dig);
}

static int api_terrain_fill(lua_State *L) {
    return carve(L, terrain_fill);
}

static int api_terrain_stones(lua_State *L) {
    Terrain *terrain = arg_terrain(L);
    double panel = floor(arg_number(L, 2)), last = TERRAIN_ROW_MAX / PANEL_ROWS;
    if (!(fabs(panel) <= last)) arg_error(L, 2, "must be within %g of 0", last);

    Stone stones[MAX_STONES];
    int count = look_stones(&terrain->look, (int64_t)panel, stones);
    lua_createtable(L, count, 0);
    for (int i = 0; i < count; i++) {
        lua_createtable(L, 0, 4);
        set_number(L, "x", stones[i].x);
        set_number(L, "y", stones[i].y + panel * PANEL_ROWS);
        set_number(L, "r", stones[i].radius);
        set_integer(L, "c", stones[i].color);
        lua_rawseti(L, -2, i + 1);
    }
    return 1;
}

static int api_terrain_color_at(lua_State *L) {
    Terrain *terrain = arg_terrain(L);
    TerrainPlace at = arg_place(L);
    int color = TERRAIN_AIR;
    if (at.exists) color = terrain_color_at(terrain, (int)floor(at.x), (int64_t)floor(at.y));
    if (color == TERRAIN_AIR) {
        lua_pushnil(L);
    } else {
        lua_pushinteger(L, color);
    }
    return 1;
}

/* Repeats one row of the world across the clip. */
static void draw_row(Gfx *gfx, int y, const uint8_t *pixels) {
    int column = (int)((uint64_t)(gfx->camera_x + gfx->clip.left) % TERRAIN_WIDTH);
    for (int x = gfx->clip.left; x < gfx->clip.right; column = 0) {
        int count = int_min(TERRAIN_WIDTH - column, gfx->clip.right - x);
        gfx_row(gfx, x, y, count, pixels + column);
        x += count;
    }
}

static int api_terrain_draw(lua_State *L) {
    Terrain *terrain = arg_terrain(L);
    Gfx *gfx = &machine_of(L)->gfx;
    uint8_t band[BAND_ROWS + 1][TERRAIN_WIDTH]; /* the last row is gfx_row's slack */
    for (int top = gfx->clip.top; top < gfx->clip.bottom; top += BAND_ROWS) {
        int count = int_min(BAND_ROWS, gfx->clip.bottom - top);
        terrain_paint(terrain, gfx->camera_y + top, count, band);
        for (int i = 0; i < count; i++) draw_row(gfx, top + i, band[i]);
    }
    return 0;
}

static int api_terrain_collide(lua_State *L) {
    Terrain *terrain = arg_terrain(L);
    TerrainPlace at = arg_place(L);
    double radius = arg_radius(L);
    Collision collision = terrain_collide(terrain, at.x, at.y, at.exists ? radius : -1);
    lua_pushnumber(L, collision.dx);
    lua_pushnumber(L, collision.dy);
    lua_pushboolean(L, collision.grounded);
    return 3;
}

static int api_terrain_forget(lua_State *L) {
    Terrain *terrain = arg_terrain(L);
    double y = floor(arg_number(L, 2));
    if (!(fabs(y) <= TERRAIN_ROW_MAX)) arg_error(L, 2, "must be within %g of 0", TERRAIN_ROW_MAX);
    terrain_forget(terrain, (int64_t)y);
    if (terrain->capacity > 4 * (terrain->count + MIN_PANELS)) {
        make_room(L, terrain, terrain->count);
    }
    return 0;
}

static uint64_t fingerprint(lua_State *L, int index) {
    const Terrain *terrain = api_to_object(L, index, "Terrain");
    if (!terrain) return 0;
    const Look *look = &terrain->look;
    const double numbers[] = {(double)terrain->top, look->stone_tries, look->stone_chance,
                              look->stone_radius, look->roughness};
    uint64_t hash = hash_bytes(hash_number(HASH_START, look->seed), numbers, sizeof numbers);
    hash = hash_bytes(hash, look->strata, look->stratum_count * sizeof(Stratum));
    return hash_bytes(hash, terrain->panels, terrain->count * sizeof(Panel));
}

static const ApiEntry ENTRIES[] = {
    {"terrain.new", api_terrain_new, "options?: table", "Terrain",
     "Makes ground that is solid from row `top` down."},
    {"Terrain:solid", api_terrain_solid, "x: number, y: number", "boolean",
     "Whether there is ground at a pixel."},
    {"Terrain:dig", api_terrain_dig, "x: number, y: number, r: number", "integer",
     "Removes circFill's disc, and returns the pixels removed."},
    {"Terrain:fill", api_terrain_fill, "x: number, y: number, r: number", "integer",
     "Makes circFill's disc solid, and returns the pixels added."},
    {"Terrain:stones", api_terrain_stones, "panel: number",
     "{ x: number, y: number, r: number, c: integer }[]",
     "The stones of a panel, with y in world rows. Panel 0 is rows 0 to 99."},
    {"Terrain:colorAt", api_terrain_color_at, "x: number, y: number", "integer?",
     "The colour of a pixel of ground, or nil for air."},
    {"Terrain:draw", api_terrain_draw, "", "",
     "Draws what colorAt gives, under the camera, the clip and the other draw state."},
    {"Terrain:collide", api_terrain_collide, "x: number, y: number, r: number",
     "number, number, boolean",
     "The dx and dy that push a ball out of the ground, and whether it is grounded."},
    {"Terrain:forget", api_terrain_forget, "y: number", "",
     "Frees the panels that lie wholly above row y, which become air."},
    {0},
};

const ApiArea API_TERRAIN = {
    .title = "Terrain",
    .introduction =
        "Destructible ground: a bit a pixel, 128 wide, wrapping sideways and endless downwards. "
        "It is kept in panels of 100 rows, and a panel takes memory (1.6 KiB) once it is changed. "
        "Rows go up to 4e15 and radii to 65,536.\n\n"
        "| Option | Default | Meaning |\n"
        "| --- | --- | --- |\n"
        "| `top` | 70 | The first solid row. |\n"
        "| `colors` | `{0, 1, 2}` | Ground under air, inside, and over air. A fourth colour is "
        "scattered through the inside as specks. |\n"
        "| `stoneColors` | `{4, 5, 6}` | Up to 8, of which each stone takes one. |\n"
        "| `stoneTries`, `stoneChance` | 10, 0.4 | Tries at a stone in each panel, up to 64, and "
        "the chance of each. |\n"
        "| `stoneRadius` | 5 | Stones are smaller than this, which is at most 32. |\n"
        "| `strata` | none | Up to 63 of `{from=ROW, colors=, stoneColors=}`, from the top down. "
        "Colours left out are those of the stratum above. |\n"
        "| `roughness` | 0 | How many rows a stratum's border wanders up and down, up to 32. |\n"
        "| `seed` | random | A whole number that places the stones, specks and borders. |\n\n"
        "Stones are only colour: they are dug like any ground. `collide` feels the ball's rim and "
        "pushes away from the mean of its solid points. In a corner, call it again until it gives "
        "0, 0. A ball is grounded when it touches within 60 degrees of straight down, and a buried "
        "one rises a pixel a call.",
    .entries = ENTRIES,
    .fingerprint = fingerprint,
};
