/*
 * Iteration leaves a heap creeping by ever less, and never by nothing. So a heap that has all but stopped stays where
 * it was, as if by friction. The next step finds it the same, and comes to the same end.
 */
#include "physics/solver/crowding.h"
#include "physics/solver/node_shape.h"

/*
 * These are in falls: how far a body falls from rest in one step. It may creep by so much for each plane of its heap,
 * up to the most. But one that is propped up by its neighbours need only be slow, since a skin never stops quivering.
 */
#define CREEP_PER_PLANE 4e-4
#define SOFT_CREEP 0.05
#define MOST_CREEP 0.4
#define MOST_QUIVER 3

/* The sine of the angle within which one contact is enough to prop a body up. */
#define BALANCE 0.25

enum { RESTLESS = TL_PLANE_TANGLED };

static inline tl_cluster *heap_of(const tl_graph *graph, const tl_crowding *crowd, uint32_t index) {
    if (index >= graph->input.count || !(crowd->states[index] & TL_CROWDED_LISTED)) return NULL;
    return &crowd->clusters.items[crowd->cluster_of[index]];
}

/* Notes how squarely a contact bears a body's weight, among those to its left and those to its right. */
static void prop(const tl_graph *graph, tl_crowding *crowd, uint32_t member, tl_xy normal) {
    tl_xy pull = tl_body_pull(graph->input.world, tl_input_body(&graph->input, member));
    tl_xy down = pull / tl_xy_length(pull);
    double aside = down[TL_X] * normal[TL_Y] - down[TL_Y] * normal[TL_X];
    tl_xy *best = &crowd->changes[member];
    *best =
        tl_xy_pick((tl_xy){aside, -aside} > -BALANCE, tl_xy_max(*best, (tl_xy){1, 1} * tl_xy_dot(down, normal)), *best);
}

void tl_find_propped(const tl_graph *graph, tl_crowding *crowd, const tl_cluster *cluster) {
    if (!(cluster->flags & TL_PLANE_GROUNDED) || !tl_xy_any(graph->input.world->settings.gravity != 0)) return;
    const tl_plane *first = crowd->clusters.planes + cluster->first;
    const tl_plane *end = first + cluster->count;
    for (const tl_plane *plane = first; plane < end; plane++)
        crowd->changes[plane->a] = crowd->changes[plane->b] = (tl_xy){-1, -1};
    for (const tl_plane *plane = first; plane < end; plane++) {
        bool is_grounded = plane->flags & TL_PLANE_GROUNDED;
        if (plane->gap > 2 * tl_skin_of(graph, plane, cluster->count) || plane->ground_speed != 0) continue;
        prop(graph, crowd, plane->a, plane->normal);
        if (!is_grounded) prop(graph, crowd, plane->b, -plane->normal);
    }
    for (const tl_plane *plane = first; plane < end; plane++) {
        if (plane->flags & TL_PLANE_FLAT) continue;
        if (tl_xy_dot(crowd->changes[plane->a], (tl_xy){1, 1}) > 0) crowd->states[plane->a] |= TL_CROWDED_PROPPED;
        if (tl_xy_dot(crowd->changes[plane->b], (tl_xy){1, 1}) > 0) crowd->states[plane->b] |= TL_CROWDED_PROPPED;
    }
    crowd->changes[graph->input.count] = (tl_xy){0, 0};
}

static bool has_stopped(const tl_graph *graph, const tl_node *node, bool is_propped, double creep) {
    const tl_body *body = tl_node_body(graph, node);
    double dt = graph->input.dt;
    bool is_moved = node->flags & (TL_NODE_LIFTED | TL_NODE_EMBEDDED | TL_NODE_HOPS | TL_NODE_CARRIED) ||
                    tl_xy_any(tl_xy_abs(body->position - body->anchor - body->velocity * dt) > TL_SUNK);
    tl_xy gain = tl_body_pull(graph->input.world, body) * dt;
    double fall = tl_xy_length(gain) * dt;
    if (is_moved || node->next_solver_flags || !(fall > 0)) return false;
    double before = tl_xy_length(body->velocity - gain) * dt;
    double moved = tl_xy_length(node->goal - body->anchor);
    /* Soft bodies may still be parting, and the softer the more slowly. */
    bool is_swelling = node->is_soft && moved > (body->softness > 0 ? 1 : 2 * MOST_QUIVER) * fall;
    if (is_propped) return before <= MOST_QUIVER * fall && !is_swelling;
    /* One that rocks in a hollow is getting nowhere. */
    if (tl_xy_dot(body->velocity - gain, node->velocity) < 0) creep = MOST_CREEP;
    return tl_max(before, tl_xy_length(node->velocity) * dt) <= fall && moved <= creep * fall;
}

/* Returns whether any heap has stopped. */
static bool find_stopped(const tl_graph *graph, tl_crowding *crowd) {
    uint32_t left = 0;
    for (uint32_t i = 0; i < crowd->clusters.count; i++) {
        tl_cluster *cluster = &crowd->clusters.items[i];
        if (!(cluster->flags & TL_PLANE_GROUNDED) || !(cluster->flags & TL_PLANE_LEADS)) cluster->flags |= RESTLESS;
        left += !(cluster->flags & RESTLESS);
    }
    for (uint32_t i = 0; i < crowd->member_count && left > 0; i++) {
        uint32_t member = crowd->members[i];
        tl_cluster *heap = heap_of(graph, crowd, member);
        double creep =
            tl_min(MOST_CREEP, CREEP_PER_PLANE * heap->count + (heap->flags & TL_PLANE_SOFT ? SOFT_CREEP : 0));
        if (heap->flags & RESTLESS ||
            has_stopped(graph, &graph->nodes[member], crowd->states[member] & TL_CROWDED_PROPPED, creep))
            continue;
        heap->flags |= RESTLESS;
        left--;
    }
    return left > 0;
}

/* A heap cannot go back to where something else has come. */
static void check_room(const tl_graph *graph, const tl_pair *pair, tl_cluster *heap, uint32_t member, uint32_t other) {
    if (heap == NULL || heap->flags & RESTLESS) return;
    const tl_node *node = &graph->nodes[member];
    const tl_node *obstacle = &graph->nodes[other];
    if (obstacle->flags & TL_NODE_BOUNDS) return;
    if (pair->flags & TL_PAIR_OVERLAPPED && !(pair->flags & TL_PAIR_SEPARATING)) return;
    if (tl_node_depth(node, tl_node_body(graph, node)->anchor, obstacle, obstacle->goal) > TL_SUNK)
        heap->flags |= RESTLESS;
}

void tl_still_heaps(tl_graph *graph, tl_crowding *crowd) {
    if (crowd->member_count == 0 || graph->failed || !find_stopped(graph, crowd)) return;
    for (const tl_pair *pair = graph->pairs; pair < graph->pairs + graph->pair_count; pair++) {
        if (!(pair->flags & TL_PAIR_SOLID)) continue;
        tl_cluster *of_a = heap_of(graph, crowd, pair->a);
        tl_cluster *of_b = heap_of(graph, crowd, pair->b);
        if (of_a != of_b) {
            check_room(graph, pair, of_a, pair->a, pair->b);
            check_room(graph, pair, of_b, pair->b, pair->a);
        }
        const tl_node *a = &graph->nodes[pair->a];
        const tl_node *b = &graph->nodes[pair->b];
        if (of_a == NULL || of_b == NULL ||
            !((a->solver_flags | b->solver_flags) & TL_SOLVER_FRESH || pair->flags & TL_PAIR_OVERLAPPED))
            continue;
        of_a->flags |= RESTLESS;
        of_b->flags |= RESTLESS;
    }
    for (uint32_t i = 0; i < crowd->member_count; i++) {
        if (heap_of(graph, crowd, crowd->members[i])->flags & RESTLESS) continue;
        tl_node *node = &graph->nodes[crowd->members[i]];
        node->goal = tl_node_body(graph, node)->anchor;
        node->velocity = (tl_xy){0, 0};
        node->supported = 0;
    }
}
