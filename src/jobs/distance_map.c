#include <math.h>

#include "jobs/search.h"

/* Dearer than any route. */
#define UNLIMITED 3e10

/* The search worked in the caller's array, in fixed point. */
TL_SLICE void convert_row(const tl_search *search, double *distances, int32_t y) {
    for (int32_t i = y * search->grid.width; i < (y + 1) * search->grid.width; i++) {
        bool is_in_reach = (search->marks[i] & TL_MARK_REACHED) && search->distances[i] < search->bound;
        distances[i] = is_in_reach ? (double)search->distances[i] / TL_DISTANCE_ONE : INFINITY;
    }
}

TL_SLICE bool are_in_grid(const tl_cost_grid *grid, const tl_grid_point *cells, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!cells || !tl_cost_grid_contains(grid, cells[i])) return false;
    }
    return tl_cost_grid_contains(grid, (tl_grid_point){0, 0});
}

TL_COLD tl_status tl_distance_map(const tl_cost_grid *grid, const tl_grid_point *sources, size_t source_count,
                                  double max_distance, double *out_distances) {
    if (!are_in_grid(grid, sources, source_count) || !(max_distance >= 0) || !out_distances) return TL_ERR_ARGUMENT;

    tl_search search = {0};
    TL_DEFER(tl_search_close, &search);
    if (!tl_search_open(&search, grid, (tl_distance *)out_distances)) return TL_ERR_MEMORY;
    tl_search_survey(&search);
    /* With one part in 10^10 to spare, since the fixed-point diagonal is a hair too long. */
    if (max_distance < UNLIMITED) search.bound = (tl_distance)(max_distance * (TL_DISTANCE_ONE + 0.05)) + 2;
    for (size_t i = 0; i < source_count; i++) {
        if (!tl_search_add_source(&search, sources[i])) return TL_ERR_MEMORY;
        if (i % 256 == 255) tl_checkpoint();
    }
    if (!tl_search_run(&search, 0, search.cell_count)) return TL_ERR_MEMORY;

    for (int32_t y = 0; y < search.grid.height; y++) {
        convert_row(&search, out_distances, y);
        tl_checkpoint();
    }
    return TL_OK;
}
