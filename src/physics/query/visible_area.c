/* Gives a horizon the faces that would stop a ray from the eye. */
#include "physics/query/query.h"

/* A circle shows this many straight faces, between the two points where sight just passes it. */
enum { CIRCLE_STEPS = 16 };

static void add_face(tl_horizon *horizon, tl_xy from, tl_xy to, tl_xy normal, uint32_t sides) {
    /* Edges go clockwise round a solid, and so the other way round an eye that they face. */
    if (tl_sides_toward(normal) & sides) tl_horizon_add(horizon, to, from);
}

static void add_box(tl_horizon *horizon, tl_xy low, tl_xy high, uint32_t sides) {
    tl_xy top_right = {high[TL_X], low[TL_Y]};
    tl_xy bottom_left = {low[TL_X], high[TL_Y]};
    if (sides & TL_SIDE_UP && low[TL_Y] >= 0) tl_horizon_add(horizon, top_right, low);
    if (sides & TL_SIDE_RIGHT && high[TL_X] <= 0) tl_horizon_add(horizon, high, top_right);
    if (sides & TL_SIDE_DOWN && high[TL_Y] <= 0) tl_horizon_add(horizon, bottom_left, high);
    if (sides & TL_SIDE_LEFT && low[TL_X] >= 0) tl_horizon_add(horizon, low, bottom_left);
}

static void add_circle(tl_horizon *horizon, tl_xy center, double radius, uint32_t sides) {
    double distance = tl_xy_length(center);
    tl_xy toward_eye = center / -distance;
    /* The arc that faces the eye is halved again and again, to get the turn from one corner to the next. */
    tl_xy turn = {tl_min(1, radius / distance), 0};
    turn[TL_Y] = __builtin_sqrt(1 - turn[TL_X] * turn[TL_X]);
    tl_xy normal = toward_eye * turn[TL_X] - (tl_xy){-toward_eye[TL_Y], toward_eye[TL_X]} * turn[TL_Y];
    for (int steps = 2; steps < CIRCLE_STEPS; steps *= 2) {
        turn[TL_X] += 1;
        turn /= tl_xy_length(turn);
    }
    for (int i = 0; i < CIRCLE_STEPS && turn[TL_Y] > 0; i++) {
        tl_xy next = normal * turn[TL_X] + (tl_xy){-normal[TL_Y], normal[TL_X]} * turn[TL_Y];
        if (tl_nearest_side(normal + next) & sides)
            tl_horizon_add(horizon, center + next * radius, center + normal * radius);
        normal = next;
    }
}

static void add_target(tl_horizon *horizon, const tl_target *target, tl_xy eye) {
    tl_xy low = target->box.position - eye;
    if (target->outline == NULL && target->box.radius == 0) {
        add_box(horizon, low, target->box.position + target->box.size - eye, target->sides);
        return;
    }
    if (tl_target_holds(target, eye)) return;
    if (target->outline == NULL) add_circle(horizon, low + target->box.size * 0.5, target->box.radius, target->sides);
    for (uint32_t i = 0; target->outline && i < target->outline->piece_count; i++) {
        const tl_piece *piece = &target->outline->pieces[i];
        for (uint32_t k = 0; k < piece->edge_count; k++) {
            add_face(horizon, low + piece->offset + piece->edges[k].from,
                     low + piece->offset + piece->edges[(k + 1) % piece->edge_count].from, piece->edges[k].normal,
                     target->sides);
        }
    }
}

static bool is_direction(tl_vec2 way) { return tl_xy_is_finite(tl_xy_of(way)) && (way.x != 0 || way.y != 0); }

bool tl_query_visible_area(const tl_query *query, tl_xy eye, double radius, const tl_cone *cone) {
    tl_horizon *horizon = &query->world->query_index->horizon;
    horizon->point_count = 0;
    if (!(radius > TL_MIN_SIZE) || !tl_xy_is_finite(eye + radius) ||
        (cone && !(is_direction(cone->first) && is_direction(cone->last))))
        return true;
    radius = tl_min(radius, TL_FARTHEST);
    tl_horizon_reset(horizon, radius);
    tl_target_search search;
    tl_begin_search(&search, query, eye - radius, eye + radius, TL_TARGET_BODIES | TL_TARGET_TILES);
    for (tl_target target; tl_next_target(&search, &target);) add_target(horizon, &target, eye);
    tl_cone whole = {0};
    tl_horizon_trace(horizon, cone != NULL, tl_xy_of((cone ? cone : &whole)->first),
                     tl_xy_of((cone ? cone : &whole)->last));
    for (uint32_t i = 0; i < horizon->point_count; i++) horizon->points[i] += eye;
    return !horizon->failed;
}

static uint32_t copy_visible_area(const tl_query *query, tl_xy eye, double radius, const tl_cone *cone,
                                  tl_vec2 *out_points, uint32_t capacity) {
    if (!tl_query_visible_area(query, eye, radius, cone)) return 0;
    const tl_horizon *horizon = &query->world->query_index->horizon;
    for (uint32_t i = 0; out_points && i < horizon->point_count && i < capacity; i++)
        out_points[i] = tl_vec2_of(horizon->points[i]);
    return horizon->point_count;
}

uint32_t tl_world_visible_area(const tl_world *world, tl_vec2 eye, double radius, const tl_cone *cone, uint32_t mask,
                               tl_vec2 *out_points, uint32_t capacity) {
    tl_query query = tl_query_by_mask(world, mask);
    return world ? copy_visible_area(&query, tl_xy_of(eye), radius, cone, out_points, capacity) : 0;
}

uint32_t tl_body_visible_area(const tl_world *world, tl_body_id id, double radius, const tl_cone *cone,
                              tl_vec2 *out_points, uint32_t capacity) {
    tl_query query;
    tl_shape own;
    if (!tl_query_by_viewer(world, id, &query, &own)) return 0;
    return copy_visible_area(&query, own.position + own.size * 0.5, radius, cone, out_points, capacity);
}
