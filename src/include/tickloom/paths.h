/**
 * Cheapest paths and distance maps on a grid of costs. The searches are shipped jobs, as jobs.h describes them.
 *
 * Grids are stored row by row: the cell (x, y) is element `y * width + x`.
 */
#ifndef TICKLOOM_PATHS_H
#define TICKLOOM_PATHS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <tickloom/status.h>

/** The most cells along each side of a grid. */
enum { TL_MAX_GRID_SIDE = 8192 };

typedef struct tl_grid_point {
    int32_t x, y;
} tl_grid_point;

/** The steps that lead from a cell. */
typedef enum tl_moves {
    TL_MOVES_FOUR,
    TL_MOVES_EIGHT,         /**< A diagonal step needs both cells beside it to be open. */
    TL_MOVES_EIGHT_CUTTING, /**< A diagonal step may pass blocked cells. */
} tl_moves;

typedef struct tl_cost_grid {
    const uint8_t *costs; /**< What it costs to enter each cell; 0 is blocked. */
    int32_t width, height;
    tl_moves moves;
} tl_cost_grid;

typedef struct tl_path {
    tl_grid_point *cells; /**< From the start to the end, both included. The caller frees it with `free`. */
    size_t length;        /**< 0, with no cells, if there is no route. */
    double cost;
} tl_path;

typedef struct tl_path_def {
    tl_grid_point from; /**< It may be blocked. */
    const tl_grid_point *goals;
    size_t goal_count;
    int32_t within;       /**< The path ends so many moves from a goal, walls or not. From 0 to 16,384. */
    double diagonal_cost; /**< Multiplies the cost of a cell entered diagonally. From 1 to 2. */
    bool blocked_ends;    /**< A blocked goal may be entered, at a cost of 1. */
} tl_path_def;

/** Returns no goals, and diagonals at the square root of 2. Start every definition here. */
tl_path_def tl_path_def_default(void);
/** Finds a cheapest path to any goal, by A*. Writes `out_path` only on TL_OK. */
tl_status tl_path_search(const tl_cost_grid *grid, const tl_path_def *def, tl_path *out_path);
/** tl_path_search with the defaults and one goal. */
tl_status tl_find_path(const tl_cost_grid *grid, tl_grid_point from, tl_grid_point to, tl_path *out_path);

/** A distance map: for every cell, the cost of the cheapest walk to a source, plus that source's starting distance. */
typedef struct tl_map {
    tl_cost_grid grid;
    double *distances;    /**< The caller's room for one a cell. INFINITY stands for out of reach. */
    double max_distance;  /**< Cells farther than this are out of reach. 0 or more. */
    double diagonal_cost; /**< As for a path. */
    bool blocked_ends;    /**< Blocked sources count, and cost 1 to enter. Otherwise they are left out. */
} tl_map;

/** Returns a map that has yet to be filled, with no limit, and diagonals at the square root of 2. */
tl_map tl_map_default(const tl_cost_grid *grid, double *distances);
/** Writes the map's distances. `starts` is NULL for zeros, or each source's starting distance, within ±1e15. */
tl_status tl_map_fill(const tl_map *map, const tl_grid_point *sources, const double *starts, size_t source_count);
/**
 * Writes the distances of a map for fleeing, in which each cell that `map` reaches is a source at `-factor` times its
 * distance. `out_distances` is not the map's own array. 1.2 is a good factor.
 */
tl_status tl_map_flee(const tl_map *map, double factor, double *out_distances);
/** tl_map_fill with the defaults, and sources that start at 0. */
tl_status tl_distance_map(const tl_cost_grid *grid, const tl_grid_point *sources, size_t source_count,
                          double max_distance, double *out_distances);

/**
 * Lists the steps that get nearer to a source, cheapest walk first, and returns how many: none where walks end. Ties
 * go straight before diagonal, then clockwise from north. Take the first step that is free.
 */
int tl_map_toward(const tl_map *map, tl_grid_point from, tl_grid_point out_steps[8]);
/** The same for steps that get farther, farthest first, and ties row by row. None lead from a cell out of reach. */
int tl_map_away(const tl_map *map, tl_grid_point from, tl_grid_point out_steps[8]);

#endif
