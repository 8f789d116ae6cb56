/* The search behind paths and cave tunnels: A*, which with no goal is Dijkstra's algorithm. */
#ifndef TL_JOBS_SEARCH_H
#define TL_JOBS_SEARCH_H

#include "jobs/frontier.h"
#include "jobs/grid.h"
#include "jobs/heap.h"
#include "jobs/job.h"

/* Fixed point, so that equally good routes tie exactly. The dearest route on the largest grid fits. */
typedef uint64_t tl_distance;
enum { TL_DISTANCE_BITS = 29, TL_DISTANCE_ONE = 1 << TL_DISTANCE_BITS };

/* A cell's mark. Until it is reached: its cost, with 2 for any dearer one. */
enum { TL_MARK_BLOCKED, TL_MARK_CHEAP, TL_MARK_DEAR };
/* From then on: flags, and the direction of the step that led to it. */
enum { TL_MARK_DIRECTION = 7, TL_MARK_REACHED = 8, TL_MARK_SOURCE = 16, TL_MARK_EXPANDED = 32 };
/* In a general search, at any time: a route may end here. */
enum { TL_MARK_GOAL = 64 };

/* An item of the frontier is a cell's index, plus so many times any mark that waits with it. */
enum { TL_ITEM_MARK = TL_MAX_GRID_SIDE * TL_MAX_GRID_SIDE };

/* Cells and empty buckets that a slice looks at. */
enum { TL_WORK_PER_SLICE = 512 };

typedef struct tl_layer_cell {
    uint32_t index, x;
} tl_layer_cell;

typedef struct tl_layer {
    tl_layer_cell *cells;
    uint32_t count, capacity;
} tl_layer;

/* The cells from `first` to `last`, both included. */
typedef struct tl_cell_box {
    tl_grid_point first, last;
} tl_cell_box;

typedef struct tl_search {
    tl_cost_grid grid;
    uint32_t cell_count;
    uint8_t *marks;
    tl_distance bound;   /* The cost of the cheapest route to a goal so far. */
    uint32_t goal_index; /* Where that route ends. */
    bool has_goal;
    uint32_t expanded;
    tl_frontier frontier;
    uint64_t bucket; /* The one being emptied, counted from a total of 0. */

    /* For a general search, which is one with distances. */
    tl_distance *distances; /* Meaningful only for reached cells. */
    tl_distance diagonal;   /* The length of a diagonal step. */
    tl_distance tie_break;  /* What such a step costs besides. */
    tl_cell_box goals;      /* No goal is outside it... */
    int32_t goal_slack;     /* ...by more than so many straight steps. */
    tl_heap heap;           /* Stands in for the frontier if `is_ordered`. */
    bool is_ordered;

    /* For a straight search. A step leads away from the goal from this x or index on. */
    uint32_t east_from, west_from, south_from, north_from;
    tl_layer current;    /* The cells of this total that have yet to be expanded. */
    tl_layer earlier[2]; /* Those expanded at the last even total, and the last odd one. */
    bool is_layer_filled;

    void *owned; /* Freed with the search. */
} tl_search;

/* Prepares a zeroed search, which needs tl_search_close even if this fails for want of memory. */
bool tl_search_open(tl_search *search, const tl_cost_grid *grid, bool is_general);
void tl_search_close(void *search);
/* Gives every cell its first mark, from its cost. May suspend. */
void tl_search_survey(tl_search *search);

/* Starts the search at a cell, which may be blocked. False if there is no memory. */
bool tl_search_start(tl_search *search, tl_grid_point cell);
/* Runs to the end, reporting `done` plus the cells expanded out of `total`. False if memory runs out. May suspend. */
bool tl_search_run(tl_search *search, double done, double total);

/* One step back from a cell, against the direction in `mark`. */
static inline uint32_t tl_search_previous(const tl_search *search, uint32_t index, uint32_t mark) {
    uint32_t direction = mark & TL_MARK_DIRECTION;
    return index - (uint32_t)(TL_STEP_Y[direction] * search->grid.width + TL_STEP_X[direction]);
}

/* A straight search takes straight steps, to one goal or to every cell. Aim it before it starts. */
void tl_search_aim_straight(tl_search *search, tl_grid_point from, tl_grid_point goal);
/* A general search takes any steps, to the cheapest of the cells that are marked as goals. */
void tl_search_aim_general(tl_search *search, const tl_path_def *def);

/* One slice of each. False once the search is over. */
bool tl_search_straight(tl_search *search);
bool tl_search_general(tl_search *search);

#endif
