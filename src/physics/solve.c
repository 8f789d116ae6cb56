/* One solve, from reading the bodies to writing them back. */
#include <stdlib.h>
#include <string.h>

#include "core/array.h"
#include "core/compiler.h"
#include "physics/solver.h"

/* Bodies are integrated and read this many at a time, so that reading finds them in the cache. */
#define BATCH 48
/* A body that did not begin in a crowd may have this many more pairs before the grid gives up on any. */
#define PAIRS_PER_SETTLED_BODY 64

TL_COLD static bool reserve_bodies(tl_solver *solver, uint32_t count) {
    uint32_t capacity = count + count / 2;
    if (!TL_RESIZE(solver->reach, capacity) || !TL_RESIZE(solver->roles, capacity) ||
        !TL_RESIZE(solver->touched, capacity) || !TL_RESIZE(solver->extras, capacity) ||
        !TL_RESIZE(solver->grown, capacity)) {
        return false;
    }
    solver->body_capacity = capacity;
    return true;
}

TL_COLD static void begin(tl_solver *solver, tl_world *world, uint32_t count, double dt) {
    solver->world = world;
    solver->dt = dt;
    solver->wanted_events = world->recorded_events | tl_watches_event_types(&world->watches);
    solver->node_flags = solver->pair_flags = solver->grid.extra_pairs = 0;
    solver->body_count = solver->node_count = solver->pair_count = solver->grown_count = 0;
    solver->failed = (count > solver->body_capacity && !reserve_bodies(solver, count)) ||
                     !TL_RESERVE(solver->nodes, solver->node_capacity, count);
    for (int side = 0; side < 4; side++) {
        bool closed = world->settings.bounds_sides >> side & 1;
        solver->side_limits[side % 2][side / 2] = closed == side % 2 ? -__builtin_inf() : __builtin_inf();
    }
}

/* The flags that only immovable bodies and sensors need working out. */
TL_COLD static uint32_t unusual_flags(const tl_body *body, uint32_t flags) {
    if (flags & TL_BODY_STATIC) flags &= ~(TL_BODY_KINEMATIC | TL_BODY_BOUNDED);
    if (flags & TL_NODE_IMMOVABLE) flags &= ~TL_BODY_UNPUSHABLE;
    bool is_platform = (flags & (TL_BODY_KINEMATIC | TL_BODY_SENSOR)) == TL_BODY_KINEMATIC;
    bool was_moved = flags & TL_BODY_STATIC && tl_xy_any(body->position != body->anchor);
    return is_platform || was_moved || tl_xy_any(body->surface_velocity != 0) ? flags | TL_NODE_CARRIER : flags;
}

TL_NOINLINE static void read_bodies(tl_solver *solver, const uint32_t *slots, uint32_t first, uint32_t end) {
    tl_body *bodies = solver->world->bodies;
    tl_node *nodes = solver->nodes;
    tl_box *reach = solver->reach;
    uint8_t *roles = solver->roles;
    uint32_t always_meets = solver->world->referee != NULL;
    bool commits = solver->whole_step;
    uint32_t read = solver->body_count;
    uint32_t settled = 0;
    uint32_t all_flags = 0;
    for (uint32_t i = first; i < end; i++) {
        uint32_t slot = slots ? slots[i] : i;
        tl_body *body = &bodies[slot];
        uint32_t flags = body->flags & (TL_BODY_PLACED - 1);
        if (!(flags & TL_BODY_ENABLED)) continue;
        if (flags & (TL_NODE_IMMOVABLE | TL_BODY_SENSOR)) flags = unusual_flags(body, flags);
        if (!(flags & TL_NODE_IMMOVABLE) && tl_xy_any(body->written != 0)) flags |= TL_NODE_HOPS;

        tl_node *node = &nodes[read];
        tl_xy start = body->anchor;
        tl_xy goal = body->position;
        tl_xy size = tl_xy_max((tl_xy){TL_MIN_SIZE, TL_MIN_SIZE}, body->size);
        node->memory = (uint16_t)body->memory;
        body->outcome = 0;
        if (commits) tl_body_commit(body);
        if (TL_UNLIKELY(!tl_xy_all(tl_xy_abs(start) + tl_xy_abs(goal) + size < TL_FARTHEST))) {
            /* An absurd goal is only shortened, unless it is NaN. */
            if (!tl_xy_all((tl_xy_abs(start) + size < TL_FARTHEST) & (tl_xy_abs(goal) >= 0))) continue;
            goal = tl_xy_max(tl_xy_min(goal, (tl_xy){0, 0} + TL_FARTHEST), (tl_xy){0, 0} - TL_FARTHEST);
        }
        node->start = start;
        node->goal = goal;
        node->size = size;
        node->velocity = body->velocity;
        node->flags = flags;
        node->bead = TL_NONE;
        node->slot = slot;
        node->category = body->category;
        node->mask = body->mask;
        node->generation = body->generation;
        node->outcome = node->blocked = node->listed_bounds = node->follows = 0;
        node->mass = body->mass;
        reach[read] = tl_box_around(tl_xy_min(start, goal), tl_xy_max(start, goal) + size);
        roles[read++] = !(body->mask | always_meets) ? TL_GRID_ABSENT
                        : flags & TL_BODY_STATIC     ? TL_GRID_PASSIVE
                                                     : TL_GRID_ACTIVE;
        settled += !(node->memory & (TL_MEMORY_FRESH | TL_MEMORY_TANGLED));
        all_flags |= flags;
    }
    solver->body_count = solver->node_count = read;
    solver->node_flags |= all_flags;
    solver->grid.extra_pairs += settled * PAIRS_PER_SETTLED_BODY;
}

static void sweep(tl_solver *solver, uint32_t kind) {
    tl_solver_trace(solver, kind);
    tl_solver_solve_axis(solver, kind, TL_X);
    /* A stack goes as far as its base was really carried, which is only known now. */
    if (solver->node_flags & TL_NODE_RIDES && tl_solver_carry_stacks(solver, TL_X))
        tl_solver_solve_axis(solver, kind, TL_X);
    tl_solver_solve_axis(solver, kind, TL_Y);
}

/* Kinematic bodies learn where tiles and bounds stop them, and then start over to push what is in their way. */
TL_COLD static void sweep_movers(tl_solver *solver) {
    for (uint32_t i = 0; i < solver->body_count; i++) {
        if (solver->nodes[i].flags & TL_BODY_KINEMATIC) solver->extras[i].mover_start = solver->nodes[i].start;
    }
    sweep(solver, TL_PAIR_MOVER);
    for (uint32_t i = 0; i < solver->body_count; i++) {
        if (solver->nodes[i].flags & TL_BODY_KINEMATIC) solver->nodes[i].start = solver->extras[i].mover_start;
    }
}

/* A wedged circle slides off one side and back off the other, which rounding must not turn into motion. */
TL_COLD static void still_wedged_bodies(tl_solver *solver) {
    for (uint32_t i = 0; i < solver->body_count; i++) {
        tl_node *node = &solver->nodes[i];
        if (!(node->flags & TL_NODE_GLANCED)) continue;
        tl_xy origin = tl_body_origin(solver, tl_node_body(solver, node));
        if (tl_xy_all(tl_xy_abs(node->goal - origin) < TL_ROUNDING / 8)) node->goal = origin;
    }
}

static void run_phases(tl_solver *solver) {
    memset(solver->touched, 0, solver->body_count);
    tl_solver_list_scenery(solver);
    tl_solver_list_pairs(solver);
    if (solver->failed || solver->pair_count == 0) return;
    if (solver->node_flags & TL_NODE_HOPS) tl_solver_hop(solver);
    if (solver->pair_flags & TL_PAIR_OVERLAPPED) {
        tl_solver_eject(solver);
        tl_solver_judge_overlaps(solver);
    }
    if (solver->pair_flags & TL_PAIR_MOVER) sweep_movers(solver);
    if (solver->node_flags & TL_NODE_CARRIER) tl_solver_carry(solver);
    sweep(solver, TL_PAIR_SOLID);
    if (solver->pair_flags & TL_PAIR_ROUND) still_wedged_bodies(solver);
    tl_solver_report(solver);
}

TL_NOINLINE static void write_bodies(const tl_solver *solver) {
    tl_body *bodies = solver->world->bodies;
    const tl_node *nodes = solver->nodes;
    const bool *touched = solver->touched;
    bool commits = solver->whole_step;
    for (uint32_t i = 0, count = solver->body_count; i < count; i++) {
        if (!touched[i]) continue;
        const tl_node *node = &nodes[i];
        tl_body *body = &bodies[node->slot];
        body->position = node->goal;
        body->velocity = node->velocity;
        body->blocked |= node->blocked;
        body->outcome = node->outcome | (node->flags & TL_NODE_SHIFTED ? TL_MEMORY_LIFTED : 0);
        if (commits) tl_body_commit(body);
    }
}

TL_COLD static void give_up(const tl_solver *solver, const uint32_t *slots, uint32_t count) {
    solver->world->event_count = 0;
    for (uint32_t i = 0; i < solver->body_count; i++)
        tl_node_body(solver, &solver->nodes[i])->memory = solver->nodes[i].memory;
    for (uint32_t i = 0; i < count; i++) {
        tl_body *body = &solver->world->bodies[slots ? slots[i] : i];
        if (body->flags & TL_BODY_ENABLED) body->position = body->anchor = tl_body_origin(solver, body);
        if (body->memory & TL_MEMORY_FRESH) body->memory |= TL_MEMORY_STAYS_FRESH;
    }
}

TL_NOINLINE static bool solve(tl_world *world, const uint32_t *slots, uint32_t count, double dt, bool whole_step) {
    tl_solver *solver = world->solver;
    world->event_count = 0;
    solver->whole_step = whole_step;
    begin(solver, world, count, dt);
    for (uint32_t first = 0; first < count; first += BATCH) {
        uint32_t end = count - first < BATCH ? count : first + BATCH;
        if (whole_step) tl_integrate_slots(world, slots, first, end, dt);
        if (!solver->failed) read_bodies(solver, slots, first, end);
    }
    if (!solver->failed && solver->body_count != 0) run_phases(solver);
    if (solver->failed) {
        give_up(solver, slots, count);
        return false;
    }
    write_bodies(solver);
    return true;
}

bool tl_step_solve(tl_world *world, const uint32_t *slots, uint32_t count, double dt) {
    return solve(world, slots, slots ? count : world->slot_count, dt, false);
}

bool tl_step_whole(tl_world *world, double dt) {
    if (!solve(world, NULL, world->slot_count, dt, true)) return false;
    world->event_count = tl_watches_notify(&world->watches, world->events, world->event_count, world->recorded_events);
    return true;
}

TL_COLD void tl_solver_free(tl_solver *solver) {
    const tl_chain *chain = &solver->chain;
    void *arrays[] = {solver->nodes, solver->pairs,   solver->next_pairs, solver->stops, solver->reach,
                      solver->roles, solver->touched, solver->extras,     solver->grown, chain->beads,
                      chain->links,  chain->sorted,   chain->pools,       chain->queue};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    tl_grid_free(&solver->grid);
    free(solver);
}
