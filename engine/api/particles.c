/* Pools of particles, which the cart holds as objects. */
#include "gfx/particles.h"

#include "api/draw_args.h"
#include "base/hash.h"
#include "base/maths.h"

#include <math.h>

enum { DEFAULT_LIMIT = 1024, DEFAULT_LIFE = 30, OPTIONS = 5 };

static Particles *arg_pool(lua_State *L) {
    return arg_object(L, 1, "Particles");
}

static int api_new_particles(lua_State *L) {
    int limit = arg_int_or(L, 1, 1, MAX_PARTICLES, DEFAULT_LIMIT);
    Particles *pool = api_new_object(L, "Particles", sizeof *pool + limit * sizeof(Particle), 0);
    pool->limit = limit;
    /* From a copy, so that a cart can add effects without changing what math.random gives. */
    Random copy = script_of(L)->random;
    pool->random = random_seeded(random_next(&copy));
    return 1;
}

static Range option_range(lua_State *L, const char *name, Range fallback) {
    double ends[2];
    int count = option_numbers(L, OPTIONS, name, 1, 2, ends);
    return count ? (Range){ends[0], ends[count - 1]} : fallback;
}

static ParticleLook option_look(lua_State *L) {
    static const char *const SHAPES[] = {"circle", "square", "spark", NULL};
    ParticleLook look = {.shape = (uint8_t)option_choice(L, OPTIONS, "shape", SHAPES)};
    double colors[MAX_RAMP_COLORS];
    look.color_count = (uint8_t)option_numbers(L, OPTIONS, "colors", 1, MAX_RAMP_COLORS, colors);
    for (int i = 0; i < look.color_count; i++) {
        if (!(colors[i] >= 0 && colors[i] < TRANSPARENT + 1)) {
            api_error(L, "option 'colors' must hold colours from 0 to 255");
        }
        look.colors[i] = (uint8_t)colors[i];
    }
    if (look.color_count == 0) {
        look.colors[look.color_count++] =
            palette_nearest(&gfx_of(L)->palette, (Rgb){255, 255, 255});
    }
    return look;
}

static int api_particles_emit(lua_State *L) {
    static const char *const NAMES[] = {"speed",  "angle",   "spread",  "vx",   "vy",
                                        "radius", "life",    "gravity", "drag", "colors",
                                        "size",   "endSize", "shape",   NULL};
    Particles *pool = arg_pool(L);
    Burst burst;
    burst.x = arg_number(L, 2);
    burst.y = arg_number(L, 3);
    double count = arg_number_or(L, 4, 1);
    arg_options(L, OPTIONS, NAMES);
    burst.radius = option_number(L, OPTIONS, "radius", 0);
    burst.angle = option_number(L, OPTIONS, "angle", 0);
    burst.spread = option_number(L, OPTIONS, "spread", 2 * MATHS_PI);
    burst.speed = option_range(L, "speed", (Range){0, 1});
    burst.vx = option_number(L, OPTIONS, "vx", 0);
    burst.vy = option_number(L, OPTIONS, "vy", 0);
    burst.gravity = option_number(L, OPTIONS, "gravity", 0);
    burst.drag = option_number(L, OPTIONS, "drag", 0);
    burst.life = option_range(L, "life", (Range){DEFAULT_LIFE, DEFAULT_LIFE});
    burst.size = option_range(L, "size", (Range){0, 0});
    burst.end_size = option_number(L, OPTIONS, "endSize", -1);
    burst.look = option_look(L);
    if (count >= 1) particles_emit(pool, &burst, (int)fmin(count, MAX_PARTICLES));
    return 0;
}

static int api_particles_update(lua_State *L) {
    particles_update(arg_pool(L));
    return 0;
}

static int api_particles_draw(lua_State *L) {
    particles_draw(arg_pool(L), gfx_of(L));
    return 0;
}

static int api_particles_count(lua_State *L) {
    lua_pushinteger(L, arg_pool(L)->count);
    return 1;
}

static int api_particles_clear(lua_State *L) {
    arg_pool(L)->count = 0;
    return 0;
}

static uint64_t fingerprint(lua_State *L, int index) {
    const Particles *pool = api_to_object(L, index, "Particles");
    return pool ? hash_number(hash_number(HASH_START, pool->limit), pool->count) : 0;
}

static const ApiEntry ENTRIES[] = {
    {"newParticles", api_new_particles, "limit?: number", "Particles",
     "Makes a pool for up to `limit` particles at once: 1,024 unless given, 65,536 at most."},
    {"Particles:emit", api_particles_emit, "x: number, y: number, count?: number, options?: table",
     "", "Adds `count` particles, or one, as far as there is room."},
    {"Particles:update", api_particles_update, "", "", "Moves and ages them all by a frame."},
    {"Particles:draw", api_particles_draw, "", "", "Draws them all, the newest on top."},
    {"Particles:count", api_particles_count, "", "integer", "How many are alive."},
    {"Particles:clear", api_particles_clear, "", "", "Removes them all."},
    {0},
};

const ApiArea API_PARTICLES = {
    .title = "Particles",
    .introduction =
        "A pool moves and draws thousands of particles for the price of two calls. It has its own "
        "random numbers, which follow the seed and leave `math.random` alone. `speed`, `life` and "
        "`size` are a number, or `{low, high}` to vary among the particles.\n\n"
        "| `emit` option | Default | Meaning |\n"
        "| --- | --- | --- |\n"
        "| `speed` | `{0, 1}` | Pixels a frame. |\n"
        "| `angle`, `spread` | 0, all round | The middle and the width of the fan, in radians "
        "clockwise from the right. |\n"
        "| `vx`, `vy` | 0 | Added to each one's velocity. |\n"
        "| `radius` | 0 | They start anywhere this near (x, y). |\n"
        "| `life` | 30 | Frames. |\n"
        "| `gravity` | 0 | Added to the downward speed each frame. |\n"
        "| `drag` | 0 | The share of speed lost each frame. |\n"
        "| `colors` | the whitest | Up to 8, each for an equal part of the life. |\n"
        "| `size`, `endSize` | 0, the same | The radius at birth and at death; 0 is a pixel. |\n"
        "| `shape` | `\"circle\"` | Or `\"square\"`, or `\"spark\"` for a streak along the "
        "flight. |",
    .entries = ENTRIES,
    .fingerprint = fingerprint,
};
