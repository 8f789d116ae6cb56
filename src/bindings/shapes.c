/* Shapes, walking and the queries, for worlds and for Phaser scenes. */
#include "arcade/stages.h"
#include "core/export.h"
#include "physics/query/query.h"

static tl_ray_hit hit;

/* Where a ray or a probe leaves its hit. */
TL_EXPORT(query_hit) tl_ray_hit *query_hit(void) { return &hit; }

static tl_body_id id_of(const tl_world *world, uint32_t slot) {
    return (tl_body_id){slot, world->bodies[slot].generation};
}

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
    return tl_body_set_polygons(world, id_of(world, slot), polygons);
}

TL_EXPORT(body_set_gait)
void body_set_gait(tl_world *world, uint32_t slot, double max_slope, double step_height, double corner_correction,
                   bool sticks_to_slopes) {
    tl_body_put_walking(world, slot, &(tl_walking){max_slope, step_height, corner_correction, sticks_to_slopes});
}

TL_EXPORT(body_floor_normal) const tl_vec2 *body_floor_normal(const tl_world *world, uint32_t slot) {
    static tl_vec2 normal;
    normal = tl_body_floor_normal(world, id_of(world, slot));
    return &normal;
}

TL_EXPORT(body_drop_through) void body_drop_through(tl_world *world, uint32_t slot) {
    tl_body_drop_through(world, id_of(world, slot));
}

TL_EXPORT(body_probe) bool body_probe(const tl_world *world, uint32_t slot, double dx, double dy) {
    return tl_body_probe(world, id_of(world, slot), (tl_vec2){dx, dy}, &hit);
}

TL_EXPORT(body_fits)
bool body_fits(const tl_world *world, uint32_t slot, double x, double y, double width, double height) {
    return tl_body_fits(world, id_of(world, slot), (tl_rect){x, y, width, height});
}

/* In a scene the targets are the colliders from `first` on, and elsewhere it is a mask. */
static tl_query query_for(const tl_world *world, uint32_t targets) {
    if (!world->filter) return tl_query_by_mask(world, targets);
    return (tl_query){
        .world = world, .viewer = TL_NO_SLOT, .first_collider = targets, .end_collider = world->filter->collider_count};
}

TL_EXPORT(query_ray)
bool query_ray(const tl_world *world, uint32_t targets, double from_x, double from_y, double to_x, double to_y) {
    tl_query query = query_for(world, targets);
    return tl_query_ray(&query, (tl_xy){from_x, from_y}, (tl_xy){to_x, to_y}, &hit);
}

TL_EXPORT(query_nearest)
bool query_nearest(const tl_world *world, uint32_t targets, double x, double y, uint32_t count) {
    tl_query query = query_for(world, targets);
    return tl_query_nearest(&query, (tl_xy){x, y}, count,
                            TL_TARGET_BODIES | (world->filter ? TL_TARGET_TILES : TL_TARGET_SENSORS));
}

/* A cone whose first direction is zero is the whole circle. */
TL_EXPORT(query_visible_area)
bool query_visible_area(const tl_world *world, uint32_t targets, double x, double y, double radius, double first_x,
                        double first_y, double last_x, double last_y) {
    tl_query query = query_for(world, targets);
    tl_cone cone = {{first_x, first_y}, {last_x, last_y}};
    return tl_query_visible_area(&query, (tl_xy){x, y}, radius, first_x != 0 || first_y != 0 ? &cone : NULL);
}

/* The slots of the bodies that may touch a box, in order. NULL when memory runs out. */
TL_EXPORT(query_near)
const tl_id_list *query_near(const tl_world *world, double left, double top, double right, double bottom) {
    tl_id_list *found = tl_find_bodies(world, (tl_xy){left, top}, (tl_xy){right, bottom});
    if (found) tl_id_list_sort(found);
    return found;
}

TL_EXPORT(arcade_area_meets_shape)
bool arcade_area_meets_shape(const tl_arcade *arcade, uint32_t slot, double left, double top, double right,
                             double bottom, double radius) {
    tl_area area = {{left + radius, top + radius}, {right - radius, bottom - radius}, radius};
    return tl_area_meets_shape(arcade->world, slot, arcade->bodies[slot].position, &area);
}

TL_EXPORT(arcade_file_body)
bool arcade_file_body(tl_arcade *arcade, uint32_t slot, double left, double top, double right, double bottom) {
    return tl_spatial_hash_put(&arcade->filter.places, slot,
                               tl_finite_box_around((tl_xy){left, top}, (tl_xy){right, bottom}));
}

TL_EXPORT(arcade_is_on_slope) bool arcade_is_on_slope(const tl_arcade *arcade, uint32_t slot) {
    return arcade->bodies[slot].slope_step == arcade->step;
}

TL_EXPORT(arcade_add_outline)
const tl_outline *arcade_add_outline(tl_arcade *arcade, uint32_t layer, const tl_polygons *polygons) {
    return tl_filter_add_outline(&arcade->filter, layer, polygons);
}

TL_EXPORT(arcade_reset_shapes)
void arcade_reset_shapes(tl_arcade *arcade, uint32_t layer, bool has_shapes, double overhang_x, double overhang_y) {
    tl_filter_clear_outlines(&arcade->filter, layer);
    arcade->filter.layers[layer].has_shapes = has_shapes;
    arcade->filter.layers[layer].overhang = (tl_xy){overhang_x, overhang_y};
    arcade->world->has_tile_shapes |= has_shapes;
}
