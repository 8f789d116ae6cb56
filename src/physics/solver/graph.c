#include "physics/solver/graph.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "physics/solver/node_shape.h"
#include "physics/solver/piece_pairs.h"

bool tl_graph_reserve(tl_graph *graph, uint32_t bodies, uint32_t pairs) {
    return TL_RESIZE(graph->is_involved, bodies) && TL_RESIZE(graph->involved, bodies) &&
           TL_RESIZE(graph->carries, bodies) && TL_RESIZE(graph->turns, bodies) &&
           TL_RESERVE(graph->nodes, graph->node_capacity, bodies + pairs) &&
           TL_RESERVE(graph->pairs, graph->pair_capacity, pairs);
}

void tl_graph_reset(tl_graph *graph, const tl_solve_input *input) {
    graph->input = *input;
    graph->failed = graph->has_soft = false;
    graph->node_count = input->count;
    graph->involved_count = graph->pair_count = graph->node_flags = graph->pair_flags = 0;
    graph->shared_bits = TL_ALL_CATEGORIES;
    memset(graph->is_involved, 0, input->count);
}

void tl_graph_free(tl_graph *graph) {
    free(graph->nodes);
    free(graph->is_involved);
    free(graph->involved);
    free(graph->carries);
    free(graph->turns);
    free(graph->pairs);
    free(graph->next_pairs);
    free(graph->picks);
}

/* The flags that only immovable bodies and sensors need working out. */
static inline uint32_t unusual_flags(const tl_body *body, uint32_t flags) {
    if (flags & TL_BODY_STATIC) flags &= ~(TL_BODY_KINEMATIC | TL_BODY_BOUNDED);
    if (flags & TL_NODE_IMMOVABLE) flags &= ~TL_BODY_UNPUSHABLE;
    bool is_platform = (flags & (TL_BODY_KINEMATIC | TL_BODY_SENSOR)) == TL_BODY_KINEMATIC;
    bool was_moved = flags & TL_BODY_STATIC && tl_xy_any(body->position != body->anchor);
    return is_platform || was_moved || tl_xy_any(body->surface_velocity != 0) ? flags | TL_NODE_CARRIER : flags;
}

static inline void read_node(tl_node *node, const tl_body *body, uint32_t slot) {
    uint32_t flags = body->flags & (TL_BODY_FLAGS_END - 1);
    if (flags & (TL_NODE_IMMOVABLE | TL_BODY_SENSOR)) flags = unusual_flags(body, flags);
    if (!(flags & TL_NODE_IMMOVABLE) && tl_xy_any(body->written != 0)) flags |= TL_NODE_HOPS;

    node->start = body->anchor;
    node->goal = tl_within_farthest(body->position);
    node->size = tl_body_size(body);
    node->velocity = body->velocity;
    node->flags = flags;
    node->bead = NULL;
    node->piece = NULL;
    node->slot = slot;
    node->generation = body->generation;
    node->first_pair = TL_NONE;
    node->category = body->category;
    node->mask = body->mask;
    node->solver_flags = (uint16_t)body->solver_flags;
    node->next_solver_flags = node->blocked = node->paired_bounds = node->follows = node->supported = 0;
    node->is_soft = body->softness != 0;
    node->mass = body->mass;
}

void tl_graph_read_nodes(tl_graph *graph, uint32_t first) {
    tl_solve_input input = graph->input;
    const tl_body *bodies = input.world->bodies;
    tl_node *nodes = graph->nodes;
    uint32_t all_flags = graph->node_flags;
    uint32_t shared_bits = graph->shared_bits;
    bool has_soft = graph->has_soft;
    for (const uint32_t *next = graph->involved + first, *end = graph->involved + graph->involved_count; next < end;
         next++) {
        uint32_t slot = tl_input_slot(&input, *next);
        tl_node *node = &nodes[*next];
        read_node(node, &bodies[slot], slot);
        all_flags |= node->flags;
        shared_bits &= node->category & node->mask;
        has_soft |= node->is_soft;
    }
    graph->has_soft = has_soft;
    graph->node_flags = all_flags;
    graph->shared_bits = shared_bits;
}

void tl_graph_involve(tl_graph *graph, uint32_t body) {
    uint32_t first = graph->involved_count;
    tl_graph_list_involved(graph->is_involved, graph->involved, &graph->involved_count, body);
    tl_graph_read_nodes(graph, first);
}

static uint32_t solidity(const tl_node *a, const tl_node *b) {
    if ((a->flags | b->flags) & TL_BODY_SENSOR && !(b->flags & TL_NODE_BOUNDS)) return 0;
    if (!(a->flags & TL_NODE_IMMOVABLE)) return TL_PAIR_SOLID;
    return b->flags & TL_NODE_TILE ? TL_PAIR_MOVER : 0;
}

bool tl_is_soft_pair(const tl_graph *graph, const tl_node *a, const tl_node *b) {
    if (!(a->is_soft || b->is_soft) || (a->flags | b->flags) & TL_BODY_UNPUSHABLE) return false;
    if ((a->flags & b->flags & TL_ALL_SIDES) != TL_ALL_SIDES) return false;
    /* A node may have been made pushable, to part it from another that is not. */
    if ((tl_node_body(graph, a)->flags | tl_node_body(graph, b)->flags) & TL_BODY_UNPUSHABLE) return false;
    bool yield = a->flags & b->flags & TL_BODY_CIRCLE && a->is_soft && b->is_soft;
    if (!yield && !(tl_max(tl_node_body(graph, a)->softness, tl_node_body(graph, b)->softness) > 0)) return false;
    /* One that would fly through the other is stopped at first touch. */
    return !tl_outruns(a, b, tl_xy_min(a->size, b->size)) || tl_node_depth(a, a->start, b, b->start) > TL_SUNK;
}

void tl_graph_add_pair(tl_graph *graph, uint32_t first, uint32_t second, uint32_t sides) {
    assert(first < graph->input.count && graph->is_involved[first] && second < graph->node_count && first != second);
    assert(sides == TL_ALL_SIDES || (sides < TL_ALL_SIDES && __builtin_popcount(sides) == 1));
    if (!TL_RESERVE(graph->pairs, graph->pair_capacity, graph->pair_count + 1)) {
        graph->failed = true;
        return;
    }
    tl_node *a = &graph->nodes[first];
    tl_node *b = &graph->nodes[second];
    uint32_t flags = solidity(a, b);
    if ((a->flags & b->flags & TL_ALL_SIDES) != TL_ALL_SIDES) flags |= TL_PAIR_ONE_WAY;
    if ((a->flags | b->flags) & TL_BODY_CIRCLE && !(b->flags & TL_NODE_TILE)) flags |= TL_PAIR_ROUND;
    if (b->piece) flags = (flags & ~TL_PAIR_ROUND) | TL_PAIR_SHAPED;
    bool are_dynamic = flags & TL_PAIR_SOLID && !(b->flags & TL_NODE_IMMOVABLE);
    if (are_dynamic && flags & TL_PAIR_ROUND) flags |= TL_PAIR_CROWD;
    if (tl_passes(graph, a, b, flags)) {
        flags = TL_PAIR_PASSED;
    } else if (are_dynamic && tl_is_soft_pair(graph, a, b)) {
        flags ^= TL_PAIR_SOLID | TL_PAIR_SOFT;
        flags |= TL_PAIR_CROWD;
    } else if (sides != TL_ALL_SIDES && flags & (TL_PAIR_SOLID | TL_PAIR_MOVER)) {
        flags |= TL_PAIR_GIVEN | sides;
        /* Tracing could carry the two past each other. */
        a->flags |= TL_NODE_PARKED;
        b->flags |= TL_NODE_PARKED;
    } else if (tl_node_depth(a, a->start, b, b->start) > TL_SUNK) {
        flags |= TL_PAIR_OVERLAPPED;
    }
    graph->pair_flags |= flags;
    graph->pairs[graph->pair_count++] = (tl_pair){first, second, flags, 0};
}

static tl_node *add_node(tl_graph *graph) {
    if (TL_RESERVE(graph->nodes, graph->node_capacity, graph->node_count + 1))
        return &graph->nodes[graph->node_count++];
    graph->failed = true;
    return NULL;
}

void tl_graph_add_tile(tl_graph *graph, uint32_t body, const tl_node *tile, uint32_t sides) {
    tl_node *node = add_node(graph);
    if (node == NULL) return;
    *node = *tile;
    node->flags |= TL_NODE_TILE;
    node->first_pair = TL_NONE;
    graph->node_flags |= tile->flags;
    tl_graph_add_pair(graph, body, graph->node_count - 1, sides);
}

void tl_graph_add_static(tl_graph *graph, uint32_t body, uint32_t static_slot) {
    tl_node *node = add_node(graph);
    if (node == NULL) return;
    read_node(node, &graph->input.world->bodies[static_slot], static_slot);
    assert(node->flags & TL_BODY_STATIC);
    graph->node_flags |= node->flags & TL_NODE_CARRIER;
    tl_graph_add_pair(graph, body, graph->node_count - 1, TL_ALL_SIDES);
}

void tl_graph_add_static_piece(tl_graph *graph, uint32_t body, uint32_t static_slot, const tl_piece *piece,
                               uint32_t sibling) {
    tl_node *node = add_node(graph);
    if (node == NULL) return;
    read_node(node, &graph->input.world->bodies[static_slot], static_slot);
    tl_node_become_piece(node, piece, sibling);
    graph->node_flags |= node->flags & TL_NODE_CARRIER;
    tl_graph_add_pair(graph, body, graph->node_count - 1, TL_ALL_SIDES);
}

/* These grow with the pairs, so that no stage that seldom runs allocates in a steady step. */
static bool reserve_picks(tl_graph *graph) {
    uint32_t capacity = graph->pair_capacity;
    if (graph->pick_capacity < capacity && !graph->failed) {
        graph->failed = !TL_RESIZE(graph->picks, capacity + 1) || !TL_RESIZE(graph->next_pairs, capacity);
        if (!graph->failed) graph->pick_capacity = capacity;
    }
    return !graph->failed;
}

/* Often half are picked, so this must not branch. */
uint32_t tl_graph_pick_pairs(tl_graph *graph, uint32_t first, uint32_t all, uint32_t none) {
    if (!reserve_picks(graph)) return 0;
    const tl_pair *pairs = graph->pairs;
    uint32_t *pick = graph->picks;
    for (uint32_t i = first, count = graph->pair_count; i < count; i++) {
        *pick = i;
        pick += (pairs[i].flags & (all | none)) == all;
    }
    return (uint32_t)(pick - graph->picks);
}

bool tl_graph_build_adjacency(tl_graph *graph, uint32_t kind, uint32_t first) {
    if (!reserve_picks(graph)) return false;
    tl_node *nodes = graph->nodes;
    if (first == 0) {
        for (uint32_t i = 0; i < graph->involved_count; i++) nodes[graph->involved[i]].first_pair = TL_NONE;
        for (uint32_t i = graph->input.count; i < graph->node_count; i++) nodes[i].first_pair = TL_NONE;
    }
    for (uint32_t i = first, count = graph->pair_count; i < count; i++) {
        tl_pair pair = graph->pairs[i];
        if ((pair.flags & (kind | TL_PAIR_OVERLAPPED)) != kind) continue;
        graph->next_pairs[i][0] = nodes[pair.a].first_pair;
        graph->next_pairs[i][1] = nodes[pair.b].first_pair;
        nodes[pair.a].first_pair = nodes[pair.b].first_pair = i;
    }
    return true;
}
