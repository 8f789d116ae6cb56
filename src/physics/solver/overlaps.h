/* Decides what becomes of pairs that begin a solve inside each other, and of writes that may need no sweep. */
#ifndef TICKLOOM_PHYSICS_OVERLAPS_H
#define TICKLOOM_PHYSICS_OVERLAPS_H

#include "physics/solver/broad_phase.h"

/* Starts each written body at the place it was written to, if that is free, even round a corner that would catch it. */
void tl_hop(tl_graph *graph, tl_broad_phase *broad);
/* Marks each solid pair that is still overlapped as separating on a side, as tangled, or as neither. */
void tl_judge_overlaps(tl_graph *graph);
/* The side of `a` that faces the centre of `b` on each axis. Following centres keeps the links free of cycles. */
uint32_t tl_facing_sides(const tl_graph *graph, const tl_pair *pair);

/* The side of `a` on which it has met `b` because one of them has grown, or zero. */
uint32_t tl_side_by_growth(const tl_graph *graph, const tl_node *a, const tl_node *b);

#endif
