/*
 * Before a pass, finds the bodies whose motion Phaser's rule cannot be trusted with: those that are written into
 * something, would fly through something, are trapped, or ride a platform that drops away. The solver takes those
 * alone.
 */
#include "arcade/crowds.h"

/* How far from a platform, in pixels, its riders are looked for. */
#define RIDER_MARGIN 1

enum { BOTH_AXES = 3 };

uint32_t tl_clinging_side(const tl_arcade *arcade, const tl_arcade_body *body) {
    uint32_t side = body->support_side;
    if (!tl_is_recent(arcade, body->support_step + 1) || !(tl_toward(tl_gravity_on(arcade, body), side) > 0)) return 0;
    return tl_toward(body->velocity, side) >= tl_min(0, tl_toward(body->support_velocity, side)) ? side : 0;
}

static TL_NOINLINE void plan_rider(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    if (body->support == TL_SUPPORT_MOVABLE) return;
    tl_xy written = {0, 0}, driven = {0, 0};
    if (body->support & TL_SUPPORT_LAYER) {
        written = tl_layer_motion(&arcade->filter.layers[body->support & ~TL_SUPPORT_LAYER], arcade->filter.span);
    } else if (arcade->world->bodies[body->support].generation != 0) {
        tl_arcade_body *platform = &arcade->bodies[body->support];
        written = tl_path_of(arcade, platform)->written;
        driven = tl_motion_of(arcade, platform) - written;
    }
    uint32_t side = body->support_side;
    double drop = tl_toward(driven, side);
    bool is_carried = arcade->settings.carries_writes && tl_xy_any(written != 0);
    /* An earlier call by hand may have put it on its support already. */
    if (!is_carried && body->stopped_sides & side) return;
    bool falls_behind = arcade->round.dt > 0 && tl_toward(tl_motion_of(arcade, body), side) <= drop;
    if (!is_carried && !falls_behind && !(drop > 0)) return;

    tl_with_details(arcade, slot);
    if (tl_is_immovable(body) || !tl_clinging_side(arcade, body)) return;
    bool may_part = body->state & TL_STATE_LOADED || TL_ON(body->bounce, tl_axis_of(side)) != 0;
    if (is_carried || falls_behind || may_part) tl_take_strictly(arcade, slot);
}

static void plan_riders_of(tl_arcade *arcade, uint32_t slot) {
    tl_box reach = arcade->reaches[slot] + TL_OUTWARD * RIDER_MARGIN;
    uint32_t first = tl_list_obstacles(arcade, slot, tl_box_low(reach), tl_box_high(reach), TL_FIND_BODIES);
    for (uint32_t i = first; i < arcade->obstacle_count; i++) {
        uint32_t rider = arcade->obstacles[i].other;
        if (arcade->bodies[rider].support == slot) plan_rider(arcade, rider);
    }
    arcade->obstacle_count = first;
}

/* Whether the place that a body was written to is taken by an obstacle that it was not inside. */
static bool obstructs(tl_arcade *arcade, tl_arcade_body *body, tl_obstacle_view obstacle) {
    const tl_body_path *path = tl_path_of(arcade, body);
    tl_shape start = tl_shape_against(body, path->from, &obstacle);
    tl_shape target = tl_shape_against(body, path->from + path->written, &obstacle);
    tl_shape before = {obstacle.from, obstacle.shape.size, obstacle.shape.radius}, after = before;
    if (obstacle.other == TL_NO_INDEX) after = obstacle.shape;
    else after.position += tl_path_of(arcade, &arcade->bodies[obstacle.other])->written;
    if (obstacle.outline) {
        return obstacle.sides != 0 && tl_outline_depth(start, obstacle.outline, before.position) <= TL_LODGED &&
               tl_outline_depth(target, obstacle.outline, after.position) > TL_SUNK;
    }
    if (obstacle.sides == 0 || tl_depth(start, before) > TL_LODGED) return false;
    /* A movable one may yet be kept from giving up its place. */
    if (!(tl_depth(target, after) > TL_SUNK || (obstacle.is_movable && tl_depth(target, before) > TL_SUNK)))
        return false;
    tl_hit hit;
    return obstacle.sides == TL_ALL_SIDES ||
           (tl_sweep(start, path->written, before, &hit) && hit.side & obstacle.sides);
}

/* Whether something would stop a body's write. */
static bool is_obstructed(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    tl_xy target = tl_path_of(arcade, body)->from + tl_path_of(arcade, body)->written;
    uint32_t kinds = tl_is_immovable(body) ? TL_FIND_TILES : TL_FIND_ALL;
    uint32_t first = tl_list_obstacles(arcade, slot, target, target + body->size, kinds);
    uint32_t i = first;
    while (i < arcade->obstacle_count && !obstructs(arcade, body, arcade->obstacles[i])) i++;
    bool is_found = i < arcade->obstacle_count;
    arcade->obstacle_count = first;
    return is_found;
}

static TL_NOINLINE void plan_write(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = tl_with_details(arcade, slot);
    if (body->options & TL_OPTION_WRITES_PLACE) {
        tl_excuse_writes(arcade, slot, BOTH_AXES);
        return;
    }
    if (is_obstructed(arcade, slot) || tl_leaves_bounds(arcade, slot)) {
        uint32_t axes = tl_scripted_axes(arcade, slot);
        if (axes != 0) {
            tl_excuse_writes(arcade, slot, axes);
            if (!tl_xy_any(tl_path_of(arcade, body)->written != 0) || !is_obstructed(arcade, slot)) return;
        }
        tl_take_strictly(arcade, slot);
    } else if (tl_walks_by_write(arcade, slot)) {
        tl_take_strictly(arcade, slot);
    } else if (!tl_is_immovable(body) && arcade->filter.span == TL_SPAN_STEP) {
        /* A write to a free place goes there, even round a corner. */
        tl_body_path *path = &body->paths[TL_SPAN_STEP];
        *path = (tl_body_path){.from = path->from + path->written};
    }
    if (!tl_is_immovable(body)) return;
    tl_suspect(arcade, slot);
    if (arcade->settings.carries_writes) plan_riders_of(arcade, slot);
}

/* Whether a body ends so far into an obstacle that Phaser would leave it there, or put it out on the far side. */
static bool is_too_deep(const tl_arcade *arcade, tl_arcade_body *body, const tl_obstacle_view *obstacle,
                        uint32_t side) {
    int axis = tl_axis_of(side);
    tl_shape end = tl_box_at(body, body->position), solid = obstacle->shape;
    double depth = tl_depth_through(end, solid, side);
    if (obstacle->other != TL_NO_INDEX) return depth > (TL_ON(end.size, axis) + TL_ON(solid.size, axis)) / 2;
    double across = TL_ON(body->delta, !axis);
    double other_depth = tl_depth_through(end, solid, across > 0 ? tl_high_side(!axis) : tl_low_side(!axis));
    return depth > arcade->settings.tile_bias && (across == 0 || other_depth > arcade->settings.tile_bias);
}

/* No slower body can pass anything's centre, outrun the bias, or clip a corner by more than it. */
static bool is_fast(const tl_arcade *arcade, const tl_arcade_body *body, tl_xy distance) {
    double clip_limit = arcade->settings.overlap_bias * (distance[TL_X] + distance[TL_Y]);
    return tl_xy_any((distance > body->size / 2) | (distance > arcade->settings.tile_bias)) ||
           distance[TL_X] * distance[TL_Y] > clip_limit;
}

static TL_NOINLINE void plan_fast_body(tl_arcade *arcade, uint32_t slot, bool outruns_itself) {
    tl_arcade_body *body = &arcade->bodies[slot];
    uint32_t first = tl_list_obstacles_on_path(arcade, slot);
    bool is_stopped = false, clips = false;
    for (uint32_t i = first; i < arcade->obstacle_count; i++) {
        const tl_obstacle_view *obstacle = &arcade->obstacles[i];
        tl_crossing crossing = tl_cross(arcade, body, obstacle);
        if (crossing.side == 0 || crossing.is_forgiven) continue;
        is_stopped |= crossing.ends_inside;
        if (crossing.ends_inside ? is_too_deep(arcade, body, obstacle, crossing.side)
                                 : !crossing.is_clip || outruns_itself)
            tl_take_strictly(arcade, obstacle->is_movable && tl_is_immovable(body) ? obstacle->other : slot);
        else clips |= !crossing.ends_inside;
    }
    arcade->obstacle_count = first;
    /* Where Phaser is about to stop it, the path that counts is the one to there, which the audit sees. */
    if (clips && !is_stopped && !tl_is_immovable(body)) tl_take_strictly(arcade, slot);
    else if (clips) tl_suspect(arcade, slot);
}

/* Whether a body presses on a support that is not moving, so that it needs nothing as a rider. */
static TL_INLINE bool rests_on_scenery(const tl_arcade *arcade, const tl_arcade_body *body, tl_xy motion) {
    if (!(tl_toward(motion, body->support_side) > 0)) return false;
    if (body->support & TL_SUPPORT_LAYER) {
        const tl_tile_layer *layer = &arcade->filter.layers[body->support & ~TL_SUPPORT_LAYER];
        return tl_xy_all(layer->origin == layer->starts[arcade->filter.span]);
    }
    return body->support == TL_SUPPORT_MOVABLE || (arcade->bodies[body->support].frame != arcade->frame &&
                                                   !(arcade->bodies[body->support].state & TL_STATE_MOVING));
}

static TL_NOINLINE void plan_trapped(tl_arcade *arcade, uint32_t slot) {
    const tl_arcade_body *body = &arcade->bodies[slot];
    bool has_no_room = body->trapped & TL_SOLVER_RESIZED && tl_is_growing(arcade, body);
    if (tl_is_recent(arcade, body->trapped_step + 1) || has_no_room) tl_take_strictly(arcade, slot);
}

static TL_INLINE void plan_body(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = &arcade->bodies[slot];
    if (body->planned_round == arcade->round.number || !(body->state & TL_STATE_ENABLED)) return;
    body->planned_round = arcade->round.number;
    if (tl_xy_any(tl_path_of(arcade, body)->written != 0)) plan_write(arcade, slot);
    if (body->state & TL_STATE_STATIC) return;
    if (body->trapped_step != 0 || body->resized_step != 0) plan_trapped(arcade, slot);
    if (tl_may_walk(arcade->world) && !tl_is_strict(arcade, body) && tl_needs_walk(arcade, slot))
        tl_take_strictly(arcade, slot);
    if (tl_is_strict(arcade, body)) return;
    tl_xy motion = tl_motion_of(arcade, body), distance = tl_xy_abs(motion);
    if (is_fast(arcade, body, distance)) plan_fast_body(arcade, slot, tl_xy_any(distance > body->size));
    if (tl_is_recent(arcade, body->support_step + 1) && !rests_on_scenery(arcade, body, motion))
        plan_rider(arcade, slot);
}

void tl_plan_body(tl_arcade *arcade, uint32_t slot) { plan_body(arcade, slot); }

/* Makes a pending moveBy. */
static void make_move(tl_arcade *arcade, uint32_t slot) {
    tl_arcade_body *body = tl_with_details(arcade, slot);
    tl_move_body(arcade, slot, body->position + body->move);
    tl_take_strictly(arcade, slot);
    if (!tl_is_immovable(body)) return;
    plan_riders_of(arcade, slot);
}

TL_NOINLINE bool tl_arcade_plan_writes(tl_arcade *arcade) {
    tl_id_list *unsettled = &arcade->unsettled;
    /* Each is judged against the others, so all are read first. */
    for (uint32_t i = 0; i < unsettled->count; i++) {
        if (arcade->bodies[unsettled->ids[i]].state & TL_STATE_UNSETTLED) tl_with_place(arcade, unsettled->ids[i]);
    }
    bool any_moved = false;
    for (uint32_t i = 0; i < unsettled->count; i++) {
        uint32_t slot = unsettled->ids[i];
        tl_arcade_body *body = &arcade->bodies[slot];
        if (!(body->state & TL_STATE_UNSETTLED)) continue;
        if (body->state & TL_STATE_ENABLED) {
            bool is_written = tl_xy_any(body->paths[TL_SPAN_STEP].written != 0), is_moved = tl_xy_any(body->move != 0);
            if (is_written) plan_write(arcade, slot);
            if (is_moved) make_move(arcade, slot);
            /* A callback's write comes on top of the step's motion, and the two together may end in a wall. */
            bool adds_to_motion = is_written && tl_xy_any(tl_motion_of(arcade, body) != 0);
            if (adds_to_motion || body->state & TL_STATE_TRESPASSES) tl_suspect(arcade, slot);
            any_moved |= is_written || is_moved;
        }
        body->move = (tl_xy){0, 0};
        body->state &= ~TL_STATE_UNSETTLED;
    }
    unsettled->count = 0;
    return any_moved || arcade->suspects.count > arcade->round.first_suspect;
}

void tl_arcade_plan_step(tl_arcade *arcade) {
    const tl_id_list *moving = &arcade->moving;
    for (uint32_t i = 0; i < moving->count && arcade->filter.collider_flags & TL_COLLIDER_BELTS; i++)
        tl_ride_belts_under(arcade, moving->ids[i]);
    tl_arcade_plan_writes(arcade);
    if (!(arcade->filter.collider_flags & TL_COLLIDER_SOLID)) return;
    tl_begin_keeping_tiles(arcade);
    for (uint32_t i = 0; i < moving->count; i++) {
        if (arcade->filter.first_members[moving->ids[i]] != TL_NO_INDEX) plan_body(arcade, moving->ids[i]);
    }
    tl_end_keeping_tiles(arcade);
}
