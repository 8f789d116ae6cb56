/*
 * Phaser's rule for two bodies that overlap. Against something immovable it gives the result. Between two movable
 * bodies it gives only the side, and on a curve not even that: the rest is the solver's.
 */
#include "arcade/pass.h"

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

/* Rare cases are functions that make their own, since one whose address is passed on costs its maker a stack frame. */
static pair pair_of(tl_arcade *arcade, const tl_contact *contact) {
    return (pair){arcade, contact, &arcade->bodies[contact->body], &arcade->bodies[contact->other]};
}

static TL_INLINE void mark_changed(const pair *two) {
    tl_mark_changed(two->arcade, two->contact->body, 0);
    tl_mark_changed(two->arcade, two->contact->other, 0);
}

/* The side by which `a` is gaining on `b`, if they overlap there by no more than this step's motion and a bias. */
static TL_INLINE face find_face(const pair *two, int axis, double bias) {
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

static TL_INLINE void note_overlap(const pair *two, int axis, face found) {
    TL_ON(two->a->overlap, axis) = TL_ON(two->b->overlap, axis) = found.overlap;
    two->a->changes |= TL_CHANGE_OVERLAP_X << axis;
    two->b->changes |= TL_CHANGE_OVERLAP_X << axis;
}

static TL_INLINE void note_touch(const pair *two, uint32_t side, bool blocks) {
    uint32_t opposite = tl_opposite_sides(side);
    two->a->contacts |= side | (blocks && two->b->state & TL_STATE_STATIC ? side << TL_BLOCKED_SHIFT : 0);
    two->b->contacts |= opposite | (blocks && two->a->state & TL_STATE_STATIC ? opposite << TL_BLOCKED_SHIFT : 0);
}

/* Sets the flags for both axes, and moves nothing. Returns whether there is a face on either. */
static TL_NOINLINE bool note_faces(tl_arcade *arcade, const tl_contact *contact, double bias, bool blocks) {
    pair two = pair_of(arcade, contact);
    bool has_face = false;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        face found = find_face(&two, axis, bias);
        note_overlap(&two, axis, found);
        note_touch(&two, found.side, blocks);
        has_face |= found.overlap != 0;
    }
    return has_face;
}

static bool are_embedded(const pair *two) { return two->a->contacts & two->b->contacts & TL_CONTACT_EMBEDDED; }

/* The side of `a` with the shorter way out along an axis. */
static TL_INLINE uint32_t nearer_side(tl_shape a, tl_shape b, int axis) {
    double high = tl_depth_through(a, b, tl_high_side(axis)), low = tl_depth_through(a, b, tl_low_side(axis));
    return tl_abs(high) <= tl_abs(low) ? tl_high_side(axis) : tl_low_side(axis);
}

static tl_shape box_now(const tl_arcade_body *body) { return tl_box_at(body, body->position); }

static tl_shape box_before(const pair *two, tl_arcade_body *body) {
    return tl_box_at(body, tl_path_of(two->arcade, body)->from);
}

/* How far Phaser's round pair overlaps, or zero where the circle's centre faces a side of a box. */
static double round_overlap(const tl_arcade_body *a, const tl_arcade_body *b) {
    const tl_arcade_body *circle = b->options & TL_OPTION_CIRCLE ? b : a, *other = circle == a ? b : a;
    tl_xy center = circle->position + circle->half_size;
    if (other->options & TL_OPTION_CIRCLE)
        return circle->half_size[TL_X] + other->half_size[TL_X] -
               tl_xy_length(other->position + other->half_size - center);
    tl_xy gap = center - tl_xy_max(other->position, tl_xy_min(other->position + other->size, center));
    return tl_xy_all(gap != 0) ? circle->half_size[TL_X] - tl_xy_length(gap) : 0;
}

static void note_round_overlap(tl_arcade_body *a, tl_arcade_body *b) {
    a->round_overlap = b->round_overlap = round_overlap(a, b);
    a->changes |= TL_CHANGE_ROUND_OVERLAP;
    b->changes |= TL_CHANGE_ROUND_OVERLAP;
}

static TL_NOINLINE void take_movables(tl_arcade *arcade, const tl_contact *contact) {
    if (!tl_is_immovable(&arcade->bodies[contact->body])) tl_take(arcade, contact->body);
    if (!tl_is_immovable(&arcade->bodies[contact->other])) tl_take(arcade, contact->other);
    /* Phaser would have parted them, and so would not ask again with the two exchanged. */
    if (arcade->filter.colliders[contact->collider].flags & TL_COLLIDER_ASKS)
        tl_change_verdict(arcade, contact, 0, TL_VERDICT_MET);
}

static TL_NOINLINE void meet_on_curve(tl_arcade *arcade, const tl_contact *contact) {
    tl_arcade_body *a = &arcade->bodies[contact->body], *b = &arcade->bodies[contact->other];
    take_movables(arcade, contact);
    tl_obstacle_view other = tl_view_of_body(arcade, a, contact->other);
    if (!tl_cross(arcade, a, &other).starts_inside) return;
    /* Phaser parts round bodies however they came to overlap. */
    if (!tl_is_immovable(a) && !(a->trapped & TL_ALL_SIDES)) a->state |= TL_STATE_LEAVING;
    if (!tl_is_immovable(b) && !(b->trapped & TL_ALL_SIDES)) b->state |= TL_STATE_LEAVING;
}

static TL_NOINLINE void meet_on_side(tl_arcade *arcade, const tl_contact *contact, uint32_t side) {
    pair two = pair_of(arcade, contact);
    take_movables(arcade, contact);
    tl_shape a = box_before(&two, two.a), b = box_before(&two, two.b);
    int axis = tl_axis_of(side);
    tl_xy depths = tl_box_depths(a, b);
    bool is_plain = tl_along(depths, axis) <= TL_SUNK && tl_along(depths, !axis) > TL_SUNK;
    if (!is_plain && nearer_side(a, b, axis) == side) tl_give_side(arcade, contact, contact->body, side);
}

/* A platform that stops a body along one axis takes it along on the other. */
static void ride(tl_arcade *arcade, uint32_t slot, uint32_t platform_slot, int axis) {
    tl_arcade_body *rider = &arcade->bodies[slot], *platform = &arcade->bodies[platform_slot];
    double driven = tl_along(tl_motion_of(arcade, platform) - tl_path_of(arcade, platform)->written, axis);
    double distance = driven == 0 ? 0 : driven * TL_ON(tl_with_details(arcade, platform_slot)->friction, axis);
    if (distance != 0) {
        tl_suspect(arcade, slot);
        tl_move_body(arcade, slot, tl_with(rider->position, axis, TL_ON(rider->position, axis) + distance));
        rider->state |= TL_STATE_RIDDEN;
    }
    TL_ON(rider->delta, axis) = TL_ON(rider->position, axis) - TL_ON(rider->step_start, axis);
}

/* Returns false at a seam, where the face is one that another solid covers. */
static TL_NOINLINE bool stop_at_immovable(tl_arcade *arcade, const tl_contact *contact, uint32_t face_side,
                                          double overlap) {
    const pair *two = &(pair){arcade, contact, &arcade->bodies[contact->body], &arcade->bodies[contact->other]};
    int axis = tl_axis_of(face_side);
    bool is_first = tl_is_immovable(two->b);
    uint32_t slot = is_first ? two->contact->body : two->contact->other;
    uint32_t solid_slot = is_first ? two->contact->other : two->contact->body;
    tl_arcade_body *body = &arcade->bodies[slot], *solid = &arcade->bodies[solid_slot];
    uint32_t side = nearer_side(box_now(two->a), box_now(two->b), axis);
    if (!is_first) side = tl_opposite_sides(side);
    tl_shape start = box_before(two, body), solid_start = box_before(two, solid);
    bool is_beside = tl_along(tl_box_depths(start, solid_start), !axis) <= TL_SUNK;
    if (is_beside && tl_is_covered(arcade, slot, solid->position, solid->size, side)) return false;

    double push = tl_abs(overlap) * tl_direction_of(side);
    double position = TL_ON(body->position, axis) - push;
    /* Phaser pushes twice off a solid that is itself blocked ahead. A rider must not be thrown off so. */
    bool is_rider = tl_toward(tl_gravity_on(arcade, body), side) > 0;
    if (solid->contacts & side << TL_BLOCKED_SHIFT && tl_toward(body->delta, side) > 0 && !is_rider) position -= push;
    uint32_t before = body->contacts;
    note_touch(two, face_side, true);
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
    if (!(solid->options & TL_OPTION_FIXED)) ride(arcade, slot, solid_slot, !axis);
    if (tl_has_belts(arcade)) tl_ride_belts_beside(arcade, slot, side);
    return true;
}

typedef enum axis_result { NO_FACE, REPORTED, TAKEN } axis_result;

static TL_INLINE axis_result separate_along(const pair *two, int axis) {
    face found = find_face(two, axis, two->arcade->settings.overlap_bias);
    int movables = !tl_is_immovable(two->a) + !tl_is_immovable(two->b);
    bool is_left_alone = movables == 0 || (two->a->options | two->b->options) & TL_OPTION_CUSTOM_X << axis;
    axis_result result = found.overlap != 0 ? REPORTED : NO_FACE;
    if (found.overlap == 0 || is_left_alone) {
        note_touch(two, found.side, true);
    } else if (movables == 2) {
        result = nearer_side(box_now(two->a), box_now(two->b), axis) == found.side ? TAKEN : NO_FACE;
        if (result == TAKEN) meet_on_side(two->arcade, two->contact, found.side);
    } else if (!stop_at_immovable(two->arcade, two->contact, found.side, found.overlap)) {
        result = NO_FACE;
        found = (face){0};
    }
    note_overlap(two, axis, found);
    return result;
}

/* For two that Phaser's rule leaves as they are. Returns whether they must be parted all the same. */
static TL_NOINLINE bool has_just_entered(tl_arcade *arcade, const tl_contact *contact) {
    tl_arcade_body *a = &arcade->bodies[contact->body];
    if (tl_is_immovable(a) && tl_is_immovable(&arcade->bodies[contact->other])) return false;
    tl_obstacle_view other = tl_view_of_body(arcade, a, contact->other);
    tl_crossing crossing = tl_cross(arcade, a, &other);
    return crossing.side != 0 && crossing.ends_inside;
}

bool tl_separate_bodies(tl_arcade *arcade, const tl_contact *contact) {
    pair two = pair_of(arcade, contact);
    mark_changed(&two);
    tl_arcade_body *a = two.a, *b = two.b;
    int movables = !tl_is_immovable(a) + !tl_is_immovable(b);
    /* The solver has no say about a body that its process callback has just disabled. */
    bool is_gone = !(a->state & b->state & TL_STATE_ENABLED);
    if (is_gone && movables == 2) return true;
    uint32_t contacts[2] = {a->contacts, b->contacts};

    uint32_t options = a->options | b->options;
    if (options & TL_OPTION_CIRCLE) note_round_overlap(two.a, two.b);
    if (movables == 2 && tl_are_left_to_solver(arcade, tl_with_details(arcade, contact->body),
                                               tl_with_details(arcade, contact->other))) {
        take_movables(arcade, contact);
        return false;
    }
    if (options & TL_OPTION_CIRCLE) {
        bool is_curved = a->options & b->options & TL_OPTION_CIRCLE || a->round_overlap != 0;
        if (is_curved && movables != 0 && !(options & CUSTOM) && !is_gone) {
            meet_on_curve(arcade, contact);
            return false;
        }
        if (movables != 2) note_faces(arcade, contact, 0, true);
    }

    tl_xy gravity = tl_xy_abs(arcade->settings.gravity + a->gravity);
    int axis = arcade->settings.forces_x || gravity[TL_Y] < gravity[TL_X] ? TL_X : TL_Y;
    axis_result first = separate_along(&two, axis);
    axis_result second = first != TAKEN && tl_bodies_intersect(a, b, true) ? separate_along(&two, !axis) : NO_FACE;
    if (first == TAKEN || second == TAKEN) return false;
    if (first == REPORTED || second == REPORTED) return true;
    if (!has_just_entered(arcade, contact)) return are_embedded(&two);

    /* A write or a belt has brought it in, which Phaser takes for lying still. */
    a->contacts = contacts[0];
    b->contacts = contacts[1];
    if (movables == 2) take_movables(arcade, contact);
    return false;
}

bool tl_overlap_bodies(tl_arcade *arcade, const tl_contact *contact) {
    pair two = pair_of(arcade, contact);
    mark_changed(&two);
    if (arcade->settings.has_surface_belts) {
        tl_ride_current(arcade, contact->body, contact->other);
        tl_ride_current(arcade, contact->other, contact->body);
    }
    if ((two.a->options | two.b->options) & TL_OPTION_CIRCLE) {
        note_faces(arcade, contact, 0, true);
        note_round_overlap(two.a, two.b);
        if (!(two.a->options & two.b->options & TL_OPTION_CIRCLE) || two.a->round_overlap != 0) return true;
    }
    bool move_alike = tl_xy_all(two.a->delta == two.b->delta);
    return note_faces(arcade, contact, __builtin_inf(), false) || are_embedded(&two) || move_alike ||
           tl_is_shot(arcade, contact);
}
