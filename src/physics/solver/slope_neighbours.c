#include "physics/solver/slope_neighbours.h"

#include "physics/solver/node_shape.h"

/* Where a node is along y once it has made a share of its motion along x. */
static double height_at(tl_slopes *slopes, tl_graph *graph, uint32_t index, double share) {
    const tl_node *node = &graph->nodes[index];
    const tl_walker_state *state = tl_walker_of(slopes, graph, index);
    tl_xy place = node->start + (node->goal - node->start) * share;
    if (state == NULL || (state->walk.floor_drop == 0 && tl_xy_all(state->walk.floor_normal == 0))) return place[TL_Y];
    tl_walker walker = tl_describe_walker(slopes, graph, state);
    tl_xy goal = {place[TL_X] - state->frame[TL_X] * share, state->wish[TL_Y] - state->frame[TL_Y]};
    return tl_take_walk(&walker, node->start, goal, state->velocity).end[TL_Y] + state->frame[TL_Y] * share;
}

/* Two that begin out of line say nothing to x. But a slope may bring them level by the time that they meet. */
static void line_up(tl_slopes *slopes, tl_graph *graph, tl_pair *pair) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    tl_xy depths = tl_node_box_depths(a, a->start, b, b->start);
    tl_xy offset = tl_node_center_offset(a, a->start, b, b->start);
    double closing = ((a->goal - a->start) - (b->goal - b->start))[TL_X] * (offset[TL_X] > 0 ? 1 : -1);
    if (depths[TL_Y] > TL_GRAZE || depths[TL_X] > TL_GRAZE || !(closing > tl_max(-depths[TL_X], 0))) return;

    double share = tl_max(-depths[TL_X], 0) / closing;
    double y_a = height_at(slopes, graph, pair->a, share);
    double y_b = height_at(slopes, graph, pair->b, share);
    double depth = offset[TL_Y] > 0 ? y_a + a->size[TL_Y] - y_b : y_b + b->size[TL_Y] - y_a;
    if (depth <= TL_SUNK) return;
    pair->flags &= ~(TL_ALL_SIDES | TL_PAIR_HINTS);
    pair->flags |= TL_PAIR_STRUCK | (offset[TL_X] > 0 ? TL_SIDE_RIGHT : TL_SIDE_LEFT);
}

static bool leaves_level(const tl_walker_state *state) {
    return state && state->walk.low[TL_Y] != state->walk.high[TL_Y];
}

void tl_line_up_pairs(tl_slopes *slopes, tl_graph *graph) {
    uint32_t settled = TL_PAIR_OVERLAPPED | TL_PAIR_GIVEN | TL_PAIR_STRUCK | TL_PAIR_SHAPED | TL_PAIR_PRESSED;
    for (tl_pair *pair = graph->pairs, *end = pair + graph->pair_count; pair < end; pair++) {
        if ((pair->flags & (slopes->kind | settled | TL_PAIR_ONE_WAY)) != slopes->kind) continue;
        const tl_walker_state *a = tl_walker_of(slopes, graph, pair->a);
        if (a && tl_is_ground(graph, a, pair)) continue;
        if (leaves_level(a) || leaves_level(tl_walker_of(slopes, graph, pair->b))) line_up(slopes, graph, pair);
    }
}

/* The other body of a pair, if it stands on `base` and is to follow it down. */
static tl_node *rider_of(tl_graph *graph, const tl_pair *pair, uint32_t base, uint32_t side) {
    tl_node *upper = &graph->nodes[pair->a + pair->b - base];
    const tl_node *lower = &graph->nodes[base];
    if (upper->flags & (TL_NODE_IMMOVABLE | TL_NODE_QUEUED) || !(upper->solver_flags >> TL_SOLVER_CLING_SHIFT & side))
        return NULL;
    double through = tl_depth_through(tl_node_box(upper, upper->start), tl_node_box(lower, lower->start), side);
    bool is_over = tl_node_box_depths(upper, upper->goal, lower, lower->goal)[TL_X] > TL_GRAZE;
    return is_over && tl_abs(through) <= TL_SUNK && tl_solid_sides(upper, lower) & side ? upper : NULL;
}

/* A stack keeps together as its base walks downhill. Uphill, the links along y see to that. */
static void lower_stack(tl_slopes *slopes, tl_graph *graph, tl_broad_phase *broad, const tl_walker_state *base) {
    uint32_t side =
        tl_falling_side(tl_body_gravity(graph->input.world, tl_node_body(graph, &graph->nodes[base->body])));
    if (!(side & tl_axis_sides(TL_Y))) return;
    double down = side == TL_SIDE_DOWN ? 1 : -1;
    uint32_t count = 0;
    graph->picks[count++] = base->body;
    graph->nodes[base->body].flags |= TL_NODE_QUEUED;
    for (uint32_t head = 0; head < count; head++) {
        uint32_t lower = graph->picks[head];
        for (uint32_t i = graph->nodes[lower].first_pair; i != TL_NONE;
             i = graph->next_pairs[i][graph->pairs[i].b == lower]) {
            tl_node *upper = rider_of(graph, &graph->pairs[i], lower, side);
            if (upper == NULL) continue;
            uint32_t index = (uint32_t)(upper - graph->nodes);
            const tl_walker_state *own = tl_walker_of(slopes, graph, index);
            double fall = (tl_node_body(graph, upper)->position - tl_node_body(graph, upper)->anchor)[TL_Y];
            double goal = upper->start[TL_Y] + fall + down * base->walk.floor_drop + (own ? own->frame[TL_Y] : 0);
            if ((goal - upper->goal[TL_Y]) * down > 0) upper->goal[TL_Y] = goal;
            tl_cover(graph, broad, index, upper->start, upper->goal);
            upper->flags |= TL_NODE_QUEUED;
            graph->picks[count++] = index;
        }
    }
    for (uint32_t i = 0; i < count; i++) graph->nodes[graph->picks[i]].flags &= ~TL_NODE_QUEUED;
}

static bool has_linked_bodies(const tl_slopes *slopes, const tl_graph *graph) {
    for (const tl_pair *pair = graph->pairs, *end = pair + graph->pair_count; pair < end; pair++) {
        if (pair->flags & slopes->kind && !(graph->nodes[pair->b].flags & TL_NODE_IMMOVABLE)) return true;
    }
    return false;
}

void tl_lower_stacks(tl_slopes *slopes, tl_graph *graph, tl_broad_phase *broad) {
    if (!has_linked_bodies(slopes, graph) || !tl_graph_build_adjacency(graph, slopes->kind, 0)) return;
    for (const tl_walker_state *state = slopes->walkers + slopes->first; state < tl_walkers_end(slopes); state++) {
        if (state->mode != TL_WALKER_PLAIN && state->walk.floor_drop > 0) lower_stack(slopes, graph, broad, state);
    }
    tl_pair_grown(graph, broad);
}
