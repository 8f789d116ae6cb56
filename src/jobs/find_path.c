#include <stdlib.h>

#include "jobs/search.h"

enum { CELLS_PER_SLICE = 1024 };

/* A walk back from the goal. The first counts the cells, and the second writes them, last first. */
typedef struct walk {
    uint32_t index;
    uint32_t mark;        /* Of the last cell that was not jumped over. */
    tl_distance distance; /* No less than this cell's on the route. */
    uint32_t length;
    tl_grid_point *end;
} walk;

TL_SLICE bool walk_back(const tl_search *search, walk *route) {
    uint32_t width = (uint32_t)search->grid.width;
    for (int i = 0; i < CELLS_PER_SLICE; i++) {
        if (route->end)
            *--route->end = (tl_grid_point){(int32_t)(route->index % width), (int32_t)(route->index / width)};
        else route->length++;
        /* A cell that was jumped over has no mark, or that of another route, which will do if it is no dearer. */
        uint32_t mark = search->marks[route->index];
        tl_distance distance = search->distances ? search->distances[route->index] : 0;
        if ((mark & TL_MARK_REACHED) && distance <= route->distance) {
            route->mark = mark;
            route->distance = distance;
        }
        if (mark & TL_MARK_SOURCE) return false;
        route->distance -= TL_DISTANCE_ONE;
        route->index = tl_search_previous(search, route->index, route->mark);
    }
    return true;
}

static bool trace(tl_search *search, tl_path *out_path) {
    walk route = {.index = search->goal_index, .distance = search->bound};
    while (walk_back(search, &route)) tl_checkpoint();

    tl_grid_point *cells = search->owned = malloc(route.length * sizeof *cells);
    if (!cells) return false;
    route.index = search->goal_index;
    route.distance = search->bound;
    route.end = cells + route.length;
    while (walk_back(search, &route)) tl_checkpoint();

    search->owned = NULL;
    *out_path = (tl_path){cells, route.length, (double)search->bound / TL_DISTANCE_ONE};
    return true;
}

TL_COLD tl_status tl_find_path(const tl_cost_grid *grid, tl_grid_point from, tl_grid_point to, tl_path *out_path) {
    if (!tl_cost_grid_contains(grid, from) || !tl_cost_grid_contains(grid, to) || !out_path) return TL_ERR_ARGUMENT;

    tl_search search = {0};
    TL_DEFER(tl_search_close, &search);
    if (!tl_search_open(&search, grid, NULL)) return TL_ERR_MEMORY;
    tl_search_survey(&search);
    tl_search_aim(&search, from, to);
    if (!tl_search_add_source(&search, from) || !tl_search_run(&search, 0, search.cell_count)) return TL_ERR_MEMORY;

    if (search.marks[search.goal_index] & TL_MARK_REACHED) return trace(&search, out_path) ? TL_OK : TL_ERR_MEMORY;
    *out_path = (tl_path){0};
    return TL_OK;
}
