/*
 * Every move here is swept, so a path is free whatever is decided. With gravity a face is level or it is a wall: a
 * level one keeps the motion across gravity, and a wall keeps the fall. Only a rebound, or a body with no gravity,
 * turns along a face's normal.
 */
#include "physics/scenery/walk.h"

#include <stddef.h>

/* How hard a body presses on a floor that has caught up with it. */
#define LEAST_PRESS 1e-3
/* A curve is followed in straight moves of this share of its radius. */
#define CURVE_SHARE 0.125

/* A body that gets nowhere in so many moves running is wedged. */
enum { MOST_STALLS = 4, MOVES_PER_GROUND = 48 };

typedef struct progress {
    tl_stance now;
    tl_walk *walk;
    tl_xy start, goal;
    tl_xy target;
    double press; /* The fall that is put aside on a floor. Negative for a jump that the floor outran. */
    double climb; /* Of the last stretch of floor: its rise for each pixel across. */
    bool began_on_floor, has_landed;
    uint32_t stalls;
} progress;

static uint32_t side_toward(int axis, double way) { return way > 0 ? tl_high_side(axis) : tl_low_side(axis); }

static void move_to(progress *p, tl_xy position) {
    p->now.at = position;
    p->walk->low = tl_xy_min(p->walk->low, position);
    p->walk->high = tl_xy_max(p->walk->high, position);
}

/* Goes as far as a meeting. A rounding error moves nothing, and a flat face is met to the bit. */
static void move_up_to(progress *p, tl_xy motion, const tl_ground_hit *met) {
    tl_xy made = motion * met->hit.time;
    bool stalls = tl_xy_all(tl_xy_abs(made) < TL_ROUNDING);
    p->stalls = stalls ? p->stalls + 1 : 0;
    if (stalls) return;
    tl_xy position = p->now.at + made;
    tl_face face;
    int axis = tl_axis_of(met->hit.side);
    if (!met->hit.oblique &&
        tl_solid_face(tl_shape_against_ground(&p->now, position, met->ground), met->ground->solid, met->hit.side,
                      &face) &&
        tl_abs(face.at - TL_ON(position, axis)) < TL_ROUNDING)
        TL_ON(position, axis) = face.at;
    move_to(p, position);
}

static void set_stop(progress *p, int axis, const tl_ground *ground, double way) {
    tl_walk_stop *stop = &p->walk->stops[axis];
    /* Between two faces, the one that it was heading for is the one that stops it. */
    if (stop->id != TL_NO_GROUND && !((TL_ON(p->goal, axis) - TL_ON(p->now.at, axis)) * way > 0)) return;
    *stop = (tl_walk_stop){ground->id, side_toward(axis, way)};
}

static double risen_by(const progress *p, double level) { return (TL_ON(p->start, p->now.fall) - level) * p->now.down; }

/* Goes straight up or down to a footing, if the way there and on from there is clear. */
static bool step_onto(progress *p, const tl_footing *next, double way) {
    double change = next->level - TL_ON(p->now.at, p->now.fall);
    if (change != 0) {
        tl_xy place = tl_on_axes(&p->now, TL_ON(p->now.at, p->now.across), next->level);
        if (tl_sweep_grounds(&p->now, p->now.at, tl_on_axes(&p->now, 0, change)).ground) return false;
        if (change * p->now.down < 0) {
            if (risen_by(p, next->level) > p->now.walker->headroom + TL_ROUNDING) return false;
            tl_ground_hit met = tl_sweep_grounds(&p->now, place, tl_on_axes(&p->now, way * TL_AHEAD, 0));
            if (met.ground && !tl_is_floor_to(&p->now, met.ground, met.hit.normal)) return false;
        }
        p->walk->floor_drop += change * p->now.down;
        move_to(p, place);
    }
    p->now.floor = next->ground;
    return true;
}

static void stand_on(progress *p, const tl_ground *ground) {
    p->press += (TL_ON(p->target, p->now.fall) - TL_ON(p->now.at, p->now.fall)) * p->now.down;
    p->now.floor = ground;
}

static bool climb_step(progress *p, const tl_ground_hit *met, double way) {
    double height = p->now.walker->gait->step_height;
    /* A circle is a box to a plain tile, whose corner would stop it at the top of a ramp. */
    if (p->now.floor && p->now.floor->solid.piece && met->ground->is_tile && !met->ground->solid.piece)
        height = tl_max(height, p->now.floor->radius);
    if (!(height > 0)) return false;
    tl_footing step = tl_find_footing(&p->now, way, (tl_reach){.up = height});
    if (!step.ground || !((step.level - TL_ON(p->now.at, p->now.fall)) * p->now.down < 0)) return false;
    double fall = p->now.floor ? 0 : (TL_ON(p->target, p->now.fall) - TL_ON(p->now.at, p->now.fall)) * p->now.down;
    if (!step_onto(p, &step, way)) return false;
    p->press += fall;
    return true;
}

static void halt(progress *p, const tl_ground *ground, double way) {
    set_stop(p, p->now.across, ground, way);
    TL_ON(p->target, p->now.across) = TL_ON(p->now.at, p->now.across);
}

/* It goes on level, and falls afterwards, as a body among boxes does. */
static void leave_floor(progress *p) {
    if (p->has_landed) set_stop(p, p->now.fall, p->now.floor, p->now.down);
    TL_ON(p->target, p->now.fall) = TL_ON(p->now.at, p->now.fall);
    p->now.floor = NULL;
}

static void launch(progress *p, double distance) {
    TL_ON(p->target, p->now.fall) = TL_ON(p->now.at, p->now.fall) - p->now.down * p->climb * distance;
    TL_ON(p->walk->velocity, p->now.fall) = -p->now.down * p->climb * tl_abs(TL_ON(p->walk->velocity, p->now.across));
    p->press = p->climb = 0;
    p->now.floor = NULL;
}

static double climb_of(const progress *p, const tl_footing *on, double way) {
    return way * TL_ON(on->face.normal, p->now.across) / tl_abs(TL_ON(on->face.normal, p->now.fall));
}

/* Returns whether a body that does not stick to slopes has left the ground. */
static bool takes_off(progress *p, const tl_footing *next, double way, double distance) {
    if (p->now.walker->gait->sticks_to_slopes || p->has_landed || p->now.walker->is_steered) return false;
    double climb = next->ground ? climb_of(p, next, way) : 0;
    if (p->climb > TL_LEAST_LEAN && climb < p->climb - TL_LEAST_LEAN) {
        launch(p, distance);
    } else if (climb < -TL_LEAST_LEAN) {
        TL_ON(p->target, p->now.fall) = TL_ON(p->now.at, p->now.fall) + p->now.down * p->press;
        p->press = 0;
        p->now.floor = NULL;
    }
    return p->now.floor == NULL;
}

/* How far across a footing stays the same. */
static double run_of(const progress *p, const tl_footing *on, double way) {
    if (!on->face.is_curved) return ((way > 0 ? on->face.to : on->face.from) - TL_ON(p->now.at, p->now.across)) * way;
    return (on->ground->radius + on->ground->solid.box.radius) * CURVE_SHARE *
           tl_abs(TL_ON(on->face.normal, p->now.fall));
}

/* Makes one straight move along the floor. */
static void follow_floor(progress *p) {
    double distance = TL_ON(p->target, p->now.across) - TL_ON(p->now.at, p->now.across);
    double way = distance > 0 ? 1 : -1;
    distance *= way;
    tl_footing next = tl_find_footing(&p->now, way, (tl_reach){.crosses_joints = true});
    if (next.ground && !step_onto(p, &next, way)) {
        next = tl_find_footing(&p->now, way, (tl_reach){0});
        if (next.ground && !step_onto(p, &next, way)) next.ground = NULL;
    }
    if (takes_off(p, &next, way, distance)) return;
    p->climb = next.ground ? climb_of(p, &next, way) : 0;
    if (!next.ground || (p->climb < 0 && !p->now.walker->may_descend)) {
        leave_floor(p);
        return;
    }

    double run = tl_min(distance, tl_max(run_of(p, &next, way), TL_AHEAD));
    double room = p->now.walker->headroom - risen_by(p, TL_ON(p->now.at, p->now.fall));
    bool is_capped = p->climb > 0 && run * p->climb > room;
    if (is_capped) run = room > TL_ROUNDING ? room / p->climb : 0;
    tl_xy from = p->now.at;
    tl_xy motion = tl_on_axes(&p->now, way * run, -p->now.down * run * p->climb);
    tl_ground_hit met = tl_sweep_grounds(&p->now, from, motion);
    if (met.ground) {
        move_up_to(p, motion, &met);
    } else {
        p->stalls = 0;
        double across = run == distance ? TL_ON(p->target, p->now.across) : TL_ON(from, p->now.across) + way * run;
        move_to(p, tl_on_axes(&p->now, across, TL_ON(from, p->now.fall) + TL_ON(motion, p->now.fall)));
    }
    p->walk->floor_drop += (TL_ON(p->now.at, p->now.fall) - TL_ON(from, p->now.fall)) * p->now.down;
    /* A straight move leaves a curve behind. */
    if (next.face.is_curved) {
        tl_footing under =
            tl_find_footing(&p->now, 0, (tl_reach){.down = next.ground->radius + next.ground->solid.box.radius});
        if (under.ground) step_onto(p, &under, 0);
    }

    if (!met.ground) {
        if (is_capped) halt(p, next.ground, way);
        return;
    }
    if (p->stalls >= MOST_STALLS) {
        halt(p, met.ground, way);
    } else if (!tl_is_floor_to(&p->now, met.ground, met.hit.normal)) {
        tl_footing lip = tl_find_footing(&p->now, way, (tl_reach){.crosses_joints = true});
        bool is_lip =
            lip.ground && (lip.level - TL_ON(p->now.at, p->now.fall)) * p->now.down < 0 && step_onto(p, &lip, way);
        if (!is_lip && !climb_step(p, &met, way)) halt(p, met.ground, way);
    }
}

static void land(progress *p, const tl_ground *ground) {
    bool outruns_jump = p->began_on_floor && p->stalls > 0 && !p->has_landed;
    stand_on(p, ground);
    p->has_landed = true;
    /* A body that has slid down a steep face stops sliding at its foot. */
    if (p->walk->stops[p->now.across].id != TL_NO_GROUND)
        TL_ON(p->target, p->now.across) = TL_ON(p->now.at, p->now.across);
    if (p->press > 0 || outruns_jump) return;
    p->press = LEAST_PRESS;
    if (TL_ON(p->walk->velocity, p->now.fall) * p->now.down < 0) TL_ON(p->walk->velocity, p->now.fall) = 0;
}

/* Moves a rising body aside, clear of the ceilings that it has met, if that is little enough. */
static bool correct_corner(progress *p, tl_ground_hit met) {
    double most = p->now.walker->gait->corner_correction;
    tl_xy rise = tl_on_axes(&p->now, 0, TL_ON(p->target, p->now.fall) - TL_ON(p->now.at, p->now.fall));
    if (!(most > 0 && TL_ON(rise, p->now.fall) * p->now.down < 0 &&
          TL_ON(met.hit.normal, p->now.fall) * p->now.down < 0))
        return false;
    tl_xy offset = tl_center_offset(tl_shape_against_ground(&p->now, p->now.at, met.ground), met.ground->solid.box);
    double own = TL_ON(p->goal, p->now.across) - TL_ON(p->start, p->now.across);
    double first_way = TL_ON(offset, p->now.across) > 0 ? -1 : 1;
    for (int turn = 0; turn < 2; turn++) {
        double way = turn == 0 ? first_way : -first_way;
        if (own * way < -TL_ROUNDING) continue;
        tl_xy place = p->now.at;
        for (tl_ground_hit above = met; above.ground;) {
            tl_shape box = above.ground->solid.box;
            tl_xy clear = way > 0 ? box.position + box.size : box.position - p->now.walker->size;
            if (!((TL_ON(clear, p->now.across) - TL_ON(place, p->now.across)) * way > 0)) break;
            TL_ON(place, p->now.across) = TL_ON(clear, p->now.across);
            if (tl_xy_length(place - p->now.at) > most + TL_ROUNDING ||
                tl_sweep_grounds(&p->now, p->now.at, place - p->now.at).ground)
                break;
            above = tl_sweep_grounds(&p->now, place, rise);
            if (above.ground && above.hit.time * tl_xy_length(rise) <= TL_SUNK) continue;
            /* Its own motion across counts toward the move. */
            if ((TL_ON(place, p->now.across) - TL_ON(p->target, p->now.across)) * way > 0)
                TL_ON(p->target, p->now.across) = TL_ON(place, p->now.across);
            move_to(p, place);
            return true;
        }
    }
    return false;
}

/* Turns the motion and the velocity along an oblique face. With gravity, only a rebound does. */
static bool glance(progress *p, const tl_ground_hit *met) {
    tl_xy normal = met->hit.normal;
    tl_xy impact = normal * tl_max(tl_xy_dot(p->walk->velocity, normal), 0);
    bool rebounds = tl_xy_length(impact * p->now.walker->bounce) > p->now.walker->least_rebound;
    if (p->now.down_side != 0 && !rebounds) return false;
    tl_xy share = rebounds ? 1 + p->now.walker->bounce : (tl_xy){1, 1};
    p->walk->velocity -= impact * share;
    p->target -= normal * tl_xy_dot(p->target - p->now.at, normal) * share;
    p->goal = p->target;
    p->walk->stops[TL_X].id = p->walk->stops[TL_Y].id = TL_NO_GROUND;
    p->walk->glance = (tl_walk_stop){met->ground->id, met->hit.side};
    return true;
}

/* Keeps the motion along one axis, and lets the face decide the other. */
static void slide(progress *p, const tl_ground_hit *met) {
    tl_xy normal = met->hit.normal;
    bool is_steep_floor = met->hit.oblique && TL_ON(normal, p->now.fall) * p->now.down > 0;
    int axis = is_steep_floor ? p->now.across : tl_axis_of(met->hit.side);
    tl_xy left = p->target - p->now.at;
    /* On a gentle face that is no floor, it goes no faster sideways than it would fall. */
    double kept = TL_ON(left, !axis) * tl_min(1, tl_abs(TL_ON(normal, axis) / TL_ON(normal, !axis)));
    if (met->hit.oblique) TL_ON(p->target, !axis) = TL_ON(p->now.at, !axis) + kept;
    TL_ON(p->target, axis) = TL_ON(p->now.at, axis) - kept * TL_ON(normal, !axis) / TL_ON(normal, axis);
    set_stop(p, axis, met->ground, TL_ON(normal, axis));
}

static void wedge(progress *p, const tl_ground_hit *met) {
    tl_xy wanted = p->goal - p->now.at;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        if (TL_ON(wanted, axis) != 0) set_stop(p, axis, met->ground, TL_ON(wanted, axis));
    }
    p->target = p->now.at;
}

/* Makes one straight move through the air. */
static void fly(progress *p) {
    tl_xy motion = p->target - p->now.at;
    tl_ground_hit met = tl_sweep_grounds(&p->now, p->now.at, motion);
    if (!met.ground) {
        move_to(p, p->target);
        return;
    }
    move_up_to(p, motion, &met);
    double way = TL_ON(motion, p->now.across) > 0 ? 1 : -1;
    bool may_step = p->now.walker->is_supported && !(TL_ON(motion, p->now.fall) * p->now.down < 0);
    if (p->stalls >= MOST_STALLS) {
        wedge(p, &met);
    } else if (tl_is_floor_to(&p->now, met.ground, met.hit.normal)) {
        land(p, met.ground);
    } else if (may_step && TL_ON(met.hit.normal, p->now.across) * way > 0 && climb_step(p, &met, way)) {
        p->stalls = 0;
    } else if (p->now.walker->is_steered) {
        halt(p, met.ground, way);
    } else if (!correct_corner(p, met) && !(met.hit.oblique && glance(p, &met))) {
        slide(p, &met);
    }
}

static void travel(progress *p) {
    for (uint32_t moves = MOVES_PER_GROUND * (p->now.walker->ground_count + 1); moves > 0; moves--) {
        if (p->now.floor ? TL_ON(p->now.at, p->now.across) == TL_ON(p->target, p->now.across)
                         : tl_xy_all(p->now.at == p->target))
            return;
        if (p->now.floor) follow_floor(p);
        else fly(p);
    }
}

static void find_first_floor(progress *p) {
    tl_xy motion = p->goal - p->start;
    double way = TL_ON(motion, p->now.across) > 0 ? 1 : -1;
    tl_footing first = tl_find_footing(&p->now, 0, (tl_reach){0});
    p->began_on_floor = first.ground != NULL;
    if (!first.ground || TL_ON(motion, p->now.fall) * p->now.down < 0) return;
    stand_on(p, first.ground);
    step_onto(p, &first, 0);
    if (p->now.walker->gait->sticks_to_slopes) return;
    tl_footing behind = tl_find_footing(&p->now, -way, (tl_reach){0});
    if (behind.ground) p->climb = climb_of(p, &behind, way);
}

/* Finds the floor that it ends on, or else makes the fall or the jump that was put aside. */
static void finish(progress *p) {
    if (p->now.floor && p->press >= 0) {
        tl_footing last = tl_find_footing(&p->now, 0, (tl_reach){.crosses_joints = true});
        if (last.ground && !step_onto(p, &last, 0)) last = tl_find_footing(&p->now, 0, (tl_reach){0});
        if (last.ground) {
            p->walk->floor_normal = 0 - last.face.normal;
            p->walk->stops[p->now.fall] = (tl_walk_stop){last.ground->id, p->now.down_side};
            return;
        }
        leave_floor(p);
    }
    p->now.floor = NULL;
    if (p->now.walker->is_steered || p->press == 0 || p->walk->stops[p->now.fall].id != TL_NO_GROUND) return;
    p->target = p->now.at + tl_on_axes(&p->now, 0, p->press * p->now.down);
    p->press = 0;
    p->stalls = 0;
    p->began_on_floor = false;
    travel(p);
    if (p->now.floor) finish(p);
}

static tl_xy aim_of(const progress *p) {
    tl_xy aim = p->now.at;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        const tl_walk_stop *stop = &p->walk->stops[axis];
        double beyond = TL_ON(p->goal, axis) - TL_ON(p->now.at, axis);
        if (stop->id != TL_NO_GROUND && stop->side == side_toward(axis, beyond))
            TL_ON(aim, axis) = TL_ON(p->goal, axis);
    }
    if (p->press != 0 || p->now.floor) TL_ON(aim, p->now.fall) = TL_ON(p->now.at, p->now.fall) + p->press * p->now.down;
    return aim;
}

tl_walk tl_take_walk(const tl_walker *walker, tl_xy start, tl_xy goal, tl_xy velocity) {
    tl_walk_stop none = {TL_NO_GROUND, 0};
    tl_walk walk = {.velocity = velocity, .low = start, .high = start, .stops = {none, none}, .glance = none};
    progress p = {.now = tl_stance_at(walker, start), &walk, start, goal, goal};
    if (p.now.down_side != 0) find_first_floor(&p);
    bool keeps_own_fall = walker->is_steered && !p.now.floor;
    if (keeps_own_fall) p.target[TL_Y] = start[TL_Y];
    travel(&p);
    finish(&p);
    walk.end = p.now.at;
    walk.aim = aim_of(&p);
    if (keeps_own_fall) walk.aim[TL_Y] = goal[TL_Y];
    return walk;
}
