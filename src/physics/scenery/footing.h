/* What a walker finds from where it is: the first ground in its way, and the floor under its feet. */
#ifndef TICKLOOM_PHYSICS_FOOTING_H
#define TICKLOOM_PHYSICS_FOOTING_H

#include "geometry/outline.h"
#include "physics/gait.h"

/* In pixels: how far ahead the next stretch of floor is looked for. */
#define TL_AHEAD (4 * TL_GRAZE)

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

/* Where a walker is, and which way is down to it. */
typedef struct tl_stance {
    const tl_walker *walker;
    tl_xy at;
    const tl_ground *floor; /* NULL in the air. */
    uint32_t down_side;     /* Zero with no gravity. */
    int fall, across;       /* Axes. */
    double down;            /* 1 or -1. */
    double least_cosine;    /* Between gravity and a floor's normal. */
    tl_xy gravity_direction;
} tl_stance;

/* A face that a body stands on, or could. */
typedef struct tl_footing {
    const tl_ground *ground; /* NULL for none. */
    tl_face face;
    double level; /* The body's position on it, along the fall. */
} tl_footing;

typedef struct tl_ground_hit {
    const tl_ground *ground; /* NULL for none. */
    tl_hit hit;
} tl_ground_hit;

/* How far a floor may be above and below a body's feet. */
typedef struct tl_reach {
    double up, down;
    bool crosses_joints;
} tl_reach;

static inline tl_shape tl_shape_against_ground(const tl_stance *stance, tl_xy position, const tl_ground *ground) {
    return (tl_shape){position, stance->walker->size, ground->radius};
}

static inline tl_xy tl_on_axes(const tl_stance *stance, double across, double fall) {
    return stance->fall == TL_Y ? (tl_xy){across, fall} : (tl_xy){fall, across};
}

/* In the air. */
tl_stance tl_stance_at(const tl_walker *walker, tl_xy position);
tl_ground_hit tl_sweep_grounds(const tl_stance *stance, tl_xy from, tl_xy motion);
/* The highest floor within reach of a walker that is about to go one way across: 1, -1 or 0. */
tl_footing tl_find_footing(const tl_stance *stance, double way, tl_reach within);
/* The normal of the floor that a walker touches at a position, or zero. */
tl_xy tl_floor_under(const tl_walker *walker, tl_xy position);
/* tl_is_floor, for a face of one of a walker's grounds. */
bool tl_is_floor_to(const tl_stance *stance, const tl_ground *ground, tl_xy normal);
/* Whether a face, whose normal points away from a body, is floor to it. */
bool tl_is_floor(const tl_gait *gait, tl_xy gravity, tl_xy normal);
/*
 * A one-way ramp is many pieces, and only its surface holds. This says whether a body that touches one `piece`, along
 * `normal`, is under that surface: on a corner or a top, and inside the `next` piece. `sides` are the body's solid
 * ones.
 */
bool tl_ramp_hides(tl_shape body, tl_solid piece, tl_xy normal, tl_solid next, uint32_t sides);

#endif
