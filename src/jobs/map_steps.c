/* Which way to go on a distance map. */
#include <math.h>

#include "jobs/flood.h"

/* The order in which steps win ties. */
static const tl_grid_point STRAIGHT_FIRST[8] = {{0, -1}, {1, 0}, {0, 1}, {-1, 0}, {1, -1}, {1, 1}, {-1, 1}, {-1, -1}};
static const tl_grid_point ROW_BY_ROW[8] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};

/* Steps by their scores, least first. */
typedef struct ranking {
    tl_grid_point *steps;
    double scores[8];
    double rounding;
    int count;
} ranking;

static void rank(ranking *list, tl_grid_point step, double score) {
    int place = list->count++;
    for (; place > 0 && score < list->scores[place - 1] - list->rounding; place--) {
        list->steps[place] = list->steps[place - 1];
        list->scores[place] = list->scores[place - 1];
    }
    list->steps[place] = step;
    list->scores[place] = score;
}

static bool is_on_map(const tl_map *map, tl_grid_point from) {
    return map && map->distances && tl_cost_grid_holds(&map->grid, &from, 1);
}

/* A blocked cell that has a distance is a source. */
static bool can_step(const tl_map *map, tl_grid_point from, tl_grid_point to) {
    const tl_cost_grid *grid = &map->grid;
    if (!tl_cost_grid_contains(grid, to)) return false;
    uint32_t index = tl_cost_grid_index(grid, to);
    return (grid->costs[index] || map->distances[index] < INFINITY) &&
           tl_moves_allow(grid, tl_cost_grid_index(grid, from), to.x - from.x, to.y - from.y);
}

int tl_map_toward(const tl_map *map, tl_grid_point from, tl_grid_point out_steps[8]) {
    if (!is_on_map(map, from)) return 0;
    uint32_t start = tl_cost_grid_index(&map->grid, from);
    double here = map->distances[start];
    if (!map->grid.costs[start] && here < INFINITY) return 0;

    ranking list = {.steps = out_steps, .rounding = tl_rounding_of(here < INFINITY ? here : 0)};
    for (const tl_grid_point *step = STRAIGHT_FIRST; step < STRAIGHT_FIRST + 8; step++) {
        tl_grid_point to = {from.x + step->x, from.y + step->y};
        if (!can_step(map, from, to)) continue;
        uint32_t index = tl_cost_grid_index(&map->grid, to);
        double cost = tl_cost_to_enter(&map->grid, index) * (step->x && step->y ? map->diagonal_cost : 1);
        if (map->distances[index] < here - list.rounding) rank(&list, to, map->distances[index] + cost);
    }
    /* At a source, staying may be cheaper than any walk. */
    return list.count > 0 && list.scores[0] <= here + list.rounding ? list.count : 0;
}

int tl_map_away(const tl_map *map, tl_grid_point from, tl_grid_point out_steps[8]) {
    if (!is_on_map(map, from)) return 0;
    double here = map->distances[tl_cost_grid_index(&map->grid, from)];
    if (here == INFINITY) return 0;

    ranking list = {.steps = out_steps, .rounding = tl_rounding_of(here)};
    for (const tl_grid_point *step = ROW_BY_ROW; step < ROW_BY_ROW + 8; step++) {
        tl_grid_point to = {from.x + step->x, from.y + step->y};
        if (!can_step(map, from, to)) continue;
        double there = map->distances[tl_cost_grid_index(&map->grid, to)];
        if (there > here + list.rounding) rank(&list, to, -there);
    }
    return list.count;
}
