/* The map that is in the editor, as the game would read and draw it. It is kept as a small cart of
 * its own, with only the files that the map needs, so it shows whatever state the game is in. */
#pragma once

#include "cart/cart.h"
#include "editors/surface.h"

/* Starts as {0}. */
typedef struct {
    Cart *cart;
    Image planes[2]; /* the layers that are faded, and the rest */
    int x, y;        /* of the last shot */
    Gfx *gfx;
} MapScene;

typedef struct {
    const Raster *cells; /* the editor's, to draw in place of the file's; or NULL */
    int index;
    bool faded;
} ShotLayer;

/* A part of a level. Each of its pixels stands for `step` of the level's, each way. */
typedef struct {
    int level;
    int x, y, width, height; /* in its own pixels */
    int step;                /* a power of two */
    int64_t time_ms;
    const ShotLayer *layers; /* from the bottom */
    int layer_count;
} MapShot;

/* A rectangle of the surface, turned about its top left corner. */
typedef struct {
    double x, y, width, height, angle;
} TilePlace;

/* Takes over the files, of which `name` is the only map. On failure the last map stays. */
bool map_scene_open(MapScene *scene, const char *name, CartFiles *files, Error *error);
void map_scene_free(MapScene *scene);

/* The rest need an open map. */
static inline const MapSet *map_scene_set(const MapScene *scene) {
    return scene->cart->map_sets->set;
}

/* Draws a shot on the planes. Pixels that the last shot also had are reused, except for those in
 * `changed`, which is measured like the shot's x and y. */
void map_scene_compose(MapScene *scene, const MapShot *shot, Box changed);

/* Stretches a tile, as a cell holds it, over a place. */
void map_scene_draw_tile(const MapScene *scene, Surface *surface, Box clip, int32_t cell,
                         TilePlace place);
