/*
 * Chooses the bodies for a solve. A write or a collision by hand concerns a few, and a game may make hundreds in
 * a frame, so only those and whatever they can push are solved again.
 */
#include "arcade/internal.h"

/* Beyond so many comparisons for each body in the world, solving all of it is quicker than searching. */
enum { SEARCH_BUDGET = 32 };

TL_NOINLINE static void save(tl_arcade *arcade, uint32_t slot) {
    const tl_body *body = tl_body_at(arcade, slot);
    tl_unsolved *saved = &arcade->unsolved[slot];
    saved->position = body->position;
    saved->velocity = body->velocity;
    saved->anchor = body->anchor;
    arcade->standings[slot].contacts &= ~(uint32_t)TL_SINCE_SOLVING;
    arcade->island[arcade->island_count++] = slot;
}

static bool is_gathered(const tl_arcade *arcade, uint32_t slot) {
    return arcade->unsolved[slot].visit == arcade->visit;
}

/* A body whose velocity the game has turned away from its floor since the step is jumping. */
static void let_go_if_jumping(tl_body *body, tl_xy heading) {
    tl_xy low = tl_xy_min(tl_xy_min(body->support_velocity, heading), (tl_xy){0, 0});
    tl_xy high = tl_xy_max(tl_xy_max(body->support_velocity, heading), (tl_xy){0, 0});
    body->memory &= ~(tl_sides_left(body->velocity, low, high) << TL_MEMORY_CLING_SHIFT);
}

TL_COLD TL_NOINLINE static void gather(tl_arcade *arcade, uint32_t slot, tl_scope scope) {
    tl_body *body = tl_body_at(arcade, slot);
    tl_motion *motion = &arcade->motions[slot];
    if (is_gathered(arcade, slot) || !(body->flags & TL_BODY_ENABLED)) return;
    arcade->unsolved[slot].visit = arcade->visit;
    tl_wake(arcade, slot);

    tl_xy anchor = body->anchor;
    tl_xy written_in_frame = motion->step_start - motion->origin;
    if ((body->flags & TL_BODY_KINEMATIC) && !motion->starts_fresh)
        written_in_frame -= arcade->unsolved[slot].earlier_travel;
    body->written = (tl_xy){0, 0};
    arcade->unsolved[slot].unmoved = body->position;
    arcade->unsolved[slot].move = body->move;
    /* Inside a process callback, the way from anchor to position is the step's own motion, and no write. */
    if (!arcade->is_unresolved || scope != TL_SCOPE_BY_HAND) tl_step_take_writes(arcade->world, &slot, 1);
    /* A call by hand sweeps from where the frame began, and a later step may have found the body in the air. */
    if (scope == TL_SCOPE_BY_HAND && tl_xy_all(anchor == body->anchor)) {
        body->memory |= (arcade->standings[slot].contacts >> TL_CLUNG_AT & TL_ALL_SIDES) << TL_MEMORY_CLING_SHIFT;
    }
    let_go_if_jumping(body, motion->heading);
    if (tl_xy_any(anchor != body->anchor)) tl_restart_path(body, motion);
    save(arcade, slot);
    body->flags &= ~(uint32_t)TL_BODY_SENSOR;
    body->memory &= ~(uint32_t)TL_MEMORY_CARRIED;
    if (scope != TL_SCOPE_BY_HAND) return;

    body->anchor = motion->origin;
    if (motion->starts_fresh) body->memory |= TL_MEMORY_FRESH;
    body->written = body->flags & TL_BODY_IMMOVABLE ? body->written + written_in_frame : (tl_xy){0, 0};
    body->memory |= TL_MEMORY_CARRIED;
}

/* Callbacks before the solve can write positions too, and the long writes among them are teleports. */
static void catch_teleport(tl_body *body, tl_motion *motion) {
    tl_xy written = body->position - motion->last_stepped;
    if (!tl_xy_any(tl_xy_abs(written) > body->size + TL_ARCADE_EPSILON) && !(body->flags & TL_BODY_PLACED)) return;
    body->anchor = motion->last_stepped = body->position;
    tl_restart_path(body, motion);
    body->written = (tl_xy){0, 0};
    body->memory |= TL_MEMORY_FRESH;
}

void tl_gather_all(tl_arcade *arcade, tl_scope scope) {
    if (scope == TL_SCOPE_STEP) arcade->island_count = 0;
    for (uint32_t i = 0, count = tl_arcade_list_awake(arcade); i < count; i++) {
        uint32_t slot = arcade->awake[i];
        tl_body *body = tl_body_at(arcade, slot);
        if (scope != TL_SCOPE_STEP) {
            gather(arcade, slot, scope);
        } else if (body->flags & TL_BODY_ENABLED) {
            if (arcade->has_called_back) catch_teleport(body, &arcade->motions[slot]);
            save(arcade, slot);
        }
    }
}

static void gather_written(tl_arcade *arcade, tl_scope scope) {
    for (uint32_t i = 0, count = tl_arcade_list_awake(arcade); i < count; i++) {
        uint32_t slot = arcade->awake[i];
        const tl_body *body = tl_body_at(arcade, slot);
        if (tl_xy_any(body->position != body->anchor) || tl_xy_any(body->move != 0) || (body->flags & TL_BODY_PLACED)) {
            gather(arcade, slot, scope);
        }
    }
}

/* Whether a rider's own speed takes it off the floor that it clings to, as when a rising lift stops. */
static bool flies_off(const tl_body *floor, const tl_body *rider) {
    uint32_t sides =
        rider->memory >> TL_MEMORY_CLING_SHIFT & tl_sides_left(rider->position, rider->anchor, rider->anchor);
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double offset = floor->anchor[axis] - rider->anchor[axis];
        if ((sides & tl_high_side(axis)) && tl_abs(offset - rider->size[axis]) < TL_ARCADE_EPSILON) return true;
        if ((sides & tl_low_side(axis)) && tl_abs(offset + floor->size[axis]) < TL_ARCADE_EPSILON) return true;
    }
    return false;
}

/* Whatever carries a body has done so in this frame already, except what it is only now collided with. */
TL_COLD TL_NOINLINE static void let_carry(const tl_arcade *arcade, uint32_t carrier_slot, uint32_t rider_slot,
                                          uint32_t first_link) {
    const tl_body *carrier = tl_body_at(arcade, carrier_slot);
    tl_body *rider = tl_body_at(arcade, rider_slot);
    bool moves = tl_xy_any((carrier->position != carrier->anchor) | (carrier->surface_velocity != 0));
    if (!(carrier->flags & TL_BODY_IMMOVABLE) || !(moves || flies_off(carrier, rider))) return;
    if ((uint32_t)tl_find_pair_link(arcade, carrier_slot, rider_slot, TL_LINK_SOLID).link < first_link) return;
    rider->memory &= ~(uint32_t)TL_MEMORY_CARRIED;
}

TL_COLD static void gather_colliding(tl_arcade *arcade) {
    uint32_t first_link = arcade->preferred_link;
    uint32_t first_report = arcade->report_count;
    for (uint32_t link = first_link; link < arcade->link_count; link++) {
        if (arcade->links[link].collider != arcade->links[first_link].collider) break;
        tl_arcade_list(arcade, link, TL_LIST_SWEPT);
    }
    arcade->preferred_link = 0;
    while (arcade->report_count > first_report) {
        const tl_report *report = &arcade->reports[--arcade->report_count];
        uint32_t a = report->slot[0], b = report->slot[1];
        gather(arcade, a, TL_SCOPE_BY_HAND);
        if (report->obstacle != TL_OBSTACLE_BODY) continue;
        gather(arcade, b, TL_SCOPE_BY_HAND);
        let_carry(arcade, a, b, first_link);
        let_carry(arcade, b, a, first_link);
    }
    arcade->preferred_link = first_link;
}

TL_NOINLINE static tl_extent reach_of(const tl_arcade *arcade, uint32_t slot, tl_xy reach) {
    const tl_body *body = tl_body_at(arcade, slot);
    tl_xy start = body->anchor, end = arcade->unsolved[slot].position;
    return (tl_extent){tl_xy_min(start, end) - reach, tl_xy_max(start, end) + body->size + reach};
}

/* Gathers the bodies within reach of one that are solid to it, and returns how many it looked at. */
TL_COLD static uint32_t gather_neighbours(tl_arcade *arcade, uint32_t slot, tl_scope scope, tl_xy reach) {
    tl_extent area = reach_of(arcade, slot, reach);
    uint32_t compared = 0;
    for (tl_link_walk walk = tl_walk_links(arcade, slot); tl_next_link(arcade, &walk);) {
        const tl_arcade_link *link = &arcade->links[walk.link];
        if ((link->flags & (TL_LINK_SOLID | TL_LINK_TILES)) != TL_LINK_SOLID) continue;
        uint32_t set = walk.side ? link->first : link->second;
        compared += tl_find_members(arcade, set, area, false);
        for (uint32_t i = 0; i < arcade->grid.pair_count; i++) {
            uint32_t other = tl_member_of(arcade, set, arcade->grid.pairs[i].b);
            const tl_body *body = tl_body_at(arcade, other);
            if (tl_extents_overlap(area, tl_swept_extent(body, body->anchor))) gather(arcade, other, scope);
        }
    }
    return compared;
}

TL_COLD bool tl_gather_island(tl_arcade *arcade, tl_scope scope, tl_xy *out_reach) {
    arcade->visit++;
    arcade->island_count = 0;
    if (scope == TL_SCOPE_BY_HAND) gather_colliding(arcade);
    else gather_written(arcade, scope);

    uint32_t seed_count = arcade->island_count;
    tl_xy reach = {0, 0};
    for (uint32_t i = 0; i < seed_count; i++) {
        const tl_body *body = tl_body_at(arcade, arcade->island[i]);
        reach = tl_xy_max(reach, tl_xy_abs(body->position - body->anchor));
    }
    *out_reach = reach += 1;

    uint32_t compared = 0;
    for (uint32_t i = 0; i < arcade->island_count; i++) {
        const tl_body *body = tl_body_at(arcade, arcade->island[i]);
        /* Nothing pushes an immovable body, so it passes nothing on unless it is what moved. */
        bool is_still = !tl_xy_any(body->position != body->anchor) && !(body->flags & TL_BODY_PLACED);
        if ((body->flags & TL_BODY_IMMOVABLE) && (i >= seed_count || is_still)) continue;
        compared += gather_neighbours(arcade, arcade->island[i], scope, reach);
        if (compared > SEARCH_BUDGET * arcade->world->slot_count) return false;
    }
    return true;
}

/* Sliding and glancing take a body no farther than it meant to go, but pushes, belts and lifting out of a solid do. */
bool tl_wake_surroundings(tl_arcade *arcade, bool is_solved) {
    if (tl_arcade_list_awake(arcade) == arcade->world->slot_count) return false;
    for (uint32_t i = 0; i < arcade->island_count; i++) {
        uint32_t slot = arcade->island[i];
        const tl_body *body = tl_body_at(arcade, slot);
        if ((body->flags & TL_BODY_STATIC) || arcade->standings[slot].first_membership == TL_NONE) continue;
        double reach = tl_xy_length(arcade->unsolved[slot].position - body->anchor) + tl_xy_length(body->written) + 1;
        if (is_solved) {
            double distance = tl_xy_length(body->position - body->anchor);
            if (distance < reach && !(body->outcome & TL_MEMORY_LIFTED)) continue;
            reach = 2 * reach + distance;
        }
        uint32_t count =
            tl_search_grid(arcade, &arcade->statics, body->anchor - reach, body->anchor + body->size + reach);
        while (count > 0) tl_wake(arcade, arcade->statics.pairs[--count].b);
    }
    return arcade->listed_slots == TL_NONE;
}

bool tl_island_has_strayed(const tl_arcade *arcade, tl_xy reach) {
    for (uint32_t i = 0; i < arcade->island_count; i++) {
        const tl_body *body = tl_body_at(arcade, arcade->island[i]);
        tl_extent area = reach_of(arcade, arcade->island[i], reach);
        if (tl_xy_any(body->position < area.low) || tl_xy_any(body->position + body->size > area.high)) return true;
    }
    return false;
}

void tl_restore_island(tl_arcade *arcade) {
    for (uint32_t i = 0; i < arcade->island_count; i++) {
        tl_body *body = tl_body_at(arcade, arcade->island[i]);
        body->position = arcade->unsolved[arcade->island[i]].position;
        body->velocity = arcade->unsolved[arcade->island[i]].velocity;
    }
}

TL_COLD void tl_undo_gathering(tl_arcade *arcade) {
    for (uint32_t i = 0; i < arcade->island_count; i++) {
        tl_body *body = tl_body_at(arcade, arcade->island[i]);
        const tl_unsolved *saved = &arcade->unsolved[arcade->island[i]];
        body->anchor = saved->anchor;
        body->position = saved->unmoved;
        body->move = saved->move;
        if ((body->memory & TL_MEMORY_STAYS_FRESH) && tl_xy_all(body->position == body->anchor)) {
            body->flags |= TL_BODY_PLACED;
        }
    }
}
