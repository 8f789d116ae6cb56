/*
 * Solving one axis and then the other moves a body along an L. That will not do for a fast diagonal, which could go
 * round what it should hit, for a body that just clears a corner, or for a circle, which would not glance off. Such
 * bodies first advance along their true paths, one at a time and never into another. Whatever motion is left goes to
 * the axes as usual.
 */
#ifndef TICKLOOM_PHYSICS_TRACE_H
#define TICKLOOM_PHYSICS_TRACE_H

#include "physics/solver/broad_phase.h"

/* Advances the starts of the nodes in pairs of a kind: TL_PAIR_MOVER or TL_PAIR_SOLID. */
void tl_trace(tl_graph *graph, tl_broad_phase *broad, uint32_t kind);

#endif
