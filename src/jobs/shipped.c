/*
 * The shipped jobs as web/tasks/ calls them. They can also be named in `native()`, so they trust no argument.
 * Their prefix leaves plain names such as `sieve` to games.
 */
#include <stdlib.h>
#include <string.h>
#include <tickloom/sight.h>

#include "jobs/grid.h"
#include "jobs/job.h"

enum { BYTES_PER_CHECKPOINT = 1 << 15 };

static void require(tl_status status) {
    if (status != TL_OK) tl_fail(status == TL_ERR_MEMORY ? "out of memory" : "a job's argument is out of range");
}

static uint32_t whole_argument(int index) {
    double value = tl_arg(index);
    if (!(value >= 0 && value <= UINT32_MAX)) require(TL_ERR_ARGUMENT);
    return (uint32_t)value;
}

static size_t cell_count(void) {
    int32_t width = (int32_t)whole_argument(0), height = (int32_t)whole_argument(1);
    if (!tl_is_grid_size(width, height)) require(TL_ERR_ARGUMENT);
    return (size_t)width * (size_t)height;
}

/* The jobs on a grid begin with: width, height, costs. */
static tl_cost_grid grid_argument(tl_moves moves) {
    size_t length = 0;
    const uint8_t *costs = tl_arg_u8(2, &length);
    if (length != cell_count()) require(TL_ERR_ARGUMENT);
    return (tl_cost_grid){costs, (int32_t)whole_argument(0), (int32_t)whole_argument(1), moves};
}

static tl_grid_point point_argument(int index) {
    return (tl_grid_point){(int32_t)whole_argument(index), (int32_t)whole_argument(index + 1)};
}

/* An array of x, y pairs. */
static const tl_grid_point *points_argument(int index, size_t *count) {
    const tl_grid_point *points = (const tl_grid_point *)tl_arg_i32(index, count);
    if (*count % 2) require(TL_ERR_ARGUMENT);
    *count /= 2;
    return points;
}

/* Grid, moves, diagonal cost, blocked ends, within, from, goals. Gives x, y pairs, and returns their cost. */
TL_JOB(tl_find_path) {
    tl_cost_grid grid = grid_argument((tl_moves)whole_argument(3));
    tl_path_def def = {.diagonal_cost = tl_arg(4), .blocked_ends = tl_arg(5) != 0, .from = point_argument(7)};
    def.within = (int32_t)whole_argument(6);
    def.goals = points_argument(9, &def.goal_count);
    tl_path path = {0};
    require(tl_path_search(&grid, &def, &path));
    tl_job_adopt_result(TL_ARGUMENT_I32, path.cells, path.length * sizeof *path.cells);
    return path.cost;
}

/*
 * A map's job begins with: grid, moves, diagonal cost, blocked ends, greatest distance. It gives bytes: the distances,
 * and then the costs that they were worked out from, which the map needs to choose steps.
 */
static tl_map map_result(void) {
    tl_map map = {grid_argument((tl_moves)whole_argument(3)), NULL, tl_arg(6), tl_arg(4), tl_arg(5) != 0};
    size_t count = cell_count(), bytes = count * (sizeof(double) + 1);
    map.distances = malloc(bytes);
    if (!map.distances) require(TL_ERR_MEMORY);
    tl_job_adopt_result(TL_ARGUMENT_U8, map.distances, bytes);

    uint8_t *costs = (uint8_t *)(map.distances + count);
    for (size_t at = 0; at < count; at += BYTES_PER_CHECKPOINT) {
        if (at > 0) tl_checkpoint();
        memcpy(costs + at, map.grid.costs + at, count - at < BYTES_PER_CHECKPOINT ? count - at : BYTES_PER_CHECKPOINT);
    }
    map.grid.costs = costs;
    return map;
}

/* Then the sources, and optionally their starting distances. */
TL_JOB(tl_distance_map) {
    size_t count = 0, start_count = 0;
    const tl_grid_point *sources = points_argument(7, &count);
    const double *starts = tl_arg_count() > 8 ? tl_arg_f64(8, &start_count) : NULL;
    if (starts && start_count != count) require(TL_ERR_ARGUMENT);
    tl_map map = map_result();
    require(tl_map_fill(&map, sources, starts, count));
    return 0;
}

/* Then the distances to flee from, and the factor. */
TL_JOB(tl_flee_map) {
    size_t count = 0;
    double *distances = tl_arg_f64(7, &count);
    if (count != cell_count()) require(TL_ERR_ARGUMENT);
    tl_map map = map_result();
    double *out_distances = map.distances;
    map.distances = distances;
    require(tl_map_flee(&map, tl_arg(8), out_distances));
    return 0;
}

/* Grid, from, radius, facing, angle, is square, sees walls. Gives the cells of the view. */
TL_JOB(tl_field_of_view) {
    tl_cost_grid grid = grid_argument(TL_MOVES_FOUR);
    tl_view_def def = {point_argument(3), tl_arg(5), tl_arg(6), tl_arg(7), tl_arg(8) != 0, tl_arg(9) != 0};
    tl_view view = {0};
    require(tl_field_of_view(&grid, &def, &view));
    tl_job_adopt_result(TL_ARGUMENT_U8, view.cells, (size_t)view.width * (size_t)view.height);
    return 0;
}

/* Grid, from, to. Gives x, y pairs, and returns whether the line is clear. */
TL_JOB(tl_line_of_sight) {
    tl_cost_grid grid = grid_argument(TL_MOVES_FOUR);
    tl_line line = {0};
    require(tl_line_of_sight(&grid, point_argument(3), point_argument(5), &line));
    tl_job_adopt_result(TL_ARGUMENT_I32, line.cells, line.length * sizeof *line.cells);
    return line.is_clear;
}

/* Width, height, seed, density, smoothing. */
TL_JOB(tl_generate_caves) {
    tl_caves_def def = {(int32_t)whole_argument(0), (int32_t)whole_argument(1), whole_argument(2),
                        (int32_t)whole_argument(4), tl_arg(3)};
    require(tl_generate_caves(&def, tl_result_u8(cell_count())));
    return 0;
}

TL_JOB(tl_sieve) {
    uint32_t limit = whole_argument(0);
    /* Fewer than 2n / log2(n) primes lie below n. */
    size_t count = 2 * (limit / (uint32_t)(31 - __builtin_clz(limit | 2)) + 1);
    require(tl_sieve(limit, tl_result_u32(count), count, &count));
    tl_result_u32(count);
    return 0;
}
