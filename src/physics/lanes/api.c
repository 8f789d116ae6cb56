/* The calls of <tickloom/lanes.h>. */
#include "physics/lanes/plain.h"

static tl_status check_map(const tl_world *world, tl_tilemap_id id) {
    if (tl_tilemap_find(world, id) == NULL) return TL_ERR_STALE_ID;
    return tl_has_lanes(world, id.slot) ? TL_OK : TL_ERR_ARGUMENT;
}

static tl_status check_tile(const tl_world *world, tl_tilemap_id id, uint32_t column, uint32_t row) {
    tl_status status = check_map(world, id);
    if (status != TL_OK) return status;
    return column < world->maps[id.slot].columns && row < world->maps[id.slot].rows ? TL_OK : TL_ERR_ARGUMENT;
}

tl_status tl_tilemap_create_lanes(tl_world *world, const tl_tilemap_def *def, tl_tilemap_id *out_id) {
    if (world == NULL || world->filter || out_id == NULL) return TL_ERR_ARGUMENT;
    tl_tilemap_id id;
    tl_status status = tl_tilemap_create(world, def, &id);
    if (status != TL_OK) return status;
    if (!tl_lanes_of(world) || !tl_reserve_lane_map(&world->lanes->state, id.slot, 0)) {
        tl_tilemap_destroy(world, id);
        return TL_ERR_MEMORY;
    }
    *out_id = id;
    return TL_OK;
}

tl_status tl_tilemap_set_lane(tl_world *world, tl_tilemap_id id, uint32_t number, const tl_lane_def *def) {
    tl_status status = check_map(world, id);
    if (status != TL_OK) return status;
    return number < TL_MAX_TILE_KINDS && def != NULL ? tl_set_lane(world, id.slot, number, def) : TL_ERR_ARGUMENT;
}

tl_status tl_tilemap_get_lane(const tl_world *world, tl_tilemap_id id, uint32_t number, tl_lane_def *out_def) {
    tl_status status = check_map(world, id);
    if (status != TL_OK) return status;
    if (number >= TL_MAX_TILE_KINDS || out_def == NULL) return TL_ERR_ARGUMENT;
    const tl_lane_map *map = &world->lanes->state.maps[id.slot];
    *out_def = number < map->count ? tl_lane_describe(&map->lanes[number]) : (tl_lane_def){0};
    return TL_OK;
}

tl_status tl_tilemap_get_turn(const tl_world *world, tl_tilemap_id id, uint32_t column, uint32_t row,
                              uint32_t *out_turn) {
    tl_status status = check_tile(world, id, column, row);
    if (status != TL_OK) return status;
    if (out_turn == NULL) return TL_ERR_ARGUMENT;
    *out_turn = tl_get_turn(&world->lanes->state, (tl_lane_cell){id.slot, (int32_t)column, (int32_t)row});
    return TL_OK;
}

tl_status tl_tilemap_set_turn(tl_world *world, tl_tilemap_id id, uint32_t column, uint32_t row, uint32_t turn) {
    tl_status status = check_tile(world, id, column, row);
    if (status != TL_OK) return status;
    if (turn >= TL_MAX_EXITS) return TL_ERR_ARGUMENT;
    tl_lane_cell cell = {id.slot, (int32_t)column, (int32_t)row};
    return tl_set_turn(&world->lanes->state, cell, turn) ? TL_OK : TL_ERR_MEMORY;
}

const tl_unsorted_body *tl_world_unsorted(const tl_world *world, uint32_t *out_count) {
    const tl_lanes_stage *lanes = world ? world->lanes : NULL;
    if (out_count != NULL) *out_count = lanes ? lanes->unsorted_count : 0;
    return lanes ? lanes->unsorted : NULL;
}

tl_status tl_body_choose_exit(tl_world *world, tl_body_id id, uint32_t exit) {
    if (tl_body_find(world, id) == NULL) return TL_ERR_STALE_ID;
    tl_lane_place *place = world->lanes ? tl_find_place(&world->lanes->state, id) : NULL;
    if (place == NULL || (exit >= TL_MAX_EXITS && exit != TL_ANY_EXIT)) return TL_ERR_ARGUMENT;
    place->choice = exit == TL_ANY_EXIT ? TL_CHOICE_ANY : (uint8_t)(TL_CHOICE_FIRST + exit);
    return TL_OK;
}
