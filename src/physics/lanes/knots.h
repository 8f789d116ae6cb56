/*
 * A knot is a ring of riders that block each other off the centre line, with no way forward for any. One of them then
 * retreats across its tile, over as many steps as that takes. No one rule opens every knot, so each attempt is another
 * rider or another direction.
 */
#ifndef TICKLOOM_PHYSICS_LANE_KNOTS_H
#define TICKLOOM_PHYSICS_LANE_KNOTS_H

#include "physics/lanes/run.h"

/* The way back from where a rider was going, or zero. */
static inline uint32_t tl_way_back(const tl_rider *rider) {
    return tl_opposite_sides(rider->halt == TL_HALT_CONTACT ? rider->hit.direction
                             : rider->heading               ? rider->heading
                                                            : rider->place.entry);
}

/* Where a rider could back to in this run. Unless the tile behind leads here, that is `room` past the centre. */
double tl_backing_goal(tl_lane_run *run, const tl_rider *rider, uint32_t direction, double room);
/* Chooses a rider of the ring to retreat from the next step on. */
void tl_plan_retreat(tl_lane_run *run, const uint32_t *ring, uint32_t length);
/* Moves those that are retreating. It comes before all travel, which would take them back into the knot. */
void tl_retreat_all(tl_lane_run *run);

#endif
