#include "physics/solver/throng.h"

#include <string.h>

#include "physics/filter.h"
#include "physics/solver/node_shape.h"

enum {
    /* A pair that keeps nothing apart is left out once both of its bodies have so many. */
    MOST_LOOSE_PAIRS = 16,
    /* Neighbours looked at, in all. It is foreseen that they will be more once a few bodies each have very many. */
    MOST_LOOKS = 1 << 26,
    VERY_MANY = 1 << 13,
    A_FEW = 16,
};

typedef enum outcome { LISTED, TOO_MANY, NO_MEMORY } outcome;

/* Bodies that have the same number, unless that is zero, never meet each other. */
static uint64_t horde_of(const tl_graph *graph, uint32_t index) {
    const tl_body *body = tl_input_body(&graph->input, index);
    const tl_filter *filter = graph->input.world->filter;
    if (filter) return tl_filter_horde(filter, tl_input_slot(&graph->input, index));
    return body->category & body->mask ? 0 : (uint64_t)body->category << 32 | body->mask;
}

/* Boyer and Moore's vote, which finds the horde that most are in if there is one. */
static uint64_t largest_horde(const tl_graph *graph, const tl_broad_phase *broad) {
    uint64_t leader = 0;
    uint32_t lead = 0;
    for (uint32_t i = 0; i < broad->mover_count; i++) {
        uint64_t horde = broad->roles[broad->movers[i]] == TL_GRID_ABSENT ? 0 : horde_of(graph, broad->movers[i]);
        if (horde == 0) continue;
        if (lead == 0) leader = horde;
        lead = horde == leader ? lead + 1 : lead - 1;
    }
    return leader;
}

/* The grid does not pair passive boxes with each other. That saves more on a large horde than on the static bodies. */
static bool set_horde_aside(const tl_graph *graph, tl_broad_phase *broad) {
    uint64_t horde = largest_horde(graph, broad);
    uint32_t count = graph->input.count;
    uint32_t size = 0;
    for (uint32_t i = 0; i < broad->mover_count && horde != 0; i++) size += horde_of(graph, broad->movers[i]) == horde;
    if (size <= count - broad->mover_count) return true;
    for (uint32_t i = 0; i < count; i++) {
        if (broad->roles[i] != TL_GRID_ABSENT)
            broad->roles[i] = horde_of(graph, i) == horde ? TL_GRID_PASSIVE : TL_GRID_ACTIVE;
    }
    return tl_grid_build(&broad->grid, broad->swept, broad->roles, count);
}

/* Whether two may end inside each other, paired or not. */
static bool is_loose(const tl_graph *graph, const tl_node *a, const tl_node *b) {
    uint32_t flags = a->flags | b->flags;
    if (flags & TL_BODY_SENSOR || (a->flags & TL_NODE_IMMOVABLE && b->flags & TL_NODE_IMMOVABLE)) return true;
    if (flags & TL_NODE_IMMOVABLE || !(tl_node_depth(a, a->start, b, b->start) > TL_SUNK)) return false;
    if (tl_is_soft_pair(graph, a, b)) return true;
    return !((a->solver_flags | b->solver_flags) & TL_SOLVER_RESIZED) &&
           (a->solver_flags & b->solver_flags & TL_SOLVER_TANGLED || tl_is_half_inside(a, a->start, b, b->start));
}

static bool is_needed(const tl_graph *graph, uint8_t *loose_counts, uint32_t first, uint32_t second) {
    const tl_node *a = &graph->nodes[first];
    const tl_node *b = &graph->nodes[second];
    const tl_filter *filter = graph->input.world->filter;
    if (!filter && !(a->category & b->mask && b->category & a->mask)) return false;
    bool is_spare = is_loose(graph, a, b);
    if (is_spare && loose_counts[first] == MOST_LOOSE_PAIRS && loose_counts[second] == MOST_LOOSE_PAIRS) return false;
    if (filter && !tl_filter_pair(filter, a->slot, b->slot)) return false;
    loose_counts[first] += is_spare && loose_counts[first] < MOST_LOOSE_PAIRS;
    loose_counts[second] += is_spare && loose_counts[second] < MOST_LOOSE_PAIRS;
    return true;
}

/* Looks at every two whose swept bounds touch. */
static outcome list_needed_pairs(const tl_graph *graph, tl_broad_phase *broad, uint32_t *looks) {
    tl_grid *grid = &broad->grid;
    uint32_t budget = tl_grid_budget(grid) + MOST_LOOSE_PAIRS * grid->count;
    memset(broad->loose_counts, 0, graph->input.count);
    grid->pair_count = 0;
    for (uint32_t body = 0, swamped = 0; body < graph->input.count; body++) {
        if (broad->roles[body] != TL_GRID_ACTIVE) continue;
        broad->found.count = 0;
        if (!tl_grid_query(grid, broad->swept[body], &broad->found) ||
            !TL_RESERVE(grid->pairs, grid->pair_capacity, grid->pair_count + broad->found.count))
            return NO_MEMORY;
        swamped += broad->found.count > VERY_MANY;
        if ((*looks += broad->found.count) > MOST_LOOKS || swamped > A_FEW) return TOO_MANY;
        for (uint32_t i = 0; i < broad->found.count; i++) {
            uint32_t other = broad->found.ids[i];
            if ((other > body || broad->roles[other] == TL_GRID_PASSIVE) &&
                is_needed(graph, broad->loose_counts, body, other))
                grid->pairs[grid->pair_count++] = (tl_grid_pair){body, other};
        }
        if (grid->pair_count > budget) return TOO_MANY;
    }
    grid->crowded = false;
    return LISTED;
}

/* Cuts the longest motions of dynamic bodies to a quarter. Returns false if none is longer than its body. */
static bool shorten_motions(tl_graph *graph, tl_broad_phase *broad) {
    double longest = 0;
    for (uint32_t i = 0; i < broad->mover_count; i++) {
        const tl_node *node = &graph->nodes[broad->movers[i]];
        double length = tl_xy_length(node->goal - node->start);
        if (!(node->flags & TL_NODE_IMMOVABLE) && length > tl_xy_length(node->size)) longest = tl_max(longest, length);
    }
    for (uint32_t i = 0; i < broad->mover_count && longest > 0; i++) {
        tl_node *node = &graph->nodes[broad->movers[i]];
        double length = tl_xy_length(node->goal - node->start);
        double most = tl_max(longest / 4, tl_xy_length(node->size) / 2);
        if (node->flags & TL_NODE_IMMOVABLE || !(length > most)) continue;
        node->goal = node->start + (node->goal - node->start) * (most / length);
        broad->swept[broad->movers[i]] = tl_swept_box(node);
    }
    return longest > 0;
}

/* The last resort. The grid gives up on passive boxes last, so immovable bodies still stop all the others. */
static bool list_some_pairs(const tl_graph *graph, tl_broad_phase *broad) {
    for (uint32_t i = 0; i < graph->input.count; i++) {
        if (broad->roles[i] != TL_GRID_ABSENT)
            broad->roles[i] = graph->nodes[i].flags & TL_NODE_IMMOVABLE ? TL_GRID_PASSIVE : TL_GRID_ACTIVE;
    }
    return tl_grid_build(&broad->grid, broad->swept, broad->roles, graph->input.count) &&
           tl_grid_find_some_pairs(&broad->grid);
}

bool tl_pair_throng(tl_graph *graph, tl_broad_phase *broad) {
    tl_grid *grid = &broad->grid;
    if (!set_horde_aside(graph, broad)) return false;
    for (uint32_t looks = 0;;) {
        if (!tl_grid_try_pairs(grid, tl_grid_budget(grid))) return false;
        if (!grid->crowded) return true;
        for (uint32_t i = 0; i < graph->input.count; i++) {
            if (!(broad->states[i] & TL_SWEPT_ABSENT)) tl_graph_involve(graph, i);
        }
        outcome found = list_needed_pairs(graph, broad, &looks);
        if (found != TOO_MANY) return found == LISTED;
        if (!shorten_motions(graph, broad)) return list_some_pairs(graph, broad);
        if (!tl_grid_build(grid, broad->swept, broad->roles, graph->input.count)) return false;
    }
}
