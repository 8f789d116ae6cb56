/* Lists the pairs that may meet, and keeps that list whole as bodies are pushed beyond where they meant to go. */
#include "core/array.h"
#include "core/compiler.h"
#include "physics/referee.h"
#include "physics/shape.h"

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

TL_NOINLINE void tl_solver_add_pair(tl_solver *solver, uint32_t first, uint32_t second) {
    if (!TL_RESERVE(solver->pairs, solver->pair_capacity, solver->pair_count + 1)) {
        solver->failed = true;
        return;
    }
    const tl_node *a = &solver->nodes[first];
    const tl_node *b = &solver->nodes[second];
    uint32_t flags = solidity(a, b);
    if ((a->flags & b->flags & TL_ALL_SIDES) != TL_ALL_SIDES) flags |= TL_PAIR_ONE_WAY;
    if ((a->flags | b->flags) & TL_BODY_CIRCLE && !(b->flags & TL_NODE_TILE)) flags |= TL_PAIR_ROUND;
    if (tl_xy_all(tl_box_depths(a, a->start, b, b->start) > TL_SUNK) && tl_depth(a, a->start, b, b->start) > TL_SUNK) {
        flags |= TL_PAIR_OVERLAPPED;
    }
    solver->pair_flags |= flags;
    solver->touched[first] = solver->touched[second < solver->body_count ? second : first] = true;
    solver->pairs[solver->pair_count++] = (tl_pair){first, second, flags, 0};
}

TL_NOINLINE void tl_solver_take_grid_pairs(tl_solver *solver) {
    uint32_t count = solver->grid.pair_count;
    if (!TL_RESERVE(solver->pairs, solver->pair_capacity, solver->pair_count + count)) {
        solver->failed = true;
        return;
    }
    const tl_grid_pair *found = solver->grid.pairs;
    const tl_node *nodes = solver->nodes;
    tl_pair *pairs = solver->pairs;
    bool *touched = solver->touched;
    tl_referee *referee = solver->world->referee;
    for (uint32_t i = 0; i < count; i++) {
        tl_grid_pair pair = found[i];
        const tl_node *a = &nodes[pair.a];
        const tl_node *b = &nodes[pair.b];
        uint32_t both = a->flags & b->flags;
        uint32_t unusual = ((a->flags | b->flags) & UNUSUAL_FLAGS) | (~both & TL_ALL_SIDES);
        if (both & TL_BODY_STATIC) continue;
        if (referee ? !tl_referee_pair(referee, a->slot, b->slot) : !(a->category & b->mask && b->category & a->mask))
            continue;

        /* Most pairs are two plain boxes that are apart. */
        if (!unusual && !tl_xy_all(tl_box_depths(a, a->start, b, b->start) > TL_SUNK)) {
            pairs[solver->pair_count++] = (tl_pair){pair.a, pair.b, TL_PAIR_SOLID, 0};
            touched[pair.a] = touched[pair.b] = true;
        } else if (firmness(a) > firmness(b)) {
            tl_solver_add_pair(solver, pair.b, pair.a);
        } else {
            tl_solver_add_pair(solver, pair.a, pair.b);
        }
    }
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
    tl_solver_take_grid_pairs(solver);
}

TL_NOINLINE void tl_solver_cover(tl_solver *solver, uint32_t index, tl_xy from, tl_xy to) {
    tl_node *node = &solver->nodes[index];
    tl_box *reach = &solver->reach[index];
    tl_box needed = tl_box_around(tl_xy_min(from, to), tl_xy_max(from, to) + node->size);
    if (tl_box_holds(*reach, needed)) return;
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

static inline tl_box listed_reach(const tl_solver *solver, uint32_t index) {
    return solver->nodes[index].flags & TL_NODE_GROWN ? solver->extras[index].listed : solver->reach[index];
}

static void look_for_bodies(tl_solver *solver, uint32_t index) {
    tl_grid *grid = &solver->grid;
    tl_box reach = solver->reach[index];

    grid->pair_count = 0;
    if (!tl_grid_query(grid, reach + tl_box_flip(solver->slack) * TL_OUTWARD, index)) solver->failed = true;

    uint32_t new_count = 0;
    for (uint32_t i = 0; i < grid->pair_count; i++) {
        uint32_t other = grid->pairs[i].b;
        if (!tl_boxes_touch(reach, solver->reach[other])) continue;
        if (other <= index && solver->nodes[other].flags & TL_NODE_GROWN) continue;
        if (tl_boxes_touch(solver->extras[index].listed, listed_reach(solver, other))) continue;
        grid->pairs[new_count++] = grid->pairs[i];
    }
    grid->pair_count = new_count;
    tl_solver_take_grid_pairs(solver);
}

void tl_solver_look_again(tl_solver *solver) {
    if (solver->grown_count == 0) return;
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

TL_COLD bool tl_solver_link_pairs(tl_solver *solver, uint32_t kind, uint32_t first) {
    if (!TL_RESERVE(solver->next_pairs, solver->next_pair_capacity, solver->pair_count)) solver->failed = true;
    if (solver->failed) return false;
    for (uint32_t i = 0; first == 0 && i < solver->body_count; i++) solver->nodes[i].first_pair = TL_NONE;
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
