/* Textured lines and triangles, against exact fractions. Which pixels they cover is taken from the
 * plain shapes, which have tests of their own. */
#include "gfx_rig.h"
#include "unit.h"

#include "base/memory.h"
#include "gfx/texture.h"

#include <math.h>
#include <stdlib.h>

enum { PARTS = 4 }; /* u and v are picked in quarters of a pixel */

enum { MOST_LAYERS = 3, MOST_CELLS = 7 * 5, TILES = 21 };

typedef struct {
    Image image;
    int32_t cells[MOST_LAYERS][MOST_CELLS], tile_corners[TILES];
    TileLayer layers[MOST_LAYERS];
    int layer_count; /* 0 if the texture is the image */
    Texture texture;
    Vertex corners[3];
    Image covered; /* 1 where the plain shape is */
} Scene;

static uint8_t map_pixel(const void *user, int x, int y) {
    const Scene *scene = user;
    Image image = scene->image;
    int side = scene->texture.tiling.side, cols = image.width / side;
    for (int i = 0; i < scene->layer_count; i++) {
        int32_t cell = scene->cells[i][y / side * scene->texture.tiling.cols + x / side];
        int tile = tile_number(cell);
        if (tile < 0 || tile >= cols * (image.height / side)) continue;
        int across = tile_flips(cell) & FLIP_X ? side - 1 - x % side : x % side;
        int down = tile_flips(cell) & FLIP_Y ? side - 1 - y % side : y % side;
        bool turned = tile_flips(cell) & FLIP_DIAGONAL;
        uint8_t color = *image_at(image, tile % cols * side + (turned ? down : across),
                                  tile / cols * side + (turned ? across : down));
        if (color != TRANSPARENT) return color;
    }
    return TRANSPARENT;
}

/* A sheet's cells, or layers from a bank that may lack some tiles. The tiling may lack a layer. */
static void pick_map(Trial *trial, Scene *scene) {
    int cols = pick(trial, 1, 7), rows = pick(trial, 1, 5);
    int side = pick(trial, 0, 1) ? TILE_SIZE : pick(trial, 1, 17);
    TileBank bank = bank_of_cells(&scene->image, side);
    bool layered = pick(trial, 0, 1), lacks = pick(trial, 0, 1),
         more = layered && !pick(trial, 0, 3);
    if (layered) {
        int count = int_min(bank.count, TILES), base = pick(trial, 0, 127) << CORNER_SHIFT;
        for (int i = 0; i < count; i++) {
            int32_t index = (int32_t)(bank_tile(&bank, i, side) - scene->image.pixels);
            scene->tile_corners[i] = lacks && !pick(trial, 0, 5) ? NO_CORNER : base + index;
        }
        bank = (TileBank){&scene->image, count, scene->tile_corners, base};
    }
    scene->layer_count = layered ? pick(trial, 1, MOST_LAYERS) : 1;
    for (int i = 0; i < scene->layer_count; i++) {
        scene->layers[i] = (TileLayer){scene->cells[i], bank};
        for (int at = 0; at < cols * rows; at++) {
            Flip flips = pick(trial, 0, 1) ? FLIP_NONE : (Flip)pick(trial, 0, 7);
            scene->cells[i][at] =
                tile_flipped(int_max(pick(trial, -9, TILES - 1), TILE_NONE), flips);
        }
    }
    Tiling tiling = {cols, side, scene->layer_count - more, scene->layers};
    scene->texture = (Texture){cols * side, rows * side, NULL, tiling, more, map_pixel, scene};
}

static void pick_scene(Trial *trial, Scene *scene) {
    *scene = (Scene){pick_image(trial, pick(trial, 1, 70), pick(trial, 1, 40))};
    scene->texture = (Texture){scene->image.width, scene->image.height, &scene->image};
    if (pick(trial, 0, 2)) pick_map(trial, scene);
    double far = pick(trial, 0, 5) ? 0 : pick(trial, -9, 9) * 0x1p36;
    for (Vertex *corner = scene->corners; corner < scene->corners + 3; corner++) {
        Point last = corner[corner > scene->corners ? -1 : 0].at;
        corner->at.x = corner > scene->corners && !pick(trial, 0, 4) ? last.x : pick_x(trial);
        corner->at.y = corner > scene->corners && !pick(trial, 0, 2) ? last.y : pick_y(trial);
        corner->u = far + pick(trial, -300, 300) / (double)PARTS;
        corner->v = pick(trial, -300, 300) / (double)PARTS;
    }
}

static void cover(Trial *trial, Scene *scene, int corners) {
    static Gfx gfx;
    Image *covered = &scene->covered;
    *covered = trial->expected;
    covered->pixels = memory_alloc(image_bytes(covered->width, covered->height), 1);
    gfx_init(&gfx, *covered, &trial->gfx->palette);
    gfx_camera(&gfx, trial->camera_x, trial->camera_y);
    Point at[] = {scene->corners[0].at, scene->corners[1].at, scene->corners[2].at};
    if (corners == 2) gfx_line(&gfx, at[0].x, at[0].y, at[1].x, at[1].y, 1);
    if (corners == 3) gfx_tri_fill(&gfx, at, 1);
}

static uint8_t texel(const Scene *scene, int64_t u, int64_t v) {
    Image image = scene->image;
    int width = scene->texture.width, height = scene->texture.height;
    int x = (int)((u % width + width) % width), y = (int)((v % height + height) % height);
    return scene->layer_count ? map_pixel(scene, x, y) : *image_at(image, x, y);
}

/* The floor of the weighted mean. `doubt` is raised if it is within `margin` below a whole number,
 * or with `both` above one, where rounding may go either way. */
static int64_t mean(const double values[3], const int64_t weights[3], double margin, bool both,
                    bool *doubt) {
    int64_t origin = (int64_t)floor(values[0]) - 200, sum = 0, total = 0;
    for (int i = 0; i < 3; i++) {
        sum += (int64_t)((values[i] - (double)origin) * PARTS) * llabs(weights[i]);
        total += llabs(weights[i]) * PARTS;
    }
    if (total == 0) return (int64_t)floor(values[0]);
    double fraction = (double)(sum % total) / (double)total;
    *doubt |= fraction > 1 - margin || (both && fraction < margin);
    return origin + sum / total;
}

static void model_pixel(Trial *trial, const Scene *scene, Coord x, Coord y,
                        const int64_t weights[3], bool deep) {
    int column = (int)(x - trial->camera_x), row = (int)(y - trial->camera_y);
    if (!*image_at(scene->covered, column, row)) return;
    const Vertex *c = scene->corners;
    double margin = deep ? 2e-3 : 2e-5;
    bool doubt = false;
    int64_t u = mean((double[]){c[0].u, c[1].u, c[2].u}, weights, margin, deep, &doubt);
    int64_t v = mean((double[]){c[0].v, c[1].v, c[2].v}, weights, margin, deep, &doubt);
    if (doubt) {
        *image_at(trial->expected, column, row) = *image_at(trial->gfx->target, column, row);
    } else if (texel(scene, u, v) != TRANSPARENT) {
        model_plot(trial, x, y, texel(scene, u, v));
    }
}

static void free_scene(Scene *scene) {
    free(scene->image.pixels);
    free(scene->covered.pixels);
}

TRIALS(lines) {
    Scene scene;
    pick_scene(trial, &scene);
    cover(trial, &scene, 2);
    gfx_texture_line(trial->gfx, &scene.texture, scene.corners);
    Point a = scene.corners[0].at, b = scene.corners[1].at;
    bool steep = llabs(b.y - a.y) > llabs(b.x - a.x);
    EACH_PIXEL(trial) {
        int64_t weights[3] = {steep ? b.y - y : b.x - x, steep ? y - a.y : x - a.x};
        model_pixel(trial, &scene, x, y, weights, false);
    }
    free_scene(&scene);
}

static int64_t twice_area(Point a, Point b, Point c) {
    return (b.x - a.x) * (c.y - a.y) - (c.x - a.x) * (b.y - a.y);
}

TRIALS(triangles) {
    Scene scene;
    pick_scene(trial, &scene);
    Point a = scene.corners[0].at, b = scene.corners[1].at, c = scene.corners[2].at;
    bool deep = pick(trial, 0, 1);
    int z[3] = {1, 1, 1};
    for (int i = 0; deep && i < 3; i++) z[i] = pick(trial, 1, 9);
    if (twice_area(a, b, c) != 0) {
        cover(trial, &scene, 3);
        double depths[] = {z[0], z[1], z[2]};
        gfx_texture_tri(trial->gfx, &scene.texture, scene.corners, deep ? depths : NULL);
        EACH_PIXEL(trial) {
            Point p = {x, y};
            int64_t weights[] = {twice_area(p, b, c) * z[1] * z[2],
                                 twice_area(a, p, c) * z[0] * z[2],
                                 twice_area(a, b, p) * z[0] * z[1]};
            model_pixel(trial, &scene, x, y, weights, deep);
        }
    }
    free_scene(&scene);
}

/* There is no right picture for these, so the portable kernels' is taken. */
TRIALS(wild_numbers_give_the_same_pixels_with_every_kernel) {
    static const double WILD[] = {0, 1, -7.5, 1e-300, 1e-42, 3e9, -1e19, 1e39, 1e308, -1e308};
    Scene scene;
    pick_scene(trial, &scene);
    double depths[3];
    for (int i = 0; i < 3; i++) {
        Vertex *corner = &scene.corners[i];
        depths[i] = pick(trial, 0, 1) ? pick(trial, 1, 99) : fabs(WILD[pick(trial, 0, 9)]);
        if (!pick(trial, 0, 3)) corner->u = WILD[pick(trial, 0, 9)];
        if (!pick(trial, 0, 3)) corner->v = WILD[pick(trial, 0, 9)];
        if (!pick(trial, 0, 5)) corner->at.x = pick(trial, -1, 1) * COORD_LIMIT;
        if (!pick(trial, 0, 5)) corner->at.y = pick(trial, -1, 1) * COORD_LIMIT;
    }
    static Gfx portable;
    portable = *trial->gfx;
    portable.kernels = &KERNELS_PORTABLE;
    gfx_set_target(&portable, trial->expected);
    Gfx *both[] = {trial->gfx, &portable};
    for (int i = 0; i < 2; i++) {
        gfx_texture_line(both[i], &scene.texture, scene.corners);
        gfx_texture_tri(both[i], &scene.texture, scene.corners, NULL);
        gfx_texture_tri(both[i], &scene.texture, scene.corners, depths);
    }
    free_scene(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines),
        cmocka_unit_test(triangles),
        cmocka_unit_test(wild_numbers_give_the_same_pixels_with_every_kernel),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
