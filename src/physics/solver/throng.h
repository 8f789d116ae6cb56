/* Finds the pairs that matter where too many bodies are within reach of each other to list them all. */
#ifndef TICKLOOM_PHYSICS_THRONG_H
#define TICKLOOM_PHYSICS_THRONG_H

#include "physics/solver/broad_phase.h"

/* Fills the grid's pairs. It may change roles, and shorten motions. Returns false when memory runs out. */
bool tl_pair_throng(tl_graph *graph, tl_broad_phase *broad);

#endif
