#include "grid/grid.h"

#include "base/util.h"

#include <string.h>

/* One column serves as the border on both sides. There is a border row above, and two below with
 * GRID_LANES to spare, since the match search reads that far ahead. Even, to align the scratch. */
static int length_for(int width, int height) {
    return ((height + 3) * (width + 1) + GRID_LANES + 1) & ~1;
}

size_t grid_bytes(int width, int height) {
    size_t each = sizeof(GridValue) + sizeof(int32_t) + sizeof(uint8_t);
    return sizeof(Grid) + (size_t)length_for(width, height) * each;
}

Grid *grid_init(void *memory, int width, int height) {
    Grid *grid = memory;
    *grid = (Grid){width, height, .stride = width + 1, .length = length_for(width, height)};
    int first = grid_index(grid, 0, 0), end = grid_index(grid, 0, height);
    memset(grid->cells + first, 0, (size_t)(end - first) * sizeof(GridValue));
    for (int i = 0; i < first; i++) grid->cells[i] = GRID_EDGE;
    for (int i = first + width; i < end; i += width + 1) grid->cells[i] = GRID_EDGE;
    for (int i = end; i < grid->length; i++) grid->cells[i] = GRID_EDGE;
    memset(grid_marks(grid), 0, (size_t)grid->length);
    return grid;
}

void grid_copy(Grid *to, const Grid *from) {
    memmove(to->cells, from->cells, (size_t)from->length * sizeof(GridValue));
}

bool grid_equals(const Grid *a, const Grid *b) {
    return a->width == b->width && a->height == b->height &&
           memcmp(a->cells, b->cells, (size_t)a->length * sizeof(GridValue)) == 0;
}

void grid_swap(Grid *grid, int x1, int y1, int x2, int y2) {
    GridValue first = grid_get(grid, x1, y1);
    grid_set(grid, x1, y1, grid_get(grid, x2, y2));
    grid_set(grid, x2, y2, first);
}

void grid_fill(Grid *grid, GridValue value, int x, int y, int width, int height) {
    int right = int_min(x + width, grid->width), bottom = int_min(y + height, grid->height);
    for (int row = int_max(y, 0); row < bottom; row++) {
        for (int column = int_max(x, 0); column < right; column++) {
            grid_set(grid, column, row, value);
        }
    }
}

/* Against the direction of travel, so that each cell is read before it is overwritten. */
void grid_shift(Grid *grid, int dx, int dy) {
    for (int row = 0; row < grid->height; row++) {
        int y = dy > 0 ? grid->height - 1 - row : row;
        for (int column = 0; column < grid->width; column++) {
            int x = dx > 0 ? grid->width - 1 - column : column;
            bool arrives = grid_inside(grid, x - dx, y - dy);
            grid_set(grid, x, y, arrives ? grid_get(grid, x - dx, y - dy) : 0);
        }
    }
}

GridList grid_find(Grid *grid, GridValue low, GridValue high) {
    int32_t *found = grid_scratch(grid);
    int count = 0, end = grid_index(grid, 0, grid->height);
    for (int i = grid_index(grid, 0, 0); i < end; i++) {
        if (grid->cells[i] >= low && grid->cells[i] <= high) found[count++] = i;
    }
    return (GridList){found, count};
}

int grid_top(const Grid *grid, int x) {
    int y = 0;
    while (grid_get(grid, x, y) == 0) y++;
    return y;
}

bool grid_insert(Grid *grid, int x, int y, GridValue value) {
    int gap = y;
    while (grid_get(grid, x, gap) > 0) gap--;
    if (grid_get(grid, x, gap) < 0) return false;
    for (; gap < y; gap++) grid_set(grid, x, gap, grid_get(grid, x, gap + 1));
    grid_set(grid, x, y, value);
    return true;
}
