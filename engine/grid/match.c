/* Most boards that are searched hold no match, or one. So the search first compares GRID_LANES
 * cells at a time with the two that follow each, across and down, and measures runs only where
 * that probe hits. The border never equals a piece, which ends every run. */
#include "grid/match.h"

#include "base/util.h"

#include <string.h>

typedef GridValue Lanes __attribute__((vector_size(GRID_LANES * sizeof(GridValue))));

/* The indices between which marks were made. */
typedef struct {
    int first, last;
} Marked;

static inline Lanes lanes_at(const GridValue *cells) {
    Lanes lanes;
    memcpy(&lanes, cells, sizeof lanes);
    return lanes;
}

static inline bool any_lane(Lanes lanes) {
    uint64_t halves[2];
    memcpy(halves, &lanes, sizeof halves);
    return (halves[0] | halves[1]) != 0;
}

/* How many cells equal the one at `index` in a line from it, itself included. */
static int run_from(const Grid *grid, int index, int step) {
    int length = 1;
    while (grid->cells[index + length * step] == grid->cells[index]) length++;
    return length;
}

/* Marks the run that starts at `index`, if one does and it is long enough. */
static void mark_run(Grid *grid, int index, int step, int least, Marked *marked) {
    if (grid->cells[index - step] == grid->cells[index]) return;
    int length = run_from(grid, index, step);
    if (length < least) return;
    for (int i = 0; i < length; i++) grid_marks(grid)[index + i * step] = 1;
    marked->first = int_min(marked->first, index);
    marked->last = int_max(marked->last, index + (length - 1) * step);
}

static Marked mark_matches(Grid *grid, int least) {
    const int stride = grid->stride, end = grid_index(grid, 0, grid->height);
    const ptrdiff_t second = int_min(1, least - 1), third = int_min(2, least - 1);
    Marked marked = {end, 0};
    for (int i = grid_index(grid, 0, 0); i < end; i += GRID_LANES) {
        const GridValue *at = grid->cells + i;
        Lanes here = lanes_at(at);
        Lanes across = (here == lanes_at(at + second)) & (here == lanes_at(at + third));
        Lanes down =
            (here == lanes_at(at + second * stride)) & (here == lanes_at(at + third * stride));
        Lanes hits = (across | down) & (here > 0);
        if (LIKELY(!any_lane(hits))) continue;
        for (int lane = 0; lane < GRID_LANES; lane++) {
            if (!hits[lane]) continue;
            mark_run(grid, i + lane, 1, least, &marked);
            mark_run(grid, i + lane, stride, least, &marked);
        }
    }
    return marked;
}

GridList grid_matches(Grid *grid, int least) {
    Marked marked = mark_matches(grid, least);
    uint8_t *marks = grid_marks(grid);
    int32_t *found = grid_scratch(grid);
    int count = 0;
    for (int i = marked.first; i <= marked.last; i++) {
        if (!marks[i]) continue;
        marks[i] = 0;
        found[count++] = i;
    }
    return (GridList){found, count};
}

void grid_runs(const Grid *grid, int x, int y, int *across, int *down) {
    int index = grid_index(grid, x, y);
    *across = *down = 0;
    if (grid->cells[index] <= 0) return;
    *across = run_from(grid, index, 1) + run_from(grid, index, -1) - 1;
    *down = run_from(grid, index, grid->stride) + run_from(grid, index, -grid->stride) - 1;
}

/* Bottom row first, so a piece falls once. */
void grid_fall(Grid *grid, GridMoved *moved, void *user) {
    for (int x = 0; x < grid->width; x++) {
        int rest = grid->height - 1;
        for (int y = rest; y >= 0; y--) {
            GridValue value = grid_get(grid, x, y);
            if (value == 0) continue;
            if (value < 0) rest = y;
            if (rest != y) {
                grid_set(grid, x, rest, value);
                grid_set(grid, x, y, 0);
                if (moved) moved(user, x, y, rest);
            }
            rest--;
        }
    }
}

GridCascade grid_resolve(Grid *grid, int least, Countdown *countdown) {
    GridCascade cascade = {0};
    for (;;) {
        grid_fall(grid, NULL, NULL);
        GridList matched = grid_matches(grid, least);
        if (matched.count == 0) return cascade;
        for (int i = 0; i < matched.count; i++) grid->cells[matched.at[i]] = 0;
        countdown_spend(countdown, grid->width * grid->height);
        cascade.links++;
        cascade.cleared += matched.count;
        cascade.largest = int_max(cascade.largest, matched.count);
    }
}

static bool in_match(const Grid *grid, int x, int y, int least) {
    int across, down;
    grid_runs(grid, x, y, &across, &down);
    return across >= least || down >= least;
}

bool grid_swap_matches(Grid *grid, int x1, int y1, int x2, int y2, int least) {
    GridValue first = grid_get(grid, x1, y1), second = grid_get(grid, x2, y2);
    if (first <= 0 || second <= 0 || first == second) return false;
    grid_swap(grid, x1, y1, x2, y2);
    bool matches = in_match(grid, x1, y1, least) || in_match(grid, x2, y2, least);
    grid_swap(grid, x1, y1, x2, y2);
    return matches;
}
