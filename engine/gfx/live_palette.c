#include "gfx/live_palette.h"

#include "base/hash.h"
#include "base/util.h"

#include <string.h>

void live_palette_reset(LivePalette *live) {
    *live = (LivePalette){.gradients.items = live->gradients.items, .capacity = live->capacity};
}

void live_palette_free(LivePalette *live, Arena *arena) {
    arena_free(arena, live->gradients.items);
    *live = (LivePalette){0};
}

/* The last gradient takes the place of the one that goes. */
static void remove_gradient(LivePalette *live, int index) {
    uint8_t number = live->gradient_numbers[index];
    const Gradient *last = &live->gradients.items[--live->gradients.count];
    live->gradients.items[number - 1] = *last;
    live->gradient_numbers[last->index] = number;
    live->gradient_numbers[index] = 0;
}

void live_palette_set(LivePalette *live, int index, Rgb color) {
    if (live->gradient_numbers[index]) remove_gradient(live, index);
    live->whole[index] = (Recolor){color, true};
    live->end = int_max(live->end, index + 1);
}

static bool add_gradient(LivePalette *live, Arena *arena, int index) {
    if (live->gradients.count == live->capacity) {
        int capacity = int_max(2 * live->capacity, 2);
        Gradient *items =
            arena_resize(arena, live->gradients.items, (size_t)capacity * sizeof *items);
        if (!items) return false;
        live->gradients.items = items;
        live->capacity = capacity;
    }
    live->gradients.items[live->gradients.count++] = (Gradient){index};
    live->gradient_numbers[index] = (uint8_t)live->gradients.count;
    live->end = int_max(live->end, index + 1);
    return true;
}

bool live_palette_set_rows(LivePalette *live, Arena *arena, int index, Rgb color, int top,
                           int bottom) {
    if (top >= bottom) return true;
    if (UNLIKELY(!live->gradient_numbers[index]) && !add_gradient(live, arena, index)) return false;
    Recolor *rows = live->gradients.items[live->gradient_numbers[index] - 1].rows;
    for (int y = top; y < bottom; y++) rows[y] = (Recolor){color, true};
    return true;
}

Palette live_palette_apply(const LivePalette *live, const Palette *palette) {
    Palette shown = *palette;
    shown.count = int_max(shown.count, live->end);
    for (int i = 0; i < live->end; i++) {
        if (live->whole[i].set) shown.colors[i] = live->whole[i].color;
    }
    return shown;
}

/* In the order of the colours, and not of the calls that gave them gradients. */
uint64_t live_palette_hash(const LivePalette *live, uint64_t hash) {
    for (int i = 0; i < live->end; i++) {
        hash = hash_bytes(hash, &live->whole[i], sizeof(Recolor));
        int number = live->gradient_numbers[i];
        if (number) hash = hash_bytes(hash, &live->gradients.items[number - 1], sizeof(Gradient));
    }
    return hash;
}
