/*
 * Tiles and bounds. Each one that a body can reach gets a node of its own for the length of a solve, so the rest of
 * the solver knows only pairs, and what is solid to one body says nothing about another.
 */
#include "core/array.h"
#include "core/compiler.h"
#include "physics/solver/solver.h"

void tl_solver_add_scenery(tl_solver *solver, uint32_t body, tl_node scenery, uint32_t sides) {
    if (!TL_RESERVE(solver->nodes, solver->node_capacity, solver->node_count + 1)) {
        solver->failed = true;
        return;
    }
    solver->node_flags |= scenery.flags;
    scenery.flags |= TL_NODE_TILE;
    scenery.first_pair = TL_NONE;
    solver->nodes[solver->node_count] = scenery;
    tl_solver_add_pair(solver, body, solver->node_count++, sides);
}

/* The closed sides, as lines. A body too large for them keeps to the left and the top. */
TL_COLD static void bounds_lines(const tl_solver *solver, const tl_node *node, tl_xy *low, tl_xy *high) {
    *low = (tl_xy){-__builtin_inf(), -__builtin_inf()};
    *high = -*low;
    if (!(node->flags & TL_BODY_BOUNDED)) return;
    const tl_world_settings *settings = &solver->world->settings;
    const tl_body *body = tl_node_body(solver, node);
    bool own = node->flags & TL_BODY_OWN_BOUNDS;
    *low = tl_xy_max(*low, tl_xy_min(own ? body->bounds_min : settings->bounds_min, solver->side_limits[0]));
    *high = tl_xy_min(*high, tl_xy_max(own ? body->bounds_max : settings->bounds_max, solver->side_limits[1]));
    *high = tl_xy_max(*high, *low + node->size);
}

TL_COLD void tl_solver_bounds(const tl_solver *solver, const tl_node *node, tl_xy *low, tl_xy *high) {
    bounds_lines(solver, node, low, high);
    *high -= node->size;
}

TL_COLD void tl_solver_list_bounds(tl_solver *solver, uint32_t index) {
    tl_xy lines[2];
    bounds_lines(solver, &solver->nodes[index], &lines[0], &lines[1]);
    tl_box reach = solver->reach[index];
    uint32_t touched = (reach[0] <= lines[0][TL_X] ? TL_SIDE_LEFT : 0) |
                       (reach[2] >= lines[1][TL_X] ? TL_SIDE_RIGHT : 0) |
                       (reach[1] <= lines[0][TL_Y] ? TL_SIDE_UP : 0) | (reach[3] >= lines[1][TL_Y] ? TL_SIDE_DOWN : 0);
    touched &= ~solver->nodes[index].listed_bounds;
    solver->nodes[index].listed_bounds |= touched;
    for (; touched; touched &= touched - 1) {
        int side = __builtin_ctz(touched);
        int axis = side / 2;
        tl_xy position = {-2 * TL_FARTHEST, -2 * TL_FARTHEST};
        tl_xy size = position * -2;
        position[axis] = lines[side % 2][axis];
        size[axis] = 0;
        tl_solver_add_scenery(
            solver, index, (tl_node){position, position, size, .flags = TL_NODE_BOUNDS | tl_opposite_sides(1u << side)},
            TL_ALL_SIDES);
    }
}

/* A body that starts outside the bounds is brought in, at any distance. */
TL_COLD static void keep_in_bounds(tl_solver *solver, uint32_t index) {
    tl_node *node = &solver->nodes[index];
    tl_xy low;
    tl_xy high;
    tl_solver_bounds(solver, node, &low, &high);
    tl_xy inside = tl_xy_max(tl_xy_min(node->start, high), low);
    if (!tl_xy_any(tl_xy_abs(inside - node->start) > TL_GRAZE) || !tl_xy_all(tl_xy_abs(inside) < TL_FARTHEST)) return;
    node->start = inside;
    /* It still presses on the bounds, but has no need to sweep all the way back to where it was. */
    node->goal = tl_xy_max(tl_xy_min(node->goal, high + 1), low - 1);
    node->flags = (node->flags & ~TL_NODE_HOPS) | TL_NODE_SHIFTED;
    node->solver_flags |= TL_SOLVER_FRESH;
    solver->reach[index] = tl_swept_box(node);
}

static TL_INLINE bool may_meet_bounds(const tl_solver *solver, uint32_t index) {
    uint32_t flags = solver->nodes[index].flags;
    return flags & TL_BODY_BOUNDED &&
           (flags & TL_BODY_OWN_BOUNDS || !tl_box_holds(solver->inside, solver->reach[index]));
}

TL_NOINLINE void tl_solver_list_scenery(tl_solver *solver) {
    for (uint32_t i = 0; i < solver->met_count; i++) {
        if (may_meet_bounds(solver, solver->met[i])) keep_in_bounds(solver, solver->met[i]);
    }
    if (solver->world->map_count != 0 || solver->world->filter) tl_solver_meet_tiles(solver);
    for (uint32_t i = 0; i < solver->met_count && solver->world->settings.bounds_sides != 0; i++) {
        if (may_meet_bounds(solver, solver->met[i])) tl_solver_list_bounds(solver, solver->met[i]);
    }
}
