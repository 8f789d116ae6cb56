/* Decides what becomes of pairs that begin a solve inside each other, and of writes that may need no sweep. */
#include "core/compiler.h"
#include "physics/solver/node_shape.h"

TL_COLD static tl_xy hop_target(const tl_solver *solver, const tl_node *node) {
    return node->start + tl_node_body(solver, node)->written;
}

/* Calls off a hop whose target is taken, and returns whether it did. `trusting` counts on the other's own hop. */
TL_COLD static bool check_hop(const tl_solver *solver, tl_node *node, const tl_node *other, bool trusting) {
    if (!(node->flags & TL_NODE_HOPS)) return false;
    tl_xy target = hop_target(solver, node);
    bool other_hops = other->flags & TL_NODE_HOPS;
    bool taken = (!(other_hops && trusting) && tl_node_depth(node, target, other, other->start) > TL_ROUNDING) ||
                 (other_hops && tl_node_depth(node, target, other, hop_target(solver, other)) > TL_ROUNDING);
    if (taken) node->flags &= ~TL_NODE_HOPS;
    return taken;
}

/* Returns whether any hop was called off. */
TL_COLD static bool check_hops(tl_solver *solver, bool trusting) {
    bool any = false;
    for (uint32_t i = 0; i < solver->pair_count; i++) {
        const tl_pair *pair = &solver->pairs[i];
        if (!(pair->flags & TL_PAIR_SOLID)) continue;
        tl_node *a = &solver->nodes[pair->a];
        tl_node *b = &solver->nodes[pair->b];
        if (b->flags & TL_NODE_BOUNDS && a->flags & TL_NODE_HOPS) {
            tl_xy low;
            tl_xy high;
            tl_solver_bounds(solver, a, &low, &high);
            tl_xy target = hop_target(solver, a);
            if (tl_xy_any((target < low) | (target > high))) {
                a->flags &= ~TL_NODE_HOPS;
                any = true;
            }
        }
        any |= check_hop(solver, a, b, trusting);
        any |= check_hop(solver, b, a, trusting);
    }
    return any;
}

TL_COLD static void find_overlaps(tl_solver *solver) {
    for (uint32_t i = 0; i < solver->pair_count; i++) {
        tl_pair *pair = &solver->pairs[i];
        const tl_node *a = &solver->nodes[pair->a];
        const tl_node *b = &solver->nodes[pair->b];
        if (!((a->flags | b->flags) & (TL_NODE_HOPS | TL_NODE_SHIFTED)) || pair->flags & TL_PAIR_GIVEN) continue;
        pair->flags &= ~TL_PAIR_OVERLAPPED;
        if (tl_node_depth(a, a->start, b, b->start) > TL_SUNK) pair->flags |= TL_PAIR_OVERLAPPED;
    }
}

/* A write to a free place goes there, even round a corner that a sweep would catch on. */
TL_COLD void tl_solver_hop(tl_solver *solver) {
    for (uint32_t i = 0; i < solver->met_count; i++) {
        const tl_node *node = &solver->nodes[solver->met[i]];
        if (node->flags & TL_NODE_HOPS) tl_solver_cover(solver, solver->met[i], node->start, hop_target(solver, node));
    }
    tl_solver_look_again(solver);
    /* Bodies may swap places. But once one stays behind, no hop may count on a place being given up. */
    if (check_hops(solver, true)) check_hops(solver, false);
    for (uint32_t i = 0; i < solver->met_count; i++) {
        tl_node *node = &solver->nodes[solver->met[i]];
        if (node->flags & TL_NODE_HOPS) node->start = hop_target(solver, node);
    }
    if (solver->pair_flags & TL_PAIR_OVERLAPPED) find_overlaps(solver);
}

/* Where a body stood before it was lifted out of a solid or into the bounds. */
TL_COLD static tl_xy place_before_lift(const tl_solver *solver, const tl_node *node) {
    return node->flags & TL_NODE_SHIFTED ? tl_body_origin(solver, tl_node_body(solver, node)) : node->start;
}

/* How far `a` has gone into `b` through one of its sides, given as a bit number. */
TL_COLD static double depth_through(const tl_node *a, const tl_node *b, int side) {
    return tl_depth_through(tl_node_box(a, a->start), tl_node_box(b, b->start), 1u << side);
}

/* Returns the bit number of the side among `sides` through which the overlap is least. */
TL_COLD static int shallowest_side(const tl_node *a, const tl_node *b, uint32_t sides) {
    int best = __builtin_ctz(sides);
    for (int side = best + 1; side < 4; side++) {
        if (sides >> side & 1 && depth_through(a, b, side) <= depth_through(a, b, best)) best = side;
    }
    return best;
}

/* The side of `a` that faces the centre of `b` on each axis. Following centres keeps the links free of cycles. */
TL_COLD uint32_t tl_facing_sides(const tl_solver *solver, const tl_pair *pair) {
    const tl_node *a = &solver->nodes[pair->a];
    const tl_node *b = &solver->nodes[pair->b];
    tl_xy offset = tl_node_center_offset(a, a->start, b, b->start);
    uint32_t sides = 0;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        /* Two that were lifted to one place keep the order that they had. */
        if (offset[axis] == 0 && (a->flags | b->flags) & TL_NODE_SHIFTED)
            offset[axis] =
                tl_node_center_offset(a, place_before_lift(solver, a), b, place_before_lift(solver, b))[axis];
        bool before = offset[axis] > 0 || (offset[axis] == 0 && pair->a < pair->b);
        sides |= before ? tl_high_side(axis) : tl_low_side(axis);
    }
    return sides;
}

/* An overlap left by an exemption that has ended is mended only if it is shallow and not already undoing itself. */
TL_COLD static uint32_t side_after_exemption(const tl_solver *solver, const tl_node *a, const tl_node *b,
                                             uint32_t sides) {
    if (sides == 0) return 0;
    int side = shallowest_side(a, b, sides);
    const tl_world_settings *settings = &solver->world->settings;
    tl_xy motion = (a->goal - a->start) - (b->goal - b->start);
    double closing = side % 2 ? motion[side / 2] : -motion[side / 2];
    bool one_way = tl_solid_sides(a, b) != TL_ALL_SIDES;
    double depth = one_way ? depth_through(a, b, side) : tl_node_depth(a, a->start, b, b->start);
    if (depth > (b->flags & TL_NODE_TILE ? settings->tile_bias : settings->overlap_bias)) return 0;
    return closing > 0 || (closing == 0 && !one_way) ? 1u << side : 0;
}

TL_COLD static bool more_than_half_inside(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b) {
    tl_xy half = tl_xy_min(a->size, b->size) * 0.5;
    if (tl_pair_radius(a, b) > 0) return tl_node_depth(a, at_a, b, at_b) > tl_min(half[TL_X], half[TL_Y]);
    return tl_xy_all(tl_node_box_depths(a, at_a, b, at_b) > half);
}

TL_COLD static uint32_t side_between_dynamics(tl_solver *solver, tl_pair *pair) {
    tl_node *a = &solver->nodes[pair->a];
    tl_node *b = &solver->nodes[pair->b];
    uint32_t facing = tl_facing_sides(solver, pair);
    uint32_t solid = tl_solid_sides(a, b);
    if (solid != TL_ALL_SIDES) return side_after_exemption(solver, a, b, solid & facing);

    bool deep = more_than_half_inside(a, a->start, b, b->start);
    tl_xy was_a = place_before_lift(solver, a);
    tl_xy was_b = place_before_lift(solver, b);
    if (deep && !more_than_half_inside(a, was_a, b, was_b)) {
        /* Being lifted onto a body is no licence to stay in it. The two part along the axis that had them apart. */
        tl_xy depths = tl_node_box_depths(a, was_a, b, was_b);
        return facing & tl_axis_sides(depths[TL_Y] <= depths[TL_X]);
    }
    if (deep ||
        (a->solver_flags & b->solver_flags & TL_SOLVER_TANGLED && tl_node_depth(a, was_a, b, was_b) > TL_SUNK)) {
        a->next_solver_flags |= TL_SOLVER_TANGLED;
        b->next_solver_flags |= TL_SOLVER_TANGLED;
        pair->flags |= TL_PAIR_TANGLED;
        return 0;
    }
    /* Two that could not be parted on one axis try the other. */
    uint32_t failed = a->solver_flags & tl_opposite_sides(b->solver_flags) & facing;
    if (failed != 0 && failed != facing) return facing & ~failed;
    if (failed != 0 || (a->solver_flags | b->solver_flags) & TL_SOLVER_FRESH)
        return 1u << shallowest_side(a, b, facing);
    return side_after_exemption(solver, a, b, facing);
}

TL_COLD static uint32_t side_against_immovable(const tl_solver *solver, const tl_node *a, const tl_node *b) {
    uint32_t solid = tl_solid_sides(a, b);
    uint32_t pinned = tl_pinned_sides(a, b);
    if (pinned != 0) return 1u << shallowest_side(a, b, pinned);
    /* What is solid all round has had its chance to eject the body. */
    return solid == TL_ALL_SIDES ? 0 : side_after_exemption(solver, a, b, solid);
}

TL_COLD void tl_solver_judge_overlaps(tl_solver *solver) {
    if (solver->node_flags & TL_NODE_SHIFTED) find_overlaps(solver);
    for (uint32_t i = 0; i < solver->pair_count; i++) {
        tl_pair *pair = &solver->pairs[i];
        if (!(pair->flags & TL_PAIR_OVERLAPPED) || !(pair->flags & (TL_PAIR_SOLID | TL_PAIR_MOVER))) continue;
        tl_node *a = &solver->nodes[pair->a];
        tl_node *b = &solver->nodes[pair->b];
        uint32_t side =
            b->flags & TL_NODE_IMMOVABLE ? side_against_immovable(solver, a, b) : side_between_dynamics(solver, pair);
        if (side == 0) continue;
        pair->flags |= side | TL_PAIR_MENDING;
        /* Tracing could carry the two past each other. And two that cannot be pushed must still part. */
        a->flags |= TL_NODE_PARKED;
        b->flags |= TL_NODE_PARKED;
        a->flags &= ~(b->flags & TL_BODY_UNPUSHABLE);
    }
}
