/* What a walk's rise or fall means for the other bodies that a walker meets. */
#ifndef TICKLOOM_PHYSICS_SLOPE_NEIGHBOURS_H
#define TICKLOOM_PHYSICS_SLOPE_NEIGHBOURS_H

#include "physics/solver/walkers.h"

/* Before x: links the pairs that their walks bring level. */
void tl_line_up_pairs(tl_slopes *slopes, tl_graph *graph);
/* Before y: has what stands on a walker follow it downhill. */
void tl_lower_stacks(tl_slopes *slopes, tl_graph *graph, tl_broad_phase *broad);

#endif
