/*
 * Every move here is swept, so a path is free whatever is decided. With gravity a face is level or it is a wall: a
 * level one keeps the motion across gravity, and a wall keeps the fall. Only a rebound, or a body with no gravity,
 * turns along a face's normal.
 */
#include "physics/scenery/walk.h"

#include <stddef.h>

/* In pixels: how far ahead the next stretch of floor is looked for. */
#define AHEAD (4 * TL_GRAZE)
/* How far under a one-way floor a body may start, as a framework's single precision leaves it. */
#define SETTLED 0.01
/* How hard a body presses on a floor that has caught up with it. */
#define LEAST_PRESS 1e-3
/* A curve is followed in straight moves of this share of its radius. */
#define CURVE_SHARE 0.125

/* A body that gets nowhere in so many moves running is wedged. */
enum { MOST_STALLS = 4, MOVES_PER_GROUND = 48 };

/* A face that a body stands on, or could. */
typedef struct footing {
    const tl_ground *ground; /* NULL for none. */
    tl_face face;
    double level; /* The body's position on it, along the fall. */
} footing;

typedef struct progress {
    const tl_walker *walker;
    tl_walk *walk;
    tl_xy start, goal;
    tl_xy at, target;
    uint32_t down_side; /* Zero with no gravity. */
    int fall, across;   /* Axes. */
    double down;        /* 1 or -1. */
    double least_cosine;
    tl_xy gravity_direction;

    const tl_ground *floor; /* NULL in the air. */
    double press;           /* The fall that is put aside on a floor. Negative for a jump that the floor outran. */
    double climb;           /* Of the last stretch of floor: its rise for each pixel across. */
    bool began_on_floor, has_landed;
    uint32_t stalls;
} progress;

typedef struct meeting {
    const tl_ground *ground; /* NULL for none. */
    tl_hit hit;
} meeting;

/* By its series, since libraries differ in the last bit. A little is taken off, so that the limit is inclusive. */
static double least_cosine_for(double degrees) {
    double angle = tl_clamp(degrees, 0, 90) * (3.141592653589793 / 180);
    double sum = 1;
    for (int k = 16; k > 0; k -= 2) sum = 1 - sum * (angle * angle * (1.0 / (k * (k - 1))));
    return tl_max(sum - 1e-9, 1e-6);
}

bool tl_is_floor(const tl_gait *gait, tl_xy gravity, tl_xy normal) {
    return tl_xy_dot(normal, gravity) > least_cosine_for(gait->max_slope) * tl_xy_length(gravity);
}

static tl_shape shape_at(const progress *p, tl_xy position, const tl_ground *ground) {
    return (tl_shape){position, p->walker->size, ground->radius};
}

static tl_xy on_axes(const progress *p, double across, double fall) {
    return p->fall == TL_Y ? (tl_xy){across, fall} : (tl_xy){fall, across};
}

static uint32_t side_toward(int axis, double way) { return way > 0 ? tl_high_side(axis) : tl_low_side(axis); }

/* How far a ground's box reaches above the body's feet. */
static double height_of(const progress *p, const tl_ground *ground) {
    return tl_depth_through(shape_at(p, p->at, ground), ground->solid.box, p->down_side);
}

static bool is_floor(const progress *p, const tl_ground *ground, tl_xy normal) {
    if (p->down_side == 0 || !(TL_ON(normal, p->fall) * p->down > 1e-6)) return false;
    if (tl_xy_dot(normal, p->gravity_direction) >= p->least_cosine) return true;
    /* To a circle, the corner of a step is a steep curve. */
    double step = p->walker->gait->step_height;
    return step > 0 && ground->radius > 0 && !tl_solid_has_edges(ground->solid) &&
           height_of(p, ground) <= step + TL_ROUNDING;
}

/* The ways, as sides of a body, in which the faces that are solid to it rise. */
static uint32_t rising_sides(const tl_piece *piece, uint32_t solid_sides) {
    uint32_t sides = 0;
    for (uint32_t i = 0; i < piece->edge_count; i++) {
        uint32_t facing = tl_sides_toward(-piece->edges[i].normal);
        if (facing & solid_sides) sides |= facing & ~solid_sides;
    }
    return sides;
}

bool tl_ramp_hides(tl_shape body, tl_solid piece, tl_xy normal, tl_solid next, uint32_t sides) {
    if (!(rising_sides(piece.piece, sides) & rising_sides(next.piece, sides)) ||
        !tl_xy_all(tl_box_depths(piece.box, next.box) > -TL_JOINT) || !(tl_solid_depth(body, next, NULL) > 2 * TL_SUNK))
        return false;
    for (uint32_t i = 0; i < piece.piece->edge_count && tl_is_oblique(normal); i++) {
        if (tl_xy_all(normal == -piece.piece->edges[i].normal)) return false;
    }
    return true;
}

static bool is_one_way_piece(const tl_ground *ground) { return ground->sides != TL_ALL_SIDES && ground->solid.piece; }

/* Whether a ground is solid to a body that touches it from a position. */
static bool holds(const progress *p, const tl_ground *ground, tl_xy position, tl_xy normal) {
    if (!(tl_sides_toward(normal) & ground->sides)) return false;
    for (uint32_t i = 0; i < p->walker->ground_count && is_one_way_piece(ground); i++) {
        const tl_ground *next = &p->walker->grounds[i];
        if (next != ground && is_one_way_piece(next) &&
            tl_ramp_hides(shape_at(p, position, ground), ground->solid, normal, next->solid, ground->sides))
            return false;
    }
    return true;
}

static meeting first_meeting(const progress *p, tl_xy from, tl_xy motion) {
    meeting first = {0};
    for (const tl_ground *ground = p->walker->grounds, *end = ground + p->walker->ground_count; ground < end;
         ground++) {
        tl_hit hit;
        if (tl_solid_sweep(shape_at(p, from, ground), motion, ground->solid, &hit) &&
            (!first.ground || hit.order < first.hit.order) && holds(p, ground, from + motion * hit.time, hit.normal))
            first = (meeting){ground, hit};
    }
    return first;
}

static void move_to(progress *p, tl_xy position) {
    p->at = position;
    p->walk->low = tl_xy_min(p->walk->low, position);
    p->walk->high = tl_xy_max(p->walk->high, position);
}

/* Goes as far as a meeting. A rounding error moves nothing, and a flat face is met to the bit. */
static void move_up_to(progress *p, tl_xy motion, const meeting *met) {
    tl_xy made = motion * met->hit.time;
    bool stalls = tl_xy_all(tl_xy_abs(made) < TL_ROUNDING);
    p->stalls = stalls ? p->stalls + 1 : 0;
    if (stalls) return;
    tl_xy position = p->at + made;
    tl_face face;
    int axis = tl_axis_of(met->hit.side);
    if (!met->hit.oblique &&
        tl_solid_face(shape_at(p, position, met->ground), met->ground->solid, met->hit.side, &face) &&
        tl_abs(face.at - TL_ON(position, axis)) < TL_ROUNDING)
        TL_ON(position, axis) = face.at;
    move_to(p, position);
}

static void set_stop(progress *p, int axis, const tl_ground *ground, double way) {
    tl_walk_stop *stop = &p->walk->stops[axis];
    /* Between two faces, the one that it was heading for is the one that stops it. */
    if (stop->id != TL_NO_GROUND && !((TL_ON(p->goal, axis) - TL_ON(p->at, axis)) * way > 0)) return;
    *stop = (tl_walk_stop){ground->id, side_toward(axis, way)};
}

/* A joint between two plain boxes is as the game made it. */
static double joint_between(const tl_ground *a, const tl_ground *b) {
    return (a && tl_solid_has_edges(a->solid)) || tl_solid_has_edges(b->solid) ? TL_JOINT : 0;
}

/* How far a floor may be above and below a body's feet. */
typedef struct reach {
    double up, down;
    bool crosses_joints;
} reach;

/* The highest floor within reach of a body that is about to go one way across: 1, -1 or 0. */
static footing find_footing(const progress *p, double way, reach within) {
    footing best = {0};
    double least_rank = __builtin_inf();
    tl_xy ahead = p->at + on_axes(p, way * AHEAD, 0);
    double feet = TL_ON(p->at, p->fall);
    for (const tl_ground *ground = p->walker->grounds, *end = ground + p->walker->ground_count; ground < end;
         ground++) {
        tl_face face;
        if (!(ground->sides & p->down_side) ||
            !tl_solid_face(shape_at(p, ahead, ground), ground->solid, p->down_side, &face))
            continue;
        /* A corner that lies in a straight face is no part of the way. */
        double rank = (face.at - feet) * p->down + (face.is_curved ? TL_ROUNDING : 0);
        if (!(rank < least_rank) || !is_floor(p, ground, face.normal)) continue;
        double gradient = TL_ON(face.normal, p->across) / TL_ON(face.normal, p->fall);
        double level = face.at + way * AHEAD * gradient;
        double gap = (level - feet) * p->down;
        double slack = TL_SUNK + AHEAD * tl_abs(gradient);
        double joint = within.crosses_joints ? joint_between(p->floor, ground) : 0;
        double up = tl_max(within.up, ground->sides == TL_ALL_SIDES ? joint : tl_max(joint, SETTLED));
        if (gap < -up - slack || gap > tl_max(within.down, joint) + slack) continue;
        if (!holds(p, ground, on_axes(p, TL_ON(ahead, p->across), face.at), face.normal)) continue;
        least_rank = rank;
        best = (footing){ground, face, gap > -TL_ROUNDING && gap <= slack ? feet : level};
    }
    return best;
}

static double risen_by(const progress *p, double level) { return (TL_ON(p->start, p->fall) - level) * p->down; }

/* Goes straight up or down to a footing, if the way there and on from there is clear. */
static bool step_onto(progress *p, const footing *next, double way) {
    double change = next->level - TL_ON(p->at, p->fall);
    if (change != 0) {
        tl_xy place = on_axes(p, TL_ON(p->at, p->across), next->level);
        if (first_meeting(p, p->at, on_axes(p, 0, change)).ground) return false;
        if (change * p->down < 0) {
            if (risen_by(p, next->level) > p->walker->headroom + TL_ROUNDING) return false;
            meeting met = first_meeting(p, place, on_axes(p, way * AHEAD, 0));
            if (met.ground && !is_floor(p, met.ground, met.hit.normal)) return false;
        }
        p->walk->floor_drop += change * p->down;
        move_to(p, place);
    }
    p->floor = next->ground;
    return true;
}

static void stand_on(progress *p, const tl_ground *ground) {
    p->press += (TL_ON(p->target, p->fall) - TL_ON(p->at, p->fall)) * p->down;
    p->floor = ground;
}

static bool climb_step(progress *p, const meeting *met, double way) {
    double height = p->walker->gait->step_height;
    /* A circle is a box to a plain tile, whose corner would stop it at the top of a ramp. */
    if (p->floor && p->floor->solid.piece && met->ground->is_tile && !met->ground->solid.piece)
        height = tl_max(height, p->floor->radius);
    if (!(height > 0)) return false;
    footing step = find_footing(p, way, (reach){.up = height});
    if (!step.ground || !((step.level - TL_ON(p->at, p->fall)) * p->down < 0)) return false;
    double fall = p->floor ? 0 : (TL_ON(p->target, p->fall) - TL_ON(p->at, p->fall)) * p->down;
    if (!step_onto(p, &step, way)) return false;
    p->press += fall;
    return true;
}

static void halt(progress *p, const tl_ground *ground, double way) {
    set_stop(p, p->across, ground, way);
    TL_ON(p->target, p->across) = TL_ON(p->at, p->across);
}

/* It goes on level, and falls afterwards, as a body among boxes does. */
static void leave_floor(progress *p) {
    if (p->has_landed) set_stop(p, p->fall, p->floor, p->down);
    TL_ON(p->target, p->fall) = TL_ON(p->at, p->fall);
    p->floor = NULL;
}

static void launch(progress *p, double distance) {
    TL_ON(p->target, p->fall) = TL_ON(p->at, p->fall) - p->down * p->climb * distance;
    TL_ON(p->walk->velocity, p->fall) = -p->down * p->climb * tl_abs(TL_ON(p->walk->velocity, p->across));
    p->press = p->climb = 0;
    p->floor = NULL;
}

static double climb_of(const progress *p, const footing *on, double way) {
    return way * TL_ON(on->face.normal, p->across) / tl_abs(TL_ON(on->face.normal, p->fall));
}

/* Returns whether a body that does not stick to slopes has left the ground. */
static bool takes_off(progress *p, const footing *next, double way, double distance) {
    if (p->walker->gait->sticks_to_slopes || p->has_landed || p->walker->is_steered) return false;
    double climb = next->ground ? climb_of(p, next, way) : 0;
    if (p->climb > TL_LEAST_LEAN && climb < p->climb - TL_LEAST_LEAN) {
        launch(p, distance);
    } else if (climb < -TL_LEAST_LEAN) {
        TL_ON(p->target, p->fall) = TL_ON(p->at, p->fall) + p->down * p->press;
        p->press = 0;
        p->floor = NULL;
    }
    return p->floor == NULL;
}

/* How far across a footing stays the same. */
static double run_of(const progress *p, const footing *on, double way) {
    if (!on->face.is_curved) return ((way > 0 ? on->face.to : on->face.from) - TL_ON(p->at, p->across)) * way;
    return (on->ground->radius + on->ground->solid.box.radius) * CURVE_SHARE * tl_abs(TL_ON(on->face.normal, p->fall));
}

/* Makes one straight move along the floor. */
static void follow_floor(progress *p) {
    double distance = TL_ON(p->target, p->across) - TL_ON(p->at, p->across);
    double way = distance > 0 ? 1 : -1;
    distance *= way;
    footing next = find_footing(p, way, (reach){.crosses_joints = true});
    if (next.ground && !step_onto(p, &next, way)) {
        next = find_footing(p, way, (reach){0});
        if (next.ground && !step_onto(p, &next, way)) next.ground = NULL;
    }
    if (takes_off(p, &next, way, distance)) return;
    p->climb = next.ground ? climb_of(p, &next, way) : 0;
    if (!next.ground || (p->climb < 0 && !p->walker->may_descend)) {
        leave_floor(p);
        return;
    }

    double run = tl_min(distance, tl_max(run_of(p, &next, way), AHEAD));
    double room = p->walker->headroom - risen_by(p, TL_ON(p->at, p->fall));
    bool is_capped = p->climb > 0 && run * p->climb > room;
    if (is_capped) run = room > TL_ROUNDING ? room / p->climb : 0;
    tl_xy from = p->at;
    tl_xy motion = on_axes(p, way * run, -p->down * run * p->climb);
    meeting met = first_meeting(p, from, motion);
    if (met.ground) {
        move_up_to(p, motion, &met);
    } else {
        p->stalls = 0;
        double across = run == distance ? TL_ON(p->target, p->across) : TL_ON(from, p->across) + way * run;
        move_to(p, on_axes(p, across, TL_ON(from, p->fall) + TL_ON(motion, p->fall)));
    }
    p->walk->floor_drop += (TL_ON(p->at, p->fall) - TL_ON(from, p->fall)) * p->down;
    /* A straight move leaves a curve behind. */
    if (next.face.is_curved) {
        footing under = find_footing(p, 0, (reach){.down = next.ground->radius + next.ground->solid.box.radius});
        if (under.ground) step_onto(p, &under, 0);
    }

    if (!met.ground) {
        if (is_capped) halt(p, next.ground, way);
        return;
    }
    if (p->stalls >= MOST_STALLS) {
        halt(p, met.ground, way);
    } else if (!is_floor(p, met.ground, met.hit.normal)) {
        footing lip = find_footing(p, way, (reach){.crosses_joints = true});
        bool is_lip = lip.ground && (lip.level - TL_ON(p->at, p->fall)) * p->down < 0 && step_onto(p, &lip, way);
        if (!is_lip && !climb_step(p, &met, way)) halt(p, met.ground, way);
    }
}

static void land(progress *p, const tl_ground *ground) {
    bool outruns_jump = p->began_on_floor && p->stalls > 0 && !p->has_landed;
    stand_on(p, ground);
    p->has_landed = true;
    /* A body that has slid down a steep face stops sliding at its foot. */
    if (p->walk->stops[p->across].id != TL_NO_GROUND) TL_ON(p->target, p->across) = TL_ON(p->at, p->across);
    if (p->press > 0 || outruns_jump) return;
    p->press = LEAST_PRESS;
    if (TL_ON(p->walk->velocity, p->fall) * p->down < 0) TL_ON(p->walk->velocity, p->fall) = 0;
}

/* Moves a rising body aside, clear of the ceilings that it has met, if that is little enough. */
static bool correct_corner(progress *p, meeting met) {
    double most = p->walker->gait->corner_correction;
    tl_xy rise = on_axes(p, 0, TL_ON(p->target, p->fall) - TL_ON(p->at, p->fall));
    if (!(most > 0 && TL_ON(rise, p->fall) * p->down < 0 && TL_ON(met.hit.normal, p->fall) * p->down < 0)) return false;
    tl_xy offset = tl_center_offset(shape_at(p, p->at, met.ground), met.ground->solid.box);
    double own = TL_ON(p->goal, p->across) - TL_ON(p->start, p->across);
    double first_way = TL_ON(offset, p->across) > 0 ? -1 : 1;
    for (int turn = 0; turn < 2; turn++) {
        double way = turn == 0 ? first_way : -first_way;
        if (own * way < -TL_ROUNDING) continue;
        tl_xy place = p->at;
        for (meeting above = met; above.ground;) {
            tl_shape box = above.ground->solid.box;
            tl_xy clear = way > 0 ? box.position + box.size : box.position - p->walker->size;
            if (!((TL_ON(clear, p->across) - TL_ON(place, p->across)) * way > 0)) break;
            TL_ON(place, p->across) = TL_ON(clear, p->across);
            if (tl_xy_length(place - p->at) > most + TL_ROUNDING || first_meeting(p, p->at, place - p->at).ground)
                break;
            above = first_meeting(p, place, rise);
            if (above.ground && above.hit.time * tl_xy_length(rise) <= TL_SUNK) continue;
            /* Its own motion across counts toward the move. */
            if ((TL_ON(place, p->across) - TL_ON(p->target, p->across)) * way > 0)
                TL_ON(p->target, p->across) = TL_ON(place, p->across);
            move_to(p, place);
            return true;
        }
    }
    return false;
}

/* Turns the motion and the velocity along an oblique face. With gravity, only a rebound does. */
static bool glance(progress *p, const meeting *met) {
    tl_xy normal = met->hit.normal;
    tl_xy impact = normal * tl_max(tl_xy_dot(p->walk->velocity, normal), 0);
    bool rebounds = tl_xy_length(impact * p->walker->bounce) > p->walker->least_rebound;
    if (p->down_side != 0 && !rebounds) return false;
    tl_xy share = rebounds ? 1 + p->walker->bounce : (tl_xy){1, 1};
    p->walk->velocity -= impact * share;
    p->target -= normal * tl_xy_dot(p->target - p->at, normal) * share;
    p->goal = p->target;
    p->walk->stops[TL_X].id = p->walk->stops[TL_Y].id = TL_NO_GROUND;
    p->walk->glance = (tl_walk_stop){met->ground->id, met->hit.side};
    return true;
}

/* Keeps the motion along one axis, and lets the face decide the other. */
static void slide(progress *p, const meeting *met) {
    tl_xy normal = met->hit.normal;
    bool is_steep_floor = met->hit.oblique && TL_ON(normal, p->fall) * p->down > 0;
    int axis = is_steep_floor ? p->across : tl_axis_of(met->hit.side);
    tl_xy left = p->target - p->at;
    /* On a gentle face that is no floor, it goes no faster sideways than it would fall. */
    double kept = TL_ON(left, !axis) * tl_min(1, tl_abs(TL_ON(normal, axis) / TL_ON(normal, !axis)));
    if (met->hit.oblique) TL_ON(p->target, !axis) = TL_ON(p->at, !axis) + kept;
    TL_ON(p->target, axis) = TL_ON(p->at, axis) - kept * TL_ON(normal, !axis) / TL_ON(normal, axis);
    set_stop(p, axis, met->ground, TL_ON(normal, axis));
}

static void wedge(progress *p, const meeting *met) {
    tl_xy wanted = p->goal - p->at;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        if (TL_ON(wanted, axis) != 0) set_stop(p, axis, met->ground, TL_ON(wanted, axis));
    }
    p->target = p->at;
}

/* Makes one straight move through the air. */
static void fly(progress *p) {
    tl_xy motion = p->target - p->at;
    meeting met = first_meeting(p, p->at, motion);
    if (!met.ground) {
        move_to(p, p->target);
        return;
    }
    move_up_to(p, motion, &met);
    double way = TL_ON(motion, p->across) > 0 ? 1 : -1;
    bool may_step = p->walker->is_supported && !(TL_ON(motion, p->fall) * p->down < 0);
    if (p->stalls >= MOST_STALLS) {
        wedge(p, &met);
    } else if (is_floor(p, met.ground, met.hit.normal)) {
        land(p, met.ground);
    } else if (may_step && TL_ON(met.hit.normal, p->across) * way > 0 && climb_step(p, &met, way)) {
        p->stalls = 0;
    } else if (p->walker->is_steered) {
        halt(p, met.ground, way);
    } else if (!correct_corner(p, met) && !(met.hit.oblique && glance(p, &met))) {
        slide(p, &met);
    }
}

static void travel(progress *p) {
    for (uint32_t moves = MOVES_PER_GROUND * (p->walker->ground_count + 1); moves > 0; moves--) {
        if (p->floor ? TL_ON(p->at, p->across) == TL_ON(p->target, p->across) : tl_xy_all(p->at == p->target)) return;
        if (p->floor) follow_floor(p);
        else fly(p);
    }
}

static progress begin(const tl_walker *walker, tl_walk *walk, tl_xy start, tl_xy goal) {
    progress p = {walker, walk, start, goal, start, goal, tl_falling_side(walker->gravity), TL_Y, TL_X, .down = 1};
    /* Other bodies steer along x, which must then be the way across. */
    if (walker->is_steered) p.down_side &= tl_axis_sides(TL_Y);
    if (p.down_side == 0) return p;
    p.fall = tl_axis_of(p.down_side);
    p.across = !p.fall;
    p.down = tl_is_high_side(p.down_side) ? 1 : -1;
    p.least_cosine = least_cosine_for(walker->gait->max_slope);
    p.gravity_direction = walker->gravity / tl_xy_length(walker->gravity);
    return p;
}

static void find_first_floor(progress *p) {
    tl_xy motion = p->goal - p->start;
    double way = TL_ON(motion, p->across) > 0 ? 1 : -1;
    footing first = find_footing(p, 0, (reach){0});
    p->began_on_floor = first.ground != NULL;
    if (!first.ground || TL_ON(motion, p->fall) * p->down < 0) return;
    stand_on(p, first.ground);
    step_onto(p, &first, 0);
    if (p->walker->gait->sticks_to_slopes) return;
    footing behind = find_footing(p, -way, (reach){0});
    if (behind.ground) p->climb = climb_of(p, &behind, way);
}

/* Finds the floor that it ends on, or else makes the fall or the jump that was put aside. */
static void finish(progress *p) {
    if (p->floor && p->press >= 0) {
        footing last = find_footing(p, 0, (reach){.crosses_joints = true});
        if (last.ground && !step_onto(p, &last, 0)) last = find_footing(p, 0, (reach){0});
        if (last.ground) {
            p->walk->floor_normal = 0 - last.face.normal;
            p->walk->stops[p->fall] = (tl_walk_stop){last.ground->id, p->down_side};
            return;
        }
        leave_floor(p);
    }
    p->floor = NULL;
    if (p->walker->is_steered || p->press == 0 || p->walk->stops[p->fall].id != TL_NO_GROUND) return;
    p->target = p->at + on_axes(p, 0, p->press * p->down);
    p->press = 0;
    p->stalls = 0;
    p->began_on_floor = false;
    travel(p);
    if (p->floor) finish(p);
}

static tl_xy aim_of(const progress *p) {
    tl_xy aim = p->at;
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        const tl_walk_stop *stop = &p->walk->stops[axis];
        double beyond = TL_ON(p->goal, axis) - TL_ON(p->at, axis);
        if (stop->id != TL_NO_GROUND && stop->side == side_toward(axis, beyond))
            TL_ON(aim, axis) = TL_ON(p->goal, axis);
    }
    if (p->press != 0 || p->floor) TL_ON(aim, p->fall) = TL_ON(p->at, p->fall) + p->press * p->down;
    return aim;
}

tl_walk tl_take_walk(const tl_walker *walker, tl_xy start, tl_xy goal, tl_xy velocity) {
    tl_walk_stop none = {TL_NO_GROUND, 0};
    tl_walk walk = {.velocity = velocity, .low = start, .high = start, .stops = {none, none}, .glance = none};
    progress p = begin(walker, &walk, start, goal);
    if (p.down_side != 0) find_first_floor(&p);
    bool keeps_own_fall = walker->is_steered && !p.floor;
    if (keeps_own_fall) p.target[TL_Y] = start[TL_Y];
    travel(&p);
    finish(&p);
    walk.end = p.at;
    walk.aim = aim_of(&p);
    if (keeps_own_fall) walk.aim[TL_Y] = goal[TL_Y];
    return walk;
}

tl_xy tl_floor_under(const tl_walker *walker, tl_xy position) {
    progress p = begin(walker, NULL, position, position);
    footing under = p.down_side != 0 ? find_footing(&p, 0, (reach){0}) : (footing){0};
    return under.ground ? 0 - under.face.normal : (tl_xy){0, 0};
}
