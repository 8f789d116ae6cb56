/* Rays, probes and searches, for worlds and for Phaser scenes. */
#include "core/export.h"
#include "physics/query/query.h"

static tl_ray_hit hit;

/* Where a ray or a probe leaves its hit. */
TL_EXPORT(query_hit) tl_ray_hit *query_hit(void) { return &hit; }

TL_EXPORT(body_probe) bool body_probe(const tl_world *world, uint32_t slot, double dx, double dy) {
    return tl_body_probe(world, tl_body_id_at(world, slot), (tl_vec2){dx, dy}, &hit);
}

TL_EXPORT(body_fits)
bool body_fits(const tl_world *world, uint32_t slot, double x, double y, double width, double height) {
    return tl_body_fits(world, tl_body_id_at(world, slot), (tl_rect){x, y, width, height});
}

/* In a scene `targets` is the first of the query's colliders, and elsewhere it is a mask. */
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
