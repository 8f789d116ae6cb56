#include "physics/scenery/footing.h"

#include <stddef.h>

/* How far under a one-way floor a body may start, as a framework's single precision leaves it. */
#define SETTLED 0.01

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

/* How far a ground's box reaches above the body's feet. */
static double height_of(const tl_stance *stance, const tl_ground *ground) {
    return tl_depth_through(tl_shape_against_ground(stance, stance->at, ground), ground->solid.box, stance->down_side);
}

bool tl_is_floor_to(const tl_stance *stance, const tl_ground *ground, tl_xy normal) {
    if (stance->down_side == 0 || !(TL_ON(normal, stance->fall) * stance->down > 1e-6)) return false;
    if (tl_xy_dot(normal, stance->gravity_direction) >= stance->least_cosine) return true;
    /* To a circle, the corner of a step is a steep curve. */
    double step = stance->walker->gait->step_height;
    return step > 0 && ground->radius > 0 && !tl_solid_has_edges(ground->solid) &&
           height_of(stance, ground) <= step + TL_ROUNDING;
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
static bool holds(const tl_stance *stance, const tl_ground *ground, tl_xy position, tl_xy normal) {
    if (!(tl_sides_toward(normal) & ground->sides)) return false;
    for (uint32_t i = 0; i < stance->walker->ground_count && is_one_way_piece(ground); i++) {
        const tl_ground *next = &stance->walker->grounds[i];
        if (next != ground && is_one_way_piece(next) &&
            tl_ramp_hides(tl_shape_against_ground(stance, position, ground), ground->solid, normal, next->solid,
                          ground->sides))
            return false;
    }
    return true;
}

tl_ground_hit tl_sweep_grounds(const tl_stance *stance, tl_xy from, tl_xy motion) {
    tl_ground_hit first = {0};
    for (const tl_ground *ground = stance->walker->grounds, *end = ground + stance->walker->ground_count; ground < end;
         ground++) {
        tl_hit hit;
        if (tl_solid_sweep(tl_shape_against_ground(stance, from, ground), motion, ground->solid, &hit) &&
            (!first.ground || hit.order < first.hit.order) &&
            holds(stance, ground, from + motion * hit.time, hit.normal))
            first = (tl_ground_hit){ground, hit};
    }
    return first;
}

/* A joint between two plain boxes is as the game made it. */
static double joint_between(const tl_ground *a, const tl_ground *b) {
    return (a && tl_solid_has_edges(a->solid)) || tl_solid_has_edges(b->solid) ? TL_JOINT : 0;
}

tl_footing tl_find_footing(const tl_stance *stance, double way, tl_reach within) {
    tl_footing best = {0};
    double least_rank = __builtin_inf();
    tl_xy ahead = stance->at + tl_on_axes(stance, way * TL_AHEAD, 0);
    double feet = TL_ON(stance->at, stance->fall);
    for (const tl_ground *ground = stance->walker->grounds, *end = ground + stance->walker->ground_count; ground < end;
         ground++) {
        tl_face face;
        if (!(ground->sides & stance->down_side) ||
            !tl_solid_face(tl_shape_against_ground(stance, ahead, ground), ground->solid, stance->down_side, &face))
            continue;
        /* A corner that lies in a straight face is no part of the way. */
        double rank = (face.at - feet) * stance->down + (face.is_curved ? TL_ROUNDING : 0);
        if (!(rank < least_rank) || !tl_is_floor_to(stance, ground, face.normal)) continue;
        double gradient = TL_ON(face.normal, stance->across) / TL_ON(face.normal, stance->fall);
        double level = face.at + way * TL_AHEAD * gradient;
        double gap = (level - feet) * stance->down;
        double slack = TL_SUNK + TL_AHEAD * tl_abs(gradient);
        double joint = within.crosses_joints ? joint_between(stance->floor, ground) : 0;
        double up = tl_max(within.up, ground->sides == TL_ALL_SIDES ? joint : tl_max(joint, SETTLED));
        if (gap < -up - slack || gap > tl_max(within.down, joint) + slack) continue;
        if (!holds(stance, ground, tl_on_axes(stance, TL_ON(ahead, stance->across), face.at), face.normal)) continue;
        least_rank = rank;
        best = (tl_footing){ground, face, gap > -TL_ROUNDING && gap <= slack ? feet : level};
    }
    return best;
}

tl_stance tl_stance_at(const tl_walker *walker, tl_xy position) {
    tl_stance stance = {walker, position, NULL, tl_falling_side(walker->gravity), TL_Y, TL_X, .down = 1};
    /* Other bodies steer along x, which must then be the way across. */
    if (walker->is_steered) stance.down_side &= tl_axis_sides(TL_Y);
    if (stance.down_side == 0) return stance;
    stance.fall = tl_axis_of(stance.down_side);
    stance.across = !stance.fall;
    stance.down = tl_is_high_side(stance.down_side) ? 1 : -1;
    stance.least_cosine = least_cosine_for(walker->gait->max_slope);
    stance.gravity_direction = walker->gravity / tl_xy_length(walker->gravity);
    return stance;
}

tl_xy tl_floor_under(const tl_walker *walker, tl_xy position) {
    tl_stance stance = tl_stance_at(walker, position);
    tl_footing under = stance.down_side != 0 ? tl_find_footing(&stance, 0, (tl_reach){0}) : (tl_footing){0};
    return under.ground ? 0 - under.face.normal : (tl_xy){0, 0};
}
