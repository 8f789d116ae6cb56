/* Asks what is in a body's way, with the solver's own idea of touching: a floor is no obstacle to a move along it. */
#include "physics/query/query.h"
#include "physics/scenery/bounds.h"

typedef struct probe {
    tl_shape shape;
    tl_xy motion;
    uint32_t sides;   /* The body's solid ones. */
    tl_ray_hit first; /* Its fraction is the hit's order. */
    double time;
} probe;

static tl_shape shape_against(tl_shape shape, const tl_target *target) {
    if (target->is_square) shape.radius = 0;
    return shape;
}

/* Flat faces touch along a stretch, and the point is then the middle of what their boxes share. */
static tl_xy contact_point(tl_shape shape, tl_solid solid, tl_xy normal) {
    if (shape.radius > 0) return shape.position + shape.size * 0.5 + normal * shape.radius;
    if (solid.box.radius > 0) return solid.box.position + solid.box.size * 0.5 - normal * solid.box.radius;
    tl_xy low = solid.box.position;
    tl_xy high = low + solid.box.size;
    if (tl_solid_has_edges(solid) && !tl_is_oblique(normal)) {
        double front = tl_solid_extent(solid, -normal);
        tl_xy swap = low;
        low = high;
        high = swap;
        for (uint32_t i = 0; i < solid.piece->edge_count; i++) {
            tl_xy corner = solid.box.position + solid.piece->edges[i].from;
            if (tl_xy_dot(corner, -normal) < front - TL_GRAZE) continue;
            low = tl_xy_min(low, corner);
            high = tl_xy_max(high, corner);
        }
    }
    tl_xy middle = (tl_xy_max(shape.position, low) + tl_xy_min(shape.position + shape.size, high)) * 0.5;
    return tl_xy_pick(normal > TL_LEAST_LEAN, shape.position + shape.size,
                      tl_xy_pick(normal < -TL_LEAST_LEAN, shape.position, middle));
}

static void sweep_target(probe *p, const tl_target *target) {
    tl_shape shape = shape_against(p->shape, target);
    if (target->outline && tl_outline_depth(shape, target->outline, target->box.position) > TL_SUNK) return;
    for (uint32_t i = 0; i < tl_target_part_count(target); i++) {
        tl_solid solid = tl_target_part(target, i);
        tl_hit hit;
        if (!tl_solid_sweep(shape, p->motion, solid, &hit) || !tl_comes_before(target, hit.order, &p->first) ||
            !(tl_sides_toward(hit.normal) & p->sides & tl_opposite_sides(target->sides)))
            continue;
        tl_shape touching = {shape.position + p->motion * hit.time, shape.size, shape.radius};
        p->first = tl_hit_on(target, 0, contact_point(touching, solid, hit.normal), 0 - hit.normal);
        p->first.fraction = hit.order;
        p->time = hit.time;
    }
}

static void sweep_bounds(probe *p, tl_bounds bounds) {
    for (int axis = TL_X; axis <= TL_Y; axis++) {
        double motion = TL_ON(p->motion, axis);
        double line = motion > 0 ? TL_ON(bounds.high, axis) : TL_ON(bounds.low, axis);
        double front = TL_ON(p->shape.position, axis) + (motion > 0 ? TL_ON(p->shape.size, axis) : 0);
        double gap = tl_max(0, motion > 0 ? line - front : front - line);
        if (motion == 0 || !((gap + TL_GRAZE) / tl_abs(motion) < p->first.fraction)) continue;
        p->time = gap / tl_abs(motion);
        tl_xy point = p->shape.position + p->shape.size * 0.5 + p->motion * p->time;
        tl_xy normal = {0, 0};
        TL_ON(point, axis) = line;
        TL_ON(normal, axis) = motion > 0 ? -1 : 1;
        p->first = tl_hit_on(&(tl_target){0}, (gap + TL_GRAZE) / tl_abs(motion), point, normal);
    }
}

/* Nothing but the bounds stops a sensor, and no body stops a kinematic one. */
static uint32_t kinds_solid_to(const tl_body *body) {
    if (body->flags & TL_BODY_SENSOR) return 0;
    return body->flags & TL_BODY_KINEMATIC ? TL_TARGET_TILES : TL_TARGET_TILES | TL_TARGET_BODIES;
}

bool tl_body_probe(const tl_world *world, tl_body_id id, tl_vec2 move, tl_ray_hit *out_hit) {
    tl_query query;
    probe p = {.motion = tl_xy_of(move), .first.fraction = 1};
    if (!tl_query_by_viewer(world, id, &query, &p.shape) || !tl_xy_is_finite(p.motion)) return false;
    const tl_body *body = &world->bodies[id.slot];
    p.shape.size = tl_xy_max(p.shape.size, (tl_xy){TL_MIN_SIZE, TL_MIN_SIZE});
    p.sides = body->flags & TL_ALL_SIDES;
    query.mover = p.shape;
    sweep_bounds(&p, tl_bounds_of(&world->settings, body));

    uint32_t count = (uint32_t)tl_min(TL_MOST_STRETCHES, tl_xy_length(p.motion) / TL_STRETCH + 1);
    for (uint32_t i = 0; i < count && (i == 0 || (double)i / count <= p.first.fraction); i++) {
        tl_xy from = p.shape.position + p.motion * ((double)i / count);
        tl_xy to = p.shape.position + p.motion * ((double)(i + 1) / count);
        tl_target_search search;
        tl_begin_search(&search, &query, tl_xy_min(from, to), tl_xy_max(from, to) + p.shape.size, kinds_solid_to(body));
        for (tl_target target; tl_next_target(&search, &target);) sweep_target(&p, &target);
    }
    if (p.first.fraction == 1) return false;
    p.first.fraction = p.time;
    if (out_hit) *out_hit = p.first;
    return true;
}

bool tl_body_fits(const tl_world *world, tl_body_id id, tl_rect rect) {
    tl_query query;
    tl_shape own;
    tl_shape box = {{rect.x, rect.y}, {rect.width, rect.height}, 0};
    tl_xy high = box.position + box.size;
    if (!tl_query_by_viewer(world, id, &query, &own) || !tl_xy_is_finite(high) || tl_xy_any(box.size < 0)) return false;
    const tl_body *body = &world->bodies[id.slot];
    tl_bounds bounds = tl_bounds_of(&world->settings, body);
    if (tl_xy_any((box.position < bounds.low - TL_SUNK) | (high > bounds.high + TL_SUNK))) return false;

    tl_target_search search;
    tl_begin_search(&search, &query, box.position, high, body->flags & TL_ALL_SIDES ? kinds_solid_to(body) : 0);
    for (tl_target target; tl_next_target(&search, &target);) {
        for (uint32_t i = 0; target.sides == TL_ALL_SIDES && i < tl_target_part_count(&target); i++) {
            if (tl_solid_depth(box, tl_target_part(&target, i), NULL) > TL_SUNK) return false;
        }
    }
    return true;
}
