#include <math.h>

#include "physics/filter/colliders.h"
#include "physics/query/query.h"
#include "physics/query/query_index.h"
#include "physics/scenery/map_index.h"

/* A long diagonal is looked up in pieces, since the box around it holds far more than lies near it. */
enum { PIECE_LENGTH = 128, MOST_PIECES = 4096 };

typedef struct ray {
    const tl_world *world;
    tl_xy from, delta;
    uint32_t mask;
    uint32_t viewer; /* The slot of the body that casts it, or TL_NO_SLOT. */
    tl_ray_hit hit;  /* The nearest so far. */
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

static void record(ray *r, double fraction, tl_xy point, tl_xy normal) {
    r->hit = (tl_ray_hit){
        .point = {point[TL_X], point[TL_Y]}, .normal = {normal[TL_X], normal[TL_Y]}, .fraction = tl_abs(fraction)};
}

/* The point is put exactly on the face. */
static void record_face(ray *r, double fraction, int axis, double face) {
    tl_xy point = r->from + r->delta * fraction;
    tl_xy normal = {0, 0};
    point[axis] = face;
    normal[axis] = r->delta[axis] > 0 ? -1 : 1;
    record(r, fraction, point, normal);
}

static bool hit_box(ray *r, tl_xy low, tl_xy size, uint32_t solid_sides) {
    tl_xy high = low + size;
    span inside = clip(r, low, high);
    bool is_hit = inside.enter >= 0 && inside.enter <= inside.leave && inside.leave > 0;
    if (!is_hit || !(inside.enter < r->hit.fraction) || !(solid_sides & facing_side(r, inside.axis))) return false;

    record_face(r, inside.enter, inside.axis, (r->delta[inside.axis] > 0 ? low : high)[inside.axis]);
    return true;
}

static bool hit_circle(ray *r, const tl_body *body) {
    double radius = body->size[TL_X] / 2;
    tl_xy offset = r->from - (body->position + radius);
    /* Measured from the nearest point of the line, which keeps a small, distant circle precise. */
    double length_squared = tl_xy_dot(r->delta, r->delta);
    double nearest = -tl_xy_dot(offset, r->delta) / length_squared;
    tl_xy miss = offset + r->delta * nearest;
    double depth_squared = radius * radius - tl_xy_dot(miss, miss);
    if (!(depth_squared > 0 && nearest > 0 && tl_xy_dot(offset, offset) >= radius * radius)) return false;

    double half_chord = __builtin_sqrt(depth_squared / length_squared);
    double fraction = tl_max(0, nearest - half_chord);
    tl_xy normal = (miss - r->delta * half_chord) / radius;
    int axis = tl_abs(normal[TL_Y]) > tl_abs(normal[TL_X]);
    uint32_t side = normal[axis] < 0 ? tl_low_side(axis) : tl_high_side(axis);
    if (!(fraction < r->hit.fraction) || !(body->flags & side)) return false;

    record(r, fraction, r->from + r->delta * fraction, normal);
    return true;
}

static bool is_in_the_way(const ray *r, uint32_t slot) {
    const tl_body *body = &r->world->bodies[slot];
    if (!tl_query_sees(body) || (body->flags & TL_BODY_SENSOR) || slot == r->viewer) return false;
    if (r->viewer == TL_NO_SLOT) return body->category & r->mask;

    const tl_body *viewer = &r->world->bodies[r->viewer];
    if (!r->world->filter) return tl_bodies_match(body, viewer);
    return !(body->flags & viewer->flags & TL_BODY_STATIC) && tl_filter_pair(r->world->filter, r->viewer, slot);
}

/* Of two bodies that are hit at once, the one in the lower slot wins, in whichever order they are tried. */
static void cast_at_body(ray *r, uint32_t slot) {
    const tl_body *body = &r->world->bodies[slot];
    if (!is_in_the_way(r, slot)) return;
    ray alone = *r;
    alone.hit.fraction = NO_HIT;
    if (!(body->flags & TL_BODY_CIRCLE ? hit_circle(&alone, body)
                                       : hit_box(&alone, body->position, body->size, body->flags)))
        return;
    if (alone.hit.fraction > r->hit.fraction || (alone.hit.fraction == r->hit.fraction && slot > r->hit.body.slot))
        return;
    r->hit = alone.hit;
    r->hit.body = (tl_body_id){slot, body->generation};
}

/* The box around the ray between two fractions of it, with a margin for their rounding. */
static void box_of_piece(const ray *r, double first, double last, tl_xy *low, tl_xy *high) {
    tl_xy from = r->from + r->delta * first;
    tl_xy to = r->from + r->delta * last;
    tl_xy margin = (tl_xy_abs(r->from) + tl_xy_abs(r->delta * last) + 1) * 0x1p-40;
    *low = tl_xy_min(from, to) - margin;
    *high = tl_xy_max(from, to) + margin;
}

/* Each piece is as long as all before it, so a ray costs by how far it gets. */
static void cast_at_bodies(ray *r) {
    double first = 0;
    double last = tl_max(PIECE_LENGTH / tl_xy_length(r->delta), 0x1p-32);
    while (first < 1 && first <= r->hit.fraction) {
        tl_xy low;
        tl_xy high;
        box_of_piece(r, first, tl_min(1, last), &low, &high);
        const tl_id_list *near = tl_find_bodies(r->world, low, high);
        for (uint32_t i = 0, end = near ? near->count : r->world->slot_count; i < end; i++)
            cast_at_body(r, near ? near->ids[i] : i);
        if (near == NULL) return;
        first = last;
        last *= 2;
    }
}

/* Brings a column or row into -1 to `count`, where the two ends stand for outside the map. Accepts NaN. */
static int32_t clamp_cell(double cell, uint32_t count) { return (int32_t)tl_max(-1, tl_min(count, cell)); }

static uint32_t solid_sides_of_tile(const ray *r, uint32_t map, int32_t column, int32_t row) {
    const tl_tile_kind *kind = tl_tilemap_kind_at(&r->world->maps[map], column, row);
    return kind && (kind->blocks & r->mask) ? kind->solid_sides : 0;
}

/* Walks the tiles that the ray crosses, in order, one axis at a time so that it cannot slip between two corners. */
static void cast_at_map(ray *r, uint32_t slot) {
    const tl_tilemap *map = &r->world->maps[slot];
    const uint32_t count[2] = {map->columns, map->rows};
    span inside = clip(r, map->origin, map->origin + map->tile_size * (tl_xy){map->columns, map->rows});
    if (!(inside.enter <= inside.leave && inside.leave > 0)) return;

    /* Start just behind the ray's first point in the map, so that a face at that very point is crossed. */
    tl_xy start = (r->from + r->delta * tl_max(0, inside.enter) - map->origin) / map->tile_size;
    int32_t cell[2];
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double behind = r->delta[axis] > 0 ? __builtin_ceil(start[axis]) - 1 : __builtin_floor(start[axis]);
        if (inside.enter >= 0 && axis == inside.axis) behind = -INFINITY * r->delta[axis];
        cell[axis] = clamp_cell(behind, count[axis]);
    }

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
        if (!(solid_sides_of_tile(r, slot, cell[TL_X], cell[TL_Y]) & facing_side(r, axis))) continue;

        record_face(r, tl_max(0, crossings[axis]), axis, faces[axis]);
        r->hit.map = (tl_tilemap_id){slot, map->generation};
        r->hit.cell = (tl_cell){(uint32_t)cell[TL_X], (uint32_t)cell[TL_Y]};
        return;
    }
}

static void cast_at_maps(ray *r) {
    tl_xy low;
    tl_xy high;
    box_of_piece(r, 0, 1, &low, &high);
    const tl_id_list *near = tl_find_maps(r->world, tl_finite_box_around(low, high));
    for (uint32_t i = 0, end = near ? near->count : r->world->map_count; i < end; i++) {
        uint32_t slot = near ? near->ids[i] : i;
        if (r->world->maps[slot].tiles != NULL) cast_at_map(r, slot);
    }
}

static void cast_at_filtered_tiles(ray *r) {
    uint32_t pieces = (uint32_t)tl_min(MOST_PIECES, tl_xy_length(r->delta) / PIECE_LENGTH + 1);
    for (uint32_t piece = 0; piece < pieces && (double)piece / pieces < r->hit.fraction; piece++) {
        tl_xy low;
        tl_xy high;
        box_of_piece(r, (double)piece / pieces, (double)(piece + 1) / pieces, &low, &high);
        uint32_t count = 0;
        const tl_solid_tile *tiles = tl_filter_tiles(r->world->filter, r->viewer, low, high, &count);
        for (uint32_t i = 0; tiles != NULL && i < count; i++) {
            const tl_solid_tile *tile = &tiles[i];
            if (!hit_box(r, tile->goal, tile->size, tile->sides)) continue;
            r->hit.map = tl_filtered_map_id(r->world, tile->map);
            r->hit.cell = (tl_cell){(uint32_t)tile->column, (uint32_t)tile->row};
        }
    }
}

static bool cast(ray *r, tl_xy to, tl_ray_hit *out_hit) {
    r->delta = to - r->from;
    r->hit.fraction = NO_HIT;
    if (!tl_xy_all(tl_xy_abs(r->delta) < INFINITY)) return false;

    cast_at_bodies(r);
    cast_at_maps(r);
    if (r->world->filter && r->viewer != TL_NO_SLOT) cast_at_filtered_tiles(r);

    if (r->hit.fraction == NO_HIT) return false;
    if (out_hit) *out_hit = r->hit;
    return true;
}

bool tl_world_cast_ray(const tl_world *world, tl_vec2 from, tl_vec2 to, uint32_t mask, tl_ray_hit *out_hit) {
    ray r = {.world = world, .from = {from.x, from.y}, .mask = mask, .viewer = TL_NO_SLOT};
    return world && cast(&r, (tl_xy){to.x, to.y}, out_hit);
}

bool tl_body_cast_ray(const tl_world *world, tl_body_id id, tl_vec2 to, tl_ray_hit *out_hit) {
    const tl_body *body = tl_body_find(world, id);
    if (!body) return false;
    if (world->filter) tl_host_lend_body(world->filter->owner, (int32_t)id.slot);

    ray r = {.world = world, .from = body->position + body->size / 2, .mask = body->category, .viewer = id.slot};
    return cast(&r, (tl_xy){to.x, to.y}, out_hit);
}
