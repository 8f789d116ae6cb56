#include "physics/lanes/track.h"

#include "core/compiler.h"
#include "physics/filter/colliders.h"
#include "physics/scenery/map_index.h"

/* In pixels: how far from a centre line a body that a game has saved and put back may be. */
#define ON_THE_LINE 0.01

const tl_lane TL_NO_LANE = {0};
static const tl_lane UNKNOWN_LANE = {.kind = TL_LANE_UNKNOWN};

const tl_lane *tl_read_filtered_lane(tl_lane_run *run, uint32_t slot, uint32_t map, int32_t column, int32_t row) {
    const tl_filter *filter = run->input.world->filter;
    tl_collider_walk walk = tl_walk_colliders(filter, slot, TL_COLLIDER_LANES);
    for (const tl_collider *collider; (collider = tl_next_collider(filter, &walk));) {
        if (collider->second != map) continue;
        tl_lane_def def;
        uint32_t bits = tl_host_read_lane(filter->owner, walk.index, column, row, &def);
        run->read_collider = walk.index;
        if (bits & TL_TILE_ASKS) return &UNKNOWN_LANE;
        if (bits & TL_TILE_EXISTS && tl_lane_make(&def, &run->read)) return &run->read;
    }
    return &TL_NO_LANE;
}

typedef struct tile_grid {
    tl_xy origin, tile_size;
} tile_grid;

static tile_grid grid_of(const tl_world *world, uint32_t map) {
    if (world->filter == NULL) return (tile_grid){world->maps[map].origin, world->maps[map].tile_size};
    const tl_tile_layer *layer = &world->filter->layers[map];
    return (tile_grid){layer->origin, layer->column_step + layer->row_step};
}

tl_box tl_cell_box(const tl_lane_run *run, tl_lane_cell cell) {
    tile_grid grid = grid_of(run->input.world, cell.map);
    tl_xy corner = grid.origin + (tl_xy){cell.column, cell.row} * grid.tile_size;
    return tl_box_around(corner, corner + grid.tile_size);
}

static const tl_lane *read_lane_at(tl_lane_run *run, uint32_t slot, uint32_t map, tl_xy point, tl_lane_cell *out) {
    tile_grid grid = grid_of(run->input.world, map);
    tl_xy at = (point - grid.origin) / grid.tile_size;
    if (!tl_xy_all((grid.tile_size > 0) & (at >= 0) & (at < TL_MAX_TILES))) return &TL_NO_LANE;
    tl_lane_cell cell = {map, (int32_t)at[TL_X], (int32_t)at[TL_Y]};
    const tl_lane *lane = tl_read_lane(run, slot, cell);
    if (lane->kind != TL_LANE_NONE) *out = cell;
    return lane;
}

/* The first lane at a point, on any map but `skipped`. Writes `out` only if there is one. */
static const tl_lane *find_lane(tl_lane_run *run, uint32_t slot, tl_xy point, uint32_t skipped, tl_lane_cell *out) {
    const tl_world *world = run->input.world;
    const tl_lane *lane = &TL_NO_LANE;
    if (world->filter) {
        tl_collider_walk walk = tl_walk_colliders(world->filter, slot, TL_COLLIDER_LANES);
        for (const tl_collider *collider;
             lane->kind == TL_LANE_NONE && (collider = tl_next_collider(world->filter, &walk));) {
            if (collider->second != skipped) lane = read_lane_at(run, slot, collider->second, point, out);
        }
        return lane;
    }
    if (world->map_count == 1)
        return skipped != 0 && tl_find_lane_map(run->input.state, 0) ? read_lane_at(run, slot, 0, point, out) : lane;
    const tl_id_list *maps = tl_find_maps(world, tl_finite_box_around(point, point));
    run->failed |= maps == NULL;
    for (uint32_t i = 0; maps != NULL && i < maps->count && lane->kind == TL_LANE_NONE; i++) {
        if (maps->ids[i] != skipped && tl_find_lane_map(run->input.state, maps->ids[i]))
            lane = read_lane_at(run, slot, maps->ids[i], point, out);
    }
    return lane;
}

const tl_lane *tl_find_lane_across(tl_lane_run *run, uint32_t slot, tl_lane_cell *cell, uint32_t direction) {
    tile_grid grid = grid_of(run->input.world, cell->map);
    tl_xy point = grid.origin + ((tl_xy){cell->column, cell->row} + 0.5) * grid.tile_size;
    int axis = tl_axis_of(direction);
    TL_ON(point, axis) += tl_sign_of(direction) * (TL_ON(grid.tile_size, axis) + TL_LANE_SLACK) / 2;
    return find_lane(run, slot, point, cell->map, cell);
}

tl_way tl_way_from(tl_lane_run *run, const tl_rider *rider, uint32_t direction) {
    uint32_t slot = rider->place.body.slot;
    tl_lane_cell next = rider->place.cell;
    const tl_lane *lane = tl_step_to_lane(run, slot, &next, direction);
    if (!tl_can_enter(lane, direction)) return lane->kind == TL_LANE_UNKNOWN ? TL_WAY_UNKNOWN : TL_WAY_MISSING;

    tl_way way = TL_WAY_OPEN;
    for (uint32_t sides = tl_other_ways_in(lane, direction); sides; sides &= sides - 1) {
        uint32_t side = sides & -sides, inward = tl_opposite_sides(side);
        tl_lane_cell cell = next;
        const tl_lane *beside = tl_step_to_lane(run, slot, &cell, side);
        if (beside->kind == TL_LANE_UNKNOWN) way = TL_WAY_UNKNOWN;
        /* One on another map may be a bridge, which goes on over this tile. */
        if (beside->directions & inward && tl_leads_to(run, slot, cell, inward, next)) return TL_WAY_MERGE;
    }
    return way;
}

static void measure_tile(const tl_lane_run *run, tl_rider *rider) {
    tile_grid grid = grid_of(run->input.world, rider->place.cell.map);
    tl_measure_tile(rider, grid.origin, grid.tile_size);
}

/*
 * A body that is put on a centre line, as from a game's save file, goes on as one that had been carried there. Returns
 * false if that takes a tile that is not known.
 */
static bool infer_journey(tl_lane_run *run, tl_rider *rider, uint32_t exits) {
    tl_xy offset = rider->position - rider->centred;
    int axis = tl_abs(offset[TL_Y]) > tl_abs(offset[TL_X]);
    if (tl_abs(TL_ON(offset, !axis)) > ON_THE_LINE || tl_abs(TL_ON(offset, axis)) <= ON_THE_LINE) return true;
    uint32_t side = tl_direction_along(axis, TL_ON(offset, axis));
    const tl_lane *beside = tl_lane_beside(run, rider, side);
    if (exits & side && tl_can_enter(beside, side)) {
        rider->place.exit = (uint8_t)side;
    } else if (beside->directions & tl_opposite_sides(side)) {
        rider->place.entry = (uint8_t)tl_opposite_sides(side);
        rider->place.intake_speed = beside->speed;
    }
    return beside->kind != TL_LANE_UNKNOWN;
}

TL_NOINLINE static tl_lane_kind locate_anew(tl_lane_run *run, tl_rider *rider) {
    tl_lane_place *place = &rider->place;
    *place = (tl_lane_place){.body = place->body};
    const tl_lane *lane =
        find_lane(run, place->body.slot, rider->position + rider->size * 0.5, TL_NO_INDEX, &place->cell);
    if (lane->kind < TL_LANE_HOLD) return lane->kind;
    measure_tile(run, rider);
    if (!infer_journey(run, rider, lane->directions)) return TL_LANE_UNKNOWN;
    tl_take_lane(rider, tl_read_lane(run, place->body.slot, place->cell));
    return rider->kind;
}

tl_lane_kind tl_locate_rider(tl_lane_run *run, tl_rider *rider, bool has_place) {
    const tl_lane *lane = has_place ? tl_read_lane(run, rider->place.body.slot, rider->place.cell) : &TL_NO_LANE;
    if (lane->kind == TL_LANE_UNKNOWN) return TL_LANE_UNKNOWN;
    if (lane->kind == TL_LANE_NONE) return locate_anew(run, rider);
    measure_tile(run, rider);
    if (!tl_is_on_its_tile(rider)) return locate_anew(run, rider);
    tl_take_lane(rider, lane);
    return rider->kind;
}

void tl_cross_over(tl_lane_run *run, tl_rider *rider) {
    tl_lane_place *place = &rider->place;
    *place = (tl_lane_place){place->body, place->cell, .entry = rider->heading, .intake_speed = rider->speed};
    const tl_lane *lane = tl_step_to_lane(run, place->body.slot, &place->cell, rider->heading);
    /* One that went on sliding could circle the corner of four tiles for ever, in no time. */
    rider->is_admitted = rider->slides = false;
    measure_tile(run, rider);
    tl_take_lane(rider, lane);
}
