/* Turns pairs into a chain along one axis, solves it, and looks again for whatever was pushed out of its reach. */
#include "core/array.h"
#include "core/compiler.h"
#include "physics/shape.h"

enum {
    /* After this many rounds a push is running down a loose line of bodies, so all of them look further. */
    LOCAL_ROUNDS = 6,
    /* And after this many, none may leave its reach. */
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
TL_NOINLINE static bool constrain_special(const tl_solver *solver, const tl_pair *pair, int axis, constraint *out) {
    const tl_node *a = &solver->nodes[pair->a];
    const tl_node *b = &solver->nodes[pair->b];
    tl_xy at_a = position_for(a, axis);
    tl_xy at_b = position_for(b, axis);
    double cross_depth = tl_box_depths(a, at_a, b, at_b)[!axis];
    bool struck = pair->flags & TL_PAIR_STRUCK && pair->flags & tl_axis_sides(axis);
    if (!struck && cross_depth <= TL_GRAZE) return false;

    /* Circles that were just parted along x can still meet along y. */
    bool parted = axis == TL_Y && pair->flags & TL_PAIR_MENDING && pair->flags & tl_axis_sides(TL_X);
    bool overlapped = pair->flags & TL_PAIR_OVERLAPPED && !parted;
    uint32_t side = overlapped || struck ? pair->flags : tl_facing_sides(solver, pair) & tl_solid_sides(a, b);
    if (!(side & tl_axis_sides(axis))) return false;
    bool a_is_low = side & tl_high_side(axis);
    *out = a_is_low ? (constraint){pair->a, pair->b, TL_ON(a->size, axis)}
                    : (constraint){pair->b, pair->a, TL_ON(b->size, axis)};
    if (!struck) out->span -= tl_corner_inset(tl_pair_radius(a, b), cross_depth);
    if (overlapped) return true;
    if (!struck && tl_depth(a, at_a, b, at_b) > TL_SUNK) return false;

    /* Near a tangent, an overlap of a rounding error is long when measured along the axis. It must not push. */
    if (pair->flags & TL_PAIR_ROUND) out->span = tl_min(out->span, (a_is_low ? at_b - at_a : at_a - at_b)[axis]);
    return true;
}

static inline bool constrain(const tl_solver *solver, const tl_node *nodes, tl_pair *pair, int axis, constraint *out) {
    const tl_node *a = &nodes[pair->a];
    const tl_node *b = &nodes[pair->b];
    if (TL_UNLIKELY(pair->flags & TL_PAIR_SPECIAL)) {
        constraint special = {pair->a, pair->b, 0};
        bool found = constrain_special(solver, pair, axis, &special);
        *out = special;
        return found;
    }
    tl_xy at_a = position_for(a, axis);
    tl_xy at_b = position_for(b, axis);
    tl_xy past_b = at_a + a->size - at_b;
    tl_xy past_a = at_b + b->size - at_a;
    tl_xy depths = tl_xy_min(past_b, past_a);
    /* A mask picks the order, as a branch on it could not be predicted. */
    uint32_t swap = (pair->a ^ pair->b) & -(tl_xy_bits(past_a <= past_b) >> axis & 1);
    out->low = pair->a ^ swap;
    out->high = pair->b ^ swap;
    out->span = TL_ON(nodes[out->low].size, axis);
    uint32_t sunk = tl_xy_bits(depths > TL_SUNK);
    pair->flags |= (sunk >> TL_Y) * TL_PAIR_SIDE_BY_SIDE;
    return (tl_xy_bits(depths > TL_GRAZE) >> !axis & ~sunk >> axis) & 1;
}

/* Returns a node's bead, numbering a new one if it has none. Again there is no branch. */
static inline uint32_t bead_for(tl_node *nodes, uint32_t index, tl_bead *beads, uint32_t *bead_count) {
    uint32_t is_new = nodes[index].bead == TL_NONE;
    uint32_t bead = nodes[index].bead & (*bead_count | (is_new - 1));
    beads[*bead_count].node = index;
    *bead_count += is_new;
    return nodes[index].bead = bead;
}

/* Adds a link or a stop for each pair from `first` on that needs one. They still name nodes, not beads. */
TL_NOINLINE static void list_constraints(tl_solver *solver, uint32_t kind, int axis, uint32_t first) {
    const tl_node *nodes = solver->nodes;
    tl_pair *pairs = solver->pairs;
    uint32_t relevant = kind | (axis == TL_Y ? TL_PAIR_SIDE_BY_SIDE : 0);
    tl_link *links = solver->chain.links;
    uint32_t link_count = solver->chain.link_count;
    for (uint32_t i = first, count = solver->pair_count; i < count; i++) {
        tl_pair *pair = &pairs[i];
        if ((pair->flags & relevant) != kind) continue;
        constraint found;
        bool needed = constrain(solver, nodes, pair, axis, &found);
        if (nodes[pair->b].flags & TL_NODE_IMMOVABLE) {
            bool upper = found.high == pair->b;
            double limit = TL_ON(nodes[pair->b].goal, axis) + (upper ? -found.span : found.span);
            solver->stops[solver->stop_count] = (tl_stop){limit, pair->a, i, upper};
            solver->stop_count += needed;
        } else {
            links[link_count] = (tl_link){found.span, found.low, found.high, i, 0};
            link_count += needed;
        }
    }
    solver->chain.link_count = link_count;
}

static TL_INLINE void open_range(tl_bead *bead, const tl_node *node, int axis) {
    bead->start = TL_ON(node->start, axis);
    bead->low = -__builtin_inf();
    bead->high = __builtin_inf();
    if (TL_UNLIKELY(node->outcome & TL_MEMORY_STUCK)) bead->low = bead->high = bead->start;
}

/* Gives beads to the nodes of the newest links and stops. Returns whether present values break any of those. */
TL_NOINLINE static bool thread_beads(tl_solver *solver, int axis, uint32_t first_link, uint32_t first_stop) {
    tl_chain *chain = &solver->chain;
    tl_node *nodes = solver->nodes;
    tl_bead *beads = chain->beads;
    tl_link *links = chain->links;
    tl_stop *stops = solver->stops;
    uint32_t link_count = chain->link_count;
    uint32_t bead_count = chain->bead_count;
    for (uint32_t i = first_link; i < link_count; i++) {
        links[i].low = bead_for(nodes, links[i].low, beads, &bead_count);
        links[i].high = bead_for(nodes, links[i].high, beads, &bead_count);
    }
    for (uint32_t i = first_stop; i < solver->stop_count; i++)
        stops[i].bead = bead_for(nodes, stops[i].bead, beads, &bead_count);
    for (uint32_t i = chain->bead_count; i < bead_count; i++) {
        const tl_node *node = &nodes[beads[i].node];
        beads[i].want = beads[i].value = TL_ON(node->goal, axis);
        beads[i].weight = tl_node_weight(node);
        beads[i].pooled = false;
        beads[i].stubborn = node->flags & TL_BODY_UNPUSHABLE;
        open_range(&beads[i], node, axis);
    }
    chain->bead_count = bead_count;

    for (uint32_t i = first_stop; i < solver->stop_count; i++) {
        if (tl_stop_breach(&stops[i], beads[stops[i].bead].value) > TL_ROUNDING) return true;
    }
    for (uint32_t i = first_link; i < link_count; i++) {
        if (beads[links[i].low].value + links[i].span - beads[links[i].high].value > TL_ROUNDING) return true;
    }
    return false;
}

/* Adds the pairs from `first` on to the chain. Returns whether it needs solving again. */
static bool add_constraints(tl_solver *solver, uint32_t kind, int axis, uint32_t first) {
    tl_chain *chain = &solver->chain;
    uint32_t most = solver->pair_count - first;
    uint32_t link_count = chain->link_count;
    uint32_t stop_count = solver->stop_count;
    if (!TL_RESERVE(chain->beads, chain->bead_capacity, solver->body_count + 1) ||
        !TL_RESERVE(chain->links, chain->link_capacity, link_count + most) ||
        !TL_RESERVE(solver->stops, solver->stop_capacity, stop_count + most)) {
        solver->failed = true;
        return false;
    }
    list_constraints(solver, kind, axis, first);
    return thread_beads(solver, axis, link_count, stop_count);
}

/* The last resort: a body that stays inside its reach meets nothing that is not listed. */
TL_COLD static void confine_to_reach(tl_solver *solver, int axis) {
    for (uint32_t i = 0; i < solver->chain.bead_count; i++) {
        tl_bead *bead = &solver->chain.beads[i];
        tl_box reach = solver->reach[bead->node];
        bead->low = tl_max(bead->low, reach[axis]);
        bead->high = tl_min(bead->high, reach[axis + 2] - TL_ON(solver->nodes[bead->node].size, axis));
        if (solver->states[bead->node] & TL_STATE_ASLEEP) bead->low = bead->high = bead->start;
    }
}

static void solve_positions(tl_solver *solver, int axis, bool is_repeat, bool confined) {
    tl_chain *chain = &solver->chain;
    tl_bead *beads = chain->beads;
    for (uint32_t i = 0; is_repeat && i < chain->bead_count; i++)
        open_range(&beads[i], &solver->nodes[beads[i].node], axis);
    for (uint32_t i = 0; i < solver->stop_count; i++) {
        const tl_stop *stop = &solver->stops[i];
        tl_bead *bead = &beads[stop->bead];
        if (stop->upper) {
            bead->high = tl_min(bead->high, stop->limit);
        } else {
            bead->low = tl_max(bead->low, stop->limit);
        }
    }
    if (confined) confine_to_reach(solver, axis);
    tl_chain_solve(chain, TL_ROUNDING);
}

/* Grows the reach of every body that was pushed out of it. Returns the longest such push. */
TL_NOINLINE static double cover_pushes(tl_solver *solver, int axis) {
    double longest = 0;
    const tl_bead *bead = solver->chain.beads;
    bool has_stubborn = solver->chain.has_stubborn;
    for (const tl_bead *end = bead + solver->chain.bead_count; bead < end; bead++) {
        const tl_node *node = &solver->nodes[bead->node];
        /* Only holding stubborn beads changes a bead's own copy, which is the one in the cache. */
        double start = has_stubborn ? TL_ON(node->start, axis) : bead->start;
        if (tl_abs(tl_clamp(bead->value, tl_min(start, bead->want), tl_max(start, bead->want)) - bead->value) <=
            TL_ROUNDING) {
            continue;
        }
        tl_xy pushed = node->goal;
        pushed[axis] = bead->value;
        tl_solver_cover(solver, bead->node, pushed, pushed);
        longest = tl_max(longest, tl_abs(bead->value - start));
    }
    return longest;
}

TL_COLD static void cover_all(tl_solver *solver, int axis, double margin) {
    tl_xy offset = {0, 0};
    offset[axis] = margin;
    for (uint32_t i = 0; i < solver->body_count; i++) {
        if (solver->states[i] & TL_STATE_ABSENT || tl_solver_body(solver, i)->flags & (TL_BODY_KINEMATIC | TL_BODY_STATIC)) continue;
        tl_solver_meet(solver, i);
        tl_solver_cover(solver, i, solver->nodes[i].start - offset, solver->nodes[i].start + offset);
    }
}

void tl_solver_solve_axis(tl_solver *solver, uint32_t kind, int axis) {
    tl_chain *chain = &solver->chain;
    chain->bead_count = chain->link_count = solver->stop_count = 0;
    uint32_t constrained = 0;
    int round = 0;
    while (!solver->failed && add_constraints(solver, kind, axis, constrained)) {
        constrained = solver->pair_count;
        chain->has_stubborn = solver->node_flags & TL_BODY_UNPUSHABLE;
        if (!tl_chain_sort(chain)) solver->failed = true;
        if (solver->failed) break;
        bool confined = ++round == (solver->grid.crowded ? 2 : MOST_ROUNDS);
        solve_positions(solver, axis, round > 1, confined);
        if (confined) break;
        double longest = cover_pushes(solver, axis);
        if (round > LOCAL_ROUNDS && solver->grown_count != 0) {
            cover_all(solver, axis, tl_min(longest, (double)(1u << (round - LOCAL_ROUNDS)) / 2));
        }
        tl_solver_look_again(solver);
    }
    if (round > 0 && !solver->failed) {
        tl_solver_press(solver, axis);
        return;
    }
    for (uint32_t i = 0; i < chain->bead_count; i++) solver->nodes[chain->beads[i].node].bead = TL_NONE;
}
