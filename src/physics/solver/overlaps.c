#include "physics/solver/overlaps.h"

#include "physics/solver/node_shape.h"

static tl_xy hop_target(const tl_graph *graph, const tl_node *node) {
    return node->start + tl_node_body(graph, node)->written;
}

/* Calls off a hop whose target is taken, and returns whether it did. `trusting` counts on the other's own hop. */
static bool check_hop(const tl_graph *graph, tl_node *node, const tl_node *other, bool trusting) {
    if (!(node->flags & TL_NODE_HOPS)) return false;
    tl_xy target = hop_target(graph, node);
    bool other_hops = other->flags & TL_NODE_HOPS;
    bool taken = (!(other_hops && trusting) && tl_node_depth(node, target, other, other->start) > TL_ROUNDING) ||
                 (other_hops && tl_node_depth(node, target, other, hop_target(graph, other)) > TL_ROUNDING);
    if (taken) node->flags &= ~TL_NODE_HOPS;
    return taken;
}

/* Returns whether any hop was called off. */
static bool check_hops(tl_graph *graph, bool trusting) {
    bool any = false;
    for (uint32_t i = 0; i < graph->pair_count; i++) {
        const tl_pair *pair = &graph->pairs[i];
        if (!(pair->flags & TL_PAIR_SOLID)) continue;
        tl_node *a = &graph->nodes[pair->a];
        tl_node *b = &graph->nodes[pair->b];
        if (b->flags & TL_NODE_BOUNDS && a->flags & TL_NODE_HOPS) {
            tl_xy low;
            tl_xy high;
            tl_node_room(graph, a, &low, &high);
            tl_xy target = hop_target(graph, a);
            if (tl_xy_any((target < low) | (target > high))) {
                a->flags &= ~TL_NODE_HOPS;
                any = true;
            }
        }
        any |= check_hop(graph, a, b, trusting);
        any |= check_hop(graph, b, a, trusting);
    }
    return any;
}

/* A hop would leave a walker in the air over a slope that goes down. */
static void ground_walkers(tl_graph *graph) {
    for (uint32_t i = 0, count = tl_graph_pick_pairs(graph, 0, TL_PAIR_SOLID | TL_PAIR_SHAPED, 0); i < count; i++) {
        tl_node *node = &graph->nodes[graph->pairs[graph->picks[i]].a];
        if (!(node->flags & TL_NODE_HOPS)) continue;
        const tl_body *body = tl_node_body(graph, node);
        uint32_t down = tl_falling_side(tl_body_gravity(graph->input.world, body));
        if (tl_is_stride(body->written, node->solver_flags >> TL_SOLVER_CLING_SHIFT & down))
            node->flags &= ~TL_NODE_HOPS;
    }
}

static void find_overlaps(tl_graph *graph) {
    for (uint32_t i = 0; i < graph->pair_count; i++) {
        tl_pair *pair = &graph->pairs[i];
        const tl_node *a = &graph->nodes[pair->a];
        const tl_node *b = &graph->nodes[pair->b];
        if (!((a->flags | b->flags) & (TL_NODE_HOPS | TL_NODE_LIFTED)) || pair->flags & TL_PAIR_GIVEN) continue;
        pair->flags &= ~TL_PAIR_OVERLAPPED;
        if (tl_node_depth(a, a->start, b, b->start) > TL_SUNK) pair->flags |= TL_PAIR_OVERLAPPED;
    }
}

void tl_hop(tl_graph *graph, tl_broad_phase *broad) {
    /* Searching one target can involve another body that was written. */
    for (uint32_t i = 0; i < graph->involved_count;) {
        for (; i < graph->involved_count; i++) {
            const tl_node *node = &graph->nodes[graph->involved[i]];
            if (node->flags & TL_NODE_HOPS)
                tl_cover(graph, broad, graph->involved[i], node->start, hop_target(graph, node));
        }
        tl_pair_grown(graph, broad);
    }
    if (graph->pair_flags & TL_PAIR_SHAPED) ground_walkers(graph);
    /* Bodies may swap places. But once one stays behind, no hop may count on a place being given up. */
    if (check_hops(graph, true)) check_hops(graph, false);
    for (uint32_t i = 0; i < graph->involved_count; i++) {
        tl_node *node = &graph->nodes[graph->involved[i]];
        if (node->flags & TL_NODE_HOPS) node->start = hop_target(graph, node);
    }
    if (graph->pair_flags & TL_PAIR_OVERLAPPED) find_overlaps(graph);
}

/* Where a body stood before it was lifted out of a solid or into the bounds. */
static tl_xy place_before_lift(const tl_graph *graph, const tl_node *node) {
    return node->flags & TL_NODE_LIFTED ? tl_node_body(graph, node)->anchor : node->start;
}

/* How far `a` has gone into `b` through one of its sides, given as a bit number. */
static double depth_through(const tl_node *a, const tl_node *b, int side) {
    return tl_depth_through(tl_node_box(a, a->start), tl_node_box(b, b->start), 1u << side);
}

/* Returns the bit number of the side among `sides` through which the overlap is least. */
static int shallowest_side(const tl_node *a, const tl_node *b, uint32_t sides) {
    int best = __builtin_ctz(sides);
    for (int side = best + 1; side < 4; side++) {
        if (sides >> side & 1 && depth_through(a, b, side) <= depth_through(a, b, best)) best = side;
    }
    return best;
}

uint32_t tl_facing_sides(const tl_graph *graph, const tl_pair *pair) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    tl_xy offset = tl_node_center_offset(a, a->start, b, b->start);
    uint32_t sides = 0;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        /* Two that were lifted to one place keep the order that they had. */
        if (offset[axis] == 0 && (a->flags | b->flags) & TL_NODE_LIFTED)
            offset[axis] = tl_node_center_offset(a, place_before_lift(graph, a), b, place_before_lift(graph, b))[axis];
        bool before = offset[axis] > 0 || (offset[axis] == 0 && pair->a < pair->b);
        sides |= before ? tl_high_side(axis) : tl_low_side(axis);
    }
    return sides;
}

uint32_t tl_side_by_growth(const tl_graph *graph, const tl_node *a, const tl_node *b) {
    if (!((a->solver_flags | b->solver_flags) & TL_SOLVER_RESIZED)) return 0;
    /* One that is put into something immovable leaves it as usual. A framework calls any that must leave fresh. */
    bool has_appeared =
        (a->solver_flags & (TL_SOLVER_FRESH | TL_SOLVER_RESIZED)) == TL_SOLVER_FRESH && !graph->input.world->filter;
    if (b->flags & TL_NODE_IMMOVABLE &&
        (has_appeared || a->flags & TL_NODE_LIFTED || !(b->solver_flags & TL_SOLVER_FRESH)))
        return 0;
    tl_node core_a = tl_node_core(graph, a);
    tl_node core_b = tl_node_core(graph, b);
    if (!(tl_node_depth(&core_a, core_a.start, &core_b, core_b.start) <= TL_CORE_SLACK)) return 0;
    tl_xy depths = tl_node_box_depths(&core_a, core_a.start, &core_b, core_b.start);
    tl_xy offset = tl_node_center_offset(&core_a, core_a.start, &core_b, core_b.start);
    int axis = depths[TL_Y] <= depths[TL_X];
    return TL_ON(offset, axis) > 0 ? tl_high_side(axis) : tl_low_side(axis);
}

/* An overlap left by an exemption that has ended is repaired only if it is shallow and not already undoing itself. */
static uint32_t side_after_exemption(const tl_graph *graph, const tl_node *a, const tl_node *b, uint32_t sides) {
    if (sides == 0) return 0;
    int side = shallowest_side(a, b, sides);
    const tl_world_settings *settings = &graph->input.world->settings;
    tl_xy motion = (a->goal - a->start) - (b->goal - b->start);
    double closing = side % 2 ? motion[side / 2] : -motion[side / 2];
    bool one_way = tl_solid_sides(a, b) != TL_ALL_SIDES;
    double depth = one_way ? depth_through(a, b, side) : tl_node_depth(a, a->start, b, b->start);
    if (depth > (b->flags & TL_NODE_TILE ? settings->tile_bias : settings->overlap_bias)) return 0;
    return closing > 0 || (closing == 0 && !one_way) ? 1u << side : 0;
}

static uint32_t side_between_dynamics(tl_graph *graph, tl_pair *pair) {
    tl_node *a = &graph->nodes[pair->a];
    tl_node *b = &graph->nodes[pair->b];
    uint32_t facing = tl_facing_sides(graph, pair);
    uint32_t solid = tl_solid_sides(a, b);
    if (solid != TL_ALL_SIDES) return side_after_exemption(graph, a, b, solid & facing);

    uint32_t grown = tl_side_by_growth(graph, a, b);
    if (grown != 0) return grown;

    bool deep = tl_is_half_inside(a, a->start, b, b->start);
    tl_xy was_a = place_before_lift(graph, a);
    tl_xy was_b = place_before_lift(graph, b);
    if (deep && !tl_is_half_inside(a, was_a, b, was_b)) {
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
    if (failed != 0 || (a->solver_flags | b->solver_flags) & TL_SOLVER_FRESH || !graph->input.world->filter)
        return 1u << shallowest_side(a, b, facing);
    return side_after_exemption(graph, a, b, facing);
}

static uint32_t side_against_immovable(const tl_graph *graph, const tl_node *a, const tl_node *b) {
    uint32_t solid = tl_solid_sides(a, b);
    uint32_t pinned = tl_pinned_sides(a, b);
    if (pinned != 0) return 1u << shallowest_side(a, b, pinned);
    if (tl_solid_has_edges(tl_node_solid(b, b->start, a))) return 0;
    if (solid != TL_ALL_SIDES) return side_after_exemption(graph, a, b, solid);
    /* It has had its chance to eject the body, unless it is growing, and so pushes. */
    return b->solver_flags & TL_SOLVER_RESIZED && !(a->next_solver_flags & TL_SOLVER_STUCK)
               ? tl_side_by_growth(graph, a, b)
               : 0;
}

void tl_judge_overlaps(tl_graph *graph) {
    if (graph->node_flags & TL_NODE_LIFTED) find_overlaps(graph);
    for (uint32_t i = 0; i < graph->pair_count; i++) {
        tl_pair *pair = &graph->pairs[i];
        if (!(pair->flags & TL_PAIR_OVERLAPPED) || !(pair->flags & (TL_PAIR_SOLID | TL_PAIR_MOVER))) continue;
        tl_node *a = &graph->nodes[pair->a];
        tl_node *b = &graph->nodes[pair->b];
        uint32_t side =
            b->flags & TL_NODE_IMMOVABLE ? side_against_immovable(graph, a, b) : side_between_dynamics(graph, pair);
        if (side == 0) continue;
        pair->flags |= side | TL_PAIR_SEPARATING;
        if (pair->flags & TL_PAIR_ROUND && b->solver_flags & TL_SOLVER_RESIZED) graph->pair_flags |= TL_PAIR_CROWD;
        /* Tracing could carry the two past each other. And two that cannot be pushed must still part. */
        a->flags |= TL_NODE_PARKED;
        b->flags |= TL_NODE_PARKED;
        if (!(a->next_solver_flags & TL_SOLVER_STUCK)) a->flags &= ~(b->flags & TL_BODY_UNPUSHABLE);
        else if (!(b->next_solver_flags & TL_SOLVER_STUCK)) b->flags &= ~TL_BODY_UNPUSHABLE;
    }
}
