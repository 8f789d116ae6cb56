/*
 * The lanes stage. It comes before the solver, and moves both ends of each rider's sweep, so the solver is left only
 * the motion that bodies make by themselves. A step is: survey and run, again while a run is unfinished, and then end.
 */
#ifndef TICKLOOM_PHYSICS_LANES_H
#define TICKLOOM_PHYSICS_LANES_H

#include "physics/lanes/run.h"

/* After so many runs a step's riders go no further. Each takes them nearly half a tile. */
enum { TL_MOST_LANE_RUNS = 256 };

/* A world has none until it first has lanes. */
typedef struct tl_lanes_stage {
    tl_lane_state state;
    tl_lane_run run;
    tl_unsorted_body *unsorted;
    uint32_t unsorted_count, unsorted_capacity;

    /* In a plain world's step. See idle.h. */
    bool has_idle_riders;
    tl_id_list solved;
} tl_lanes_stage;

/* Returns the world's, which it makes if need be, or NULL when memory runs out. */
tl_lanes_stage *tl_lanes_of(tl_world *world);
/* Accepts NULL. */
void tl_lanes_free(tl_lanes_stage *lanes);

/*
 * Finds the riders among the input's bodies, by their anchors, and lists the rest in `others`. The caller then adds to
 * those whatever else a rider's area touches. Returns false if a tile is not known, or memory has run out.
 */
bool tl_lanes_survey(tl_lane_run *run, const tl_lane_input *input);
/*
 * Moves the riders, and writes their places to the state, but nothing to the bodies. Returns whether it is finished:
 * no rider has stopped for want of range or of an answer.
 */
bool tl_lanes_run(tl_lane_run *run);
/* Adds to the world's events the wanted ones of the riders that something has stopped. Returns false when memory runs
 * out. */
bool tl_lanes_report(const tl_lane_run *run, uint32_t wanted, tl_world *world);
/* Counts the step for those that wait. */
void tl_lanes_end_step(tl_lane_run *run);

/* What an impact leaves of a rider's velocity: it may lose its own, or rebound with it, but gains none. */
static inline tl_xy tl_rider_velocity(tl_xy own, tl_xy bounce, tl_xy struck) {
    tl_xy rebound = 0 - own * bounce;
    return tl_xy_min(tl_xy_max(struck, tl_xy_min(own, rebound)), tl_xy_max(own, rebound));
}

#endif
