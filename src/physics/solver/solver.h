/*
 * One solve, in the parts between which its caller may change its mind: survey, pair, run, write. Until the last, the
 * world is only read, so a solve can be dropped and begun again with other bodies.
 */
#ifndef TICKLOOM_PHYSICS_SOLVER_H
#define TICKLOOM_PHYSICS_SOLVER_H

#include "physics/solver/broad_phase.h"
#include "physics/solver/crowding.h"
#include "physics/solver/events.h"
#include "physics/solver/line.h"
#include "physics/solver/slopes.h"

/* Scratch. All zero is empty. Only solver.c sees all of it: each stage is handed the parts that it needs. */
typedef struct tl_solver {
    tl_graph graph;
    tl_broad_phase broad;
    tl_line line;
    tl_slopes slopes;
    tl_crowding crowd;
    tl_xy *mover_starts;
    uint32_t body_capacity;

    /* What a run gives, besides the graph's goals. */
    tl_event_list events;
    tl_id_list crushing_statics; /* Nodes of static bodies at rest that have crushed something. */
} tl_solver;

/* These three return false when memory runs out, and the solve must then be dropped. */

/* Finds each body's swept bounds, belts, tiles and bounds. */
bool tl_solver_survey(tl_solver *solver, const tl_solve_input *input);
/* Pairs each body with the statics and the other bodies that its swept bounds touch. */
bool tl_solver_pair(tl_solver *solver);
/* Finds where every body ends, its velocity and flags, and the events. */
bool tl_solver_run(tl_solver *solver);

/*
 * Writes the results to the bodies: `position`, `velocity`, `support_velocity`, and more bits in `blocked` and
 * `next_solver_flags`. With `commits`, it also accepts them, as tl_body_commit does.
 */
void tl_solver_write(const tl_solver *solver, tl_body *bodies, bool commits);
/* Frees the arrays. */
void tl_solver_free(tl_solver *solver);

#endif
