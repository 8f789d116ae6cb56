/*
 * Joins walks to the axes. A walker is a body that is near a piece, or that has aids. Its walk takes it past the
 * scenery, and the axes then settle it with other bodies. Where they leave no room for that, the walk is cut short and
 * the axes are solved again. docs/internals/slopes.md tells why that is sound.
 *
 * The caller goes: begin, then plan, x, steer, y and accept, until that returns true.
 */
#ifndef TICKLOOM_PHYSICS_SLOPES_H
#define TICKLOOM_PHYSICS_SLOPES_H

#include "physics/solver/line.h"
#include "physics/solver/walkers.h"

/* Readies a sweep of the pairs of one kind, and keeps bodies that are on the ground from being traced off it. */
void tl_slopes_begin(tl_slopes *slopes, tl_graph *graph, uint32_t kind);
/* Gives each walker the goal that its own walk leads to. */
void tl_slopes_plan(tl_slopes *slopes, tl_graph *graph, tl_broad_phase *broad);
/* Walks each to where x has really put it. Returns false if one cannot get there, and y need not be solved. */
bool tl_slopes_steer(tl_slopes *slopes, tl_graph *graph, tl_broad_phase *broad);
/* Returns false, with the graph as it was before planning, if the axes must be solved again. */
bool tl_slopes_accept(tl_slopes *slopes, tl_graph *graph);
/* Writes the floors that walkers stand on. */
void tl_slopes_write(const tl_slopes *slopes, const tl_graph *graph, tl_body *bodies);

/* Whether it is the next function that finds a pair's stops. */
bool tl_slopes_decide(const tl_graph *graph, const tl_pair *pair);
/* Fills in the limit of `stop`, which names the pair. Returns false if there is none. */
bool tl_find_slope_stop(const tl_graph *graph, int axis, tl_stop *stop);

#endif
