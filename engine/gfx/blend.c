/* The modes' formulas are those of the W3C's "Compositing and Blending". */
#include "gfx/blend.h"

#include "base/util.h"

#include <math.h>
#include <stdbool.h>
#include <stdlib.h>

static int divide(int a, int b) {
    return a == 0 ? 0 : a >= b ? 255 : (a * 255 + b / 2) / b;
}

static int screen(int under, int over) {
    return under + over - blend_scale(under, over);
}

static int hard_light(int below, int light) {
    return light < 128 ? blend_scale(below, 2 * light) : screen(below, 2 * light - 255);
}

static int soft_light(int under, int over) {
    double b = under / 255.0, s = over / 255.0;
    double lifted = b <= 0.25 ? ((16 * b - 12) * b + 4) * b : sqrt(b);
    double mixed = s <= 0.5 ? b - (1 - 2 * s) * b * (1 - b) : b + (2 * s - 1) * (lifted - b);
    return (int)floor(mixed * 255 + 0.5);
}

static int mix_channel(int under, int over, Blend mode) {
    switch (mode) {
    case BLEND_MULTIPLY: return blend_scale(under, over);
    case BLEND_SCREEN: return screen(under, over);
    case BLEND_OVERLAY: return hard_light(over, under);
    case BLEND_DARKEN: return int_min(under, over);
    case BLEND_LIGHTEN: return int_max(under, over);
    case BLEND_COLOR_DODGE: return divide(under, 255 - over);
    case BLEND_COLOR_BURN: return 255 - divide(255 - under, over);
    case BLEND_HARD_LIGHT: return hard_light(under, over);
    case BLEND_SOFT_LIGHT: return soft_light(under, over);
    case BLEND_DIFFERENCE: return abs(under - over);
    case BLEND_EXCLUSION: return under + over - 2 * blend_scale(under, over);
    case BLEND_ADD: return int_min(under + over, 255);
    case BLEND_SUBTRACT: return int_max(under - over, 0);
    case BLEND_DIVIDE: return divide(under, over);
    default: return over;
    }
}

/* Red, green and blue, from 0 to 1. */
typedef struct {
    double parts[3];
} Shade;

static Shade shade_of(Rgba color) {
    return (Shade){{color.r / 255.0, color.g / 255.0, color.b / 255.0}};
}

static double least(Shade shade) {
    return fmin(fmin(shade.parts[0], shade.parts[1]), shade.parts[2]);
}

static double most(Shade shade) {
    return fmax(fmax(shade.parts[0], shade.parts[1]), shade.parts[2]);
}

static double luminosity(Shade shade) {
    return 0.3 * shade.parts[0] + 0.59 * shade.parts[1] + 0.11 * shade.parts[2];
}

static Shade with_luminosity_of(Shade shade, Shade model) {
    double lift = luminosity(model) - luminosity(shade);
    for (int i = 0; i < 3; i++) shade.parts[i] += lift;
    double level = luminosity(shade), low = least(shade), high = most(shade);
    for (double *part = shade.parts; part < shade.parts + 3; part++) {
        if (low < 0 && level > low) *part = level + (*part - level) * level / (level - low);
        if (high > 1 && high > level)
            *part = level + (*part - level) * (1 - level) / (high - level);
    }
    return shade;
}

static Shade with_saturation_of(Shade shade, Shade model) {
    double low = least(shade), range = most(shade) - low, wanted = most(model) - least(model);
    for (int i = 0; i < 3; i++)
        shade.parts[i] = range > 0 ? (shade.parts[i] - low) * wanted / range : 0;
    return shade;
}

static uint8_t channel_of(double part) {
    return (uint8_t)int_clamp((int)(255 * part), 0, 255);
}

/* What the mode makes of two opaque colours, with the alpha of `over`. */
static Rgba mix(Rgba under, Rgba over, Blend mode) {
    if (mode < BLEND_HUE || mode > BLEND_LUMINOSITY) {
        return (Rgba){(uint8_t)mix_channel(under.r, over.r, mode),
                      (uint8_t)mix_channel(under.g, over.g, mode),
                      (uint8_t)mix_channel(under.b, over.b, mode), over.a};
    }
    Shade below = shade_of(under), above = shade_of(over);
    Shade shade = mode == BLEND_HUE          ? with_saturation_of(above, below)
                  : mode == BLEND_SATURATION ? with_saturation_of(below, above)
                  : mode == BLEND_COLOR      ? above
                                             : below;
    shade = with_luminosity_of(shade, mode == BLEND_LUMINOSITY ? above : below);
    return (Rgba){channel_of(shade.parts[0]), channel_of(shade.parts[1]),
                  channel_of(shade.parts[2]), over.a};
}

/* Neither colour is wholly transparent. */
static Rgba cover(Rgba under, Rgba over) {
    int alpha = screen(under.a, over.a);
    return (Rgba){(uint8_t)(under.r + (over.r - under.r) * over.a / alpha),
                  (uint8_t)(under.g + (over.g - under.g) * over.a / alpha),
                  (uint8_t)(under.b + (over.b - under.b) * over.a / alpha), (uint8_t)alpha};
}

static Rgba between(Rgba from, Rgba to, int share) {
    return (Rgba){(uint8_t)(from.r + blend_scale(to.r - from.r, share)),
                  (uint8_t)(from.g + blend_scale(to.g - from.g, share)),
                  (uint8_t)(from.b + blend_scale(to.b - from.b, share)), from.a};
}

Rgba blend_over(Rgba under, Rgba over, int opacity, Blend mode) {
    over.a = (uint8_t)blend_scale(over.a, opacity);
    if (over.a == 0) return under;
    if (under.a == 0) return over;
    Rgba plain = cover(under, over);
    if (mode == BLEND_NORMAL) return plain;
    /* A mode has its full effect only where there is something opaque to mix with. */
    Rgba mixed = cover(under, mix(under, over, mode));
    return between(between(plain, mixed, under.a), mixed, blend_scale(under.a, over.a));
}
