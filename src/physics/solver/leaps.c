/* The crowd's places are only nearly right. A member leaps to its own if that meets nothing, and else is left to the
 * axes. */
#include "physics/solver/crowding.h"
#include "physics/solver/node_shape.h"

static inline bool leaps(const tl_graph *graph, const tl_crowding *crowd, uint32_t index) {
    return index < graph->input.count && crowd->states[index] & TL_CROWDED_LEAPS;
}

static bool is_clear(const tl_graph *graph, const tl_crowding *crowd, const tl_pair *pair) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    tl_xy end_a = leaps(graph, crowd, pair->a) ? crowd->places[pair->a] : a->start;
    tl_xy end_b = leaps(graph, crowd, pair->b) ? crowd->places[pair->b] : b->start;
    if (pair->flags & TL_PAIR_GIVEN) return false;
    /* One that is on a slope must walk. */
    if (b->piece && tl_node_depth(a, a->start, b, b->start) >= -TL_SUNK) return false;
    if (pair->flags & TL_PAIR_OVERLAPPED) {
        /* Only the crowd's own contact is sure to have parted them on the side that they were on. */
        return !(pair->flags & TL_PAIR_SEPARATING) ||
               (pair->flags & TL_PAIR_CALM && tl_node_depth(a, end_a, b, end_b) <= TL_GRAZE);
    }
    if (b->flags & TL_NODE_BOUNDS) {
        uint32_t side = tl_opposite_sides(b->flags) & TL_ALL_SIDES;
        return tl_depth_through(tl_node_box(a, end_a), tl_node_box(b, end_b), side) <= TL_ROUNDING;
    }
    tl_hit hit;
    return !tl_node_sweep(a, a->start, (end_a - a->start) - (end_b - b->start), b, b->start, &hit) &&
           tl_node_depth(a, end_a, b, end_b) <= TL_GRAZE;
}

static void hold_back(const tl_graph *graph, tl_crowding *crowd, const tl_pair *pair, uint32_t *queued) {
    if (!(leaps(graph, crowd, pair->a) || leaps(graph, crowd, pair->b)) || is_clear(graph, crowd, pair)) return;
    uint32_t ends[] = {pair->a, pair->b};
    for (int i = 0; i < 2; i++) {
        if (!leaps(graph, crowd, ends[i])) continue;
        crowd->states[ends[i]] &= ~TL_CROWDED_LEAPS;
        crowd->queue[(*queued)++] = ends[i];
    }
}

/* One that stays behind may be in the way of its neighbours. */
static void hold_back_all(tl_graph *graph, tl_crowding *crowd) {
    uint32_t queued = 0;
    uint32_t count = tl_graph_pick_pairs(graph, 0, TL_PAIR_SOLID, 0);
    for (uint32_t i = 0; i < count; i++) hold_back(graph, crowd, &graph->pairs[graph->picks[i]], &queued);
    if (queued == 0 || !tl_graph_build_adjacency(graph, TL_PAIR_SOLID, 0)) return;
    for (uint32_t head = 0; head < queued;) {
        for (; head < queued; head++) {
            uint32_t member = crowd->queue[head];
            for (uint32_t i = graph->nodes[member].first_pair; i != TL_NONE;
                 i = graph->next_pairs[i][graph->pairs[i].b == member])
                hold_back(graph, crowd, &graph->pairs[i], &queued);
        }
        /* The lists leave out those that began overlapped. */
        count = graph->pair_flags & TL_PAIR_OVERLAPPED ? tl_graph_pick_pairs(graph, 0, TL_PAIR_SEPARATING, 0) : 0;
        for (uint32_t i = 0; i < count; i++) hold_back(graph, crowd, &graph->pairs[graph->picks[i]], &queued);
    }
}

void tl_leap(tl_graph *graph, tl_crowding *crowd) {
    hold_back_all(graph, crowd);
    if (graph->failed) return;
    for (uint32_t i = 0; i < crowd->member_count; i++) {
        uint32_t member = crowd->members[i];
        if (crowd->states[member] & TL_CROWDED_LEAPS) graph->nodes[member].start = crowd->places[member];
    }
    if (!(graph->pair_flags & TL_PAIR_OVERLAPPED)) return;
    for (uint32_t i = 0, count = tl_graph_pick_pairs(graph, 0, TL_PAIR_SEPARATING, 0); i < count; i++) {
        tl_pair *pair = &graph->pairs[graph->picks[i]];
        if (leaps(graph, crowd, pair->a) || leaps(graph, crowd, pair->b))
            pair->flags &= ~(TL_PAIR_OVERLAPPED | TL_PAIR_SEPARATING);
    }
}
