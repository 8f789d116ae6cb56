/* One solve, from reading the bodies to writing them back. */
#include <stdlib.h>

#include "core/array.h"
#include "core/compiler.h"
#include "physics/solver.h"

/* Makes a body that cannot be pushed outweigh any that can. */
#define UNPUSHABLE_WEIGHT 1e30
/* A body that did not begin in a crowd may have this many more pairs before the grid gives up on any. */
#define PAIRS_PER_SETTLED_BODY 64

TL_COLD static bool reserve_bodies(tl_solver *solver, uint32_t count) {
    uint32_t capacity = count + count / 2;
    if (!TL_RESIZE(solver->reach, capacity) || !TL_RESIZE(solver->roles, capacity) ||
        !TL_RESIZE(solver->extras, capacity) || !TL_RESIZE(solver->grown, capacity)) {
        return false;
    }
    solver->body_capacity = capacity;
    return true;
}

static void begin(tl_solver *solver, tl_world *world, uint32_t count, double dt) {
    solver->world = world;
    solver->dt = dt;
    solver->wanted_events = world->recorded_events | tl_watches_event_types(&world->watches);
    solver->node_flags = solver->pair_flags = 0;
    solver->body_count = solver->node_count = solver->pair_count = solver->grown_count = 0;
    solver->failed = (count > solver->body_capacity && !reserve_bodies(solver, count)) ||
                     !TL_RESERVE(solver->nodes, solver->node_capacity, count);
    for (int side = 0; side < 4; side++) {
        bool closed = world->settings.bounds_sides >> side & 1;
        solver->side_limits[side % 2][side / 2] = closed == side % 2 ? -__builtin_inf() : __builtin_inf();
    }
}

/* The flags that only immovable bodies and sensors need working out. */
TL_NOINLINE static uint32_t unusual_flags(const tl_body *body, uint32_t flags) {
    if (flags & TL_BODY_STATIC) flags &= ~(TL_BODY_KINEMATIC | TL_BODY_BOUNDED);
    if (flags & TL_NODE_IMMOVABLE) flags &= ~TL_BODY_UNPUSHABLE;
    bool is_platform = (flags & (TL_BODY_KINEMATIC | TL_BODY_SENSOR)) == TL_BODY_KINEMATIC;
    bool was_moved = flags & TL_BODY_STATIC && tl_xy_any(body->position != body->anchor);
    return is_platform || was_moved || tl_xy_any(body->surface_velocity != 0) ? flags | TL_NODE_CARRIER : flags;
}

static void read_bodies(tl_solver *solver, const uint32_t *slots, uint32_t count) {
    const tl_world *world = solver->world;
    uint32_t read = 0;
    uint32_t settled = 0;
    uint32_t all_flags = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t slot = slots ? slots[i] : i;
        const tl_body *body = &world->bodies[slot];
        tl_xy size = tl_xy_max((tl_xy){TL_MIN_SIZE, TL_MIN_SIZE}, body->size);
        if (!(body->flags & TL_BODY_ENABLED)) continue;
        if (!tl_xy_all((tl_xy_abs(body->anchor) + size < TL_FARTHEST) & (body->position == body->position))) continue;

        uint32_t flags = body->flags & (TL_BODY_PLACED - 1);
        if (flags & (TL_NODE_IMMOVABLE | TL_BODY_SENSOR)) flags = unusual_flags(body, flags);
        if (!(flags & TL_NODE_IMMOVABLE) && tl_xy_any(body->written != 0)) flags |= TL_NODE_HOPS;
        tl_xy farthest = {TL_FARTHEST, TL_FARTHEST};
        tl_xy goal = tl_xy_max(tl_xy_min(body->position, farthest), -farthest);
        tl_node *node = &solver->nodes[read];
        node->start = body->anchor;
        node->goal = goal;
        node->size = size;
        node->velocity = body->velocity;
        node->flags = flags;
        node->bead = TL_NONE;
        node->slot = slot;
        node->generation = body->generation;
        node->category = body->category;
        node->mask = body->mask;
        node->memory = (uint16_t)body->memory;
        node->outcome = 0;
        node->blocked = node->listed_bounds = node->follows = 0;
        node->weight = tl_min(1e100, tl_max(1e-100, body->mass)) * (flags & TL_BODY_UNPUSHABLE ? UNPUSHABLE_WEIGHT : 1);
        solver->reach[read] = tl_box_around(tl_xy_min(body->anchor, goal), tl_xy_max(body->anchor, goal) + size);
        bool meets_none = body->mask == 0 && world->referee == NULL;
        solver->roles[read++] = meets_none ? TL_GRID_ABSENT : flags & TL_BODY_STATIC ? TL_GRID_PASSIVE : TL_GRID_ACTIVE;
        settled += !(body->memory & (TL_MEMORY_FRESH | TL_MEMORY_TANGLED));
        all_flags |= flags;
    }
    solver->body_count = solver->node_count = read;
    solver->node_flags = all_flags;
    solver->grid.extra_pairs = settled * PAIRS_PER_SETTLED_BODY;
}

static inline tl_box swept_box(const tl_node *node) {
    return tl_box_around(tl_xy_min(node->start, node->goal), tl_xy_max(node->start, node->goal) + node->size);
}

/* A body that starts outside the bounds is brought in, at any distance. */
static void keep_in_bounds(tl_solver *solver, uint32_t index) {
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
    node->memory |= TL_MEMORY_FRESH;
    solver->reach[index] = swept_box(node);
}

/* Lists a body's tiles and takes on the belts among them, before the grid has to know its reach. */
static void meet_tiles(tl_solver *solver, uint32_t index) {
    uint32_t node_count = solver->node_count;
    uint32_t pair_count = solver->pair_count;
    while (!tl_solver_list_tiles(solver, index, solver->reach[index], NULL, true)) {
        /* It sweeps more solid tiles than it can be shown at once, so it goes less far. */
        tl_node *node = &solver->nodes[index];
        tl_xy motion = node->goal - node->start;
        if (!tl_xy_any(tl_xy_abs(motion) > node->size + 1)) break;
        node->goal = node->start + motion * 0.25;
        solver->reach[index] = swept_box(node);
        solver->node_count = node_count;
        solver->pair_count = pair_count;
    }
    if (!(solver->nodes[index].flags & TL_NODE_CARRIED)) return;
    tl_box known = solver->reach[index];
    solver->reach[index] = tl_box_union(known, swept_box(&solver->nodes[index]));
    tl_solver_list_tiles(solver, index, solver->reach[index], &known, false);
}

static void meet_scenery(tl_solver *solver) {
    const tl_world_settings *settings = &solver->world->settings;
    tl_box inside = tl_box_around(tl_xy_min(settings->bounds_min, solver->side_limits[0]),
                                  tl_xy_max(settings->bounds_max, solver->side_limits[1]));
    /* Padding turns an infinite edge outward, but must turn a finite one inward. */
    for (int edge = 0; edge < 4; edge++) {
        float margin = (__builtin_fabsf(inside[edge]) + 1) * 0x1p-10f;
        if (margin < __builtin_inff()) inside[edge] += edge < 2 ? margin : -margin;
    }
    bool has_maps = solver->world->map_count != 0;
    for (uint32_t i = 0; i < solver->body_count; i++) {
        bool own_bounds = solver->nodes[i].flags & TL_BODY_OWN_BOUNDS;
        if (own_bounds || !tl_box_holds(inside, solver->reach[i])) keep_in_bounds(solver, i);
        if (has_maps) meet_tiles(solver, i);
        if (own_bounds || !tl_box_holds(inside, solver->reach[i])) tl_solver_list_bounds(solver, i);
    }
}

static void sweep(tl_solver *solver, uint32_t kind) {
    tl_solver_trace(solver, kind);
    for (int axis = TL_X; axis <= TL_Y && !solver->failed; axis++) tl_solver_solve_axis(solver, kind, axis);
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

static void run_phases(tl_solver *solver) {
    meet_scenery(solver);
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
    tl_solver_report(solver);
}

static void write_bodies(const tl_solver *solver) {
    for (uint32_t i = 0; i < solver->body_count; i++) {
        const tl_node *node = &solver->nodes[i];
        tl_body *body = tl_node_body(solver, node);
        body->position = node->goal;
        body->velocity = node->velocity;
        body->blocked |= node->blocked;
        body->outcome = node->outcome | (node->flags & TL_NODE_SHIFTED ? TL_MEMORY_LIFTED : 0);
    }
}

TL_COLD static void give_up(tl_world *world, const uint32_t *slots, uint32_t count) {
    world->event_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        tl_body *body = &world->bodies[slots ? slots[i] : i];
        body->position = body->anchor;
        body->outcome = body->memory;
    }
}

bool tl_step_solve(tl_world *world, const uint32_t *slots, uint32_t count, double dt) {
    tl_solver *solver = world->solver;
    if (slots == NULL) count = world->slot_count;
    world->event_count = 0;
    begin(solver, world, count, dt);
    if (!solver->failed) {
        read_bodies(solver, slots, count);
        run_phases(solver);
    }
    if (solver->failed) {
        give_up(world, slots, count);
        return false;
    }
    write_bodies(solver);
    return true;
}

TL_COLD void tl_solver_free(tl_solver *solver) {
    const tl_chain *chain = &solver->chain;
    void *arrays[] = {solver->nodes, solver->pairs,  solver->next_pairs, solver->stops, solver->reach,
                      solver->roles, solver->extras, solver->grown,      chain->beads,  chain->links,
                      chain->sorted, chain->pools,   chain->queue};
    for (size_t i = 0; i < sizeof arrays / sizeof *arrays; i++) free(arrays[i]);
    tl_grid_free(&solver->grid);
    free(solver);
}
