/* A search spreads out from its first cell, cheapest first. Entering a cell costs the same from
 * every side, so the first way that reaches it is a cheapest one, and no cell is queued twice.
 *
 * Meanwhile a cell's mark is 0 if it is closed, its cost if it is open and not yet reached, and
 * then the complement of the number of the step that reached it. */
#include "grid/path.h"

#include "base/util.h"

#include <assert.h>
#include <string.h>

enum { STRAIGHT_STEPS = 4, ALL_STEPS = 8 };

static const int STEP_X[ALL_STEPS] = {1, -1, 0, 0, 1, -1, 1, -1};
static const int STEP_Y[ALL_STEPS] = {0, 0, 1, -1, 1, 1, -1, -1};

/* The compiler lowers these to SSE2 or NEON, or to plain code where there is neither. */
typedef GridValue Values __attribute__((vector_size(GRID_LANES * sizeof(GridValue))));
typedef int8_t Marks __attribute__((vector_size(GRID_LANES)));

typedef struct {
    int8_t *marks;
    int32_t *queue;
    ptrdiff_t stride;
    int from;
    int goal;             /* for a path */
    GridValue *distances; /* or else these, up to `limit` */
    int limit;
} Search;

static int8_t cost_of(const PathRules *rules, GridValue value) {
    for (int i = 0; i < rules->cost_count; i++) {
        if (rules->costs[i].value == value) return rules->costs[i].cost;
    }
    return (int8_t)(value == 0);
}

/* The cells that do not fill a last vector are all border, and so stay closed. */
static Search begin(Grid *grid, const PathRules *rules, int from) {
    int8_t *marks = (int8_t *)grid_marks(grid);
    const GridValue *cells = grid->cells;
    int length = grid->length;
    if (rules->cost_count == 0) {
        for (int i = 0; i + GRID_LANES <= length; i += GRID_LANES) {
            Values values;
            memcpy(&values, cells + i, sizeof values);
            Marks open = __builtin_convertvector((values == 0) & 1, Marks);
            memcpy(marks + i, &open, sizeof open);
        }
    } else {
        for (int i = 1; i < length; i++) {
            marks[i] = cells[i] == cells[i - 1] ? marks[i - 1] : cost_of(rules, cells[i]);
        }
    }
    if (marks[from]) marks[from] = ~0; /* a closed cell still has corners that cannot be cut */
    return (Search){marks, grid_scratch(grid), grid->stride, from};
}

static inline ptrdiff_t offset_of(int step, ptrdiff_t stride) {
    return STEP_X[step] + STEP_Y[step] * stride;
}

/* Whether the step leads to an open cell that is not yet reached. Its sides are looked at first,
 * since the grid has no cell above and to the left of its first. */
ALWAYS_INLINE bool can_take(const Search *search, ptrdiff_t at, int step) {
    const int8_t *mark = search->marks + at;
    if (step >= STRAIGHT_STEPS && !(mark[STEP_X[step]] && mark[STEP_Y[step] * search->stride])) {
        return false;
    }
    return mark[offset_of(step, search->stride)] > 0;
}

/* Where every step costs 1, a plain queue is in order of cost. False if it met the limit. */
ALWAYS_INLINE bool spread_evenly(Search search, int steps, bool measures) {
    int32_t *head = search.queue, *tail = head;
    *tail++ = search.from;
    for (int distance = 1; head < tail; distance++) {
        if (!measures && search.marks[search.goal] < 0) break;
        bool too_far = measures && distance > search.limit;
        for (const int32_t *ring_end = tail; head < ring_end; head++) {
            ptrdiff_t at = *head;
#pragma GCC unroll ALL_STEPS
            for (int step = 0; step < steps; step++) {
                if (!can_take(&search, at, step)) continue;
                if (too_far) return false;
                ptrdiff_t next = at + offset_of(step, search.stride);
                search.marks[next] = (int8_t)~step;
                if (measures) search.distances[next] = (GridValue)distance;
                *tail++ = (int32_t)next;
            }
        }
    }
    return true;
}

/* ---- With costs, the queue is a heap. An entry holds a cell's index below its turn: twice its
 * distance for its straight steps, and one more for its diagonals, so that straight ones win ties.
 * Only the low bits of a turn fit, but the turns in the heap are close enough to compare. ---- */

enum { INDEX_BITS = 21, TURN_BITS = 32 - INDEX_BITS };

static_assert((GRID_MAX_SIDE + 4) * (GRID_MAX_SIDE + 1) < 1 << INDEX_BITS, "an index must fit");
static_assert(2 * PATH_MAX_COST + 2 < 1 << (TURN_BITS - 1), "turns must compare");

typedef struct {
    uint32_t *entries;
    int count;
} Heap;

static inline bool comes_before(uint32_t a, uint32_t b) {
    return (a - b) >> 31;
}

static void heap_push(Heap *heap, uint32_t turn, ptrdiff_t index) {
    uint32_t entry = turn << INDEX_BITS | (uint32_t)index;
    int at = heap->count++;
    for (; at > 0 && comes_before(entry, heap->entries[(at - 1) / 2]); at = (at - 1) / 2) {
        heap->entries[at] = heap->entries[(at - 1) / 2];
    }
    heap->entries[at] = entry;
}

static uint32_t heap_pop(Heap *heap) {
    uint32_t *entries = heap->entries, first = entries[0], last = entries[--heap->count];
    int at = 0;
    for (int child; (child = 2 * at + 1) < heap->count; at = child) {
        child += child + 1 < heap->count && comes_before(entries[child + 1], entries[child]);
        if (!comes_before(entries[child], last)) break;
        entries[at] = entries[child];
    }
    entries[at] = last;
    return first;
}

static bool spread_by_cost(Search search, bool diagonals) {
    Heap heap = {(uint32_t *)search.queue};
    bool complete = true;
    heap_push(&heap, 0, search.from);
    for (uint32_t turn = 0; heap.count > 0;) {
        if (!search.distances && search.marks[search.goal] < 0) break;
        uint32_t entry = heap_pop(&heap);
        ptrdiff_t at = entry & ((1 << INDEX_BITS) - 1);
        turn += ((entry >> INDEX_BITS) - turn) & ((1 << TURN_BITS) - 1);
        int first = turn % 2 ? STRAIGHT_STEPS : 0;
        if (diagonals && first == 0) heap_push(&heap, turn + 1, at);
        for (int step = first; step < first + STRAIGHT_STEPS; step++) {
            if (!can_take(&search, at, step)) continue;
            ptrdiff_t next = at + offset_of(step, search.stride);
            int distance = (int)(turn / 2) + search.marks[next];
            if (search.distances && distance > search.limit) {
                complete = false;
                continue;
            }
            search.marks[next] = (int8_t)~step;
            if (search.distances) search.distances[next] = (GridValue)distance;
            heap_push(&heap, 2 * (uint32_t)distance, next);
        }
    }
    return complete;
}

ALWAYS_INLINE bool spread(Search search, const PathRules *rules, bool measures) {
    if (rules->cost_count > 0) return spread_by_cost(search, rules->diagonals);
    if (rules->diagonals) return spread_evenly(search, ALL_STEPS, measures);
    return spread_evenly(search, STRAIGHT_STEPS, measures);
}

GridList grid_path(Grid *grid, const PathRules *rules, int from, int to) {
    if (from == to) return (GridList){NULL, 0};
    Search search = begin(grid, rules, from);
    search.goal = to;
    if (search.marks[to]) spread(search, rules, false);
    GridList path = {NULL, -1};
    if (search.marks[to] < 0) {
        int32_t *end = search.queue + grid->length, *first = end;
        for (ptrdiff_t at = to; at != from; at -= offset_of(~search.marks[at], search.stride)) {
            *--first = (int32_t)at;
        }
        path = (GridList){first, (int)(end - first)};
    }
    memset(search.marks, 0, (size_t)grid->length);
    return path;
}

bool grid_distances(Grid *grid, const PathRules *rules, int from, GridValue limit, Grid *out) {
    static_assert(PATH_UNREACHED == -1, "each of its bytes is 255");
    for (int y = 0; y < out->height; y++) {
        memset(out->cells + grid_index(out, 0, y), 255, (size_t)out->width * sizeof(GridValue));
    }
    out->cells[from] = 0;
    Search search = begin(grid, rules, from);
    search.distances = out->cells;
    search.limit = limit;
    bool complete = spread(search, rules, true);
    memset(search.marks, 0, (size_t)grid->length);
    return complete;
}

int grid_downhill(const Grid *distances, bool diagonals, int from) {
    const GridValue *cell = distances->cells + from;
    ptrdiff_t stride = distances->stride;
    int best = -1, least = *cell < 0 ? GRID_MAX_VALUE + 1 : *cell;
    for (int step = 0; step < (diagonals ? ALL_STEPS : STRAIGHT_STEPS); step++) {
        bool diagonal = step >= STRAIGHT_STEPS;
        if (diagonal && (cell[STEP_X[step]] < 0 || cell[STEP_Y[step] * stride] < 0)) continue;
        GridValue distance = cell[offset_of(step, stride)];
        if (distance < 0 || distance >= least) continue;
        least = distance;
        best = from + (int)offset_of(step, stride);
    }
    return best;
}
