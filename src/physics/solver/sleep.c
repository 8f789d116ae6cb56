/*
 * A body that its own pull or belt presses straight into a wall, or into a sleeper that is pressed the same way, would
 * come out of every step as it went in. So it sleeps: it keeps its flags and its place in the grid, and costs no more.
 *
 * A sleeper that something comes near is solved like any body, with a prop in place of all that it rests on. If that
 * moves it, it wakes in the same step, with the pairs that it was spared. docs/physics-solver.md has the rest.
 */
#include "physics/solver/node_shape.h"

/* A push this long counts as one beyond doubt. */
#define FIRM_PUSH TL_SUNK

TL_COLD void tl_world_wake(tl_world *world) {
    world->knows_belts = false;
    if (world->is_awake || world->filter != NULL) return;
    world->is_awake = true;
    for (uint32_t slot = 0; slot < world->slot_count; slot++) tl_body_wake(&world->bodies[slot]);
}

/* The side that a motion leads straight toward, or zero. */
TL_COLD static uint32_t side_toward(tl_xy motion) {
    int axis = motion[TL_X] == 0;
    double along = axis ? motion[TL_Y] : motion[TL_X];
    if ((!axis && motion[TL_Y] != 0) || !(tl_abs(along) > FIRM_PUSH)) return 0;
    return tl_low_side(axis) << (along > 0);
}

/* Whether `b` lies flush against one side of `a`, and is solid to it there. */
TL_COLD static bool rests_on(const tl_node *a, const tl_node *b, uint32_t side) {
    if (!(side & tl_solid_sides(a, b)) || (a->flags | b->flags) & (TL_BODY_CIRCLE | TL_BODY_SENSOR)) return false;
    uint32_t axis_bit = side >= TL_SIDE_UP ? 2 : 1;
    tl_xy gaps = side & (TL_SIDE_RIGHT | TL_SIDE_DOWN) ? b->start - a->size - a->start : b->start + b->size - a->start;
    return tl_xy_bits(tl_xy_abs(gaps) <= TL_ROUNDING) & axis_bit &&
           tl_xy_bits(tl_node_box_depths(a, a->start, b, b->start) > TL_GRAZE) & ~axis_bit;
}

/* Drops the scenery that a body has just been paired with. */
TL_COLD static void take_belts(tl_solver *solver, uint32_t index) {
    uint32_t node_count = solver->node_count;
    uint32_t pair_count = solver->pair_count;
    tl_solver_list_tiles(solver, index, solver->reach[index], NULL, true);
    solver->node_count = node_count;
    solver->pair_count = pair_count;
}

TL_COLD void tl_solver_prop_up(tl_solver *solver, uint32_t index) {
    tl_node *node = &solver->nodes[index];
    tl_body *body = tl_node_body(solver, node);
    solver->extras[index].prop = TL_NONE;
    if (node->flags & TL_NODE_IMMOVABLE || body->blocked == 0) return;
    uint32_t side = body->blocked;
    tl_integrate_body(solver->world, body, solver->dt);
    node->goal = body->position;
    node->velocity = body->velocity;
    node->solver_flags = (uint16_t)body->solver_flags;
    take_belts(solver, index);

    node = &solver->nodes[index];
    int axis = side >= TL_SIDE_UP;
    if (axis == TL_X && solver->is_past_x) {
        node->goal = node->start;
        node->velocity = (tl_xy){0, 0};
        node->blocked = (uint8_t)side;
        return;
    }
    tl_xy position = node->start;
    tl_xy size = node->size;
    if (side == tl_high_side(axis)) TL_ON(position, axis) += TL_ON(size, axis);
    TL_ON(size, axis) = 0;
    uint32_t pair = solver->pair_count;
    tl_solver_add_scenery(solver, index,
                          (tl_node){position, position, size, .flags = TL_NODE_PROP | TL_NODE_BOUNDS | TL_ALL_SIDES},
                          TL_ALL_SIDES);
    if (solver->pair_count > pair) solver->extras[index].prop = pair;
}

TL_NOINLINE uint32_t tl_solver_find_unsupported(const tl_solver *solver, uint32_t first) {
    if (solver->sleeper_count == 0) return solver->body_count;
    const uint8_t *states = solver->states;
    const uint32_t *supports = solver->supports;
    uint32_t i = first;
    for (uint32_t count = solver->body_count; i < count; i++) {
        if (states[i] & TL_STATE_ASLEEP && !(states[supports[i]] & TL_STATE_ASLEEP)) break;
    }
    return i;
}

TL_COLD void tl_solver_wake(tl_solver *solver, uint32_t index) {
    tl_solver_meet(solver, index);
    tl_solver_cover(solver, index, solver->nodes[index].start, solver->nodes[index].goal);
}

/* Marks the pairs from `first` on, which are of sleepers that are blocked, as solving them would have. */
TL_COLD static void press_sleepers(tl_solver *solver, uint32_t first) {
    for (uint32_t i = first; i < solver->pair_count; i++) {
        tl_pair *pair = &solver->pairs[i];
        const tl_node *a = &solver->nodes[pair->a];
        const tl_node *b = &solver->nodes[pair->b];
        uint32_t side = rests_on(a, b, a->blocked)   ? a->blocked
                        : rests_on(b, a, b->blocked) ? tl_opposite_sides(b->blocked)
                                                     : 0;
        int axis = side >= TL_SIDE_UP;
        bool resists =
            b->flags & TL_NODE_IMMOVABLE || (a->blocked & tl_axis_sides(axis) && b->blocked & tl_axis_sides(axis));
        if (side == 0 || !resists || !(pair->flags & TL_PAIR_SOLID)) continue;
        pair->flags |= side | TL_PAIR_PRESSED | (uint32_t)(a->blocked | b->blocked) << TL_PAIR_HELD_SHIFT;
        double closing = TL_ON(a->goal, axis) - TL_ON(a->start, axis) - (TL_ON(b->goal, axis) - TL_ON(b->start, axis));
        pair->depth = (float)tl_max(0, side == tl_high_side(axis) ? closing : -closing);
    }
}

TL_COLD void tl_solver_list_woken(tl_solver *solver, uint32_t index) {
    tl_grid *grid = &solver->grid;
    tl_box listed = solver->extras[index].listed;
    uint32_t prop = solver->extras[index].prop;
    if (prop != TL_NONE) solver->pairs[prop].flags = 0;
    solver->states[index] &= ~TL_STATE_UNLISTED;
    solver->has_woken = true;
    tl_solver_wake(solver, index);
    uint32_t first_pair = solver->pair_count;
    tl_solver_list_bounds(solver, index);
    tl_solver_list_tiles(solver, index, listed, NULL, false);

    tl_solver_search(solver, index, listed);
    uint32_t count = 0;
    for (uint32_t i = 0; i < grid->pair_count; i++) {
        uint32_t other = grid->pairs[i].b;
        if (solver->states[other] & TL_STATE_UNLISTED && tl_boxes_touch(listed, tl_listed_reach(solver, other)))
            grid->pairs[count++] = grid->pairs[i];
    }
    grid->pair_count = count;
    tl_solver_take_grid_pairs(solver);
    if (solver->is_past_x) press_sleepers(solver, first_pair);

    /* Waking the neighbours now spares a round of solving for each. What it rests on is likely to stay. */
    for (uint32_t i = 0; i < grid->pair_count; i++) {
        const tl_node *other = &solver->nodes[grid->pairs[i].b];
        if (!(other->flags & TL_NODE_IMMOVABLE) &&
            !rests_on(&solver->nodes[index], other, side_toward(other->goal - other->start)))
            tl_solver_wake(solver, grid->pairs[i].b);
    }
}

/* Whether a body has ended the step as it began, stopped on the one side that its own pull and belts lead toward. */
TL_COLD static bool is_resting(const tl_solver *solver, uint32_t index) {
    const tl_node *node = &solver->nodes[index];
    const tl_body *body = tl_node_body(solver, node);
    const tl_node_extra *extra = &solver->extras[index];
    if (node->flags & TL_BODY_UNPUSHABLE) return false;
    if (node->next_solver_flags != 0 || !tl_xy_all((node->goal == body->previous) & (node->velocity == 0)))
        return false;
    tl_xy belt = node->flags & TL_NODE_CARRIED ? extra->carry_low + extra->carry_high : (tl_xy){0, 0};
    tl_xy pull = body->velocity * solver->dt;
    /* A belt and a pull at odds would balance otherwise in a step of another length. A prop must fit to the bit. */
    return side_toward(belt + pull) == node->blocked &&
           tl_xy_all((belt * pull >= 0) & (node->start + node->size - node->size == node->start));
}

TL_COLD static void lay_on(tl_solver *solver, uint32_t index, uint32_t other) {
    tl_node *node = &solver->nodes[index];
    const tl_node *support = &solver->nodes[other];
    bool is_scenery = support->flags & TL_NODE_TILE;
    bool holds = support->flags & TL_BODY_STATIC
                     ? support->solver_flags & TL_SOLVER_ASLEEP
                     : support->next_solver_flags & TL_SOLVER_ASLEEP && support->blocked == node->blocked;
    if (!(is_scenery || holds) || !rests_on(node, support, node->blocked)) return;
    solver->states[index] &= ~TL_STATE_RESTING;
    node->next_solver_flags = TL_SOLVER_ASLEEP;
    tl_node_body(solver, node)->support = is_scenery ? index : other;
}

TL_NOINLINE static void lay_resting(tl_solver *solver, uint32_t first, uint32_t stride) {
    const uint8_t *states = solver->states;
    for (uint32_t i = first; i < solver->pair_count; i += stride) {
        tl_pair pair = solver->pairs[i];
        if ((pair.flags & (TL_PAIR_SOLID | TL_PAIR_OVERLAPPED)) != TL_PAIR_SOLID) continue;
        if (states[pair.a] & TL_STATE_RESTING) lay_on(solver, pair.a, pair.b);
        if (pair.b < solver->body_count && states[pair.b] & TL_STATE_RESTING) lay_on(solver, pair.b, pair.a);
    }
}

TL_NOINLINE void tl_solver_fall_asleep(tl_solver *solver) {
    uint8_t *states = solver->states;
    uint32_t sides = 0;
    for (uint32_t i = 0; i < solver->met_count; i++) {
        uint32_t index = solver->met[i];
        tl_node *node = &solver->nodes[index];
        if (!(states[index] & (TL_STATE_DROWSY | TL_STATE_ASLEEP)) || node->blocked == 0 || !is_resting(solver, index))
            continue;
        if (states[index] & TL_STATE_ASLEEP) {
            node->next_solver_flags = TL_SOLVER_ASLEEP;
        } else {
            states[index] |= TL_STATE_RESTING;
            sides |= node->blocked;
        }
    }
    /* Pairs mostly run down and to the right, so one way or the other takes a stack at once. The rest follow later. */
    if (sides & (TL_SIDE_RIGHT | TL_SIDE_DOWN)) lay_resting(solver, solver->pair_count - 1, UINT32_MAX);
    if (sides & (TL_SIDE_LEFT | TL_SIDE_UP)) lay_resting(solver, 0, 1);
}

TL_COLD void tl_solver_report_sleepers(tl_solver *solver) {
    uint32_t pressing = TL_EVENT_COLLIDE | TL_EVENT_TILE | TL_EVENT_TILE_STOP;
    if (solver->sleeper_count == 0 || !(solver->wanted_events & pressing)) return;
    solver->sleeper_count = solver->met_count = solver->pair_count = 0;
    solver->node_count = solver->body_count;
    for (uint32_t i = 0; i < solver->body_count; i++) {
        bool slept = solver->states[i] & TL_STATE_UNLISTED;
        bool presses = slept && !(tl_solver_body(solver, i)->flags & TL_BODY_STATIC);
        solver->states[i] = presses ? TL_STATE_MET : slept ? 0 : TL_STATE_ABSENT;
        if (!slept) solver->roles[i] = TL_GRID_ABSENT;
        if (presses) solver->met[solver->met_count++] = i;
    }
    if (solver->met_count == 0) return;
    tl_solver_read_met(solver, 0);
    for (uint32_t i = 0; i < solver->met_count; i++) {
        tl_node *node = &solver->nodes[solver->met[i]];
        node->start = node->goal;
        node->goal += tl_next_velocity(solver->world, tl_node_body(solver, node), solver->dt) * solver->dt;
    }
    tl_solver_list_scenery(solver);
    tl_solver_list_pairs(solver);
    for (uint32_t i = 0; i < solver->met_count; i++) {
        tl_node *node = &solver->nodes[solver->met[i]];
        node->blocked = (uint8_t)side_toward(node->goal - node->start);
    }
    press_sleepers(solver, 0);
    for (uint32_t i = 0; i < solver->met_count; i++)
        solver->nodes[solver->met[i]].goal = solver->nodes[solver->met[i]].start;
    tl_solver_report(solver);
}
