/*
 * A line that passes exactly between two cells may graze either, but not one on each side: that is the light that
 * field_of_view.c lets through between the diamonds of its walls.
 */
#include <stdlib.h>
#include <tickloom/sight.h>

#include "jobs/grid.h"

typedef struct line {
    tl_grid_point from, to;
    int32_t steps;
    bool rounds_half_up;
} line;

/* The sum is never negative, so the division rounds down. */
static int32_t between(const line *ray, int32_t from, int32_t to, int32_t step) {
    return (2 * (from * (ray->steps - step) + to * step) + ray->steps - !ray->rounds_half_up) / (2 * ray->steps);
}

/* `step` is from 1 to the line's number of steps. */
static tl_grid_point cell_after(const line *ray, int32_t step) {
    return (tl_grid_point){between(ray, ray->from.x, ray->to.x, step), between(ray, ray->from.y, ray->to.y, step)};
}

/* How many steps lead to the target, or to the first opaque cell. */
static int32_t steps_taken(const tl_cost_grid *grid, const line *ray) {
    for (int32_t step = 1; step < ray->steps; step++) {
        if (!grid->costs[tl_cost_grid_index(grid, cell_after(ray, step))]) return step;
    }
    return ray->steps;
}

tl_status tl_line_of_sight(const tl_cost_grid *grid, tl_grid_point from, tl_grid_point to, tl_line *out_line) {
    if (!tl_cost_grid_holds(grid, (tl_grid_point[]){from, to}, 2) || !out_line) return TL_ERR_ARGUMENT;
    int32_t dx = abs(to.x - from.x), dy = abs(to.y - from.y), steps = dx > dy ? dx : dy;
    line up = {from, to, steps, true}, down = {from, to, steps, false};
    int32_t taken_up = steps_taken(grid, &up), taken_down = taken_up < steps ? steps_taken(grid, &down) : 0;
    const line *ray = taken_down > taken_up ? &down : &up;
    int32_t taken = ray == &down ? taken_down : taken_up;

    tl_grid_point *cells = malloc(((size_t)taken + 1) * sizeof *cells);
    if (!cells) return TL_ERR_MEMORY;
    cells[0] = from;
    for (int32_t step = 1; step <= taken; step++) cells[step] = cell_after(ray, step);
    *out_line = (tl_line){cells, (size_t)taken + 1, taken == steps};
    return TL_OK;
}
