#include "gfx/particles.h"

#include "base/maths.h"
#include "gfx/shapes.h"

#include <math.h>

#define SPARK_FRAMES 2 /* a spark's tail reaches back this far along its flight */

static double pick(Particles *pool, Range range) {
    return range.low + (range.high - range.low) * random_float(&pool->random);
}

static Particle make_particle(Particles *pool, const Burst *burst) {
    Particle particle = {.x = burst->x, .y = burst->y, .look = burst->look};
    if (burst->radius > 0) {
        double bearing = pick(pool, (Range){0, 2 * MATHS_PI});
        double distance = burst->radius * sqrt(random_float(&pool->random));
        particle.x += distance * maths_cos(bearing);
        particle.y += distance * maths_sin(bearing);
    }
    double angle = burst->angle + pick(pool, (Range){-burst->spread / 2, burst->spread / 2});
    double speed = pick(pool, burst->speed);
    particle.vx = (float)(burst->vx + speed * maths_cos(angle));
    particle.vy = (float)(burst->vy + speed * maths_sin(angle));
    particle.gravity = (float)burst->gravity;
    particle.kept_speed = (float)(1 - burst->drag);
    double life = pick(pool, burst->life) + 0.5, size = pick(pool, burst->size);
    particle.life = life > MAX_PARTICLE_LIFE ? MAX_PARTICLE_LIFE : life > 1 ? (uint16_t)life : 1;
    particle.size = (float)size;
    if (burst->end_size >= 0) particle.growth = (float)((burst->end_size - size) / particle.life);
    return particle;
}

void particles_emit(Particles *pool, const Burst *burst, int count) {
    for (; count > 0 && pool->count < pool->limit; count--) {
        pool->items[pool->count] = make_particle(pool, burst);
        pool->count++;
    }
}

void particles_update(Particles *pool) {
    int alive = 0;
    for (int i = 0; i < pool->count; i++) {
        if (pool->items[i].age + 1 >= pool->items[i].life) continue;
        Particle *particle = &pool->items[alive];
        if (alive++ != i) *particle = pool->items[i];
        particle->age++;
        particle->vx *= particle->kept_speed;
        particle->vy = particle->vy * particle->kept_speed + particle->gravity;
        particle->x += particle->vx;
        particle->y += particle->vy;
        particle->size += particle->growth;
    }
    pool->count = alive;
}

static void draw_particle(Gfx *gfx, const Particle *particle) {
    Coord x, y, tail_x, tail_y, side;
    if (!coord_from(particle->x, &x) || !coord_from(particle->y, &y)) return;
    const ParticleLook *look = &particle->look;
    uint8_t color = look->colors[(unsigned)particle->age * look->color_count / particle->life];
    if (look->shape == PARTICLE_SPARK) {
        if (coord_from(particle->x - SPARK_FRAMES * particle->vx, &tail_x) &&
            coord_from(particle->y - SPARK_FRAMES * particle->vy, &tail_y)) {
            gfx_line(gfx, x, y, tail_x, tail_y, color);
        }
    } else if (look->shape == PARTICLE_SQUARE && particle->size >= 0.5) {
        if (coord_from(2 * particle->size + 1, &side)) {
            gfx_rect_fill(gfx, x - side / 2, y - side / 2, side, side, color);
        }
    } else if (particle->size >= 1) {
        gfx_circ_fill(gfx, x, y, particle->size, color);
    } else {
        gfx_set_pixel(gfx, x, y, color);
    }
}

void particles_draw(const Particles *pool, Gfx *gfx) {
    for (int i = 0; i < pool->count; i++) {
        /* A small one is soon drawn. Any other may cover the target. */
        bool small = pool->items[i].size < 16 && pool->items[i].look.shape != PARTICLE_SPARK;
        if (!small) countdown_spend(gfx->countdown, (int64_t)image_area(gfx->target));
        draw_particle(gfx, &pool->items[i]);
    }
}
