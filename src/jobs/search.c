/*
 * A step adds little to a route's estimated total, so the frontier is a ring of buckets and not a heap. With straight
 * steps all entries of a bucket tie. With diagonal ones they nearly do: a cell that is then reached more cheaply is
 * expanded again, which keeps the result optimal. The newest entry goes first, so ties run straight for the goal.
 */
#include "jobs/search.h"

#include <stdlib.h>

#include "core/array.h"

enum {
    ROOT_TWO = 759250125, /* In fixed point, to one part in 10^11. */
    BUCKETS = 2048,       /* More quarters than the dearest step adds: (255 + 1) * 1.42. */
    WORK_PER_SLICE = 256,
    NO_ENTRY = 0,
};

typedef struct tl_search_entry {
    uint32_t next;
    uint16_t x, y;
} entry;

/* Diagonal 4 + i lies between the straight directions i and i + 1. */
static const int8_t STEP_X[8] = {1, 0, -1, 0, 1, -1, -1, 1};
static const int8_t STEP_Y[8] = {0, 1, 0, -1, 1, 1, -1, -1};

TL_NOINLINE bool tl_is_grid_size(int32_t width, int32_t height) {
    return width > 0 && width <= TL_MAX_GRID_SIDE && height > 0 && height <= TL_MAX_GRID_SIDE;
}

TL_NOINLINE TL_COLD bool tl_cost_grid_contains(const tl_cost_grid *grid, tl_grid_point cell) {
    return grid && grid->costs && tl_is_grid_size(grid->width, grid->height) &&
           (uint32_t)grid->moves <= TL_MOVES_EIGHT_CUTTING && (uint32_t)cell.x < (uint32_t)grid->width &&
           (uint32_t)cell.y < (uint32_t)grid->height;
}

TL_SLICE bool allocate(tl_search *search, const tl_cost_grid *grid, tl_distance *distances) {
    search->grid = *grid;
    search->cell_count = (uint32_t)(grid->width * grid->height);
    search->bound = UINT64_MAX;
    search->goal_index = UINT32_MAX;
    search->bucket_bits = TL_DISTANCE_BITS;
    search->entry_count = NO_ENTRY + 1;

    size_t distance_count = distances ? 0 : search->cell_count;
    search->buckets = malloc(BUCKETS * sizeof(uint32_t) + distance_count * sizeof *distances + search->cell_count);
    if (!search->buckets) return false;
    tl_distance *own_distances = (tl_distance *)(search->buckets + BUCKETS);
    search->distances = distances ? distances : own_distances;
    search->marks = (uint8_t *)(own_distances + distance_count);
    __builtin_memset(search->buckets, 0, BUCKETS * sizeof(uint32_t));
    return true;
}

TL_NOINLINE TL_COLD bool tl_search_open(tl_search *search, const tl_cost_grid *grid, tl_distance *distances) {
    if (!allocate(search, grid, distances)) return false;
    tl_job_clear(search->marks, search->cell_count);
    return true;
}

TL_COLD void tl_search_close(void *search) {
    const tl_search *closing = search;
    free(closing->buckets);
    free(closing->entries);
    free(closing->owned);
}

static inline tl_distance estimate(const tl_search *search, int32_t x, int32_t y) {
    uint32_t dx = (uint32_t)abs(x - search->goal.x);
    uint32_t dy = (uint32_t)abs(y - search->goal.y);
    return (tl_distance)search->per_step * (dx + dy) - (tl_distance)search->per_diagonal * (dx < dy ? dx : dy);
}

TL_NOINLINE TL_COLD void tl_search_aim(tl_search *search, tl_grid_point from, tl_grid_point goal) {
    search->goal = goal;
    search->goal_index = tl_cost_grid_index(&search->grid, goal);
    search->per_step = TL_DISTANCE_ONE;
    if (search->grid.moves != TL_MOVES_FOUR) {
        search->per_diagonal = 2 * TL_DISTANCE_ONE - ROOT_TWO;
        search->bucket_bits = TL_DISTANCE_BITS - 2;
    }
    search->bucket = estimate(search, from.x, from.y) >> search->bucket_bits;
    if (search->goal_index == tl_cost_grid_index(&search->grid, from) || !search->grid.costs[search->goal_index]) {
        search->bound = 0;
    }
}

static inline void push(tl_search *search, uint64_t bucket, int32_t x, int32_t y) {
    uint32_t slot = search->vacant_entry;
    if (slot == NO_ENTRY) slot = search->entry_count++;
    else search->vacant_entry = search->entries[slot].next;
    uint32_t *top = &search->buckets[bucket % BUCKETS];
    search->entries[slot] = (entry){*top, (uint16_t)x, (uint16_t)y};
    *top = slot;
    search->waiting++;
}

static inline entry pop(tl_search *search, uint32_t *top) {
    uint32_t slot = *top;
    entry taken = search->entries[slot];
    *top = taken.next;
    search->entries[slot].next = search->vacant_entry;
    search->vacant_entry = slot;
    search->waiting--;
    return taken;
}

TL_SLICE bool make_room_for_slice(tl_search *search) {
    return TL_RESERVE(search->entries, search->entry_capacity, search->entry_count + 8 * WORK_PER_SLICE);
}

TL_NOINLINE TL_COLD bool tl_search_add_source(tl_search *search, tl_grid_point cell) {
    uint32_t index = tl_cost_grid_index(&search->grid, cell);
    if (!search->grid.costs[index]) return true;
    if (!make_room_for_slice(search)) return false;
    search->marks[index] = TL_MARK_REACHED | TL_MARK_SOURCE;
    search->distances[index] = 0;
    push(search, search->bucket, cell.x, cell.y);
    return true;
}

/* A bit for each direction in which a step may improve on what is known. Branches here would be mispredicted. */
static inline uint32_t promising_steps(const tl_search *search, int32_t x, int32_t y, uint32_t index) {
    uint32_t open = 0, better = 0;
    uint32_t directions = search->grid.moves == TL_MOVES_FOUR ? 4 : 8;
    tl_distance here = search->distances[index];
    for (uint32_t i = 0; i < directions; i++) {
        if ((uint32_t)(x + STEP_X[i]) >= (uint32_t)search->grid.width) continue;
        if ((uint32_t)(y + STEP_Y[i]) >= (uint32_t)search->grid.height) continue;
        uint32_t next = index + (uint32_t)(STEP_Y[i] * search->grid.width + STEP_X[i]);
        tl_distance cost = search->grid.costs[next];
        tl_distance there = here + cost * (i < 4 ? TL_DISTANCE_ONE : ROOT_TWO);
        open |= (uint32_t)(cost != 0) << i;
        better |= (uint32_t)(!search->marks[next] | (there < search->distances[next])) << i;
    }
    if (search->grid.moves == TL_MOVES_EIGHT) open &= 15 | (open & ((open & 15) >> 1 | open << 3)) << 4;
    return open & better;
}

static inline void expand(tl_search *search, int32_t x, int32_t y, uint32_t index) {
    tl_distance here = search->distances[index];
    for (uint32_t steps = promising_steps(search, x, y, index); steps; steps &= steps - 1) {
        int i = __builtin_ctz(steps);
        int32_t next_x = x + STEP_X[i], next_y = y + STEP_Y[i];
        uint32_t next = (uint32_t)(next_y * search->grid.width + next_x);
        tl_distance there = here + (tl_distance)search->grid.costs[next] * (i < 4 ? TL_DISTANCE_ONE : ROOT_TWO);
        tl_distance total = there + estimate(search, next_x, next_y);
        if (total >= search->bound) continue;
        if (next == search->goal_index) search->bound = there;
        search->distances[next] = there;
        search->marks[next] = (uint8_t)(TL_MARK_REACHED | i);
        push(search, total >> search->bucket_bits, next_x, next_y);
    }
}

/* False once the search is over. It works on a copy, which the compiler can keep in registers. */
static TL_NOINLINE bool run_slice(tl_search *shared) {
    tl_search search = *shared;
    for (int work = 0; work < WORK_PER_SLICE; work++) {
        if (search.waiting == 0 || search.bucket << search.bucket_bits >= search.bound) return false;
        uint32_t *top = &search.buckets[search.bucket % BUCKETS];
        if (*top == NO_ENTRY) {
            search.bucket++;
            continue;
        }
        entry cell = pop(&search, top);
        uint32_t index = (uint32_t)(cell.y * search.grid.width + cell.x);
        if (search.marks[index] & TL_MARK_EXPANDED) continue;
        search.marks[index] |= TL_MARK_EXPANDED;
        search.expanded++;
        expand(&search, cell.x, cell.y, index);
    }
    *shared = search;
    return true;
}

TL_NOINLINE TL_COLD bool tl_search_run(tl_search *search, double done, double total) {
    while (make_room_for_slice(search)) {
        if (!run_slice(search)) return true;
        tl_progress(done + (search->expanded < search->cell_count ? search->expanded : search->cell_count), total);
        tl_checkpoint();
    }
    return false;
}

TL_NOINLINE uint32_t tl_search_previous(const tl_search *search, uint32_t index) {
    if (search->marks[index] & TL_MARK_SOURCE) return index;
    int direction = search->marks[index] & TL_MARK_DIRECTION;
    return index - (uint32_t)(STEP_Y[direction] * search->grid.width + STEP_X[direction]);
}
