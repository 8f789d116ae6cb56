/* Reads lanes as one body sees them, from the world's maps or through its filter. */
#ifndef TICKLOOM_PHYSICS_LANE_TRACK_H
#define TICKLOOM_PHYSICS_LANE_TRACK_H

#include "core/compiler.h"
#include "physics/lanes/run.h"

extern const tl_lane TL_NO_LANE;
const tl_lane *tl_read_filtered_lane(tl_lane_run *run, uint32_t slot, uint32_t map, int32_t column, int32_t row);

static TL_INLINE const tl_lane *tl_read_map_lane(const tl_lane_run *run, uint32_t category, tl_lane_cell cell) {
    const tl_tilemap *map = &run->input.world->maps[cell.map];
    if ((uint32_t)cell.column >= map->columns || (uint32_t)cell.row >= map->rows) return &TL_NO_LANE;
    uint32_t number = map->tiles[(uint32_t)cell.row * map->columns + (uint32_t)cell.column];
    const tl_lane_map *lanes = &run->input.state->maps[cell.map];
    uint32_t carries = number < map->kind_count ? map->kinds[number].carries : TL_ALL_CATEGORIES;
    return number < lanes->count && carries & category ? &lanes->lanes[number] : &TL_NO_LANE;
}

/* The lane is borrowed until the next read. */
static TL_INLINE const tl_lane *tl_read_lane(tl_lane_run *run, uint32_t slot, tl_lane_cell cell) {
    const tl_world *world = run->input.world;
    return world->filter ? tl_read_filtered_lane(run, slot, cell.map, cell.column, cell.row)
                         : tl_read_map_lane(run, world->bodies[slot].category, cell);
}

/* The lane of another map that lies just past the middle of a tile's edge. If there is one, `cell` becomes its. */
const tl_lane *tl_find_lane_across(tl_lane_run *run, uint32_t slot, tl_lane_cell *cell, uint32_t direction);

/* Moves `cell` on to the next in a direction, and reads that. A lane on the same map comes before any other's. */
static TL_INLINE const tl_lane *tl_step_to_lane(tl_lane_run *run, uint32_t slot, tl_lane_cell *cell,
                                                uint32_t direction) {
    tl_lane_cell next = tl_cell_toward(*cell, direction);
    const tl_lane *lane = tl_read_lane(run, slot, next);
    if (lane->kind == TL_LANE_NONE) return tl_find_lane_across(run, slot, cell, direction);
    *cell = next;
    return lane;
}

/* The lane next to a rider's. */
static TL_INLINE const tl_lane *tl_lane_beside(tl_lane_run *run, const tl_rider *rider, uint32_t direction) {
    tl_lane_cell cell = rider->place.cell;
    return tl_step_to_lane(run, rider->place.body.slot, &cell, direction);
}

/* Whether a body that leaves one tile in a direction comes to another, which has a lane. */
static inline bool tl_leads_to(tl_lane_run *run, uint32_t slot, tl_lane_cell from, uint32_t direction,
                               tl_lane_cell to) {
    if (from.map == to.map) return tl_cells_equal(tl_cell_toward(from, direction), to);
    tl_step_to_lane(run, slot, &from, direction);
    return tl_cells_equal(from, to);
}

tl_box tl_cell_box(const tl_lane_run *run, tl_lane_cell cell);

static inline void tl_measure_tile(tl_rider *rider, tl_xy origin, tl_xy tile_size) {
    tl_xy cell = {rider->place.cell.column, rider->place.cell.row};
    rider->tile_size = tile_size;
    rider->centred = origin + (cell + 0.5) * tile_size - rider->size * 0.5;
}

static inline bool tl_is_on_its_tile(const tl_rider *rider) {
    return tl_xy_all(tl_xy_abs(rider->position - rider->centred) <= rider->tile_size * 0.5 + TL_LANE_SLACK);
}

/* Gives a rider its heading and speed. What it remembers of a tile that has since been changed is dropped. */
static inline void tl_take_lane(tl_rider *rider, const tl_lane *lane) {
    tl_lane_place *place = &rider->place;
    rider->kind = lane->kind;
    rider->speed = lane->kind == TL_LANE_HOLD ? place->intake_speed : lane->speed;
    if (lane->kind != TL_LANE_HOLD) place->intake_speed = 0;
    if (lane->kind != TL_LANE_SPLITTER) {
        place->exit = place->choice = 0;
        rider->heading = lane->directions;
        return;
    }
    /* One that an edit or a push has left short of its exit is dealt another. */
    if (place->exit && tl_past_centre(rider, place->exit) <= TL_LANE_SLACK) place->exit = 0;
    rider->heading = place->exit &= lane->directions;
    for (uint32_t i = lane->exit_count; i-- > 0 && place->exit;) {
        if (lane->exit_directions[i] == place->exit) rider->speed = lane->exit_speeds[i];
    }
}

/* Whether a body that goes in a direction may pass on to a lane. Belts that face each other both end there. */
static inline bool tl_can_enter(const tl_lane *lane, uint32_t direction) {
    return lane->kind >= TL_LANE_HOLD && lane->directions != tl_opposite_sides(direction);
}

/* The sides of a lane from which another could feed it, besides the one by which a body enters in a direction. */
static inline uint32_t tl_other_ways_in(const tl_lane *lane, uint32_t direction) {
    uint32_t sole_exit = __builtin_popcount(lane->directions) == 1 ? lane->directions : 0;
    return TL_ALL_SIDES & ~(tl_opposite_sides(direction) | sole_exit);
}

typedef enum tl_way {
    TL_WAY_MISSING,
    TL_WAY_UNKNOWN,
    TL_WAY_OPEN,
    TL_WAY_MERGE, /* Open, and another tile leads there too. */
} tl_way;

/* What the tile next to a rider's is to it. */
tl_way tl_way_from(tl_lane_run *run, const tl_rider *rider, uint32_t direction);

/*
 * Finds the lane under a body's centre, given its position, size and the place that it had, if any. Returns its kind.
 * For one that is carried, it fills in the place and what follows from that.
 */
tl_lane_kind tl_locate_rider(tl_lane_run *run, tl_rider *rider, bool has_place);
/* Takes a rider, whose centre is on its tile's edge, on to the next tile. */
void tl_cross_over(tl_lane_run *run, tl_rider *rider);

#endif
