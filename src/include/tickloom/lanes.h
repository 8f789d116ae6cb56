/**
 * Lanes: belts, seen from above, that can run a factory. A map of lanes carries each dynamic body by
 * the tile under its centre, along the tiles' centre lines, and never pushes. docs/belts.md has the rules.
 *
 * On such a map a kind's `belt` must lie along an axis. Each call here fails with TL_ERR_STALE_ID for a map or a body
 * that is gone, and with TL_ERR_ARGUMENT for a map that has no lanes.
 */
#ifndef TICKLOOM_LANES_H
#define TICKLOOM_LANES_H

#include <tickloom/physics.h>

/** The most exits of one tile. A direction may be listed more than once, to get a larger share. */
#define TL_MAX_EXITS 16
/** In place of an exit's index: the body takes its turn. */
#define TL_ANY_EXIT 0xffffffffu

typedef struct tl_lane_def {
    /** Velocities, each along an axis. One makes a belt, and more a splitter. If all are zero, the tile holds a body.
     */
    tl_vec2 exits[TL_MAX_EXITS];
    uint32_t exit_count; /**< Zero for a tile that is no lane. */
    bool sorts;          /**< A body waits at its centre for tl_body_choose_exit. */
} tl_lane_def;

/** A body that is on a tile that sorts, and has yet to be given its exit. */
typedef struct tl_unsorted_body {
    tl_body_id body;
    tl_tilemap_id map;
    uint32_t column, row;
} tl_unsorted_body;

/** Adds a map of lanes, as tl_tilemap_create adds any other. */
tl_status tl_tilemap_create_lanes(tl_world *world, const tl_tilemap_def *def, tl_tilemap_id *out_id);
/** Replaces the belt of the tiles of one number, until tl_tilemap_set_kind is next called for it. */
tl_status tl_tilemap_set_lane(tl_world *world, tl_tilemap_id id, uint32_t number, const tl_lane_def *def);
/** Describes the lane of the tiles of one number. */
tl_status tl_tilemap_get_lane(const tl_world *world, tl_tilemap_id id, uint32_t number, tl_lane_def *out_def);

/** Reads the index of the exit that a splitter tries first. Changing the tile sets it to zero. */
tl_status tl_tilemap_get_turn(const tl_world *world, tl_tilemap_id id, uint32_t column, uint32_t row,
                              uint32_t *out_turn);
/** Sets it, to a number below TL_MAX_EXITS. Fails with TL_ERR_MEMORY. */
tl_status tl_tilemap_set_turn(tl_world *world, tl_tilemap_id id, uint32_t column, uint32_t row, uint32_t turn);

/** Returns the bodies that the last step left unsorted, valid until the next. */
const tl_unsorted_body *tl_world_unsorted(const tl_world *world, uint32_t *out_count);
/** Gives a carried body the index of its exit from the tile that it is on, or TL_ANY_EXIT. It waits for that exit. */
tl_status tl_body_choose_exit(tl_world *world, tl_body_id id, uint32_t exit);

#endif
