#include "formats/census.h"

#include "base/memory.h"
#include "gfx/blend.h"

#include <math.h>
#include <stdlib.h>

enum { SLOT_BITS = 17, REFINEMENTS = 3 };

typedef struct {
    Rgb color;
    uint8_t group; /* while a palette is being chosen */
    uint32_t count;
} Tally;

static uint32_t key_of(const Census *census, Rgb color) {
    int bits = census->dropped_bits;
    return (uint32_t)(color.r >> bits << 16 | color.g >> bits << 8 | color.b >> bits);
}

static void count_color(Census *census, Rgb color, uint32_t count) {
    uint32_t key = key_of(census, color), slot = key * 0x9e3779b1u >> (32 - SLOT_BITS);
    for (; census->slots[slot]; slot = (slot + 1) % (1 << SLOT_BITS)) {
        Tally *tally = ITEMS_OF(census->tallies, Tally) + census->slots[slot] - 1;
        if (key_of(census, tally->color) != key) continue;
        tally->count += count;
        return;
    }
    buffer_append(&census->tallies, &(Tally){color, 0, count}, sizeof(Tally));
    census->slots[slot] = (uint32_t)ITEM_COUNT(census->tallies, Tally);
}

static void coarsen(Census *census) {
    Buffer old = census->tallies;
    census->tallies = (Buffer){0};
    census->dropped_bits++;
    memset(census->slots, 0, sizeof *census->slots << SLOT_BITS);
    for (int i = 0; i < ITEM_COUNT(old, Tally); i++)
        count_color(census, ITEMS_OF(old, Tally)[i].color, ITEMS_OF(old, Tally)[i].count);
    buffer_free(&old);
}

void census_add(Census *census, const Picture *picture) {
    if (!census->slots) census->slots = memory_alloc(1 << SLOT_BITS, sizeof *census->slots);
    census->pixels += picture->width * picture->height;
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0; x < picture->width; x++) {
            Rgba color = picture_pixel(picture, x, y);
            if (color.a >= ALPHA_HALF) count_color(census, (Rgb){color.r, color.g, color.b}, 1);
            while (ITEM_COUNT(census->tallies, Tally) > CENSUS_MAX_COLORS) coarsen(census);
        }
    }
}

void census_free(Census *census) {
    buffer_free(&census->tallies);
    free(census->slots);
}

int census_count(const Census *census) {
    return census->dropped_bits ? CENSUS_MAX_COLORS : ITEM_COUNT(census->tallies, Tally);
}

/* ---- Choosing: the group that is worst served by its mean is cut in two, again and again. ---- */

typedef struct {
    int64_t weight, sums[3], squares[3];
} Group;

static int channel(Rgb color, int index) {
    return index == 0 ? color.r : index == 1 ? color.g : color.b;
}

/* By the root of its count, so that a backdrop does not crowd out the colours of small things. */
static void group_add(Group *group, const Tally *tally) {
    int64_t weight = (int64_t)sqrt(tally->count);
    group->weight += weight;
    for (int i = 0; i < 3; i++) {
        int64_t value = channel(tally->color, i);
        group->sums[i] += weight * value;
        group->squares[i] += weight * value * value;
    }
}

static int mean_of(const Group *group, int index) {
    return (int)((group->sums[index] + group->weight / 2) / group->weight);
}

static int64_t spread_of(const Group *group, int index) {
    int64_t mean = mean_of(group, index);
    return group->squares[index] - 2 * mean * group->sums[index] + mean * mean * group->weight;
}

static void split_worst(Tally *tallies, int count, Group *groups, int used) {
    int worst = 0, axis = 0;
    for (int i = 0; i < 3 * used; i++) {
        if (spread_of(&groups[i / 3], i % 3) > spread_of(&groups[worst], axis))
            worst = i / 3, axis = i % 3;
    }
    Group whole = groups[worst];
    groups[worst] = (Group){0};
    for (Tally *tally = tallies; tally < tallies + count; tally++) {
        if (tally->group != worst) continue;
        if (channel(tally->color, axis) * whole.weight > whole.sums[axis])
            tally->group = (uint8_t)used;
        group_add(&groups[tally->group], tally);
    }
}

/* The groups' means, in the order of their first colours. */
static Palette means_of(const Tally *tallies, int count) {
    Group groups[PALETTE_MAX] = {0};
    for (int i = 0; i < count; i++) group_add(&groups[tallies[i].group], &tallies[i]);
    Palette palette = {0};
    for (int i = 0; i < count; i++) {
        Group *group = &groups[tallies[i].group];
        if (group->weight == 0) continue;
        palette.colors[palette.count++] = (Rgb){
            (uint8_t)mean_of(group, 0), (uint8_t)mean_of(group, 1), (uint8_t)mean_of(group, 2)};
        group->weight = 0;
    }
    return palette;
}

Palette census_palette(const Census *census) {
    Buffer copy = buffer_copy(&census->tallies);
    Tally *tallies = ITEMS_OF(copy, Tally);
    int count = ITEM_COUNT(copy, Tally);
    if (count <= PALETTE_MAX) {
        for (int i = 0; i < count; i++) tallies[i].group = (uint8_t)i;
    } else {
        Group groups[PALETTE_MAX] = {0};
        for (int i = 0; i < count; i++) group_add(&groups[0], &tallies[i]);
        for (int used = 1; used < PALETTE_MAX; used++) split_worst(tallies, count, groups, used);
    }
    Palette palette = means_of(tallies, count);
    for (int pass = 0; count > PALETTE_MAX && pass < REFINEMENTS; pass++) {
        for (int i = 0; i < count; i++)
            tallies[i].group = palette_nearest(&palette, tallies[i].color);
        palette = means_of(tallies, count);
    }
    buffer_free(&copy);
    return palette;
}
