#include "jobs/search.h"

#include <stdlib.h>
#include <string.h>

#include "core/array.h"

_Static_assert((int)TL_MAX_GRID_SIDE <= (int)TL_ITEM_Y, "a cell's x and y must fit in an item");

TL_NOINLINE bool tl_is_grid_size(int32_t width, int32_t height) {
    return width > 0 && width <= TL_MAX_GRID_SIDE && height > 0 && height <= TL_MAX_GRID_SIDE;
}

TL_NOINLINE TL_COLD bool tl_cost_grid_contains(const tl_cost_grid *grid, tl_grid_point cell) {
    return grid && grid->costs && tl_is_grid_size(grid->width, grid->height) &&
           (uint32_t)grid->moves <= TL_MOVES_EIGHT_CUTTING && (uint32_t)cell.x < (uint32_t)grid->width &&
           (uint32_t)cell.y < (uint32_t)grid->height;
}

/* One block holds the buckets, any distances of the search's own, and the marks. */
TL_SLICE bool allocate(tl_search *search, const tl_cost_grid *grid, tl_distance *distances) {
    search->grid = *grid;
    search->cell_count = (uint32_t)(grid->width * grid->height);
    search->bound = UINT64_MAX;
    search->goal_index = UINT32_MAX;

    size_t own_count = distances || grid->moves == TL_MOVES_FOUR ? 0 : search->cell_count;
    uint32_t *tops = malloc(TL_BUCKETS * sizeof *tops + own_count * sizeof *distances + search->cell_count);
    if (!tops) return false;
    search->frontier.tops = memset(tops, 0, TL_BUCKETS * sizeof *tops);
    tl_distance *own_distances = (tl_distance *)(tops + TL_BUCKETS);
    search->distances = own_count ? own_distances : distances;
    search->marks = (uint8_t *)(own_distances + own_count);
    return true;
}

TL_NOINLINE TL_COLD bool tl_search_open(tl_search *search, const tl_cost_grid *grid, tl_distance *distances) {
    if (!allocate(search, grid, distances)) return false;
    tl_job_clear(search->marks, search->cell_count);
    return true;
}

TL_COLD void tl_search_close(void *search) {
    const tl_search *closing = search;
    free(closing->frontier.tops);
    free(closing->frontier.entries);
    free(closing->owned);
}

TL_NOINLINE TL_COLD void tl_search_aim(tl_search *search, tl_grid_point from, tl_grid_point goal) {
    search->has_goal = true;
    search->goal = goal;
    search->goal_index = tl_cost_grid_index(&search->grid, goal);
    search->bucket = search->grid.moves == TL_MOVES_FOUR ? (uint64_t)abs(from.x - goal.x) + abs(from.y - goal.y)
                                                         : tl_search_first_diagonal_bucket(search, from);
    bool is_settled = (from.x == goal.x && from.y == goal.y) || !search->grid.costs[search->goal_index];
    if (is_settled) search->bound = 0;
}

TL_SLICE bool make_room_for_slice(tl_frontier *frontier) {
    return TL_RESERVE(frontier->entries, frontier->entry_capacity, frontier->entry_count + 8 * TL_WORK_PER_SLICE + 1);
}

TL_NOINLINE TL_COLD bool tl_search_add_source(tl_search *search, tl_grid_point cell) {
    uint32_t index = tl_cost_grid_index(&search->grid, cell);
    if (!search->grid.costs[index]) return true;
    if (!make_room_for_slice(&search->frontier)) return false;
    search->marks[index] = TL_MARK_REACHED | TL_MARK_SOURCE;
    if (search->distances) search->distances[index] = 0;
    tl_frontier_push(&search->frontier, (uint32_t)search->bucket, (uint32_t)(cell.x + cell.y * TL_ITEM_Y));
    return true;
}

TL_NOINLINE TL_COLD bool tl_search_run(tl_search *search, double done, double total) {
    while (make_room_for_slice(&search->frontier)) {
        if (!(search->grid.moves == TL_MOVES_FOUR ? tl_search_straight(search) : tl_search_diagonal(search)))
            return true;
        tl_progress(done + (search->expanded < search->cell_count ? search->expanded : search->cell_count), total);
        tl_checkpoint();
    }
    return false;
}

TL_NOINLINE uint32_t tl_search_previous(const tl_search *search, uint32_t index) {
    int direction = search->marks[index] & TL_MARK_DIRECTION;
    return index - (uint32_t)(TL_STEP_Y[direction] * search->grid.width + TL_STEP_X[direction]);
}
