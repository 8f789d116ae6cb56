/* Belts and moving platforms, which add to where a body means to go but not to its velocity. */
#ifndef TICKLOOM_PHYSICS_CARRY_H
#define TICKLOOM_PHYSICS_CARRY_H

#include "physics/solver/broad_phase.h"

/* Adds to the goal of each body that is on a carrier, and along y to those of the bodies stacked on it. */
void tl_carry_riders(tl_graph *graph, tl_broad_phase *broad);
/* Passes on to whatever stands on a rider what the rider was carried along one axis. Returns whether anything does. */
bool tl_carry_stacks(tl_graph *graph, tl_broad_phase *broad, int axis);
/* After they have been solved along x: holds back those on a body that was stopped short. Returns whether any. */
bool tl_hold_stacks(tl_graph *graph, tl_broad_phase *broad);

#endif
