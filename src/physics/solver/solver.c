/* The order of the stages. A stage with nothing to do is skipped. */
#include "physics/solver/solver.h"

#include <stdlib.h>

#include "physics/solver/axis.h"
#include "physics/solver/carry.h"
#include "physics/solver/drops.h"
#include "physics/solver/eject.h"
#include "physics/solver/overlaps.h"
#include "physics/solver/trace.h"
#include "physics/solver/validate.h"

/* The pairs of few bodies vary widely from step to step, so they start with room for two each, up to this many. */
enum { MOST_SPARE_PAIRS = 4096 };

static bool reserve(tl_solver *solver, uint32_t count) {
    uint32_t pairs = count < MOST_SPARE_PAIRS / 2 ? 2 * count + 64 : MOST_SPARE_PAIRS;
    uint32_t capacity = count + count / 4 + 8; /* Lists are written one past their ends. */
    if (!tl_graph_reserve(&solver->graph, capacity, pairs) ||
        !tl_broad_phase_reserve(&solver->broad, capacity, pairs) || !tl_chain_resize(&solver->line.chain, capacity) ||
        !TL_RESIZE(solver->mover_starts, capacity))
        return false;
    solver->body_capacity = capacity;
    return true;
}

bool tl_solver_survey(tl_solver *solver, const tl_solve_input *input) {
    if (input->count >= solver->body_capacity && !reserve(solver, input->count)) return false;
    tl_graph_reset(&solver->graph, input);
    tl_survey(&solver->graph, &solver->broad);
    return !solver->graph.failed;
}

bool tl_solver_pair(tl_solver *solver) {
    tl_pair_bodies(&solver->graph, &solver->broad);
    tl_validate_graph(&solver->graph, &solver->broad);
    return !solver->graph.failed;
}

static void sweep(tl_graph *graph, tl_broad_phase *broad, tl_line *line, tl_slopes *slopes, uint32_t kind) {
    tl_slopes_begin(slopes, graph, kind);
    tl_trace(graph, broad, kind);
    tl_validate_graph(graph, broad);
    do {
        tl_slopes_plan(slopes, graph, broad);
        tl_solve_axis(graph, broad, line, kind, TL_X);
        /* A stack goes as far as its base was really carried, which is only known now. */
        bool has_stacks = graph->node_flags & TL_NODE_RIDES && tl_carry_stacks(graph, broad, TL_X);
        if (has_stacks) tl_solve_axis(graph, broad, line, kind, TL_X);
        if (has_stacks && tl_hold_stacks(graph, broad)) tl_solve_axis(graph, broad, line, kind, TL_X);
        if (tl_slopes_steer(slopes, graph, broad)) tl_solve_axis(graph, broad, line, kind, TL_Y);
    } while (!tl_slopes_accept(slopes, graph));
    tl_validate_graph(graph, broad);
}

/* Kinematic bodies learn where tiles and bounds stop them, and then start over to push what is in their way. */
static void sweep_movers(tl_graph *graph, tl_broad_phase *broad, tl_line *line, tl_slopes *slopes, tl_xy *starts) {
    uint32_t count = graph->involved_count; /* One that is involved later has no tiles to stop it. */
    for (uint32_t i = 0; i < count; i++) starts[i] = graph->nodes[graph->involved[i]].start;
    sweep(graph, broad, line, slopes, TL_PAIR_MOVER);
    for (uint32_t i = 0; i < count; i++) graph->nodes[graph->involved[i]].start = starts[i];
}

/* A wedged circle slides off one side and back off the other, which rounding must not turn into motion. */
static void still_wedged_bodies(tl_graph *graph) {
    for (uint32_t i = 0; i < graph->involved_count; i++) {
        tl_node *node = &graph->nodes[graph->involved[i]];
        if (!(node->flags & TL_NODE_GLANCED)) continue;
        tl_xy origin = tl_node_body(graph, node)->anchor;
        if (tl_xy_all(tl_xy_abs(node->goal - origin) < TL_ROUNDING / 8)) node->goal = origin;
    }
}

static bool list_crushing_statics(const tl_graph *graph, tl_id_list *list) {
    for (uint32_t i = graph->input.count; i < graph->node_count; i++) {
        const tl_node *node = &graph->nodes[i];
        if (node->flags & TL_BODY_STATIC && node->next_solver_flags != 0 && !tl_id_list_add(list, i)) return false;
    }
    return true;
}

bool tl_solver_run(tl_solver *solver) {
    tl_graph *graph = &solver->graph;
    tl_broad_phase *broad = &solver->broad;
    solver->events.count = solver->crushing_statics.count = solver->slopes.count = 0;
    if (graph->pair_count == 0) return true;

    if (graph->node_flags & TL_NODE_HOPS) tl_hop(graph, broad);
    if (graph->pair_flags & TL_PAIR_OVERLAPPED) {
        tl_eject(graph, broad);
        tl_judge_overlaps(graph);
    }
    if (graph->pair_flags & TL_PAIR_MOVER)
        sweep_movers(graph, broad, &solver->line, &solver->slopes, solver->mover_starts);
    if (graph->node_flags & TL_NODE_CARRIER) tl_carry_riders(graph, broad);
    /* Any of those may have changed where a body starts or means to go. */
    if (graph->node_flags & (TL_NODE_HOPS | TL_NODE_CARRIER) ||
        graph->pair_flags & (TL_PAIR_OVERLAPPED | TL_PAIR_MOVER)) {
        for (uint32_t i = 0; i < graph->pair_count; i++) graph->pairs[i].flags &= ~TL_PAIR_HINTS;
    }
    bool has_crowds = graph->pair_flags & TL_PAIR_CROWD;
    if (has_crowds) tl_steer_crowds(graph, broad, &solver->crowd);
    sweep(graph, broad, &solver->line, &solver->slopes, TL_PAIR_SOLID);
    if (has_crowds) tl_still_heaps(graph, &solver->crowd);
    if (graph->pair_flags & TL_PAIR_SOFT) tl_press_soft_pairs(graph);
    if (graph->pair_flags & TL_PAIR_ROUND) still_wedged_bodies(graph);
    return !graph->failed && tl_report(graph, &solver->events) &&
           list_crushing_statics(graph, &solver->crushing_statics);
}

void tl_solver_write(const tl_solver *solver, tl_body *bodies, bool commits) {
    const tl_graph *graph = &solver->graph;
    const tl_node *nodes = graph->nodes;
    for (const uint32_t *next = graph->involved, *end = next + graph->involved_count; next < end; next++) {
        const tl_node *node = &nodes[*next];
        tl_body *body = &bodies[node->slot];
        body->position = node->goal;
        body->velocity = node->velocity;
        body->support_velocity = tl_node_support_velocity(node, body);
        body->blocked |= node->blocked;
        body->next_solver_flags |= node->next_solver_flags | (node->flags & TL_NODE_LIFTED ? TL_SOLVER_LIFTED : 0);
        if (commits) tl_body_commit(body);
    }
    tl_slopes_write(&solver->slopes, graph, bodies);
    tl_follow_drops(graph, bodies);
    tl_solve_input input = graph->input;
    const uint8_t *is_involved = graph->is_involved;
    for (uint32_t i = 0; commits && i < input.count; i++) {
        tl_body *body = &bodies[tl_input_slot(&input, i)];
        if (!is_involved[i] && body->flags & TL_BODY_ENABLED) tl_body_commit(body);
    }
    for (uint32_t i = 0; i < solver->crushing_statics.count; i++) {
        const tl_node *node = &nodes[solver->crushing_statics.ids[i]];
        bodies[node->slot].next_solver_flags |= node->next_solver_flags;
        if (commits) tl_body_commit(&bodies[node->slot]);
    }
}

void tl_solver_free(tl_solver *solver) {
    tl_graph_free(&solver->graph);
    tl_broad_phase_free(&solver->broad);
    tl_chain_free(&solver->line.chain);
    tl_slopes_free(&solver->slopes);
    tl_crowding_free(&solver->crowd);
    free(solver->line.stops);
    free(solver->mover_starts);
    free(solver->events.events);
    free(solver->events.turns);
    free(solver->crushing_statics.ids);
}
