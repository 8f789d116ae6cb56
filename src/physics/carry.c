/* Belts and moving platforms, which add to where a body means to go but not to its velocity. */
#include "core/compiler.h"
#include "physics/shape.h"

/* Of all that carry a body, the strongest in each of the four directions counts once. */
void tl_solver_add_carry(tl_solver *solver, uint32_t index, tl_xy distance) {
    tl_node *node = &solver->nodes[index];
    tl_node_extra *extra = &solver->extras[index];
    if (node->flags & TL_NODE_IMMOVABLE || !tl_xy_all(tl_xy_abs(distance) < TL_FARTHEST)) return;
    if (!(node->flags & TL_NODE_CARRIED)) extra->carry_low = extra->carry_high = (tl_xy){0, 0};
    node->flags |= TL_NODE_CARRIED;
    tl_xy low = tl_xy_min(extra->carry_low, distance);
    tl_xy high = tl_xy_max(extra->carry_high, distance);
    node->goal += (low - extra->carry_low) + (high - extra->carry_high);
    extra->carry_low = low;
    extra->carry_high = high;
}

static void carry(tl_solver *solver, uint32_t index, tl_xy distance) {
    tl_solver_add_carry(solver, index, distance);
    tl_solver_cover(solver, index, solver->nodes[index].start, solver->nodes[index].goal);
}

/* Where a body means to go by itself. */
static tl_xy own_motion(const tl_solver *solver, uint32_t index) {
    const tl_node *node = &solver->nodes[index];
    tl_xy motion = node->goal - node->start;
    const tl_node_extra *extra = &solver->extras[index];
    return node->flags & TL_NODE_CARRIED ? motion - (extra->carry_low + extra->carry_high) : motion;
}

/* The side of `a` that lies on `b`, or zero. */
static uint32_t resting_side(const tl_solver *solver, const tl_pair *pair) {
    const tl_node *a = &solver->nodes[pair->a];
    const tl_node *b = &solver->nodes[pair->b];
    if (pair->flags & TL_PAIR_OVERLAPPED) return pair->flags & TL_ALL_SIDES;
    tl_xy depths = tl_box_depths(a, a->start, b, b->start);
    int axis = depths[TL_Y] <= depths[TL_X];
    if (depths[!axis] <= TL_GRAZE || tl_depth(a, a->start, b, b->start) < -TL_SUNK) return 0;
    return tl_facing_sides(solver, pair) & tl_axis_sides(axis) & tl_solid_sides(a, b);
}

static void ride(tl_solver *solver, const tl_pair *pair) {
    uint32_t side = resting_side(solver, pair);
    if (side == 0) return;
    int axis = side >= TL_SIDE_UP;
    double toward = side == tl_high_side(axis) ? 1 : -1;
    tl_node *rider = &solver->nodes[pair->a];
    const tl_node *carrier = &solver->nodes[pair->b];
    tl_xy moved = carrier->goal - carrier->start;
    bool presses = (own_motion(solver, pair->a)[axis] - moved[axis]) * toward > TL_ROUNDING;
    bool clings = rider->memory >> TL_MEMORY_CLING_SHIFT & side;
    if (!presses && !clings) return;

    tl_xy distance = carrier->belt * solver->dt;
    double lag = -1;
    if (!(carrier->flags & TL_NODE_TILE)) {
        const tl_body *body = tl_node_body(solver, carrier);
        if (!(carrier->flags & TL_BODY_CARRIES_WRITES)) moved -= body->written;
        distance = body->surface_velocity * solver->dt + moved * body->friction;
        lag = (moved[axis] - TL_ON(rider->velocity, axis) * solver->dt) * toward;
    }
    distance[axis] = 0;
    if (clings && lag >= 0) {
        /* The floor is dropping away. The rider keeps up, and presses on it as hard as it would at rest. */
        double pull = tl_body_pull(solver->world, tl_node_body(solver, rider))[axis] * solver->dt;
        distance[axis] = lag * toward + pull * solver->dt;
        rider->follows |= 1u << axis;
    }
    /* Nor does a floor that turns or speeds up make a resting rider bounce. */
    if (clings && !(rider->memory & TL_MEMORY_FRESH)) rider->follows |= 1u << axis;
    carry(solver, pair->a, distance);
}

/* Gives a rider that keeps up with its floor the floor's velocity, once every carrier has been weighed. */
static void match_velocity(tl_solver *solver, const tl_pair *pair) {
    tl_node *rider = &solver->nodes[pair->a];
    uint32_t side = rider->follows ? resting_side(solver, pair) & rider->memory >> TL_MEMORY_CLING_SHIFT : 0;
    int axis = side >= TL_SIDE_UP;
    if (side == 0 || !(rider->follows >> axis & 1)) return;
    double floor = tl_node_velocity(&solver->nodes[pair->b])[axis];
    double own = TL_ON(rider->velocity, axis);
    TL_ON(rider->velocity, axis) = side == tl_high_side(axis) ? tl_max(own, floor) : tl_min(own, floor);
}

static void ride_sensor(tl_solver *solver, uint32_t index, const tl_node *sensor) {
    uint32_t belt = TL_BODY_SENSOR | TL_NODE_CARRIER;
    if ((sensor->flags & belt) != belt || sensor->flags & TL_NODE_TILE || index >= solver->body_count) return;
    carry(solver, index, tl_node_body(solver, sensor)->surface_velocity * solver->dt);
}

void tl_solver_carry(tl_solver *solver) {
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < solver->pair_count; i++) {
            const tl_pair *pair = &solver->pairs[i];
            const tl_node *a = &solver->nodes[pair->a];
            const tl_node *b = &solver->nodes[pair->b];
            if (!((a->flags | b->flags) & TL_NODE_CARRIER)) continue;
            if (pair->flags & TL_PAIR_SOLID) {
                if (pass == 0) ride(solver, pair);
                if (pass == 1) match_velocity(solver, pair);
            } else if (pair->flags & TL_PAIR_OVERLAPPED && pass == 0) {
                ride_sensor(solver, pair->a, b);
                ride_sensor(solver, pair->b, a);
            }
        }
    }
    tl_solver_look_again(solver);
}
