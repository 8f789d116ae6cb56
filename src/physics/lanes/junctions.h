/* Decides who enters each merge, and which exit of a splitter each rider takes. */
#ifndef TICKLOOM_PHYSICS_LANE_JUNCTIONS_H
#define TICKLOOM_PHYSICS_LANE_JUNCTIONS_H

#include "physics/lanes/run.h"

/* Lists the waiters, and moves on those whose way is clear. Returns whether there were any such. */
bool tl_admit_waiters(tl_lane_run *run);

#endif
