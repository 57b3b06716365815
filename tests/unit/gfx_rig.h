/* Trials of a primitive against a plain model that draws one pixel at a time, under a random
 * target, palette, camera, clip, swap, tint, dither and eraser, and with every set of kernels. */
#pragma once

#include "base/random.h"
#include "gfx/gfx.h"

typedef struct {
    Random random;
    Gfx *gfx;
    Image expected;
    /* The model's own record of the draw state. */
    Coord camera_x, camera_y;
    Box clip;
    uint8_t swap[256];
    int brightness, opacity; /* in 1/256ths */
    uint16_t dither;
    bool erasing;
} Trial;

/* `draw` draws something with trial->gfx and the same with model_plot.
 * GFX_TRIALS in the environment raises the number of trials. */
void run_trials(void draw(Trial *trial));

/* For coordinates before the camera. */
void model_plot(Trial *trial, Coord x, Coord y, uint8_t color);

int pick(Trial *trial, int low, int high);
uint8_t pick_color(Trial *trial);

/* Mostly in view, sometimes just outside it, and now and then far away. */
Coord pick_x(Trial *trial);
Coord pick_y(Trial *trial);

/* Of exactly image_bytes, so that a sanitiser sees any overrun. Free its pixels. */
Image pick_image(Trial *trial, int width, int height);

/* Runs x and y, which are before the camera, over every pixel of the target. */
#define EACH_PIXEL(trial)                                                                    \
    for (Coord y = (trial)->camera_y; y < (trial)->camera_y + (trial)->expected.height; y++) \
        for (Coord x = (trial)->camera_x; x < (trial)->camera_x + (trial)->expected.width; x++)

/* A cmocka test whose body is one trial's `draw`. */
#define TRIALS(name)                       \
    static void name##_once(Trial *trial); \
    TEST(name) {                           \
        run_trials(name##_once);           \
    }                                      \
    static void name##_once(Trial *trial)
