#include "core/export.h"
#include "physics/lanes/plain.h"

/* What tilemap_set_lane takes, and tilemap_get_lane gives. */
static tl_lane_def lane;

TL_EXPORT(lane_def) tl_lane_def *lane_def(void) { return &lane; }

TL_EXPORT(tilemap_has_lanes) bool tilemap_has_lanes(const tl_world *world, uint32_t slot) {
    return tl_has_lanes(world, slot);
}

TL_EXPORT(tilemap_set_lane)
tl_status tilemap_set_lane(tl_world *world, uint32_t slot, uint32_t generation, uint32_t number) {
    return tl_tilemap_set_lane(world, (tl_tilemap_id){slot, generation}, number, &lane);
}

TL_EXPORT(tilemap_get_lane)
tl_status tilemap_get_lane(const tl_world *world, uint32_t slot, uint32_t generation, uint32_t number) {
    return tl_tilemap_get_lane(world, (tl_tilemap_id){slot, generation}, number, &lane);
}

/* These two take a map's slot, or in a filtered world a layer. */
TL_EXPORT(lanes_get_turn) uint32_t lanes_get_turn(const tl_world *world, uint32_t map, int32_t column, int32_t row) {
    return world->lanes ? tl_get_turn(&world->lanes->state, (tl_lane_cell){map, column, row}) : 0;
}

TL_EXPORT(lanes_set_turn)
tl_status lanes_set_turn(tl_world *world, uint32_t map, int32_t column, int32_t row, uint32_t turn) {
    bool is_set = tl_lanes_of(world) && tl_set_turn(&world->lanes->state, (tl_lane_cell){map, column, row}, turn);
    return is_set ? TL_OK : TL_ERR_MEMORY;
}

/* Returns NULL after the last. */
TL_EXPORT(lanes_unsorted) const tl_unsorted_body *lanes_unsorted(const tl_world *world, uint32_t index) {
    uint32_t count = 0;
    const tl_unsorted_body *unsorted = tl_world_unsorted(world, &count);
    return index < count ? &unsorted[index] : NULL;
}

TL_EXPORT(lanes_choose_exit) tl_status lanes_choose_exit(tl_world *world, const tl_body_id *body, uint32_t exit) {
    return tl_body_choose_exit(world, *body, exit);
}
