/* The tiles of a regular grid that a box lies on. */
#ifndef TICKLOOM_GEOMETRY_TILE_RANGE_H
#define TICKLOOM_GEOMETRY_TILE_RANGE_H

#include "geometry/vector.h"

/* Columns and rows, by axis, with both ends included. It is empty if first > last on either. */
typedef struct tl_tile_range {
    int32_t first[2], last[2];
} tl_tile_range;

#define TL_NO_TILES ((tl_tile_range){{INT32_MAX, INT32_MAX}, {-1, -1}})

/*
 * The tiles that hold a point of the box from `low` to `high`, in a grid of `counts` columns and rows. A tile holds its
 * left and top edges. A box with a NaN in it lies on none.
 */
static inline tl_tile_range tl_tiles_under(tl_xy origin, tl_xy tile_size, tl_xy counts, tl_xy low, tl_xy high) {
    tl_xy zero = {0, 0};
    tl_int_xy first = tl_xy_floor(tl_xy_max(zero, tl_xy_min(counts, (low - origin) / tile_size)));
    tl_int_xy end = tl_xy_floor(tl_xy_min(counts, tl_xy_max(zero, (high - origin) / tile_size + 1)));
    return (tl_tile_range){{first[TL_X], first[TL_Y]}, {end[TL_X] - 1, end[TL_Y] - 1}};
}

static inline bool tl_tile_range_is_empty(tl_tile_range range) {
    return range.first[TL_X] > range.last[TL_X] || range.first[TL_Y] > range.last[TL_Y];
}

static inline bool tl_tile_range_holds(tl_tile_range range, int32_t column, int32_t row) {
    return column >= range.first[TL_X] && column <= range.last[TL_X] && row >= range.first[TL_Y] &&
           row <= range.last[TL_Y];
}

#endif
