/* The shapes of two nodes as each is to the other, at any positions. */
#ifndef TICKLOOM_PHYSICS_NODE_SHAPE_H
#define TICKLOOM_PHYSICS_NODE_SHAPE_H

#include "physics/solver/graph.h"

static inline tl_shape tl_node_box(const tl_node *node, tl_xy at) { return (tl_shape){at, node->size, 0}; }

/* To whole tiles and bounds, a circle is a box. */
static inline double tl_node_radius(const tl_node *node, const tl_node *other) {
    bool is_round = node->flags & TL_BODY_CIRCLE && (!(other->flags & TL_NODE_TILE) || other->piece);
    return is_round ? tl_min(node->size[TL_X], node->size[TL_Y]) * 0.5 : 0;
}

static inline tl_shape tl_node_shape(const tl_node *node, tl_xy at, const tl_node *other) {
    return (tl_shape){at, node->size, tl_node_radius(node, other)};
}

static inline tl_solid tl_node_solid(const tl_node *node, tl_xy at, const tl_node *other) {
    return (tl_solid){tl_node_shape(node, at, other), node->piece};
}

static inline double tl_pair_radius(const tl_node *a, const tl_node *b) {
    return tl_node_radius(a, b) + tl_node_radius(b, a);
}

static inline tl_xy tl_node_box_depths(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b) {
    return tl_box_depths(tl_node_box(a, at_a), tl_node_box(b, at_b));
}

static inline tl_xy tl_node_center_offset(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b) {
    return tl_center_offset(tl_node_box(a, at_a), tl_node_box(b, at_b));
}

static inline double tl_node_depth(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b) {
    if (b->piece) return tl_solid_depth(tl_node_shape(a, at_a, b), tl_node_solid(b, at_b, a), NULL);
    return tl_depth(tl_node_shape(a, at_a, b), tl_node_shape(b, at_b, a));
}

/* tl_node_sweep for a piece. Of the two sides that an oblique face leans toward, a solid one is the side that hits. */
bool tl_node_sweep_piece(const tl_node *a, tl_xy at_a, tl_xy motion, const tl_node *b, tl_xy at_b, tl_hit *hit);

static inline bool tl_is_half_inside(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b) {
    tl_xy half = tl_xy_min(a->size, b->size) * 0.5;
    if (tl_pair_radius(a, b) > 0) return tl_node_depth(a, at_a, b, at_b) > tl_min(half[TL_X], half[TL_Y]);
    return tl_xy_all(tl_node_box_depths(a, at_a, b, at_b) > half);
}

static inline bool tl_node_sweep(const tl_node *a, tl_xy at_a, tl_xy motion, const tl_node *b, tl_xy at_b,
                                 tl_hit *hit) {
    if (b->piece) return tl_node_sweep_piece(a, at_a, motion, b, at_b, hit);
    return tl_sweep(tl_node_shape(a, at_a, b), motion, tl_node_shape(b, at_b, a), hit);
}

/* In pixels: a framework may have rounded a core into what it touched by this much. */
#define TL_CORE_SLACK 1e-3

/* A node as it was before it was resized. */
static inline tl_node tl_node_core(const tl_graph *graph, const tl_node *node) {
    tl_node core = *node;
    if (!(node->solver_flags & TL_SOLVER_RESIZED)) return core;
    core.start = tl_node_body(graph, node)->core_position;
    core.size = tl_node_body(graph, node)->core_size;
    return core;
}

/* The most that their boxes overlap across an axis, anywhere on the way from their starts to their goals. */
static inline double tl_swept_cross_depth(const tl_node *a, const tl_node *b, int axis) {
    tl_xy motion = (a->goal - a->start) - (b->goal - b->start);
    tl_shape swept = {a->start + tl_xy_min((tl_xy){0, 0}, motion), a->size + tl_xy_abs(motion), 0};
    return tl_box_depths(swept, tl_node_box(b, b->start))[!axis];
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

/* A quick test that rules out most pairs: whether two that begin level along x, with these depths, may not end so. */
static inline bool tl_may_leave_level(const tl_node *a, const tl_node *b, tl_xy depths) {
    return (tl_xy_bits(depths > TL_GRAZE) & tl_outruns(a, b, depths - TL_GRAZE)) >> TL_Y;
}

#endif
