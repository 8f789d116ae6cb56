/* Belts and moving platforms, which add to where a body means to go but not to its velocity. */
#include "core/array.h"
#include "core/compiler.h"
#include "physics/solver/node_shape.h"

TL_NOINLINE void tl_solver_add_carry(tl_solver *solver, uint32_t index, tl_xy distance) {
    tl_add_carry(&solver->nodes[index], &solver->extras[index], distance);
}

TL_COLD static void carry(tl_solver *solver, uint32_t index, tl_xy distance) {
    if (solver->nodes[index].next_solver_flags & TL_SOLVER_STUCK) return;
    tl_solver_add_carry(solver, index, distance);
    tl_solver_cover(solver, index, solver->nodes[index].start, solver->nodes[index].goal);
}

/* Where a body means to go by itself. */
TL_COLD static tl_xy own_motion(const tl_solver *solver, uint32_t index) {
    const tl_node *node = &solver->nodes[index];
    tl_xy motion = node->goal - node->start;
    const tl_node_extra *extra = &solver->extras[index];
    return node->flags & TL_NODE_CARRIED ? motion - (extra->carry_low + extra->carry_high) : motion;
}

/* The side of `a` that squarely faces `b`, or zero, and the gap between them. */
TL_COLD static uint32_t facing_side(const tl_solver *solver, const tl_pair *pair, double *gap) {
    const tl_node *a = &solver->nodes[pair->a];
    const tl_node *b = &solver->nodes[pair->b];
    *gap = 0;
    if (pair->flags & TL_PAIR_OVERLAPPED) return pair->flags & TL_ALL_SIDES;
    if (pair->flags & TL_PAIR_GIVEN) {
        uint32_t side = pair->flags & TL_ALL_SIDES;
        double through = tl_depth_through(tl_node_box(a, a->start), tl_node_box(b, b->start), side);
        if (through < -TL_SUNK) *gap = -through;
        return tl_swept_cross_depth(a, b, tl_axis_of(side)) > TL_GRAZE ? side : 0;
    }
    tl_xy depths = tl_node_box_depths(a, a->start, b, b->start);
    double depth = tl_node_depth(a, a->start, b, b->start);
    int axis = depths[TL_Y] <= depths[TL_X];
    if (tl_max(depths[TL_X], depths[TL_Y]) <= TL_GRAZE) return 0;
    if (depth < -TL_SUNK) *gap = -depth;
    return tl_facing_sides(solver, pair) & tl_axis_sides(axis) & tl_solid_sides(a, b);
}

/* A callback may have started a jump since the step began, so settling looks at the velocity again. */
TL_COLD static bool clings_to(const tl_solver *solver, const tl_node *node, uint32_t side) {
    return node->solver_flags >> TL_SOLVER_CLING_SHIFT & side &&
           (solver->dt != 0 || tl_clinging_sides(solver->world, tl_node_body(solver, node)) & side);
}

/* A rider on a floor that drops away takes the floor's velocity, and no resting rider bounces. */
TL_COLD static void keep_up(const tl_solver *solver, tl_node *rider, const tl_node *floor, uint32_t side) {
    int axis = side >= TL_SIDE_UP;
    double own = TL_ON(rider->velocity, axis);
    double other = floor->flags & (TL_NODE_TILE | TL_BODY_STATIC) ? 0 : TL_ON(floor->velocity, axis);
    TL_ON(rider->velocity, axis) = side == tl_high_side(axis) ? tl_max(own, other) : tl_min(own, other);
    TL_ON(tl_node_body(solver, rider)->support_velocity, axis) = other;
    if (!(rider->solver_flags & TL_SOLVER_FRESH) || TL_ON(rider->velocity, axis) != own) rider->follows |= 1u << axis;
}

/* A body is carried from the step in which it lands. */
TL_COLD static void ride(tl_solver *solver, const tl_pair *pair) {
    double gap = 0;
    uint32_t side = facing_side(solver, pair, &gap);
    if (side == 0) return;
    int axis = side >= TL_SIDE_UP;
    double toward = side == tl_high_side(axis) ? 1 : -1;
    tl_node *rider = &solver->nodes[pair->a];
    const tl_node *carrier = &solver->nodes[pair->b];
    tl_xy moved = carrier->goal - carrier->start;
    bool presses = (own_motion(solver, pair->a) - moved)[axis] * toward > gap + TL_ROUNDING;
    bool clings = gap == 0 && clings_to(solver, rider, side);
    if (!presses && !clings) return;

    /* A body does not stand on a ceiling that it bumps. Phaser's platforms carry it all the same. */
    const tl_world_settings *settings = &solver->world->settings;
    double weight = tl_body_pull(solver->world, tl_node_body(solver, rider))[axis] * toward;
    if (weight < 0 && (!settings->phaser_rebound || carrier->flags & TL_NODE_TILE)) return;

    tl_xy distance = carrier->belt * solver->dt;
    if (carrier->flags & TL_NODE_TILE) {
        /* A layer has no flags, so its rider's decides. */
        if (!(rider->flags & TL_BODY_CARRIES_WRITES)) moved = (tl_xy){0, 0};
        distance[TL_X] += moved[TL_X];
    } else {
        const tl_body *body = tl_node_body(solver, carrier);
        if (!(carrier->flags & TL_BODY_CARRIES_WRITES)) moved -= body->written;
        /* Friction lets a body slide on a wall, but sideways gravity makes that its floor. */
        bool is_floor = !settings->phaser_rebound && settings->gravity[TL_Y] == 0 && settings->gravity[axis] != 0;
        distance = body->surface_velocity * solver->dt + (is_floor ? moved : moved * body->friction);
    }
    TL_ON(distance, axis) = 0;
    if (clings) {
        /* If the floor drops away the rider keeps up, and presses on it as hard as it would at rest. */
        const tl_body *body = tl_node_body(solver, rider);
        tl_xy lag = moved - body->velocity * solver->dt;
        tl_xy pressed = lag + tl_body_pull(solver->world, body) * solver->dt * solver->dt;
        if (TL_ON(lag, axis) * toward >= 0) TL_ON(distance, axis) = TL_ON(pressed, axis);
        keep_up(solver, rider, carrier, side);
    }
    carry(solver, pair->a, distance);
    if (rider->flags & TL_NODE_CARRIED) rider->flags |= TL_NODE_RIDES;
    solver->node_flags |= TL_NODE_RIDES;
}

TL_COLD static void ride_sensor(tl_solver *solver, uint32_t index, const tl_node *sensor) {
    uint32_t belt = TL_BODY_SENSOR | TL_NODE_CARRIER;
    if ((sensor->flags & belt) != belt || sensor->flags & TL_NODE_TILE || index >= solver->body_count) return;
    carry(solver, index, tl_node_body(solver, sensor)->surface_velocity * solver->dt);
}

/* How far a body has been moved along an axis from where it meant to go by itself, within what carries it. */
TL_COLD static double carried_distance(const tl_solver *solver, uint32_t index, int axis) {
    const tl_node *node = &solver->nodes[index];
    const tl_node_extra *extra = &solver->extras[index];
    if (!(node->flags & TL_NODE_CARRIED)) return 0;
    tl_xy moved = node->goal - tl_node_body(solver, node)->position;
    return tl_xy_max(tl_xy_min(moved, extra->carry_high), extra->carry_low)[axis];
}

/* Carries the other body of a pair if it stands on `base`. Returns whether that has yet to be passed on. */
TL_COLD static bool carry_upper(tl_solver *solver, tl_pair *pair, uint32_t base, int axis) {
    uint32_t index = pair->a == base ? pair->b : pair->a;
    tl_node *upper = &solver->nodes[index];
    if (upper->flags & TL_NODE_IMMOVABLE || upper->next_solver_flags & TL_SOLVER_STUCK ||
        solver->states[index] & TL_STATE_SEEN)
        return false;
    if (axis == TL_Y) {
        double gap = 0;
        uint32_t side = facing_side(solver, pair, &gap) & tl_axis_sides(TL_Y);
        if (pair->a == base) side = tl_opposite_sides(side);
        if (gap != 0 || !clings_to(solver, upper, side)) return false;
        keep_up(solver, upper, &solver->nodes[base], side);
        pair->flags |= TL_PAIR_STACKED;
    }
    if (!(pair->flags & TL_PAIR_STACKED)) return false;

    tl_xy distance = {0, 0};
    TL_ON(distance, axis) = carried_distance(solver, base, axis);
    tl_xy pushed_to = upper->goal;
    tl_solver_add_carry(solver, index, distance);
    /* Being pushed along and being carried along do not add up. */
    tl_xy aim = tl_node_body(solver, upper)->position + distance;
    upper->goal = tl_xy_max(tl_xy_min(upper->goal, tl_xy_max(aim, pushed_to)), tl_xy_min(aim, pushed_to));
    tl_solver_cover(solver, index, upper->start, upper->goal);
    return true;
}

TL_COLD static void enqueue(tl_solver *solver, uint32_t index, uint32_t *queued) {
    solver->states[index] |= TL_STATE_SEEN;
    solver->picks[(*queued)++] = index;
}

TL_COLD bool tl_solver_carry_stacks(tl_solver *solver, int axis) {
    /* In Phaser nothing but an immovable body carries sideways. */
    if (axis == TL_X && solver->world->settings.phaser_rebound) return false;
    if (!tl_solver_link_pairs(solver, TL_PAIR_SOLID, 0)) return false;

    /* A search upward from the riders. */
    uint32_t queued = 0;
    for (uint32_t i = 0; i < solver->body_count; i++) {
        if (tl_solver_has_flag(solver, i, TL_NODE_RIDES)) enqueue(solver, i, &queued);
    }
    uint32_t rider_count = queued;
    for (uint32_t head = 0; head < queued; head++) {
        uint32_t base = solver->picks[head];
        if (solver->states[base] & TL_STATE_UNLISTED) {
            /* It has only just woken, and has no pairs yet with what slept on it. */
            uint32_t linked = solver->pair_count;
            tl_solver_look_again(solver);
            if (!tl_solver_link_pairs(solver, TL_PAIR_SOLID, linked)) break;
        }
        for (uint32_t i = solver->nodes[base].first_pair; i != TL_NONE;
             i = solver->next_pairs[i][solver->pairs[i].b == base]) {
            tl_pair *pair = &solver->pairs[i];
            uint32_t upper = pair->a == base ? pair->b : pair->a;
            if (carry_upper(solver, pair, base, axis)) enqueue(solver, upper, &queued);
        }
    }
    for (uint32_t i = 0; i < queued; i++) solver->states[solver->picks[i]] &= ~TL_STATE_SEEN;
    tl_solver_look_again(solver);
    return queued > rider_count;
}

void tl_solver_carry(tl_solver *solver) {
    for (uint32_t i = 0; i < solver->pair_count; i++) {
        const tl_pair *pair = &solver->pairs[i];
        const tl_node *a = &solver->nodes[pair->a];
        const tl_node *b = &solver->nodes[pair->b];
        if (!((a->flags | b->flags) & TL_NODE_CARRIER)) continue;
        if (pair->flags & TL_PAIR_SOLID) {
            ride(solver, pair);
        } else if (pair->flags & TL_PAIR_OVERLAPPED) {
            ride_sensor(solver, pair->a, b);
            ride_sensor(solver, pair->b, a);
        }
    }
    if (solver->node_flags & TL_NODE_RIDES) tl_solver_carry_stacks(solver, TL_Y);
    tl_solver_look_again(solver);
}
