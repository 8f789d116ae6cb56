/* Puts a plane between the two of each pair. Every shape is convex, so two that keep to their sides of it stay apart.
 */
#include <string.h>

#include "core/compiler.h"
#include "physics/solver/chain.h"
#include "physics/solver/crowding.h"
#include "physics/solver/node_shape.h"

/* A normal that leans less than this lies along an axis. */
#define UPRIGHT 1e-9

/* Where `b` may not have its centre, as seen from that of `a`: within `radius` of a box. */
typedef struct outline {
    tl_xy half; /* Of that box. */
    double radius;
} outline;

static inline outline outline_of(const tl_node *a, const tl_node *b) {
    double radius = tl_pair_radius(a, b);
    return (outline){(a->size + b->size) * 0.5 - radius, radius};
}

static inline tl_xy beyond_box(outline shape, tl_xy offset) {
    return offset - tl_xy_max(tl_xy_min(offset, shape.half), -shape.half);
}

static inline double gap_along(outline shape, tl_xy offset, tl_xy normal) {
    return tl_xy_dot(offset, normal) - tl_xy_dot(shape.half, tl_xy_abs(normal)) - shape.radius;
}

/* For two on one spot. */
static tl_xy arbitrary_direction(const tl_node *a, const tl_node *b) {
    uint32_t hash = (a->slot + b->slot) * 0x9e3779b1u + (a->slot ^ b->slot) * 0x85ebca6bu;
    hash = (hash ^ hash >> 15) * 0xc2b2ae35u;
    hash ^= hash >> 13;
    tl_xy direction = (tl_xy){hash & 0xffff, hash >> 16} - 32767.5;
    return direction / (a->slot < b->slot ? tl_xy_length(direction) : -tl_xy_length(direction));
}

static tl_xy normal_inside_box(const tl_node *a, const tl_node *b, outline shape, tl_xy offset) {
    tl_xy spare = arbitrary_direction(a, b);
    if (!tl_xy_any(shape.half > TL_ROUNDING)) return spare;
    tl_xy depths = shape.half - tl_xy_abs(offset);
    int axis = depths[TL_X] == depths[TL_Y] ? tl_axis_of(tl_side_toward(spare)) : depths[TL_Y] < depths[TL_X];
    tl_xy normal = {0, 0};
    TL_ON(normal, axis) = (TL_ON(offset, axis) != 0 ? TL_ON(offset, axis) : TL_ON(spare, axis)) > 0 ? 1 : -1;
    return normal;
}

static inline tl_xy normal_at(const tl_node *a, const tl_node *b, outline shape, tl_xy offset) {
    tl_xy beyond = beyond_box(shape, offset);
    double length = tl_xy_length(beyond);
    return TL_UNLIKELY(!(length > TL_ROUNDING)) ? normal_inside_box(a, b, shape, offset) : beyond / length;
}

tl_xy tl_parting_normal(const tl_node *a, tl_xy at_a, const tl_node *b, tl_xy at_b) {
    return normal_at(a, b, outline_of(a, b), tl_node_center_offset(a, at_a, b, at_b));
}

/* Where a round pair first touches, or else comes closest: so a plane there stops nothing that would have passed. */
static inline tl_xy meeting_offset(outline shape, tl_xy offset, tl_xy motion) {
    tl_xy beyond = beyond_box(shape, offset);
    double speed = tl_xy_dot(motion, motion);
    double closing = -tl_xy_dot(beyond, motion);
    double clearance = tl_xy_dot(beyond, beyond) - shape.radius * shape.radius;
    if (!(closing > 0 && clearance > 0)) return offset;
    double time = (closing - __builtin_sqrt(tl_max(0, closing * closing - speed * clearance))) / speed;
    return offset + motion * tl_min(time, 1);
}

static inline tl_xy normal_of(uint32_t side) {
    double way = tl_is_high_side(side) ? 1 : -1;
    return tl_axis_of(side) == TL_X ? (tl_xy){way, 0} : (tl_xy){0, way};
}

static inline tl_xy motion_of(const tl_node *node) { return node->goal - node->start; }

static inline bool is_upright(tl_xy normal) { return tl_xy_any(tl_xy_abs(normal) < UPRIGHT); }

static inline bool is_ground(const tl_node *node) { return node->flags & (TL_NODE_IMMOVABLE | TL_BODY_UNPUSHABLE); }

static bool is_bouncy(const tl_graph *graph, const tl_node *node) {
    return tl_xy_any(tl_node_body(graph, node)->bounce != 0);
}

/* Two boxes have a plane only if they are level. Otherwise the next tile of a floor would be a wall. */
static bool face_boxes(const tl_node *a, const tl_node *b, const tl_pair *pair, tl_plane *plane) {
    uint32_t side = pair->flags & TL_ALL_SIDES;
    if (b->flags & TL_NODE_BOUNDS) side = tl_opposite_sides(b->flags) & TL_ALL_SIDES;
    if (side == 0) {
        tl_xy depths = tl_node_box_depths(a, a->start, b, b->start);
        if (!tl_xy_any(depths > TL_GRAZE)) return false;
        tl_xy offset = tl_node_center_offset(a, a->start, b, b->start);
        int axis = depths[TL_Y] < depths[TL_X];
        side = TL_ON(offset, axis) > 0 ? tl_high_side(axis) : tl_low_side(axis);
    }
    plane->normal = normal_of(side);
    plane->gap = -tl_depth_through(tl_node_box(a, a->start), tl_node_box(b, b->start), side);
    plane->flags |= TL_PLANE_FLAT;
    return !(pair->flags & TL_PAIR_GIVEN) || tl_swept_cross_depth(a, b, tl_axis_of(side)) > TL_GRAZE;
}

/* A piece counts once it is touched. Bodies do not slide down a slope, so one that is underfoot counts as level. */
static bool face_piece(const tl_graph *graph, const tl_node *a, const tl_node *b, tl_plane *plane) {
    double depth = tl_solid_depth(tl_node_shape(a, a->start, b), tl_node_solid(b, b->start, a), &plane->normal);
    uint32_t side = tl_side_toward(plane->normal);
    if (side == tl_falling_side(tl_body_gravity(graph->input.world, tl_node_body(graph, a))))
        plane->normal = normal_of(side);
    plane->flags |= TL_PLANE_FLAT;
    return tl_abs(depth) <= TL_SUNK;
}

/* `slide` is the motion of `a`, less what the flat ground that it is against will stop. */
static void face_round(const tl_graph *graph, const tl_node *a, const tl_node *b, tl_xy slide, tl_plane *plane) {
    outline shape = outline_of(a, b);
    tl_xy offset = tl_node_center_offset(a, a->start, b, b->start);
    tl_xy motion = motion_of(b) - (is_ground(b) ? slide : motion_of(a));
    plane->normal = normal_at(a, b, shape, meeting_offset(shape, offset, motion));
    plane->gap = gap_along(shape, offset, plane->normal);
    if (plane->gap < -TL_SUNK) {
        plane->normal = normal_at(a, b, shape, offset);
        plane->gap = gap_along(shape, offset, plane->normal);
    }
    bool are_circles = a->flags & b->flags & TL_BODY_CIRCLE && !is_ground(b);
    bool is_oblique = !is_upright(plane->normal);
    plane->flags |= are_circles || is_oblique ? TL_PLANE_CURVED : TL_PLANE_FLAT;
    /* A row that does not bounce needs nothing but its axis. */
    if (is_oblique ? !is_ground(b) : are_circles && (is_bouncy(graph, a) || is_bouncy(graph, b)))
        plane->flags |= TL_PLANE_LEADS;
}

static bool face_hard(const tl_graph *graph, const tl_pair *pair, tl_xy slide, tl_plane *plane) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    bool is_inside = pair->flags & TL_PAIR_OVERLAPPED;
    if (b->piece) {
        if (!face_piece(graph, a, b, plane)) return false;
    } else if (!(pair->flags & TL_PAIR_ROUND)) {
        if ((is_inside && !(pair->flags & TL_PAIR_SEPARATING)) || !face_boxes(a, b, pair, plane)) return false;
    } else if (is_inside || pair->flags & TL_PAIR_GIVEN) {
        bool swells = b->solver_flags & TL_SOLVER_RESIZED && pair->flags & TL_PAIR_SEPARATING;
        bool are_circles = a->flags & b->flags & TL_BODY_CIRCLE;
        if (!(is_ground(b) ? swells && b->flags & TL_BODY_CIRCLE : are_circles) ||
            pair->flags & (TL_PAIR_ONE_WAY | TL_PAIR_GIVEN))
            return false;
        face_round(graph, a, b, slide, plane);
        /* One that has grown past the other's centre must still push it on the side that it was on. */
        if (pair->flags & TL_PAIR_SEPARATING && !(tl_xy_dot(plane->normal, normal_of(pair->flags & TL_ALL_SIDES)) > 0))
            return false;
        plane->flags |= TL_PLANE_LEADS;
        if (!(pair->flags & TL_PAIR_TANGLED)) return true;
        /* A burst from one point is parting by itself. */
        plane->flags = TL_PLANE_LEADS | TL_PLANE_TANGLED;
        tl_xy motion = motion_of(b) - motion_of(a);
        return !tl_xy_any(tl_xy_abs(motion) > TL_ROUNDING) ||
               tl_xy_dot(motion, tl_node_center_offset(a, a->start, b, b->start)) < 0;
    } else {
        face_round(graph, a, b, slide, plane);
    }
    return !(pair->flags & TL_PAIR_ONE_WAY) || tl_side_toward(plane->normal) & tl_solid_sides(a, b);
}

/* The last stiffness that was worked out. A crowd is mostly of one softness. */
typedef struct known_stiffness {
    double softness, stiffness;
} known_stiffness;

static inline bool face_soft(const tl_graph *graph, const tl_pair *pair, known_stiffness *known, tl_plane *plane) {
    const tl_node *a = &graph->nodes[pair->a];
    const tl_node *b = &graph->nodes[pair->b];
    outline shape = outline_of(a, b);
    tl_xy offset = tl_node_center_offset(a, a->start, b, b->start);
    tl_xy motion = motion_of(b) - motion_of(a);
    if (shape.radius == 0 && !tl_xy_any(tl_xy_abs(offset) < shape.half - TL_GRAZE)) return false;
    plane->normal = normal_at(a, b, shape, shape.radius > 0 ? meeting_offset(shape, offset, motion) : offset);
    plane->gap = gap_along(shape, offset, plane->normal);
    plane->flags = TL_PLANE_LEADS | TL_PLANE_SOFT;

    double softness = tl_max(tl_node_body(graph, a)->softness, tl_node_body(graph, b)->softness);
    if (softness > 0) {
        if (softness != known->softness)
            *known = (known_stiffness){softness, tl_soft_stiffness(softness, graph->input.dt)};
        plane->stiffness = known->stiffness;
        /* What is left would otherwise only ever shrink. */
        plane->firm_overlap = TL_SUNK;
    } else {
        plane->flags |= TL_PLANE_YIELDS;
        plane->stiffness = tl_xy_any(graph->input.world->settings.gravity != 0) ? TL_STIFF_YIELDING : TL_YIELDING;
        plane->firm_overlap = tl_max(TL_SUNK, -tl_xy_dot(motion, plane->normal) - plane->gap);
    }
    /* However hard they are pressed, soft bodies keep their centres out of each other, and others more. */
    tl_xy least = tl_xy_min(a->size, b->size);
    plane->most_overlap = tl_max(tl_xy_dot(least, plane->normal * plane->normal) * (softness > 0 ? 0.5 : 0.35),
                                 -plane->gap * (1 - plane->stiffness));
    return true;
}

/* A plane stands for a pair at any speed only if their paths cannot leave it: a wall that is long, or a hit head on. */
static bool is_too_fast(const tl_node *a, const tl_node *b) {
    if (b->flags & TL_NODE_BOUNDS || !tl_outruns(a, b, tl_xy_min(a->size, b->size))) return false;
    tl_xy motion = motion_of(a) - motion_of(b);
    return tl_xy_all(tl_xy_abs(motion) > UPRIGHT) || !is_upright(tl_parting_normal(a, a->start, b, b->start));
}

/* Marks the bodies that are fast, and leaves in `places` how each can slide along the flat ground that it is against.
 */
static void prepare_members(const tl_graph *graph, tl_crowding *crowd) {
    memset(crowd->states, 0, graph->input.count + 1);
    for (uint32_t i = 0; i < graph->involved_count; i++)
        crowd->places[graph->involved[i]] = motion_of(&graph->nodes[graph->involved[i]]);
    for (const tl_pair *pair = graph->pairs, *end = pair + graph->pair_count; pair < end; pair++) {
        if ((pair->flags & (TL_PAIR_SOLID | TL_PAIR_OVERLAPPED)) != TL_PAIR_SOLID) continue;
        const tl_node *a = &graph->nodes[pair->a];
        const tl_node *b = &graph->nodes[pair->b];
        tl_hit hit;
        if (is_too_fast(a, b) && tl_node_sweep(a, a->start, motion_of(a) - motion_of(b), b, b->start, &hit)) {
            crowd->states[pair->a] = TL_CROWDED_FAST;
            if (!is_ground(b)) crowd->states[pair->b] = TL_CROWDED_FAST;
        }
        if (!is_ground(b) || b->flags & TL_NODE_BOUNDS || b->piece ||
            tl_abs(tl_node_depth(a, a->start, b, b->start)) > TL_SUNK)
            continue;
        tl_xy normal = tl_parting_normal(a, a->start, b, b->start);
        double into = tl_xy_dot(crowd->places[pair->a] - motion_of(b), normal);
        if (is_upright(normal) && into > 0) crowd->places[pair->a] -= normal * into;
    }
}

void tl_list_planes(const tl_graph *graph, tl_crowding *crowd) {
    prepare_members(graph, crowd);
    known_stiffness known = {0};
    tl_plane *plane = crowd->planes;
    for (uint32_t i = 0; i < graph->pair_count; i++) {
        const tl_pair *pair = &graph->pairs[i];
        const tl_node *a = &graph->nodes[pair->a];
        const tl_node *b = &graph->nodes[pair->b];
        if (!(pair->flags & (TL_PAIR_SOLID | TL_PAIR_SOFT)) || is_ground(a)) continue;
        bool is_grounded = is_ground(b);
        *plane = (tl_plane){.stiffness = 1, .share = 1, .a = pair->a, .b = pair->b, .pair = i};
        if (pair->flags & TL_PAIR_SOFT) {
            if (!face_soft(graph, pair, &known, plane)) continue;
        } else {
            if (crowd->states[pair->a] || (!is_grounded && crowd->states[pair->b]) || is_too_fast(a, b) ||
                !face_hard(graph, pair, crowd->places[pair->a], plane))
                continue;
            if (!is_grounded) plane->flags |= TL_PLANE_DENSE;
        }
        plane->overlap = tl_xy_dot(motion_of(a) - motion_of(b), plane->normal) - plane->gap;
        plane->weight = tl_weight(a->mass, false);
        if (is_grounded) {
            plane->b = graph->input.count;
            plane->flags |= TL_PLANE_GROUNDED;
            plane->ground_speed = tl_xy_dot(tl_node_velocity(b), plane->normal);
        } else {
            double other = tl_weight(b->mass, false);
            plane->share = other / (plane->weight + other);
            plane->weight *= plane->share;
            if (!is_upright(plane->normal)) plane->flags |= TL_PLANE_OBLIQUE;
        }
        plane += tl_abs(plane->overlap) < TL_FARTHEST;
    }
    crowd->plane_count = (uint32_t)(plane - crowd->planes);
}
