#include "physics/solver/axis.h"

#include "core/compiler.h"
#include "physics/solver/contacts.h"
#include "physics/solver/node_shape.h"
#include "physics/solver/overlaps.h"
#include "physics/solver/slopes.h"

enum {
    /* After this many rounds a push is running down a loose line of bodies, so all of them look further. */
    LOCAL_ROUNDS = 6,
    /* And after this many, none may leave its swept bounds. */
    MOST_ROUNDS = 32,
};

/* `low` + `span` <= `high`, as nodes. */
typedef struct constraint {
    uint32_t low, high;
    double span;
} constraint;

/* While x is solved bodies are at their starting y, and while y is solved at their final x. */
static inline tl_xy position_for(const tl_node *node, int axis) {
    return (tl_xy){TL_ON(*(axis == TL_X ? &node->start : &node->goal), TL_X), node->start[TL_Y]};
}

/* The general case, for pairs that are round, have a side already, or are not solid all round. */
static bool constrain_special(const tl_graph *graph, const tl_pair *pair, int axis, constraint *out) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    tl_xy at_a = position_for(a, axis);
    tl_xy at_b = position_for(b, axis);
    double cross_depth = tl_node_box_depths(a, at_a, b, at_b)[!axis];
    if (pair->flags & TL_PAIR_GIVEN && axis == TL_X) cross_depth = tl_swept_cross_depth(a, b, axis);
    bool struck = pair->flags & TL_PAIR_STRUCK && pair->flags & tl_axis_sides(axis);
    if (!struck && cross_depth <= TL_GRAZE) return false;

    /* Circles that were just parted along x can still meet along y. */
    bool parted = axis == TL_Y && pair->flags & TL_PAIR_SEPARATING && pair->flags & tl_axis_sides(TL_X);
    bool overlapped = pair->flags & (TL_PAIR_OVERLAPPED | TL_PAIR_GIVEN) && !parted;
    uint32_t side = overlapped || struck ? pair->flags : tl_facing_sides(graph, pair) & tl_solid_sides(a, b);
    if (!(side & tl_axis_sides(axis))) return false;
    bool a_is_low = side & tl_high_side(axis);
    *out = a_is_low ? (constraint){pair->a, pair->b, TL_ON(a->size, axis)}
                    : (constraint){pair->b, pair->a, TL_ON(b->size, axis)};
    if (!struck) out->span -= tl_corner_inset(tl_pair_radius(a, b), cross_depth);
    if (overlapped) return true;
    if (!struck && tl_node_depth(a, at_a, b, at_b) > TL_SUNK) return false;

    /* Near a tangent, an overlap of a rounding error is long when measured along the axis. It must not push. */
    if (pair->flags & TL_PAIR_ROUND) out->span = tl_min(out->span, (a_is_low ? at_b - at_a : at_a - at_b)[axis]);
    return true;
}

/* How far two boxes overlap across an axis. */
static inline double cross_depth_of(const tl_node *a, const tl_node *b, int axis) {
    /* After a start's x comes its y, and after that the goal's x. */
    double at_a = TL_ON(a->start, axis + 1);
    double at_b = TL_ON(b->start, axis + 1);
    return tl_min(at_a + TL_ON(a->size, 1 - axis) - at_b, at_b + TL_ON(b->size, 1 - axis) - at_a);
}

/* Returns a node's bead, taking the spare one if it has none. */
static inline tl_bead *bead_for(tl_node *node, uint32_t index, tl_bead **spare) {
    tl_bead *bead = node->bead ? node->bead : *spare;
    (*spare)->node = index;
    *spare += node->bead == NULL;
    return node->bead = bead;
}

/* Returns false for two boxes that are out of line, or inside each other. */
static inline bool constrain_boxes(const tl_node *nodes, tl_pair *pair, int axis, constraint *out) {
    const tl_node *a = &nodes[pair->a];
    const tl_node *b = &nodes[pair->b];
    double past_b = TL_ON(a->start, axis) + TL_ON(a->size, axis) - TL_ON(b->start, axis);
    double past_a = TL_ON(b->start, axis) + TL_ON(b->size, axis) - TL_ON(a->start, axis);
    double cross_depth = cross_depth_of(a, b, axis);
    if (axis == TL_X && cross_depth > TL_SUNK) pair->flags |= TL_PAIR_SIDE_BY_SIDE;
    /* A mask picks the order, as a branch on it could not be predicted. */
    uint32_t swap = (pair->a ^ pair->b) & -(uint32_t)(past_a <= past_b);
    *out = (constraint){pair->a ^ swap, pair->b ^ swap, TL_ON(nodes[pair->a ^ swap].size, axis)};
    return cross_depth > TL_GRAZE && !(tl_min(past_b, past_a) > TL_SUNK);
}

/* Links the picked pairs from `pick` on while they are of two movable boxes. Returns where it stopped. */
static const uint32_t *link_boxes(tl_graph *graph, tl_line *line, int axis, const uint32_t *pick, const uint32_t *end) {
    tl_chain *chain = &line->chain;
    tl_node *nodes = graph->nodes;
    tl_link *link = chain->links + chain->link_count;
    tl_bead *spare = chain->beads + chain->bead_count;
    for (; pick < end; pick++) {
        tl_pair *pair = &graph->pairs[*pick];
        constraint found;
        if (pair->flags & TL_PAIR_SPECIAL || nodes[pair->b].flags & TL_NODE_IMMOVABLE) break;
        if (!constrain_boxes(nodes, pair, axis, &found)) continue;
        link->span = found.span;
        link->low = bead_for(&nodes[found.low], found.low, &spare);
        link->high = bead_for(&nodes[found.high], found.high, &spare);
        link++->pair = *pick;
    }
    chain->link_count = (uint32_t)(link - chain->links);
    chain->bead_count = (uint32_t)(spare - chain->beads);
    return pick;
}

static tl_bead *add_bead(tl_graph *graph, tl_line *line, uint32_t index) {
    tl_bead *spare = line->chain.beads + line->chain.bead_count;
    line->chain.bead_count += graph->nodes[index].bead == NULL;
    return bead_for(&graph->nodes[index], index, &spare);
}

/* Adds a link or a stop for any pair, if it needs one. */
static void constrain(tl_graph *graph, tl_line *line, int axis, uint32_t index) {
    tl_pair *pair = &graph->pairs[index];
    const tl_node *b = &graph->nodes[pair->b];
    if (graph->slopes && tl_slopes_decide(graph, pair)) {
        tl_stop stop = {.pair = index};
        if (!tl_find_slope_stop(graph, axis, &stop)) return;
        stop.bead = add_bead(graph, line, pair->a);
        line->stops[line->stop_count++] = stop;
        return;
    }
    constraint found;
    if (!(pair->flags & TL_PAIR_SPECIAL ? constrain_special(graph, pair, axis, &found)
                                        : constrain_boxes(graph->nodes, pair, axis, &found))) {
        return;
    }
    if (b->flags & TL_NODE_IMMOVABLE) {
        bool upper = found.high == pair->b;
        double limit = TL_ON(b->goal, axis) + (upper ? -found.span : found.span);
        line->stops[line->stop_count++] = (tl_stop){limit, add_bead(graph, line, pair->a), index, upper};
    } else {
        tl_bead *low = add_bead(graph, line, found.low);
        line->chain.links[line->chain.link_count++] =
            (tl_link){found.span, low, add_bead(graph, line, found.high), index, NULL};
    }
}

/* Readies a bead for sorting and solving. */
static inline void open_bead(tl_bead *bead, const tl_node *node, int axis) {
    bead->start = TL_ON(node->start, axis);
    bead->low = -__builtin_inf();
    bead->high = __builtin_inf();
    bead->mass = &node->mass;
    bead->first_link = NULL;
    bead->waiting = 0;
    if (TL_UNLIKELY(node->next_solver_flags & TL_SOLVER_STUCK)) bead->low = bead->high = bead->start;
}

static void fill_beads(tl_graph *graph, tl_line *line, int axis, uint32_t first) {
    const tl_node *nodes = graph->nodes;
    tl_bead *end = line->chain.beads + line->chain.bead_count;
    for (tl_bead *bead = line->chain.beads + first; bead < end; bead++) {
        const tl_node *node = &nodes[bead->node];
        bead->want = bead->value = TL_ON(node->goal, axis);
        bead->pool = NULL;
        bead->stubborn = node->flags & TL_BODY_UNPUSHABLE;
        bead->dragged = false;
        open_bead(bead, node, axis);
    }
}

/* Whether present values break any of the newest links and stops. */
static bool any_broken(const tl_line *line, uint32_t first_link, uint32_t first_stop) {
    for (uint32_t i = first_stop; i < line->stop_count; i++) {
        if (tl_stop_breach(&line->stops[i], line->stops[i].bead->value) > TL_ROUNDING) return true;
    }
    for (uint32_t i = first_link; i < line->chain.link_count; i++) {
        if (tl_link_breach(&line->chain.links[i]) > TL_ROUNDING) return true;
    }
    return false;
}

static bool reserve_constraints(tl_line *line, uint32_t pairs) {
    if (pairs <= line->pair_capacity) return true;
    if (!TL_RESIZE(line->stops, pairs) || !TL_RESIZE(line->chain.links, pairs) || !TL_RESIZE(line->chain.sorted, pairs))
        return false;
    line->pair_capacity = pairs;
    return true;
}

/* Adds the pairs from `first` on to the chain. Returns whether it needs solving again. */
static bool add_constraints(tl_graph *graph, tl_line *line, uint32_t kind, int axis, uint32_t first) {
    tl_chain *chain = &line->chain;
    uint32_t most = tl_graph_pick_pairs(graph, first, kind, axis == TL_X ? TL_PAIR_STAGGERED : TL_PAIR_SIDE_BY_SIDE);
    uint32_t link_count = chain->link_count;
    uint32_t stop_count = line->stop_count;
    uint32_t bead_count = chain->bead_count;
    if (!reserve_constraints(line, graph->pair_capacity)) graph->failed = true;
    if (graph->failed) return false;
    const uint32_t *end = graph->picks + most;
    for (const uint32_t *pick = graph->picks; (pick = link_boxes(graph, line, axis, pick, end)) < end; pick++)
        constrain(graph, line, axis, *pick);
    fill_beads(graph, line, axis, bead_count);
    return any_broken(line, link_count, stop_count);
}

/* The last resort: a body that stays inside its swept bounds meets nothing that it is not paired with. */
static void confine(tl_graph *graph, tl_broad_phase *broad, tl_line *line, int axis) {
    for (uint32_t i = 0; i < line->chain.bead_count; i++) {
        tl_bead *bead = &line->chain.beads[i];
        tl_box swept = broad->swept[bead->node];
        bead->low = tl_max(bead->low, swept[axis]);
        bead->high = tl_min(bead->high, swept[axis + 2] - TL_ON(graph->nodes[bead->node].size, axis));
    }
}

static void reopen_beads(tl_graph *graph, tl_line *line, int axis) {
    for (tl_bead *bead = line->chain.beads, *end = bead + line->chain.bead_count; bead < end; bead++)
        open_bead(bead, &graph->nodes[bead->node], axis);
}

static void solve_positions(tl_graph *graph, tl_broad_phase *broad, tl_line *line, int axis, bool confined) {
    tl_chain *chain = &line->chain;
    chain->has_lows = confined || chain->has_stubborn;
    for (uint32_t i = 0; i < line->stop_count; i++) {
        const tl_stop *stop = &line->stops[i];
        tl_bead *bead = stop->bead;
        if (stop->upper) {
            bead->high = tl_min(bead->high, stop->limit);
        } else {
            bead->low = tl_max(bead->low, stop->limit);
            chain->has_lows = true;
        }
    }
    if (confined) confine(graph, broad, line, axis);
    tl_chain_solve(chain, TL_ROUNDING);
}

/* Returns the first bead from `bead` on that has been pushed off its own path, or NULL. */
static const tl_bead *next_pushed(const tl_graph *graph, tl_line *line, const tl_bead *bead, int axis) {
    bool has_stubborn = line->chain.has_stubborn;
    for (const tl_bead *end = line->chain.beads + line->chain.bead_count; bead < end; bead++) {
        /* Only holding stubborn beads changes a bead's own copy, which is the one in the cache. */
        tl_xy ends = {has_stubborn ? TL_ON(graph->nodes[bead->node].start, axis) : bead->start, bead->want};
        tl_xy beyond = bead->value - ends;
        if (tl_xy_all(beyond > TL_ROUNDING) || tl_xy_all(beyond < -TL_ROUNDING)) return bead;
    }
    return NULL;
}

/* Grows the swept bounds of every body that was pushed out of them. Returns the longest such push. */
static double cover_pushes(tl_graph *graph, tl_broad_phase *broad, tl_line *line, int axis) {
    double longest = 0;
    for (const tl_bead *bead = line->chain.beads; (bead = next_pushed(graph, line, bead, axis)); bead++) {
        const tl_node *node = &graph->nodes[bead->node];
        tl_xy pushed = axis == TL_X ? (tl_xy){bead->value, node->goal[TL_Y]} : (tl_xy){node->goal[TL_X], bead->value};
        tl_cover(graph, broad, bead->node, pushed, pushed);
        longest = tl_max(longest, tl_abs(bead->value - TL_ON(node->start, axis)));
    }
    return longest;
}

static void cover_all(tl_graph *graph, tl_broad_phase *broad, int axis, double margin) {
    tl_xy offset = {0, 0};
    offset[axis] = margin;
    for (uint32_t i = 0; i < broad->mover_count; i++) {
        uint32_t body = broad->movers[i];
        if (tl_input_body(&graph->input, body)->flags & TL_BODY_KINEMATIC) continue;
        tl_graph_involve(graph, body);
        tl_cover(graph, broad, body, graph->nodes[body].start - offset, graph->nodes[body].start + offset);
    }
}

/*
 * Links that follow the order of centres form no cycle, but sides that were given, or that come from growing, may.
 * Those against that order then yield.
 */
static void sort_links(tl_graph *graph, tl_line *line, int axis) {
    tl_chain *chain = &line->chain;
    tl_chain_sort(chain);
    if (chain->sorted_count == chain->link_count || !(graph->pair_flags & (TL_PAIR_GIVEN | TL_PAIR_OVERLAPPED))) return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < chain->link_count; i++) {
        const tl_link *link = &chain->links[i];
        tl_pair *pair = &graph->pairs[link->pair];
        bool has_side = pair->flags & (TL_PAIR_GIVEN | TL_PAIR_SEPARATING);
        if (!has_side || pair->flags & tl_facing_sides(graph, pair)) chain->links[kept++] = *link;
        else if (pair->flags & TL_PAIR_SEPARATING)
            pair->flags = (pair->flags & ~(TL_ALL_SIDES | TL_PAIR_SEPARATING | TL_PAIR_PRESSED)) | TL_PAIR_TANGLED;
    }
    chain->link_count = kept;
    reopen_beads(graph, line, axis);
    tl_chain_sort(chain);
}

void tl_solve_axis(tl_graph *graph, tl_broad_phase *broad, tl_line *line, uint32_t kind, int axis) {
    tl_chain *chain = &line->chain;
    chain->bead_count = chain->link_count = line->stop_count = 0;
    uint32_t constrained = 0;
    int round = 0;
    while (!graph->failed && add_constraints(graph, line, kind, axis, constrained)) {

        constrained = graph->pair_count;
        chain->has_stubborn = graph->node_flags & TL_BODY_UNPUSHABLE;
        if (round > 0) reopen_beads(graph, line, axis);
        sort_links(graph, line, axis);
        bool confined = ++round == (broad->grid.crowded ? 2 : MOST_ROUNDS);
        solve_positions(graph, broad, line, axis, confined);
        if (confined) break;
        double longest = cover_pushes(graph, broad, line, axis);
        if (round > LOCAL_ROUNDS && broad->grown_count != 0) {
            cover_all(graph, broad, axis, tl_min(longest, (double)(1u << (round - LOCAL_ROUNDS)) / 2));
        }
        tl_pair_grown(graph, broad);
    }
    if (round > 0 && !graph->failed) {
        tl_press(graph, line, axis);
        return;
    }
    for (uint32_t i = 0; i < chain->bead_count; i++) graph->nodes[chain->beads[i].node].bead = NULL;
}
