/* One body's path among solids that stand still: along floors, up steps, down steep faces and round ceiling corners. */
#ifndef TICKLOOM_PHYSICS_WALK_H
#define TICKLOOM_PHYSICS_WALK_H

#include "geometry/outline.h"
#include "physics/gait.h"

#define TL_NO_GROUND UINT32_MAX

/* A solid as the walker meets it. */
typedef struct tl_ground {
    tl_solid solid;
    double radius;  /* The walker's, against this solid. */
    uint32_t sides; /* Of the walker, on which it is solid. */
    uint32_t id;    /* The caller's. */
    bool is_tile;
} tl_ground;

typedef struct tl_walker {
    const tl_gait *gait;
    const tl_ground *grounds;
    uint32_t ground_count;
    tl_xy size, gravity, bounce;
    double least_rebound; /* One that is no faster is none. */
    bool is_supported;    /* Something held it up in the last step, which may not be among the grounds. */
    /*
     * It is pushed or held by other bodies, so it must go just so far along x or stop. It still follows its floor, but
     * leaves any fall to the caller.
     */
    bool is_steered;
    bool may_descend;
    double headroom; /* How far its floor may lift it. */
} tl_walker;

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
/* The normal of the floor that a walker touches at a position, or zero. */
tl_xy tl_floor_under(const tl_walker *walker, tl_xy position);
/* Whether a face, whose normal points away from a body, is floor to it. */
bool tl_is_floor(const tl_gait *gait, tl_xy gravity, tl_xy normal);
/*
 * A one-way ramp is many pieces, and only its surface holds. This says whether a body that touches one `piece`, along
 * `normal`, is under that surface: on a corner or a top, and inside the `next` piece. `sides` are the body's solid
 * ones.
 */
bool tl_ramp_hides(tl_shape body, tl_solid piece, tl_xy normal, tl_solid next, uint32_t sides);

#endif
