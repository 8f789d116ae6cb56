/* What searches and sight share: checking a grid, and stepping on it. */
#ifndef TL_JOBS_GRID_H
#define TL_JOBS_GRID_H

#include <tickloom/paths.h>

#define TL_ROOT_TWO 1.4142135623730951

/* Directions go clockwise from east, so the odd ones are diagonal. */
static const int16_t TL_STEP_X[8] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int16_t TL_STEP_Y[8] = {0, 1, 1, 1, 0, -1, -1, -1};

static inline bool tl_is_grid_size(int32_t width, int32_t height) {
    return width > 0 && width <= TL_MAX_GRID_SIDE && height > 0 && height <= TL_MAX_GRID_SIDE;
}

static inline bool tl_is_diagonal_cost(double cost) { return cost >= 1 && cost <= 2; }

static inline bool tl_cost_grid_contains(const tl_cost_grid *grid, tl_grid_point cell) {
    return (uint32_t)cell.x < (uint32_t)grid->width && (uint32_t)cell.y < (uint32_t)grid->height;
}

/* Whether the grid is valid, and contains all these cells. */
static inline bool tl_cost_grid_holds(const tl_cost_grid *grid, const tl_grid_point *cells, size_t count) {
    if (!grid || !grid->costs || !tl_is_grid_size(grid->width, grid->height)) return false;
    for (size_t i = 0; i < count; i++) {
        if (!cells || !tl_cost_grid_contains(grid, cells[i])) return false;
    }
    return (uint32_t)grid->moves <= TL_MOVES_EIGHT_CUTTING;
}

static inline uint32_t tl_cost_grid_count(const tl_cost_grid *grid) { return (uint32_t)(grid->width * grid->height); }

static inline uint32_t tl_cost_grid_index(const tl_cost_grid *grid, tl_grid_point cell) {
    return (uint32_t)(cell.y * grid->width + cell.x);
}

/* What a step into a cell costs, for one that is open or is allowed as an end. */
static inline uint32_t tl_cost_to_enter(const tl_cost_grid *grid, uint32_t index) {
    return grid->costs[index] ? grid->costs[index] : 1;
}

/* Whether the grid's moves allow a step that stays inside it, whatever its two ends cost. */
static inline bool tl_moves_allow(const tl_cost_grid *grid, uint32_t from, int32_t dx, int32_t dy) {
    if (dx == 0 || dy == 0 || grid->moves == TL_MOVES_EIGHT_CUTTING) return true;
    const uint8_t *cost = grid->costs + from;
    return grid->moves == TL_MOVES_EIGHT && cost[dx] && cost[dy * grid->width];
}

#endif
