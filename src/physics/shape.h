/*
 * Geometry between two nodes. Every shape is a box with rounded corners, so any two meet where the offset between
 * their centres enters one such box: their sizes added, with their radii added.
 */
#ifndef TICKLOOM_PHYSICS_SHAPE_H
#define TICKLOOM_PHYSICS_SHAPE_H

#include "physics/solver.h"

/* The sum of the two radii. */
double tl_pair_radius(const tl_node *a, const tl_node *b);

/* How far the boxes around two nodes overlap on each axis, by the shorter way out. Negative when they are apart. */
static inline tl_xy tl_box_depths(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b) {
    return tl_xy_min(at_a + a->size - at_b, at_b + b->size - at_a);
}

/* The offset from the centre of `a` to that of `b`. */
static inline tl_xy tl_center_offset(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b) {
    return (at_b + b->size * 0.5) - (at_a + a->size * 0.5);
}

/* How far two nodes overlap, by the shortest way out. Zero or less when they do not. */
double tl_depth(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b);

/*
 * How much closer than their boxes two round nodes can come along an axis, when those boxes overlap by
 * `cross_depth` on the other.
 */
static inline double tl_corner_inset(double radius, double cross_depth) {
    if (cross_depth >= radius) return 0;
    return radius - __builtin_sqrt(cross_depth * (2 * radius - cross_depth));
}

/* The axes, as bits, on which one moves against the other by more than `length`. */
static inline uint32_t tl_outruns(const tl_node *a, const tl_node *b, tl_xy length) {
    return tl_xy_bits(tl_xy_abs((a->goal - a->start) - (b->goal - b->start)) > length);
}

static inline bool tl_is_fast_diagonal(const tl_node *a, const tl_node *b) {
    return tl_outruns(a, b, tl_xy_min(a->size, b->size) * 0.5) == 3;
}

/* The axes on which they could fly right past each other. */
static inline uint32_t tl_flies_past(const tl_node *a, const tl_node *b) { return tl_outruns(a, b, a->size + b->size); }

typedef struct tl_hit {
    double order;  /* When the two would overlap by a graze. Ordering hits by this keeps seams from catching. */
    double time;   /* When they touch, as a share of the motion. */
    tl_xy normal;  /* From `a` toward `b`. */
    uint32_t side; /* The side of `a` nearest to the normal. */
    bool oblique;  /* The normal lies along neither axis. */
} tl_hit;

/* Finds where `a`, moving by `motion`, first touches `b`. Two that begin inside each other do not hit. */
bool tl_sweep(const tl_node *a, tl_xy at_a, tl_xy motion, const tl_node *b, tl_xy at_b, tl_hit *hit);

#endif
