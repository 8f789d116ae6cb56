/* Lists the pairs that may meet, and keeps that list whole as bodies are pushed beyond where they meant to go. */
#include "core/array.h"
#include "core/compiler.h"
#include "physics/filter.h"
#include "physics/solver/node_shape.h"

enum { UNUSUAL_FLAGS = TL_NODE_IMMOVABLE | TL_BODY_UNPUSHABLE | TL_BODY_SENSOR | TL_BODY_CIRCLE };

/* The more immovable a node, the greater. */
static inline uint32_t firmness(const tl_node *node) {
    return node->flags & (TL_NODE_IMMOVABLE | TL_BODY_UNPUSHABLE) ? (node->flags & TL_NODE_IMMOVABLE) + 1 : 0;
}

static inline uint32_t solidity(const tl_node *a, const tl_node *b) {
    if (!((a->flags | b->flags) & (TL_NODE_IMMOVABLE | TL_BODY_SENSOR))) return TL_PAIR_SOLID;
    if ((a->flags | b->flags) & TL_BODY_SENSOR && !(b->flags & TL_NODE_BOUNDS)) return 0;
    if (!(a->flags & TL_NODE_IMMOVABLE)) return TL_PAIR_SOLID;
    return b->flags & TL_NODE_TILE ? TL_PAIR_MOVER : 0;
}

TL_NOINLINE void tl_solver_add_pair(tl_solver *solver, uint32_t first, uint32_t second, uint32_t sides) {
    if (!TL_RESERVE(solver->pairs, solver->pair_capacity, solver->pair_count + 1)) {
        solver->failed = true;
        return;
    }
    tl_node *a = &solver->nodes[first];
    tl_node *b = &solver->nodes[second];
    uint32_t flags = solidity(a, b);
    if ((a->flags & b->flags & TL_ALL_SIDES) != TL_ALL_SIDES) flags |= TL_PAIR_ONE_WAY;
    if ((a->flags | b->flags) & TL_BODY_CIRCLE && !(b->flags & TL_NODE_TILE)) flags |= TL_PAIR_ROUND;
    if (sides != TL_ALL_SIDES && flags & (TL_PAIR_SOLID | TL_PAIR_MOVER)) {
        flags |= TL_PAIR_GIVEN | sides;
        /* Tracing could carry the two past each other. */
        a->flags |= TL_NODE_PARKED;
        b->flags |= TL_NODE_PARKED;
    } else if (tl_node_depth(a, a->start, b, b->start) > TL_SUNK) {
        flags |= TL_PAIR_OVERLAPPED;
    }
    solver->pair_flags |= flags;
    solver->pairs[solver->pair_count++] = (tl_pair){first, second, flags, 0};
}

/* Drops the grid's pairs of two that both have a state, and lists the bodies of the rest as met. */
TL_NOINLINE static void meet_grid_pairs(tl_solver *solver, uint32_t dropped_state) {
    tl_grid_pair *found = solver->grid.pairs;
    uint8_t *states = solver->states;
    uint32_t *met = solver->met;
    uint32_t met_count = solver->met_count;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = solver->grid.pair_count; i < count; i++) {
        tl_grid_pair pair = found[i];
        uint32_t a = states[pair.a];
        uint32_t b = states[pair.b];
        if (a & b & dropped_state) continue;
        found[kept++] = pair;
        met[met_count] = pair.a;
        met_count += ~a & TL_STATE_MET;
        met[met_count] = pair.b;
        met_count += ~b & TL_STATE_MET;
        states[pair.a] = (uint8_t)(a | TL_STATE_MET);
        states[pair.b] = (uint8_t)(b | TL_STATE_MET);
    }
    solver->grid.pair_count = kept;
    solver->met_count = met_count;
}

/* Puts the newly met in the order of memory, in which many are read and written much faster. */
TL_NOINLINE static void sort_met(tl_solver *solver, uint32_t first) {
    uint8_t *states = solver->states;
    uint32_t *met = solver->met;
    for (uint32_t i = 0; i < first; i++) states[met[i]] ^= TL_STATE_MET;
    for (uint32_t i = 0, next = first, count = solver->body_count; i < count; i++) {
        met[next] = i;
        next += states[i] & TL_STATE_MET;
    }
    for (uint32_t i = 0; i < first; i++) states[met[i]] ^= TL_STATE_MET;
}

/* Lists the grid's pairs from `first` on while they are plain, slow boxes that are apart. Returns where it stopped. */
TL_NOINLINE static uint32_t take_plain_pairs(tl_solver *solver, uint32_t first) {
    const tl_grid_pair *found = solver->grid.pairs;
    const tl_node *nodes = solver->nodes;
    tl_pair *pair = solver->pairs + solver->pair_count;
    uint32_t i = first;
    for (uint32_t count = solver->grid.pair_count; i < count; i++) {
        const tl_node *a = &nodes[found[i].a];
        const tl_node *b = &nodes[found[i].b];
        uint32_t unusual = ((a->flags | b->flags) & UNUSUAL_FLAGS) | (~(a->flags & b->flags) & TL_ALL_SIDES);
        tl_xy depths = tl_node_box_depths(a, a->start, b, b->start);
        if (unusual || tl_xy_all(depths > TL_SUNK) || tl_is_fast_diagonal(a, b) || tl_flies_past(a, b)) break;
        uint32_t staggered = (~tl_xy_bits(depths > TL_GRAZE) >> TL_Y & 1) * TL_PAIR_STAGGERED;
        *pair++ = (tl_pair){found[i].a, found[i].b, TL_PAIR_SOLID | TL_PAIR_CALM | staggered, 0};
    }
    solver->pair_count += i - first;
    return i;
}

static void add_body_pair(tl_solver *solver, tl_grid_pair pair, uint32_t sides) {
    if (firmness(&solver->nodes[pair.a]) > firmness(&solver->nodes[pair.b]))
        tl_solver_add_pair(solver, pair.b, pair.a, tl_opposite_sides(sides));
    else tl_solver_add_pair(solver, pair.a, pair.b, sides);
}

/* Keeps the grid's pairs that may meet on any side. Those that the filter gives a single side are listed at once. */
TL_NOINLINE static void drop_strangers(tl_solver *solver) {
    tl_grid_pair *found = solver->grid.pairs;
    const tl_filter *filter = solver->world->filter;
    uint32_t kept = 0;
    for (uint32_t i = 0, count = solver->grid.pair_count; i < count; i++) {
        const tl_node *a = &solver->nodes[found[i].a];
        const tl_node *b = &solver->nodes[found[i].b];
        if (a->flags & b->flags & TL_BODY_STATIC) continue;
        uint32_t sides = filter                                           ? tl_filter_pair(filter, a->slot, b->slot)
                         : a->category & b->mask && b->category & a->mask ? TL_ALL_SIDES
                                                                          : 0;
        if (sides == TL_ALL_SIDES) found[kept++] = found[i];
        else if (sides != 0) add_body_pair(solver, found[i], sides);
    }
    solver->grid.pair_count = kept;
}

static void take_grid_pairs(tl_solver *solver, uint32_t dropped_state) {
    uint32_t first_met = solver->met_count;
    meet_grid_pairs(solver, dropped_state);
    if (solver->met_count - first_met > solver->body_count / 4) sort_met(solver, first_met);
    tl_solver_read_met(solver, first_met);
    if (solver->world->filter || solver->node_flags & TL_BODY_STATIC || !solver->shared_bits) drop_strangers(solver);
    uint32_t count = solver->grid.pair_count;
    if (!TL_RESERVE(solver->pairs, solver->pair_capacity, solver->pair_count + count)) {
        solver->failed = true;
        return;
    }
    for (uint32_t i = 0; (i = take_plain_pairs(solver, i)) < count; i++)
        add_body_pair(solver, solver->grid.pairs[i], TL_ALL_SIDES);
}

void tl_solver_take_grid_pairs(tl_solver *solver) {
    if (solver->grid.pair_count != 0) take_grid_pairs(solver, 0);
}

void tl_solver_search(tl_solver *solver, uint32_t body, tl_box box) {
    solver->grid.pair_count = 0;
    if (!tl_grid_pair_with(&solver->grid, box + tl_box_flip(solver->slack) * TL_OUTWARD, body)) solver->failed = true;
}

TL_COLD static void build_grid(tl_solver *solver) {
    solver->slack = (tl_box){0};
    if (!tl_grid_build(&solver->grid, solver->reach, solver->roles, solver->body_count)) solver->failed = true;
}

void tl_solver_list_pairs(tl_solver *solver) {
    build_grid(solver);
    if (solver->failed || !tl_grid_find_pairs(&solver->grid)) {
        solver->failed = true;
        return;
    }
    take_grid_pairs(solver, TL_STATE_ASLEEP);
}

TL_NOINLINE void tl_solver_cover(tl_solver *solver, uint32_t index, tl_xy from, tl_xy to) {
    tl_node *node = &solver->nodes[index];
    tl_box *reach = &solver->reach[index];
    tl_box needed = tl_box_around(tl_xy_min(from, to), tl_xy_max(from, to) + node->size);
    solver->states[index] &= ~TL_STATE_DROWSY;
    if (tl_box_holds(*reach, needed) && !(solver->states[index] & TL_STATE_ASLEEP)) return;
    solver->states[index] &= ~TL_STATE_ASLEEP;
    if (!(node->flags & TL_NODE_GROWN)) {
        node->flags |= TL_NODE_GROWN;
        solver->extras[index].listed = *reach;
        solver->grown[solver->grown_count++] = index;
    }
    *reach = tl_box_union(*reach, needed);
}

/* The grid holds reaches as they were. Searching wider makes up for that, until building it afresh is cheaper. */
TL_COLD static void keep_grid_usable(tl_solver *solver) {
    tl_box growth = {0};
    for (uint32_t i = 0; i < solver->grown_count; i++) {
        tl_box change = solver->reach[solver->grown[i]] - solver->extras[solver->grown[i]].listed;
        growth = tl_box_max(growth, tl_box_abs(change));
    }
    solver->slack += growth * (1 + 0x1p-10f);
    tl_box cells = solver->slack / solver->grid.typical_extent;
    float wasted_cells = (2 + cells[0] + cells[2]) * (2 + cells[1] + cells[3]) - 4;
    if (wasted_cells * (float)solver->grown_count > 4 * (float)solver->body_count) build_grid(solver);
}

static void look_for_bodies(tl_solver *solver, uint32_t index) {
    tl_grid *grid = &solver->grid;
    tl_box reach = solver->reach[index];
    tl_solver_search(solver, index, reach);

    uint32_t new_count = 0;
    for (uint32_t i = 0; i < grid->pair_count; i++) {
        uint32_t other = grid->pairs[i].b;
        if (!tl_boxes_touch(reach, solver->reach[other])) continue;
        if (other <= index && tl_solver_has_flag(solver, other, TL_NODE_GROWN)) continue;
        if (tl_boxes_touch(solver->extras[index].listed, tl_listed_reach(solver, other))) continue;
        grid->pairs[new_count++] = grid->pairs[i];
    }
    grid->pair_count = new_count;
    tl_solver_take_grid_pairs(solver);
}

void tl_solver_look_again(tl_solver *solver) {
    if (solver->grown_count == 0) return;
    for (uint32_t i = 0; i < solver->grown_count && !solver->failed; i++) {
        if (solver->states[solver->grown[i]] & TL_STATE_UNLISTED) tl_solver_list_woken(solver, solver->grown[i]);
    }
    keep_grid_usable(solver);
    for (uint32_t i = 0; i < solver->grown_count && !solver->failed; i++) {
        uint32_t index = solver->grown[i];
        tl_solver_list_bounds(solver, index);
        tl_solver_list_tiles(solver, index, solver->reach[index], &solver->extras[index].listed, false);
        if (solver->roles[index] != TL_GRID_ABSENT) look_for_bodies(solver, index);
    }
    for (uint32_t i = 0; i < solver->grown_count; i++) solver->nodes[solver->grown[i]].flags &= ~TL_NODE_GROWN;
    solver->grown_count = 0;
}

/* All that is kept for each pair grows with the pairs, so that no phase that seldom runs allocates in a steady step. */
TL_COLD static bool reserve_for_pairs(tl_solver *solver) {
    uint32_t capacity = solver->pair_capacity;
    if (solver->work_capacity < capacity && !solver->failed) {
        solver->failed = !TL_RESIZE(solver->picks, capacity + 1) || !TL_RESIZE(solver->next_pairs, capacity) ||
                         !TL_RESIZE(solver->stops, capacity) || !TL_RESIZE(solver->chain.links, capacity) ||
                         !TL_RESIZE(solver->chain.sorted, capacity);
        if (!solver->failed) solver->work_capacity = capacity;
    }
    return !solver->failed;
}

/* Often half are picked, so this must not branch. */
TL_NOINLINE uint32_t tl_solver_pick_pairs(tl_solver *solver, uint32_t first, uint32_t all, uint32_t none) {
    if (!reserve_for_pairs(solver)) return 0;
    const tl_pair *pairs = solver->pairs;
    uint32_t *pick = solver->picks;
    for (uint32_t i = first, count = solver->pair_count; i < count; i++) {
        *pick = i;
        pick += (pairs[i].flags & (all | none)) == all;
    }
    return (uint32_t)(pick - solver->picks);
}

TL_COLD bool tl_solver_link_pairs(tl_solver *solver, uint32_t kind, uint32_t first) {
    if (!reserve_for_pairs(solver)) return false;
    for (uint32_t i = 0; first == 0 && i < solver->met_count; i++) solver->nodes[solver->met[i]].first_pair = TL_NONE;
    for (uint32_t i = solver->body_count; first == 0 && i < solver->node_count; i++)
        solver->nodes[i].first_pair = TL_NONE;
    for (uint32_t i = first; i < solver->pair_count; i++) {
        const tl_pair *pair = &solver->pairs[i];
        if ((pair->flags & (kind | TL_PAIR_OVERLAPPED)) != kind) continue;
        for (int end = 0; end < 2; end++) {
            tl_node *node = &solver->nodes[end ? pair->b : pair->a];
            solver->next_pairs[i][end] = node->first_pair;
            node->first_pair = i;
        }
    }
    return true;
}
