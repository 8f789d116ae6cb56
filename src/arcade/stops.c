/* What something immovable does to the body that it stops. */
#include "arcade/lanes.h"
#include "arcade/stages.h"
#include "physics/step.h"

/* A rebound that gravity would take back within a step is none. */
static double lasting_rebound(const tl_arcade *arcade, const tl_arcade_body *body, int axis, double rebound,
                              double dt) {
    return tl_abs(rebound) <= tl_abs(tl_along(tl_gravity_on(arcade, body), axis)) * dt * TL_REST_MARGIN ? 0 : rebound;
}

void tl_note_support(const tl_arcade *arcade, tl_arcade_body *body, uint32_t side, uint32_t support) {
    if (!(tl_toward(tl_gravity_on(arcade, body), side) > 0)) return;
    body->support = support;
    body->support_side = side;
    body->support_step = arcade->step;
}

static tl_body_id id_of(const tl_arcade *arcade, uint32_t slot) { return tl_body_id_at(arcade->world, slot); }

/* Shows a stop to the C coroutines that wait for a collision. `contact` is NULL for the bounds. */
static TL_NOINLINE void tell_watches(tl_arcade *arcade, const tl_contact *contact, uint32_t slot, uint32_t side,
                                     double depth) {
    tl_event event = {.body = id_of(arcade, slot),
                      .type = TL_EVENT_COLLIDE,
                      .obstacle = TL_OBSTACLE_BOUNDS,
                      .side = (uint8_t)side,
                      .held = (uint8_t)side,
                      .depth = (float)depth};
    if (contact && contact->kind == TL_CONTACT_BODY) {
        event.obstacle = TL_OBSTACLE_BODY;
        event.other = id_of(arcade, contact->body == slot ? contact->other : contact->body);
    } else if (contact) {
        uint32_t columns = tl_layer_of(arcade, contact)->columns;
        event.type = TL_EVENT_TILE_STOP;
        event.obstacle = TL_OBSTACLE_TILE;
        event.map = tl_filtered_map_id(arcade->world, arcade->filter.colliders[contact->collider].second);
        event.column = (int32_t)(contact->other % columns);
        event.row = (int32_t)(contact->other / columns);
    }
    tl_watches_notify(&arcade->world->watches, &event, 1, 0);
}

TL_INLINE void tl_stop_body(tl_arcade *arcade, const tl_contact *contact, uint32_t slot, const tl_stop_effect *effect) {
    tl_arcade_body *body = &arcade->bodies[slot];
    int axis = tl_axis_of(effect->side);
    double velocity = TL_ON(body->velocity, axis), distance = effect->position - TL_ON(body->position, axis);
    if (effect->is_lift && body->lift_side == 0) {
        body->lift = (tl_lift){distance, velocity, effect->contacts & ~body->contacts};
        body->lift_side = effect->side;
    }

    double dt = tl_min(arcade->round.dt, arcade->step_time);
    double rebound = lasting_rebound(arcade, body, axis, velocity * TL_ON(body->bounce, axis), dt);
    tl_xy struck = tl_with(body->velocity, axis, (effect->obstacle_velocity - rebound) * effect->slide);
    TL_ON(body->support_velocity, axis) = effect->obstacle_velocity;
    body->contacts |= effect->contacts;
    body->stopped_sides |= effect->side;
    body->stopped_round = arcade->round.number;
    tl_note_support(arcade, body, effect->side, effect->support);
    body->velocity = arcade->world->lanes ? tl_velocity_after_impact(arcade, slot, struck) : struck;
    tl_move_body(arcade, slot, tl_with(body->position, axis, effect->position));
    if (arcade->world->watches.count != 0) tell_watches(arcade, contact, slot, effect->side, tl_abs(distance));
}

void tl_undo_lift(tl_arcade *arcade, uint32_t slot) {
    if (arcade->bodies[slot].lift_side == 0) return;
    tl_arcade_body *body = tl_with_details(arcade, slot);
    tl_lift lift = body->lift;
    int axis = tl_axis_of(body->lift_side);
    tl_xy position = body->position;
    TL_ON(position, axis) -= lift.distance;
    tl_move_body(arcade, slot, position);
    TL_ON(body->velocity, axis) = lift.velocity;
    body->contacts &= ~lift.contacts;
    body->stopped_sides &= ~body->lift_side;
    body->lift_side = body->support_step = 0;
    tl_take_strictly(arcade, slot);
}

TL_NOINLINE void tl_rest_at_bounds(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = tl_with_details(arcade, slot);
    if (!(body->options & TL_OPTION_BOUNDED)) return;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double position = TL_ON(body->position, axis);
        bool is_low = position == TL_ON(body->bounds_min, axis);
        bool is_high = position == TL_ON(body->bounds_max, axis) - TL_ON(body->size, axis);
        uint32_t side = is_low ? tl_low_side(axis) : is_high ? tl_high_side(axis) : 0;
        if (!(body->contacts & side << TL_BLOCKED_SHIFT)) continue;
        if (arcade->world->watches.count != 0) tell_watches(arcade, NULL, slot, side, 0);
        /* A body that climbs steps does so from the bounds too. */
        if (arcade->world->has_aids) tl_note_support(arcade, body, side, TL_SUPPORT_MOVABLE);
        double rebound = TL_ON(body->velocity, axis);
        if (rebound == lasting_rebound(arcade, body, axis, rebound, arcade->step_time)) continue;
        TL_ON(body->velocity, axis) = 0;
        tl_mark_changed(arcade, slot, TL_CHANGE_MOTION);
    }
}

void tl_give_side(tl_arcade *arcade, const tl_contact *contact, uint32_t slot, uint32_t side) {
    if (tl_verdict_on(arcade, contact) & (TL_ALL_SIDES | TL_VERDICT_REVOKED)) return;
    tl_verdict_key key = tl_key_for(&arcade->filter.colliders[contact->collider], contact->body, contact->other);
    tl_change_verdict(arcade, contact, 0, TL_VERDICT_SIDED | (key.body == slot ? side : tl_opposite_sides(side)));
    tl_list_contact(arcade, &arcade->forgiven, contact);
}

TL_NOINLINE void tl_take_sides_back(tl_arcade *arcade) {
    for (uint32_t i = 0; i < arcade->forgiven.count; i++)
        tl_change_verdict(arcade, &arcade->forgiven.items[i], TL_ALL_SIDES, TL_VERDICT_SIDED);
    arcade->forgiven.count = 0;
}
