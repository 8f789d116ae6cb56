/* Shapes and walking, for worlds and for Phaser scenes. */
#include "core/export.h"
#include "physics/world.h"

TL_EXPORT(polygons_check) tl_shape_fault polygons_check(const tl_polygons *polygons) {
    return tl_polygons_check(polygons);
}

TL_EXPORT(polygons_fill) bool polygons_fill(const tl_polygons *polygons, double width, double height) {
    tl_outline *outline = NULL;
    bool fills = tl_outline_create(polygons, (tl_xy){0, 0}, &outline) == TL_SHAPE_OK &&
                 tl_outline_fills(outline, (tl_xy){width, height});
    tl_outline_free(outline);
    return fills;
}

TL_EXPORT(tilemap_set_shape)
tl_status tilemap_set_shape(tl_world *world, uint32_t slot, uint32_t generation, uint32_t number,
                            const tl_polygons *polygons) {
    return tl_tilemap_set_shape(world, (tl_tilemap_id){slot, generation}, number, polygons);
}

TL_EXPORT(body_set_polygons) tl_status body_set_polygons(tl_world *world, uint32_t slot, const tl_polygons *polygons) {
    tl_xy corner;
    if (world->filter) return tl_body_put_polygons(world, slot, polygons, &corner);
    return tl_body_set_polygons(world, tl_body_id_at(world, slot), polygons);
}

TL_EXPORT(body_set_gait)
void body_set_gait(tl_world *world, uint32_t slot, double max_slope, double step_height, double corner_correction,
                   bool sticks_to_slopes) {
    tl_body_put_walking(world, slot, &(tl_walking){max_slope, step_height, corner_correction, sticks_to_slopes});
}

TL_EXPORT(body_floor_normal) const tl_vec2 *body_floor_normal(const tl_world *world, uint32_t slot) {
    static tl_vec2 normal;
    normal = tl_body_floor_normal(world, tl_body_id_at(world, slot));
    return &normal;
}

TL_EXPORT(body_drop_through) void body_drop_through(tl_world *world, uint32_t slot) {
    tl_body_drop_through(world, tl_body_id_at(world, slot));
}
