/* From a solved line: which contacts stopped motion, which were crushed, and the velocities that follow. */
#ifndef TICKLOOM_PHYSICS_CONTACTS_H
#define TICKLOOM_PHYSICS_CONTACTS_H

#include "physics/solver/graph.h"
#include "physics/solver/line.h"

/* Gives the nodes their goals, velocities and blocked sides along an axis, marks the pairs, and releases the beads. */
void tl_press(tl_graph *graph, tl_line *line, int axis);

#endif
