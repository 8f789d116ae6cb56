/* Moves riders along their lanes. */
#ifndef TICKLOOM_PHYSICS_LANE_TRAVEL_H
#define TICKLOOM_PHYSICS_LANE_TRAVEL_H

#include "physics/lanes/run.h"

/* Moves a rider as far as it can go: after those in its way, and before those that it was holding up. */
void tl_travel(tl_lane_run *run, uint32_t index);
void tl_travel_all(tl_lane_run *run);

#endif
