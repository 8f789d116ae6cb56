#include <math.h>

#include "physics/query/query.h"

/* In pixels. A ray that misses a piece by less hits it, so that none slips through a joint. */
#define LEAK 1e-9

typedef struct ray {
    const tl_query *query;
    tl_xy from, delta;
    tl_ray_hit hit; /* The nearest so far. */
} ray;

/* Just past the ray's end, so that a hit at the very end is nearer. */
static const double NO_HIT = 1 + 0x1p-52;

/* The fractions of the ray between which it is in a box, and the axis across which it enters. */
typedef struct span {
    double enter, leave;
    int axis;
} span;

/* Empty, with enter > leave, when the line misses. */
static span clip(const ray *r, tl_xy low, tl_xy high) {
    span inside = {-INFINITY, INFINITY, TL_X};
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double from = r->from[axis];
        double delta = r->delta[axis];
        if (delta == 0) {
            /* Half open, so that a ray along a seam hits one of the two boxes. */
            if (from < low[axis] || from >= high[axis]) return (span){1, 0, TL_X};
            continue;
        }
        double at_low = (low[axis] - from) / delta;
        double at_high = (high[axis] - from) / delta;
        double enter = tl_min(at_low, at_high);
        if (enter > inside.enter) inside = (span){enter, inside.leave, axis};
        inside.leave = tl_min(inside.leave, tl_max(at_low, at_high));
    }
    return inside;
}

static uint32_t facing_side(const ray *r, int axis) {
    return r->delta[axis] > 0 ? tl_low_side(axis) : tl_high_side(axis);
}

static void record(ray *r, const tl_target *target, double fraction, tl_xy normal) {
    if (tl_comes_before(target, fraction, &r->hit))
        r->hit = tl_hit_on(target, fraction, r->from + r->delta * fraction, normal);
}

/* The point is put exactly on the face. */
static void record_face(ray *r, const tl_target *target, double fraction, int axis, double face) {
    if (!tl_comes_before(target, fraction, &r->hit)) return;
    tl_xy point = r->from + r->delta * fraction;
    tl_xy normal = {0, 0};
    point[axis] = face;
    normal[axis] = r->delta[axis] > 0 ? -1 : 1;
    r->hit = tl_hit_on(target, fraction, point, normal);
}

static void hit_box(ray *r, const tl_target *target) {
    tl_xy low = target->box.position;
    tl_xy high = low + target->box.size;
    span inside = clip(r, low, high);
    bool is_hit = inside.enter >= 0 && inside.enter <= tl_min(1, inside.leave) && inside.leave > 0;
    if (is_hit && target->sides & facing_side(r, inside.axis))
        record_face(r, target, inside.enter, inside.axis, (r->delta[inside.axis] > 0 ? low : high)[inside.axis]);
}

static void hit_circle(ray *r, const tl_target *target) {
    double radius = target->box.radius;
    tl_xy offset = r->from - (target->box.position + target->box.size / 2);
    /* Measured from the nearest point of the line, which keeps a small, distant circle precise. */
    double length_squared = tl_xy_dot(r->delta, r->delta);
    double nearest = -tl_xy_dot(offset, r->delta) / length_squared;
    tl_xy miss = offset + r->delta * nearest;
    double depth_squared = radius * radius - tl_xy_dot(miss, miss);
    if (!(depth_squared > 0 && nearest > 0 && tl_xy_dot(offset, offset) >= radius * radius)) return;

    double half_chord = __builtin_sqrt(depth_squared / length_squared);
    double fraction = tl_max(0, nearest - half_chord);
    tl_xy normal = (miss - r->delta * half_chord) / radius;
    int axis = tl_abs(normal[TL_Y]) > tl_abs(normal[TL_X]);
    uint32_t side = normal[axis] < 0 ? tl_low_side(axis) : tl_high_side(axis);
    if (fraction <= 1 && target->sides & side) record(r, target, fraction, normal);
}

static void hit_piece(ray *r, const tl_target *target, tl_solid solid) {
    /* A line's edges do not say where it ends, but its box does. */
    span inside = clip(r, solid.box.position - LEAK, solid.box.position + solid.box.size + LEAK);
    double enter = -INFINITY;
    double latest = -INFINITY;
    tl_xy normal = {0, 0};
    for (const tl_edge *edge = solid.piece->edges, *end = edge + solid.piece->edge_count; edge < end; edge++) {
        double gap = tl_xy_dot(r->from - solid.box.position - edge->from, edge->normal);
        double closing = -tl_xy_dot(r->delta, edge->normal);
        /* As in a box, a ray along a left or top edge is inside, and along any other it is outside. */
        bool holds_edge = closing == 0 && !tl_is_oblique(edge->normal) && tl_xy_all(edge->normal <= 0);
        if (closing <= 0 && gap > (holds_edge ? LEAK : -LEAK)) return;
        if (closing < 0) inside.leave = tl_min(inside.leave, (gap - LEAK) / closing);
        /* A vertical edge may be a cut, so at a corner the other edge counts. */
        double rank = (edge->normal[TL_Y] == 0 ? gap - LEAK : gap) / closing;
        if (!(closing > 0 && rank > latest)) continue;
        latest = rank;
        enter = gap > -LEAK ? tl_max(0, gap / closing) : gap / closing;
        normal = edge->normal;
    }
    if (enter >= tl_max(0, inside.enter) && enter <= tl_min(1, inside.leave) && tl_sides_toward(normal) & target->sides)
        record(r, target, enter, normal + 0);
}

static void hit_target(ray *r, const tl_target *target) {
    if (target->outline == NULL) {
        if (target->box.radius > 0) hit_circle(r, target);
        else hit_box(r, target);
    } else if (!tl_target_holds(target, r->from)) {
        for (uint32_t i = 0; i < target->outline->piece_count; i++) hit_piece(r, target, tl_target_part(target, i));
    }
}

/* The box around the ray between two fractions of it, with a margin for their rounding. */
static void box_of_stretch(const ray *r, double first, double last, tl_xy *low, tl_xy *high) {
    tl_xy from = r->from + r->delta * first;
    tl_xy to = r->from + r->delta * last;
    tl_xy margin = (tl_xy_abs(r->from) + tl_xy_abs(r->delta * last) + 1) * 0x1p-40;
    *low = tl_xy_min(from, to) - margin;
    *high = tl_xy_max(from, to) + margin;
}

/* Each stretch is as long as all before it, so a ray costs by how far it gets. */
static void cast_at_bodies(ray *r) {
    double first = 0;
    double last = tl_max(TL_STRETCH / tl_xy_length(r->delta), 0x1p-32);
    while (first < 1 && first <= r->hit.fraction) {
        tl_xy low;
        tl_xy high;
        box_of_stretch(r, first, tl_min(1, last), &low, &high);
        tl_target_search search;
        tl_begin_search(&search, r->query, low, high, TL_TARGET_BODIES);
        for (tl_target target; tl_next_target(&search, &target);) hit_target(r, &target);
        if (search.bodies == NULL) return;
        first = last;
        last *= 2;
    }
}

/* Brings a column or row into -1 to `count`, where the two ends stand for outside the map. Accepts NaN. */
static int32_t clamp_cell(double cell, uint32_t count) { return (int32_t)tl_max(-1, tl_min(count, cell)); }

/* Walks the tiles that the ray crosses, in order, one axis at a time so that it cannot slip between two corners. */
static void cast_at_grid(ray *r, const tl_tile_source *map) {
    const uint32_t *count = map->counts;
    span inside = clip(r, map->origin, map->origin + map->tile_size * (tl_xy){count[TL_X], count[TL_Y]});
    if (!(inside.enter <= inside.leave && inside.leave > 0)) return;

    /* Start just behind the ray's first point in the map, so that a face at that very point is crossed. */
    tl_xy start = (r->from + r->delta * tl_max(0, inside.enter) - map->origin) / map->tile_size;
    int32_t cell[2];
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double behind = r->delta[axis] > 0 ? __builtin_ceil(start[axis]) - 1 : __builtin_floor(start[axis]);
        if (inside.enter >= 0 && axis == inside.axis) behind = -INFINITY * r->delta[axis];
        cell[axis] = clamp_cell(behind, count[axis]);
    }

    tl_target tile;
    bool starts_in_map = (uint32_t)cell[TL_X] < count[TL_X] && (uint32_t)cell[TL_Y] < count[TL_Y];
    if (starts_in_map && tl_read_target_tile(r->query, map, cell[TL_X], cell[TL_Y], &tile) && tile.outline)
        hit_target(r, &tile);
    for (;;) {
        tl_xy ahead = {cell[TL_X] + (r->delta[TL_X] > 0), cell[TL_Y] + (r->delta[TL_Y] > 0)};
        tl_xy faces = map->origin + map->tile_size * ahead;
        tl_xy crossings = (faces - r->from) / r->delta;
        int axis = r->delta[TL_X] == 0 || (r->delta[TL_Y] != 0 && crossings[TL_Y] < crossings[TL_X]);
        if (r->delta[axis] == 0 || !(crossings[axis] < r->hit.fraction)) return;

        cell[axis] += r->delta[axis] > 0 ? 1 : -1;
        if ((uint32_t)cell[axis] >= count[axis]) return;

        /* A ray that starts on a corner passes the tile beside it. */
        bool leaves_at_once = r->delta[!axis] != 0 && crossings[!axis] <= 0;
        if (leaves_at_once || (uint32_t)cell[!axis] >= count[!axis]) continue;
        if (!tl_read_target_tile(r->query, map, cell[TL_X], cell[TL_Y], &tile)) continue;
        if (tile.outline) hit_target(r, &tile);
        else if (tile.sides & facing_side(r, axis))
            record_face(r, &tile, tl_max(0, crossings[axis]), axis, faces[axis]);
    }
}

/* For tiles that are staggered, or reach outside their cells. */
static void cast_at_loose_tiles(ray *r, const tl_tile_source *source) {
    double length = 2 * tl_max(tl_abs(source->tile_size[TL_X]), tl_abs(source->tile_size[TL_Y]));
    uint32_t count = (uint32_t)tl_min(TL_MOST_STRETCHES, tl_xy_length(r->delta) / length + 1);
    for (uint32_t i = 0; i < count && (double)i / count < r->hit.fraction; i++) {
        tl_xy low;
        tl_xy high;
        box_of_stretch(r, (double)i / count, (double)(i + 1) / count, &low, &high);
        tl_target_search search;
        tl_begin_search(&search, r->query, low, high, 0);
        tl_search_source(&search, source);
        for (tl_target tile; tl_next_target(&search, &tile);) hit_target(r, &tile);
    }
}

static void cast_at_tiles(ray *r) {
    tl_xy low;
    tl_xy high;
    box_of_stretch(r, 0, 1, &low, &high);
    tl_source_search sources = tl_search_sources(r->query, low, high);
    for (tl_tile_source source; tl_next_source(&sources, &source);) {
        if (source.is_grid) cast_at_grid(r, &source);
        else cast_at_loose_tiles(r, &source);
    }
}

bool tl_query_ray(const tl_query *query, tl_xy from, tl_xy to, tl_ray_hit *out_hit) {
    ray r = {query, from, to - from, {.fraction = NO_HIT}};
    if (!tl_xy_is_finite(r.delta)) return false;
    cast_at_tiles(&r);
    cast_at_bodies(&r);
    if (r.hit.fraction == NO_HIT) return false;
    if (out_hit) *out_hit = r.hit;
    return true;
}

bool tl_world_cast_ray(const tl_world *world, tl_vec2 from, tl_vec2 to, uint32_t mask, tl_ray_hit *out_hit) {
    tl_query query = tl_query_by_mask(world, mask);
    return world && tl_query_ray(&query, tl_xy_of(from), tl_xy_of(to), out_hit);
}

bool tl_body_cast_ray(const tl_world *world, tl_body_id id, tl_vec2 to, tl_ray_hit *out_hit) {
    tl_query query;
    tl_shape own;
    return tl_query_by_viewer(world, id, &query, &own) &&
           tl_query_ray(&query, own.position + own.size / 2, tl_xy_of(to), out_hit);
}
