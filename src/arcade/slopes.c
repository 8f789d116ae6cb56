/* Shapes and walking aids, which Phaser's rule knows nothing of. The solver takes a body that is near either. */
#include "arcade/stages.h"

double tl_depth_in_outline(const tl_arcade_body *body, tl_xy position, const tl_outline *outline, tl_xy origin) {
    return tl_outline_depth((tl_shape){position, body->size, tl_radius_of(body)}, outline, origin);
}

/* The sides on which a shape that makes a motion runs into an outline. */
static uint32_t sides_struck(tl_shape shape, tl_xy motion, const tl_outline *outline, tl_xy origin) {
    uint32_t sides = 0;
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        tl_hit hit;
        if (tl_solid_sweep(shape, motion, tl_piece_at(&outline->pieces[i], origin), &hit))
            sides |= tl_sides_toward(hit.normal);
    }
    return sides;
}

tl_crossing tl_cross_outline(const tl_arcade *arcade, tl_arcade_body *body, const tl_obstacle_view *obstacle) {
    tl_xy from = tl_path_of(arcade, body)->from;
    tl_crossing crossing = {
        .starts_inside = tl_depth_in_outline(body, from, obstacle->outline, obstacle->from) > TL_LODGED,
        .ends_inside =
            tl_depth_in_outline(body, body->position, obstacle->outline, obstacle->shape.position) > TL_SUNK};
    if (crossing.starts_inside || tl_is_strict(arcade, body)) return crossing;
    tl_xy motion = (body->position - from) - (obstacle->shape.position - obstacle->from);
    uint32_t sides = obstacle->sides & sides_struck((tl_shape){from, body->size, tl_radius_of(body)}, motion,
                                                    obstacle->outline, obstacle->from);
    crossing.side = sides & -sides;
    return crossing;
}

static bool aids_have_work(tl_arcade *arcade, uint32_t slot, const tl_obstacle_view *obstacle) {
    tl_arcade_body *body = &arcade->bodies[slot];
    const tl_gait *gait = &arcade->world->bodies[slot].gait;
    tl_xy motion = tl_motion_of(arcade, body);
    uint32_t down = tl_falling_side(tl_gravity_on(arcade, body));
    if (down == 0) down = TL_SIDE_DOWN;
    int across = !tl_axis_of(down);
    tl_shape start = tl_box_at(body, body->position - motion);
    if (tl_toward(motion, down) < 0) {
        tl_xy depths = tl_box_depths(start, obstacle->shape);
        return gait->corner_correction > 0 &&
               tl_depth_through(start, obstacle->shape, tl_opposite_sides(down)) <= TL_LODGED &&
               TL_ON(depths, across) <= gait->corner_correction + tl_abs(TL_ON(motion, across)) + TL_LODGED;
    }
    double height = tl_depth_through(start, obstacle->shape, down);
    return height > TL_SUNK && height <= gait->step_height + TL_LODGED && tl_clinging_side(arcade, body) == down;
}

/* How far from its path a body may feel a shape. */
static double margin_for(tl_arcade *arcade, uint32_t slot) {
    const tl_arcade_body *body = &arcade->bodies[slot];
    bool may_be_circle = arcade->world->has_tile_shapes && body->size[TL_X] == body->size[TL_Y];
    /* The box around a circle on a slope reaches the whole tiles beside it before the circle is off the shaped ones. */
    return may_be_circle && tl_with_details(arcade, slot)->options & TL_OPTION_CIRCLE ? body->size[TL_X] : TL_JOINT;
}

/* A resize counts as a teleport too, but a body that crouches as it drops is still on its line. */
static bool has_left_drop(const tl_arcade *arcade, const tl_arcade_body *body, const tl_gait *gait) {
    double height = tl_xy_dot(body->position + body->size * 0.5, gait->drop_normal) - gait->drop_offset;
    return body->state & TL_STATE_TELEPORTED && body->placed_step >= arcade->step &&
           tl_abs(height) > tl_xy_length(body->size);
}

TL_NOINLINE bool tl_needs_walk(tl_arcade *arcade, uint32_t slot) {
    const tl_world *world = arcade->world;
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_gait *gait = &world->bodies[slot].gait;
    if (gait->is_dropping && has_left_drop(arcade, body, gait)) gait->is_dropping = false;
    if (gait->is_dropping || tl_is_recent(arcade, body->slope_step + 1)) return true;
    bool has_aids = tl_gait_has_aids(gait);
    uint32_t kinds = has_aids
                         ? TL_FIND_ALL
                         : (world->has_tile_shapes ? TL_FIND_TILES : 0) | (world->has_polygons ? TL_FIND_BODIES : 0);
    if (kinds == 0) return false;

    tl_xy from = tl_path_of(arcade, body)->from;
    double margin = margin_for(arcade, slot);
    uint32_t first = tl_list_obstacles(arcade, slot, tl_xy_min(from, body->position) - margin,
                                       tl_xy_max(from, body->position) + body->size + margin, kinds);
    bool needs_walk = false;
    for (uint32_t i = first; i < arcade->obstacle_count && !needs_walk; i++) {
        const tl_obstacle_view *obstacle = &arcade->obstacles[i];
        if (obstacle->sides == 0 || obstacle->is_movable) continue;
        needs_walk = obstacle->outline || obstacle->is_round || (has_aids && aids_have_work(arcade, slot, obstacle));
    }
    arcade->obstacle_count = first;
    return needs_walk;
}

bool tl_walks_by_write(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    return (arcade->world->has_tile_shapes || arcade->world->has_polygons) && !tl_is_immovable(body) &&
           tl_is_stride(tl_path_of(arcade, body)->written, tl_clinging_side(arcade, body)) &&
           tl_needs_walk(arcade, slot) && tl_scripted_axes(arcade, slot) == 0;
}

TL_NOINLINE const tl_outline *tl_outline_in(const tl_arcade *arcade, const tl_contact *contact) {
    if (contact->kind == TL_CONTACT_BODY) {
        const tl_outline *outline = tl_outline_of_body(arcade, contact->other);
        return outline ? outline : tl_outline_of_body(arcade, contact->body);
    }
    if (!(contact->tile_bits & TL_TILE_SHAPED)) return NULL;
    /* A callback may have changed the tile, or the layer's shapes, since it was listed. */
    uint32_t columns = tl_layer_of(arcade, contact)->columns;
    tl_tile_details details;
    uint32_t bits = tl_host_read_tile(arcade->filter.owner, contact->collider, (int32_t)(contact->other % columns),
                                      (int32_t)(contact->other / columns), &details);
    return tl_outline_of_tile(bits, &details);
}

/* Whether an outline has stopped a body, or was flown across. */
static bool has_touched(const tl_arcade_body *body, const tl_outline *outline, tl_xy origin) {
    tl_shape shape = {body->position, body->size, tl_radius_of(body)};
    for (uint32_t i = 0; i < outline->piece_count; i++) {
        tl_solid piece = tl_piece_at(&outline->pieces[i], origin);
        for (uint32_t side = TL_SIDE_LEFT; side <= TL_SIDE_DOWN; side <<= 1) {
            tl_face face;
            if (body->stopped_sides & side && tl_solid_face(shape, piece, side, &face) &&
                tl_abs(face.at - TL_ON(shape.position, tl_axis_of(side))) <= TL_SUNK)
                return true;
        }
    }
    tl_xy motion = body->position - body->step_start;
    shape.position = body->step_start;
    return tl_xy_any(tl_xy_abs(motion) > body->size) && sides_struck(shape, motion, outline, origin) != 0;
}

TL_NOINLINE bool tl_meets_outline(tl_arcade *arcade, const tl_contact *contact, const tl_outline *outline) {
    bool is_tile = contact->kind == TL_CONTACT_TILE;
    uint32_t slot = is_tile || tl_outline_of_body(arcade, contact->other) ? contact->body : contact->other;
    tl_xy origin =
        is_tile ? tl_tile_shape(contact).position : arcade->bodies[contact->body + contact->other - slot].position;
    const tl_arcade_body *body = tl_with_details(arcade, slot);
    uint32_t flags = arcade->filter.colliders[contact->collider].flags;
    if (!(body->state & TL_STATE_ENABLED)) return false;
    bool is_inside = tl_depth_in_outline(body, body->position, outline, origin) > TL_SUNK;
    if (!(flags & TL_COLLIDER_SOLID))
        return is_inside || (flags & TL_COLLIDER_TOUCHES && has_touched(body, outline, origin));
    if (is_inside && !(body->options & TL_OPTION_FIXED)) tl_take_strictly(arcade, slot);
    return false;
}
