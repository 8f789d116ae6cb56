/*
 * A box is clear of a piece if it is clear of the box around the piece, or if its nearest corner is outside one of the
 * edges. A circle is clear if its centre is a radius from every edge.
 */
#include "geometry/solid.h"

#include <stddef.h>

/* A motion that closes on a face by less only slides along it. */
#define LEAST_CLOSING (TL_ROUNDING / 8)

static tl_xy end_of(const tl_piece *piece, uint32_t edge) {
    return piece->edges[edge + 1 == piece->edge_count ? 0 : edge + 1].from;
}

/* From a box's top-left corner to the corner that is nearest to an edge. */
static tl_xy corner_facing(tl_shape box, tl_xy normal) { return tl_xy_pick(normal < 0, box.size, (tl_xy){0, 0}); }

static double gap_to_edge(tl_shape box, tl_xy origin, const tl_edge *edge) {
    return tl_xy_dot(edge->normal, box.position + corner_facing(box, edge->normal) - origin - edge->from);
}

static tl_xy center_within(tl_shape circle, tl_solid solid) {
    return circle.position + circle.size * 0.5 - solid.box.position;
}

static tl_xy along_axis(int axis, double length) { return axis == TL_X ? (tl_xy){length, 0} : (tl_xy){0, length}; }

static double plain_depth(tl_shape a, tl_shape b, tl_xy *normal) {
    tl_xy depths = tl_box_depths(a, b);
    tl_xy toward = tl_xy_pick(tl_center_offset(a, b) > 0, (tl_xy){1, 1}, (tl_xy){-1, -1});
    double radius = a.radius + b.radius;
    if (radius > 0 && tl_xy_all(depths < radius)) {
        double distance = tl_xy_length(radius - depths);
        *normal = toward * (radius - depths) / distance;
        return radius - distance;
    }
    *normal = toward * along_axis(depths[TL_Y] <= depths[TL_X], 1);
    return tl_min(depths[TL_X], depths[TL_Y]);
}

static double box_depth(tl_shape a, tl_solid b, tl_xy *normal) {
    double depth = plain_depth(a, b.box, normal);
    for (const tl_edge *edge = b.piece->edges, *end = edge + b.piece->edge_count; edge < end; edge++) {
        double through = -gap_to_edge(a, b.box.position, edge);
        if (!(through < depth)) continue;
        depth = through;
        *normal = -edge->normal;
    }
    return depth;
}

static double circle_depth(tl_shape a, tl_solid b, tl_xy *normal) {
    tl_xy center = center_within(a, b);
    bool is_inside = b.piece->edge_count > 2;
    double nearest = __builtin_inf();
    for (uint32_t i = 0; i < b.piece->edge_count; i++) {
        const tl_edge *edge = &b.piece->edges[i];
        tl_xy span = end_of(b.piece, i) - edge->from;
        tl_xy offset = center - edge->from;
        double outside = tl_xy_dot(offset, edge->normal);
        double share = tl_xy_dot(offset, span) / tl_xy_dot(span, span);
        bool is_beside = share >= 0 && share <= 1;
        tl_xy to_end = share > 1 ? span - offset : -offset;
        double distance = is_beside ? tl_abs(outside) : tl_xy_length(to_end);
        is_inside &= outside <= 0;
        /* A line's two edges are as near as each other, and the one that faces the centre counts. */
        if (!(distance < nearest) || (b.piece->edge_count == 2 && outside < -TL_ROUNDING)) continue;
        nearest = distance;
        *normal = is_beside || distance == 0 ? -edge->normal : to_end / distance;
    }
    return is_inside ? a.radius + nearest : a.radius - nearest;
}

double tl_solid_depth(tl_shape a, tl_solid b, tl_xy *out_normal) {
    tl_xy normal = {0, 0};
    double depth = !tl_solid_has_edges(b) ? plain_depth(a, b.box, &normal)
                   : a.radius > 0         ? circle_depth(a, b, &normal)
                                          : box_depth(a, b, &normal);
    if (out_normal) *out_normal = normal;
    return depth;
}

/* The part of a motion that is more than a graze inside every edge so far. */
typedef struct passage {
    double enter, leave;
    double gap, closing; /* To the edge by which it enters. */
    tl_xy normal;
} passage;

/* Returns false if the whole motion is outside the edge. */
static inline bool clip(passage *inside, double gap, double closing, tl_xy normal) {
    double slack = gap + TL_GRAZE;
    if (slack >= 0 && !(closing > slack)) return false;
    if (closing < 0) inside->leave = tl_min(inside->leave, slack / closing);
    /* What starts inside them all is measured from the edge that it is least deep in. */
    double enter = slack >= 0 ? slack / closing : slack;
    if (enter > inside->enter) *inside = (passage){enter, inside->leave, gap, closing, normal};
    return true;
}

static bool sweep_box(tl_shape a, tl_xy motion, tl_solid b, tl_hit *hit) {
    passage inside = {.enter = -__builtin_inf(), .leave = __builtin_inf()};
    tl_xy before = b.box.position - (a.position + a.size);
    tl_xy after = a.position - (b.box.position + b.box.size);
    if (!clip(&inside, before[TL_Y], motion[TL_Y], (tl_xy){0, 1}) ||
        !clip(&inside, after[TL_Y], -motion[TL_Y], (tl_xy){0, -1}) ||
        !clip(&inside, before[TL_X], motion[TL_X], (tl_xy){1, 0}) ||
        !clip(&inside, after[TL_X], -motion[TL_X], (tl_xy){-1, 0}))
        return false;
    for (const tl_edge *edge = b.piece->edges, *end = edge + b.piece->edge_count; edge < end; edge++) {
        if (!clip(&inside, gap_to_edge(a, b.box.position, edge), -tl_xy_dot(motion, edge->normal), 0 - edge->normal))
            return false;
    }
    if (!(inside.enter < inside.leave) || inside.gap < -TL_SUNK || !(inside.closing > LEAST_CLOSING)) return false;
    *hit = (tl_hit){.order = inside.enter, .time = tl_max(inside.gap, 0) / inside.closing};
    tl_hit_set_normal(hit, inside.normal);
    return true;
}

static bool sweep_circle(tl_shape a, tl_xy motion, tl_solid b, tl_hit *hit) {
    tl_shape swept = {a.position + tl_xy_min(motion, (tl_xy){0, 0}), a.size + tl_xy_abs(motion), 0};
    if (!tl_xy_all(tl_box_depths(swept, b.box) > TL_GRAZE) || tl_solid_depth(a, b, NULL) > TL_SUNK) return false;
    tl_xy center = center_within(a, b);
    hit->order = __builtin_inf();
    for (uint32_t i = 0; i < b.piece->edge_count; i++) {
        const tl_edge *edge = &b.piece->edges[i];
        tl_xy offset = center - edge->from;
        tl_hit found;
        if (tl_sweep_corner(offset, motion, a.radius, &found) && found.order < hit->order) *hit = found;

        double gap = tl_xy_dot(offset, edge->normal) - a.radius;
        double closing = -tl_xy_dot(motion, edge->normal);
        if (gap < -TL_SUNK || !(closing > tl_max(gap + TL_GRAZE, LEAST_CLOSING))) continue;
        double order = tl_max(gap + TL_GRAZE, 0) / closing;
        tl_xy span = end_of(b.piece, i) - edge->from;
        double along = tl_xy_dot(offset + motion * order, span);
        if (along < 0 || along > tl_xy_dot(span, span) || order > hit->order) continue;
        *hit = (tl_hit){.order = order, .time = tl_max(gap, 0) / closing};
        tl_hit_set_normal(hit, 0 - edge->normal);
    }
    return hit->order <= 1;
}

bool tl_solid_sweep(tl_shape a, tl_xy motion, tl_solid b, tl_hit *hit) {
    if (!tl_solid_has_edges(b)) return tl_sweep(a, motion, b.box, hit);
    return a.radius > 0 ? sweep_circle(a, motion, b, hit) : sweep_box(a, motion, b, hit);
}

/* A shape that comes along an axis. `way` is 1 or -1. */
typedef struct approach {
    tl_shape shape;
    int axis, across;
    double way;
} approach;

static void round_face(const approach *by, tl_shape b, double cross_depth, tl_face *face) {
    double radius = by->shape.radius + b.radius;
    face->from += radius;
    face->to -= radius;
    if (cross_depth >= radius) return;
    double inset = tl_corner_inset(radius, cross_depth);
    double aside = tl_center_offset(by->shape, b)[by->across] > 0 ? radius - cross_depth : cross_depth - radius;
    face->at += by->way * inset;
    face->normal = (along_axis(by->axis, by->way * (radius - inset)) + along_axis(by->across, aside)) / radius;
    face->is_curved = true;
}

/* `face` comes in as that of the box around the piece. */
static void box_face(const approach *by, tl_solid b, tl_face *face) {
    int axis = by->axis;
    int across = by->across;
    double front = by->way > 0 ? 0 : TL_ON(b.box.size, axis);
    double first = __builtin_inf();
    double last = -__builtin_inf();
    /* As in a sweep, the face is the one that it would be the last to graze. */
    double latest = face->at * by->way + TL_GRAZE;
    bool is_flat = true;
    for (uint32_t i = 0; i < b.piece->edge_count; i++) {
        const tl_edge *edge = &b.piece->edges[i];
        if (TL_ON(edge->from, axis) == front) {
            first = tl_min(first, TL_ON(edge->from, across));
            last = tl_max(last, TL_ON(edge->from, across));
        }
        double facing = -TL_ON(edge->normal, axis) * by->way;
        if (!(facing > 0) || TL_ON(edge->normal, across) == 0) continue;
        tl_xy base = b.box.position - corner_facing(by->shape, edge->normal);
        tl_xy from = base + edge->from;
        double aside = TL_ON(by->shape.position, across) - TL_ON(from, across);
        double at = TL_ON(from, axis) - aside * (TL_ON(edge->normal, across) / TL_ON(edge->normal, axis));
        if (at * by->way > face->at * by->way) face->at = at;
        if (!(at * by->way + TL_GRAZE / facing > latest)) continue;
        latest = at * by->way + TL_GRAZE / facing;
        is_flat = false;
        tl_xy to = base + end_of(b.piece, i);
        face->normal = 0 - edge->normal;
        face->from = tl_min(TL_ON(from, across), TL_ON(to, across));
        face->to = tl_max(TL_ON(from, across), TL_ON(to, across));
    }
    if (!is_flat) return;
    face->from += first;
    face->to = TL_ON(b.box.position, across) + last;
}

static bool circle_face(const approach *by, tl_solid b, tl_face *face) {
    int axis = by->axis;
    int across = by->across;
    double radius = by->shape.radius;
    double place = TL_ON(by->shape.position, across);
    tl_xy base = b.box.position - by->shape.size * 0.5;
    double soonest = __builtin_inf();
    for (uint32_t i = 0; i < b.piece->edge_count; i++) {
        const tl_edge *edge = &b.piece->edges[i];
        tl_xy corner = base + edge->from;
        if (TL_ON(edge->normal, axis) * by->way < 0) {
            tl_xy from = corner + edge->normal * radius;
            tl_xy to = base + end_of(b.piece, i) + edge->normal * radius;
            double low = tl_min(TL_ON(from, across), TL_ON(to, across));
            double high = tl_max(TL_ON(from, across), TL_ON(to, across));
            if (place >= low && place <= high) {
                double gradient = TL_ON(edge->normal, across) / TL_ON(edge->normal, axis);
                *face = (tl_face){TL_ON(from, axis) - (place - TL_ON(from, across)) * gradient, 0 - edge->normal, low,
                                  high, false};
                return true;
            }
        }
        double aside = TL_ON(corner, across) - place;
        if (!(tl_abs(aside) < radius)) continue;
        double ahead = __builtin_sqrt((radius - aside) * (radius + aside));
        if (!(TL_ON(corner, axis) * by->way - ahead < soonest)) continue;
        soonest = TL_ON(corner, axis) * by->way - ahead;
        tl_xy normal = (along_axis(axis, by->way * ahead) + along_axis(across, aside)) / radius;
        *face = (tl_face){soonest * by->way, normal, place, place, true};
    }
    return soonest < __builtin_inf();
}

bool tl_solid_face(tl_shape a, tl_solid b, uint32_t side, tl_face *face) {
    int axis = tl_axis_of(side);
    approach by = {a, axis, !axis, tl_is_high_side(side) ? 1 : -1};
    tl_xy depths = tl_box_depths(a, b.box);
    double cross_depth = TL_ON(depths, by.across);
    if (!(cross_depth > TL_GRAZE)) return false;

    tl_xy low = b.box.position - a.size;
    tl_xy high = b.box.position + b.box.size;
    *face = (tl_face){by.way > 0 ? TL_ON(low, axis) : TL_ON(high, axis), along_axis(axis, by.way),
                      TL_ON(low, by.across), TL_ON(high, by.across), false};
    if (!tl_solid_has_edges(b)) round_face(&by, b.box, cross_depth, face);
    else if (a.radius > 0) return circle_face(&by, b, face);
    else box_face(&by, b, face);
    return true;
}

double tl_solid_extent(tl_solid solid, tl_xy direction) {
    tl_shape box = solid.box;
    if (!tl_solid_has_edges(solid)) {
        tl_xy corner = tl_xy_pick(direction > 0, box.position + box.size - box.radius, box.position + box.radius);
        return tl_xy_dot(corner, direction) + box.radius;
    }
    double most = -__builtin_inf();
    for (uint32_t i = 0; i < solid.piece->edge_count; i++)
        most = tl_max(most, tl_xy_dot(box.position + solid.piece->edges[i].from, direction));
    return most;
}
