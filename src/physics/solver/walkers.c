#include "physics/solver/walkers.h"

#include <stdlib.h>
#include <string.h>

#include "physics/solver/node_shape.h"

bool tl_walkers_reset(tl_slopes *slopes, const tl_graph *graph) {
    uint32_t count = graph->input.count;
    if (count > slopes->body_capacity) {
        uint32_t capacity = count + count / 4;
        if (!TL_RESIZE(slopes->walker_indices, capacity) || !TL_RESIZE(slopes->first_pairs, capacity) ||
            !TL_RESIZE(slopes->saved_nodes, capacity))
            return false;
        slopes->body_capacity = capacity;
    }
    memset(slopes->walker_indices, 0xff, count * sizeof *slopes->walker_indices);
    memset(slopes->first_pairs, 0xff, count * sizeof *slopes->first_pairs);
    slopes->listed_pair_count = 0;
    return true;
}

static bool reserve_pairs(tl_slopes *slopes, uint32_t capacity) {
    if (capacity <= slopes->pair_capacity) return true;
    if (!TL_RESIZE(slopes->next_pairs, capacity) || !TL_RESIZE(slopes->saved_pairs, capacity)) return false;
    slopes->pair_capacity = capacity;
    return true;
}

static bool calls_for_walk(const tl_graph *graph, const tl_pair *pair) {
    const tl_node *node = &graph->nodes[pair->a];
    if (node->next_solver_flags & TL_SOLVER_STUCK) return false;
    if (pair->flags & TL_PAIR_SHAPED) return true;
    if (!graph->input.world->has_aids) return false;
    const tl_gait *gait = &tl_node_body(graph, node)->gait;
    return gait->step_height > 0 || gait->corner_correction > 0;
}

static bool add_walker(tl_slopes *slopes, uint32_t body) {
    if (!TL_RESERVE(slopes->walkers, slopes->capacity, slopes->count + 1)) return false;
    slopes->walker_indices[body] = slopes->count;
    slopes->walkers[slopes->count++] = (tl_walker_state){
        .body = body, .may_descend = true, .headroom = __builtin_inf(), .walls = {{TL_NONE, 0}, {TL_NONE, 0}}};
    return true;
}

bool tl_walkers_list_pairs(tl_slopes *slopes, tl_graph *graph) {
    if (!reserve_pairs(slopes, graph->pair_capacity)) graph->failed = true;
    bool any = false;
    for (uint32_t i = slopes->listed_pair_count; i < graph->pair_count && !graph->failed; i++) {
        const tl_pair *pair = &graph->pairs[i];
        if (!(pair->flags & slopes->kind) || !(graph->nodes[pair->b].flags & TL_NODE_IMMOVABLE)) continue;
        slopes->next_pairs[i] = slopes->first_pairs[pair->a];
        slopes->first_pairs[pair->a] = i;
        if (slopes->walker_indices[pair->a] == TL_NONE && calls_for_walk(graph, pair) && !add_walker(slopes, pair->a))
            graph->failed = true;
        tl_walker_state *state = tl_walker_of(slopes, graph, pair->a);
        if (state) any = state->needs_walk = true;
    }
    slopes->listed_pair_count = graph->pair_count;
    return any && !graph->failed;
}

bool tl_is_ground(const tl_graph *graph, const tl_walker_state *state, const tl_pair *pair) {
    const tl_node *other = &graph->nodes[pair->b];
    return other->flags & TL_NODE_IMMOVABLE && !(pair->flags & (TL_PAIR_SEPARATING | TL_PAIR_GIVEN)) &&
           tl_xy_all(tl_xy_abs(other->goal - other->start - state->frame) < TL_ROUNDING / 8);
}

bool tl_is_hidden(const tl_slopes *slopes, const tl_graph *graph, const tl_pair *pair, tl_xy at, tl_xy normal) {
    uint32_t one_way_piece = TL_PAIR_ONE_WAY | TL_PAIR_SHAPED;
    if ((pair->flags & one_way_piece) != one_way_piece) return false;
    const tl_node *body = &graph->nodes[pair->a];
    const tl_node *piece = &graph->nodes[pair->b];
    for (uint32_t i = slopes->first_pairs[pair->a]; i != TL_NONE; i = slopes->next_pairs[i]) {
        const tl_node *next = &graph->nodes[graph->pairs[i].b];
        if ((graph->pairs[i].flags & one_way_piece) == one_way_piece &&
            tl_ramp_hides(tl_node_shape(body, at, piece), tl_node_solid(piece, piece->start, body), normal,
                          tl_node_solid(next, next->start, body), tl_solid_sides(body, piece)))
            return true;
    }
    return false;
}

tl_walker tl_describe_walker(tl_slopes *slopes, tl_graph *graph, const tl_walker_state *state) {
    const tl_node *node = &graph->nodes[state->body];
    const tl_body *body = tl_node_body(graph, node);
    uint32_t count = 0;
    for (uint32_t i = slopes->first_pairs[state->body]; i != TL_NONE; i = slopes->next_pairs[i]) {
        const tl_pair *pair = &graph->pairs[i];
        if (!tl_is_ground(graph, state, pair)) continue;
        if (!TL_RESERVE(slopes->grounds, slopes->ground_capacity, count + 1)) {
            graph->failed = true;
            break;
        }
        const tl_node *other = &graph->nodes[pair->b];
        slopes->grounds[count++] = (tl_ground){.solid = tl_node_solid(other, other->start, node),
                                               .radius = tl_node_radius(node, other),
                                               .sides = tl_solid_sides(node, other),
                                               .id = i,
                                               .is_tile = other->flags & TL_NODE_TILE};
    }
    tl_xy gravity = tl_body_gravity(graph->input.world, body);
    return (tl_walker){
        .gait = &body->gait,
        .grounds = slopes->grounds,
        .ground_count = count,
        .size = node->size,
        .gravity = gravity,
        .bounce = body->bounce,
        .least_rebound = tl_xy_length(gravity) * graph->input.dt,
        .is_supported = node->solver_flags >> TL_SOLVER_CLING_SHIFT & tl_falling_side(gravity),
        .is_steered = state->is_steered,
        .may_descend = state->may_descend,
        .headroom = state->headroom,
    };
}

void tl_slopes_free(tl_slopes *slopes) {
    free(slopes->walkers);
    free(slopes->walker_indices);
    free(slopes->first_pairs);
    free(slopes->saved_nodes);
    free(slopes->next_pairs);
    free(slopes->saved_pairs);
    free(slopes->grounds);
}
