/* How a body gets about on the ground, and what it stands on. */
#ifndef TICKLOOM_PHYSICS_GAIT_H
#define TICKLOOM_PHYSICS_GAIT_H

#include "geometry/shape.h"

/* In pixels. Shapes that are drawn by hand seldom meet exactly, so a walker crosses a joint that is out by less. */
#define TL_JOINT 0.999

enum { TL_MOST_ROUND_REACH = 8 };

/*
 * As a box, a circle on a slope would reach into the whole tiles under it. So it is round to those within so many tiles
 * of a shaped one.
 */
static inline int32_t tl_round_reach(tl_xy circle_size, tl_xy tile_size) {
    return 1 +
           (int32_t)tl_min(TL_MOST_ROUND_REACH - 1, circle_size[TL_X] / 2 / tl_min(tile_size[TL_X], tile_size[TL_Y]));
}

/* In a body's `blocked`, above the sides: its floor is not level, and `floor_normal` holds. */
enum { TL_BLOCKED_ON_SLOPE = 1 << 4 };

/* Snapshots copy it as it lies in memory. */
typedef struct tl_gait {
    double max_slope, step_height, corner_correction;
    uint32_t sticks_to_slopes;
    uint32_t is_dropping; /* Then it passes the one-way solids that reach just to the line that the next two give. */
    tl_xy drop_normal;
    double drop_offset;
    tl_xy floor_normal;
} tl_gait;

#define TL_PLAIN_GAIT ((tl_gait){.max_slope = 50, .sticks_to_slopes = true})

/* Whether a body needs a walk even among plain boxes. */
static inline bool tl_gait_has_aids(const tl_gait *gait) {
    return gait->step_height > 0 || gait->corner_correction > 0 || gait->is_dropping;
}

/* The side that gravity mostly pulls a body toward, or zero. */
static inline uint32_t tl_falling_side(tl_xy gravity) { return tl_xy_any(gravity != 0) ? tl_nearest_side(gravity) : 0; }

/* Whether a write walks a body along the ground that it has on a side, and does not lift it off or only lower it. */
static inline bool tl_is_stride(tl_xy written, uint32_t side) {
    int axis = tl_axis_of(side);
    double rise = tl_is_high_side(side) ? -TL_ON(written, axis) : TL_ON(written, axis);
    return side != 0 && tl_abs(TL_ON(written, !axis)) > TL_ROUNDING && rise <= TL_ROUNDING;
}

/* The normal of what a body with this gravity, and these bits in `blocked`, stands on. Zero if that is nothing. */
tl_xy tl_gait_floor(const tl_gait *gait, tl_xy gravity, uint32_t blocked);
/* Starts a drop through the surface under a shape. `floor` is as tl_gait_floor gives it. */
void tl_gait_drop(tl_gait *gait, tl_shape shape, tl_xy floor);

#endif
