#include "terrain/terrain.h"

#include <assert.h>
#include <math.h>
#include <string.h>

/* Where the panel is stored, or where it would go. */
static size_t panel_place(const Terrain *terrain, int64_t index) {
    size_t low = 0, high = terrain->count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        if (terrain->panels[middle].index < index) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static Panel *find_panel(const Terrain *terrain, int64_t index) {
    size_t place = panel_place(terrain, index);
    bool found = place < terrain->count && terrain->panels[place].index == index;
    return found ? &terrain->panels[place] : NULL;
}

static Row untouched_row(const Terrain *terrain, int64_t y) {
    return y >= terrain->top ? ROW_FULL : ROW_EMPTY;
}

static Panel *add_panel(Terrain *terrain, int64_t index) {
    assert(terrain->count < terrain->capacity);
    size_t place = panel_place(terrain, index);
    Panel *panel = &terrain->panels[place];
    memmove(panel + 1, panel, (terrain->count++ - place) * sizeof *panel);
    panel->index = index;
    for (int i = 0; i < PANEL_ROWS; i++) {
        panel->rows[i] = untouched_row(terrain, index * PANEL_ROWS + i);
    }
    return panel;
}

Row terrain_row(const Terrain *terrain, int64_t y) {
    int64_t index = panel_of(y);
    const Panel *panel = find_panel(terrain, index);
    return panel ? panel->rows[y - index * PANEL_ROWS] : untouched_row(terrain, y);
}

static void set_row(Terrain *terrain, int64_t y, Row row) {
    int64_t index = panel_of(y);
    Panel *panel = find_panel(terrain, index);
    if (!panel) panel = add_panel(terrain, index);
    panel->rows[y - index * PANEL_ROWS] = row;
}

bool terrain_solid(const Terrain *terrain, int x, int64_t y) {
    return row_has(terrain_row(terrain, y), x);
}

size_t terrain_room_for(const Terrain *terrain, Disc disc) {
    if (disc.radius < 0) return terrain->count;
    int64_t reach = (int64_t)disc.radius;
    int64_t first = panel_of(disc.y - reach), end = panel_of(disc.y + reach) + 1;
    size_t stored = panel_place(terrain, end) - panel_place(terrain, first);
    return terrain->count + (size_t)(end - first) - stored;
}

void terrain_move_to(Terrain *terrain, Panel *panels, size_t capacity) {
    assert(capacity >= terrain->count);
    if (terrain->count) memcpy(panels, terrain->panels, terrain->count * sizeof *panels);
    terrain->panels = panels;
    terrain->capacity = capacity;
}

/* The first `count` columns. */
static Row first_columns(int count) {
    if (count >= TERRAIN_WIDTH) return ROW_FULL;
    uint64_t partial = (UINT64_C(1) << count % 64) - 1;
    return count < 64 ? (Row){{partial, 0}} : (Row){{UINT64_MAX, partial}};
}

/* The columns within `reach` of x, around the world. */
static Row span(int x, int reach) {
    if (2 * reach + 1 >= TERRAIN_WIDTH) return ROW_FULL;
    int start = (int)(((unsigned)x - (unsigned)reach) % TERRAIN_WIDTH);
    int end = start + 2 * reach + 1;
    Row row = row_without(first_columns(end), first_columns(start));
    return end > TERRAIN_WIDTH ? row_or(row, first_columns(end - TERRAIN_WIDTH)) : row;
}

static int64_t carve_rows(Terrain *terrain, Disc disc, bool fill) {
    /* Whole numbers this small have square roots that floor exactly. */
    int64_t limit = (int64_t)(disc.radius * disc.radius), reach = (int64_t)disc.radius;
    int64_t changed = 0;
    for (int64_t dy = -reach; dy <= reach; dy++) {
        Row before = terrain_row(terrain, disc.y + dy);
        Row slice = span(disc.x, (int)sqrt((double)(limit - dy * dy)));
        Row change = fill ? row_without(slice, before) : row_and(slice, before);
        if (row_is_empty(change)) continue;
        set_row(terrain, disc.y + dy, fill ? row_or(before, slice) : row_without(before, slice));
        changed += row_count(change);
    }
    return changed;
}

/* Adding a panel moves all those below it. So while a disc that is taller than a panel is carved,
 * those below the disc wait at the far end of the room, and are moved only there and back. */
static int64_t carve(Terrain *terrain, Disc disc, bool fill) {
    assert(disc.radius <= TERRAIN_RADIUS_MAX);
    if (disc.radius < 0) return 0;
    if (disc.radius < PANEL_ROWS || terrain_room_for(terrain, disc) == terrain->count)
        return carve_rows(terrain, disc, fill);
    size_t kept = panel_place(terrain, panel_of(disc.y + (int64_t)disc.radius) + 1);
    size_t below = terrain->count - kept;
    Panel *waiting = terrain->panels + terrain->capacity - below;
    memmove(waiting, terrain->panels + kept, below * sizeof(Panel));
    terrain->count = kept;
    int64_t changed = carve_rows(terrain, disc, fill);
    memmove(terrain->panels + terrain->count, waiting, below * sizeof(Panel));
    terrain->count += below;
    return changed;
}

int64_t terrain_dig(Terrain *terrain, Disc disc) {
    return carve(terrain, disc, false);
}

int64_t terrain_fill(Terrain *terrain, Disc disc) {
    return carve(terrain, disc, true);
}

void terrain_forget(Terrain *terrain, int64_t y) {
    int64_t first_kept = panel_of(y);
    if (terrain->top < first_kept * PANEL_ROWS) terrain->top = first_kept * PANEL_ROWS;
    size_t dropped = panel_place(terrain, first_kept);
    if (!dropped) return;
    terrain->count -= dropped;
    memmove(terrain->panels, terrain->panels + dropped, terrain->count * sizeof(Panel));
}
