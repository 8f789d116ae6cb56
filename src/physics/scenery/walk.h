/* One body's path among solids that stand still: along floors, up steps, down steep faces and round ceiling corners. */
#ifndef TICKLOOM_PHYSICS_WALK_H
#define TICKLOOM_PHYSICS_WALK_H

#include "physics/scenery/footing.h"

#define TL_NO_GROUND UINT32_MAX

/* What ended a walk's motion along an axis. */
typedef struct tl_walk_stop {
    uint32_t id; /* Of the ground, or TL_NO_GROUND. */
    uint32_t side;
} tl_walk_stop;

typedef struct tl_walk {
    tl_xy end; /* Free of every ground that the start was free of. */
    tl_xy aim; /* The end, but further on where it presses on a stop or has yet to fall. */
    tl_xy velocity;
    tl_xy low, high; /* Of its positions on the way. */
    tl_walk_stop stops[2];
    tl_xy floor_normal;  /* Zero unless it ends on a floor. */
    double floor_drop;   /* How far floors have led it down. Negative for up. */
    tl_walk_stop glance; /* The last face that turned its velocity. */
} tl_walk;

tl_walk tl_take_walk(const tl_walker *walker, tl_xy start, tl_xy goal, tl_xy velocity);
#endif
