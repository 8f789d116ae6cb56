/* The public calls for a body's polygons and its way of walking. */
#include "physics/world.h"

tl_status tl_body_put_polygons(tl_world *world, uint32_t slot, const tl_polygons *polygons, tl_xy *out_corner) {
    tl_outline *outline = NULL;
    *out_corner = (tl_xy){0, 0};
    if (polygons != NULL) {
        /* The first one only finds the corner of the box around the polygons, from which the second is measured. */
        tl_shape_fault fault = tl_outline_create(polygons, (tl_xy){0, 0}, &outline);
        if (fault != TL_SHAPE_OK) return tl_status_of_fault(fault);
        *out_corner = outline->low;
        tl_outline_free(outline);
        fault = tl_outline_create(polygons, *out_corner, &outline);
        if (fault != TL_SHAPE_OK) return tl_status_of_fault(fault);
        world->bodies[slot].size = outline->high;
        world->has_polygons = true;
    }
    tl_outline_free(world->bodies[slot].outline);
    world->bodies[slot].outline = outline;
    return TL_OK;
}

tl_status tl_body_set_polygons(tl_world *world, tl_body_id id, const tl_polygons *polygons) {
    tl_body *body = tl_body_find(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    if (world->filter || (polygons && (body->flags & (TL_BODY_STATIC | TL_BODY_CIRCLE)) != TL_BODY_STATIC))
        return TL_ERR_ARGUMENT;
    tl_world_touch(world, id.slot);
    tl_xy corner;
    tl_status status = tl_body_put_polygons(world, id.slot, polygons, &corner);
    if (status != TL_OK) return status;
    body->position += corner;
    body->flags = (body->flags & ~TL_BODY_NEW) | TL_BODY_PLACED;
    return TL_OK;
}

static tl_walking walking_of(tl_gait gait) {
    return (tl_walking){gait.max_slope, gait.step_height, gait.corner_correction, gait.sticks_to_slopes};
}

tl_walking tl_walking_default(void) { return walking_of(TL_PLAIN_GAIT); }

tl_status tl_body_get_walking(const tl_world *world, tl_body_id id, tl_walking *out_walking) {
    const tl_body *body = tl_body_borrow(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    if (out_walking == NULL) return TL_ERR_ARGUMENT;
    *out_walking = walking_of(body->gait);
    return TL_OK;
}

void tl_body_put_walking(tl_world *world, uint32_t slot, const tl_walking *walking) {
    tl_gait *gait = &world->bodies[slot].gait;
    gait->max_slope = walking->max_slope;
    gait->step_height = walking->step_height;
    gait->corner_correction = walking->corner_correction;
    gait->sticks_to_slopes = walking->sticks_to_slopes;
    world->has_aids |= tl_gait_has_aids(gait);
    tl_world_touch(world, slot);
}

tl_status tl_body_set_walking(tl_world *world, tl_body_id id, const tl_walking *walking) {
    if (tl_body_find(world, id) == NULL) return TL_ERR_STALE_ID;
    if (walking == NULL || !(walking->max_slope >= 0 && walking->max_slope <= 90)) return TL_ERR_ARGUMENT;
    tl_xy lengths = {walking->step_height, walking->corner_correction};
    if (!tl_xy_is_finite(lengths) || tl_xy_any(lengths < 0)) return TL_ERR_ARGUMENT;
    tl_body_put_walking(world, id.slot, walking);
    return TL_OK;
}

static tl_xy floor_of(const tl_world *world, const tl_body *body) {
    return tl_gait_floor(&body->gait, tl_body_gravity(world, body), body->blocked);
}

tl_vec2 tl_body_floor_normal(const tl_world *world, tl_body_id id) {
    const tl_body *body = tl_body_borrow(world, id);
    return body ? tl_vec2_of(floor_of(world, body)) : (tl_vec2){0, 0};
}

tl_status tl_body_drop_through(tl_world *world, tl_body_id id) {
    tl_body *body = tl_body_borrow(world, id);
    if (body == NULL) return TL_ERR_STALE_ID;
    tl_gait_drop(&body->gait, (tl_shape){body->anchor, tl_body_size(body), tl_body_radius(body)},
                 floor_of(world, body));
    world->has_aids |= body->gait.is_dropping;
    tl_world_touch(world, id.slot);
    return TL_OK;
}
