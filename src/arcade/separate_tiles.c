/* Phaser's rule for a body that overlaps a tile. */
#include "arcade/stages.h"

/* Returns whether the tile stops the body along an axis. Only the way that the body is moving counts. */
static bool separate_along(tl_arcade *arcade, const tl_contact *contact, tl_shape tile, int axis) {
    tl_arcade_body *body = &arcade->bodies[contact->body];
    double delta = TL_ON(body->delta, axis);
    uint32_t side = delta < 0 ? tl_low_side(axis) : delta > 0 ? tl_high_side(axis) : 0;
    uint32_t faces = contact->tile_bits & contact->tile_bits >> TL_TILE_FACES_SHIFT;
    if (!(side & body->options & tl_opposite_sides(faces))) return false;
    double depth = tl_depth_through(tl_box_at(body, body->position), tile, side);
    if (!(depth > 0) || depth > arcade->settings.tile_bias) return false;
    if (body->options & TL_OPTION_CUSTOM_X << axis) {
        tl_set_overlap(arcade, contact->body, axis, depth * tl_direction_of(side));
        return true;
    }

    tl_shape start = tl_box_at(body, tl_path_of(arcade, body)->from);
    tl_xy start_depths = tl_box_depths(start, tile);
    if (TL_ON(start_depths, !axis) <= TL_SUNK && tl_is_covered(arcade, contact->body, tile, side)) return false;
    double face =
        TL_ON(tile.position, axis) + (tl_is_high_side(side) ? -TL_ON(body->size, axis) : TL_ON(tile.size, axis));
    tl_stop_body(arcade, contact, contact->body,
                 &(tl_stop_effect){
                     .side = side,
                     .contacts = side << TL_BLOCKED_SHIFT,
                     .position = arcade->settings.snaps_to_tiles
                                     ? face
                                     : TL_ON(body->position, axis) - depth * tl_direction_of(side),
                     .slide = 1,
                     .is_lift = tl_depth_through(start, tile, side) > TL_LODGED,
                     .support = TL_SUPPORT_LAYER | arcade->filter.colliders[contact->collider].second,
                 });
    tl_ride_belts_beside(arcade, contact->body, side);
    return true;
}

/* At a corner it is the axis with the shorter way out, and otherwise the one that the body is faster along. */
static int first_axis(const tl_arcade_body *body, tl_shape tile, uint32_t faces) {
    if (tl_xy_all(body->delta != 0) && faces & tl_axis_sides(TL_X) && faces & tl_axis_sides(TL_Y)) {
        tl_xy ways_out = tl_xy_min(tl_xy_abs(body->position - (tile.position + tile.size)),
                                   tl_xy_abs(body->position + body->size - tile.position));
        return ways_out[TL_X] < ways_out[TL_Y] ? TL_X : TL_Y;
    }
    return tl_abs(body->delta[TL_X]) < tl_abs(body->delta[TL_Y]) ? TL_Y : TL_X;
}

bool tl_separate_tile(tl_arcade *arcade, const tl_contact *contact) {
    const tl_arcade_body *body = &arcade->bodies[contact->body];
    tl_shape tile = tl_tile_shape(contact);
    int axis = first_axis(body, tile, contact->tile_bits >> TL_TILE_FACES_SHIFT);
    bool is_stopped = separate_along(arcade, contact, tile, axis);
    if (is_stopped && !tl_boxes_intersect(tl_box_at(body, body->position), tile, tl_tolerance(body->state)))
        return true;
    return separate_along(arcade, contact, tile, !axis) || is_stopped;
}
