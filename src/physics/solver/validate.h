/* Checks of the whole graph, for builds with assertions. */
#ifndef TICKLOOM_PHYSICS_VALIDATE_H
#define TICKLOOM_PHYSICS_VALIDATE_H

#include "physics/solver/broad_phase.h"

#ifdef NDEBUG
#define tl_validate_graph(graph, broad) ((void)0)
#else
/* Asserts what must hold between any two stages. */
void tl_validate_graph(const tl_graph *graph, const tl_broad_phase *broad);
#endif

#endif
