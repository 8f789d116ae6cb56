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
    return (tl_xy){axis == TL_X ? node->start[TL_X] : node->goal[TL_X], node->start[TL_Y]};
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
    *out = a_is_low ? (constraint){pair->a, pair->b, a->size[axis]} : (constraint){pair->b, pair->a, b->size[axis]};
    if (!struck) out->span -= tl_corner_inset(tl_pair_radius(a, b), cross_depth);
    if (overlapped) return true;
    if (!struck && tl_depth(a, at_a, b, at_b) > TL_SUNK) return false;

    /* Near a tangent, an overlap of a rounding error is long when measured along the axis. It must not push. */
    if (pair->flags & TL_PAIR_ROUND) out->span = tl_min(out->span, (a_is_low ? at_b - at_a : at_a - at_b)[axis]);
    return true;
}

static inline bool constrain(const tl_solver *solver, const tl_pair *pair, int axis, constraint *out) {
    const tl_node *a = &solver->nodes[pair->a];
    const tl_node *b = &solver->nodes[pair->b];
    if (pair->flags & (TL_PAIR_ROUND | TL_PAIR_OVERLAPPED | TL_PAIR_STRUCK) ||
        (a->flags & b->flags & TL_ALL_SIDES) != TL_ALL_SIDES) {
        return constrain_special(solver, pair, axis, out);
    }
    const double *cross_a = (const double *)(axis == TL_X ? &a->start : &a->goal) + !axis;
    const double *cross_b = (const double *)(axis == TL_X ? &b->start : &b->goal) + !axis;
    double cross_depth = tl_min(*cross_a + a->size[!axis] - *cross_b, *cross_b + b->size[!axis] - *cross_a);
    double past_b = a->start[axis] + a->size[axis] - b->start[axis];
    double past_a = b->start[axis] + b->size[axis] - a->start[axis];
    bool a_is_low = past_b < past_a;
    out->low = a_is_low ? pair->a : pair->b;
    out->high = a_is_low ? pair->b : pair->a;
    out->span = solver->nodes[out->low].size[axis];
    return (cross_depth > TL_GRAZE) & (tl_min(past_a, past_b) <= TL_SUNK);
}

static inline uint32_t bead_for(tl_solver *solver, uint32_t index, int axis) {
    tl_node *node = &solver->nodes[index];
    if (node->bead != TL_NONE) return node->bead;
    tl_chain *chain = &solver->chain;
    tl_bead *bead = &chain->beads[chain->bead_count];
    bead->want = bead->value = node->goal[axis];
    bead->node = index;
    bead->weight = node->weight;
    bead->stubborn = node->flags & TL_BODY_UNPUSHABLE;
    chain->has_stubborn |= bead->stubborn;
    return node->bead = chain->bead_count++;
}

/* Adds the pairs from `first` on to the chain. Returns whether the beads' present values break any of them. */
static bool add_constraints(tl_solver *solver, uint32_t kind, int axis, uint32_t first) {
    tl_chain *chain = &solver->chain;
    uint32_t most = solver->pair_count - first;
    if (!TL_RESERVE(chain->beads, chain->bead_capacity, solver->body_count) ||
        !TL_RESERVE(chain->links, chain->link_capacity, chain->link_count + most) ||
        !TL_RESERVE(solver->stops, solver->stop_capacity, solver->stop_count + most)) {
        solver->failed = true;
        return false;
    }
    const tl_bead *beads = chain->beads;
    double worst = 0;
    for (uint32_t i = first; i < solver->pair_count; i++) {
        const tl_pair *pair = &solver->pairs[i];
        constraint found;
        if (!(pair->flags & kind) || !constrain(solver, pair, axis, &found)) continue;
        const tl_node *b = &solver->nodes[pair->b];
        if (b->flags & TL_NODE_IMMOVABLE) {
            bool upper = found.high == pair->b;
            double limit = upper ? b->goal[axis] - found.span : b->goal[axis] + found.span;
            uint32_t bead = bead_for(solver, pair->a, axis);
            solver->stops[solver->stop_count++] = (tl_stop){limit, bead, i, upper};
            worst = tl_max(worst, upper ? beads[bead].value - limit : limit - beads[bead].value);
        } else {
            uint32_t low = bead_for(solver, found.low, axis);
            uint32_t high = bead_for(solver, found.high, axis);
            chain->links[chain->link_count++] = (tl_link){found.span, low, high, i, 0};
            worst = tl_max(worst, beads[low].value + found.span - beads[high].value);
        }
    }
    return worst > TL_ROUNDING;
}

/* The last resort: a body that stays inside its reach meets nothing that is not listed. */
TL_COLD static void confine_to_reach(tl_solver *solver, int axis) {
    for (uint32_t i = 0; i < solver->chain.bead_count; i++) {
        tl_bead *bead = &solver->chain.beads[i];
        tl_box reach = solver->reach[bead->node];
        bead->low = tl_max(bead->low, reach[axis]);
        bead->high = tl_min(bead->high, reach[axis + 2] - solver->nodes[bead->node].size[axis]);
    }
}

static void solve_positions(tl_solver *solver, int axis, bool confined) {
    tl_chain *chain = &solver->chain;
    tl_bead *beads = chain->beads;
    for (uint32_t i = 0; i < chain->bead_count; i++) {
        const tl_node *node = &solver->nodes[beads[i].node];
        beads[i].start = node->start[axis];
        beads[i].low = -__builtin_inf();
        beads[i].high = __builtin_inf();
        if (TL_UNLIKELY(node->outcome & TL_MEMORY_STUCK)) beads[i].low = beads[i].high = beads[i].start;
    }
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
static double cover_pushes(tl_solver *solver, int axis) {
    double longest = 0;
    for (uint32_t i = 0; i < solver->chain.bead_count; i++) {
        const tl_bead *bead = &solver->chain.beads[i];
        const tl_node *node = &solver->nodes[bead->node];
        double start = node->start[axis];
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
        const tl_node *node = &solver->nodes[i];
        if (!(node->flags & TL_NODE_IMMOVABLE)) tl_solver_cover(solver, i, node->start - offset, node->start + offset);
    }
}

void tl_solver_solve_axis(tl_solver *solver, uint32_t kind, int axis) {
    tl_chain *chain = &solver->chain;
    chain->bead_count = chain->link_count = solver->stop_count = 0;
    chain->has_stubborn = false;
    uint32_t constrained = 0;
    int round = 0;
    while (add_constraints(solver, kind, axis, constrained)) {
        constrained = solver->pair_count;
        if (!tl_chain_sort(chain)) solver->failed = true;
        if (solver->failed) break;
        bool confined = ++round == (solver->grid.crowded ? 2 : MOST_ROUNDS);
        solve_positions(solver, axis, confined);
        if (confined) break;
        double longest = cover_pushes(solver, axis);
        if (round > LOCAL_ROUNDS && solver->grown_count != 0) {
            cover_all(solver, axis, tl_min(longest, (double)(1u << (round - LOCAL_ROUNDS)) / 2));
        }
        tl_solver_look_again(solver);
    }
    if (round > 0 && !solver->failed) tl_solver_press(solver, axis);
    for (uint32_t i = 0; i < chain->bead_count; i++) solver->nodes[chain->beads[i].node].bead = TL_NONE;
}
