/* One solve, from surveying the bodies to writing them back. */
#include <stdlib.h>

#include "core/array.h"
#include "core/compiler.h"
#include "physics/solver/solver.h"

/* Bodies are integrated and surveyed this many at a time, so that the survey finds them in the cache. */
#define BATCH 48

/* The pairs of few bodies vary widely from step to step, so they start with room for two each, up to this many. */
#define MOST_SPARE_PAIRS 4096

TL_COLD static bool reserve_bodies(tl_solver *solver, uint32_t count) {
    uint32_t pairs = count < MOST_SPARE_PAIRS / 2 ? 2 * count + 64 : MOST_SPARE_PAIRS;
    uint32_t capacity = count + count / 4 + 8; /* Lists are written one past their ends. */
    if (!TL_RESIZE(solver->reach, capacity) || !TL_RESIZE(solver->roles, capacity) ||
        !TL_RESIZE(solver->states, capacity) || !TL_RESIZE(solver->supports, capacity) ||
        !TL_RESIZE(solver->extras, capacity) || !TL_RESIZE(solver->met, capacity) ||
        !TL_RESIZE(solver->grown, capacity) || !tl_chain_resize(&solver->chain, capacity) ||
        !TL_RESERVE(solver->nodes, solver->node_capacity, capacity + pairs) ||
        !TL_RESERVE(solver->pairs, solver->pair_capacity, pairs) ||
        !TL_RESERVE(solver->grid.pairs, solver->grid.pair_capacity, pairs)) {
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
    solver->is_past_x = false;
    solver->shared_bits = TL_ALL_CATEGORIES;
    solver->body_count = solver->node_count = count;
    solver->pair_count = solver->met_count = solver->grown_count = solver->sleeper_count = solver->absent_count = 0;
    solver->failed = count >= solver->body_capacity && !reserve_bodies(solver, count);
    for (int side = 0; side < 4; side++) {
        bool closed = world->settings.bounds_sides >> side & 1;
        solver->side_limits[side % 2][side / 2] = closed == side % 2 ? -__builtin_inf() : __builtin_inf();
    }
    tl_xy near = {TL_FARTHEST / 4, TL_FARTHEST / 4};
    tl_xy low = tl_xy_max(-near, tl_xy_min(world->settings.bounds_min, solver->side_limits[0]));
    tl_xy high = tl_xy_min(near, tl_xy_max(world->settings.bounds_max, solver->side_limits[1]));
    /* With its corners exchanged, the box errs on the small side. */
    solver->inside = tl_box_flip(tl_box_around(high, low));
}

static void sweep(tl_solver *solver, uint32_t kind) {
    tl_solver_trace(solver, kind);
    tl_solver_solve_axis(solver, kind, TL_X);
    /* A stack goes as far as its base was really carried, which is only known now. */
    if (solver->node_flags & TL_NODE_RIDES && tl_solver_carry_stacks(solver, TL_X))
        tl_solver_solve_axis(solver, kind, TL_X);
    solver->is_past_x = kind == TL_PAIR_SOLID;
    tl_solver_solve_axis(solver, kind, TL_Y);
}

/* Kinematic bodies learn where tiles and bounds stop them, and then start over to push what is in their way. */
TL_COLD static void sweep_movers(tl_solver *solver) {
    uint32_t count = solver->met_count; /* One that is met later has no tiles to stop it. */
    for (uint32_t i = 0; i < count; i++) {
        const tl_node *node = &solver->nodes[solver->met[i]];
        if (node->flags & TL_BODY_KINEMATIC) solver->extras[solver->met[i]].mover_start = node->start;
    }
    sweep(solver, TL_PAIR_MOVER);
    for (uint32_t i = 0; i < count; i++) {
        tl_node *node = &solver->nodes[solver->met[i]];
        if (node->flags & TL_BODY_KINEMATIC) node->start = solver->extras[solver->met[i]].mover_start;
    }
}

/* A wedged circle slides off one side and back off the other, which rounding must not turn into motion. */
TL_COLD static void still_wedged_bodies(tl_solver *solver) {
    for (uint32_t i = 0; i < solver->met_count; i++) {
        tl_node *node = &solver->nodes[solver->met[i]];
        if (!(node->flags & TL_NODE_GLANCED)) continue;
        tl_xy origin = tl_body_origin(solver, tl_node_body(solver, node));
        if (tl_xy_all(tl_xy_abs(node->goal - origin) < TL_ROUNDING / 8)) node->goal = origin;
    }
}

static void run_phases(tl_solver *solver) {
    uint32_t unsupported = tl_solver_find_unsupported(solver, 0);
    bool any_awake = solver->sleeper_count + solver->absent_count < solver->body_count;
    if (!any_awake && unsupported == solver->body_count) return;
    tl_solver_read_met(solver, 0);
    tl_solver_list_scenery(solver);
    tl_solver_list_pairs(solver);
    for (; unsupported < solver->body_count; unsupported = tl_solver_find_unsupported(solver, unsupported + 1))
        tl_solver_wake(solver, unsupported);
    tl_solver_look_again(solver);
    if (solver->failed || solver->pair_count == 0) return;
    if (solver->node_flags & TL_NODE_HOPS) tl_solver_hop(solver);
    if (solver->pair_flags & TL_PAIR_OVERLAPPED) {
        tl_solver_eject(solver);
        tl_solver_judge_overlaps(solver);
    }
    if (solver->pair_flags & TL_PAIR_MOVER) sweep_movers(solver);
    if (solver->node_flags & TL_NODE_CARRIER) tl_solver_carry(solver);
    /* Any of those may have changed where a body starts or means to go. */
    if (solver->node_flags & (TL_NODE_HOPS | TL_NODE_CARRIER) ||
        solver->pair_flags & (TL_PAIR_OVERLAPPED | TL_PAIR_MOVER)) {
        for (uint32_t i = 0; i < solver->pair_count; i++) solver->pairs[i].flags &= ~TL_PAIR_AS_LISTED;
    }
    sweep(solver, TL_PAIR_SOLID);
    if (solver->pair_flags & TL_PAIR_ROUND) still_wedged_bodies(solver);
    tl_solver_report(solver);
    if (solver->whole_step && !solver->failed) tl_solver_fall_asleep(solver);
}

TL_COLD static void give_up(const tl_solver *solver) {
    solver->world->event_count = 0;
    for (uint32_t i = 0; i < solver->body_count; i++) {
        tl_body *body = tl_solver_body(solver, i);
        if (body->flags & TL_BODY_ENABLED) body->position = body->anchor = tl_body_origin(solver, body);
        if (body->solver_flags & TL_SOLVER_FRESH) body->solver_flags |= TL_SOLVER_STAYS_FRESH;
        tl_body_wake(body);
    }
}

TL_NOINLINE static bool solve(tl_world *world, const uint32_t *slots, uint32_t count, double dt, bool whole_step) {
    tl_solver *solver = world->solver;
    world->event_count = 0;
    world->is_awake = false;
    solver->slots = slots;
    solver->whole_step = whole_step;
    begin(solver, world, count, dt);
    for (uint32_t first = 0; first < count; first += BATCH) {
        uint32_t end = count - first < BATCH ? count : first + BATCH;
        if (whole_step) tl_integrate_slots(world, slots, first, end, dt);
        if (!solver->failed) tl_solver_survey(solver, first, end);
    }
    if (!solver->failed) run_phases(solver);
    if (!solver->failed) {
        tl_solver_write_met(solver);
        tl_solver_report_sleepers(solver);
    }
    if (solver->failed) give_up(solver);
    return !solver->failed;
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
    void *arrays[] = {solver->nodes,  solver->pairs, solver->next_pairs,  solver->stops,    solver->picks,
                      solver->reach,  solver->roles, solver->states,      solver->supports, solver->met,
                      solver->extras, solver->grown, chain->bead_storage, chain->links,     chain->sorted,
                      chain->pools,   chain->queue};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    tl_grid_free(&solver->grid);
    free(solver);
}
