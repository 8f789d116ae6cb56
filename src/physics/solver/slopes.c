#include "physics/solver/slopes.h"

#include <string.h>

#include "physics/solver/node_shape.h"
#include "physics/solver/slope_neighbours.h"

enum {
    /* From this attempt on, a walker that finds no room becomes plain. */
    PATIENT_ATTEMPTS = 6,
    /* And in this one all are, which cannot fail. */
    LAST_ATTEMPT = 10,
};

void tl_slopes_begin(tl_slopes *slopes, tl_graph *graph, uint32_t kind) {
    const tl_world *world = graph->input.world;
    slopes->is_active = tl_may_walk(world);
    if (!slopes->is_active) return;
    slopes->kind = kind;
    slopes->first = slopes->count;
    slopes->attempts = 0;
    if (!TL_RESERVE(slopes->walkers, slopes->capacity, 1) || !tl_walkers_reset(slopes, graph)) {
        graph->failed = true;
        slopes->is_active = false;
        return;
    }
    tl_walkers_list_pairs(slopes, graph);
    for (const tl_walker_state *state = slopes->walkers + slopes->first; state < tl_walkers_end(slopes); state++) {
        tl_node *node = &graph->nodes[state->body];
        uint32_t side = tl_falling_side(tl_body_gravity(graph->input.world, tl_node_body(graph, node)));
        if (node->solver_flags >> TL_SOLVER_CLING_SHIFT & side) node->flags |= TL_NODE_PARKED;
    }
}

static void save(tl_slopes *slopes, const tl_graph *graph) {
    slopes->saved_node_count = graph->involved_count;
    slopes->saved_pair_count = graph->pair_count;
    for (uint32_t i = 0; i < graph->involved_count; i++) {
        uint32_t body = graph->involved[i];
        slopes->saved_nodes[i].node = graph->nodes[body];
        if (graph->nodes[body].flags & TL_NODE_CARRIED) slopes->saved_nodes[i].carry = graph->carries[body];
    }
    memcpy(slopes->saved_pairs, graph->pairs, graph->pair_count * sizeof *graph->pairs);
}

/* The pairs that have been found since are kept, as they were when they were made. */
static void restore(const tl_slopes *slopes, tl_graph *graph) {
    for (uint32_t i = 0; i < slopes->saved_node_count; i++) {
        uint32_t body = graph->involved[i];
        graph->nodes[body] = slopes->saved_nodes[i].node;
        if (graph->nodes[body].flags & TL_NODE_CARRIED) graph->carries[body] = slopes->saved_nodes[i].carry;
    }
    tl_graph_read_nodes(graph, slopes->saved_node_count);
    for (uint32_t i = graph->input.count; i < graph->node_count; i++) graph->nodes[i].next_solver_flags = 0;
    memcpy(graph->pairs, slopes->saved_pairs, slopes->saved_pair_count * sizeof *graph->pairs);
    uint32_t outcome = TL_PAIR_PRESSED | TL_PAIR_CRUSHED | TL_PAIR_SIDE_BY_SIDE | TL_PAIR_STRUCK | TL_PAIR_HINTS |
                       TL_ALL_SIDES << TL_PAIR_HELD_SHIFT;
    for (tl_pair *pair = graph->pairs + slopes->saved_pair_count; pair < graph->pairs + graph->pair_count; pair++)
        pair->flags &= ~(outcome | (pair->flags & TL_PAIR_GIVEN ? 0 : TL_ALL_SIDES));
}

/* That of the nearest piece, if any piece moves. */
static tl_xy frame_for(const tl_slopes *slopes, const tl_graph *graph, uint32_t body) {
    const tl_node *node = &graph->nodes[body];
    bool any_moves = false;
    for (uint32_t i = slopes->first_pairs[body]; i != TL_NONE; i = slopes->next_pairs[i]) {
        const tl_node *other = &graph->nodes[graph->pairs[i].b];
        any_moves |= other->piece && tl_xy_any(other->goal != other->start);
    }
    tl_xy frame = {0, 0};
    double nearest = -__builtin_inf();
    for (uint32_t i = slopes->first_pairs[body]; any_moves && i != TL_NONE; i = slopes->next_pairs[i]) {
        const tl_node *other = &graph->nodes[graph->pairs[i].b];
        double depth = other->piece ? tl_node_depth(node, node->start, other, other->start) : nearest;
        if (!(depth > nearest)) continue;
        nearest = depth;
        frame = other->goal - other->start;
    }
    return frame;
}

/* Walks toward an x, and makes the swept bounds hold the path. */
static void walk_to(tl_slopes *slopes, tl_graph *graph, tl_broad_phase *broad, tl_walker_state *state, double x) {
    const tl_node *node = &graph->nodes[state->body];
    tl_walker walker = tl_describe_walker(slopes, graph, state);
    state->walk = tl_take_walk(&walker, node->start, (tl_xy){x, state->wish[TL_Y]} - state->frame, state->velocity);
    state->needs_walk = false;
    state->steered_to = x;

    const tl_walk *walk = &state->walk;
    tl_xy low = tl_xy_min(walk->low, walk->aim);
    tl_xy high = tl_xy_max(walk->high, walk->aim);
    /* It must know of a floor that is a joint lower than its own. */
    if (tl_xy_any(walker.gravity != 0) && tl_xy_any(low != high)) {
        tl_xy joint = walker.gravity * (TL_JOINT / tl_xy_length(walker.gravity));
        low = tl_xy_min(low, walk->low + joint);
        high = tl_xy_max(high, walk->high + joint);
    }
    tl_cover(graph, broad, state->body, tl_xy_min(low, low + state->frame), tl_xy_max(high, high + state->frame));
}

static void take_planned_walk(tl_graph *graph, tl_walker_state *state) {
    tl_node *node = &graph->nodes[state->body];
    const tl_walk *walk = &state->walk;
    node->goal = walk->aim + state->frame;
    if (state->mode == TL_WALKER_STEERED) {
        node->goal[TL_X] = state->wish[TL_X];
        const tl_walk_stop *stop = &walk->stops[TL_X];
        if (stop->id != TL_NO_GROUND)
            state->walls[tl_is_high_side(stop->side)] =
                (tl_walker_wall){stop->id, walk->end[TL_X] + state->frame[TL_X]};
        return;
    }
    node->velocity = walk->velocity;
    if (walk->glance.id == TL_NO_GROUND) return;
    tl_pair *pair = &graph->pairs[walk->glance.id];
    uint32_t side = walk->glance.side;
    pair->flags = (pair->flags & ~TL_ALL_SIDES) | side | TL_PAIR_PRESSED | side << TL_PAIR_HELD_SHIFT;
    node->blocked |= side;
    state->wish[TL_Y] = node->goal[TL_Y];
}

static void ready(tl_slopes *slopes, const tl_graph *graph, tl_walker_state *state) {
    const tl_node *node = &graph->nodes[state->body];
    if (slopes->attempts == LAST_ATTEMPT) state->mode = TL_WALKER_PLAIN;
    state->is_steered = state->mode == TL_WALKER_STEERED;
    state->needs_walk = true;
    state->wish = node->goal;
    state->velocity = node->velocity;
    state->frame = frame_for(slopes, graph, state->body);
}

void tl_slopes_plan(tl_slopes *slopes, tl_graph *graph, tl_broad_phase *broad) {
    if (!slopes->is_active) return;
    tl_walkers_list_pairs(slopes, graph);
    if (graph->failed) return;
    if (slopes->attempts++ == 0) save(slopes, graph);
    slopes->has_failed = false;
    graph->slopes = slopes;
    uint32_t readied = slopes->first;
    do {
        for (; readied < slopes->count; readied++) ready(slopes, graph, &slopes->walkers[readied]);
        for (tl_walker_state *state = slopes->walkers + slopes->first; state < tl_walkers_end(slopes); state++) {
            if (state->needs_walk && state->mode != TL_WALKER_PLAIN)
                walk_to(slopes, graph, broad, state, state->wish[TL_X]);
        }
        tl_pair_grown(graph, broad);
    } while (tl_walkers_list_pairs(slopes, graph));
    if (graph->failed) return;
    for (tl_walker_state *state = slopes->walkers + slopes->first; state < tl_walkers_end(slopes); state++) {
        if (state->mode != TL_WALKER_PLAIN) take_planned_walk(graph, state);
    }
    tl_line_up_pairs(slopes, graph);
}

/* Has the attempt made again, with a walker that asks for less. */
static void fail(tl_slopes *slopes, tl_walker_state *state, bool has_learned) {
    slopes->has_failed = true;
    bool may_steer = slopes->attempts < PATIENT_ATTEMPTS && (has_learned || state->mode == TL_WALKER_FREE);
    state->mode = may_steer ? TL_WALKER_STEERED : TL_WALKER_PLAIN;
}

static bool is_crushed_by_ground(const tl_slopes *slopes, const tl_graph *graph, const tl_walker_state *state) {
    if (!(graph->nodes[state->body].next_solver_flags & TL_ALL_SIDES)) return false;
    for (uint32_t i = slopes->first_pairs[state->body]; i != TL_NONE; i = slopes->next_pairs[i]) {
        if (graph->pairs[i].flags & TL_PAIR_CRUSHED && tl_is_ground(graph, state, &graph->pairs[i])) return true;
    }
    return false;
}

static bool is_at_end_of_walk(const tl_graph *graph, const tl_walker_state *state) {
    return tl_abs(graph->nodes[state->body].goal[TL_X] - state->frame[TL_X] - state->walk.end[TL_X]) <= TL_ROUNDING;
}

static void check_arrival(tl_slopes *slopes, tl_graph *graph, tl_walker_state *state) {
    tl_node *node = &graph->nodes[state->body];
    if (is_crushed_by_ground(slopes, graph, state)) {
        fail(slopes, state, false);
    } else if (!is_at_end_of_walk(graph, state)) {
        const tl_walk_stop *stop = &state->walk.stops[TL_X];
        if (stop->id != TL_NO_GROUND)
            state->walls[tl_is_high_side(stop->side)] =
                (tl_walker_wall){stop->id, state->walk.end[TL_X] + state->frame[TL_X]};
        fail(slopes, state, stop->id != TL_NO_GROUND);
    } else {
        state->walk.end[TL_X] = node->goal[TL_X] - state->frame[TL_X];
        node->goal[TL_Y] = state->walk.aim[TL_Y] + state->frame[TL_Y];
    }
}

/* Takes in new pairs. A body that they make a walker needs a plan, and so another attempt. */
static bool list_late_pairs(tl_slopes *slopes, tl_graph *graph) {
    uint32_t known = slopes->count;
    bool any = tl_walkers_list_pairs(slopes, graph);
    for (tl_walker_state *state = slopes->walkers + known; state < tl_walkers_end(slopes); state++) {
        if (slopes->attempts < PATIENT_ATTEMPTS) slopes->has_failed = true;
        else state->mode = TL_WALKER_PLAIN;
    }
    return any;
}

bool tl_slopes_steer(tl_slopes *slopes, tl_graph *graph, tl_broad_phase *broad) {
    if (!slopes->is_active || graph->failed) return true;
    list_late_pairs(slopes, graph);
    while (!slopes->has_failed) {
        for (tl_walker_state *state = slopes->walkers + slopes->first; state < tl_walkers_end(slopes); state++) {
            if (state->mode == TL_WALKER_PLAIN) continue;
            if (!state->is_steered && is_at_end_of_walk(graph, state)) continue;
            if (state->is_steered && !state->needs_walk && state->steered_to == graph->nodes[state->body].goal[TL_X])
                continue;
            state->is_steered = true;
            walk_to(slopes, graph, broad, state, graph->nodes[state->body].goal[TL_X]);
        }
        tl_pair_grown(graph, broad);
        if (!list_late_pairs(slopes, graph)) break;
    }
    if (slopes->has_failed) return false;
    for (tl_walker_state *state = slopes->walkers + slopes->first; state < tl_walkers_end(slopes); state++) {
        if (state->mode != TL_WALKER_PLAIN) check_arrival(slopes, graph, state);
    }
    if (slopes->has_failed) return false;
    if (slopes->count > slopes->first) tl_lower_stacks(slopes, graph, broad);
    return true;
}

/* Other bodies have kept a walker from the height that its walk needs. The height that it got to is all there is. */
static void limit_height(tl_slopes *slopes, const tl_graph *graph, tl_walker_state *state) {
    const tl_node *node = &graph->nodes[state->body];
    double down = tl_body_gravity(graph->input.world, tl_node_body(graph, node))[TL_Y] < 0 ? -1 : 1;
    double reached = node->goal[TL_Y] - state->frame[TL_Y];
    double room = tl_max(0, (node->start[TL_Y] - reached) * down);
    bool is_too_high = (reached - state->walk.end[TL_Y]) * down > 0;
    bool has_learned = is_too_high ? room < state->headroom : state->may_descend;
    if (is_too_high) state->headroom = tl_min(state->headroom, room);
    else state->may_descend = false;
    fail(slopes, state, has_learned);
}

static void find_floor(tl_slopes *slopes, tl_graph *graph, tl_walker_state *state) {
    tl_node *node = &graph->nodes[state->body];
    tl_walk *walk = &state->walk;
    uint32_t side = tl_falling_side(tl_body_gravity(graph->input.world, tl_node_body(graph, node)));
    if (!(node->blocked & side)) return;
    tl_xy place = node->goal - state->frame;
    if (state->mode == TL_WALKER_PLAIN || tl_xy_all(walk->floor_normal == 0) ||
        tl_xy_any(tl_xy_abs(place - walk->end) > TL_SUNK)) {
        state->is_steered = false;
        tl_walker walker = tl_describe_walker(slopes, graph, state);
        walk->floor_normal = tl_floor_under(&walker, place);
    }
    if (tl_is_oblique(walk->floor_normal)) node->blocked |= TL_BLOCKED_ON_SLOPE;
}

bool tl_slopes_accept(tl_slopes *slopes, tl_graph *graph) {
    if (!slopes->is_active) return true;
    if (!slopes->has_failed && !graph->failed) {
        /* A body that y has brought to a piece has met it plainly, which is right. */
        uint32_t known = slopes->count;
        tl_walkers_list_pairs(slopes, graph);
        for (tl_walker_state *state = slopes->walkers + slopes->first; state < tl_walkers_end(slopes); state++) {
            if (state >= slopes->walkers + known) state->mode = TL_WALKER_PLAIN;
            if (state->mode != TL_WALKER_PLAIN && is_crushed_by_ground(slopes, graph, state))
                limit_height(slopes, graph, state);
        }
    }
    graph->slopes = NULL;
    if (graph->failed) return true;
    if (slopes->has_failed) {
        restore(slopes, graph);
        return false;
    }
    for (tl_walker_state *state = slopes->walkers + slopes->first; state < tl_walkers_end(slopes); state++)
        find_floor(slopes, graph, state);
    return true;
}

void tl_slopes_write(const tl_slopes *slopes, const tl_graph *graph, tl_body *bodies) {
    for (uint32_t i = 0; i < slopes->count; i++) {
        const tl_node *node = &graph->nodes[slopes->walkers[i].body];
        if (node->blocked & TL_BLOCKED_ON_SLOPE)
            bodies[node->slot].gait.floor_normal = slopes->walkers[i].walk.floor_normal;
    }
}
