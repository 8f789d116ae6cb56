/* The bounds, as one body meets them. */
#ifndef TICKLOOM_PHYSICS_BOUNDS_H
#define TICKLOOM_PHYSICS_BOUNDS_H

#include "geometry/box.h"
#include "physics/world.h"

/* The left and top lines, and the right and bottom ones. An open side is infinitely far out. */
typedef struct tl_bounds {
    tl_xy low, high;
} tl_bounds;

/* A body too large for its bounds keeps to the left and the top. */
tl_bounds tl_bounds_of(const tl_world_settings *settings, const tl_body *body);
/* A box within which nothing touches the world's bounds, or is near TL_FARTHEST. */
tl_box tl_bounds_interior(const tl_world_settings *settings);

#endif
