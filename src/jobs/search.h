/* The search behind paths, distance maps and cave tunnels: A*, which with no goal is Dijkstra's algorithm. */
#ifndef TL_JOBS_SEARCH_H
#define TL_JOBS_SEARCH_H

#include "jobs/frontier.h"
#include "jobs/job.h"

/* Fixed point, so that equally good routes tie exactly. The dearest route on the largest grid fits. */
typedef uint64_t __attribute__((may_alias)) tl_distance;
enum { TL_DISTANCE_BITS = 29, TL_DISTANCE_ONE = 1 << TL_DISTANCE_BITS };

/* A cell's mark. Until it is reached: its cost, with 2 for any dearer one. */
enum { TL_MARK_BLOCKED, TL_MARK_CHEAP, TL_MARK_DEAR };
/* From then on: flags, and the direction of the step that led to it. */
enum { TL_MARK_DIRECTION = 7, TL_MARK_REACHED = 8, TL_MARK_SOURCE = 16, TL_MARK_EXPANDED = 32 };

/* An item of the frontier is a cell's index, plus so many times any mark that waits with it. */
enum { TL_ITEM_MARK = TL_MAX_GRID_SIDE * TL_MAX_GRID_SIDE };

/* Cells and empty buckets that a slice looks at. */
enum { TL_WORK_PER_SLICE = 512 };

/* Directions go clockwise from east, so the odd ones are diagonal. */
static const int16_t TL_STEP_X[8] = {1, 1, 0, -1, -1, -1, 0, 1};
static const int16_t TL_STEP_Y[8] = {0, 1, 1, 1, 0, -1, -1, -1};

typedef struct tl_layer_cell {
    uint32_t index, x;
} tl_layer_cell;

typedef struct tl_layer {
    tl_layer_cell *cells;
    uint32_t count, capacity;
} tl_layer;

typedef struct tl_search {
    tl_cost_grid grid;
    uint32_t cell_count;
    uint8_t *marks;
    tl_distance *distances; /* Meaningful only for reached cells. May be NULL with straight steps. */
    tl_distance bound;      /* Routes that cost this or more are of no interest. At the end, the goal's distance. */
    tl_grid_point goal;
    uint32_t goal_index;
    bool has_goal;
    uint32_t expanded;
    tl_frontier frontier;
    uint64_t bucket; /* The one being emptied, counted from a total of 0. */

    /* For straight steps alone. A step leads away from the goal from this x or index on. */
    uint32_t east_from, west_from, south_from, north_from;
    tl_layer current;    /* The cells of this total that have yet to be expanded. */
    tl_layer earlier[2]; /* Those expanded at the last even total, and the last odd one. */
    bool is_layer_filled;

    void *owned; /* Freed with the search. */
} tl_search;

bool tl_is_grid_size(int32_t width, int32_t height);
/* False also if the grid itself is invalid. */
bool tl_cost_grid_contains(const tl_cost_grid *grid, tl_grid_point cell);

static inline uint32_t tl_cost_grid_index(const tl_cost_grid *grid, tl_grid_point cell) {
    return (uint32_t)(cell.y * grid->width + cell.x);
}

/*
 * Prepares a zeroed search, which needs tl_search_close even if this fails for want of memory. `distances` is room for
 * one a cell, or NULL if the caller has no use for them.
 */
bool tl_search_open(tl_search *search, const tl_cost_grid *grid, tl_distance *distances);
void tl_search_close(void *search);
/* Gives every cell its first mark, from its cost. May suspend. */
void tl_search_survey(tl_search *search);

/* Steers towards `goal` and stops there, in a search from the one cell `from`. Call it before adding that. */
void tl_search_aim(tl_search *search, tl_grid_point from, tl_grid_point goal);
/* Ignores a blocked cell. False if there is no memory. */
bool tl_search_add_source(tl_search *search, tl_grid_point cell);
/* Runs to the end, reporting `done` plus the cells expanded out of `total`. False if memory runs out. May suspend. */
bool tl_search_run(tl_search *search, double done, double total);

/* One step back from a cell, against the direction in `mark`. */
static inline uint32_t tl_search_previous(const tl_search *search, uint32_t index, uint32_t mark) {
    uint32_t direction = mark & TL_MARK_DIRECTION;
    return index - (uint32_t)(TL_STEP_Y[direction] * search->grid.width + TL_STEP_X[direction]);
}

/* One slice of a search with straight steps, or with diagonal ones too. False once the search is over. */
bool tl_search_straight(tl_search *search);
bool tl_search_diagonal(tl_search *search);
/* The bucket in which a search with diagonal steps and a goal begins. */
uint64_t tl_search_first_diagonal_bucket(const tl_search *search, tl_grid_point from);

#endif
