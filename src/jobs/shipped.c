/*
 * The shipped jobs as web/tasks/jobs.ts calls them. They can also be named in `native()`, so they trust no argument.
 * Their prefix leaves plain names such as `sieve` to games.
 */
#include "jobs/search.h"

static TL_NOINLINE void require(tl_status status) {
    if (status != TL_OK) tl_fail(status == TL_ERR_MEMORY ? "out of memory" : "a job's argument is out of range");
}

static TL_NOINLINE uint32_t whole_argument(int index) {
    double value = tl_arg(index);
    if (!(value >= 0 && value <= UINT32_MAX)) require(TL_ERR_ARGUMENT);
    return (uint32_t)value;
}

static TL_NOINLINE size_t cell_count(void) {
    int32_t width = (int32_t)whole_argument(0), height = (int32_t)whole_argument(1);
    if (!tl_is_grid_size(width, height)) require(TL_ERR_ARGUMENT);
    return (size_t)width * (size_t)height;
}

/* The grid jobs begin with: width, height, costs, moves, and an array of x, y pairs. Returns how many pairs. */
TL_SLICE size_t read_grid_arguments(tl_cost_grid *grid, const tl_grid_point **cells) {
    size_t length = 0;
    *grid = (tl_cost_grid){tl_arg_u8(2, &length), (int32_t)whole_argument(0), (int32_t)whole_argument(1),
                           (tl_moves)whole_argument(3)};
    if (length != cell_count()) require(TL_ERR_ARGUMENT);
    *cells = (const tl_grid_point *)tl_arg_i32(4, &length);
    return length / 2;
}

/* Gives x, y pairs, and returns their cost. */
TL_COLD TL_JOB(tl_find_path) {
    tl_cost_grid grid;
    const tl_grid_point *ends = NULL;
    tl_path path = {0};
    require(read_grid_arguments(&grid, &ends) == 2 ? tl_find_path(&grid, ends[0], ends[1], &path) : TL_ERR_ARGUMENT);
    tl_job_adopt_result(TL_ARGUMENT_I32, path.cells, path.length * sizeof *path.cells);
    return path.cost;
}

/* The last argument is the greatest distance. */
TL_COLD TL_JOB(tl_distance_map) {
    tl_cost_grid grid;
    const tl_grid_point *sources = NULL;
    size_t count = read_grid_arguments(&grid, &sources);
    require(tl_distance_map(&grid, sources, count, tl_arg(5), tl_result_f64(cell_count())));
    return 0;
}

/* Width, height, seed, density, smoothing. */
TL_COLD TL_JOB(tl_generate_caves) {
    tl_caves_def def = {(int32_t)whole_argument(0), (int32_t)whole_argument(1), whole_argument(2),
                        (int32_t)whole_argument(4), tl_arg(3)};
    require(tl_generate_caves(&def, tl_result_u8(cell_count())));
    return 0;
}

TL_COLD TL_JOB(tl_sieve) {
    uint32_t limit = whole_argument(0);
    /* Fewer than 2n / log2(n) primes lie below n. */
    size_t count = 2 * (limit / (uint32_t)(31 - __builtin_clz(limit | 2)) + 1);
    require(tl_sieve(limit, tl_result_u32(count), count, &count));
    tl_result_u32(count);
    return 0;
}
