/* Lanes in a plain world: its maps' part in them, and theirs in its step. */
#ifndef TICKLOOM_PHYSICS_LANES_PLAIN_H
#define TICKLOOM_PHYSICS_LANES_PLAIN_H

#include "physics/lanes/lanes.h"

struct tl_graph;

/* Whether the map in a slot has lanes. */
static inline bool tl_has_lanes(const tl_world *world, uint32_t map) {
    return world->lanes != NULL && tl_find_lane_map(&world->lanes->state, map) != NULL;
}

/* For a map that has lanes. */
tl_status tl_set_lane(tl_world *world, uint32_t map, uint32_t number, const tl_lane_def *def);

/*
 * Carries the awake bodies, which have been integrated, and replaces the riders' `stillness`: what one waits for may be
 * far from it, so none is still. Returns false when memory runs out.
 */
bool tl_carry_on_lanes(tl_world *world, double dt, uint8_t *stillness);
/* Comes before a solve's results are written, and takes back the velocity that impacts have given the riders. */
void tl_keep_own_velocities(const tl_world *world, struct tl_graph *graph);

#endif
