/* From bodies to nodes and back. Most bodies meet nothing in a step, and for those a reach is all that is made. */
#include "physics/solver/solver.h"

/* A body that did not begin in a crowd may have this many more pairs before the grid gives up on any. */
#define PAIRS_PER_SETTLED_BODY 64

static inline tl_xy size_of(const tl_body *body) { return tl_xy_max((tl_xy){TL_MIN_SIZE, TL_MIN_SIZE}, body->size); }

static inline tl_xy within_farthest(tl_xy point) {
    return tl_xy_max(tl_xy_min(point, (tl_xy){0, 0} + TL_FARTHEST), (tl_xy){0, 0} - TL_FARTHEST);
}

/* The orders of the arguments let a NaN through from either end. */
static TL_INLINE tl_box reach_between(const tl_body *body, tl_xy start, tl_xy goal) {
    return tl_box_around(tl_xy_min(start, goal), tl_xy_max(goal, start) + size_of(body));
}

static inline bool has_unusual_state(const tl_body *body) {
    return (body->flags & TL_BODY_OWN_BOUNDS) | (body->solver_flags & (TL_SOLVER_TRAPPED | TL_SOLVER_FRESH));
}

/* Surveys bodies until one is disabled, near the bounds or otherwise unusual, and returns its index. */
TL_NOINLINE static uint32_t survey_usual(tl_solver *solver, uint32_t first, uint32_t end) {
    tl_body *bodies = solver->world->bodies;
    uint32_t always_meets = solver->world->filter != NULL;
    uint32_t sleep = solver->whole_step ? TL_SOLVER_SLEEP : 0;
    tl_box inside = solver->inside;
    for (uint32_t i = first; i < end; i++) {
        tl_body *body = &bodies[solver->slots ? solver->slots[i] : i];
        uint32_t flags = body->flags;
        uint32_t memory = body->solver_flags & sleep;
        tl_box reach = solver->reach[i] = reach_between(body, body->anchor, body->position);
        solver->roles[i] = !(body->mask | always_meets) ? TL_GRID_ABSENT
                           : flags & TL_BODY_STATIC     ? TL_GRID_PASSIVE
                                                        : TL_GRID_ACTIVE;
        if (!(flags & TL_BODY_ENABLED)) return i;
        if (memory & TL_SOLVER_ASLEEP) {
            solver->states[i] = TL_STATE_ASLEEP | TL_STATE_UNLISTED;
            solver->supports[i] = flags & TL_BODY_STATIC || body->support >= solver->body_count ? i : body->support;
            solver->sleeper_count++;
            continue;
        }
        solver->states[i] = memory ? TL_STATE_DROWSY : 0;
        body->next_solver_flags = 0;
        if (sleep) body->anchor = body->position;
        if (has_unusual_state(body) || !tl_box_holds(inside, reach)) return i;
    }
    return end;
}

static void survey_unusual(tl_solver *solver, uint32_t index) {
    const tl_body *body = tl_solver_body(solver, index);
    tl_xy start = tl_body_origin(solver, body);
    /* An absurd goal is only shortened, unless it is NaN. */
    bool is_sane = tl_xy_all((tl_xy_abs(start) + size_of(body) < TL_FARTHEST) & (tl_xy_abs(body->position) >= 0));
    if (!is_sane || !(body->flags & TL_BODY_ENABLED)) {
        solver->states[index] = TL_STATE_ABSENT;
        solver->roles[index] = TL_GRID_ABSENT;
        solver->absent_count++;
        return;
    }
    solver->reach[index] = reach_between(body, start, within_farthest(body->position));
    if (body->solver_flags & (TL_SOLVER_FRESH | TL_SOLVER_TANGLED)) solver->grid.extra_pairs -= PAIRS_PER_SETTLED_BODY;
    /* In a scrolling level, most static bodies lie beyond bounds that they do not keep to. */
    if (!has_unusual_state(body) && (body->flags & (TL_BODY_BOUNDED | TL_BODY_STATIC)) != TL_BODY_BOUNDED) return;
    solver->states[index] |= TL_STATE_MET;
    solver->met[solver->met_count++] = index;
}

TL_NOINLINE void tl_solver_survey(tl_solver *solver, uint32_t first, uint32_t end) {
    solver->grid.extra_pairs += (end - first) * PAIRS_PER_SETTLED_BODY;
    for (uint32_t i = first; (i = survey_usual(solver, i, end)) < end; i++) survey_unusual(solver, i);
}

/* The flags that only immovable bodies and sensors need working out. */
static TL_INLINE uint32_t unusual_flags(const tl_body *body, tl_xy start, uint32_t flags) {
    if (flags & TL_BODY_STATIC) flags &= ~(TL_BODY_KINEMATIC | TL_BODY_BOUNDED);
    if (flags & TL_NODE_IMMOVABLE) flags &= ~TL_BODY_UNPUSHABLE;
    bool is_platform = (flags & (TL_BODY_KINEMATIC | TL_BODY_SENSOR)) == TL_BODY_KINEMATIC;
    bool was_moved = flags & TL_BODY_STATIC && tl_xy_any(body->position != start);
    return is_platform || was_moved || tl_xy_any(body->surface_velocity != 0) ? flags | TL_NODE_CARRIER : flags;
}

TL_NOINLINE static void read_nodes(tl_solver *solver, uint32_t first) {
    tl_body *bodies = solver->world->bodies;
    tl_node *nodes = solver->nodes;
    uint32_t all_flags = solver->node_flags;
    uint32_t shared_bits = solver->shared_bits;
    for (const uint32_t *met = solver->met + first, *end = solver->met + solver->met_count; met < end; met++) {
        uint32_t slot = solver->slots ? solver->slots[*met] : *met;
        const tl_body *body = &bodies[slot];
        tl_xy start = tl_body_origin(solver, body);
        uint32_t flags = body->flags & (((1u << 14) - 1) | TL_BODY_CARRIES_WRITES);
        if (flags & (TL_NODE_IMMOVABLE | TL_BODY_SENSOR)) flags = unusual_flags(body, start, flags);
        if (!(flags & TL_NODE_IMMOVABLE) && tl_xy_any(body->written != 0)) flags |= TL_NODE_HOPS;

        tl_node *node = &nodes[*met];
        node->start = start;
        node->goal = within_farthest(body->position);
        node->size = size_of(body);
        node->velocity = body->velocity;
        node->flags = flags;
        node->bead = NULL;
        node->first_pair = TL_NONE;
        node->slot = slot;
        node->category = body->category;
        node->mask = body->mask;
        node->generation = body->generation;
        node->solver_flags = (uint16_t)body->solver_flags;
        node->next_solver_flags = node->blocked = node->listed_bounds = node->follows = 0;
        node->mass = body->mass;
        all_flags |= flags;
        shared_bits &= body->category & body->mask;
    }
    solver->node_flags = all_flags;
    solver->shared_bits = shared_bits;
}

void tl_solver_read_met(tl_solver *solver, uint32_t first) {
    read_nodes(solver, first);
    for (uint32_t i = first; i < solver->met_count && solver->sleeper_count != 0; i++) {
        if (solver->states[solver->met[i]] & TL_STATE_ASLEEP) tl_solver_prop_up(solver, solver->met[i]);
    }
}

TL_COLD void tl_solver_meet(tl_solver *solver, uint32_t body) {
    if (solver->states[body] & TL_STATE_MET) return;
    solver->states[body] |= TL_STATE_MET;
    solver->met[solver->met_count++] = body;
    tl_solver_read_met(solver, solver->met_count - 1);
}

TL_NOINLINE void tl_solver_write_met(const tl_solver *solver) {
    tl_body *bodies = solver->world->bodies;
    const tl_node *nodes = solver->nodes;
    bool commits = solver->whole_step;
    for (const uint32_t *met = solver->met, *end = met + solver->met_count; met < end; met++) {
        const tl_node *node = &nodes[*met];
        tl_body *body = &bodies[node->slot];
        body->position = node->goal;
        body->velocity = node->velocity;
        body->blocked |= node->blocked;
        body->next_solver_flags = node->next_solver_flags | (node->flags & TL_NODE_SHIFTED ? TL_SOLVER_LIFTED : 0);
        if (commits) tl_body_commit(body);
    }
}
