/* A DistanceMap lives in JavaScript's memory. To choose a step, it sends over a cell and its eight neighbours. */
#include <tickloom/paths.h>

#include "core/export.h"

static double near_distances[9];
static uint8_t near_costs[9];

TL_EXPORT(map_near_distances) double *map_near_distances(void) { return near_distances; }
TL_EXPORT(map_near_costs) uint8_t *map_near_costs(void) { return near_costs; }

/* Gives four bits for each step, the best one lowest: 1 plus its place among the nine cells. */
TL_EXPORT(map_steps) uint32_t map_steps(uint32_t moves, double diagonal_cost, bool is_away) {
    tl_map map = {.grid = {near_costs, 3, 3, moves}, .distances = near_distances, .diagonal_cost = diagonal_cost};
    tl_grid_point middle = {1, 1}, steps[8];
    uint32_t packed = 0;
    for (int i = is_away ? tl_map_away(&map, middle, steps) : tl_map_toward(&map, middle, steps); i-- > 0;) {
        packed = packed << 4 | (uint32_t)(1 + 3 * steps[i].y + steps[i].x);
    }
    return packed;
}
