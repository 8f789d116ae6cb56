/* Turns the solver's contacts into questions, into Phaser's flags, and into reports. */
#include "arcade/stages.h"
#include "physics/step.h"

/* Finds the collider that an event belongs to. Returns false for the bounds, and for two that no collider joins. */
static bool find_contact(const tl_arcade *arcade, const tl_event *event, tl_contact *out) {
    uint32_t slot = event->body.slot;
    *out = (tl_contact){.collider = TL_NO_INDEX, .body = slot, .kind = TL_CONTACT_BOUNDS, .stopped = slot};
    if (event->obstacle == TL_OBSTACLE_TILE) {
        out->kind = TL_CONTACT_TILE;
        out->other = tl_cell_number(&arcade->filter.layers[event->map.slot], event->column, event->row);
        out->collider =
            tl_filter_match_tile(&arcade->filter, slot, event->map.slot, event->column, event->row, &out->tile_bits);
    } else if (event->obstacle == TL_OBSTACLE_BODY) {
        tl_pair_match match = tl_filter_match_pair(&arcade->filter, slot, event->other.slot);
        out->kind = TL_CONTACT_BODY;
        out->collider = match.collider;
        out->body = match.is_in_order ? slot : event->other.slot;
        out->other = match.is_in_order ? event->other.slot : slot;
    }
    return out->collider != TL_NO_INDEX;
}

/* The solver lifts a body out past what callbacks have yet to see, so they see what lies on the way that it took. */
static void ask_about_way_out(tl_arcade *arcade, uint32_t slot) {
    const tl_body *solved = &arcade->world->bodies[slot];
    if (!(solved->solver_flags & (TL_SOLVER_FRESH | TL_SOLVER_STUCK))) return;
    tl_xy from = tl_path_of(arcade, &arcade->bodies[slot])->from;
    uint32_t first = tl_list_obstacles(arcade, slot, tl_xy_min(from, solved->position),
                                       tl_xy_max(from, solved->position) + solved->size, TL_FIND_ALL);
    for (uint32_t i = first; i < arcade->obstacle_count; i++) {
        tl_obstacle_view *obstacle = &arcade->obstacles[i];
        if (!obstacle->is_unasked || obstacle->sides == 0) continue;
        tl_place_contact(arcade, &obstacle->contact);
        tl_list_contact(arcade, &arcade->candidates, &obstacle->contact);
    }
    arcade->obstacle_count = first;
}

bool tl_ask_about_events(tl_arcade *arcade) {
    uint32_t first = arcade->candidates.count;
    for (uint32_t i = 0; i < arcade->solved.count; i++) ask_about_way_out(arcade, arcade->solved.ids[i]);
    for (uint32_t i = 0; i < arcade->world->event_count; i++) {
        const tl_event *event = &arcade->world->events[i];
        bool may_ask = event->obstacle == TL_OBSTACLE_TILE || arcade->filter.collider_flags & TL_COLLIDER_ASKS;
        bool has_effect = event->type == TL_EVENT_CRUSH ? event->side == 0 : event->side != 0;
        tl_contact contact;
        if (!may_ask || !has_effect || !find_contact(arcade, event, &contact)) continue;
        if (!(arcade->filter.colliders[contact.collider].flags & TL_COLLIDER_ASKS || contact.tile_bits & TL_TILE_ASKS))
            continue;
        if (tl_verdict_on(arcade, &contact) & TL_VERDICT_ACCEPTED) continue;
        tl_place_contact(arcade, &contact);
        tl_list_contact(arcade, &arcade->candidates, &contact);
    }
    tl_sort_contacts(arcade->candidates.items + first, arcade->candidates.count - first);
    return arcade->candidates.count > first && !arcade->failed;
}

static void add_contacts(tl_arcade *arcade, uint32_t slot, uint32_t contacts) {
    tl_arcade_body *body = &arcade->bodies[slot];
    body->contacts |= contacts;
    if (arcade->round.kind == TL_ROUND_LATE && !(body->state & TL_STATE_STATIC)) body->late_contacts |= contacts;
    tl_mark_changed(arcade, slot, 0);
}

/* Notes what a body stands on, now that something has stopped it on a side. */
static void land(tl_arcade *arcade, uint32_t slot, uint32_t side, uint32_t support) {
    tl_arcade_body *body = &arcade->bodies[slot];
    const tl_body *solved = &arcade->world->bodies[slot];
    if (body->stopped_sides & side) return;
    TL_ON(body->support_velocity, tl_axis_of(side)) = TL_ON(solved->support_velocity, tl_axis_of(side));
    tl_note_support(arcade, body, side, support);
}

/* A body is blocked by anything that it cannot push, there or further along. */
static void touch(tl_arcade *arcade, uint32_t slot, uint32_t other_slot, uint32_t side, bool is_held) {
    tl_arcade_body *body = &arcade->bodies[slot], *other = &arcade->bodies[other_slot];
    bool is_blocked =
        !tl_is_immovable(body) && (is_held || tl_is_immovable(other) || other->options & TL_OPTION_UNPUSHABLE);
    add_contacts(arcade, slot, side | (is_blocked ? side << TL_BLOCKED_SHIFT : 0));
    if (tl_is_immovable(body)) return;
    if (tl_toward(tl_gravity_on(arcade, body), side) < 0 && !tl_is_immovable(other)) body->state |= TL_STATE_LOADED;
    if (tl_is_immovable(other) && body->state & TL_STATE_SOLVED) body->state |= TL_STATE_RIDDEN;
    /* What it stands on directly matters only if that is a platform. */
    land(arcade, slot, side, tl_is_immovable(other) ? other_slot : TL_SUPPORT_MOVABLE);
}

static void take_flags(tl_arcade *arcade, const tl_event *event) {
    uint32_t slot = event->body.slot, side = event->side;
    if (event->obstacle == TL_OBSTACLE_BODY) {
        touch(arcade, slot, event->other.slot, side, event->held & side);
        touch(arcade, event->other.slot, slot, tl_opposite_sides(side), event->held & tl_opposite_sides(side));
        return;
    }
    add_contacts(arcade, slot, side << TL_BLOCKED_SHIFT);
    if (event->obstacle != TL_OBSTACLE_TILE) return;
    arcade->bodies[slot].state |= TL_STATE_RIDDEN;
    land(arcade, slot, side, TL_SUPPORT_LAYER | event->map.slot);
}

static void note_overlap(tl_arcade *arcade, const tl_event *event, const tl_contact *contact) {
    tl_arcade_body *a = &arcade->bodies[contact->body], *b = &arcade->bodies[contact->other];
    int axis = tl_axis_of(event->side);
    if (TL_ON(a->overlap, axis) != 0 && TL_ON(a->overlap, axis) == TL_ON(b->overlap, axis)) return;
    double direction = tl_direction_of(event->side) * (contact->body == event->body.slot ? 1 : -1);
    tl_set_overlap(arcade, contact->body, axis, event->depth * direction);
    tl_set_overlap(arcade, contact->other, axis, event->depth * direction);
}

static void report_meeting(tl_arcade *arcade, const tl_event *event) {
    const tl_arcade_body *body = &arcade->bodies[event->body.slot];
    const tl_arcade_body *other = event->obstacle == TL_OBSTACLE_BODY ? &arcade->bodies[event->other.slot] : NULL;
    uint32_t options = body->options | (other ? other->options : 0);
    bool explains = arcade->settings.explains && tl_xy_any(arcade->world->bodies[event->body.slot].written != 0);
    bool may_be_heard = arcade->round.kind == TL_ROUND_BY_HAND || options & TL_OPTION_ON_COLLIDE ||
                        arcade->filter.collider_flags & TL_COLLIDER_CALLS;
    tl_contact contact;
    if (!(may_be_heard || explains) || !find_contact(arcade, event, &contact)) return;
    if (explains && tl_toward(arcade->world->bodies[event->body.slot].written, event->side) > 0)
        tl_queue_report(arcade, contact, TL_REPORT_STOPPED_WRITE);
    if (other && event->side != 0) note_overlap(arcade, event, &contact);

    /* As in Phaser, a flat wall calls back once, however many of its pieces the body is against. */
    bool is_wall = !other || (tl_is_immovable(other) && !(options & TL_OPTION_CIRCLE));
    if (is_wall) contact.side = event->side;
    tl_queue_report(arcade, contact, TL_REPORT_MEETING);
}

void tl_report_crush(tl_arcade *arcade, const tl_event *event) {
    tl_contact contact;
    find_contact(arcade, event, &contact);
    tl_queue_report(arcade, contact, TL_REPORT_CRUSH);
}

static void take_event(tl_arcade *arcade, const tl_event *event) {
    tl_arcade_body *body = &arcade->bodies[event->body.slot];
    tl_contact contact;
    if (event->type == TL_EVENT_CRUSH) {
        tl_report_crush(arcade, event);
    } else if (event->side == 0) {
        /* Two circles that are too deep in each other to be parted. Phaser's rule has spoken for boxes. */
        const tl_arcade_body *other = &arcade->bodies[event->other.slot];
        bool are_round = (body->options | other->options) & TL_OPTION_CIRCLE;
        if (are_round && !tl_is_immovable(body) && !tl_is_immovable(other)) report_meeting(arcade, event);
    } else if (event->obstacle == TL_OBSTACLE_BOUNDS) {
        bool is_written_out = arcade->round.kind == TL_ROUND_LATE &&
                              tl_toward(arcade->world->bodies[event->body.slot].written, event->side) > 0;
        bool is_news = is_written_out || !(body->contacts & (uint32_t)event->side << TL_BLOCKED_SHIFT);
        take_flags(arcade, event);
        find_contact(arcade, event, &contact);
        if (is_news && body->options & TL_OPTION_ON_BOUNDS) tl_queue_report(arcade, contact, TL_REPORT_BOUNDS);
    } else {
        take_flags(arcade, event);
        report_meeting(arcade, event);
    }
}

void tl_take_events(tl_arcade *arcade) {
    tl_world *world = arcade->world;
    for (uint32_t i = 0; i < world->event_count; i++) take_event(arcade, &world->events[i]);
    /* These come last, since the reports above ask which sides the pass has already told of. */
    for (uint32_t i = 0; i < world->event_count; i++) {
        const tl_event *event = &world->events[i];
        bool is_scenery = event->obstacle != TL_OBSTACLE_BODY || tl_is_immovable(&arcade->bodies[event->other.slot]);
        if (!is_scenery || event->type == TL_EVENT_CRUSH) continue;
        arcade->bodies[event->body.slot].stopped_sides |= event->side;
        arcade->bodies[event->body.slot].stopped_round = arcade->round.number;
    }
    /* An event has one side, but a slope that leaves no headroom stops a body and holds it up too. */
    for (uint32_t i = 0; i < arcade->solved.count; i++) {
        uint32_t slot = arcade->solved.ids[i];
        if (world->bodies[slot].blocked & TL_BLOCKED_ON_SLOPE)
            add_contacts(arcade, slot,
                         tl_falling_side(tl_gravity_on(arcade, &arcade->bodies[slot])) << TL_BLOCKED_SHIFT);
    }
    tl_watches_notify(&world->watches, world->events, world->event_count, 0);
    world->event_count = 0;
}
