/*
 * Depths and sweeps between two shapes. Every shape is a box with rounded corners, so any two meet where the offset
 * between their centres enters one such box: their sizes added, with their radii added.
 */
#ifndef TICKLOOM_GEOMETRY_SHAPE_H
#define TICKLOOM_GEOMETRY_SHAPE_H

#include "geometry/vector.h"

/* Lengths in pixels, each well above the one before and all below the promised 1e-6. */
#define TL_ROUNDING 1e-8 /* An overlap this small moves nothing. */
#define TL_GRAZE 1e-7    /* Shapes that overlap by no more slide past each other. */
#define TL_SUNK 2e-7     /* Shapes that overlap by more are inside each other. */
#define TL_MIN_SIZE 8e-7 /* Even a point is this wide, or it would fall through a seam. */

typedef struct tl_shape {
    tl_xy position, size; /* Of the box around it. */
    double radius;        /* Of its corners: zero for a box, and half the size for a circle. */
} tl_shape;

typedef struct tl_hit {
    double order;  /* When the two would overlap by a graze. Ordering hits by this keeps seams from catching. */
    double time;   /* When they touch, as a share of the motion. */
    tl_xy normal;  /* From `a` toward `b`. */
    uint32_t side; /* The side of `a` nearest to the normal. */
    bool oblique;  /* The normal lies along neither axis. */
} tl_hit;

/* A unit vector that leans by no more toward an axis lies along the other. */
#define TL_LEAST_LEAN 1e-9

/* The side that is nearest to a direction. */
static inline uint32_t tl_nearest_side(tl_xy direction) {
    if (tl_abs(direction[TL_Y]) >= tl_abs(direction[TL_X]))
        return direction[TL_Y] > 0 ? tl_high_side(TL_Y) : tl_low_side(TL_Y);
    return direction[TL_X] > 0 ? tl_high_side(TL_X) : tl_low_side(TL_X);
}

/* The one or two sides that a unit vector leans toward. */
static inline uint32_t tl_sides_toward(tl_xy normal) {
    uint32_t low = tl_xy_bits(normal < -TL_LEAST_LEAN);
    uint32_t high = tl_xy_bits(normal > TL_LEAST_LEAN);
    return (low & 1) | (high & 1) << 1 | (low & 2) << 1 | (high & 2) << 2;
}

static inline bool tl_is_oblique(tl_xy normal) { return tl_xy_all(tl_xy_abs(normal) > TL_LEAST_LEAN); }

static inline void tl_hit_set_normal(tl_hit *hit, tl_xy normal) {
    hit->normal = normal;
    hit->side = tl_nearest_side(normal);
    hit->oblique = tl_is_oblique(normal);
}

/* How far the boxes around two shapes overlap on each axis, by the shorter way out. Negative when they are apart. */
static inline tl_xy tl_box_depths(tl_shape a, tl_shape b) {
    return tl_xy_min(a.position + a.size - b.position, b.position + b.size - a.position);
}

/* The offset from the centre of `a` to that of `b`. */
static inline tl_xy tl_center_offset(tl_shape a, tl_shape b) {
    return (b.position + b.size * 0.5) - (a.position + a.size * 0.5);
}

/* How far `a` has gone into `b` through one of its own sides. Negative when that side has yet to reach `b`. */
static inline double tl_depth_through(tl_shape a, tl_shape b, uint32_t side) {
    tl_xy depths = tl_is_high_side(side) ? a.position + a.size - b.position : b.position + b.size - a.position;
    return tl_axis_of(side) == TL_X ? depths[TL_X] : depths[TL_Y];
}

/* How far two shapes overlap, by the shortest way out. Zero or less when they do not. */
static inline double tl_depth(tl_shape a, tl_shape b) {
    tl_xy depths = tl_box_depths(a, b);
    double depth = tl_min(depths[TL_X], depths[TL_Y]);
    double radius = a.radius + b.radius;
    return depth > 0 && tl_xy_all(depths < radius) ? radius - tl_xy_length(radius - depths) : depth;
}

/*
 * How much closer than their boxes two round shapes can come along an axis, when those boxes overlap by `cross_depth`
 * on the other. `radius` is the sum of theirs.
 */
static inline double tl_corner_inset(double radius, double cross_depth) {
    if (cross_depth >= radius) return 0;
    return radius - __builtin_sqrt(cross_depth * (2 * radius - cross_depth));
}

/*
 * Finds where `a`, moving by `motion`, first touches `b`. Two that begin inside each other do not hit, and nor do two
 * that would overlap by no more than a graze.
 */
bool tl_sweep(tl_shape a, tl_xy motion, tl_shape b, tl_hit *hit);

/*
 * For putting hits in order, from 0 to 2: the share of `motion` after which `a` touches `b`. What it reaches only by
 * being turned aside comes after all that, the nearer first.
 */
static inline double tl_time_to_reach(tl_shape a, tl_xy motion, tl_shape b) {
    tl_hit hit;
    if (tl_sweep(a, motion, b, &hit)) return tl_min(1, hit.time);
    double gap = -tl_depth(a, b);
    return gap > 0 ? 2 - 1 / (1 + gap) : 0;
}
/* The same for a point and a circle. `from` is measured from the circle's centre. */
bool tl_sweep_corner(tl_xy from, tl_xy motion, double radius, tl_hit *hit);

#endif
