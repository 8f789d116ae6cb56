/* Tests by Phaser's comparisons whether two things overlap. */
#include "arcade/pass.h"

/* Phaser's circle has its rounded-down half width for a radius, and counts a touch. */
static bool intersect_as_in_phaser(const tl_arcade_body *a, const tl_arcade_body *b) {
    const tl_arcade_body *circle = a->options & TL_OPTION_CIRCLE ? a : b, *other = circle == a ? b : a;
    tl_xy center = circle->position + circle->half_size;
    double radius = circle->half_size[TL_X];
    if (other->options & TL_OPTION_CIRCLE) {
        return tl_xy_length(other->position + other->half_size - center) <=
               radius + other->half_size[TL_X] - tl_tolerance(a->state | b->state);
    }
    tl_xy gap = center - tl_xy_max(other->position, tl_xy_min(other->position + other->size, center));
    return tl_xy_dot(gap, gap) <= radius * radius;
}

/* Solid circles meet at first touch, which Phaser's rounded-down radius can miss. */
TL_NOINLINE bool tl_rounds_intersect(const tl_arcade_body *a, const tl_arcade_body *b, bool are_solid) {
    if (intersect_as_in_phaser(a, b)) return true;
    return are_solid && tl_depth((tl_shape){a->position, a->size, tl_radius_of(a)},
                                 (tl_shape){b->position, b->size, tl_radius_of(b)}) > TL_SUNK;
}

/* Whether a tile is under a body, stopped it, or was flown across. */
static bool has_touched(const tl_arcade_body *body, tl_shape tile) {
    tl_shape box = tl_box_at(body, body->position);
    tl_xy depths = tl_box_depths(box, tile);
    if (tl_xy_all(depths > TL_SUNK)) return true;
    for (uint32_t side = TL_SIDE_LEFT; side <= TL_SIDE_DOWN; side <<= 1) {
        bool is_flush =
            tl_abs(tl_depth_through(box, tile, side)) <= TL_SUNK && tl_along(depths, !tl_axis_of(side)) > TL_SUNK;
        if (is_flush && body->stopped_sides & side) return true;
    }
    tl_xy motion = body->position - body->step_start;
    tl_hit hit;
    return tl_xy_any(tl_xy_abs(motion) > body->size) && tl_sweep(tl_box_at(body, body->step_start), motion, tile, &hit);
}

/* For a tile that may have a shape, is in a tile rule, or is shot at. */
static TL_NOINLINE bool intersects_special_tile(tl_arcade *arcade, const tl_contact *contact) {
    const tl_outline *outline = tl_outline_in(arcade, contact);
    if (outline) return tl_meets_outline(arcade, contact, outline);
    if (arcade->filter.colliders[contact->collider].flags & TL_COLLIDER_TOUCHES) {
        const tl_arcade_body *body = tl_with_place(arcade, contact->body);
        return body->state & TL_STATE_ENABLED && has_touched(body, tl_tile_shape(contact));
    }
    return tl_is_in_tile(&arcade->bodies[contact->body], contact) ||
           (tl_is_shot(arcade, contact) && tl_is_shot_through(arcade, contact));
}

static bool intersects_tile(tl_arcade *arcade, const tl_collider *collider, const tl_contact *contact) {
    const tl_arcade_body *body = &arcade->bodies[contact->body];
    if (contact->tile_bits & TL_TILE_SHAPED || collider->flags & TL_COLLIDER_TOUCHES || body->hints & TL_HINT_BULLET)
        return intersects_special_tile(arcade, contact);
    return tl_is_in_tile(body, contact);
}

/*
 * Whether a body is known to be out of a static one without reading either. The scenery moves only through Phaser's
 * tree, and the engine hears at once if a callback moves the body that it was given.
 */
static bool is_clear_of_scenery(const tl_arcade *arcade, const tl_arcade_body *body, const tl_arcade_body *solid) {
    if (!(solid->state & TL_STATE_STATIC) || body->hints & TL_HINT_BULLET) return false;
    bool are_boxes = !((body->options | solid->options) & TL_OPTION_CIRCLE) &&
                     (body->basics_epoch == arcade->epoch || body->place_epoch != arcade->epoch);
    return are_boxes ? !tl_boxes_intersect(tl_box_at(body, body->position), tl_box_at(solid, solid->position), 0)
                     : !tl_bodies_touch(body, solid);
}

static bool intersects_body(tl_arcade *arcade, const tl_collider *collider, const tl_contact *contact) {
    const tl_arcade_body *a = &arcade->bodies[contact->body], *b = &arcade->bodies[contact->other];
    if (is_clear_of_scenery(arcade, a, b)) return false;
    if (a->place_epoch == arcade->epoch && b->place_epoch == arcade->epoch && !tl_bodies_touch(a, b) &&
        !tl_is_shot(arcade, contact))
        return false;
    if (tl_filter_rank(&arcade->filter, collider->second, contact->other) == TL_NO_INDEX) return false;
    tl_with_basics(arcade, contact->body);
    tl_with_basics(arcade, contact->other);
    if (!(a->state & b->state & TL_STATE_ENABLED) || tl_is_shut_out(collider, a) ||
        b->options & TL_OPTION_NO_COLLISION || !tl_categories_match(a->category, a->mask, b->category, b->mask)) {
        return false;
    }
    bool is_solid = collider->flags & TL_COLLIDER_SOLID;
    if (!(tl_bodies_touch(a, b) && tl_bodies_intersect(a, b, is_solid)) &&
        !(tl_is_shot(arcade, contact) && tl_is_shot_through(arcade, contact)))
        return false;
    /* The solver moves an immovable body only for tiles, so that one still meets others here. */
    bool are_immovable = is_solid && tl_is_immovable(a) && tl_is_immovable(b);
    if (!are_immovable && (tl_is_for_the_solver(arcade, collider, a) || tl_is_for_the_solver(arcade, collider, b)))
        return false;
    const tl_outline *outline = arcade->world->has_polygons ? tl_outline_in(arcade, contact) : NULL;
    return !outline || tl_meets_outline(arcade, contact, outline);
}

bool tl_intersects(tl_arcade *arcade, const tl_contact *contact) {
    const tl_collider *collider = &arcade->filter.colliders[contact->collider];
    bool intersects = contact->kind == TL_CONTACT_TILE ? intersects_tile(arcade, collider, contact)
                                                       : intersects_body(arcade, collider, contact);
    return intersects &&
           !(arcade->filter.verdicts.all_bits & TL_VERDICT_MET && tl_verdict_on(arcade, contact) & TL_VERDICT_MET);
}
