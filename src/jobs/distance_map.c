#include <math.h>

#include "jobs/flood.h"

enum { CELLS_PER_SLICE = 4096 };

/* Adding a step to this still changes it by a whole bucket. */
#define FARTHEST_START 1e15

static bool is_start(double distance) { return fabs(distance) <= FARTHEST_START; }

static bool is_map(const tl_map *map) {
    return map && tl_cost_grid_holds(&map->grid, NULL, 0) && map->distances && map->max_distance >= 0 &&
           tl_is_diagonal_cost(map->diagonal_cost);
}

static uint32_t slice_end(const tl_map *map, uint32_t first) {
    uint32_t count = tl_cost_grid_count(&map->grid);
    return count - first < CELLS_PER_SLICE ? count : first + CELLS_PER_SLICE;
}

/* Puts some cells out of reach. Returns whether none of them costs more than 1. */
TL_SLICE bool clear_cells(const tl_map *map, uint32_t first) {
    uint32_t end = slice_end(map, first);
    double *distances = map->distances;
    for (uint32_t i = first; i < end; i++) distances[i] = INFINITY;
    uint8_t all_costs = 0;
    for (uint32_t i = first; i < end; i++) all_costs |= map->grid.costs[i];
    return all_costs <= 1;
}

static void start_at(const tl_map *map, uint32_t index, double distance) {
    bool counts = (map->grid.costs[index] || map->blocked_ends) && distance <= map->max_distance;
    if (counts && distance < map->distances[index]) map->distances[index] = distance;
}

tl_map tl_map_default(const tl_cost_grid *grid, double *distances) {
    return (tl_map){grid ? *grid : (tl_cost_grid){0}, distances, INFINITY, TL_ROOT_TWO, false};
}

tl_status tl_map_fill(const tl_map *map, const tl_grid_point *sources, const double *starts, size_t source_count) {
    if (!is_map(map) || !tl_cost_grid_holds(&map->grid, sources, source_count)) return TL_ERR_ARGUMENT;
    tl_moves moves = map->grid.moves;
    bool is_even = moves == TL_MOVES_FOUR || (moves == TL_MOVES_EIGHT_CUTTING && map->diagonal_cost == 1);
    for (size_t i = 0; starts && i < source_count; i++) {
        if (!is_start(starts[i])) return TL_ERR_ARGUMENT;
        is_even &= starts[i] == 0;
    }

    for (uint32_t first = 0; first < tl_cost_grid_count(&map->grid); first += CELLS_PER_SLICE) {
        is_even &= clear_cells(map, first);
        tl_checkpoint();
    }
    if (is_even) return tl_flood_even(map, sources, source_count) ? TL_OK : TL_ERR_MEMORY;

    for (size_t i = 0; i < source_count; i++) {
        start_at(map, tl_cost_grid_index(&map->grid, sources[i]), starts ? starts[i] : 0);
        if (i % CELLS_PER_SLICE == CELLS_PER_SLICE - 1) tl_checkpoint();
    }
    return tl_flood_weighted(map) ? TL_OK : TL_ERR_MEMORY;
}

tl_status tl_distance_map(const tl_cost_grid *grid, const tl_grid_point *sources, size_t source_count,
                          double max_distance, double *out_distances) {
    tl_map map = tl_map_default(grid, out_distances);
    map.max_distance = max_distance;
    return tl_map_fill(&map, sources, NULL, source_count);
}

/* False if a cell would start too far off. */
TL_SLICE bool start_fleeing(const tl_map *flight, const double *distances, double factor, uint32_t first) {
    for (uint32_t i = first, end = slice_end(flight, first); i < end; i++) {
        flight->distances[i] = INFINITY;
        if (distances[i] == INFINITY) continue;
        /* Subtracting from 0 never gives -0. */
        double start = 0 - factor * distances[i];
        if (!is_start(start)) return false;
        start_at(flight, i, start);
    }
    return true;
}

tl_status tl_map_flee(const tl_map *map, double factor, double *out_distances) {
    if (!is_map(map) || !(factor >= 0) || !out_distances || out_distances == map->distances) return TL_ERR_ARGUMENT;
    tl_map flight = *map;
    flight.distances = out_distances;
    for (uint32_t first = 0; first < tl_cost_grid_count(&map->grid); first += CELLS_PER_SLICE) {
        if (!start_fleeing(&flight, map->distances, factor, first)) return TL_ERR_ARGUMENT;
        tl_checkpoint();
    }
    return tl_flood_weighted(&flight) ? TL_OK : TL_ERR_MEMORY;
}
