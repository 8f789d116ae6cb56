/* What is near each rider, and what it would meet first on a straight move. */
#ifndef TICKLOOM_PHYSICS_LANE_CONTACT_H
#define TICKLOOM_PHYSICS_LANE_CONTACT_H

#include "physics/lanes/run.h"

/* Gives the other bodies their areas, and each rider its neighbours. Returns false when memory runs out. */
bool tl_find_neighbours(tl_lane_run *run);
/*
 * Whether something stops a rider that moves in a direction before it is at `target`, which is along that axis and
 * within its area. It also fills in `hit` for one that it would only touch there.
 */
bool tl_first_contact(tl_lane_run *run, uint32_t index, uint32_t direction, double target, tl_lane_hit *hit);

#endif
