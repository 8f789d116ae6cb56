#include <stdlib.h>

#include "jobs/search.h"

enum { CELLS_PER_SLICE = 1024, FARTHEST_WITHIN = 2 * TL_MAX_GRID_SIDE };

/* A walk back from the goal. The first counts the cells, and the second writes them, last first. */
typedef struct walk {
    uint32_t index;
    uint32_t mark;        /* Of the last cell that was not jumped over. */
    tl_distance distance; /* No less than this cell's on the route. */
    uint32_t length;
    uint64_t costs[2]; /* Of the cells entered by straight steps, and by diagonal ones. */
    tl_grid_point *end;
} walk;

TL_SLICE bool walk_back(const tl_search *search, walk *route) {
    uint32_t width = (uint32_t)search->grid.width;
    for (int i = 0; i < CELLS_PER_SLICE; i++) {
        if (route->end)
            *--route->end = (tl_grid_point){(int32_t)(route->index % width), (int32_t)(route->index / width)};
        route->length++;
        /* A cell that was jumped over has no mark, or that of another route, which will do if it is no dearer. */
        uint32_t mark = search->marks[route->index];
        tl_distance distance = search->distances ? search->distances[route->index] : 0;
        if ((mark & TL_MARK_REACHED) && distance <= route->distance) {
            route->mark = mark;
            route->distance = distance;
        }
        if (mark & TL_MARK_SOURCE) return false;
        route->costs[route->mark & 1] += tl_cost_to_enter(&search->grid, route->index);
        route->distance -= TL_DISTANCE_ONE;
        route->index = tl_search_previous(search, route->index, route->mark);
    }
    return true;
}

static bool trace(tl_search *search, double diagonal_cost, tl_path *out_path) {
    walk route = {.index = search->goal_index, .distance = search->bound};
    while (walk_back(search, &route)) tl_checkpoint();

    tl_grid_point *cells = search->owned = malloc(route.length * sizeof *cells);
    if (!cells) return false;
    route = (walk){.index = search->goal_index, .distance = search->bound, .end = cells + route.length};
    while (walk_back(search, &route)) tl_checkpoint();

    search->owned = NULL;
    *out_path = (tl_path){cells, route.length, (double)route.costs[0] + (double)route.costs[1] * diagonal_cost};
    return true;
}

/* Marks the cells of one row at which a path to `goal` may end. Returns whether there are any. */
TL_SLICE bool mark_goal_row(tl_search *search, const tl_path_def *def, tl_grid_point goal, int32_t y) {
    const tl_cost_grid *grid = &search->grid;
    int32_t reach = def->within - (grid->moves == TL_MOVES_FOUR ? abs(y - goal.y) : 0);
    int32_t first = goal.x > reach ? goal.x - reach : 0, end = goal.x + reach + 1;
    if (end > grid->width) end = grid->width;
    bool may_be_blocked = def->blocked_ends && def->within == 0;
    uint8_t any = 0;
    for (int32_t i = y * grid->width + first; i < y * grid->width + end; i++) {
        uint8_t mark = grid->costs[i] || may_be_blocked ? TL_MARK_GOAL : 0;
        search->marks[i] |= mark;
        any |= mark;
    }
    return any;
}

/* Returns whether the path could end anywhere. May suspend. */
static bool mark_goals(tl_search *search, const tl_path_def *def) {
    bool has_any = false;
    uint32_t from = tl_cost_grid_index(&search->grid, def->from);
    for (const tl_grid_point *goal = def->goals; goal < def->goals + def->goal_count; goal++) {
        int32_t y = goal->y > def->within ? goal->y - def->within : 0;
        for (; y <= goal->y + def->within && y < search->grid.height; y++) {
            has_any |= mark_goal_row(search, def, *goal, y);
            tl_checkpoint();
        }
        /* A blocked start that is near enough has nothing to enter. */
        int32_t dx = abs(goal->x - def->from.x), dy = abs(goal->y - def->from.y);
        int32_t moves = search->grid.moves == TL_MOVES_FOUR ? dx + dy : dx > dy ? dx : dy;
        if (def->within > 0 && moves <= def->within) search->marks[from] |= TL_MARK_GOAL;
    }
    return has_any || (search->marks[from] & TL_MARK_GOAL);
}

/* Returns whether the path could end anywhere. May suspend. */
static bool aim(tl_search *search, const tl_path_def *def) {
    if (search->distances) {
        if (!mark_goals(search, def)) return false;
        tl_search_aim_general(search, def);
        return true;
    }
    tl_search_aim_straight(search, def->from, def->goals[0]);
    return def->blocked_ends || search->grid.costs[search->goal_index];
}

tl_path_def tl_path_def_default(void) { return (tl_path_def){.diagonal_cost = TL_ROOT_TWO}; }

tl_status tl_path_search(const tl_cost_grid *grid, const tl_path_def *def, tl_path *out_path) {
    bool is_valid = def && out_path && tl_cost_grid_holds(grid, &def->from, 1) &&
                    tl_cost_grid_holds(grid, def->goals, def->goal_count) && def->within >= 0 &&
                    def->within <= FARTHEST_WITHIN && tl_is_diagonal_cost(def->diagonal_cost);
    if (!is_valid) return TL_ERR_ARGUMENT;

    tl_search search = {0};
    TL_DEFER(tl_search_close, &search);
    bool is_general = grid->moves != TL_MOVES_FOUR || def->goal_count != 1 || def->within > 0;
    if (!tl_search_open(&search, grid, is_general)) return TL_ERR_MEMORY;
    tl_search_survey(&search);
    if (def->goal_count > 0 && aim(&search, def)) {
        if (!tl_search_start(&search, def->from) || !tl_search_run(&search, 0, search.cell_count)) return TL_ERR_MEMORY;
    }

    if (search.bound < UINT64_MAX) return trace(&search, def->diagonal_cost, out_path) ? TL_OK : TL_ERR_MEMORY;
    *out_path = (tl_path){0};
    return TL_OK;
}

tl_status tl_find_path(const tl_cost_grid *grid, tl_grid_point from, tl_grid_point to, tl_path *out_path) {
    tl_path_def def = {.from = from, .goals = &to, .goal_count = 1, .diagonal_cost = TL_ROOT_TWO};
    return tl_path_search(grid, &def, out_path);
}
