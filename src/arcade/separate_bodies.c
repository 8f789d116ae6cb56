/*
 * Phaser's rule for two bodies that overlap. Against something immovable it gives the result. Between two movable
 * bodies it gives only the side, and on a curve not even that: the rest is the solver's.
 */
#include "arcade/crowds.h"

enum { CUSTOM = TL_OPTION_CUSTOM_X | TL_OPTION_CUSTOM_Y };

typedef struct pair {
    tl_arcade *arcade;
    const tl_contact *contact;
    tl_arcade_body *a, *b;
} pair;

typedef struct face {
    uint32_t side;  /* Of `a`, or zero for none. */
    double overlap; /* Negative on the left and at the top. */
} face;

static pair pair_of(tl_arcade *arcade, const tl_contact *contact) {
    tl_mark_changed(arcade, contact->body, 0);
    tl_mark_changed(arcade, contact->other, 0);
    return (pair){arcade, contact, &arcade->bodies[contact->body], &arcade->bodies[contact->other]};
}

/* The side by which `a` is gaining on `b`, if they overlap there by no more than this step's motion and a bias. */
static face find_face(const pair *two, int axis, double bias) {
    tl_arcade_body *a = two->a, *b = two->b;
    double delta_a = TL_ON(a->delta, axis), delta_b = TL_ON(b->delta, axis);
    if (delta_a == 0 && delta_b == 0) {
        a->contacts |= TL_CONTACT_EMBEDDED;
        b->contacts |= TL_CONTACT_EMBEDDED;
    }
    uint32_t side = delta_a > delta_b ? tl_high_side(axis) : delta_a < delta_b ? tl_low_side(axis) : 0;
    if (!(side & a->options & tl_opposite_sides(b->options))) return (face){0};
    double low = TL_ON(a->position, axis), other_low = TL_ON(b->position, axis), other_size = TL_ON(b->size, axis);
    /* Phaser adds these up in one order along x and in another along y, and they round differently. */
    double overlap = tl_is_high_side(side) ? low + TL_ON(a->size, axis) - other_low
                     : axis == TL_X        ? low - other_size - other_low
                                           : low - (other_low + other_size);
    return overlap * tl_direction_of(side) > tl_abs(delta_a) + tl_abs(delta_b) + bias ? (face){0}
                                                                                      : (face){side, overlap};
}

static void note_overlap(const pair *two, int axis, face found) {
    tl_set_overlap(two->arcade, two->contact->body, axis, found.overlap);
    tl_set_overlap(two->arcade, two->contact->other, axis, found.overlap);
}

static void note_touch(const pair *two, uint32_t side, bool blocks) {
    uint32_t opposite = tl_opposite_sides(side);
    two->a->contacts |= side | (blocks && two->b->state & TL_STATE_STATIC ? side << TL_BLOCKED_SHIFT : 0);
    two->b->contacts |= opposite | (blocks && two->a->state & TL_STATE_STATIC ? opposite << TL_BLOCKED_SHIFT : 0);
}

/* Sets the flags for both axes, and moves nothing. Returns whether there is a face on either. */
static bool note_faces(const pair *two, double bias, bool blocks) {
    bool has_face = false;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        face found = find_face(two, axis, bias);
        note_overlap(two, axis, found);
        note_touch(two, found.side, blocks);
        has_face |= found.overlap != 0;
    }
    return has_face;
}

static bool are_embedded(const pair *two) { return two->a->contacts & two->b->contacts & TL_CONTACT_EMBEDDED; }

/* The side of `a` with the shorter way out along an axis. */
static uint32_t nearer_side(tl_shape a, tl_shape b, int axis) {
    double high = tl_depth_through(a, b, tl_high_side(axis)), low = tl_depth_through(a, b, tl_low_side(axis));
    return tl_abs(high) <= tl_abs(low) ? tl_high_side(axis) : tl_low_side(axis);
}

static tl_shape box_now(const tl_arcade_body *body) { return tl_box_at(body, body->position); }

static tl_shape box_before(const pair *two, tl_arcade_body *body) {
    return tl_box_at(body, tl_path_of(two->arcade, body)->from);
}

/* How far Phaser's round pair overlaps, or zero where the circle's centre faces a side of a box. */
static double round_overlap(const pair *two) {
    const tl_arcade_body *circle = two->b->options & TL_OPTION_CIRCLE ? two->b : two->a;
    const tl_arcade_body *other = circle == two->a ? two->b : two->a;
    tl_xy center = circle->position + circle->half_size;
    if (other->options & TL_OPTION_CIRCLE)
        return circle->half_size[TL_X] + other->half_size[TL_X] -
               tl_xy_length(other->position + other->half_size - center);
    tl_xy gap = center - tl_xy_max(other->position, tl_xy_min(other->position + other->size, center));
    return tl_xy_all(gap != 0) ? circle->half_size[TL_X] - tl_xy_length(gap) : 0;
}

static void note_round_overlap(const pair *two) {
    two->a->round_overlap = two->b->round_overlap = round_overlap(two);
    two->a->changes |= TL_CHANGE_ROUND_OVERLAP;
    two->b->changes |= TL_CHANGE_ROUND_OVERLAP;
}

static void take_movables(const pair *two) {
    if (!tl_is_immovable(two->a)) tl_take(two->arcade, two->contact->body);
    if (!tl_is_immovable(two->b)) tl_take(two->arcade, two->contact->other);
    bool asks = two->arcade->filter.colliders[two->contact->collider].flags & TL_COLLIDER_ASKS;
    /* Phaser would have parted them, and so would not ask again with the two exchanged. */
    if (asks) tl_change_verdict(two->arcade, two->contact, 0, TL_VERDICT_MET);
}

static void meet_on_curve(const pair *two) {
    take_movables(two);
    tl_obstacle_view other = tl_view_of_body(two->arcade, two->a, two->contact->other);
    if (!tl_cross(two->arcade, two->a, &other).starts_inside) return;
    /* Phaser parts round bodies however they came to overlap. */
    if (!tl_is_immovable(two->a) && !(two->a->trapped & TL_ALL_SIDES)) two->a->state |= TL_STATE_LEAVING;
    if (!tl_is_immovable(two->b) && !(two->b->trapped & TL_ALL_SIDES)) two->b->state |= TL_STATE_LEAVING;
}

static void meet_on_side(const pair *two, uint32_t side) {
    take_movables(two);
    tl_shape a = box_before(two, two->a), b = box_before(two, two->b);
    int axis = tl_axis_of(side);
    tl_xy depths = tl_box_depths(a, b);
    bool is_plain = TL_ON(depths, axis) <= TL_SUNK && TL_ON(depths, !axis) > TL_SUNK;
    if (!is_plain && nearer_side(a, b, axis) == side) tl_give_side(two->arcade, two->contact, two->contact->body, side);
}

/* A platform that stops a body along one axis takes it along on the other. */
static void ride(const pair *two, uint32_t slot, tl_arcade_body *platform, int axis) {
    tl_arcade_body *rider = &two->arcade->bodies[slot];
    tl_xy driven = tl_motion_of(two->arcade, platform) - tl_path_of(two->arcade, platform)->written;
    double distance = TL_ON(driven, axis) * TL_ON(platform->friction, axis);
    if (distance != 0) {
        tl_xy position = rider->position;
        TL_ON(position, axis) += distance;
        tl_suspect(two->arcade, slot);
        tl_move_body(two->arcade, slot, position);
        rider->state |= TL_STATE_RIDDEN;
    }
    TL_ON(rider->delta, axis) = TL_ON(rider->position, axis) - TL_ON(rider->step_start, axis);
}

/* Returns false at a seam, where the face is one that another solid covers. */
static bool stop_at_immovable(const pair *two, int axis, face found) {
    tl_arcade *arcade = two->arcade;
    bool is_first = tl_is_immovable(two->b);
    uint32_t slot = is_first ? two->contact->body : two->contact->other;
    uint32_t solid_slot = is_first ? two->contact->other : two->contact->body;
    tl_arcade_body *body = &arcade->bodies[slot], *solid = &arcade->bodies[solid_slot];
    uint32_t side = nearer_side(box_now(two->a), box_now(two->b), axis);
    if (!is_first) side = tl_opposite_sides(side);
    tl_shape start = box_before(two, body), solid_start = box_before(two, solid);
    tl_xy start_depths = tl_box_depths(start, solid_start);
    if (TL_ON(start_depths, !axis) <= TL_SUNK && tl_is_covered(arcade, slot, box_now(solid), side)) return false;

    double push = tl_abs(found.overlap) * tl_direction_of(side);
    double position = TL_ON(body->position, axis) - push;
    /* Phaser pushes twice off a solid that is itself blocked ahead. A rider must not be thrown off so. */
    bool is_rider = tl_toward(tl_gravity_on(arcade, body), side) > 0;
    if (solid->contacts & side << TL_BLOCKED_SHIFT && tl_toward(body->delta, side) > 0 && !is_rider) position -= push;
    uint32_t before = body->contacts;
    note_touch(two, found.side, true);
    uint32_t contacts = body->contacts | side << TL_BLOCKED_SHIFT;
    body->contacts = before;
    tl_stop_body(arcade, two->contact, slot,
                 &(tl_stop_effect){
                     .side = side,
                     .contacts = contacts,
                     .position = position,
                     .obstacle_velocity = TL_ON(solid->velocity, axis),
                     .slide = TL_ON(body->slide, axis),
                     .is_lift = tl_depth_through(start, solid_start, side) > TL_LODGED,
                     .support = solid_slot,
                 });
    if (!(solid->options & TL_OPTION_FIXED)) ride(two, slot, tl_with_details(arcade, solid_slot), !axis);
    tl_ride_belts_beside(arcade, slot, side);
    return true;
}

typedef enum axis_result { NO_FACE, REPORTED, TAKEN } axis_result;

static axis_result separate_along(const pair *two, int axis) {
    face found = find_face(two, axis, two->arcade->settings.overlap_bias);
    int movables = !tl_is_immovable(two->a) + !tl_is_immovable(two->b);
    bool is_left_alone = movables == 0 || (two->a->options | two->b->options) & TL_OPTION_CUSTOM_X << axis;
    axis_result result = found.overlap != 0 ? REPORTED : NO_FACE;
    if (found.overlap == 0 || is_left_alone) {
        note_touch(two, found.side, true);
    } else if (movables == 2) {
        result = nearer_side(box_now(two->a), box_now(two->b), axis) == found.side ? TAKEN : NO_FACE;
        if (result == TAKEN) meet_on_side(two, found.side);
    } else if (!stop_at_immovable(two, axis, found)) {
        result = NO_FACE;
        found = (face){0};
    }
    note_overlap(two, axis, found);
    return result;
}

/* For two that Phaser's rule leaves as they are. Returns whether they must be parted all the same. */
static bool has_just_entered(const pair *two) {
    if (tl_is_immovable(two->a) && tl_is_immovable(two->b)) return false;
    tl_obstacle_view other = tl_view_of_body(two->arcade, two->a, two->contact->other);
    tl_crossing crossing = tl_cross(two->arcade, two->a, &other);
    return crossing.side != 0 && crossing.ends_inside;
}

bool tl_separate_bodies(tl_arcade *arcade, const tl_contact *contact) {
    pair two = pair_of(arcade, contact);
    tl_arcade_body *a = two.a, *b = two.b;
    int movables = !tl_is_immovable(a) + !tl_is_immovable(b);
    /* The solver has no say about a body that its process callback has just disabled. */
    bool is_gone = !(a->state & b->state & TL_STATE_ENABLED);
    if (is_gone && movables == 2) return true;
    uint32_t contacts[2] = {a->contacts, b->contacts};

    uint32_t options = a->options | b->options;
    if (options & TL_OPTION_CIRCLE) note_round_overlap(&two);
    if (movables == 2 && tl_are_left_to_solver(arcade, tl_with_details(arcade, contact->body),
                                               tl_with_details(arcade, contact->other))) {
        take_movables(&two);
        return false;
    }
    if (options & TL_OPTION_CIRCLE) {
        bool is_curved = a->options & b->options & TL_OPTION_CIRCLE || a->round_overlap != 0;
        if (is_curved && movables != 0 && !(options & CUSTOM) && !is_gone) {
            meet_on_curve(&two);
            return false;
        }
        if (movables != 2) note_faces(&two, 0, true);
    }

    tl_xy gravity = tl_xy_abs(arcade->settings.gravity + a->gravity);
    int axis = arcade->settings.forces_x || gravity[TL_Y] < gravity[TL_X] ? TL_X : TL_Y;
    axis_result first = separate_along(&two, axis);
    axis_result second = first != TAKEN && tl_solids_intersect(a, b) ? separate_along(&two, !axis) : NO_FACE;
    if (first == TAKEN || second == TAKEN) return false;
    if (first == REPORTED || second == REPORTED) return true;
    if (!has_just_entered(&two)) return are_embedded(&two);

    /* A write or a belt has brought it in, which Phaser takes for lying still. */
    a->contacts = contacts[0];
    b->contacts = contacts[1];
    if (movables == 2) take_movables(&two);
    return false;
}

bool tl_overlap_bodies(tl_arcade *arcade, const tl_contact *contact) {
    pair two = pair_of(arcade, contact);
    if (arcade->settings.has_surface_belts) {
        tl_ride_current(arcade, contact->body, contact->other);
        tl_ride_current(arcade, contact->other, contact->body);
    }
    if ((two.a->options | two.b->options) & TL_OPTION_CIRCLE) {
        note_faces(&two, 0, true);
        note_round_overlap(&two);
        if (!(two.a->options & two.b->options & TL_OPTION_CIRCLE) || two.a->round_overlap != 0) return true;
    }
    bool move_alike = tl_xy_all(two.a->delta == two.b->delta);
    return note_faces(&two, __builtin_inf(), false) || are_embedded(&two) || move_alike || tl_is_shot(arcade, contact);
}
