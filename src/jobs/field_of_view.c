/*
 * Albert Ford's symmetric shadowcasting. Each quarter of the view is scanned in rows, outwards from the eye. A wall
 * casts the shadow of a diamond, and a floor cell is seen if its centre is lit. Slopes are fractions, so nothing
 * rounds.
 */
#include <math.h>
#include <stdlib.h>
#include <tickloom/sight.h>

#include "core/array.h"
#include "jobs/grid.h"
#include "jobs/job.h"

enum { CELLS_PER_SLICE = 2048, QUARTERS = 4 };

/* Columns over depth. `depth` is above 0. */
typedef struct slope {
    int32_t columns, depth;
} slope;

/* The light that reaches one row. */
typedef struct beam {
    int32_t depth;
    slope start, end;
} beam;

typedef struct direction {
    double x, y;
} direction;

typedef struct scan {
    tl_cost_grid grid;
    tl_view_def def;
    tl_view view;
    int32_t reach;         /* The greatest depth. */
    int32_t reach_squared; /* Of the circle. */
    direction facing, half_angle;

    int quarter;
    tl_grid_point outwards, sideways;
    int32_t last_depth, first_column, last_column; /* Where this quarter leaves the view. */
    beam *beams;                                   /* Those that have yet to be followed. */
    uint32_t beam_count, beam_capacity;
} scan;

static int32_t least(int32_t a, int32_t b) { return a < b ? a : b; }

static void close_scan(void *work) {
    free(((scan *)work)->view.cells);
    free(((scan *)work)->beams);
}

/* By the power series, since libm's sine and cosine differ between platforms. */
static direction direction_of(double degrees) {
    double radians = fmod(degrees, 360) * (3.141592653589793 / 180);
    direction sum = {0, 0}, term = {1, 0};
    for (int n = 1; n <= 40; n++) {
        sum = (direction){sum.x + term.x, sum.y + term.y};
        term = (direction){-term.y * radians / n, term.x * radians / n};
    }
    return sum;
}

/* A cell whose centre is on the cone's edge is inside. */
static bool is_in_cone(const scan *work, int32_t dx, int32_t dy) {
    double ahead = dx * work->facing.x + dy * work->facing.y, aside = fabs(dy * work->facing.x - dx * work->facing.y);
    if (work->def.angle < 180 && ahead <= 0) return false;
    return aside * work->half_angle.x - ahead * work->half_angle.y <= 1e-8;
}

static TL_INLINE void reveal(const scan *work, int32_t dx, int32_t dy) {
    if (dx * dx + dy * dy > work->reach_squared || (work->def.angle < 360 && !is_in_cone(work, dx, dy))) return;
    const tl_view *view = &work->view;
    view->cells[(work->def.from.y + dy - view->top) * view->width + work->def.from.x + dx - view->left] = 1;
}

/* The column in which a slope crosses a row. Shifted by `depth` columns, the division rounds down. */
static TL_INLINE int32_t column_at(slope line, int32_t depth, bool rounds_half_up) {
    return (2 * depth * (line.columns + line.depth) + line.depth - !rounds_half_up) / (2 * line.depth) - depth;
}

/* Lights one row, and leaves a beam for each run of open cells in it. Returns how many cells it has looked at. */
static TL_INLINE int32_t follow(scan *work, beam light) {
    int32_t depth = light.depth;
    int32_t first = column_at(light.start, depth, true), last = column_at(light.end, depth, false);
    /* The outside is opaque, but its shadows fall only on more of the outside. */
    if (first < work->first_column) first = work->first_column;
    if (last > work->last_column) last = work->last_column;

    bool was_open = false;
    for (int32_t column = first; column <= last; column++) {
        int32_t dx = depth * work->outwards.x + column * work->sideways.x;
        int32_t dy = depth * work->outwards.y + column * work->sideways.y;
        bool is_open = work->grid.costs[(work->def.from.y + dy) * work->grid.width + work->def.from.x + dx];
        slope near_edge = {2 * column - 1, 2 * depth};
        if (is_open && !was_open && column > first) light.start = near_edge;
        if (was_open && !is_open) work->beams[work->beam_count++] = (beam){depth + 1, light.start, near_edge};
        was_open = is_open;

        bool is_centre_lit = column * light.start.depth >= depth * light.start.columns &&
                             column * light.end.depth <= depth * light.end.columns;
        if (is_open ? is_centre_lit : work->def.sees_walls) reveal(work, dx, dy);
    }
    if (was_open) work->beams[work->beam_count++] = (beam){depth + 1, light.start, light.end};
    return last < first ? 1 : last - first + 1;
}

/* How many cells of the view lie beyond the eye in a straight direction. */
static int32_t room_towards(const scan *work, int32_t dx, int32_t dy) {
    int32_t x = work->def.from.x - work->view.left, y = work->def.from.y - work->view.top;
    if (dx != 0) return dx < 0 ? x : work->view.width - 1 - x;
    return dy < 0 ? y : work->view.height - 1 - y;
}

static void begin_quarter(scan *work, int quarter) {
    tl_grid_point out = {TL_STEP_X[2 * quarter], TL_STEP_Y[2 * quarter]}, side = {-out.y, out.x};
    work->outwards = out;
    work->sideways = side;
    work->last_depth = room_towards(work, out.x, out.y);
    work->first_column = -room_towards(work, -side.x, -side.y);
    work->last_column = room_towards(work, side.x, side.y);
    work->beams[work->beam_count++] = (beam){1, {-1, 1}, {1, 1}};
}

/* Gives TL_ERR_BUSY while there is more to do. */
TL_SLICE tl_status scan_rows(scan *work) {
    uint32_t most_in_a_row = (uint32_t)work->reach + 2;
    for (int32_t cells = 0; cells < CELLS_PER_SLICE;) {
        if (!TL_RESERVE(work->beams, work->beam_capacity, work->beam_count + most_in_a_row)) return TL_ERR_MEMORY;
        if (work->beam_count == 0) {
            if (work->quarter == QUARTERS) return TL_OK;
            begin_quarter(work, work->quarter++);
        }
        beam light = work->beams[--work->beam_count];
        if (light.depth <= work->last_depth) cells += follow(work, light);
    }
    return TL_ERR_BUSY;
}

TL_SLICE void frame_view(scan *work) {
    const tl_view_def *def = &work->def;
    double radius = def->radius < 2 * TL_MAX_GRID_SIDE ? def->radius : 2 * TL_MAX_GRID_SIDE;
    work->reach_squared = def->is_square ? INT32_MAX : (int32_t)(radius * radius + radius);
    int32_t longest_side = work->grid.width > work->grid.height ? work->grid.width : work->grid.height;
    int32_t reach = work->reach = least((int32_t)(def->is_square ? radius : ceil(radius)), longest_side);

    tl_view *view = &work->view;
    view->left = def->from.x - least(reach, def->from.x);
    view->top = def->from.y - least(reach, def->from.y);
    view->width = least(def->from.x + reach + 1, work->grid.width) - view->left;
    view->height = least(def->from.y + reach + 1, work->grid.height) - view->top;
    if (def->angle == 360) return;
    work->facing = direction_of(def->facing);
    work->half_angle = direction_of(def->angle / 2);
}

tl_view_def tl_view_def_default(void) { return (tl_view_def){.radius = INFINITY, .angle = 360, .sees_walls = true}; }

tl_status tl_field_of_view(const tl_cost_grid *grid, const tl_view_def *def, tl_view *out_view) {
    bool is_valid = def && out_view && tl_cost_grid_holds(grid, &def->from, 1) && def->radius >= 0 &&
                    isfinite(def->facing) && def->angle >= 0 && def->angle <= 360;
    if (!is_valid) return TL_ERR_ARGUMENT;

    scan work = {.grid = *grid, .def = *def};
    TL_DEFER(close_scan, &work);
    frame_view(&work);
    tl_view *view = &work.view;
    size_t count = (size_t)view->width * (size_t)view->height;
    view->cells = malloc(count);
    if (!view->cells) return TL_ERR_MEMORY;
    tl_job_clear(view->cells, count);
    view->cells[(work.def.from.y - view->top) * view->width + work.def.from.x - view->left] = 1;

    tl_status status = TL_OK;
    while ((status = scan_rows(&work)) == TL_ERR_BUSY) {
        tl_progress(work.quarter - 1, QUARTERS);
        tl_checkpoint();
    }
    if (status != TL_OK) return status;
    *out_view = *view;
    view->cells = NULL;
    return TL_OK;
}

bool tl_view_has(const tl_view *view, tl_grid_point cell) {
    uint32_t x = (uint32_t)cell.x - (uint32_t)view->left, y = (uint32_t)cell.y - (uint32_t)view->top;
    return x < (uint32_t)view->width && y < (uint32_t)view->height && view->cells[y * (uint32_t)view->width + x];
}
