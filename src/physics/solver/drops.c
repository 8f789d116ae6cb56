#include "physics/solver/drops.h"

#include "physics/solver/node_shape.h"

bool tl_drops_through(const tl_graph *graph, const tl_node *body, const tl_node *other) {
    const tl_body *dropper = tl_node_body(graph, body);
    if (!dropper->gait.is_dropping || other->flags & TL_NODE_BOUNDS) return false;
    uint32_t falling_side = tl_falling_side(tl_body_gravity(graph->input.world, dropper));
    tl_xy normal = dropper->gait.drop_normal;
    double before = tl_solid_extent(tl_node_solid(other, other->start, body), normal) - dropper->gait.drop_offset;
    /* A framework may solve a step twice, and the line has then gone on to the goal already. */
    double after = before + tl_xy_dot(other->goal - other->start, normal);
    return !(other->flags & falling_side) && tl_min(tl_abs(before), tl_abs(after)) < TL_JOINT;
}

/* A drop lasts until the body rises, or has landed clear of what it dropped through. */
static void follow_drop(const tl_graph *graph, uint32_t index, tl_body *body) {
    const tl_node *node = &graph->nodes[index];
    tl_xy gravity = tl_body_gravity(graph->input.world, body);
    bool goes_on = !(node->blocked & tl_falling_side(gravity));
    double offset = body->gait.drop_offset;
    for (const tl_pair *pair = graph->pairs, *end = pair + graph->pair_count; pair < end; pair++) {
        if (!(pair->flags & TL_PAIR_PASSED) || (pair->a != index && pair->b != index)) continue;
        const tl_node *other = &graph->nodes[pair->a + pair->b - index];
        if (!tl_drops_through(graph, node, other)) continue;
        goes_on |= tl_node_depth(node, node->goal, other, other->goal) > TL_SUNK;
        if (tl_xy_any(other->goal != other->start))
            offset = tl_solid_extent(tl_node_solid(other, other->goal, node), body->gait.drop_normal);
    }
    /* It has jumped if it moves out from the surface, and up. */
    double gain = tl_xy_dot(node->goal - node->start, body->gait.drop_normal) - (offset - body->gait.drop_offset);
    body->gait.drop_offset = offset;
    body->gait.is_dropping = goes_on && !(gain > TL_SUNK && tl_xy_dot(node->velocity, gravity) < 0);
}

void tl_follow_drops(const tl_graph *graph, tl_body *bodies) {
    for (uint32_t i = 0; graph->input.world->has_aids && i < graph->involved_count; i++) {
        tl_body *body = &bodies[graph->nodes[graph->involved[i]].slot];
        if (body->gait.is_dropping) follow_drop(graph, graph->involved[i], body);
    }
}
