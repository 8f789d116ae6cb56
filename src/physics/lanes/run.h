/*
 * One run of the lanes stage, which moves each rider as far as its time and its way allow. Riders move one at a time
 * and stop at first contact, so no two ever overlap, and a run can end at any point. A step is one run, or several if
 * belts are fast or the game must be asked something. docs/internals/lanes.md tells how the parts fit.
 */
#ifndef TICKLOOM_PHYSICS_LANE_RUN_H
#define TICKLOOM_PHYSICS_LANE_RUN_H

#include "physics/index/grid.h"
#include "physics/lanes/state.h"
#include "physics/scenery/tiles.h"

#define TL_NO_RIDER UINT32_MAX
/* In pixels. A body that is no further than this over a tile's edge is not on that tile. */
#define TL_LANE_SLACK 1e-6

/* Why a rider has stopped with time left. */
typedef enum tl_halt {
    TL_HALT_NONE, /* It has none left, or nowhere to go. */
    TL_HALT_CONTACT,
    TL_HALT_MERGE,
    TL_HALT_SPLITTER,
    TL_HALT_QUESTION, /* For the game: about a tile, or which exit it takes. */
    TL_HALT_RANGE,    /* It has gone as far as one run looks. */
} tl_halt;

/* What a moving box meets first. */
typedef struct tl_lane_hit {
    double position; /* Of the box, along its axis, when the two touch. */
    uint32_t rider;  /* Or TL_NO_RIDER. */
    uint32_t slot;   /* Of the body or the map. */
    int32_t column, row;
    uint8_t obstacle; /* A tl_obstacle. */
    uint8_t direction;
    bool touches; /* A tile that gives TL_EVENT_TILE. */
} tl_lane_hit;

/* A body whose centre is on a lane. */
typedef struct tl_rider {
    tl_xy position, size;
    tl_xy centred; /* Its position at the centre of its tile. */
    tl_xy tile_size;
    double time, range; /* What it has left: seconds of the step, and pixels of the run. */
    double speed;
    double radius; /* Of its corners. */
    tl_lane_place place;
    uint8_t kind;    /* Of its tile. */
    uint8_t heading; /* The direction in which it is to leave its tile, or zero if it has none yet. */
    uint8_t halt;
    uint8_t tries;
    bool is_plain_box; /* Solid on every side, and no sensor. */
    bool is_stacked;
    bool is_clear; /* No tile in its area does anything to it but carry it on a lane, and the bounds are further off. */
    bool is_admitted; /* To the merge ahead. */
    bool is_centring; /* Its last move was toward the centre line. */
    bool slides;      /* It cannot reach the centre line, so it goes along the belt where it is. */
    uint32_t category, mask;
    uint32_t leader; /* The rider on whose list of followers it is. */
    uint32_t first_follower, next_follower;
    tl_lane_hit hit; /* With TL_HALT_CONTACT. */
} tl_rider;

/* What to run. */
typedef struct tl_lane_input {
    const tl_world *world;
    tl_lane_state *state;
    const uint32_t *slots; /* Of the bodies that may be carried, in the order that breaks ties. */
    uint32_t count;
    double dt;
    bool resumes; /* It is not the step's first run, so riders have only the time that the last one left them. */
} tl_lane_input;

/* Where the search for deadlocks stands with one rider. */
typedef struct tl_wait_node {
    uint32_t blockers[4]; /* The riders that keep a waiter from each direction. */
    uint8_t next_edge, mark;
    uint8_t forced_directions; /* In which it goes on although its way is not clear, as its whole loop waits for it. */
} tl_wait_node;

/* Scratch. All zero is empty. */
typedef struct tl_lane_run {
    tl_lane_input input;
    bool failed; /* Memory ran out. The run goes on, and moves nothing that it cannot check. */

    tl_rider *riders;
    uint32_t rider_count, rider_capacity;
    double top_speed;
    double *times_left; /* By the index of a place. */
    uint32_t time_capacity;
    tl_id_list others; /* Slots of the bodies that stand still in the run. Their ids follow the riders'. */

    /* By id: a box around all that a body can reach or look at, and the ids whose boxes touch it. */
    tl_box *areas;
    uint8_t *roles;
    uint32_t *first_neighbours;
    uint32_t area_capacity;
    tl_id_list neighbours;
    tl_grid grid;

    bool has_conflicts; /* Some rider has stopped at a junction, or may be in a deadlock. */
    tl_near_tiles tiles;
    tl_lane read; /* The framework's tile that was last read, and the collider that gave it. */
    uint32_t read_collider;

    tl_id_list found;
    tl_id_list stack, released; /* These two and `nodes` have room for every rider. */
    tl_wait_node *nodes;
    struct tl_turn *waiters;
    uint32_t node_capacity, waiter_capacity;
} tl_lane_run;

static inline const tl_body *tl_rider_body(const tl_lane_run *run, const tl_rider *rider) {
    return &run->input.world->bodies[rider->place.body.slot];
}

static inline bool tl_is_waiting(const tl_rider *rider) {
    return rider->halt == TL_HALT_MERGE || rider->halt == TL_HALT_SPLITTER;
}

/* How far a rider may go in a run. Any may come on to the fastest belt. */
static inline double tl_rider_range(const tl_lane_run *run, const tl_rider *rider) {
    /* Under half a tile, so that it gets to a splitter's centre only in a run that it began on that tile. */
    tl_xy most = rider->tile_size * 0.45;
    return tl_min(run->top_speed * rider->time + TL_LANE_SLACK, tl_min(most[TL_X], most[TL_Y]));
}

/* Holds all that a rider can reach in a run. At a splitter, it looks down the exits too. */
static inline tl_box tl_rider_area(const tl_lane_run *run, const tl_rider *rider) {
    tl_xy margin = (rider->kind == TL_LANE_SPLITTER ? rider->tile_size : (tl_xy){0, 0}) + tl_rider_range(run, rider);
    return tl_box_around(rider->position - margin, rider->position + rider->size + margin);
}

/* How far a rider is beyond the centre of its tile, in a direction. */
static inline double tl_past_centre(const tl_rider *rider, uint32_t direction) {
    tl_xy offset = rider->position - rider->centred;
    return (tl_axis_of(direction) == TL_X ? offset[TL_X] : offset[TL_Y]) * tl_sign_of(direction);
}

/* How far beyond the centre it is when flush with its tile's edge. One that is larger than a tile counts as one. */
static inline double tl_to_edge(const tl_rider *rider, int axis) {
    return tl_max(0, (TL_ON(rider->tile_size, axis) - TL_ON(rider->size, axis)) / 2);
}

#endif
