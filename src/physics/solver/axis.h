/* Turns pairs into a line along one axis, solves it, and goes on while that pushes bodies into new pairs. */
#ifndef TICKLOOM_PHYSICS_AXIS_H
#define TICKLOOM_PHYSICS_AXIS_H

#include "physics/solver/broad_phase.h"
#include "physics/solver/line.h"

/* Makes the goals final along an axis, for the pairs of a kind: TL_PAIR_MOVER or TL_PAIR_SOLID. */
void tl_solve_axis(tl_graph *graph, tl_broad_phase *broad, tl_line *line, uint32_t kind, int axis);

#endif
