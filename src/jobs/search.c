#include "jobs/search.h"

#include <stdlib.h>
#include <string.h>

#include "core/array.h"

enum { CELLS_PER_SURVEY = 1 << 15, ROOM = 8 * TL_WORK_PER_SLICE + 1 };

typedef uint8_t byte_vector __attribute__((vector_size(16)));

TL_NOINLINE bool tl_is_grid_size(int32_t width, int32_t height) {
    return width > 0 && width <= TL_MAX_GRID_SIDE && height > 0 && height <= TL_MAX_GRID_SIDE;
}

TL_NOINLINE TL_COLD bool tl_cost_grid_contains(const tl_cost_grid *grid, tl_grid_point cell) {
    return grid && grid->costs && tl_is_grid_size(grid->width, grid->height) &&
           (uint32_t)grid->moves <= TL_MOVES_EIGHT_CUTTING && (uint32_t)cell.x < (uint32_t)grid->width &&
           (uint32_t)cell.y < (uint32_t)grid->height;
}

/* One block holds the buckets, any distances of the search's own, and the marks. */
TL_NOINLINE TL_COLD bool tl_search_open(tl_search *search, const tl_cost_grid *grid, tl_distance *distances) {
    search->grid = *grid;
    search->cell_count = (uint32_t)(grid->width * grid->height);
    search->bound = UINT64_MAX;
    search->goal_index = search->west_from = search->north_from = UINT32_MAX;

    size_t own_count = distances || grid->moves == TL_MOVES_FOUR ? 0 : search->cell_count;
    uint32_t *tops = malloc(TL_BUCKETS * sizeof *tops + own_count * sizeof *distances + search->cell_count);
    if (!tops) return false;
    search->frontier.tops = memset(tops, 0, TL_BUCKETS * sizeof *tops);
    tl_distance *own_distances = (tl_distance *)(tops + TL_BUCKETS);
    search->distances = own_count ? own_distances : distances;
    search->marks = (uint8_t *)(own_distances + own_count);
    return true;
}

static TL_NOINLINE void survey_cells(uint8_t *restrict marks, const uint8_t *restrict costs, uint32_t count) {
    if (count > CELLS_PER_SURVEY) count = CELLS_PER_SURVEY;
    uint32_t i = 0;
    for (byte_vector bytes; i + sizeof bytes <= count; i += sizeof bytes) {
        memcpy(&bytes, costs + i, sizeof bytes);
        /* A comparison gives -1 where it holds. */
        bytes = (byte_vector)(-(bytes != 0) - (bytes > 1));
        memcpy(marks + i, &bytes, sizeof bytes);
    }
    for (; i < count; i++) marks[i] = (uint8_t)((costs[i] != 0) + (costs[i] > 1));
}

TL_NOINLINE TL_COLD void tl_search_survey(tl_search *search) {
    for (uint32_t at = 0; at < search->cell_count; at += CELLS_PER_SURVEY) {
        survey_cells(search->marks + at, search->grid.costs + at, search->cell_count - at);
        tl_checkpoint();
    }
}

TL_COLD void tl_search_close(void *search) {
    const tl_search *closing = search;
    free(closing->frontier.tops);
    free(closing->frontier.entries);
    free(closing->current.cells);
    for (int i = 0; i < 2; i++) free(closing->earlier[i].cells);
    free(closing->owned);
}

TL_NOINLINE TL_COLD void tl_search_aim(tl_search *search, tl_grid_point from, tl_grid_point goal) {
    search->has_goal = true;
    search->goal = goal;
    search->goal_index = tl_cost_grid_index(&search->grid, goal);
    search->east_from = search->west_from = (uint32_t)goal.x;
    search->south_from = search->goal_index - (uint32_t)goal.x;
    search->north_from = search->south_from + (uint32_t)search->grid.width - 1;
    search->bucket = search->grid.moves == TL_MOVES_FOUR ? (uint64_t)abs(from.x - goal.x) + abs(from.y - goal.y)
                                                         : tl_search_first_diagonal_bucket(search, from);
    bool is_settled = (from.x == goal.x && from.y == goal.y) || !search->grid.costs[search->goal_index];
    if (is_settled) search->bound = 0;
}

/* Rounded up, so that a small search's second slice does not move all that its first reserved. */
static uint32_t with_room(uint32_t count) { return (count + ROOM) | 1023; }

TL_SLICE bool make_room_in(tl_layer *layer) {
    return TL_RESERVE(layer->cells, layer->capacity, with_room(layer->count));
}

TL_SLICE bool make_room_for_slice(tl_search *search) {
    tl_frontier *frontier = &search->frontier;
    return TL_RESERVE(frontier->entries, frontier->entry_capacity, with_room(frontier->entry_count)) &&
           make_room_in(&search->current) && make_room_in(&search->earlier[0]) && make_room_in(&search->earlier[1]);
}

TL_NOINLINE TL_COLD bool tl_search_add_source(tl_search *search, tl_grid_point cell) {
    uint32_t index = tl_cost_grid_index(&search->grid, cell);
    if (!search->grid.costs[index]) return true;
    if (!make_room_for_slice(search)) return false;
    search->marks[index] = TL_MARK_REACHED | TL_MARK_SOURCE;
    if (search->distances) search->distances[index] = 0;
    tl_frontier_push(&search->frontier, (uint32_t)search->bucket, index);
    return true;
}

TL_NOINLINE TL_COLD bool tl_search_run(tl_search *search, double done, double total) {
    while (make_room_for_slice(search)) {
        if (!(search->grid.moves == TL_MOVES_FOUR ? tl_search_straight(search) : tl_search_diagonal(search)))
            return true;
        tl_progress(done + (search->expanded < search->cell_count ? search->expanded : search->cell_count), total);
        tl_checkpoint();
    }
    return false;
}
