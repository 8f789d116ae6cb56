/*
 * After a pass, checks each body that Phaser's rule has moved or left overlapping something. Phaser's answer stands
 * unless it is inside a solid or beyond one. A body that began inside is judged by how it got there.
 */
#include "arcade/stages.h"

bool tl_leaves_bounds(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = tl_with_details(arcade, slot);
    if ((body->options & (TL_OPTION_BOUNDED | TL_OPTION_FIXED)) != TL_OPTION_BOUNDED) return false;
    tl_xy from = tl_path_of(arcade, body)->from, last = body->bounds_max - body->size;
    uint32_t low = tl_xy_bits((body->position < body->bounds_min - TL_SUNK) & (from >= body->bounds_min - TL_LODGED));
    uint32_t high = tl_xy_bits((body->position > last + TL_SUNK) & (from <= last + TL_LODGED));
    uint32_t sides = (low & 1 ? TL_SIDE_LEFT : 0) | (low & 2 ? TL_SIDE_UP : 0) | (high & 1 ? TL_SIDE_RIGHT : 0) |
                     (high & 2 ? TL_SIDE_DOWN : 0);
    return sides & arcade->settings.bounds_sides;
}

/* A placing waits for a step, so that the step's overlaps see it before anything is moved. */
static bool is_newly_placed(const tl_arcade *arcade, const tl_arcade_body *body) {
    return tl_is_recent(arcade, body->placed_step) &&
           (body->placed_step <= arcade->step || arcade->round.kind == TL_ROUND_BY_HAND);
}

/* Whether a solid that a body begins inside has just been put there. One that is thrown is left to fly clear. */
static bool has_appeared(tl_arcade *arcade, const tl_arcade_body *body, const tl_obstacle_view *obstacle) {
    if (obstacle->other == TL_NO_INDEX) {
        uint32_t layer = arcade->filter.colliders[obstacle->contact.collider].second;
        return body->layers[1] >> layer % 32 & 1 && !tl_is_recent(arcade, body->inside_step + 1);
    }
    const tl_arcade_body *solid = &arcade->bodies[obstacle->other];
    bool rests = tl_xy_all((solid->position == obstacle->from) & (solid->delta == 0));
    return rests && is_newly_placed(arcade, solid);
}

/* The side by which a body is least deep in a solid, leaving out those that lead into another. Zero if all do. */
static uint32_t shallowest_side(tl_arcade *arcade, uint32_t slot, tl_shape solid) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_shape start = tl_box_at(body, tl_path_of(arcade, body)->from);
    uint32_t best = 0;
    for (uint32_t side = TL_SIDE_DOWN; side != 0; side >>= 1) {
        bool is_shallower = best == 0 || tl_depth_through(start, solid, side) < tl_depth_through(start, solid, best);
        if (is_shallower && !tl_is_covered(arcade, slot, solid.position, solid.size, side)) best = side;
    }
    return best;
}

/* What is found about one body. */
typedef struct finding {
    uint32_t trespass; /* The index of an obstacle that it must be lifted out of, or TL_NO_INDEX. */
    uint32_t buried;   /* Of one that it is lodged in, and that has no way out of its own. */
    uint32_t deeper_side;
    bool has_way_out, is_lodged, is_in_tile, has_crossed, has_asked;
} finding;

/* Returns false, and leaves a question, if a callback has yet to say whether an obstacle counts. */
static bool is_known_solid(tl_arcade *arcade, const tl_obstacle_view *obstacle, finding *found) {
    if (!obstacle->is_unasked) return true;
    if (!found->has_asked) tl_list_contact(arcade, &arcade->candidates, &obstacle->contact);
    found->has_asked = true;
    return false;
}

static void judge_lodging(tl_arcade *arcade, uint32_t slot, uint32_t index, finding *found) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_obstacle_view obstacle = arcade->obstacles[index];
    if (obstacle.is_movable || obstacle.sides != TL_ALL_SIDES || found->trespass != TL_NO_INDEX) return;
    if (body->options & TL_OPTION_WRITES_PLACE) return;
    bool must_leave = false;
    if (body->state & TL_STATE_TRESPASSES) {
        must_leave = true;
    } else if (tl_is_recent(arcade, body->lodged_step) && obstacle.outline) {
        found->is_lodged = found->has_way_out = true;
        double before = tl_depth_in_outline(body, tl_path_of(arcade, body)->from, obstacle.outline, obstacle.from);
        must_leave =
            tl_depth_in_outline(body, body->position, obstacle.outline, obstacle.shape.position) > before + TL_SUNK;
    } else if (tl_is_recent(arcade, body->lodged_step)) {
        found->is_lodged = true;
        uint32_t side = shallowest_side(arcade, slot, obstacle.shape);
        if (side == 0) found->buried = index;
        found->has_way_out |= side != 0;
        must_leave = side != 0 && tl_toward(tl_motion_of(arcade, body), side) > TL_SUNK;
        found->deeper_side = side;
    } else {
        bool was_teleported = body->state & TL_STATE_TELEPORTED && is_newly_placed(arcade, body);
        must_leave = was_teleported ? tl_scripted_axes(arcade, slot) == 0 : has_appeared(arcade, body, &obstacle);
    }
    if (must_leave && is_known_solid(arcade, &obstacle, found)) found->trespass = index;
}

static void judge_obstacle(tl_arcade *arcade, uint32_t slot, uint32_t index, finding *found) {
    tl_arcade_body *body = &arcade->bodies[slot];
    const tl_obstacle_view *obstacle = &arcade->obstacles[index];
    tl_crossing crossing = tl_cross(arcade, body, obstacle);
    bool stays = crossing.starts_inside || crossing.side == 0 || obstacle->is_unasked;
    found->is_in_tile |= obstacle->other == TL_NO_INDEX && crossing.ends_inside && stays;
    if (crossing.starts_inside) {
        if (crossing.ends_inside) judge_lodging(arcade, slot, index, found);
        return;
    }
    /* The solver asks about what a strict body really reaches. */
    if (crossing.side == 0 || crossing.is_forgiven || tl_is_strict(arcade, body)) return;
    if (!is_known_solid(arcade, obstacle, found)) return;
    if (obstacle->is_movable) tl_take(arcade, obstacle->other);
    if (!obstacle->is_movable) found->has_crossed = true;
    else if (!tl_is_immovable(body)) tl_take(arcade, slot);
}

/* Lifting out a body that a negative scale has put in a wall would make its sprite jump, so it is only held. */
static void hold(tl_arcade *arcade, uint32_t slot, const tl_contact *contact, uint32_t side) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_xy from = tl_path_of(arcade, body)->from;
    uint32_t contacts = side << TL_BLOCKED_SHIFT | (contact->kind == TL_CONTACT_BODY ? side : 0);
    tl_stop_body(
        arcade, contact, slot,
        &(tl_stop_effect){side, contacts, TL_ON(from, tl_axis_of(side)), .slide = 1, .support = TL_SUPPORT_MOVABLE});
}

static void act_on(tl_arcade *arcade, uint32_t slot, finding *found) {
    tl_arcade_body *body = &arcade->bodies[slot];
    if (found->is_in_tile && body->inside_step < arcade->step) body->inside_step = arcade->step;
    if (found->is_lodged) body->lodged_step = arcade->step + 1;
    if (found->has_crossed) {
        tl_undo_lift(arcade, slot);
        tl_take(arcade, slot);
    }
    if (found->trespass == TL_NO_INDEX) return;

    tl_contact contact = arcade->obstacles[found->trespass].contact;
    if (found->is_lodged && body->state & TL_STATE_MIRRORED) {
        if (found->deeper_side == 0) return;
        hold(arcade, slot, &contact, found->deeper_side);
        tl_queue_report(arcade, contact, TL_REPORT_MEETING);
        return;
    }
    if (arcade->round.kind == TL_ROUND_STEP && !arcade->round.has_resolved) {
        body->state |= TL_STATE_TRESPASSES;
        return;
    }
    uint32_t solid = arcade->obstacles[found->trespass].other;
    bool is_mover = solid != TL_NO_INDEX && !(arcade->bodies[solid].options & TL_OPTION_FIXED);
    body->state |= TL_STATE_LEAVING | (is_mover ? TL_STATE_LEAVES_MOVER : 0);
    tl_take_strictly(arcade, slot);
    /* The solver lifts it out in silence, but a shot that is fired from inside its target has still hit it. */
    contact.stopped = slot;
    if (arcade->settings.explains) tl_queue_report(arcade, contact, TL_REPORT_LIFTED);
    tl_queue_report(arcade, contact, TL_REPORT_INSIDE);
}

/* Returns false with a question. */
static TL_NOINLINE bool audit_body(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = tl_with_place(arcade, slot);
    if (!(body->state & TL_STATE_ENABLED)) return true;
    if (body->state & (TL_STATE_CARRIED | TL_STATE_RIDDEN) && tl_leaves_bounds(arcade, slot)) tl_take(arcade, slot);

    tl_begin_keeping_tiles(arcade);
    uint32_t first = tl_list_obstacles_on_path(arcade, slot);
    tl_end_keeping_tiles(arcade);
    finding found = {.trespass = TL_NO_INDEX, .buried = TL_NO_INDEX};
    for (uint32_t i = first; i < arcade->obstacle_count; i++) judge_obstacle(arcade, slot, i, &found);
    /* In the midst of a wall, any motion takes it deeper. */
    bool digs = found.buried != TL_NO_INDEX && !found.has_way_out && tl_xy_any(tl_motion_of(arcade, body) != 0);
    if (digs && is_known_solid(arcade, &arcade->obstacles[found.buried], &found)) found.trespass = found.buried;
    if (!found.has_asked) {
        body->state &= ~TL_STATE_TRESPASSES;
        act_on(arcade, slot, &found);
    }
    arcade->obstacle_count = first;
    return !found.has_asked;
}

bool tl_arcade_audit(tl_arcade *arcade) {
    for (tl_round *round = &arcade->round; round->next_suspect < arcade->suspects.count; round->next_suspect++) {
        uint32_t slot = arcade->suspects.ids[round->next_suspect];
        /* A call by hand from a callback may have cleared this, and its own audit must not list it again. */
        arcade->bodies[slot].suspect_round = round->number;
        if (arcade->bodies[slot].state & TL_STATE_DOUBTED && !audit_body(arcade, slot) && !arcade->failed) return false;
        /* If anything moves it again, it is audited again. */
        arcade->bodies[slot].suspect_round = 0;
    }
    return true;
}
