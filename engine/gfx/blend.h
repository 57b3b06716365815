/* Mixing true colours by the blend modes that art tools share, with Aseprite's rounding. */
#pragma once

#include "gfx/palette.h"

/* In the order of Aseprite's files. */
typedef enum {
    BLEND_NORMAL,
    BLEND_MULTIPLY,
    BLEND_SCREEN,
    BLEND_OVERLAY,
    BLEND_DARKEN,
    BLEND_LIGHTEN,
    BLEND_COLOR_DODGE,
    BLEND_COLOR_BURN,
    BLEND_HARD_LIGHT,
    BLEND_SOFT_LIGHT,
    BLEND_DIFFERENCE,
    BLEND_EXCLUSION,
    BLEND_HUE,
    BLEND_SATURATION,
    BLEND_COLOR,
    BLEND_LUMINOSITY,
    BLEND_ADD,
    BLEND_SUBTRACT,
    BLEND_DIVIDE,
    BLEND_COUNT,
} Blend;

enum { ALPHA_HALF = 128, ALPHA_FULL = 255 };

/* a * b / 255, rounded. */
static inline int blend_scale(int a, int b) {
    int product = a * b + 128;
    return (product + (product >> 8)) >> 8;
}

/* `over`, faded to an opacity from 0 to 255, laid on `under`. */
Rgba blend_over(Rgba under, Rgba over, int opacity, Blend mode);
