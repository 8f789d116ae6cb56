/* Phaser's rule for a body that overlaps a tile. */
#include "arcade/pass.h"

/* The side on which a tile may stop a body along an axis, or zero. Only the way that the body is moving counts. */
static uint32_t side_along(const tl_arcade_body *body, const tl_contact *contact, int axis) {
    double delta = TL_ON(body->delta, axis);
    uint32_t side = delta < 0 ? tl_low_side(axis) : delta > 0 ? tl_high_side(axis) : 0;
    return side & body->options & tl_opposite_sides(contact->tile_bits & contact->tile_bits >> TL_TILE_FACES_SHIFT);
}

/* Returns whether the tile stops the body on a side. */
static bool separate_on(tl_arcade *arcade, const tl_contact *contact, uint32_t side) {
    tl_arcade_body *body = &arcade->bodies[contact->body];
    tl_shape tile = tl_tile_shape(contact);
    int axis = tl_axis_of(side);
    double depth = tl_depth_through(tl_box_at(body, body->position), tile, side);
    if (!(depth > 0) || depth > arcade->settings.tile_bias) return false;
    if (body->options & TL_OPTION_CUSTOM_X << axis) {
        tl_set_overlap(arcade, contact->body, axis, depth * tl_direction_of(side));
        return true;
    }

    tl_shape start = tl_box_at(body, tl_path_of(arcade, body)->from);
    bool is_beside = tl_along(tl_box_depths(start, tile), !axis) <= TL_SUNK;
    if (is_beside && tl_is_covered(arcade, contact->body, tile.position, tile.size, side)) return false;
    double face = TL_ON(contact->tile_corner, axis) +
                  (tl_is_high_side(side) ? -TL_ON(body->size, axis) : TL_ON(contact->tile_size, axis));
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
    if (tl_has_belts(arcade)) tl_ride_belts_beside(arcade, contact->body, side);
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
    int axis = first_axis(body, tl_tile_shape(contact), contact->tile_bits >> TL_TILE_FACES_SHIFT);
    uint32_t side = side_along(body, contact, axis);
    bool is_stopped = side != 0 && separate_on(arcade, contact, side);
    if (is_stopped && !tl_is_in_tile(body, contact)) return true;
    side = side_along(body, contact, !axis);
    return (side != 0 && separate_on(arcade, contact, side)) || is_stopped;
}
