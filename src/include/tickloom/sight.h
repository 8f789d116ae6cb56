/**
 * What can be seen on a grid, where a cost of 0 is opaque, as is the outside. Between open cells seeing is mutual, and
 * within the radius a cell is in the field of view exactly if the line to it is clear. The grid's `moves` do not count.
 */
#ifndef TICKLOOM_SIGHT_H
#define TICKLOOM_SIGHT_H

#include <tickloom/paths.h>

typedef struct tl_view_def {
    tl_grid_point from; /**< It is always seen, and sees out even if it is opaque. */
    double radius;      /**< In cells: 0 or more, or INFINITY. */
    double facing;      /**< The middle of the cone of sight, in degrees clockwise from east. */
    double angle;       /**< The cone's width, from 0 to 360 degrees. */
    bool is_square;     /**< Otherwise the view is a circle: dx² + dy² ≤ radius² + radius. */
    bool sees_walls;
} tl_view_def;

/** The part of the grid that the radius reaches. */
typedef struct tl_view {
    uint8_t *cells; /**< Row by row, 1 for seen and 0 for unseen. The caller frees it with `free`. */
    int32_t left, top, width, height;
} tl_view;

/** Returns a view all round and without limit, in which walls are seen. Start every definition here. */
tl_view_def tl_view_def_default(void);
/** A shipped job, as jobs.h describes them: symmetric shadowcasting. Writes `out_view` only on TL_OK. */
tl_status tl_field_of_view(const tl_cost_grid *grid, const tl_view_def *def, tl_view *out_view);
/** Whether a cell of the grid is seen. False for any cell outside it. */
bool tl_view_has(const tl_view *view, tl_grid_point cell);

typedef struct tl_line {
    tl_grid_point *cells; /**< From the start to the target, or to the first opaque cell. The caller frees it. */
    size_t length;
    bool is_clear; /**< It reaches the target, which may itself be opaque. */
} tl_line;

/**
 * Bresenham's line, with all its halves rounded up or all down, whichever gets farther. It never suspends. Fails with
 * TL_ERR_ARGUMENT or TL_ERR_MEMORY, and writes `out_line` only on TL_OK.
 */
tl_status tl_line_of_sight(const tl_cost_grid *grid, tl_grid_point from, tl_grid_point to, tl_line *out_line);

#endif
