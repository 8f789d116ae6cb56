#include "physics/solver/events.h"

#include "physics/solver/node_shape.h"

/* Where a node's motion began, for telling what it passed through. */
static tl_xy origin_of(const tl_graph *graph, const tl_node *node) {
    return node->flags & (TL_NODE_TILE | TL_NODE_LIFTED) ? node->start : tl_node_body(graph, node)->anchor;
}

/* Whether two nodes that do not stop each other overlap now, or went right through each other. */
static bool have_met(const tl_graph *graph, const tl_node *a, const tl_node *b) {
    if (tl_node_depth(a, a->goal, b, b->goal) > TL_SUNK) return true;
    tl_xy from_a = origin_of(graph, a);
    tl_xy from_b = origin_of(graph, b);
    tl_xy motion = (a->goal - from_a) - (b->goal - from_b);
    tl_hit hit;
    return tl_xy_any(tl_xy_abs(motion) > tl_xy_min(a->size, b->size)) &&
           tl_node_sweep(a, from_a, motion, b, from_b, &hit);
}

static uint32_t events_of(const tl_graph *graph, const tl_pair *pair, uint32_t wanted) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    if (pair->flags & TL_PAIR_PASSED && !(b->flags & TL_NODE_TILE)) return 0;
    bool pressed = pair->flags & TL_PAIR_PRESSED;
    uint32_t types = pair->flags & TL_PAIR_CRUSHED ? TL_EVENT_CRUSH : 0;
    /* A crush is over in the step that takes the mover clear. */
    if (types && pair->flags & TL_PAIR_SEPARATING && tl_node_depth(a, a->goal, b, b->goal) <= TL_SUNK) types = 0;
    if ((b->flags & (TL_NODE_TILE | TL_NODE_BOUNDS)) == TL_NODE_TILE) {
        if (pressed) types |= TL_EVENT_TILE_STOP;
        if (b->flags & TL_NODE_TOUCHES && wanted & TL_EVENT_TILE && (pressed || have_met(graph, a, b)))
            types |= TL_EVENT_TILE;
    } else if (pair->flags & (TL_PAIR_SOLID | TL_PAIR_MOVER | TL_PAIR_SOFT)) {
        if (pressed || pair->flags & TL_PAIR_TANGLED) types |= TL_EVENT_COLLIDE;
    } else {
        uint32_t type = (a->flags | b->flags) & TL_BODY_SENSOR ? TL_EVENT_OVERLAP : TL_EVENT_COLLIDE;
        if (wanted & type && have_met(graph, a, b)) types |= type;
    }
    return types & wanted;
}

/* An outline gives each event once for a side, however many of its pieces a body meets. */
static uint32_t new_events_of(const tl_graph *graph, const tl_pair *pair, uint32_t wanted) {
    uint32_t types = events_of(graph, pair, wanted);
    uint32_t side = pair->flags & TL_ALL_SIDES;
    while (types != 0 && graph->nodes[pair->b].piece && graph->nodes[pair->b].sibling != TL_NONE) {
        pair = &graph->pairs[graph->nodes[pair->b].sibling];
        types &= ~events_of(graph, pair, (pair->flags & TL_ALL_SIDES) == side ? types : types & TL_EVENT_TILE);
    }
    return types;
}

static tl_event event_for(const tl_graph *graph, const tl_pair *pair, uint32_t type) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    tl_event event = {
        .body = {a->slot, a->generation},
        .type = (uint8_t)type,
        .side = pair->flags & TL_PAIR_PRESSED ? pair->flags & TL_ALL_SIDES : 0,
        .held = pair->flags >> TL_PAIR_HELD_SHIFT & TL_ALL_SIDES,
        .depth = pair->depth,
    };
    if (b->flags & TL_NODE_BOUNDS) {
        event.obstacle = TL_OBSTACLE_BOUNDS;
    } else if (b->flags & TL_NODE_TILE) {
        event.obstacle = TL_OBSTACLE_TILE;
        event.map = (tl_tilemap_id){b->slot, b->generation};
        event.column = b->column;
        event.row = b->row;
    } else {
        event.other = (tl_body_id){b->slot, b->generation};
    }
    return event;
}

static bool add_events(const tl_graph *graph, const tl_pair *pair, uint32_t types, tl_event_list *list) {
    for (; types; types &= types - 1) {
        if (!TL_RESERVE(list->events, list->capacity, list->count + 1)) return false;
        list->events[list->count++] = event_for(graph, pair, types & -types);
    }
    return true;
}

/* Where a node meant to go, had nothing stopped it. */
static tl_xy aim_of(const tl_graph *graph, const tl_node *node) {
    if (node->flags & (TL_NODE_TILE | TL_NODE_LIFTED)) return node->goal - node->start;
    return tl_node_body(graph, node)->position - tl_node_body(graph, node)->anchor;
}

bool tl_report(const tl_graph *graph, tl_event_list *list) {
    uint32_t wanted = graph->input.wanted_events;
    uint32_t fast_count = 0;
    for (uint32_t i = 0; wanted != 0 && i < graph->pair_count; i++) {
        const tl_pair *pair = &graph->pairs[i];
        uint32_t types = new_events_of(graph, pair, wanted);
        if (types == 0) continue;
        const tl_node *a = &graph->nodes[pair->a];
        const tl_node *b = &graph->nodes[pair->b];
        /* A framework has an order of its own. */
        tl_xy motion = graph->input.world->filter ? (tl_xy){0, 0} : aim_of(graph, a) - aim_of(graph, b);
        if (!tl_xy_any(tl_xy_abs(motion) > tl_xy_min(a->size, b->size) / 2) || b->flags & TL_NODE_BOUNDS) {
            if (!add_events(graph, pair, types, list)) return false;
            continue;
        }
        if (!TL_RESERVE(list->turns, list->turn_capacity, graph->pair_capacity)) return false;
        double time = tl_time_to_reach(tl_node_shape(a, origin_of(graph, a), b), motion,
                                       tl_node_shape(b, origin_of(graph, b), a));
        list->turns[fast_count++] = (tl_turn){.time = time, .index = i};
    }
    /* What a fast body meets is told in the order in which it got there. */
    tl_sort_turns(list->turns, fast_count);
    for (uint32_t i = 0; i < fast_count; i++) {
        const tl_pair *pair = &graph->pairs[list->turns[i].index];
        if (!add_events(graph, pair, new_events_of(graph, pair, wanted), list)) return false;
    }
    return true;
}
