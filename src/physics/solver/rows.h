/* A chain takes all of a step's impacts together. That is wrong for bodies that bounce and had gaps between them. */
#ifndef TICKLOOM_PHYSICS_ROWS_H
#define TICKLOOM_PHYSICS_ROWS_H

#include "physics/solver/chain.h"
#include "physics/solver/graph.h"

/*
 * Takes the impacts within each short pool in order of time. The chain's sorted links must be those that pressed, and
 * its beads must want their velocities, which this changes along with the nodes'. `wall` is the bit of a bead's
 * forces that says that something immovable holds it.
 */
void tl_hand_hits_on(tl_graph *graph, tl_chain *chain, int axis, uint32_t wall);

#endif
