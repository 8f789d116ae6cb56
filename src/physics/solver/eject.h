/* Lifts bodies out of the immovable solids that they begin inside, by the nearest way. */
#ifndef TICKLOOM_PHYSICS_EJECT_H
#define TICKLOOM_PHYSICS_EJECT_H

#include "physics/solver/broad_phase.h"

/* Moves such a body's start and goal alike, or marks it as stuck. */
void tl_eject(tl_graph *graph, tl_broad_phase *broad);

#endif
