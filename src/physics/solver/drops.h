/* Bodies that are dropping through a one-way surface. The surface is a line, so it may be made of many solids. */
#ifndef TICKLOOM_PHYSICS_DROPS_H
#define TICKLOOM_PHYSICS_DROPS_H

#include "physics/solver/graph.h"

/* Whether a body is dropping through another node. */
bool tl_drops_through(const tl_graph *graph, const tl_node *body, const tl_node *other);
/* After a solve, moves each line with its solids, and ends the drops that are over. */
void tl_follow_drops(const tl_graph *graph, tl_body *bodies);

#endif
