/* Finds rings of riders that each wait for the next, and lets one of each go on. */
#ifndef TICKLOOM_PHYSICS_LANE_DEADLOCK_H
#define TICKLOOM_PHYSICS_LANE_DEADLOCK_H

#include "physics/lanes/run.h"

/* Comes after a tl_admit_waiters that admitted nobody. Returns whether it changed anything. */
bool tl_break_deadlocks(tl_lane_run *run);

#endif
