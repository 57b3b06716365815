/* Each routine against a naive version that knows only grid_get, on seeded random boards. */
#include "unit.h"

#include "base/memory.h"
#include "base/random.h"
#include "grid/match.h"
#include "grid/region.h"
#include "grid/shape.h"

#include <stdlib.h>

enum { BOARDS = 300, LARGEST = 256 };

static Random dice;

static int roll(int low, int high) {
    return (int)random_between(&dice, low, high);
}

static Grid *new_grid(int width, int height) {
    return grid_init(memory_alloc(1, grid_bytes(width, height)), width, height);
}

static Grid *copy_of(const Grid *grid) {
    Grid *copy = new_grid(grid->width, grid->height);
    grid_copy(copy, grid);
    return copy;
}

#define EACH_CELL(grid, x, y)                \
    for (int y = 0; y < (grid)->height; y++) \
        for (int x = 0; x < (grid)->width; x++)

static Grid *random_grid(int width, int height) {
    Grid *grid = new_grid(width, height);
    int low = roll(-2, 1), high = roll(1, 5);
    EACH_CELL (grid, x, y) grid_set(grid, x, y, (GridValue)roll(low, high));
    return grid;
}

/* Mostly small boards, where edges matter most; then thin ones, a large one and the largest. */
static void check_boards(void (*check)(Grid *)) {
    const int sizes[][2] = {{1, 1}, {LARGEST, 1}, {1, LARGEST}, {101, 67}, {LARGEST, LARGEST}};
    dice = random_seeded(1);
    for (size_t i = 0; i < BOARDS; i++) {
        int width = i < COUNT_OF(sizes) ? sizes[i][0] : roll(1, 17);
        Grid *grid = random_grid(width, i < COUNT_OF(sizes) ? sizes[i][1] : roll(1, 17));
        check(grid);
        for (int at = 0; at < grid->length; at++) assert_int_equal(grid_marks(grid)[at], 0);
        free(grid);
    }
}

static bool holds(const Grid *grid, int x, int y, int value) {
    return grid_inside(grid, x, y) && grid_get(grid, x, y) == value;
}

static int naive_run(const Grid *grid, int x, int y, int dx, int dy) {
    int value = grid_get(grid, x, y), length = 1;
    for (int i = 1; holds(grid, x + i * dx, y + i * dy, value); i++) length++;
    for (int i = 1; holds(grid, x - i * dx, y - i * dy, value); i++) length++;
    return value > 0 ? length : 0;
}

static bool naive_matched(const Grid *grid, int x, int y, int least) {
    return naive_run(grid, x, y, 1, 0) >= least || naive_run(grid, x, y, 0, 1) >= least;
}

static Grid *naive_matches(const Grid *grid, int least) {
    Grid *chosen = new_grid(grid->width, grid->height);
    EACH_CELL (grid, x, y) grid_set(chosen, x, y, naive_matched(grid, x, y, least));
    return chosen;
}

static void naive_fall(Grid *grid) {
    for (bool moved = true; moved;) {
        moved = false;
        EACH_CELL (grid, x, y) {
            if (grid_get(grid, x, y) <= 0 || !holds(grid, x, y + 1, 0)) continue;
            grid_swap(grid, x, y, x, y + 1);
            moved = true;
        }
    }
}

static bool beside(const Grid *chosen, int x, int y) {
    return holds(chosen, x - 1, y, 1) || holds(chosen, x + 1, y, 1) || holds(chosen, x, y - 1, 1) ||
           holds(chosen, x, y + 1, 1);
}

static Grid *naive_region(const Grid *grid, int from_x, int from_y) {
    Grid *chosen = new_grid(grid->width, grid->height);
    grid_set(chosen, from_x, from_y, 1);
    for (bool grew = true; grew;) {
        grew = false;
        EACH_CELL (grid, x, y) {
            if (grid_get(chosen, x, y) || !holds(grid, x, y, grid_get(grid, from_x, from_y))) {
                continue;
            }
            grid_set(chosen, x, y, beside(chosen, x, y));
            grew |= grid_get(chosen, x, y);
        }
    }
    return chosen;
}

/* The list must be the chosen cells in reading order. Frees `chosen`. */
static void assert_lists(GridList list, Grid *chosen) {
    int count = 0;
    EACH_CELL (chosen, x, y) {
        if (!grid_get(chosen, x, y)) continue;
        assert_true(count < list.count);
        assert_int_equal(grid_x(chosen, list.at[count]), x);
        assert_int_equal(grid_y(chosen, list.at[count++]), y);
    }
    assert_int_equal(list.count, count);
    free(chosen);
}

/* Frees `expected`. */
static void assert_same(const Grid *grid, Grid *expected) {
    EACH_CELL (grid, x, y) assert_int_equal(grid_get(grid, x, y), grid_get(expected, x, y));
    assert_true(grid_equals(grid, expected));
    free(expected);
}

static void check_matches(Grid *grid) {
    for (int least = 1; least <= 5; least++) {
        assert_lists(grid_matches(grid, least), naive_matches(grid, least));
    }
    EACH_CELL (grid, x, y) {
        int across, down;
        grid_runs(grid, x, y, &across, &down);
        assert_int_equal(across, naive_run(grid, x, y, 1, 0));
        assert_int_equal(down, naive_run(grid, x, y, 0, 1));
    }
}

static void replay_move(void *grid, int x, int from, int to) {
    assert_true(from < to && holds(grid, x, to, 0));
    grid_swap(grid, x, from, x, to);
}

static void check_fall(Grid *grid) {
    Grid *expected = copy_of(grid), *replayed = copy_of(grid);
    naive_fall(expected);
    grid_fall(grid, replay_move, replayed);
    assert_same(grid, expected);
    assert_same(grid, replayed);
}

static void check_resolve(Grid *grid) {
    Grid *expected = copy_of(grid);
    GridCascade naive = {0}, cascade = grid_resolve(grid, 3, NULL);
    for (int count = 1; count > 0;) {
        naive_fall(expected);
        Grid *chosen = naive_matches(expected, 3);
        count = 0;
        EACH_CELL (chosen, x, y) {
            count += grid_get(chosen, x, y);
            if (grid_get(chosen, x, y)) grid_set(expected, x, y, 0);
        }
        naive = (GridCascade){naive.links + (count > 0), naive.cleared + count,
                              int_max(naive.largest, count)};
        free(chosen);
    }
    assert_memory_equal(&cascade, &naive, sizeof naive);
    assert_same(grid, expected);
}

static void check_region(Grid *grid) {
    int from_x = roll(0, grid->width - 1), from_y = roll(0, grid->height - 1);
    Grid *region = naive_region(grid, from_x, from_y), *rim = copy_of(region);
    EACH_CELL (rim, x, y) grid_set(rim, x, y, !grid_get(region, x, y) && beside(region, x, y));
    assert_lists(grid_region(grid, from_x, from_y), region);
    assert_lists(grid_touching(grid, from_x, from_y), rim);
}

/* Each region must be a whole one of those that are left. It is then rubbed out. */
static void take_region(void *left, GridList region) {
    Grid *grid = left;
    assert_true(grid->cells[region.at[0]] > 0);
    GridList whole = grid_region(grid, grid_x(grid, region.at[0]), grid_y(grid, region.at[0]));
    assert_int_equal(region.count, whole.count);
    assert_memory_equal(region.at, whole.at, (size_t)whole.count * sizeof *whole.at);
    for (int i = 0; i < region.count; i++) grid->cells[region.at[i]] = 0;
}

static void check_regions(Grid *grid) {
    Grid *left = copy_of(grid);
    grid_regions(grid, 1, take_region, left);
    EACH_CELL (left, x, y) assert_true(grid_get(left, x, y) <= 0);
    free(left);
}

static void check_shift(Grid *grid) {
    int dx = roll(-3, 3), dy = roll(-3, 3);
    Grid *expected = new_grid(grid->width, grid->height);
    EACH_CELL (grid, x, y) {
        if (grid_inside(grid, x + dx, y + dy)) {
            grid_set(expected, x + dx, y + dy, grid_get(grid, x, y));
        }
    }
    grid_shift(grid, dx, dy);
    assert_same(grid, expected);
}

static void check_shape(Grid *grid) {
    int width = roll(1, 2), left = roll(-2, grid->width), top = roll(-2, grid->height);
    Grid *shape = random_grid(width, roll(1, 2)), *expected = copy_of(grid);
    bool fits = true;
    EACH_CELL (shape, x, y) {
        if (grid_get(shape, x, y) == 0) continue;
        fits &= holds(grid, left + x, top + y, 0);
        if (grid_inside(grid, left + x, top + y)) {
            grid_set(expected, left + x, top + y, grid_get(shape, x, y));
        }
    }
    assert_int_equal(grid_fits(grid, shape, left, top), fits);
    grid_stamp(grid, shape, left, top, NULL);
    assert_same(grid, expected);
    free(shape);
}

static void check_rows(Grid *grid) {
    Grid *expected = copy_of(grid);
    bool full[LARGEST];
    for (int row = 0; row < grid->height; row++) {
        full[row] = true;
        for (int x = 0; x < grid->width; x++) full[row] &= !holds(grid, x, row, 0);
        assert_int_equal(grid_row_full(grid, row), full[row]);
        for (int y = row; full[row] && y >= 0; y--) {
            for (int x = 0; x < grid->width; x++) {
                grid_set(expected, x, y, y > 0 ? grid_get(expected, x, y - 1) : 0);
            }
        }
    }
    grid_remove_rows(grid, full);
    assert_same(grid, expected);
}

TEST(matches_and_runs) {
    check_boards(check_matches);
}

TEST(falling_and_its_moves) {
    check_boards(check_fall);
}

TEST(cascades) {
    check_boards(check_resolve);
}

TEST(regions_and_what_touches_them) {
    check_boards(check_region);
    check_boards(check_regions);
}

TEST(shifting) {
    check_boards(check_shift);
}

TEST(shapes_and_rows) {
    check_boards(check_shape);
    check_boards(check_rows);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(matches_and_runs), cmocka_unit_test(falling_and_its_moves),
        cmocka_unit_test(cascades),         cmocka_unit_test(regions_and_what_touches_them),
        cmocka_unit_test(shifting),         cmocka_unit_test(shapes_and_rows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
